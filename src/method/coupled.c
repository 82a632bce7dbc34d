#include "method/coupled.h"

#include "engine/tune.h"
#include "method/results.h"
#include <math.h>
#include <string.h>

static bool has_walks(const tw_options *options) {
    return tw_method_takes(options->method, "walks");
}

static tw_status balance(tw_engine *engine, const tw_options *options, const tw_graph *graph,
                         tw_coupled *model) {
    int32_t count = model->nodes->rows;
    float *text = TW_NEW(&engine->pool, float, count);
    float *walk = TW_NEW(&engine->pool, float, count);
    float *out = TW_NEW(&engine->pool, float, count);
    TW_TRY(tw_pool_check(engine->context, &engine->pool));
    double passes = options->iterations * options->text_passes;
    for (int32_t node = 0; node < count; node++) {
        double length = model->text.lengths ? model->text.lengths[node] : 0;
        double visits = model->walks.feed.visits ? model->walks.feed.visits[node] : 0;
        text[node] = (float)fmin(TUNE("TCAP", 1),
                                 TUNE("TB", 1e9) / (passes * pow(length + 1e-9, TUNE("TG", 1))));
        double budget = length > 0 ? TUNE("WB", 1e9) : TUNE("WB0", 1e9);
        budget *=
            pow(length + (length == 0), TUNE("WL", 0)) *
            pow(tw_degree(model->walks.feed.walker.graph ? model->walks.feed.walker.graph : graph,
                          node) +
                    1e-9,
                TUNE("WD", 0));
        double mean = model->walks.feed.tokens / (model->walks.feed.start_count + 1e-9);
        double v = mean * pow((visits + 1e-9) / mean, TUNE("WG", 1));
        walk[node] = (float)fmin(TUNE("WCAP", 1), budget / v);
        out[node] = (float)fmin(TUNE("WCAP", 1), TUNE("OB", 1e9) / v);
    }
    model->text.task.anchors.row_rates = model->text_rates = text;
    model->walks.task.tokens.row_rates = model->walk_rates = walk;
    model->walks.task.outputs.row_rates = out;
    return TW_OK;
}

tw_status tw_coupled_set_up(tw_engine *engine, const tw_embedding *embedding, const bool *chosen,
                            tw_coupled *model) {
    const tw_options *options = &embedding->options;
    engine->checkpointer = embedding->checkpointer;
    model->nodes =
        tw_engine_add_matrix(engine, "nodes", embedding->graph->node_count, options->dimension);
    TW_TRY(tw_text_side_init(engine, embedding, model->nodes, chosen, &model->text));
    if (has_walks(options)) {
        TW_TRY(tw_walk_side_init(engine, embedding, model->nodes, chosen, &model->walks));
    }
    return balance(engine, options, embedding->graph, model);
}

tw_status tw_coupled_hand_over(tw_engine *engine, const tw_coupled *model, const float *centre,
                               tw_embedding *embedding) {
    tw_context *context = engine->context;
    const tw_options *options = &embedding->options;
    if (options->exported != TW_EXPORT_OUTPUT) {
        TW_TRY(tw_export_matrix(context, model->nodes, 0, embedding));
    }
    if (options->exported != TW_EXPORT_INPUT) {
        TW_TRY(tw_export_matrix(context, model->walks.outputs, 0, embedding));
    }
    float *mean = NULL;
    tw_matrix vectors = tw_embedding_vectors(embedding);
    vectors.rows = tw_is_leader(context) ? vectors.rows : 0;
    TW_TRY(tw_array_add(context, embedding, "centre", 1, options->dimension, &mean));
    if (centre) {
        memcpy(mean, centre, options->dimension * sizeof *mean);
    } else if (options->centre) {
        tw_trained_mean(vectors, mean);
    }
    tw_trained_subtract(vectors, mean);
    if (model->text.outputs) {
        float *counts = NULL;
        int32_t words = model->text.outputs->rows;
        TW_TRY(tw_array_add(context, embedding, "word-counts", words, 1, &counts));
        memcpy(counts, model->text.word_counts, words * sizeof *counts);
    }
    for (int i = 0; i < engine->matrix_count; i++) {
        TW_TRY(tw_keep_matrix(engine, &engine->matrices[i], embedding));
    }
    return TW_OK;
}

tw_status tw_coupled_train(tw_context *context, tw_embedding *embedding) {
    TW_ENGINE(engine, context);
    tw_coupled model = {0};
    TW_TRY(tw_coupled_set_up(&engine, embedding, NULL, &model));
    if (model.walks.feed.tokens == 0) {
        TW_TRY(tw_need_words(context, embedding));
    }
    TW_TRY(tw_sides_run(&engine, &embedding->options, &model.text, &model.walks));
    return tw_coupled_hand_over(&engine, &model, NULL, embedding);
}

double tw_coupled_memory(const tw_options *options, const tw_workload *workload) {
    return tw_sides_memory(options, workload, options->dimension, has_walks(options) ? 2 : 1);
}
