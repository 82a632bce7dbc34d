/* The engine's steps against finite differences of a loss that is written here from scratch. */
#include "support/statistics.h"
#include "support/support.h"

#include "engine/engine.h"
#include "engine/examples.h"

#include <math.h>
#include <stdlib.h>

enum { ITEMS = 7, COLUMNS = 5, LENGTH = 230, WINDOW = 3, NEGATIVES = 2 };
enum { TOKENS, ANCHORS, OUTPUTS, LAYERS };

typedef struct problem {
    tw_task task;
    int32_t tokens[LENGTH]; /* long enough to be cut into pieces, in blocks that share rows */
    double values[LAYERS][ITEMS][COLUMNS];
} problem;

static double trial_loss(const problem *p, const double *input, int64_t row, bool hit) {
    double score = 0;
    for (int column = 0; column < COLUMNS; column++) {
        score += input[column] * p->values[OUTPUTS][row][column];
    }
    return log(1 + exp(hit ? -score : score));
}

/* Every negative is the last item, the only one that the noise holds. */
static double prediction_loss(const problem *p, const double *input, int32_t item) {
    const int64_t *parents = p->task.loss.parents;
    if (!parents) {
        return trial_loss(p, input, item, true) +
               NEGATIVES * trial_loss(p, input, ITEMS - 1, false);
    }
    double loss = 0;
    for (int64_t up = parents[item]; up >= 0; up = parents[ITEMS + up / 2]) {
        loss += trial_loss(p, input, up / 2, up % 2);
    }
    return loss;
}

static double total_loss(const problem *p) {
    double loss = 0;
    for (int at = 0; at < LENGTH; at++) {
        double sum[COLUMNS];
        memcpy(sum, p->values[ANCHORS][1], sizeof sum);
        for (int other = TW_MAX(0, at - WINDOW); other <= TW_MIN(LENGTH - 1, at + WINDOW);
             other++) {
            if (other != at && p->task.shape == TW_TOKEN_PREDICTS_WINDOW) {
                double nearness = p->task.weigh_window ? 1 - (abs(other - at) - 1.0) / WINDOW : 1;
                loss += nearness *
                        prediction_loss(p, p->values[TOKENS][p->tokens[at]], p->tokens[other]);
            } else if (other != at && p->task.shape == TW_WINDOW_PREDICTS_TOKEN) {
                for (int column = 0; column < COLUMNS; column++) {
                    sum[column] += p->values[TOKENS][p->tokens[other]][column];
                }
            }
        }
        loss +=
            p->task.shape == TW_TOKEN_PREDICTS_WINDOW ? 0 : prediction_loss(p, sum, p->tokens[at]);
    }
    return loss;
}

static void fill(const tw_pass *pass, tw_batch *batch, int64_t first, int64_t end, int worker) {
    (void)first, (void)end, (void)worker;
    tw_add_sequence(batch, &(tw_sequence){((const problem *)pass->source)->tokens, LENGTH, 1});
}

static void set_up(tw_engine *engine, problem *p, tw_shape shape, bool hierarchical) {
    tw_random random = {5};
    for (int layer = 0; layer < LAYERS; layer++) {
        tw_parameters *matrix = tw_engine_add_matrix(engine, "", ITEMS, COLUMNS);
        for (int cell = 0; cell < ITEMS * COLUMNS; cell++) {
            p->values[layer][cell / COLUMNS][cell % COLUMNS] =
                tw_parameters_row(matrix, cell / COLUMNS)[cell % COLUMNS] =
                    (float)tw_random_unit(&random) - 0.5F;
        }
    }
    for (int at = 0; at < LENGTH; at++) {
        /* Item 0 is in the first block alone, so it is updated in place. */
        p->tokens[at] = at == 2 ? 0 : 1 + (int32_t)tw_random_below(&random, ITEMS - 1);
    }
    p->task = (tw_task){.shape = shape,
                        .tokens = {&engine->matrices[TOKENS], 1},
                        .anchors = {&engine->matrices[ANCHORS], 1},
                        .outputs = {&engine->matrices[OUTPUTS], 1},
                        .window = WINDOW,
                        .sum_context = shape == TW_WINDOW_PREDICTS_TOKEN};
    assert_ok(hierarchical
                  ? tw_hierarchical_softmax(ctx, &engine->pool, (float[]){1, 9, 2, 2, 5, 30, 4},
                                            ITEMS, &p->task.loss)
                  : tw_negative_sampling(ctx, &engine->pool, (float[ITEMS]){[ITEMS - 1] = 1}, ITEMS,
                                         NEGATIVES, 2 * NEGATIVES, &p->task.loss));
    /* Keeps the steps far below the bound that the engine puts on them. */
    p->task.loss.variety = 1000;
}

