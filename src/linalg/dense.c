#include "linalg/dense.h"

#include "base/parallel.h"

#include <math.h>
#include <string.h>

enum { TILE_ROWS = 512, MOST_SLABS = 32, MOST_PARTIAL_VALUES = 1 << 23 };

typedef struct multiplication {
    tw_product product;
    tw_matrix a;
    tw_matrix b;
    tw_matrix c;
    tw_matrix spare; /* a tile for each worker, or a partial result for each slab */
    size_t slab_rows;
} multiplication;

static void multiply_tile(void *state, size_t begin, size_t end, int worker) {
    const multiplication *job = state;
    tw_matrix tile = tw_rows(job->a, begin, end);
    if (job->spare.values) {
        size_t start = (size_t)worker * TILE_ROWS;
        tw_matrix copy = tw_rows(job->spare, start, start + tile.rows);
        tw_matrix_copy(tile, copy);
        tile = copy;
    }
    tw_gemm(job->product, 1, tile, job->b, 0, tw_rows(job->c, begin, end));
}

void tw_multiply(const tw_context *context, tw_product product, tw_matrix a, tw_matrix b,
                 tw_matrix c) {
    multiplication job = {.product = product, .a = a, .b = b, .c = c};
    tw_parallel_for(context, a.rows, TILE_ROWS, multiply_tile, &job);
}

tw_status tw_multiply_in_place(tw_context *context, tw_product product, tw_matrix a, tw_matrix b,
                               tw_matrix c) {
    TW_SCRATCH(scratch);
    multiplication job = {.product = product, .a = a, .b = b, .c = c};
    job.spare = tw_matrix_new(&scratch, tw_worker_count(context) * TILE_ROWS, a.columns);
    TW_TRY(tw_pool_check(context, &scratch));
    tw_parallel_for(context, a.rows, TILE_ROWS, multiply_tile, &job);
    return TW_OK;
}

static tw_matrix partial_result(const multiplication *job, size_t slab) {
    return tw_rows(job->spare, slab * job->c.rows, (slab + 1) * job->c.rows);
}

static void cross_slab(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const multiplication *job = state;
    tw_matrix partial = partial_result(job, begin / job->slab_rows);
    if (job->a.values == job->b.values && job->a.columns == job->b.columns) {
        tw_syrk(1, tw_rows(job->a, begin, end), 0, partial);
    } else {
        tw_gemm(TW_ATB, 1, tw_rows(job->a, begin, end), tw_rows(job->b, begin, end), 0, partial);
    }
}

tw_status tw_cross(tw_context *context, tw_matrix a, tw_matrix b, tw_matrix c) {
    TW_SCRATCH(scratch);
    size_t fitting = MOST_PARTIAL_VALUES / ((size_t)c.rows * c.columns + 1);
    size_t slabs = TW_MIN((size_t)a.rows / (2 * (size_t)TILE_ROWS), TW_MIN(fitting, MOST_SLABS));
    slabs = TW_MAX(slabs, 1);
    multiplication job = {.a = a, .b = b, .c = c, .slab_rows = a.rows / slabs + 1};
    job.spare = tw_matrix_new(&scratch, (int32_t)slabs * c.rows, c.columns);
    TW_TRY(tw_pool_check(context, &scratch));
    tw_parallel_for(context, a.rows, job.slab_rows, cross_slab, &job);
    tw_matrix_copy(partial_result(&job, 0), c);
    for (size_t slab = 1; slab < slabs; slab++) {
        for (int32_t row = 0; row < c.rows; row++) {
            tw_add_scaled(tw_row(c, row), 1, tw_row(partial_result(&job, slab), row), c.columns);
        }
    }
    return TW_OK;
}

static void normalise_tile(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const tw_matrix *matrix = state;
    for (size_t row = begin; row < end; row++) {
        tw_normalise(tw_row(*matrix, row), matrix->columns);
    }
}

void tw_normalise_rows(const tw_context *context, tw_matrix matrix) {
    tw_parallel_for(context, matrix.rows, TILE_ROWS, normalise_tile, &matrix);
}

typedef struct centring {
    tw_matrix matrix;
    bool zero_is_unknown;
    tw_matrix tile_sums; /* the last column counts the rows */
    float *mean;
} centring;

static bool takes_part(const centring *job, size_t row) {
    const float *values = tw_row(job->matrix, row);
    return !job->zero_is_unknown || tw_dot(values, values, job->matrix.columns) > 0;
}

static void sum_tile(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const centring *job = state;
    float *sum = tw_row(job->tile_sums, begin / TILE_ROWS);
    for (size_t row = begin; row < end; row++) {
        if (takes_part(job, row)) {
            tw_add_scaled(sum, 1, tw_row(job->matrix, row), job->matrix.columns);
            sum[job->matrix.columns]++;
        }
    }
}

static void subtract_mean(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const centring *job = state;
    for (size_t row = begin; row < end; row++) {
        if (takes_part(job, row)) {
            tw_add_scaled(tw_row(job->matrix, row), -1, job->mean, job->matrix.columns);
        }
    }
}

static double column_sum(tw_matrix matrix, int32_t column) {
    double sum = 0;
    for (int32_t row = 0; row < matrix.rows; row++) {
        sum += tw_row(matrix, row)[column];
    }
    return sum;
}

static tw_status centre(tw_context *context, tw_matrix matrix, bool zero_is_unknown, float *mean) {
    TW_SCRATCH(scratch);
    centring job = {matrix, zero_is_unknown,
                    tw_matrix_new(&scratch, matrix.rows / TILE_ROWS + 1, matrix.columns + 1),
                    mean ? mean : TW_NEW(&scratch, float, matrix.columns)};
    TW_TRY(tw_pool_check(context, &scratch));
    tw_parallel_for(context, matrix.rows, TILE_ROWS, sum_tile, &job);
    double count = fmax(1, column_sum(job.tile_sums, matrix.columns));
    for (int32_t column = 0; column < matrix.columns; column++) {
        job.mean[column] = (float)(column_sum(job.tile_sums, column) / count);
    }
    tw_parallel_for(context, matrix.rows, TILE_ROWS, subtract_mean, &job);
    return TW_OK;
}

tw_status tw_centre(tw_context *context, tw_matrix matrix, float *mean) {
    return centre(context, matrix, false, mean);
}

tw_status tw_centre_known(tw_context *context, tw_matrix matrix, float *mean) {
    return centre(context, matrix, true, mean);
}

static tw_status find_axes(tw_context *context, tw_matrix data, const double *power,
                           tw_matrix axes) {
    TW_SCRATCH(scratch);
    tw_matrix covariance = tw_matrix_new(&scratch, data.columns, data.columns);
    float *variances = TW_NEW(&scratch, float, data.columns);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_cross(context, data, data, covariance));
    TW_TRY(tw_eigen(context, covariance, variances));
    for (int32_t row = 0; row < axes.rows; row++) {
        memset(tw_row(axes, row), 0, axes.columns * sizeof(float));
        if (row < data.columns &&
            (!power || variances[row] > variances[0] * TW_NEGLIGIBLE_VARIANCE)) {
            tw_add_scaled(tw_row(axes, row), power ? (float)pow(variances[row], *power / 2) : 1,
                          tw_row(covariance, row), axes.columns);
        }
    }
    return TW_OK;
}

tw_status tw_principal_axes(tw_context *context, tw_matrix data, tw_matrix axes) {
    return find_axes(context, data, NULL, axes);
}

tw_status tw_scaled_axes(tw_context *context, tw_matrix data, double power, tw_matrix axes) {
    return find_axes(context, data, &power, axes);
}
