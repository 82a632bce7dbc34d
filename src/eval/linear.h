/* Linear classifiers, each class against the rest, with C = 1 and a regularised intercept.
 * Fitting needs rows of unit or zero length. */
#ifndef TW_EVAL_LINEAR_H
#define TW_EVAL_LINEAR_H

#include "base/random.h"
#include "eval/features.h"

/* Classes are fitted this many at a time, so that a row is fetched once for all of them. */
enum { TW_CLASS_GROUP = 4 };

static inline int tw_group_count(int classes) {
    return (classes - 1) / TW_CLASS_GROUP + 1;
}

typedef enum tw_linear_loss { TW_SQUARED_HINGE, TW_LOGISTIC } tw_linear_loss;

/* A training row and its part in one group's fit. */
typedef struct tw_dual {
    int32_t row;
    uint32_t members; /* bit c is set if the row belongs to class c of the group */
    float weights[TW_CLASS_GROUP];
} tw_dual;

/* The fit of one group. `weights` and the duals' weights start from zero. */
typedef struct tw_linear_fit {
    const tw_features *features;
    tw_linear_loss loss;
    int classes; /* at most TW_CLASS_GROUP */
    int32_t count;
    tw_dual *duals;
    float *weights; /* TW_CLASS_GROUP rows of the features' width */
    tw_random random;
} tw_linear_fit;

/* One pass over the training rows, in a fresh random order. True once the fit has converged. */
bool tw_linear_pass(tw_linear_fit *fit);

/* The row's scores under `groups` consecutive groups of weights. */
void tw_linear_scores(const tw_features *features, int32_t row, const float *weights, int groups,
                      float *scores);

#endif
