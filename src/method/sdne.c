/* SDNE (Wang, Cui and Zhu, 2016): minibatch training of the network in autoencoder.h. */
#include "base/parallel.h"
#include "base/random.h"
#include "method/autoencoder.h"
#include "method/method.h"

#include <math.h>
#include <string.h>

enum { SAMPLED_COLUMNS = 256, MIN_BATCH = 8, MAX_BATCH = 512, MIN_BATCHES = 20, ROW_GRAIN = 64 };

/* A row's zeros weigh as so many at most. On a large graph they would drown out its few edges. */
enum { COUNTED_ZEROS = 2048 };

/* RMSProp with one running mean for each row of weights, which adds next to no memory. */
typedef struct running_square {
    float sum;
    float weight;
} running_square;

typedef struct trainer {
    tw_autoencoder net;
    tw_autoencoder_batch batch;
    running_square *squares[TW_LAYER_COUNT];
    tw_matrix gradients; /* a row for each worker */
    int32_t *order;      /* the nodes that have edges */
    int32_t linked;
    int32_t *columns; /* the same nodes; each batch's sample is shuffled to the front */
    tw_random random;
    float rate;
    float weight_decay;
} trainer;

static void step_row(const trainer *run, tw_layer layer, int32_t place, int32_t row,
                     float *gradient) {
    if (!tw_autoencoder_gradient(&run->batch, layer, place, gradient)) {
        return;
    }
    int width = run->gradients.columns;
    float *weights = tw_row(run->net.layers[layer], row);
    tw_add_scaled(gradient, run->weight_decay, weights, width);
    running_square *square = &run->squares[layer][row];
    square->sum = 0.99F * square->sum + tw_dot(gradient, gradient, width) / (float)width;
    square->weight = 0.99F * square->weight + 1;
    tw_add_scaled(weights, -run->rate / (sqrtf(square->sum / square->weight) + 1e-8F), gradient,
                  width);
}

/* Rows of the inner layers come first, then the batch's columns. */
static void step_rows(void *state, size_t begin, size_t end, int worker) {
    const trainer *run = state;
    float *gradient = tw_row(run->gradients, worker);
    for (int32_t i = (int32_t)begin; i < (int32_t)end; i++) {
        int32_t place = i - run->net.codes.columns;
        if (place < 0) {
            step_row(run, TW_CODE_LAYER, i, i, gradient);
            step_row(run, TW_DECODE_LAYER, i, i, gradient);
        } else {
            step_row(run, TW_INPUT_LAYER, place, run->batch.columns[place], gradient);
            step_row(run, TW_OUTPUT_LAYER, place, run->batch.columns[place], gradient);
        }
    }
}

static void sample_columns(trainer *run) {
    for (int32_t i = 0; i < run->batch.sampled; i++) {
        int64_t chosen = i + tw_random_below(&run->random, run->linked - i);
        int32_t column = run->columns[chosen];
        run->columns[chosen] = run->columns[i];
        run->columns[i] = column;
    }
}

/* Adds the members' losses to `loss`. */
static tw_status train_batch(tw_context *context, tw_pool *pool, trainer *run, const int32_t *nodes,
                             int32_t size, double *loss) {
    tw_matrix codes = run->net.codes;
    sample_columns(run);
    TW_TRY(tw_autoencoder_pass(context, pool, &run->net, nodes, size, run->columns, &run->batch));
    tw_parallel_for(context, (size_t)codes.columns + run->batch.column_count, ROW_GRAIN, step_rows,
                    run);
    for (int32_t member = 0; member < size; member++) {
        memcpy(tw_row(codes, nodes[member]), tw_row(run->batch.outputs[TW_CODE_LAYER], member),
               codes.columns * sizeof(float));
        *loss += run->batch.losses[member];
    }
    return TW_OK;
}

