/* The centres of k-means. A centre c is kept as the linear function x·c − |c|²/2, which is greatest
 * for the nearest one, so that the classifier's kernel scores it. */
#ifndef TW_EVAL_CENTRES_H
#define TW_EVAL_CENTRES_H

#include "eval/linear.h"

static inline float tw_squared_distance(float squared_length, float score) {
    float squared = squared_length - 2 * score;
    return TW_MAX(squared, 0);
}

/* Fills `count` rows of the points' width with centres to start from. */
tw_status tw_choose_centres(tw_context *context, const tw_progress *progress,
                            const tw_features *points, const float *squared_lengths, int count,
                            uint64_t seed, float *centres);

#endif
