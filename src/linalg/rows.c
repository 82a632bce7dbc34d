/* Loops over one row, too short to be worth a call to BLAS. */
#include "linalg/dense.h"

#include "base/parallel.h"

#include <math.h>
#include <string.h>

TW_VECTORIZED static float dot(const float *a, const float *b, int count) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

TW_VECTORIZED static void add_scaled(float *to, float factor, const float *from, int count) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        to[i] += factor * from[i];
    }
}

TW_VECTORIZED static void scale(float *values, float factor, int count) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        values[i] *= factor;
    }
}

/* The clones are static because compilers disagree on how to name and hide exported ones. */
float tw_dot(const float *a, const float *b, int count) {
    return dot(a, b, count);
}

void tw_add_scaled(float *to, float factor, const float *from, int count) {
    add_scaled(to, factor, from, count);
}

void tw_scale(float *values, float factor, int count) {
    scale(values, factor, count);
}

/* For values whose squares a float cannot hold. */
static float normalise_in_doubles(float *values, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += (double)values[i] * values[i];
    }
    double length = sqrt(sum);
    for (int i = 0; i < count && length > 0; i++) {
        values[i] = (float)(values[i] / length);
    }
    return (float)length;
}

float tw_normalise(float *values, int count) {
    float length = sqrtf(dot(values, values, count));
    if (length < 1e-15F || isinf(length)) {
        return normalise_in_doubles(values, count);
    }
    scale(values, 1 / length, count);
    return length;
}

void tw_matrix_copy(tw_matrix from, tw_matrix to) {
    for (int32_t row = 0; row < from.rows; row++) {
        memcpy(tw_row(to, row), tw_row(from, row), from.columns * sizeof(float));
    }
}
