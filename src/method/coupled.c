#include "method/coupled.h"

#include "method/coupled_guess.h"
#include "method/results.h"

#include <string.h>

static bool has_walks(const tw_options *options) {
    return tw_method_takes(options->method, "walks");
}

/* Without both passes there is nothing to balance. */
static bool balances(const tw_embedding *embedding) {
    return tw_balance_wanted(&embedding->options) && embedding->vocabulary.count > 0 &&
           (tw_arc_count(embedding->graph) > 0 || embedding->given_walks);
}

static tw_status set_rates(tw_engine *engine, const tw_embedding *embedding, tw_coupled *model) {
    int32_t count = model->nodes->rows;
    model->text.task.anchors.row_rates = model->text_rates = TW_NEW(&engine->pool, float, count);
    model->walks.task.tokens.row_rates = model->walk_rates = TW_NEW(&engine->pool, float, count);
    TW_TRY(tw_pool_check(engine->context, &engine->pool));
    bool balanced = balances(embedding);
    for (int32_t node = 0; node < count; node++) {
        float length = model->text.lengths[node];
        bool has_both = length > 0 && tw_degree(embedding->graph, node) > 0;
        float text_pace = balanced ? tw_text_pace(&embedding->options, length) : 1;
        model->text_rates[node] = text_pace * (has_both ? model->balance.text : 1);
        model->walk_rates[node] = length > 0 ? model->balance.walks : 1;
    }
    return TW_OK;
}

tw_status tw_coupled_set_up(tw_engine *engine, const tw_embedding *embedding, const bool *chosen,
                            tw_coupled *model) {
    const tw_options *options = &embedding->options;
    *model = (tw_coupled){.balance = {1, 1}};
    if (balances(embedding) && !embedding->given_walks) {
        TW_TRY(tw_weigh_passes(engine->context, embedding, &model->balance));
    }
    engine->checkpointer = embedding->checkpointer;
    model->nodes =
        tw_engine_add_matrix(engine, "nodes", embedding->graph->node_count, options->dimension);
    TW_TRY(tw_text_side_init(engine, embedding, model->nodes, chosen, &model->text));
    if (has_walks(options)) {
        TW_TRY(tw_walk_side_init(engine, embedding, model->nodes, chosen, &model->walks));
    }
    return set_rates(engine, embedding, model);
}

static tw_status keep_state(tw_engine *engine, const tw_coupled *model, tw_embedding *embedding) {
    tw_context *context = engine->context;
    if (tw_is_leader(context)) {
        float *counts = NULL;
        int32_t words = embedding->vocabulary.count;
        TW_TRY(tw_array_add(context, embedding, "word-counts", words, 1, &counts));
        memcpy(counts, model->text.word_counts, words * sizeof *counts);
        TW_TRY(tw_guesser_keep(context, model, embedding));
    }
    for (int i = 0; i < engine->matrix_count; i++) {
        TW_TRY(tw_keep_matrix(engine, &engine->matrices[i], embedding));
    }
    return TW_OK;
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
    return embedding->vectors_only ? TW_OK : keep_state(engine, model, embedding);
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