static tw_status train_epochs(tw_context *context, tw_pool *pool, trainer *run,
                              const tw_options *options) {
    int32_t size = run->batch.outputs[TW_CODE_LAYER].rows;
    tw_progress progress = {"training", "rows", 0, (double)options->epochs * run->linked, NAN};
    for (int epoch = 0; epoch < options->epochs; epoch++) {
        tw_shuffle(&run->random, run->order, run->linked);
        double loss = 0;
        for (int64_t first = 0; first < run->linked; first += size) {
            int32_t members = (int32_t)TW_MIN(size, run->linked - first);
            run->rate = (float)(options->learning_rate * (1 - progress.done / progress.total));
            run->weight_decay = (float)options->weight_decay * (float)members;
            TW_TRY(train_batch(context, pool, run, run->order + first, members, &loss));
            progress.done += members;
            progress.loss = loss / (double)(first + members);
            TW_TRY(tw_report_with_loss(context, &progress));
        }
    }
    return TW_OK;
}

static double mean_weight(const tw_graph *graph) {
    double sum = 0;
    for (int64_t arc = 0; arc < tw_arc_count(graph); arc++) {
        sum += tw_arc_weight(graph, arc);
    }
    return sum / (double)tw_arc_count(graph);
}

static tw_status prepare(tw_context *context, tw_pool *pool, const tw_options *options,
                         trainer *run) {
    const tw_graph *graph = run->net.graph;
    TW_TRY(tw_autoencoder_start(context, pool, &run->net, options->hidden_units, options->seed));
    for (int layer = 0; layer < TW_LAYER_COUNT; layer++) {
        run->squares[layer] = TW_NEW(pool, running_square, run->net.layers[layer].rows);
    }
    run->gradients = tw_matrix_new(pool, tw_worker_count(context), options->hidden_units);
    run->order = TW_NEW(pool, int32_t, graph->node_count);
    run->columns = TW_NEW(pool, int32_t, graph->node_count);
    TW_TRY(tw_pool_check(context, pool));
    for (int32_t node = 0; node < graph->node_count; node++) {
        if (tw_degree(graph, node) > 0) {
            run->order[run->linked] = run->columns[run->linked] = node;
            run->linked++;
        }
    }
    int32_t sampled = TW_MIN(run->linked, SAMPLED_COLUMNS);
    run->net.pull = (float)(options->alpha / mean_weight(graph));
    run->net.beta = (float)options->beta;
    run->net.zero_weight = (float)TW_MIN(run->linked, COUNTED_ZEROS) / (float)sampled;
    run->random = tw_random_stream(options->seed, TW_LAYER_COUNT);
    int32_t size = TW_MIN(TW_MAX(run->linked / MIN_BATCHES, MIN_BATCH), MAX_BATCH);
    return tw_autoencoder_batch_new(context, pool, &run->net, size, sampled, &run->batch);
}

static tw_status train(tw_context *context, tw_embedding *embedding) {
    TW_SCRATCH(scratch);
    const tw_options *options = &embedding->options;
    tw_graph graph;
    TW_TRY(tw_graph_undirected(context, &scratch, embedding->graph, &graph));
    trainer run = {
        .net = {.graph = &graph,
                .codes = tw_matrix_of(embedding->vectors, graph.node_count, options->dimension)}};
    TW_TRY(prepare(context, &scratch, options, &run));
    TW_TRY(train_epochs(context, &scratch, &run, options));
    return tw_autoencoder_encode(context, &run.net);
}

static double memory(const tw_options *options, const tw_workload *workload) {
    double hidden = options->hidden_units;
    double dimension = options->dimension;
    double per_node = sizeof(float) * (2 * hidden + dimension) + 64;
    /* Rows, and a directed graph's undirected copy, with twice its arcs. */
    double rows = (workload->directed ? 32 : 4) * workload->arcs;
    double batch = sizeof(float) * (4 * dimension * hidden +
                                    2 * MAX_BATCH * (3 * hidden + dimension + SAMPLED_COLUMNS));
    /* A batch holds at most every row, and in all likelihood no more than a few of the longest. */
    double entries =
        1.5 * sizeof(tw_batch_entry) * (2 * workload->nodes + workload->arcs / MIN_BATCHES);
    return per_node * workload->nodes + rows + batch + entries;
}

const tw_method tw_sdne_method = {
    .name = "sdne",
    .summary = "a deep autoencoder of adjacency rows that also keeps neighbours close",
    .options = " epochs=20 learning-rate=0.01 hidden-units alpha beta weight-decay ",
    .needs_edges = true,
    .memory = memory,
    .train = train};
