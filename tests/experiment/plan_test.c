#include "support/support.h"

#include "experiment/plan.h"

#include <math.h>

static tw_status read_text(const char *text, tw_experiment **plan) {
    return tw_experiment_read(ctx, temporary_file("a.exp", text), plan);
}

START_TEST(grids_expand_and_shared_options_reach_the_methods_that_take_them)
{
    tw_experiment *plan = NULL;
    assert_ok(read_text("\xef\xbb\xbf# a comment\r\n"
                        "corpora = a b , c#d  # another\r\n"
                        "methods = tfidf\n"
                        "tasks = links, classify\n"
                        "links.repeats = 2\n"
                        "repeats\t=\t7\n"
                        "dimension = 16\n"
                        "directed = yes\n"
                        "seeds = 4, 5\n"
                        "[ run #1 ] # a section\n"
                        "method = fused\n"
                        "stem = yes, no\n"
                        "dimension = 8, 32\n"
                        "[deepwalk]\n",
                        &plan));
    ck_assert_str_eq(plan->corpora->values[0], "a b");
    ck_assert_str_eq(plan->corpora->values[1], "c#d");
    ck_assert_int_eq(plan->settings[0].classify.repeats, 7);
    ck_assert_int_eq(plan->settings[1].links.repeats, 2);
    ck_assert(plan->source.directed && plan->seeds[1] == 5 && !plan->wanted[2]);
    ck_assert_int_eq(plan->labels.count, 6);
    ck_assert_str_eq(plan->axis, "dimension");
    const tw_variant *third = &plan->variants[3];
    ck_assert_str_eq(third->label, "run #1 (stem=no, dimension=8)");
    ck_assert_str_eq(third->series, "run #1 (stem=no)");
    ck_assert(third->position == 8 && third->options.dimension == 8 && !third->options.stem);
    ck_assert(plan->variants[0].is_tfidf && isnan(plan->variants[5].position));
    ck_assert_int_eq(plan->variants[5].options.dimension, 16);
    tw_experiment_free(plan);
}
END_TEST

#define START "corpora = a\nmethods = deepwalk\n"
#define NINE "1,2,3,4,5,6,7,8,9\n"

static const char *const mistakes[][2] = {
    {"", "names no corpus"},
    {"corpora = a\n", "names no method"},
    {START "hello\n", "line 3: expected 'key = value'"},
    {START "[open\n", "line 3: expected a name"},
    {START "[ ]\n", "line 3: expected a name"},
    {START "ratios = 0.1,\n", "line 3: 'ratios' lacks a value"},
    {START "ratios = 30\n", "line 3: --ratios takes"},
    {START "corpora = b\n", "line 3: 'corpora' is already set on line 1"},
    {START "seeds = 1, 1\n", "line 3: '1' is listed twice"},
    {START "seeds = -1\n", "line 3: --seed takes"},
    {START "seed = 1\n", "line 3: there is no key 'seed'; did you mean 'seeds'?"},
    {START "colour = red\n", "line 3: there is no key 'colour'"},
    {START "tasks = draw\n", "line 3: there is no task 'draw'"},
    {START "tasks = reconstruct\ntop = 0\n", "line 4: --top takes"},
    {START "keep = 0.5\n", "line 3: 'keep' is used by none of the tasks"},
    {START "stem = no\n", "line 3: 'stem' is used by none of the methods"},
    {START "scores = auc\n", "line 3: none of the tasks gives"},
    {START "reference = fused\n", "line 3: no row is named 'fused'"},
    {START "[deepwalk]\n", "line 3: two methods are named"},
    {START "[mine]\n", "line 3: there is no method 'mine'"},
    {START "[mine]\nmethod = x\n", "line 4: there is no method 'x'"},
    {START "[tfidf]\ndimension = 3\n", "line 4: the method tfidf does not use"},
    {START "[fused]\ndimension = 8, big\n", "line 4: --dimension takes"},
    {START "[fused]\ndimensoin = 8\n", "line 4: there is no key 'dimensoin'; did you mean"},
    {START "[fused]\nratios = 0.5\n", "line 4: 'ratios' belongs above"},
    {START "[fused]\ndimension=" NINE "iterations=" NINE "min-count=" NINE, "more than 500"},
    {START "[caf\xe9]\n", "line 3"}};

START_TEST(each_mistake_is_named_with_its_line)
{
    tw_experiment *plan = NULL;
    assert_fails(read_text(mistakes[_i][0], &plan), TW_BAD_INPUT, mistakes[_i][1]);
    ck_assert_ptr_nonnull(strstr(ctx->message, "a.exp"));
}
END_TEST

START_TEST(the_bundled_experiments_are_valid)
{
    static const char *const files[] = {"experiments/comparison.exp", "experiments/demo.exp",
                                        "experiments/dimension.exp", "experiments/iterations.exp",
                                        "experiments/methods.exp"};
    for (size_t i = 0; i < TW_LENGTH(files); i++) {
        tw_experiment *plan = NULL;
        assert_ok(tw_experiment_read(ctx, source_path(files[i]), &plan));
        tw_experiment_free(plan);
    }
}
END_TEST

void plan_tests(TCase *tests) {
    tcase_add_test(tests, grids_expand_and_shared_options_reach_the_methods_that_take_them);
    tcase_add_loop_test(tests, each_mistake_is_named_with_its_line, 0, TW_LENGTH(mistakes));
    tcase_add_test(tests, the_bundled_experiments_are_valid);
}
