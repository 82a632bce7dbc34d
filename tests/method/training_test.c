/* Teams, checkpoints, given walks and options, on the engine's methods. */
#include "support/support.h"

#include "base/number.h"
#include "method/model.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum { CLASSES = 3, NODES = 120, MEMBERS = 3 };

static const char *const runs[] = {
    "method=fused dimension=20 walks=6 iterations=3",
    "method=concat dimension=20 walks=6 iterations=3 text-model=dbow walk-model=skipgram",
    "method=deepwalk dimension=2 walks=6 loss=hierarchical export=sum",
    "method=line dimension=20 samples=200"};

static tw_options parsed(const char *list) {
    tw_options options = tw_options_initial();
    assert_ok(tw_options_set_all(ctx, &options, list));
    return options;
}

static double relative_gap(const tw_vectors *a, const tw_vectors *b) {
    double gap = 0;
    double size = 0;
    for (int cell = 0; cell < a->ids.count * a->dimension; cell++) {
        gap += fabsf(a->values[cell] - b->values[cell]);
        size += fabsf(a->values[cell]);
    }
    return gap / size;
}

/* Threads that play the ranks of a team. */
typedef struct member {
    tw_team team;
    struct member *all;
    pthread_barrier_t *barrier;
    const float *offered;
    const tw_network *network;
    tw_options options;
    tw_model *model;
    tw_status status;
} member;

static bool sum_over_members(void *user, float *values, size_t count) {
    TW_SCRATCH(scratch);
    member *self = user;
    self->offered = tw_pool_copy(&scratch, values, count, sizeof *values);
    pthread_barrier_wait(self->barrier);
    for (size_t i = 0; i < count; i++) {
        values[i] = self->all[0].offered[i] + self->all[1].offered[i] + self->all[2].offered[i];
    }
    pthread_barrier_wait(self->barrier);
    return true;
}

static void *train_as_member(void *state) {
    member *self = state;
    tw_context own = {.threads = 1, .team = &self->team};
    self->status = tw_train(&own, self->network, &self->options, &self->model);
    return NULL;
}

START_TEST(a_team_learns_what_one_process_does)
{
    tw_network *network = planted_network(NODES, CLASSES, 4, 8, 1);
    tw_model *alone = trained(network, runs[_i]);
    pthread_barrier_t barrier;
    pthread_t threads[MEMBERS];
    member team[MEMBERS];
    pthread_barrier_init(&barrier, NULL, MEMBERS);
    for (int rank = 0; rank < MEMBERS; rank++) {
        team[rank] = (member){{rank, MEMBERS, sum_over_members, &team[rank]},
                              team,
                              &barrier,
                              .network = network,
                              .options = parsed(runs[_i])};
        ck_assert_int_eq(pthread_create(&threads[rank], NULL, train_as_member, &team[rank]), 0);
    }
    for (int rank = 0; rank < MEMBERS; rank++) {
        pthread_join(threads[rank], NULL);
        ck_assert_int_eq(team[rank].status, TW_OK);
    }
    ck_assert_double_lt(relative_gap(&alone->vectors, &team[0].model->vectors), 0.15);
    ck_assert_int_eq(team[0].model->embedding.array_count, alone->embedding.array_count);
    for (int rank = 0; rank < MEMBERS; rank++) {
        tw_model_free(team[rank].model);
    }
    tw_model_free(alone);
    tw_network_free(network);
}

typedef struct watch {
    double stop_at;
    double first_seen;
    double last_loss;
    double first_loss;
} watch;

static bool watch_training(void *user, const tw_progress *progress) {
    watch *seen = user;
    if (strcmp(progress->stage, "training") != 0) {
        return true;
    }
    seen->first_seen = fmin(seen->first_seen, progress->done / progress->total);
    seen->first_loss = seen->first_loss > 0 ? seen->first_loss : progress->loss;
    seen->last_loss = progress->loss;
    return progress->done / progress->total < seen->stop_at;
}

