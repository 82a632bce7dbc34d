/* Rows in the form that the classifier and k-means take: each is followed by a 1, so that one inner
 * product also adds an intercept. */
#ifndef TW_EVAL_FEATURES_H
#define TW_EVAL_FEATURES_H

#include "linalg/sparse.h"
#include "network/vectors.h"

enum { TW_FEATURE_LANES = 16 };

typedef struct tw_features {
    int32_t count;
    int32_t dimension; /* also the column of the 1 */
    size_t width;      /* more than that, and a multiple of TW_FEATURE_LANES */
    float *values;     /* dense: `width` for each row */
    int64_t *offsets;  /* NULL if dense */
    int32_t *columns;
} tw_features;

typedef struct tw_dense_source {
    const float *values;
    int dimension;
    int32_t count;
    const int32_t *chosen; /* which rows to take; NULL for the first `count` */
    bool keep_lengths;     /* otherwise each row that is not zero is scaled to unit length */
} tw_dense_source;

tw_status tw_features_dense(tw_context *context, tw_pool *pool, const tw_dense_source *source,
                            tw_features *features);

/* The `count` chosen rows, scaled to unit length. For vectors, NULL chooses the first. */
tw_status tw_features_of(tw_context *context, tw_pool *pool, const tw_vectors *vectors,
                         const int32_t *chosen, int32_t count, tw_features *features);
tw_status tw_features_sparse(tw_context *context, tw_pool *pool, const tw_sparse *matrix,
                             const int32_t *chosen, int32_t count, tw_features *features);

/* Of dense features. */
static inline const float *tw_features_row(const tw_features *features, size_t row) {
    return features->values + row * features->width;
}

/* Always inlined: as a function it has no effect that a compiler must keep. */
static inline __attribute__((always_inline)) void tw_features_prefetch(const tw_features *features,
                                                                       int32_t row) {
    size_t begin = features->offsets ? (size_t)features->offsets[row] : row * features->width;
    size_t end = features->offsets ? begin + 1 : begin + features->width;
    for (size_t at = begin; at < end; at += TW_FEATURE_LANES) {
        __builtin_prefetch(features->values + at);
    }
}

#endif
