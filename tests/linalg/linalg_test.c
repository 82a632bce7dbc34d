#include "support/support.h"

#include "linalg/svd.h"

#include <math.h>
#include <omp.h>

/* Inside a wider matrix, so that strides are tested too. */
static tw_matrix random_matrix(tw_pool *pool, int32_t rows, int32_t columns, uint64_t seed) {
    tw_matrix wide = tw_matrix_new(pool, rows, columns + 3);
    tw_matrix_randomise(ctx, wide, 1, seed);
    return tw_columns(wide, 1, columns + 1);
}

static double plain_entry(tw_product product, tw_matrix a, tw_matrix b, int row, int column) {
    double sum = 0;
    for (int i = 0; i < (product == TW_ATB ? a.rows : a.columns); i++) {
        double left = product == TW_ATB ? tw_row(a, i)[row] : tw_row(a, row)[i];
        sum += left * (product == TW_ABT ? tw_row(b, column)[i] : tw_row(b, i)[column]);
    }
    return sum;
}

static void assert_product(tw_product product, tw_matrix a, tw_matrix b, tw_matrix c) {
    for (int row = 0; row < c.rows; row++) {
        for (int column = 0; column < c.columns; column++) {
            double wanted = plain_entry(product, a, b, row, column);
            if (!(fabs(tw_row(c, row)[column] - wanted) < 1e-4 * (1 + fabs(wanted)))) {
                ck_abort_msg("entry %d, %d is %g, not %g", row, column, tw_row(c, row)[column],
                             wanted);
            }
        }
    }
}

START_TEST(dense_products_match_plain_loops)
{
    TW_SCRATCH(pool);
    ctx->threads = 3;
    omp_set_num_threads(5);
    tw_matrix tall = random_matrix(&pool, 3333, 13, 1);
    tw_matrix other = random_matrix(&pool, 3333, 13, 2);
    tw_matrix square = random_matrix(&pool, 13, 13, 3);
    assert_ok(tw_cross(ctx, tall, other, square));
    assert_product(TW_ATB, tall, other, square);
    assert_ok(tw_cross(ctx, tall, tall, square));
    assert_product(TW_ATB, tall, tall, square);
    square = random_matrix(&pool, 13, 13, 3);
    tw_multiply(ctx, TW_AB, tall, square, other);
    assert_product(TW_AB, tall, square, other);
    tw_matrix_copy(tall, other);
    assert_ok(tw_multiply_in_place(ctx, TW_ABT, other, square, other));
    assert_product(TW_ABT, tall, square, other);
    tw_gemm(TW_AB, 1, tall, square, 0, other);
    ck_assert_int_eq(omp_get_max_threads(), 5);
}

/* Keeps the entries above `least`, and zeroes the others. */
static tw_sparse sparse_of(tw_pool *pool, tw_matrix dense, float least) {
    tw_sparse sparse =
        tw_sparse_new(pool, dense.rows, dense.columns, (int64_t)dense.rows * dense.columns);
    int64_t size = 0;
    for (int row = 0; row < dense.rows; row++) {
        for (int column = 0; column < dense.columns; column++) {
            float *value = tw_row(dense, row) + column;
            if (*value > least) {
                sparse.indices[size] = column;
                sparse.values[size++] = *value;
            } else {
                *value = 0;
            }
        }
        sparse.offsets[row + 1] = size;
    }
    return sparse;
}

START_TEST(sparse_products_match_plain_loops_at_every_width)
{
    TW_SCRATCH(pool);
    tw_matrix dense = random_matrix(&pool, 70, 30, 1);
    tw_sparse sparse = sparse_of(&pool, dense, 0.8F);
    tw_sparse transposed;
    assert_ok(tw_sparse_transpose(ctx, &pool, &sparse, &transposed));
    for (int width = 1; width < 180; width += 7) {
        tw_matrix b = random_matrix(&pool, 30, width, 2);
        tw_matrix c = random_matrix(&pool, 70, width, 3);
        tw_sparse_multiply(ctx, &sparse, b, c);
        tw_sparse_multiply_add(ctx, 3, &sparse, b, -2, c, c);
        assert_product(TW_AB, dense, b, c);
        tw_sparse_multiply(ctx, &transposed, c, b);
        assert_product(TW_ATB, dense, c, b);
    }
}

