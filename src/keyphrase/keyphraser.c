#include "keyphrase/keyphraser.h"

#include "keyphrase/collection.h"

#include <math.h>

static tw_status count_document(tw_context *context, void *state, int32_t node,
                                const tw_phrased *document, const void *result) {
    (void)node, (void)result;
    tw_keyphraser *keyphraser = state;
    tw_lexicon_add_document(&keyphraser->pool, &keyphraser->lexicon, document);
    return tw_pool_check(context, &keyphraser->pool);
}

static tw_status describe_document(tw_context *context, const void *state, tw_phrased *document,
                                   void **result) {
    const tw_keyphraser *keyphraser = state;
    TW_SCRATCH(scratch);
    tw_lexicon own = {0};
    tw_phrase_features *features = NULL;
    tw_lexicon_add_document(&scratch, &own, document);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_describe_candidates(context, &keyphraser->settings, &keyphraser->lexicon, &own,
                                  document, &features));
    *result = features;
    return TW_OK;
}

/* Welford's running means and variances. */
static tw_status add_examples(tw_context *context, void *state, int32_t node,
                              const tw_phrased *document, const void *result) {
    (void)context, (void)node;
    const tw_phrase_features *features = result;
    for (int32_t i = 0; i < document->phrases.count; i++) {
        tw_gaussian_class *class =
            &((tw_keyphraser *)state)->classes[document->candidates[i].is_key];
        class->count++;
        for (int feature = 0; feature < TW_FEATURE_COUNT; feature++) {
            double value = features[i].of[feature];
            double gap = value - class->means[feature];
            class->means[feature] += gap / class->count;
            class->variances[feature] +=
                (gap * (value - class->means[feature]) - class->variances[feature]) / class->count;
        }
    }
    return TW_OK;
}

typedef struct lesson {
    const tw_network *documents;
    const tw_keyphrase_settings *settings;
} lesson;

static tw_status learn(tw_context *context, const void *from, tw_keyphraser *keyphraser) {
    const lesson *given = from;
    keyphraser->settings = *given->settings;
    TW_TRY(tw_visit_documents(
        context, given->documents, given->settings,
        &(tw_document_visit){"counting phrases", true, NULL, count_document, keyphraser}));
    TW_TRY(tw_visit_documents(
        context, given->documents, given->settings,
        &(tw_document_visit){"training", true, describe_document, add_examples, keyphraser}));
    if (keyphraser->classes[0].count == 0 || keyphraser->classes[1].count == 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "there is nothing to learn from: %s",
                       keyphraser->classes[1].count == 0
                           ? "no keyphrase occurs in its document. Do semicolons part them?"
                           : "every phrase in the documents is a keyphrase");
    }
    return TW_OK;
}

tw_status tw_keyphraser_make(tw_context *context,
                             tw_status (*fill)(tw_context *context, const void *from,
                                               tw_keyphraser *keyphraser),
                             const void *from, tw_keyphraser **keyphraser) {
    tw_pool pool = {0};
    tw_keyphraser *made = TW_NEW(&pool, tw_keyphraser, 1);
    if (!made) {
        return tw_out_of_memory(context);
    }
    made->pool = pool;
    tw_status status = fill(context, from, made);
    if (status == TW_OK) {
        *keyphraser = made;
    } else {
        tw_keyphraser_free(made);
    }
    return status;
}

tw_status tw_keyphraser_train(tw_context *context, const tw_network *documents,
                              const tw_keyphrase_settings *settings, tw_keyphraser **keyphraser) {
    TW_TRY(tw_option_check(context, tw_keyphrase_options(), settings));
    return tw_keyphraser_make(context, learn, &(lesson){documents, settings}, keyphraser);
}

void tw_keyphraser_free(tw_keyphraser *keyphraser) {
    if (keyphraser) {
        tw_pool_free(&keyphraser->pool);
    }
}

/* Both classes take the variance of all candidates. With one each, the wider class would win
 * wherever a value is unusual, as every position and frequency in a long document is. */
static double log_odds_of(const tw_gaussian_class classes[2], const tw_phrase_features *features) {
    double share = classes[1].count / (classes[0].count + classes[1].count);
    double sum = log(classes[1].count / classes[0].count);
    for (int feature = 0; feature < TW_FEATURE_COUNT; feature++) {
        double gap = classes[1].means[feature] - classes[0].means[feature];
        double middle = classes[0].means[feature] + gap / 2;
        double variance = (1 - share) * classes[0].variances[feature] +
                          share * classes[1].variances[feature] + share * (1 - share) * gap * gap;
        sum += (features->of[feature] - middle) * gap / (variance + 1e-6);
    }
    return sum;
}

tw_status tw_keyphraser_judge(tw_context *context, const tw_keyphraser *keyphraser,
                              tw_phrased *document, double *log_odds) {
    tw_phrase_features *features = NULL;
    TW_TRY(tw_describe_candidates(context, &keyphraser->settings, &keyphraser->lexicon,
                                  &(tw_lexicon){0}, document, &features));
    for (int32_t i = 0; i < document->phrases.count; i++) {
        log_odds[i] = log_odds_of(keyphraser->classes, &features[i]);
    }
    return TW_OK;
}
