/* The trained extractor: a lexicon, and a Gaussian naive Bayes classifier of candidates. */
#ifndef TW_KEYPHRASE_KEYPHRASER_H
#define TW_KEYPHRASE_KEYPHRASER_H

#include "keyphrase/features.h"

enum { TW_KEYPHRASER_VERSION = 1 };

typedef struct tw_gaussian_class {
    double count;
    double means[TW_FEATURE_COUNT];
    double variances[TW_FEATURE_COUNT];
} tw_gaussian_class;

struct tw_keyphraser {
    tw_pool pool; /* owns this struct too */
    tw_keyphrase_settings settings;
    tw_lexicon lexicon;
    tw_gaussian_class classes[2]; /* other candidates, then keyphrases */
};

/* Hands out an empty keyphraser once `fill` has succeeded on it. */
tw_status tw_keyphraser_make(tw_context *context,
                             tw_status (*fill)(tw_context *context, const void *from,
                                               tw_keyphraser *keyphraser),
                             const void *from, tw_keyphraser **keyphraser);

/* Each candidate's log odds of being a keyphrase. */
tw_status tw_keyphraser_judge(tw_context *context, const tw_keyphraser *keyphraser,
                              tw_phrased *document, double *log_odds);

#endif
