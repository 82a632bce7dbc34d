/* Vectors in the form that the classifier takes. */
#include "eval/classify.h"

#include "base/parallel.h"

#include <math.h>

static size_t padded_width(size_t columns) {
    return (columns / TW_FEATURE_LANES + 1) * TW_FEATURE_LANES;
}

/* In double precision, so that the squares of any finite floats fit. */
TW_VECTORIZED static void copy_with_intercept(const float *from, size_t count, float *to) {
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++) {
        sum += (double)from[i] * from[i];
    }
    double scale = sum > 0 ? 1 / sqrt(sum) : 0;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        to[i] = (float)(from[i] * scale);
    }
    to[count] = 1;
}

typedef struct copying {
    const tw_vectors *vectors;
    const tw_matches *matches;
    tw_features *features;
} copying;

static void copy_vectors(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const copying *copy = state;
    for (size_t i = begin; i < end; i++) {
        copy_with_intercept(tw_vectors_row(copy->vectors, copy->matches->rows[i]),
                            copy->vectors->dimension,
                            copy->features->values + i * copy->features->width);
    }
}

tw_status tw_classify(tw_context *context, const tw_vectors *vectors, const tw_network *labelled,
                      const tw_classify_settings *settings, tw_scores **scores) {
    TW_SCRATCH(scratch);
    tw_matches matches;
    TW_TRY(tw_match(context, &scratch, vectors, labelled, TW_LABELLED_NODES, settings->skip_missing,
                    &matches));
    tw_features features = {.width = padded_width(vectors->dimension)};
    features.values = TW_NEW(&scratch, float, features.width *matches.count);
    TW_TRY(tw_pool_check(context, &scratch));
    tw_parallel_for(context, matches.count, 4096, copy_vectors,
                    &(copying){vectors, &matches, &features});
    return tw_classify_features(context, &features, &labelled->labels, &matches, settings, scores);
}
