#include "support/support.h"

#include "explore/blobs.h"
#include "explore/neighbours.h"

#include <math.h>

static double cosine(const tw_vectors *vectors, int32_t a, int32_t b) {
    double both = 0;
    double first = 0;
    double second = 0;
    for (int i = 0; i < tw_vectors_dimension(vectors); i++) {
        double x = tw_vectors_row(vectors, a)[i];
        double y = tw_vectors_row(vectors, b)[i];
        both += x * y;
        first += x * x;
        second += y * y;
    }
    return both / sqrt(first * second);
}

/* True scores, falling, of distinct other rows. */
static bool is_sound(const tw_vectors *vectors, int32_t row, const tw_hit *hits, int top) {
    bool sound = true;
    for (int i = 0; i < top && sound; i++) {
        sound = hits[i].row >= 0 && hits[i].row != row &&
                fabs(hits[i].score - cosine(vectors, row, hits[i].row)) < 1e-5 &&
                (i == 0 || (hits[i].score <= hits[i - 1].score && hits[i].row != hits[i - 1].row));
    }
    return sound;
}

START_TEST(the_exact_search_misses_nothing)
{
    TW_SCRATCH(pool);
    const int counts[] = {2, 33, 257, 513, 1100};
    int count = counts[_i];
    int top = TW_MIN(count - 1, 1 + 9 * _i);
    tw_vectors *vectors = blobs(count, 3 + 7 * _i, 5, 0.7, _i);
    tw_hit *hits = TW_NEW(&pool, tw_hit, (size_t)top * count);
    assert_ok(tw_similar_all(ctx, vectors, top, _i % 2, hits));
    for (int32_t row = 0; row < count; row += 1 + _i) {
        const tw_hit *own = hits + (size_t)row * top;
        int better = 0;
        for (int32_t other = 0; other < count; other++) {
            better += other != row && cosine(vectors, row, other) > own[top - 1].score + 1e-5;
        }
        ck_assert(is_sound(vectors, row, own, top) && better < top);
    }
    tw_vectors_free(vectors);
}

START_TEST(ties_go_by_row_and_short_lists_are_padded)
{
    const char *ids[] = {"a", "b", "zero", "c", "opposite"};
    const float values[] = {1, 0, 2e30F, 0, 0, 0, 3e-30F, 0, -1, 0};
    tw_vectors *vectors = NULL;
    tw_hit hits[6];
    assert_ok(tw_vectors_new(ctx, ids, values, 5, 2, &vectors));
    assert_ok(tw_similar_to_rows(ctx, vectors, (int32_t[]){1}, 1, 6, hits));
    const tw_hit expected[] = {{0, 1}, {3, 1}, {2, 0}, {4, -1}, {-1, 0}, {-1, 0}};
    for (int i = 0; i < 6; i++) {
        ck_assert_int_eq(hits[i].row, expected[i].row);
        ck_assert_double_eq_tol(hits[i].score, expected[i].score, 1e-6);
    }
    assert_ok(tw_similar_to_vector(ctx, vectors, (float[]){-3, 4}, 1, hits));
    ck_assert_int_eq(hits[0].row, 4);
    ck_assert_double_eq_tol(hits[0].score, 0.6, 1e-6);
    assert_fails(tw_similar_to_rows(ctx, vectors, (int32_t[]){5}, 1, 1, hits), TW_BAD_ARGUMENT,
                 "no row 5");
    assert_fails(tw_similar_all(ctx, vectors, -1, true, hits), TW_BAD_ARGUMENT, "-1");
    tw_vectors_free(vectors);
}

