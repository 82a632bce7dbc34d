/* Each variant of each kernel against plain loops in double precision. */
#include "base/random.h"
#include "engine/kernels.h"

#include <check.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void kernels_tests(TCase *tests);

enum { MOST_TARGETS = 7, ROWS = 2 * TW_LANES + MOST_TARGETS, MOST_WIDTH = 224 };

static const int lengths[] = {1, 3, 15, 16, 17, 33, 127, 200, 211};
enum { LENGTHS = sizeof lengths / sizeof *lengths };

typedef struct sample {
    _Alignas(64) float rows[ROWS * MOST_WIDTH];
    _Alignas(64) float before[ROWS * MOST_WIDTH];
    _Alignas(64) float spare[TW_LANES * MOST_WIDTH];
    tw_ref refs[ROWS]; /* inputs, own targets, shared targets */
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

static int target_row(const sample *s, int target, int lane) {
    return s->tile.own && target == 0 ? s->tile.own[lane] : s->targets[target];
}

static void fill(sample *s, int test) {
    static const int32_t own[TW_LANES] = {4, 5, 4, 7};
    tw_random random = {test};
    int length = lengths[test % LENGTHS];
    memset(s, 0, sizeof *s);
    s->tile = (tw_tile_view){.refs = s->refs,
                             .targets = s->targets,
                             .spare = s->spare,
                             .target_count = 1 + test % MOST_TARGETS,
                             .width = (length + TW_LINE - 1) / TW_LINE * TW_LINE};
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < length; column++) {
            row_of(s, row)[column] = (float)tw_random_unit(&random) - 0.5F;
        }
        s->refs[row] = (tw_ref){row_of(s, row), row_of(s, row), 0.1F * (float)(row + 1), -1};
        s->tile.inputs[row % TW_LANES] = &s->refs[row % TW_LANES];
    }
    s->tile.own = test % 3 == 0 && s->tile.target_count > 1 ? own : NULL;
    for (int target = 0; target < MOST_TARGETS; target++) {
        s->targets[target] = 2 * TW_LANES + target;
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
                dot += old(&s, pair % TW_LANES, column) *
                       old(&s, target_row(&s, pair / TW_LANES, pair % TW_LANES), column);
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
                    int row = target_row(&s, target, lane);
                    steps[lane] += s.gradients[target][lane] * old(&s, row, column);
                    steps[row] += s.gradients[target][lane] * old(&s, lane, column);
                }
            }
            for (int row = 0; row < ROWS; row++) {
                double stepped = old(&s, row, column) + 0.1 * (row + 1) * steps[row];
                double wanted = replace && row < TW_LANES ? steps[row] : stepped;
                worst = fmax(worst, fabs(row_of(&s, row)[column] - wanted));
            }
        }
        ck_assert_double_lt(worst, 1e-5);
    }
}

START_TEST(slide_sums_each_window)
{
    enum { PLACES = 6, BASE = 2 * PLACES, ZEROS, PADDING = PLACES };
    int reach = _i % 5;
    bool has_base = _i % 2;
    for (int variant = 0; tw_kernels_available(variant); variant++) {
        sample s;
        fill(&s, _i);
        memset(row_of(&s, ZEROS), 0, s.tile.width * sizeof(float));
        tw_place places[PLACES + 2 * PADDING];
        for (int at = -PADDING; at < PLACES + PADDING; at++) {
            bool inside = at >= 0 && at < PLACES;
            places[PADDING + at] = (tw_place){row_of(&s, inside ? at : ZEROS),
                                              inside ? row_of(&s, PLACES + at) : NULL, 0.5F, 3};
        }
        tw_kernels_available(variant)->slide(&(tw_window_view){
            places + PADDING, PLACES, reach, has_base ? row_of(&s, BASE) : NULL, s.tile.width});
        double worst = 0;
        for (int cell = 0; cell < PLACES * s.tile.width; cell++) {
            int at = cell % PLACES;
            int column = cell / PLACES;
            double wanted = has_base ? 3 * old(&s, BASE, column) : old(&s, PLACES + at, column);
            for (int other = 0; other < PLACES; other++) {
                wanted +=
                    other != at && abs(other - at) <= reach ? 0.5 * old(&s, other, column) : 0;
            }
            worst = fmax(worst, fabs(row_of(&s, PLACES + at)[column] - wanted));
        }
        ck_assert_double_lt(worst, 1e-5);
    }
}

START_TEST(add_sums_rows)
{
    for (int variant = 0; tw_kernels_available(variant); variant++) {
        sample s;
        fill(&s, _i);
        tw_kernels_available(variant)->add(row_of(&s, 0), row_of(&s, 1), 2, 3, s.tile.width);
        for (int at = 0; at < s.tile.width; at++) {
            double wanted = old(&s, 0, at) + 3 * (old(&s, 1, at) + old(&s, 2, at));
            ck_assert_double_eq_tol(row_of(&s, 0)[at], wanted, 1e-5);
        }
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
    tcase_add_loop_test(tests, slide_sums_each_window, 0, 2 * LENGTHS);
    tcase_add_loop_test(tests, add_sums_rows, 0, LENGTHS);
    tcase_add_test(tests, gradient_follows_the_sigmoid_at_any_score);
}
