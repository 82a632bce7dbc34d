#include "support/support.h"

#include "base/random.h"
#include "explore/blobs.h"
#include "explore/repulsion.h"
#include "explore/tsne.h"

#include <math.h>

static double distance(tw_point a, tw_point b) {
    return hypot((double)a.x - b.x, (double)a.y - b.y);
}

/* Uncorrelated coordinates on three orthonormal axes, moved off the origin, at any magnitude. */
START_TEST(pca_recovers_the_coordinates_on_the_two_longest_axes)
{
    const double axes[3][3] = {{2, 3, 6}, {6, 2, -3}, {-3, 6, -2}};
    const double size = pow(1e25, _i - 1);
    float values[8][3];
    tw_point points[8];
    for (int row = 0; row < 8; row++) {
        for (int i = 0; i < 3; i++) {
            double sum = (row & 1 ? 5 : -5) * axes[0][i] + (row & 2 ? 2 : -2) * axes[1][i] +
                         (row & 4 ? 1 : -1) * axes[2][i];
            values[row][i] = (float)(size * (10 + sum / 7));
        }
    }
    assert_ok(tw_pca_plane(ctx, tw_matrix_of(values[0], 8, 3), points));
    for (int row = 0; row < 8; row++) {
        ck_assert_double_eq_tol(points[row].x / size, row & 1 ? 5 : -5, 1e-4);
        ck_assert_double_eq_tol(points[row].y / size, row & 2 ? 2 : -2, 1e-4);
    }
}

/* Tight and wide spreads, with the groups fresh or never made. */
START_TEST(the_tree_matches_the_sum_over_all_pairs)
{
    enum { COUNT = 1203 };
    TW_SCRATCH(pool);
    tw_point points[COUNT];
    tw_point pushes[COUNT];
    tw_random random = {_i};
    for (int i = 0; i < COUNT; i++) {
        double spread = pow(10, _i % 4 - 1);
        points[i] = (tw_point){(float)(spread * (i % 3 + tw_random_unit(&random))),
                               (float)(spread * tw_random_unit(&random))};
    }
    tw_repulsion *tree = tw_repulsion_new(&pool, COUNT);
    if (_i < 4) {
        tw_repulsion_regroup(ctx, tree, points);
    }
    double sum = tw_repulsion_sum(ctx, tree, points, pushes);
    double true_sum = -COUNT;
    double error = 0;
    double size = 0;
    for (int i = 0; i < COUNT; i++) {
        double x = 0;
        double y = 0;
        for (int j = 0; j < COUNT; j++) {
            double dx = points[i].x - points[j].x;
            double dy = points[i].y - points[j].y;
            double w = 1 / (1 + dx * dx + dy * dy);
            true_sum += w;
            x += w * w * dx;
            y += w * w * dy;
        }
        error += hypot(x - pushes[i].x, y - pushes[i].y);
        size += hypot(x, y);
    }
    ck_assert_double_eq_tol(sum / true_sum, 1, 0.02);
    ck_assert_double_lt(error / size, 0.03);
}

/* On a regular polygon every row has the same weights, so making them symmetric changes nothing. */
START_TEST(affinities_have_the_perplexity_asked_for)
{
    enum { COUNT = 200 };
    TW_SCRATCH(pool);
    tw_matrix circle = tw_matrix_new(&pool, COUNT, 2);
    for (int i = 0; i < COUNT; i++) {
        tw_row(circle, i)[0] = (float)cos(2 * M_PI * i / COUNT);
        tw_row(circle, i)[1] = (float)sin(2 * M_PI * i / COUNT);
    }
    tw_graph affinities;
    assert_ok(tw_affinities(ctx, &pool, circle, 10, &affinities));
    double sum = 0;
    double entropy = 0;
    for (int64_t arc = 0; arc < affinities.offsets[1]; arc++) {
        double chance = affinities.weights[arc] / 2;
        sum += chance;
        entropy -= chance * log(chance);
    }
    ck_assert_double_eq_tol(sum, 1, 1e-3);
    ck_assert_double_eq_tol(exp(entropy), 10, 0.05);
}

static tw_point *laid_out(tw_pool *pool, const tw_vectors *vectors) {
    tw_matrix unit;
    tw_point *points = TW_NEW(pool, tw_point, tw_vectors_count(vectors));
    assert_ok(tw_unit_rows(ctx, pool, vectors, &unit));
    assert_ok(tw_tsne(ctx, unit, 30, 1, points));
    return points;
}

/* Whether each point is nearest to one of its own group, without lying on it. */
static bool groups_hold_together(const tw_point *points, int count, int groups) {
    for (int i = 0; i < count; i++) {
        double least[2] = {INFINITY, INFINITY};
        for (int j = 0; j < count; j++) {
            bool own = i % groups == j % groups;
            least[own] = j == i ? least[own] : fmin(least[own], distance(points[i], points[j]));
        }
        if (!(least[true] > 0 && least[true] < least[false])) {
            return false;
        }
    }
    return true;
}

START_TEST(tsne_parts_groups_the_same_way_at_any_thread_count)
{
    enum { COUNT = 600, GROUPS = 20 };
    TW_SCRATCH(pool);
    tw_vectors *vectors = blobs(COUNT, 30, GROUPS, 0.5, 3);
    ctx->threads = 1;
    tw_point *points = laid_out(&pool, vectors);
    ck_assert(groups_hold_together(points, COUNT, GROUPS));
    ctx->threads = 3;
    tw_point *again = laid_out(&pool, vectors);
    ck_assert_mem_eq(points, again, sizeof(tw_point[COUNT]));
    tw_vectors_free(vectors);
}

/* One to five distinct rows, each many times over; then many rows that are only nearly equal. */
START_TEST(tsne_takes_few_and_equal_rows)
{
    TW_SCRATCH(pool);
    int groups = _i < 5 ? _i + 1 : 3;
    tw_vectors *vectors = blobs(100 * groups, 6, groups, _i < 5 ? 0 : 1e-5, 4);
    ck_assert(groups_hold_together(laid_out(&pool, vectors), 100 * groups, groups));
    tw_vectors_free(vectors);
}

static bool stop_at_layout(void *user, const tw_progress *progress) {
    (void)user;
    return strcmp(progress->stage, "laying out") != 0;
}

START_TEST(tsne_can_be_cancelled)
{
    tw_point points[2];
    ctx->on_progress = stop_at_layout;
    assert_fails(tw_tsne(ctx, tw_matrix_of((float[]){1, 0, 0, 1}, 2, 2), 30, 1, points),
                 TW_CANCELLED, "laying out");
}

void projection_tests(TCase *tests) {
    tcase_add_loop_test(tests, pca_recovers_the_coordinates_on_the_two_longest_axes, 0, 3);
    tcase_add_loop_test(tests, the_tree_matches_the_sum_over_all_pairs, 0, 8);
    tcase_add_test(tests, affinities_have_the_perplexity_asked_for);
    tcase_add_test(tests, tsne_parts_groups_the_same_way_at_any_thread_count);
    tcase_add_loop_test(tests, tsne_takes_few_and_equal_rows, 0, 6);
    tcase_add_test(tests, tsne_can_be_cancelled);
}
