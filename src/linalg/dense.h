/* Dense matrices. Functions without a context run on the calling thread alone and may be used
 * inside tasks. Those with one share fixed tiles among its threads, so their bytes do not depend
 * on the thread count. OpenBLAS never uses threads of its own. */
#ifndef TW_LINALG_DENSE_H
#define TW_LINALG_DENSE_H

#include "base/pool.h"

/* A view of rows that lie `stride` values apart. It owns nothing and is passed by value. */
typedef struct tw_matrix {
    float *values;
    int32_t rows;
    int32_t columns;
    int32_t stride;
} tw_matrix;

static inline tw_matrix tw_matrix_of(const float *values, int32_t rows, int32_t columns) {
    return (tw_matrix){(float *)values, rows, columns, columns};
}

/* Zeroed. Check the pool before using it. */
static inline tw_matrix tw_matrix_new(tw_pool *pool, int32_t rows, int32_t columns) {
    return tw_matrix_of(TW_NEW(pool, float, (size_t)rows *columns), rows, columns);
}

static inline float *tw_row(tw_matrix matrix, size_t row) {
    return matrix.values + row * matrix.stride;
}

static inline tw_matrix tw_rows(tw_matrix matrix, size_t begin, size_t end) {
    return (tw_matrix){tw_row(matrix, begin), (int32_t)(end - begin), matrix.columns,
                       matrix.stride};
}

static inline tw_matrix tw_columns(tw_matrix matrix, size_t begin, size_t end) {
    return (tw_matrix){matrix.values + begin, matrix.rows, (int32_t)(end - begin), matrix.stride};
}

/* Which factors of a product are transposed. */
typedef enum tw_product { TW_AB, TW_ABT, TW_ATB } tw_product;

/* On the calling thread (blas.c). */

/* c = alpha * product + beta * c. With beta 0, c is not read. */
void tw_gemm(tw_product product, float alpha, tw_matrix a, tw_matrix b, float beta, tw_matrix c);
/* c = alpha * a'a + beta * c, in half the time. The whole of c is written, from its upper half. */
void tw_syrk(float alpha, tw_matrix a, float beta, tw_matrix c);
/* Replaces a symmetric matrix with its unit eigenvectors, one a row, by falling eigenvalue. The
 * largest entry of each is positive. The context only takes the reason for a failure. */
tw_status tw_eigen(tw_context *context, tw_matrix symmetric, float *eigenvalues);

/* On the calling thread (rows.c). */

float tw_dot(const float *a, const float *b, int count);
/* to += factor * from */
void tw_add_scaled(float *to, float factor, const float *from, int count);
void tw_scale(float *values, float factor, int count);
/* Scales to length 1, leaving zeros as they are. Returns the old length. */
float tw_normalise(float *values, int count);
void tw_matrix_copy(tw_matrix from, tw_matrix to);

/* Threaded (dense.c). */

/* c = ab or ab', as `product` says. */
void tw_multiply(const tw_context *context, tw_product product, tw_matrix a, tw_matrix b,
                 tw_matrix c);
/* The same where each row of c may overlap that row of a. */
tw_status tw_multiply_in_place(tw_context *context, tw_product product, tw_matrix a, tw_matrix b,
                               tw_matrix c);
/* c = a'b, for tall a and b. Takes half the time if they are the same view. */
tw_status tw_cross(tw_context *context, tw_matrix a, tw_matrix b, tw_matrix c);
void tw_normalise_rows(const tw_context *context, tw_matrix matrix);
/* Subtracts the mean row, and stores it in `mean` unless that is NULL. */
tw_status tw_centre(tw_context *context, tw_matrix matrix, float *mean);
/* The same, where a row of zeros means "unknown": it takes no part, and stays zero. */
tw_status tw_centre_known(tw_context *context, tw_matrix matrix, float *mean);
/* The leading eigenvectors of data'data, one in each row of `axes`: principal axes, if the data
 * are centred. Project on them with TW_ABT. Rows beyond the number of columns are zero. */
tw_status tw_principal_axes(tw_context *context, tw_matrix data, tw_matrix axes);
/* The same, with each axis times its singular value to the given power, and zero if its variance
 * is negligible. A power of -1 whitens. */
tw_status tw_scaled_axes(tw_context *context, tw_matrix data, double power, tw_matrix axes);

/* Below this share of the largest, a variance is lost in the rounding of floats. */
#define TW_NEGLIGIBLE_VARIANCE 1e-6F

#endif
