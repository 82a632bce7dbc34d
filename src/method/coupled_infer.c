/* Vectors for unseen nodes. Each starts from a guess, and then learns to predict its own words,
 * with everything else frozen. */
#include "method/coupled_guess.h"
#include "method/results.h"

#include <string.h>

static tw_status load_frozen(tw_context *context, const tw_embedding *trained,
                             tw_parameters *matrix, tw_layer *layer) {
    const float *stored = NULL;
    if (matrix) {
        TW_TRY(
            tw_array_get(context, trained, matrix->name, matrix->rows, matrix->columns, &stored));
        tw_parameters_set_rows(matrix, 0, matrix->rows, stored);
    }
    layer->rate = 0;
    return TW_OK;
}

static tw_status learn_words(tw_engine *engine, const tw_embedding *trained,
                             const tw_documents *documents, tw_parameters *nodes) {
    tw_context *context = engine->context;
    const tw_options *options = &trained->options;
    int32_t words = trained->vocabulary.count;
    const float *counts = NULL;
    TW_TRY(tw_array_get(context, trained, "word-counts", words, 1, &counts));
    tw_text_side text = {.word_counts = TW_NEW(&engine->pool, float, words)};
    TW_TRY(tw_pool_check(context, &engine->pool));
    for (int32_t word = 0; word < words; word++) {
        text.word_counts[word] = counts[word] >= 1 && counts[word] < 1e18F ? counts[word] : 1;
    }
    TW_TRY(tw_text_task_init(engine, options, words, nodes, &text));
    TW_TRY(load_frozen(context, trained, text.words, &text.task.tokens));
    TW_TRY(load_frozen(context, trained, text.outputs, &text.task.outputs));
    float *paces = TW_NEW(&engine->pool, float, documents->count);
    TW_TRY(tw_pool_check(context, &engine->pool));
    for (int32_t arrival = 0; arrival < documents->count; arrival++) {
        paces[arrival] = tw_text_pace(options, (double)tw_document_length(documents, arrival));
    }
    text.task.anchors.row_rates = tw_balance_wanted(options) ? paces : NULL;
    int64_t passes = (int64_t)options->iterations * options->text_passes;
    engine->tokens_planned = (double)passes * (double)documents->offsets[documents->count];
    for (int64_t pass = 0; pass < passes; pass++) {
        double rate = tw_rate_at(tw_rates_of(options), ((double)pass + 0.5) / (double)passes);
        TW_TRY(tw_documents_run_apart(engine, documents, &text.task,
                                      tw_subseed(options->seed, pass), rate * TW_REFINING_RATE));
    }
    return TW_OK;
}

tw_status tw_coupled_infer(tw_context *context, const tw_embedding *trained,
                           const tw_arrivals *arrivals, float *vectors) {
    const tw_options *options = &trained->options;
    if (options->exported != TW_EXPORT_INPUT) {
        return TW_FAIL(context, TW_BAD_INPUT, "only a model trained with --export input can infer");
    }
    TW_ENGINE(engine, context);
    tw_guesser guesser;
    int dimension = options->dimension;
    TW_TRY(tw_guesser_load(context, trained, &guesser));
    tw_parameters *nodes = tw_engine_add_matrix(&engine, "nodes", arrivals->texts.count, dimension);
    TW_TRY(tw_pool_check(context, &engine.pool));
    for (int32_t arrival = 0; arrival < nodes->rows; arrival++) {
        tw_guess(&guesser, &arrivals->documents, &arrivals->links, arrival,
                 tw_parameters_row(nodes, arrival));
    }
    if (arrivals->documents.offsets[nodes->rows] > 0) {
        TW_TRY(learn_words(&engine, trained, &arrivals->documents, nodes));
    }
    memcpy(vectors, tw_parameters_compact(nodes), (size_t)nodes->rows * dimension * sizeof(float));
    tw_trained_subtract(tw_matrix_of(vectors, nodes->rows, dimension), guesser.centre);
    return TW_OK;
}
