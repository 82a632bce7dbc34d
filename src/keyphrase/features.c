#include "keyphrase/features.h"

#include "engine/walk_feed.h"
#include "linalg/dense.h"

#include <math.h>
#include <string.h>

enum { WALK_LENGTH = 10, WALK_WINDOW = 3, NEGATIVES = 5 };

/* Unit vectors for the document's words, from weighted walks on its co-occurrence graph. */
static tw_status embed_words(tw_context *context, const tw_keyphrase_settings *settings,
                             const tw_phrased *document, tw_matrix vectors) {
    if (vectors.rows == 1) { /* a lone word has nowhere to walk */
        vectors.values[0] = 1;
        return TW_OK;
    }
    TW_SCRATCH(scratch);
    tw_graph graph;
    TW_TRY(tw_phrased_graph(context, &scratch, document, settings->window, &graph));
    TW_ENGINE(engine, context);
    tw_parameters *words = tw_engine_add_matrix(&engine, "words", vectors.rows, vectors.columns);
    tw_task task = {
        .shape = TW_TOKEN_PREDICTS_WINDOW,
        .tokens = {words, 1, NULL},
        .outputs = {tw_engine_add_matrix(&engine, "outputs", vectors.rows, vectors.columns), 1,
                    NULL},
        .window = WALK_WINDOW};
    TW_TRY(tw_pool_check(context, &engine.pool));
    tw_walk_plan plan = {.settings = {.kind = TW_PLAIN_WALK, .length = WALK_LENGTH},
                         .walks = settings->walks,
                         .epochs = 1,
                         .seed = settings->seed};
    tw_walk_feed feed;
    TW_TRY(tw_walk_feed_init(context, &scratch, &graph, &plan, &feed));
    TW_TRY(tw_negative_sampling(context, &scratch, feed.visits, vectors.rows, NEGATIVES, NEGATIVES,
                                &task.loss));
    tw_parameters_randomize(context, words, feed.visits, 0.1F, settings->seed);
    TW_TRY(tw_walk_feed_run(&engine, &feed, &task, 0, 1, (tw_rates){0.025, 0.0001}));
    tw_matrix_copy((tw_matrix){words->values, vectors.rows, vectors.columns, words->width},
                   vectors);
    tw_normalise_rows(context, vectors);
    return TW_OK;
}

/* The mean of the vectors of some terms. */
static void mean_vector(const tw_phrased *document, tw_matrix vectors, int32_t first,
                        int32_t length, float *mean) {
    memset(mean, 0, vectors.columns * sizeof *mean);
    for (int32_t term = first; term < first + length; term++) {
        tw_add_scaled(mean, 1 / (float)length, tw_row(vectors, document->word_of[term]),
                      vectors.columns);
    }
}

static tw_status add_vector_features(tw_context *context, const tw_keyphrase_settings *settings,
                                     const tw_phrased *document, tw_phrase_features *features) {
    TW_SCRATCH(scratch);
    int dimension = settings->dimension;
    tw_matrix vectors = tw_matrix_new(&scratch, document->words.count, dimension);
    float *whole = TW_NEW(&scratch, float, dimension);
    float *phrase = TW_NEW(&scratch, float, dimension);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(embed_words(context, settings, document, vectors));
    mean_vector(document, vectors, 0, document->term_count, whole);
    if (!isfinite(tw_normalise(whole, dimension))) {
        return TW_FAIL(context, TW_NUMERIC_FAILURE,
                       "its word vectors diverged; train with fewer --walks");
    }
    for (int32_t i = 0; i < document->phrases.count; i++) {
        const tw_candidate *candidate = &document->candidates[i];
        mean_vector(document, vectors, candidate->first, candidate->length, phrase);
        tw_normalise(phrase, dimension);
        features[i].of[TW_FEATURE_CENTRALITY] = tw_dot(phrase, whole, dimension);
    }
    return TW_OK;
}

tw_status tw_describe_candidates(tw_context *context, const tw_keyphrase_settings *settings,
                                 const tw_lexicon *lexicon, const tw_lexicon *left_out,
                                 tw_phrased *document, tw_phrase_features **features) {
    *features = TW_NEW(&document->pool, tw_phrase_features, document->phrases.count);
    float *idf = TW_NEW(&document->pool, float, document->words.count);
    TW_TRY(tw_pool_check(context, &document->pool));
    for (int32_t word = 0; word < document->words.count; word++) {
        idf[word] = (float)tw_lexicon_idf(lexicon, left_out, document, word);
    }
    for (int32_t i = 0; i < document->phrases.count; i++) {
        const tw_candidate *candidate = &document->candidates[i];
        float *of = (*features)[i].of;
        of[TW_FEATURE_FREQUENCY] = logf((float)candidate->count);
        of[TW_FEATURE_POSITION] = logf((float)candidate->first + 1);
        of[TW_FEATURE_LENGTH] = logf((float)candidate->length);
        of[TW_FEATURE_STARTS_RUN] = candidate->starts_run;
        of[TW_FEATURE_ENDS_RUN] = candidate->ends_run;
        for (int32_t term = candidate->first; term < candidate->first + candidate->length; term++) {
            of[TW_FEATURE_RARITY] += idf[document->word_of[term]] / (float)candidate->length;
        }
        for (tw_clue clue = 0; clue < TW_CLUE_COUNT; clue++) {
            of[TW_FEATURE_FIRST_CLUE + clue] =
                (float)tw_lexicon_evidence(lexicon, left_out, document, i, clue);
        }
    }
    return document->words.count > 0 ? add_vector_features(context, settings, document, *features)
                                     : TW_OK;
}
