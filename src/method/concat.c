/* DW+D2V: DeepWalk and Doc2Vec trained apart, with half the columns each, and joined. */
#include "method/results.h"
#include "method/sides.h"

static tw_status train(tw_context *context, tw_embedding *embedding) {
    const tw_options *options = &embedding->options;
    int32_t count = embedding->graph->node_count;
    int half = options->dimension / 2;
    if (half == 0) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "concat needs a dimension of at least 2");
    }
    TW_ENGINE(engine, context);
    engine.checkpointer = embedding->checkpointer;
    tw_parameters *by_walks = tw_engine_add_matrix(&engine, "walk-nodes", count, half);
    tw_parameters *by_text =
        tw_engine_add_matrix(&engine, "text-nodes", count, options->dimension - half);
    tw_text_side text;
    tw_walk_side walks;
    TW_TRY(tw_text_side_init(&engine, embedding, by_text, NULL, &text));
    TW_TRY(tw_walk_side_init(&engine, embedding, by_walks, NULL, &walks));
    if (walks.feed.tokens == 0) {
        TW_TRY(tw_need_words(context, embedding));
    }
    TW_TRY(tw_sides_run(&engine, options, &text, &walks));
    TW_TRY(tw_export_half(context, by_walks, 0, embedding));
    TW_TRY(tw_export_half(context, by_text, half, embedding));
    return text.outputs ? tw_keep_matrix(&engine, text.words ? text.words : text.outputs, embedding)
                        : TW_OK;
}

static double memory(const tw_options *options, const tw_workload *workload) {
    return tw_sides_memory(options, workload, (options->dimension + 1) / 2, 3);
}

const tw_method tw_concat_method = {
    .name = "concat",
    .summary = "deepwalk and doc2vec trained apart, and joined",
    .options = "walk-model=cbow" TW_WINDOW_OPTIONS TW_TEXT_SIDE_OPTIONS TW_WALK_SIDE_OPTIONS,
    .splits_columns = true,
    .memory = memory,
    .train = train};