START_TEST(a_stopped_run_resumes_to_the_same_bytes)
{
    tw_network *network = planted_network(NODES, CLASSES, 4, 8, 1);
    tw_model *unbroken = trained(network, runs[_i]);
    tw_model *resumed = NULL;
    tw_options options = parsed(runs[_i]);
    tw_training training = {.checkpoint = temporary_path("saved"), .resume = true};
    watch seen = {.stop_at = 0.7};
    ctx->on_progress = watch_training;
    ctx->user = &seen;
    assert_fails(tw_train_with(ctx, network, &options, &training, &resumed), TW_CANCELLED, "stop");
    seen = (watch){.stop_at = 2, .first_seen = 1};
    ctx->threads = 3;
    assert_ok(tw_train_with(ctx, network, &options, &training, &resumed));
    ck_assert_double_gt(seen.first_seen, 0.4);
    ck_assert(relative_gap(&unbroken->vectors, &resumed->vectors) == 0);
    tw_model_free(resumed);
    tw_model_free(unbroken);
    tw_network_free(network);
}

START_TEST(a_wrong_checkpoint_is_refused)
{
    tw_network *network = planted_network(NODES, CLASSES, 4, 8, 1);
    tw_model *model = NULL;
    tw_options options = parsed(runs[2]);
    tw_training training = {.checkpoint = temporary_path("saved"), .resume = true};
    assert_ok(tw_train_with(ctx, network, &options, &training, &model));
    tw_model_free(model);
    FILE *file = fopen(training.checkpoint, "r+b");
    ck_assert(file && fseek(file, 100, SEEK_SET) == 0 && fputs("oops", file) >= 0 && !fclose(file));
    assert_fails(tw_train_with(ctx, network, &options, &training, &model), TW_BAD_INPUT, "damaged");
    ck_assert_int_eq(truncate(training.checkpoint, 200), 0);
    assert_fails(tw_train_with(ctx, network, &options, &training, &model), TW_BAD_INPUT,
                 "cut short");
    assert_ok(tw_options_set(ctx, &options, "seed", "9"));
    assert_fails(tw_train_with(ctx, network, &options, &training, &model), TW_BAD_INPUT,
                 "other inputs");
    temporary_file("saved", "a file of some other kind, and long enough");
    assert_fails(tw_train_with(ctx, network, &options, &training, &model), TW_BAD_INPUT,
                 "not a check");
    tw_network_free(network);
}

START_TEST(the_loss_falls)
{
    tw_network *network = planted_network(NODES, CLASSES, 4, 8, 1);
    watch seen = {.stop_at = 2};
    ctx->on_progress = watch_training;
    ctx->user = &seen;
    tw_model_free(trained(network, "method=deepwalk dimension=16 walks=20"));
    /* Before any learning, each of the six trials is a coin toss. */
    ck_assert_double_eq_tol(seen.first_loss, 6 * log(2), 0.05);
    ck_assert_double_lt(seen.last_loss, 0.75 * seen.first_loss);
    tw_network_free(network);
}

START_TEST(written_walks_train_with_or_without_a_corpus)
{
    tw_network *network = planted_network(NODES, CLASSES, 5, 8, 1);
    tw_training training = {.walks_file = temporary_path("walks.tsv")};
    /* More than one chunk of the temporary file. */
    tw_options options = parsed(_i ? "walks=20" : "walks=230");
    assert_ok(tw_walks_write(ctx, network, &options, training.walks_file));
    tw_model *model = NULL;
    assert_fails(tw_train_with(ctx, NULL, &options, &training, &model), TW_BAD_ARGUMENT,
                 "--walks has");
    options = parsed("dimension=16 window=3");
    assert_ok(tw_train_with(ctx, _i ? network : NULL, &options, &training, &model));
    ck_assert_str_eq(tw_model_method(model), _i ? "fused" : "deepwalk");
    ck_assert_int_eq(model->vectors.ids.count, NODES);
    ck_assert_double_gt(neighbour_accuracy(&model->vectors, CLASSES), 0.8);
    tw_model_free(model);
    training.walks_file = temporary_file("other.tsv", "x\ty\tz\n");
    assert_fails(tw_train_with(ctx, network, &options, &training, &model), TW_BAD_INPUT,
                 "share no id");
    training.walks_file = temporary_file("short.tsv", "x\ny\n");
    assert_fails(tw_train_with(ctx, NULL, &options, &training, &model), TW_BAD_INPUT, "no walk");
    tw_network_free(network);
}

START_TEST(options_that_would_be_ignored_are_errors)
{
    static const char *const wrong[][2] = {
        {"method=doc2vec walks=3", "does not use --walks"},
        {"method=node2vec bias=depth", "without --walk biasedwalk"},
        {"method=fused walk=plain p=2", "without --walk node2vec"},
        {"method=fused loss=hierarchical negatives=3", "without --loss negative"},
        {"method=fuzed", "choose from"}};
    tw_options options = parsed(wrong[_i][0]);
    assert_fails(tw_options_check(ctx, &options), TW_BAD_ARGUMENT, wrong[_i][1]);
}

