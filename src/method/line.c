/* LINE (Tang et al., 2015): each sampled edge is one example. */
#include "engine/examples.h"
#include "method/results.h"
#include "method/sides.h"

/* In the order of the choices of --order. */
enum { FIRST_ORDER, SECOND_ORDER, BOTH_ORDERS };

/* Samples are spread over passes of this many for each node, between which a run can be saved. */
enum { SAMPLES_PER_PASS = 50 };

typedef struct edge_sampler {
    tw_walker walker;
    tw_alias *sources; /* by total weight, so that an arc is drawn by its own */
    float *strengths;  /* of the arcs in and out */
    int32_t linked;
} edge_sampler;

static tw_status sampler_init(tw_engine *engine, const tw_graph *graph, edge_sampler *sampler) {
    tw_pool *pool = &engine->pool;
    *sampler = (edge_sampler){.sources = TW_NEW(pool, tw_alias, graph->node_count),
                              .strengths = TW_NEW(pool, float, graph->node_count)};
    TW_TRY(tw_walker_init(engine->context, pool, graph, &(tw_walk_settings){.length = 2},
                          &sampler->walker));
    double most = 0;
    for (int32_t node = 0; node < graph->node_count; node++) {
        most = TW_MAX(most, tw_walker_strength(&sampler->walker, node));
    }
    for (int32_t node = 0; node < graph->node_count; node++) {
        sampler->strengths[node] = (float)(tw_walker_strength(&sampler->walker, node) / most);
    }
    tw_alias_build(sampler->sources, sampler->strengths, graph->node_count);
    for (int64_t arc = 0; graph->directed && arc < tw_arc_count(graph); arc++) {
        sampler->strengths[graph->targets[arc]] += (float)(tw_arc_weight(graph, arc) / most);
    }
    for (int32_t node = 0; node < graph->node_count; node++) {
        sampler->linked += sampler->strengths[node] > 0;
    }
    return TW_OK;
}

static void fill(const tw_pass *pass, tw_batch *batch, int64_t first, int64_t end, int worker) {
    (void)worker;
    const edge_sampler *sampler = pass->source;
    for (; first < end; first += TW_WALK_GROUP) {
        int count = (int)TW_MIN(TW_WALK_GROUP, end - first);
        tw_edge edges[TW_WALK_GROUP];
        for (tw_edge *edge = edges; edge < edges + count; edge++) {
            edge->source =
                tw_alias_draw(sampler->sources, sampler->walker.graph->node_count, &batch->random);
            edge->target = tw_walker_neighbour(&sampler->walker, edge->source, &batch->random);
        }
        for (const tw_edge *edge = edges; edge < edges + count; edge++) {
            tw_add_sequence(batch, &(tw_sequence){&edge->target, 1, edge->source});
        }
    }
}

static tw_status train_order(tw_engine *engine, const tw_options *options,
                             const edge_sampler *sampler, const tw_task *task, uint64_t seed) {
    int passes = (options->samples + SAMPLES_PER_PASS - 1) / SAMPLES_PER_PASS;
    int64_t units = (int64_t)options->samples * sampler->linked / passes;
    for (int pass = 0; pass < passes; pass++) {
        TW_TRY(tw_engine_run(
            engine, &(tw_pass){.task = task,
                               .seed = tw_subseed(seed, pass),
                               .units = units,
                               .tokens = (double)units,
                               .fill = fill,
                               .source = sampler,
                               .rates = tw_rates_part(tw_rates_of(options), pass, passes)}));
    }
    return TW_OK;
}

static tw_status train(tw_context *context, tw_embedding *embedding) {
    const tw_options *options = &embedding->options;
    int32_t count = embedding->graph->node_count;
    int orders = options->order == BOTH_ORDERS ? 2 : 1;
    if (options->dimension < orders) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "both orders need a dimension of at least 2");
    }
    TW_ENGINE(engine, context);
    engine.checkpointer = embedding->checkpointer;
    edge_sampler sampler;
    tw_task tasks[2];
    TW_TRY(sampler_init(&engine, embedding->graph, &sampler));
    for (int i = 0; i < orders; i++) {
        int columns = (options->dimension + i) / orders;
        tw_parameters *nodes = tw_engine_add_matrix(&engine, "nodes", count, columns);
        tw_parameters *outputs = options->order == SECOND_ORDER || i == 1
                                     ? tw_engine_add_matrix(&engine, "node-outputs", count, columns)
                                     : nodes;
        tasks[i] = (tw_task){
            .shape = TW_ANCHOR_PREDICTS_TOKEN, .anchors = {nodes, 1}, .outputs = {outputs, 1}};
        TW_TRY(tw_loss_from_options(&engine, options, sampler.strengths, count, options->negatives,
                                    &tasks[i].loss));
        TW_TRY(tw_pool_check(context, &engine.pool));
        tw_parameters_randomize(context, nodes, sampler.strengths, TW_START_LENGTH,
                                tw_subseed(options->seed, i));
        if (outputs != nodes && options->random_outputs) {
            tw_parameters_randomize(context, outputs, sampler.strengths, TW_OUTPUT_LENGTH,
                                    tw_subseed(options->seed, orders));
        }
    }
    engine.tokens_planned = (double)orders * options->samples * sampler.linked;
    for (int i = 0; i < orders; i++) {
        TW_TRY(train_order(&engine, options, &sampler, &tasks[i], tw_subseed(options->seed, ~i)));
    }
    for (int i = 0; i < orders; i++) {
        TW_TRY(tw_export_half(context, tasks[i].anchors.matrix, i * (options->dimension / 2),
                              embedding));
    }
    return TW_OK;
}

static double memory(const tw_options *options, const tw_workload *workload) {
    int columns = options->order == BOTH_ORDERS ? (options->dimension + 1) / 2 : options->dimension;
    return tw_sides_memory(options, workload, columns, options->order + 1);
}

const tw_method tw_line_method = {
    .name = "line",
    .summary = "links alone: neighbours, and nodes with the same neighbours",
    .options = "order samples negatives learning-rate final-learning-rate random-outputs centre",
    .needs_edges = true,
    .splits_columns = true,
    .memory = memory,
    .train = train};
