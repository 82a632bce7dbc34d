/* k-means: greedy k-means++ starts, then Lloyd's rounds, keeping the best of several restarts. */
#ifndef TW_EVAL_KMEANS_H
#define TW_EVAL_KMEANS_H

#include "eval/features.h"

/* Assigns each row of dense `points` to one of at most `clusters` clusters, numbered from 0 by
 * falling size. `inertia`, if not NULL, gets the mean squared distance from a row to its centre. */
tw_status tw_kmeans(tw_context *context, const tw_features *points, int clusters, int restarts,
                    uint64_t seed, int32_t *assignments, double *inertia);

#endif
