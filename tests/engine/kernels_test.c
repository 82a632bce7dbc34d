/* Each variant of each kernel against plain loops in double precision. */
#include "base/random.h"
#include "engine/kernels.h"

#include <check.h>
#include <math.h>
#include <string.h>

void kernels_tests(TCase *tests);

enum { MOST_TARGETS = 7, ROWS = TW_LANES + MOST_TARGETS, MOST_WIDTH = 224 };

static const int lengths[] = {1, 3, 15, 16, 17, 33, 127, 200, 211};
enum { LENGTHS = sizeof lengths / sizeof *lengths };

typedef struct sample {
    _Alignas(64) float rows[ROWS * MOST_WIDTH];
    _Alignas(64) float before[ROWS * MOST_WIDTH];
    tw_ref refs[MOST_TARGETS];
    int32_t targets[MOST_TARGETS];
    float gradients[MOST_TARGETS][TW_LANES];
    tw_tile_view tile;
} sample;

static float *row_of(sample *s, int row) {
    return s->rows + (size_t)row * s->tile.width;
}

static double old(const sample *s, int row, int column) {
    return s->before[row * s->tile.width + column];
}

static void fill(sample *s, int test) {
    tw_random random = {test};
    int length = lengths[test % LENGTHS];
    memset(s, 0, sizeof *s);
    s->tile = (tw_tile_view){.refs = s->refs,
                             .targets = s->targets,
                             .target_count = 1 + test % MOST_TARGETS,
                             .width = (length + TW_LINE - 1) / TW_LINE * TW_LINE};
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < length; column++) {
            row_of(s, row)[column] = (float)tw_random_unit(&random) - 0.5F;
        }
        tw_ref ref = {row_of(s, row), row_of(s, row), 0.1F * (float)(row + 1), -1};
        *(row < TW_LANES ? &s->tile.inputs[row] : &s->refs[row - TW_LANES]) = ref;
    }
    for (int target = 0; target < MOST_TARGETS; target++) {
        s->targets[target] = target;
        for (int lane = 0; lane < TW_LANES; lane++) {
            s->gradients[target][lane] = (float)tw_random_unit(&random) - 0.5F;
        }
    }
    memcpy(s->before, s->rows, sizeof s->rows);
}

START_TEST(score_is_the_dot_product)
{
    for (int variant = 0; tw_kernels_available(variant); variant++) {
        sample s;
        float scores[MOST_TARGETS][TW_LANES];
        fill(&s, _i);
        tw_kernels_available(variant)->score(&s.tile, scores[0]);
        for (int pair = 0; pair < s.tile.target_count * TW_LANES; pair++) {
            double dot = 0;
            for (int column = 0; column < s.tile.width; column++) {
                dot +=
                    old(&s, pair % TW_LANES, column) * old(&s, TW_LANES + pair / TW_LANES, column);
            }
            ck_assert_double_eq_tol(scores[pair / TW_LANES][pair % TW_LANES], dot, 1e-5);
        }
    }
}

START_TEST(update_steps_both_sides)
{
    bool replace = _i % 2;
    for (int variant = 0; tw_kernels_available(variant); variant++) {
        sample s;
        fill(&s, _i);
        tw_kernels_available(variant)->update(&s.tile, s.gradients[0], replace);
        double worst = 0;
        for (int column = 0; column < s.tile.width; column++) {
            double steps[ROWS] = {0};
            for (int target = 0; target < s.tile.target_count; target++) {
                for (int lane = 0; lane < TW_LANES; lane++) {
                    steps[lane] += s.gradients[target][lane] * old(&s, TW_LANES + target, column);
                    steps[TW_LANES + target] += s.gradients[target][lane] * old(&s, lane, column);
                }
            }
            for (int row = 0; row < ROWS; row++) {
                double base = replace && row < TW_LANES ? 0 : old(&s, row, column);
                double wanted = base + 0.1 * (row + 1) * steps[row];
                worst = fmax(worst, fabs(row_of(&s, row)[column] - wanted));
            }
        }
        ck_assert_double_lt(worst, 1e-5);
    }
}

START_TEST(slide_and_add_follow_their_formulas)
{
    for (int variant = 0; tw_kernels_available(variant); variant++) {
        const tw_kernels *kernels = tw_kernels_available(variant);
        sample s;
        fill(&s, _i);
        kernels->slide(row_of(&s, 0), row_of(&s, 1), row_of(&s, 2), row_of(&s, 3), 0.5F,
                       row_of(&s, 4), 3, row_of(&s, 4), s.tile.width);
        kernels->add(row_of(&s, 5), row_of(&s, 6), 3, 2, s.tile.width);
        double worst = 0;
        for (int at = 0; at < s.tile.width; at++) {
            double sum = old(&s, 0, at) + old(&s, 1, at) - old(&s, 2, at);
            double out = 0.5 * (sum - old(&s, 3, at)) + 3 * old(&s, 4, at);
            double added = old(&s, 5, at) + 2 * (old(&s, 6, at) + old(&s, 7, at) + old(&s, 8, at));
            worst = fmax(worst, fabs(row_of(&s, 0)[at] - sum) + fabs(row_of(&s, 4)[at] - out) +
                                    fabs(row_of(&s, 5)[at] - added));
        }
        ck_assert_double_lt(worst, 1e-5);
    }
}

START_TEST(gradient_follows_the_sigmoid_at_any_score)
{
    enum { COUNT = 27 * TW_LANES };
    for (int variant = 0; tw_kernels_available(variant); variant++) {
        float scores[COUNT + 1];
        float values[COUNT + 1];
        float hits[COUNT];
        float trials[COUNT];
        for (int i = 0; i < COUNT; i++) {
            values[i] = scores[i] = sinhf(0.17F * (float)(2 * i - COUNT));
            hits[i] = (float)(i % 2);
            trials[i] = (float)(1 + i % 3);
        }
        values[COUNT] = 7;
        tw_kernels_available(variant)->gradient(values, hits, trials, COUNT);
        for (int i = 0; i < COUNT; i++) {
            double wanted = hits[i] - trials[i] / (1 + exp(-(double)scores[i]));
            ck_assert_double_eq_tol(values[i], wanted, 1e-5);
        }
        ck_assert(values[COUNT] == 7);
    }
}

void kernels_tests(TCase *tests) {
    tcase_add_loop_test(tests, score_is_the_dot_product, 0, 2 * LENGTHS);
    tcase_add_loop_test(tests, update_steps_both_sides, 0, 2 * LENGTHS);
    tcase_add_loop_test(tests, slide_and_add_follow_their_formulas, 0, LENGTHS);
    tcase_add_test(tests, gradient_follows_the_sigmoid_at_any_score);
}
