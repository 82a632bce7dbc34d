#include "method/sides.h"

#include "method/balance.h"

#include <math.h>

enum { NODE_SEED = 1, WORD_SEED, TEXT_SEED, NODE_OUTPUT_SEED, WORD_OUTPUT_SEED };

/* A pass over a small corpus hardly moves the vectors, so it is repeated up to this many tokens. */
enum { FEW_TOKENS = 40000, MOST_REPEATS = 8 };

static const float WORD_OUTPUT_LENGTH = 0.3F;

tw_status tw_loss_from_options(tw_engine *engine, const tw_options *options, const float *counts,
                               int32_t items, int draws, tw_loss *loss) {
    if (options->loss == TW_HIERARCHICAL_SOFTMAX) {
        return tw_hierarchical_softmax(engine->context, &engine->pool, counts, items, loss);
    }
    return tw_negative_sampling(engine->context, &engine->pool, counts, items, options->negatives,
                                draws, loss);
}

typedef struct census {
    double total;
    double present;
} census;

static census census_of(const float *counts, int32_t items) {
    census sums = {0};
    for (int32_t item = 0; item < items; item++) {
        sums.total += counts[item];
        sums.present += counts[item] > 0;
    }
    return sums;
}

/* word2vec's rule for frequent tokens. Among few items every one is frequent, so the threshold is
 * never below an even share. */
static const float *keep_chances(tw_pool *pool, const float *counts, int32_t items, double share) {
    float *keep = share > 0 ? TW_NEW(pool, float, items) : NULL;
    census all = census_of(counts, items);
    double threshold = fmax(share, 1 / all.present) * all.total;
    for (int32_t item = 0; keep && item < items; item++) {
        double ratio = counts[item] > 0 ? threshold / counts[item] : 1;
        keep[item] = (float)(sqrt(ratio) + ratio);
    }
    return keep;
}

/* On so small a budget, sampling noise is what limits the quality. */
static bool few_visits(census all) {
    return all.total < 1500 * all.present;
}

/* Sharing negatives saves work and adds noise. In skip-gram a token's whole window shares them, so
 * it draws more, the more so with few visits to a node. A slow pace averages the noise out. */
static int negative_draws(int negatives, tw_shape shape, census all, double pace) {
    if (shape != TW_TOKEN_PREDICTS_WINDOW) {
        return (int)fmax(TW_MIN(negatives, 2), round(negatives * sqrt(pace)));
    }
    double spread = few_visits(all) ? fmax(2, 4 * sqrt(pace)) : 2;
    return (int)round(negatives * spread);
}

static tw_status window_task(tw_engine *engine, const tw_options *options, tw_shape shape,
                             const float *counts, tw_layer outputs, tw_task *task) {
    int32_t items = outputs.matrix->rows;
    census all = census_of(counts, items);
    int draws = negative_draws(options->negatives, shape, all, outputs.rate);
    *task = (tw_task){.shape = shape,
                      .outputs = outputs,
                      .window = options->window,
                      .shrink_window = options->shrink_window,
                      .weigh_window = shape == TW_TOKEN_PREDICTS_WINDOW && options->shrink_window &&
                                      few_visits(all) && outputs.rate > 0.5F,
                      .sum_context = options->context == TW_SUM_CONTEXT,
                      .keep = keep_chances(&engine->pool, counts, items, options->subsample)};
    TW_TRY(tw_pool_check(engine->context, &engine->pool));
    return tw_loss_from_options(engine, options, counts, items, draws, &task->loss);
}

tw_status tw_text_task_init(tw_engine *engine, const tw_options *options, int32_t word_count,
                            tw_parameters *nodes, tw_text_side *side) {
    bool with_context = options->text_model == TW_DM;
    side->words =
        with_context ? tw_engine_add_matrix(engine, "words", word_count, nodes->columns) : NULL;
    side->outputs = tw_engine_add_matrix(engine, "word-outputs", word_count, nodes->columns);
    TW_TRY(window_task(engine, options,
                       with_context ? TW_WINDOW_PREDICTS_TOKEN : TW_ANCHOR_PREDICTS_TOKEN,
                       side->word_counts, (tw_layer){side->outputs, 1}, &side->task));
    side->task.tokens = (tw_layer){side->words, 1, NULL};
    side->task.anchors = (tw_layer){nodes, 1, NULL};
    side->task.dropout = (float)options->dropout;
    return TW_OK;
}

