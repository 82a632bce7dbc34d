/* Choosing a document's best candidates. */
#ifndef TW_KEYPHRASE_RANKING_H
#define TW_KEYPHRASE_RANKING_H

#include "keyphrase/keyphraser.h"

typedef struct tw_ranked {
    int32_t candidate;
    double score;
} tw_ranked;

typedef struct tw_ranking {
    tw_ranked *best;
    int32_t count;
} tw_ranking;

/* The `top` candidates by falling score, the earlier first among equals, in `pool`. With
 * `skip_parts`, one that is part of a better one is passed over. */
tw_status tw_rank_candidates(tw_context *context, tw_pool *pool, const tw_phrased *document,
                             const double *scores, int top, bool skip_parts, tw_ranking *ranking);

/* The classifier's choice, with probabilities as scores, in the document's pool. */
tw_status tw_choose_keyphrases(tw_context *context, const tw_keyphraser *keyphraser,
                               const tw_keyphrase_selection *selection, tw_phrased *document,
                               tw_ranking *ranking);

#endif
