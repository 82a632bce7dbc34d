/* Stochastic dual coordinate ascent. On unit rows with C = 1 the dual is so well conditioned that
 * some twenty passes suffice at any size, fewer than a Newton solver needs for its products. */
#include "eval/linear.h"

#include "base/parallel.h"

#include <math.h>

enum { LANES = TW_FEATURE_LANES, GROUP = TW_CLASS_GROUP, ROWS_AHEAD = 3 };

#define INLINE static inline __attribute__((always_inline))

/* The largest step of a converged pass. Steps are in the units of a margin. */
static const float tolerance = 0.02F;
/* A unit row and the intercept's 1. For a zero row it overstates, which only shortens the step. */
static const float squared_length = 2;

INLINE float sum_lanes(float lanes[LANES]) {
#pragma omp simd
    for (int lane = 0; lane < 4; lane++) {
        lanes[lane] = (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 4] + lanes[lane + 12]);
    }
    return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}

INLINE void dense_scores(const float *row, const float *weights, size_t width, float *scores) {
    float sums[GROUP][LANES] = {0};
    for (size_t column = 0; column < width; column += LANES) {
#pragma GCC unroll 4
        for (int member = 0; member < GROUP; member++) {
#pragma omp simd
            for (int lane = 0; lane < LANES; lane++) {
                sums[member][lane] += row[column + lane] * weights[member * width + column + lane];
            }
        }
    }
#pragma GCC unroll 4
    for (int member = 0; member < GROUP; member++) {
        scores[member] = sum_lanes(sums[member]);
    }
}

INLINE void group_scores(const tw_features *features, int32_t row, const float *weights,
                         float *scores) {
    size_t width = features->width;
    if (!features->offsets) {
        dense_scores(tw_features_row(features, row), weights, width, scores);
        return;
    }
    for (int member = 0; member < GROUP; member++) {
        float sum = 0;
        for (int64_t at = features->offsets[row]; at < features->offsets[row + 1]; at++) {
            sum += features->values[at] * weights[member * width + features->columns[at]];
        }
        scores[member] = sum;
    }
}

INLINE void add_row(const tw_features *features, int32_t row, float factor, float *weights) {
    if (features->offsets) {
        for (int64_t at = features->offsets[row]; at < features->offsets[row + 1]; at++) {
            weights[features->columns[at]] += factor * features->values[at];
        }
        return;
    }
    size_t width = features->width;
    const float *values = tw_features_row(features, row);
    for (size_t column = 0; column < width; column += LANES) {
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++) {
            weights[column + lane] += factor * values[column + lane];
        }
    }
}

/* For the squared hinge, the exact best step. For the logistic loss, the part of the way to the
 * optimum that its greatest curvature, 1/4, shows to be safe. */
INLINE float dual_step(tw_linear_loss loss, float margin, float dual) {
    if (loss == TW_LOGISTIC) {
        return (1 / (1 + expf(margin)) - dual) / (1 + squared_length / 4);
    }
    float step = (1 - margin - dual / 2) / (squared_length + 0.5F);
    return TW_MAX(step, -dual);
}

static void shuffle(tw_random *random, tw_dual *duals, int32_t count) {
    for (int32_t left = count; left > 1; left--) {
        int64_t chosen = tw_random_below(random, left);
        tw_dual dual = duals[chosen];
        duals[chosen] = duals[left - 1];
        duals[left - 1] = dual;
    }
}

TW_VECTORIZED static float largest_step_of_pass(tw_linear_fit fit) {
    const tw_features features = *fit.features;
    float largest = 0;
    for (int32_t i = 0; i < fit.count; i++) {
        tw_dual *dual = &fit.duals[i];
        float scores[GROUP];
        tw_features_prefetch(&features, dual[i < fit.count - ROWS_AHEAD ? ROWS_AHEAD : 0].row);
        group_scores(&features, dual->row, fit.weights, scores);
        for (int member = 0; member < fit.classes; member++) {
            float sign = (float)(dual->members >> member & 1) * 2 - 1;
            float step = dual_step(fit.loss, sign * scores[member], dual->weights[member]);
            if (step != 0) {
                dual->weights[member] += step;
                add_row(&features, dual->row, sign * step, fit.weights + member * features.width);
                largest = TW_MAX(largest, fabsf(step));
            }
        }
    }
    return largest;
}

bool tw_linear_pass(tw_linear_fit *fit) {
    shuffle(&fit->random, fit->duals, fit->count);
    return largest_step_of_pass(*fit) < tolerance;
}

TW_VECTORIZED static void all_scores(const tw_features *features, int32_t row, const float *weights,
                                     int groups, float *scores) {
    for (size_t first = 0; first < (size_t)groups * GROUP; first += GROUP) {
        group_scores(features, row, weights + first * features->width, scores + first);
    }
}

void tw_linear_scores(const tw_features *features, int32_t row, const float *weights, int groups,
                      float *scores) {
    all_scores(features, row, weights, groups, scores);
}
