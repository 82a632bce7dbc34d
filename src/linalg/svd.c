#include "linalg/svd.h"

#include "base/parallel.h"
#include "base/random.h"

#include <math.h>

void tw_randomise(float *values, int count, float size, uint64_t seed) {
    tw_random random = {seed};
    for (int i = 0; i < count; i++) {
        values[i] = size * (float)(2 * tw_random_unit(&random) - 1);
    }
}

typedef struct noise {
    tw_matrix matrix;
    float size;
    uint64_t seed;
} noise;

static void randomise_rows(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const noise *job = state;
    for (size_t row = begin; row < end; row++) {
        tw_randomise(tw_row(job->matrix, row), job->matrix.columns, job->size,
                     tw_subseed(job->seed, row));
    }
}

void tw_matrix_randomise(const tw_context *context, tw_matrix matrix, float size, uint64_t seed) {
    tw_parallel_for(context, matrix.rows, 512, randomise_rows, &(noise){matrix, size, seed});
}

/* By the eigenvectors of the small Gram matrix, which unlike QR is two threaded products and takes
 * any rank. Floats resolve only so wide a range of eigenvalues: past it, a second round finishes.
 */
static tw_status orthonormalise(tw_context *context, tw_matrix basis) {
    TW_SCRATCH(scratch);
    int32_t count = basis.columns;
    tw_matrix axes = tw_matrix_new(&scratch, count, count);
    float *squares = TW_NEW(&scratch, float, count);
    TW_TRY(tw_pool_check(context, &scratch));
    bool resolved = false;
    for (int round = 0; round < 2 && !resolved; round++) {
        TW_TRY(tw_cross(context, basis, basis, axes));
        TW_TRY(tw_eigen(context, axes, squares));
        float least = TW_MAX(squares[0] * TW_NEGLIGIBLE_VARIANCE, 1e-30F);
        for (int32_t axis = 0; axis < count; axis++) {
            tw_scale(tw_row(axes, axis), 1 / sqrtf(TW_MAX(squares[axis], least)), count);
        }
        TW_TRY(tw_multiply_in_place(context, TW_ABT, basis, axes, basis));
        resolved = squares[count - 1] > 10 * least;
    }
    return TW_OK;
}

static tw_status filter(tw_context *context, const tw_operator *matrix, tw_matrix values) {
    return matrix->filter ? matrix->filter(context, matrix->state, values) : TW_OK;
}

/* Only the basis is made orthonormal: for texts it has a row a word, far fewer than the scores. */
tw_status tw_leading_subspace(tw_context *context, const tw_operator *matrix, int passes,
                              uint64_t seed, tw_matrix basis, tw_matrix scores) {
    TW_SCRATCH(scratch);
    tw_sparse transposed;
    TW_TRY(tw_sparse_transpose(context, &scratch, matrix->sparse, &transposed));
    tw_matrix_randomise(context, basis, 1, seed);
    for (int pass = 0;; pass++) {
        TW_TRY(tw_report(context, "factorising", "passes", pass, passes));
        tw_sparse_multiply(context, matrix->sparse, basis, scores);
        TW_TRY(filter(context, matrix, scores));
        if (pass == passes) {
            return TW_OK;
        }
        TW_TRY(filter(context, matrix, scores));
        tw_sparse_multiply(context, &transposed, scores, basis);
        TW_TRY(orthonormalise(context, basis));
    }
}

tw_status tw_svd(tw_context *context, const tw_operator *matrix, int passes, uint64_t seed,
                 double power, tw_matrix left) {
    TW_SCRATCH(scratch);
    tw_matrix basis = tw_matrix_new(&scratch, matrix->sparse->columns, left.columns);
    tw_matrix axes = tw_matrix_new(&scratch, left.columns, left.columns);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_leading_subspace(context, matrix, passes, seed, basis, left));
    TW_TRY(tw_scaled_axes(context, left, power - 1, axes));
    return tw_multiply_in_place(context, TW_ABT, left, axes, left);
}