tw_status tw_text_side_init(tw_engine *engine, const tw_embedding *embedding, tw_parameters *nodes,
                            const bool *chosen, tw_text_side *side) {
    TW_SCRATCH(scratch);
    tw_context *context = engine->context;
    const tw_options *options = &embedding->options;
    const tw_documents *documents = &embedding->documents;
    int32_t word_count = embedding->vocabulary.count;
    *side = (tw_text_side){.word_counts = TW_NEW(&engine->pool, float, word_count),
                           .lengths = TW_NEW(&engine->pool, float, documents->count)};
    int64_t *counts = TW_NEW(&scratch, int64_t, word_count);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_pool_check(context, &engine->pool));
    if (word_count == 0) {
        return TW_OK;
    }
    for (int64_t token = 0; token < documents->offsets[documents->count]; token++) {
        counts[documents->words[token]]++;
    }
    for (int32_t word = 0; word < word_count; word++) {
        side->word_counts[word] = (float)TW_MAX(counts[word], 1);
    }
    for (int32_t node = 0; node < documents->count; node++) {
        side->lengths[node] = (float)tw_document_length(documents, node);
    }
    TW_TRY(tw_text_task_init(engine, options, word_count, nodes, side));
    TW_TRY(tw_document_feed_init(context, &engine->pool, documents, chosen, &side->feed));
    tw_parameters_randomize(context, nodes, side->lengths, TW_START_LENGTH,
                            tw_subseed(options->seed, NODE_SEED));
    if (side->words) {
        tw_parameters_randomize(context, side->words, side->word_counts, TW_START_LENGTH,
                                tw_subseed(options->seed, WORD_SEED));
    }
    tw_parameters_randomize(context, side->outputs, side->word_counts,
                            options->random_outputs ? WORD_OUTPUT_LENGTH : 0,
                            tw_subseed(options->seed, WORD_OUTPUT_SEED));
    int64_t repeats = (FEW_TOKENS - 1) / TW_MAX(documents->offsets[documents->count], 1) + 1;
    side->passes = options->text_passes * TW_MIN(repeats, MOST_REPEATS);
    engine->tokens_planned += side->feed.tokens * options->iterations * (double)side->passes;
    return TW_OK;
}

tw_walk_settings tw_walk_settings_of(const tw_options *options) {
    return (tw_walk_settings){.kind = (tw_walk_kind)options->walk,
                              .length = options->walk_length,
                              .p = options->p,
                              .q = options->q,
                              .bias = (tw_walk_bias)options->bias,
                              .decay = options->decay};
}

tw_status tw_walk_side_init(tw_engine *engine, const tw_embedding *embedding, tw_parameters *nodes,
                            const bool *chosen, tw_walk_side *side) {
    const tw_options *options = &embedding->options;
    tw_walk_plan plan = {.settings = tw_walk_settings_of(options),
                         .walks = options->walks,
                         .epochs = options->epochs,
                         .seed = options->seed,
                         .chosen = chosen,
                         .store = embedding->given_walks};
    *side = (tw_walk_side){
        .outputs = tw_engine_add_matrix(engine, "node-outputs", nodes->rows, nodes->columns)};
    TW_TRY(tw_walk_feed_init(engine->context, &engine->pool, embedding->graph, &plan, &side->feed));
    if (side->feed.tokens == 0) {
        return TW_OK;
    }
    float wanted = options->balance ? tw_walk_pace(embedding, &side->feed) : 1;
    float pace = fminf(wanted, 1);
    TW_TRY(window_task(engine, options,
                       options->walk_model == TW_CBOW ? TW_WINDOW_PREDICTS_TOKEN
                                                      : TW_TOKEN_PREDICTS_WINDOW,
                       side->feed.visits, (tw_layer){side->outputs, pace}, &side->task));
    /* Walks that cross each link only a few times need longer steps, and cannot average out the
     * noise of random outputs. */
    float haste = side->task.weigh_window ? fminf(1, (wanted - pace) / 3) : 0;
    side->task.outputs.rate *= 1 + 0.4F * haste;
    side->task.tokens = (tw_layer){nodes, side->task.outputs.rate, NULL};
    tw_parameters_randomize(engine->context, nodes, side->feed.visits, TW_START_LENGTH,
                            tw_subseed(options->seed, NODE_SEED));
    tw_parameters_randomize(engine->context, side->outputs, side->feed.visits,
                            options->random_outputs ? (1 - haste) * TW_OUTPUT_LENGTH : 0,
                            tw_subseed(options->seed, NODE_OUTPUT_SEED));
    engine->tokens_planned += side->feed.tokens;
    return TW_OK;
}

tw_status tw_sides_run(tw_engine *engine, const tw_options *options, const tw_text_side *text,
                       const tw_walk_side *walks) {
    int iterations = text->feed.tokens > 0 ? options->iterations : 1;
    int64_t passes = text->feed.tokens > 0 ? text->passes : 0;
    uint64_t seed = tw_subseed(options->seed, TEXT_SEED);
    tw_rates rates = tw_rates_of(options);
    for (int iteration = 0; iteration < iterations; iteration++) {
        for (int64_t pass = iteration * passes; pass < (iteration + 1) * passes; pass++) {
            TW_TRY(tw_document_feed_run(engine, &text->feed, &text->task, tw_subseed(seed, pass),
                                        tw_rates_part(rates, pass, iterations * passes)));
        }
        if (walks->feed.tokens > 0) {
            TW_TRY(
                tw_walk_feed_run(engine, &walks->feed, &walks->task, iteration, iterations, rates));
        }
    }
    return TW_OK;
}

tw_status tw_need_words(tw_context *context, const tw_embedding *embedding) {
    if (embedding->vocabulary.count == 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "%s learns from text, and this network has no words",
                       embedding->options.method);
    }
    return TW_OK;
}

double tw_sides_memory(const tw_options *options, const tw_workload *workload, int columns,
                       int node_matrices) {
    const double bookkeeping_per_row = 32;
    int width = tw_parameters_width(columns, workload->processes);
    double rows =
        node_matrices * workload->nodes + (options->text_model == TW_DM ? 3 : 2) * workload->words;
    tw_walk_settings settings = tw_walk_settings_of(options);
    return rows * ((double)width * sizeof(float) + bookkeeping_per_row) +
           workload->nodes * options->dimension * sizeof(float) +
           tw_walker_memory(&settings, workload->nodes, workload->arcs, workload->weighted,
                            workload->threads) +
           tw_engine_memory(workload->nodes, width, workload->threads);
}
