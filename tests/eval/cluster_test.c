#include "support/support.h"

#include "eval/kmeans.h"
#include "eval/samples.h"
#include "eval/scores.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

static const tw_cluster_settings usual = {.restarts = 5, .repeats = 1, .seed = 1};

/* The bounds that skip rows must not change where Lloyd's rounds end. */
START_TEST(every_row_ends_nearest_to_its_own_mean)
{
    enum { ROWS = 1500, DIMENSION = 7, MOST = 135 };
    TW_SCRATCH(scratch);
    int clusters = (int[]){1, 4, 21, MOST}[_i];
    tw_vectors *vectors = noisy_vectors(ROWS, DIMENSION, 5, 0.4F);
    tw_dense_source source = {vectors->values, DIMENSION, ROWS, NULL, true};
    tw_features points;
    int32_t found[ROWS];
    int32_t again[ROWS];
    double inertia = 0;
    assert_ok(tw_features_dense(ctx, &scratch, &source, &points));
    ctx->threads = 1;
    assert_ok(tw_kmeans(ctx, &points, clusters, 2, 1, found, &inertia));
    ctx->threads = 3;
    assert_ok(tw_kmeans(ctx, &points, clusters, 2, 1, again, NULL));
    ck_assert_mem_eq(found, again, sizeof found);
    double sums[MOST][DIMENSION] = {0};
    int sizes[MOST] = {0};
    for (int row = 0; row < ROWS; row++) {
        sizes[found[row]]++;
        for (int column = 0; column < DIMENSION; column++) {
            sums[found[row]][column] += tw_vectors_row(vectors, row)[column];
        }
    }
    for (int row = 0; row < ROWS; row++) {
        double distances[MOST] = {0};
        for (int c = 0; c < clusters; c++) {
            for (int column = 0; column < DIMENSION; column++) {
                distances[c] +=
                    pow(tw_vectors_row(vectors, row)[column] - sums[c][column] / sizes[c], 2);
            }
        }
        ck_assert_double_le(distances[found[row]], gsl_stats_min(distances, 1, clusters) + 1e-5);
        inertia -= distances[found[row]] / ROWS;
    }
    ck_assert_double_eq_tol(inertia, 0, 1e-5);
    for (int c = 1; c < clusters; c++) {
        ck_assert_int_ge(sizes[c - 1], sizes[c]);
    }
    tw_vectors_free(vectors);
}
END_TEST

START_TEST(separate_classes_are_recovered)
{
    tw_network *network = planted_network(6000, 7, 0, 0, 1);
    tw_vectors *vectors = noisy_vectors(6000, 10, 7, 5);
    TW_SCORES(scores);
    assert_ok(tw_cluster(ctx, vectors, network, &usual, NULL, &scores));
    ck_assert_double_eq(scores->facts[0].value, 7);
    ck_assert_double_eq_tol(tw_scores_find(scores, "nmi")->mean, 1, 1e-9);
    ck_assert_double_eq_tol(tw_scores_find(scores, "ari")->mean, 1, 1e-9);
    tw_vectors_free(vectors);
    tw_network_free(network);
}
END_TEST

/* Classes i % 4 against clusters i % 2, of 8 nodes: one bit of two is shared; 4 pairs agree, of 4
 * and 12, where chance gives 12/7. */
START_TEST(agreement_matches_a_worked_example)
{
    tw_network *network = planted_network(8, 4, 0, 0, 1);
    tw_vectors *vectors = noisy_vectors(8, 2, 2, 20);
    tw_cluster_settings settings = usual;
    settings.clusters = 2;
    TW_SCORES(scores);
    assert_ok(tw_cluster(ctx, vectors, network, &settings, NULL, &scores));
    ck_assert_double_eq_tol(tw_scores_find(scores, "nmi")->mean, 2.0 / 3, 1e-12);
    ck_assert_double_eq_tol(tw_scores_find(scores, "ari")->mean, 4.0 / 11, 1e-12);
    tw_vectors_free(vectors);
    tw_network_free(network);
}
END_TEST

START_TEST(equal_rows_make_one_cluster_and_too_few_are_refused)
{
    tw_vectors *vectors = NULL;
    assert_ok(
        tw_vectors_new(ctx, (const char *[]){"a", "b", "c"}, (float[]){1, 2, 3}, 3, 1, &vectors));
    tw_cluster_settings settings = usual;
    int32_t assignments[3] = {9, 9, 9};
    TW_SCORES(scores);
    settings.clusters = 4;
    assert_fails(tw_cluster(ctx, vectors, NULL, &settings, NULL, &scores), TW_BAD_INPUT,
                 "3 vectors cannot make 4");
    settings.clusters = 3;
    assert_ok(tw_cluster(ctx, vectors, NULL, &settings, assignments, &scores));
    ck_assert_int_eq(assignments[0] | assignments[1] | assignments[2], 0);
    ck_assert_double_eq(tw_scores_find(scores, "inertia")->mean, 0);
    ck_assert_ptr_null(tw_scores_find(scores, "nmi"));
    tw_vectors_free(vectors);
}
END_TEST

void cluster_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_row_ends_nearest_to_its_own_mean, 0, 4);
    tcase_add_test(tests, separate_classes_are_recovered);
    tcase_add_test(tests, agreement_matches_a_worked_example);
    tcase_add_test(tests, equal_rows_make_one_cluster_and_too_few_are_refused);
}
