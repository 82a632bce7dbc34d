#include "support/support.h"

#include "base/alias.h"
#include "base/names.h"
#include "base/number.h"
#include "base/parallel.h"

START_TEST(growing_keeps_contents_and_alignment)
{
    TW_SCRATCH(pool);
    int *items = NULL;
    size_t capacity = 0;
    bool sound = true;
    for (int i = 0; i < 100000 && sound; i++) {
        sound = TW_RESERVE(&pool, items, capacity, i + 1) && (uintptr_t)items % 64 == 0;
        items[i] = i;
        if (i % 1000 == 0) {
            tw_pool_string(&pool, "a neighbour in the list");
        }
    }
    for (int i = 0; i < 100000 && sound; i++) {
        sound = items[i] == i;
    }
    ck_assert(sound);
    ck_assert_ptr_null(TW_NEW(&pool, double, SIZE_MAX / 4));
    assert_fails(tw_pool_check(ctx, &pool), TW_NO_MEMORY, "memory");
}

START_TEST(names_are_numbered_in_order)
{
    TW_SCRATCH(pool);
    tw_names names = {0};
    for (int i = 0; i < 2000; i++) {
        char name[16];
        int length = tw_format(name, sizeof name, "%d", i % 1000);
        ck_assert_int_eq(tw_names_add(&pool, &names, name, length), i % 1000);
    }
    ck_assert_int_eq(tw_names_find(&names, "7", 1), 7);
    ck_assert_int_eq(tw_names_find(&names, "007", 3), -1);
    ck_assert_str_eq(tw_name(&names, 999), "999");
}

START_TEST(alias_table_holds_the_exact_distribution)
{
    enum { MOST = 40 };
    tw_random random = {_i};
    int32_t count = 1 + (int32_t)tw_random_below(&random, MOST);
    float weights[MOST];
    double total = 0;
    for (int32_t i = 0; i < count; i++) {
        int64_t kind = i == 0 ? 1 : tw_random_below(&random, 3);
        weights[i] = kind == 2 ? (float)(_i * tw_random_unit(&random)) : (float)kind;
        total += weights[i];
    }
    tw_alias table[MOST];
    tw_alias_build(table, weights, count);
    double chances[MOST] = {0};
    for (int32_t i = 0; i < count; i++) {
        chances[i] += table[i].keep / (double)count;
        chances[table[i].other] += (1 - table[i].keep) / (double)count;
    }
    for (int32_t i = 0; i < count; i++) {
        ck_assert_double_eq_tol(chances[i], weights[i] / total, 1e-6);
    }
}

typedef struct tally {
    int phase;
    int counts[50];
    bool in_step;
} tally;

static size_t next_tally(void *state) {
    tally *t = state;
    for (int i = 0; i < 50; i++) {
        t->in_step &= t->counts[i] == t->phase;
    }
    return t->phase++ < 500 ? 50 : 0;
}

static void count_task(void *state, size_t index, int worker) {
    (void)worker;
    ((tally *)state)->counts[index]++;
}

START_TEST(each_task_of_a_phase_runs_once_before_the_next)
{
    tally t = {.in_step = true};
    ctx->threads = _i;
    tw_parallel_phases(ctx, next_tally, count_task, &t);
    ck_assert(t.in_step);
    ck_assert_int_eq(t.counts[49], 500);
}

START_TEST(no_more_threads_run_than_openblas_has_room_for)
{
    ctx->threads = 300;
    ck_assert_int_eq(tw_worker_count(ctx), 64);
}

START_TEST(spelling_distance_counts_edits)
{
    ck_assert_int_eq(tw_spelling_distance("kitten", "sitting"), 3);
    ck_assert_int_eq(tw_spelling_distance("trian", "Train"), 1);
    ck_assert_int_eq(tw_spelling_distance("", "abc"), 3);
}

START_TEST(messages_are_printable)
{
    tw_explain(ctx, "bad %s", "K\xf6ln\033[2J Z\xc3\xbcrich");
    tw_explain(ctx, "line %d: %s", 3, ctx->message);
    ck_assert_str_eq(ctx->message, "line 3: bad K?ln?[2J Z\xc3\xbcrich");
}

void base_tests(TCase *tests) {
    tcase_add_test(tests, growing_keeps_contents_and_alignment);
    tcase_add_test(tests, names_are_numbered_in_order);
    tcase_add_loop_test(tests, alias_table_holds_the_exact_distribution, 0, 30);
    tcase_add_loop_test(tests, each_task_of_a_phase_runs_once_before_the_next, 1, 5);
    tcase_add_test(tests, no_more_threads_run_than_openblas_has_room_for);
    tcase_add_test(tests, spelling_distance_counts_edits);
    tcase_add_test(tests, messages_are_printable);
}