START_TEST(eigenvectors_fall_and_point_upwards)
{
    float values[2];
    float system[] = {5, 2, 2, 2};
    assert_ok(tw_eigen(ctx, tw_matrix_of(system, 2, 2), values));
    ck_assert(fabsf(values[0] - 6) < 1e-5 && fabsf(values[1] - 1) < 1e-5);
    ck_assert(fabs(system[0] - 2 / sqrt(5)) < 1e-5 && fabs(system[2] + 1 / sqrt(5)) < 1e-5);
    system[0] = INFINITY;
    assert_fails(tw_eigen(ctx, tw_matrix_of(system, 2, 2), values), TW_NUMERIC_FAILURE,
                 "too large");
}

START_TEST(rows_are_centred_and_normalised)
{
    float values[] = {1, 2, 0, 0, 5, 4};
    float mean[2];
    assert_ok(tw_centre_known(ctx, tw_matrix_of(values, 3, 2), mean));
    ck_assert(mean[0] == 3 && mean[1] == 3 && values[0] == -2 && values[2] == 0);
    values[0] = 1;
    assert_ok(tw_centre(ctx, tw_matrix_of(values, 3, 2), NULL));
    ck_assert(values[0] == 0 && values[2] == -1);
    float extreme[] = {3e30F, 4e30F, 3e-30F, 4e-30F, 0, 0};
    tw_normalise_rows(ctx, tw_matrix_of(extreme, 3, 2));
    ck_assert(fabs(extreme[0] - 0.6) < 1e-6 && fabs(extreme[3] - 0.8) < 1e-6 && extreme[4] == 0);
}

/* Column j is a cosine wave of frequency j + 1 and length 0.7^j, so these are the singular values.
 */
START_TEST(svd_finds_known_values_and_zeroes_the_rest)
{
    enum { ROWS = 300, COLUMNS = 40, RANK = 12, KEPT = 16 };
    TW_SCRATCH(pool);
    tw_matrix dense = tw_matrix_new(&pool, ROWS, COLUMNS);
    for (int row = 0; row < ROWS; row++) {
        for (int j = 0; j < RANK; j++) {
            tw_row(dense, row)[j] =
                (float)(pow(0.7, j) * sqrt(2.0 / ROWS) * cos(M_PI * (row + 0.5) * (j + 1) / ROWS));
        }
    }
    tw_sparse sparse = sparse_of(&pool, dense, -1);
    tw_matrix left = tw_matrix_new(&pool, ROWS, KEPT);
    assert_ok(tw_svd(ctx, &(tw_operator){.sparse = &sparse}, 3, 1, 1, left));
    for (int j = 0; j < KEPT; j++) {
        double square = j < RANK ? pow(0.49, j) : 0;
        ck_assert_double_le(fabs(plain_entry(TW_ATB, left, left, j, j) - square), 0.01 * square);
        ck_assert_double_le(fabs(fabs(plain_entry(TW_ATB, left, dense, j, j)) - square),
                            0.01 * square);
    }
    tw_matrix axes = tw_matrix_new(&pool, COLUMNS + 1, COLUMNS);
    assert_ok(tw_principal_axes(ctx, dense, axes));
    ck_assert(tw_row(axes, 3)[3] > 0.999 && tw_normalise(tw_row(axes, COLUMNS), COLUMNS) == 0);
}

void linalg_tests(TCase *tests) {
    tcase_add_test(tests, dense_products_match_plain_loops);
    tcase_add_test(tests, sparse_products_match_plain_loops_at_every_width);
    tcase_add_test(tests, eigenvectors_fall_and_point_upwards);
    tcase_add_test(tests, rows_are_centred_and_normalised);
    tcase_add_test(tests, svd_finds_known_values_and_zeroes_the_rest);
}
