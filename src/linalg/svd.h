/* Truncated singular value decomposition by randomized subspace iteration (Halko, Martinsson and
 * Tropp, 2011), of a matrix that is only known by its products. */
#ifndef TW_LINALG_SVD_H
#define TW_LINALG_SVD_H

#include "linalg/sparse.h"

/* The matrix F·A: a sparse A, and a symmetric filter F that is applied in place, or none. */
typedef struct tw_operator {
    const tw_sparse *sparse;
    tw_status (*filter)(tw_context *context, void *state, tw_matrix values);
    void *state;
} tw_operator;

/* Fills the columns of `basis` with orthonormal vectors that come closer to spanning the leading
 * right singular vectors with each of `passes`, and `scores` with the matrix times `basis`.
 * Columns beyond the matrix's rank add nothing to the scores. */
tw_status tw_leading_subspace(tw_context *context, const tw_operator *matrix, int passes,
                              uint64_t seed, tw_matrix basis, tw_matrix scores);

/* Fills the columns of `left` with the leading left singular vectors, each times its singular value
 * to the given power. Columns beyond the rank are zero; the last few are the least exact. */
tw_status tw_svd(tw_context *context, const tw_operator *matrix, int passes, uint64_t seed,
                 double power, tw_matrix left);

/* Values drawn evenly from -size to size. */
void tw_randomise(float *values, int count, float size, uint64_t seed);
void tw_matrix_randomise(const tw_context *context, tw_matrix matrix, float size, uint64_t seed);

#endif