START_TEST(described_options_read_back_the_same)
{
    TW_SCRATCH(pool);
    tw_options options = parsed("q=0.3 learning-rate=0.1");
    tw_options resolved;
    assert_ok(tw_options_resolve(ctx, &options, "fused", &resolved));
    const char *text = tw_options_describe(&pool, &resolved);
    ck_assert(strstr(text, " walk=node2vec p=1 q=0.3 ") && !strstr(text, "bias"));
    options = parsed(text);
    assert_ok(tw_options_resolve(ctx, &options, "fused", &resolved));
    ck_assert_str_eq(tw_options_describe(&pool, &resolved), text);
    ck_assert(resolved.balance);
    options = parsed("learning-rate=0.1");
    assert_ok(tw_options_resolve(ctx, &options, "deepwalk", &resolved));
    ck_assert(strstr(tw_options_describe(&pool, &resolved), "balance=no"));
}

START_TEST(exports_add_up_and_words_have_vectors)
{
    static const char *const kinds[] = {"input", "output", "sum"};
    tw_network *network = planted_network(NODES, CLASSES, 4, 8, 1);
    tw_model *models[3];
    for (int kind = 0; kind < 3; kind++) {
        char options[128];
        tw_format(options, sizeof options, "%s centre=no export=%s", runs[0], kinds[kind]);
        models[kind] = trained(network, options);
    }
    for (int cell = 0; cell < NODES * 20; cell += 7) {
        ck_assert(models[0]->vectors.values[cell] + models[1]->vectors.values[cell] ==
                  models[2]->vectors.values[cell]);
    }
    tw_vectors *words = NULL;
    assert_ok(tw_model_word_vectors(ctx, models[0], &words));
    ck_assert_int_eq(tw_vectors_count(words), 20L * CLASSES);
    ck_assert_int_ge(tw_vectors_find(words, "t1w7"), 0);
    tw_vectors_free(words);
    for (int kind = 0; kind < 3; kind++) {
        tw_model_free(models[kind]);
    }
    tw_network_free(network);
}

/* Skip-gram's shared negatives, and a summed window on a hub, once made these overflow. */
START_TEST(tiny_graphs_keep_short_vectors)
{
    static const char *const hard[] = {"method=deepwalk", "method=fused", "method=node2vec",
                                       "method=fused context=sum shrink-window=no balance=no"};
    char options[128];
    tw_format(options, sizeof options, "%s dimension=8 centre=no", hard[_i % 4]);
    tw_network *network = planted_network(_i < 4 ? 6 : 30, CLASSES, 2, 3, 1);
    tw_model *model = trained(network, options);
    for (int cell = 0; cell < model->vectors.ids.count * 8; cell++) {
        ck_assert_double_lt(fabsf(model->vectors.values[cell]), 10);
    }
    tw_model_free(model);
    tw_network_free(network);
}

/* A window that was drawn twice could outgrow a short text, and the room kept for it. */
START_TEST(wide_windows_fit_short_texts)
{
    tw_network *network = planted_network(NODES, CLASSES, 0, 3, 1);
    tw_model *model = trained(network, "method=doc2vec dimension=8 window=40 min-count=1");
    float vector[8];
    assert_ok(tw_infer_text(ctx, model, "t0w1 t0w2 t0w3", vector));
    ck_assert(isfinite(vector[0]));
    tw_model_free(model);
    tw_network_free(network);
}

void training_tests(TCase *tests) {
    tcase_add_test(tests, wide_windows_fit_short_texts);
    tcase_add_loop_test(tests, a_team_learns_what_one_process_does, 0, TW_LENGTH(runs));
    tcase_add_loop_test(tests, a_stopped_run_resumes_to_the_same_bytes, 0, TW_LENGTH(runs));
    tcase_add_test(tests, a_wrong_checkpoint_is_refused);
    tcase_add_test(tests, the_loss_falls);
    tcase_add_loop_test(tests, written_walks_train_with_or_without_a_corpus, 0, 2);
    tcase_add_loop_test(tests, options_that_would_be_ignored_are_errors, 0, 5);
    tcase_add_test(tests, described_options_read_back_the_same);
    tcase_add_test(tests, exports_add_up_and_words_have_vectors);
    tcase_add_loop_test(tests, tiny_graphs_keep_short_vectors, 0, 8);
}
