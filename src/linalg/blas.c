/* The only file that calls OpenBLAS and LAPACK. */
#include "linalg/dense.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <omp.h>

/* OpenBLAS's OpenMP build follows the calling thread's own setting, which we give back. Its
 * pthread build has one setting for the process, which must stay at 1: other calls may be running.
 */
static int take_one_thread(void) {
    if (openblas_get_parallel() == OPENBLAS_THREAD && openblas_get_num_threads() != 1) {
        openblas_set_num_threads(1);
    }
    int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    return threads;
}

/* BLAS prints a complaint about a stride of 0, even for an empty matrix. */
static int stride(tw_matrix matrix) {
    return TW_MAX(matrix.stride, 1);
}

void tw_gemm(tw_product product, float alpha, tw_matrix a, tw_matrix b, float beta, tw_matrix c) {
    int threads = take_one_thread();
    cblas_sgemm(CblasRowMajor, product == TW_ATB ? CblasTrans : CblasNoTrans,
                product == TW_ABT ? CblasTrans : CblasNoTrans, c.rows, c.columns,
                product == TW_ATB ? a.rows : a.columns, alpha, a.values, stride(a), b.values,
                stride(b), beta, c.values, stride(c));
    omp_set_num_threads(threads);
}

void tw_syrk(float alpha, tw_matrix a, float beta, tw_matrix c) {
    int threads = take_one_thread();
    cblas_ssyrk(CblasRowMajor, CblasUpper, CblasTrans, c.rows, a.rows, alpha, a.values, stride(a),
                beta, c.values, stride(c));
    omp_set_num_threads(threads);
    for (int32_t row = 1; row < c.rows; row++) {
        for (int32_t column = 0; column < row; column++) {
            tw_row(c, row)[column] = tw_row(c, column)[row];
        }
    }
}

static bool is_finite(tw_matrix matrix) {
    bool finite = true;
    for (int32_t row = 0; row < matrix.rows; row++) {
        for (int32_t column = 0; column < matrix.columns; column++) {
            finite &= isfinite(tw_row(matrix, row)[column]) != 0;
        }
    }
    return finite;
}

static void point_upwards(float *vector, int count) {
    float largest = 0;
    for (int i = 0; i < count; i++) {
        largest = fabsf(vector[i]) > fabsf(largest) ? vector[i] : largest;
    }
    tw_scale(vector, copysignf(1, largest), count);
}

/* LAPACK reads our rows as its columns, which suits a symmetric matrix. Called that way, the _work
 * function allocates nothing and prints nothing. */
tw_status tw_eigen(tw_context *context, tw_matrix symmetric, float *eigenvalues) {
    TW_SCRATCH(scratch);
    int size = symmetric.rows;
    int64_t work_size = 1 + 70 * (int64_t)size + 2 * (int64_t)size * size;
    if (work_size > INT32_MAX) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "%d columns are too many to decompose", size);
    }
    if (!is_finite(symmetric)) {
        return TW_FAIL(context, TW_NUMERIC_FAILURE, "the values are too large to decompose");
    }
    int index_count = 3 + 5 * size;
    float *work = TW_NEW(&scratch, float, work_size);
    int *indices = TW_NEW(&scratch, int, index_count);
    TW_TRY(tw_pool_check(context, &scratch));
    /* LAPACK lists eigenvalues as they rise, so it is given the negative. */
    for (int row = 0; row < size; row++) {
        tw_scale(tw_row(symmetric, row), -1, size);
    }
    int threads = take_one_thread();
    int failed =
        LAPACKE_ssyevd_work(LAPACK_COL_MAJOR, 'V', 'L', size, symmetric.values, stride(symmetric),
                            eigenvalues, work, (int)work_size, indices, index_count);
    omp_set_num_threads(threads);
    if (failed) {
        return TW_FAIL(context, TW_NUMERIC_FAILURE, "an eigenvalue problem did not converge");
    }
    tw_scale(eigenvalues, -1, size);
    for (int row = 0; row < size; row++) {
        point_upwards(tw_row(symmetric, row), size);
    }
    return TW_OK;
}
