#include "eval/features.h"

#include "base/parallel.h"

#include <math.h>
#include <string.h>

static size_t padded_width(size_t columns) {
    return (columns / TW_FEATURE_LANES + 1) * TW_FEATURE_LANES;
}

/* In double precision, so that the squares of any finite floats fit. */
TW_VECTORIZED static void copy_with_intercept(const float *from, size_t count, bool unit,
                                              float *to) {
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++) {
        sum += (double)from[i] * from[i];
    }
    double scale = unit && sum > 0 ? 1 / sqrt(sum) : 1;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        to[i] = (float)(from[i] * scale);
    }
    to[count] = 1;
}

typedef struct copying {
    const tw_dense_source *source;
    tw_features *features;
} copying;

static void copy_rows(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const copying *copy = state;
    const tw_dense_source *source = copy->source;
    for (size_t i = begin; i < end; i++) {
        size_t row = source->chosen ? (size_t)source->chosen[i] : i;
        copy_with_intercept(source->values + row * source->dimension, source->dimension,
                            !source->keep_lengths,
                            copy->features->values + i * copy->features->width);
    }
}

tw_status tw_features_dense(tw_context *context, tw_pool *pool, const tw_dense_source *source,
                            tw_features *features) {
    size_t width = padded_width(source->dimension);
    *features = (tw_features){.count = source->count,
                              .dimension = source->dimension,
                              .width = width,
                              .values = TW_NEW(pool, float, width * source->count)};
    TW_TRY(tw_pool_check(context, pool));
    tw_parallel_for(context, source->count, 4096, copy_rows, &(copying){source, features});
    return TW_OK;
}

tw_status tw_features_of(tw_context *context, tw_pool *pool, const tw_vectors *vectors,
                         const int32_t *chosen, int32_t count, tw_features *features) {
    tw_dense_source source = {vectors->values, vectors->dimension, count, chosen, false};
    return tw_features_dense(context, pool, &source, features);
}

tw_status tw_features_sparse(tw_context *context, tw_pool *pool, const tw_sparse *matrix,
                             const int32_t *chosen, int32_t count, tw_features *features) {
    size_t room = tw_sparse_size(matrix) + count;
    *features = (tw_features){.count = count,
                              .dimension = matrix->columns,
                              .width = padded_width(matrix->columns),
                              .values = TW_NEW(pool, float, room),
                              .offsets = TW_NEW(pool, int64_t, (size_t)count + 1),
                              .columns = TW_NEW(pool, int32_t, room)};
    TW_TRY(tw_pool_check(context, pool));
    for (int32_t row = 0; row < count; row++) {
        int64_t from = matrix->offsets[chosen[row]];
        int64_t size = matrix->offsets[chosen[row] + 1] - from;
        int64_t to = features->offsets[row];
        copy_with_intercept(matrix->values + from, size, true, features->values + to);
        memcpy(features->columns + to, matrix->indices + from, size * sizeof(int32_t));
        features->columns[to + size] = matrix->columns;
        features->offsets[row + 1] = to + size + 1;
    }
    return TW_OK;
}
