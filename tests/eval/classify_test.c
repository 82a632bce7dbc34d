#include "support/support.h"

#include "eval/classify.h"
#include "eval/linear.h"
#include "eval/samples.h"
#include "eval/tally.h"

#include <math.h>

static tw_classify_settings settings_for(const char *ratios) {
    return (tw_classify_settings){.ratios = ratios, .repeats = 3, .seed = 1};
}

/* At the optimum of |w|²/2 + Σ loss, the gradient, worked out here in double precision, is zero. */
START_TEST(the_fit_reaches_the_primal_optimum)
{
    enum { ROWS = 400, CLASSES = 3 };
    TW_SCRATCH(scratch);
    int dimension = (int[]){5, 16, 37}[_i / 2];
    tw_vectors *vectors = noisy_vectors(ROWS, dimension, CLASSES, 0.5F);
    tw_features features;
    assert_ok(tw_features_of(ctx, &scratch, vectors, NULL, ROWS, &features));
    tw_linear_fit fit = {.features = &features,
                         .loss = _i % 2 ? TW_LOGISTIC : TW_SQUARED_HINGE,
                         .classes = CLASSES,
                         .count = ROWS,
                         .duals = TW_NEW(&scratch, tw_dual, ROWS),
                         .weights = TW_NEW(&scratch, float, TW_CLASS_GROUP *features.width)};
    for (int row = 0; row < ROWS; row++) {
        fit.duals[row] = (tw_dual){.row = row, .members = 1U << (ROWS - 1 - row) % CLASSES};
    }
    for (int pass = 0; pass < 100; pass++) {
        ck_assert(tw_linear_pass(&fit) || pass < 50);
    }
    for (int c = 0; c < CLASSES; c++) {
        const float *weights = fit.weights + c * features.width;
        double pull[40] = {0};
        for (int row = 0; row < ROWS; row++) {
            const float *x = features.values + row * features.width;
            double sign = (ROWS - 1 - row) % CLASSES == c ? 1 : -1;
            double margin = 0;
            for (int column = 0; column <= dimension; column++) {
                margin += sign * weights[column] * x[column];
            }
            double slope = _i % 2 ? 1 / (1 + exp(margin)) : 2 * fmax(1 - margin, 0);
            for (int column = 0; column <= dimension; column++) {
                pull[column] += sign * slope * x[column];
            }
        }
        for (int column = 0; column <= dimension; column++) {
            ck_assert_double_eq_tol(weights[column], pull[column], 0.01);
        }
    }
    tw_vectors_free(vectors);
}
END_TEST

START_TEST(one_label_scores_match_a_worked_example)
{
    TW_SCORES(list);
    tw_scores *record = NULL;
    tw_class_tally tallies[4] = {0};
    const int32_t truth[] = {0, 0, 0, 1, 1, 2};
    const int32_t guess[] = {0, 0, 1, 1, 0, 0};
    for (int node = 0; node < 6; node++) {
        float scores[4] = {0};
        scores[guess[node]] = 1;
        tw_tally_node(tallies, 4, scores, &truth[node], 1);
    }
    assert_ok(tw_scores_append(ctx, &list, &(tw_fact){0}, tw_classify_score_names,
                               TW_ONE_LABEL_SCORES, 1, &record));
    tw_tally_record(tallies, 4, record, 0);
    /* Class 3 never occurs. Precisions 1/2, 1/2, 0; recalls 2/3, 1/2, 0. */
    const double expected[] = {1.0 / 3, 7.0 / 18, 14.0 / 39, (4.0 / 7 + 0.5) / 3, 0.5};
    for (int i = 0; i < TW_ONE_LABEL_SCORES; i++) {
        ck_assert_double_eq_tol(record->of[i].samples[0], expected[i], 1e-12);
    }
}
END_TEST

START_TEST(several_labels_are_scored_by_rank_and_by_threshold)
{
    TW_SCORES(list);
    tw_scores *record = NULL;
    tw_class_tally tallies[3] = {0};
    tw_tally_node(tallies, 3, (float[]){2, -1, -3}, (int32_t[]){0, 1}, 2);
    tw_tally_node(tallies, 3, (float[]){-1, -2, -3}, (int32_t[]){1}, 1);
    assert_ok(tw_scores_append(ctx, &list, &(tw_fact){0}, tw_classify_score_names,
                               TW_SEVERAL_LABEL_SCORES, 1, &record));
    tw_tally_record(tallies, 3, record, 0);
    ck_assert_double_eq_tol(tw_scores_find(record, "macro_f1")->samples[0], 4.0 / 9, 1e-12);
    ck_assert_double_eq_tol(tw_scores_find(record, "micro_f1")->samples[0], 2.0 / 3, 1e-12);
    ck_assert_double_eq_tol(tw_scores_find(record, "threshold_micro_f1")->samples[0], 0.5, 1e-12);
}
END_TEST

