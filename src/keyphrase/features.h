/* What the classifier knows about a candidate. A change here needs a new TW_KEYPHRASER_VERSION. */
#ifndef TW_KEYPHRASE_FEATURES_H
#define TW_KEYPHRASE_FEATURES_H

#include <textwalk/keyphrases.h>

#include "keyphrase/lexicon.h"

/* Each document's vectors lie in a space of their own, so only an angle is used. */
enum {
    TW_FEATURE_CENTRALITY, /* the cosine between the phrase's vector and the document's */
    TW_FEATURE_FREQUENCY,
    TW_FEATURE_POSITION,
    TW_FEATURE_LENGTH,
    TW_FEATURE_STARTS_RUN,
    TW_FEATURE_ENDS_RUN,
    TW_FEATURE_RARITY,
    TW_FEATURE_FIRST_CLUE,
    TW_FEATURE_COUNT = TW_FEATURE_FIRST_CLUE + TW_CLUE_COUNT
};

typedef struct tw_phrase_features {
    float of[TW_FEATURE_COUNT];
} tw_phrase_features;

/* One for each candidate, in the document's pool. */
tw_status tw_describe_candidates(tw_context *context, const tw_keyphrase_settings *settings,
                                 const tw_lexicon *lexicon, const tw_lexicon *left_out,
                                 tw_phrased *document, tw_phrase_features **features);

#endif
