/* Sparse matrices in compressed rows. */
#ifndef TW_LINALG_SPARSE_H
#define TW_LINALG_SPARSE_H

#include "linalg/dense.h"

typedef struct tw_sparse {
    int32_t rows;
    int32_t columns;
    int64_t *offsets; /* rows + 1 */
    int32_t *indices; /* ascending within a row */
    float *values;
} tw_sparse;

static inline int64_t tw_sparse_size(const tw_sparse *matrix) {
    return matrix->offsets[matrix->rows];
}

/* Room for `size` entries, with every row empty. Check the pool before using it. */
tw_sparse tw_sparse_new(tw_pool *pool, int32_t rows, int32_t columns, int64_t size);
tw_status tw_sparse_transpose(tw_context *context, tw_pool *pool, const tw_sparse *matrix,
                              tw_sparse *transposed);

/* result = row `row` of a, times b. On the calling thread. */
void tw_sparse_row_times(const tw_sparse *a, size_t row, tw_matrix b, float *result);
/* c = ab, threaded. */
void tw_sparse_multiply(const tw_context *context, const tw_sparse *a, tw_matrix b, tw_matrix c);
/* c = alpha * ab + beta * added, where `added` may be c. */
void tw_sparse_multiply_add(const tw_context *context, float alpha, const tw_sparse *a, tw_matrix b,
                            float beta, tw_matrix added, tw_matrix c);

#endif