/* With more columns than training rows, any leak of test labels would lift the noise to 1. */
START_TEST(signal_is_found_and_noise_is_not)
{
    tw_network *network = planted_network(300, 6, 2, 0, 1);
    tw_vectors *vectors = noisy_vectors(300, 250, 6, _i ? 5 : 0);
    tw_classify_settings settings = settings_for("0.5");
    TW_SCORES(scores);
    assert_ok(tw_classify(ctx, vectors, network, &settings, &scores));
    ck_assert_double_eq_tol(tw_scores_find(scores, "micro_f1")->mean, _i ? 1 : 1.0 / 6, 0.07);
    tw_vectors_free(vectors);
    tw_network_free(network);
}
END_TEST

START_TEST(samples_depend_on_the_seed_but_not_on_threads_or_other_ratios)
{
    tw_network *network = planted_network(500, 9, 2, 0, 1);
    tw_vectors *vectors = noisy_vectors(500, 20, 9, 0.6F);
    TW_SCORES(alone);
    TW_SCORES(together);
    TW_SCORES(reseeded);
    tw_classify_settings settings = settings_for("0.3");
    ctx->threads = 1;
    assert_ok(tw_classify(ctx, vectors, network, &settings, &alone));
    settings.ratios = "0.1, 0.3";
    ctx->threads = 4;
    assert_ok(tw_classify(ctx, vectors, network, &settings, &together));
    settings.seed = 2;
    assert_ok(tw_classify(ctx, vectors, network, &settings, &reseeded));
    ck_assert_mem_eq(alone->of[3].samples, together->next->of[3].samples, 3 * sizeof(double));
    ck_assert_double_ne(alone->of[3].mean, reseeded->next->of[3].mean);
    ck_assert_double_gt(alone->of[3].spread, 0);
    tw_vectors_free(vectors);
    tw_network_free(network);
}
END_TEST

START_TEST(tfidf_finds_the_words_of_each_class)
{
    tw_network *network = planted_network(200, 4, 2, 20, 1);
    tw_classify_settings settings = settings_for("0.5");
    tw_text_settings text = {.language = "english", .min_count = 1};
    TW_SCORES(scores);
    assert_ok(tw_classify_tfidf(ctx, network, &text, &settings, &scores));
    ck_assert_double_gt(tw_scores_find(scores, "macro_f1")->mean, 0.9);
    tw_network_free(network);
}
END_TEST

START_TEST(two_nodes_suffice_and_an_unseen_class_is_never_predicted)
{
    tw_network *network = planted_network(2, 2, 0, 0, 1);
    tw_vectors *vectors = noisy_vectors(2, 2, 2, 9);
    tw_classify_settings settings = settings_for("0.01,0.99");
    TW_SCORES(scores);
    assert_ok(tw_classify(ctx, vectors, network, &settings, &scores));
    for (int i = 0; i < scores->count; i++) {
        ck_assert_double_eq(scores->of[i].mean, 0);
        ck_assert_double_eq(scores->next->of[i].mean, 0);
    }
    tw_vectors_free(vectors);
    tw_network_free(network);
}
END_TEST

static bool refuse(void *user, const tw_progress *progress) {
    (void)user, (void)progress;
    return false;
}

START_TEST(what_cannot_be_scored_is_refused)
{
    tw_network *network = planted_network(30, 3, 2, 0, 1);
    tw_network *one_class = planted_network(20, 1, 2, 0, 1);
    tw_vectors *vectors = noisy_vectors(20, 4, 3, 1);
    tw_classify_settings settings = settings_for("0.5");
    TW_SCORES(scores);
    assert_fails(tw_classify(ctx, vectors, network, &settings, &scores), TW_BAD_INPUT,
                 "no vector for 10 of the 30");
    assert_fails(tw_classify(ctx, vectors, one_class, &settings, &scores), TW_BAD_INPUT,
                 "two classes");
    settings.skip_missing = true;
    const char *const lists[] = {"", "1", "0", "0.1,x", "0.1,0.10", "nan"};
    for (size_t i = 0; i < TW_LENGTH(lists); i++) {
        settings.ratios = lists[i];
        assert_fails(tw_classify(ctx, vectors, network, &settings, &scores), TW_BAD_ARGUMENT,
                     "--ratios");
    }
    settings.ratios = "0.5";
    ctx->on_progress = refuse;
    assert_fails(tw_classify(ctx, vectors, network, &settings, &scores), TW_CANCELLED, "stopped");
    ctx->on_progress = NULL;
    assert_ok(tw_classify(ctx, vectors, network, &settings, &scores));
    tw_vectors_free(vectors);
    tw_network_free(one_class);
    tw_network_free(network);
}
END_TEST

void classify_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_fit_reaches_the_primal_optimum, 0, 6);
    tcase_add_test(tests, one_label_scores_match_a_worked_example);
    tcase_add_test(tests, several_labels_are_scored_by_rank_and_by_threshold);
    tcase_add_loop_test(tests, signal_is_found_and_noise_is_not, 0, 2);
    tcase_add_test(tests, samples_depend_on_the_seed_but_not_on_threads_or_other_ratios);
    tcase_add_test(tests, tfidf_finds_the_words_of_each_class);
    tcase_add_test(tests, two_nodes_suffice_and_an_unseen_class_is_never_predicted);
    tcase_add_test(tests, what_cannot_be_scored_is_refused);
}