START_TEST(a_step_is_the_gradient_of_the_loss)
{
    const double rate = 2e-5;
    const double nudge = 1e-5;
    TW_ENGINE(engine, ctx);
    problem p;
    set_up(&engine, &p, _i < 6 ? (tw_shape)(_i / 2) : TW_TOKEN_PREDICTS_WINDOW, _i % 2);
    p.task.weigh_window = _i >= 6;
    assert_ok(tw_engine_run(&engine, &(tw_pass){&p.task, 1, 1, LENGTH, fill, &p, {rate, rate}}));
    for (int cell = 0; cell < LAYERS * ITEMS * COLUMNS; cell++) {
        int layer = cell / (ITEMS * COLUMNS);
        int row = cell / COLUMNS % ITEMS;
        double *value = &p.values[layer][row][cell % COLUMNS];
        double start = *value;
        *value = start + nudge;
        double above = total_loss(&p);
        *value = start - nudge;
        double slope = (above - total_loss(&p)) / (2 * nudge);
        *value = start;
        double step = tw_parameters_row(&engine.matrices[layer], row)[cell % COLUMNS] - start;
        ck_assert_double_eq_tol(step / rate, -slope, 0.01 + 0.002 * fabs(slope));
    }
}

START_TEST(the_reported_loss_is_the_true_one)
{
    TW_ENGINE(engine, ctx);
    problem p;
    set_up(&engine, &p, TW_ANCHOR_PREDICTS_TOKEN, _i);
    for (int at = 0; at < LENGTH; at++) {
        p.tokens[at] = 3;
    }
    ck_assert(isnan(tw_engine_loss(&engine)));
    assert_ok(tw_engine_run(&engine, &(tw_pass){&p.task, 1, 1, LENGTH, fill, &p, {0.1, 0.1}}));
    ck_assert_double_eq_tol(tw_engine_loss(&engine), total_loss(&p) / LENGTH, 1e-5);
}

START_TEST(negatives_follow_the_three_quarter_power_of_the_counts)
{
    enum { DRAWS = 100000 };
    TW_SCRATCH(pool);
    const float counts[ITEMS] = {1, 16, 0, 81, 256, 16, 625};
    const double powers[ITEMS] = {1, 8, 0, 27, 64, 8, 125};
    tw_loss loss;
    assert_ok(tw_negative_sampling(ctx, &pool, counts, ITEMS, 5, 5, &loss));
    tw_random random = {1};
    double seen[ITEMS] = {0};
    double expected[ITEMS];
    for (int draw = 0; draw < DRAWS; draw++) {
        seen[tw_alias_draw(loss.noise, ITEMS, &random)]++;
    }
    for (int item = 0; item < ITEMS; item++) {
        expected[item] = DRAWS * powers[item] / 233;
    }
    ck_assert_double_gt(chi_squared_p(seen, expected, ITEMS), 1e-3);
}

/* With counts that are powers of two, a Huffman code's lengths are their logarithms. */
START_TEST(the_tree_is_a_huffman_tree)
{
    TW_SCRATCH(pool);
    const float counts[ITEMS] = {8, 1, 32, 2, 16, 1, 4};
    tw_loss loss;
    assert_ok(tw_hierarchical_softmax(ctx, &pool, counts, ITEMS, &loss));
    for (int item = 0; item < ITEMS; item++) {
        int depth = 0;
        for (int64_t up = loss.parents[item]; up >= 0; up = loss.parents[ITEMS + up / 2]) {
            depth++;
        }
        ck_assert_int_eq((int)counts[item] << depth, 64);
    }
    ck_assert_int_eq(loss.most_per_prediction, 6);
}

void engine_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_step_is_the_gradient_of_the_loss, 0, 8);
    tcase_add_loop_test(tests, the_reported_loss_is_the_true_one, 0, 2);
    tcase_add_test(tests, negatives_follow_the_three_quarter_power_of_the_counts);
    tcase_add_test(tests, the_tree_is_a_huffman_tree);
}