START_TEST(the_approximate_search_finds_most_at_any_thread_count)
{
    enum { COUNT = 21000, TOP = 5, CHECKED = 300 };
    TW_SCRATCH(pool);
    tw_vectors *vectors = blobs(COUNT, 16, 200, 0.8, 1);
    tw_hit *hits = TW_NEW(&pool, tw_hit, (size_t)TOP * COUNT);
    tw_hit *again = TW_NEW(&pool, tw_hit, (size_t)TOP * COUNT);
    ck_assert(tw_similar_all_approximates(COUNT, TOP));
    ctx->threads = 1;
    assert_ok(tw_similar_all(ctx, vectors, TOP, false, hits));
    ctx->threads = 3;
    assert_ok(tw_similar_all(ctx, vectors, TOP, false, again));
    ck_assert_mem_eq(hits, again, sizeof(tw_hit[TOP]) * COUNT);
    tw_matrix unit;
    assert_ok(tw_unit_rows(ctx, &pool, vectors, &unit));
    assert_ok(tw_nearest_others(ctx, unit, NULL, CHECKED, TOP, again));
    int found = 0;
    for (size_t i = 0; i < (size_t)CHECKED * TOP; i++) {
        found += hits[i].score >= again[i / TOP * TOP + TOP - 1].score - 1e-6;
        ck_assert(i % TOP > 0 || is_sound(vectors, (int32_t)(i / TOP), hits + i, TOP));
    }
    ck_assert_int_ge(found, 0.98 * CHECKED * TOP);
    tw_vectors_free(vectors);
}

/* Heaps of equal rows overfill cells; one probe among many cells leaves lists short. */
START_TEST(awkward_cells_still_give_full_lists)
{
    enum { COUNT = 1500, TOP = 12 };
    TW_SCRATCH(pool);
    tw_vectors *vectors = blobs(COUNT, 8, 2, _i, 2);
    tw_hit *hits = TW_NEW(&pool, tw_hit, (size_t)TOP * COUNT);
    tw_matrix unit;
    assert_ok(tw_unit_rows(ctx, &pool, vectors, &unit));
    assert_ok(tw_nearest_in_cells(ctx, unit, 200, 1, TOP, hits));
    for (int32_t row = 0; row < COUNT; row++) {
        const tw_hit *own = hits + (size_t)row * TOP;
        ck_assert(is_sound(vectors, row, own, TOP) && (_i == 1 || own[TOP - 1].score > 0.9999));
    }
    tw_vectors_free(vectors);
}

START_TEST(an_unknown_id_gets_the_closest_spellings)
{
    const char *ids[] = {"decision trees", "boosting", "Decision tree",
                         "alternating decision tree"};
    tw_vectors *vectors = NULL;
    int32_t row = 0;
    assert_ok(tw_vectors_new(ctx, ids, (float[]){1, 2, 3, 4}, 4, 1, &vectors));
    assert_fails(tw_vectors_lookup(ctx, vectors, "decision tree", &row), TW_BAD_INPUT,
                 "closest: 'Decision tree', 'decision trees', 'alternating decision tree'");
    assert_fails(tw_vectors_lookup(ctx, vectors, "bosoting", &row), TW_BAD_INPUT, ": 'boosting'");
    assert_fails(tw_vectors_lookup(ctx, vectors, "17", &row), TW_BAD_INPUT, "ids look like");

    int32_t rows[4];
    int32_t count = 0;
    const char *list = temporary_file("ids", "id\r\n boosting \r\n\r\nDecision tree\r\nboosting");
    assert_ok(tw_vectors_lookup_file(ctx, vectors, list, NULL, rows, &count));
    ck_assert(count == 2 && rows[0] == 1 && rows[1] == 2);
    list = temporary_file("wrong", "boosting\nboost\n");
    assert_fails(tw_vectors_lookup_file(ctx, vectors, list, NULL, rows, &count), TW_BAD_INPUT,
                 "line 2: no node has the id 'boost'; closest: 'boosting'");
    list = temporary_file("empty", "\n");
    assert_fails(tw_vectors_lookup_file(ctx, vectors, list, NULL, rows, &count), TW_BAD_INPUT,
                 "holds no id");
    tw_vectors_free(vectors);
}

void neighbours_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_exact_search_misses_nothing, 0, 5);
    tcase_add_test(tests, ties_go_by_row_and_short_lists_are_padded);
    tcase_add_test(tests, the_approximate_search_finds_most_at_any_thread_count);
    tcase_add_loop_test(tests, awkward_cells_still_give_full_lists, 0, 2);
    tcase_add_test(tests, an_unknown_id_gets_the_closest_spellings);
}
