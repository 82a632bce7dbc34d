#include "support/support.h"

#include "experiment/study.h"

#include <math.h>
#include <pthread.h>

enum { MEMBERS = 3, CELLS = 4 };

static const char description[] =
    "corpora = example\nratios = 0.1\nrepeats = 3\nscores = micro_f1\n"
    "reference = tfidf\n[diffusion]\ndimension = 2, 3, 4\n[tfidf]\n";

static tw_experiment *plan;
static tw_experiment_settings settings;

static void set_up(void) {
    assert_ok(tw_experiment_read(ctx, temporary_file("a.exp", description), &plan));
    settings.corpora = source_path("corpora");
}

static void tear_down(void) {
    tw_experiment_free(plan);
}

static tw_results *run_into(const char *folder) {
    tw_results *results = NULL;
    assert_ok(tw_experiment_run(ctx, plan, &settings, temporary_path(folder), &results));
    return results;
}

static void assert_same_as_a_plain_run(const char *summary) {
    tw_results_free(run_into("plain"));
    ck_assert_str_eq(file_content(temporary_path(summary), NULL),
                     file_content(temporary_path("plain/summary.csv"), NULL));
}

/* With three samples, Student's t has the closed form p = 1 − |t| / sqrt(2 + t²). */
START_TEST(the_test_pairs_samples_with_the_reference)
{
    tw_results *results = run_into("out");
    tw_study study = {0};
    assert_ok(tw_study_open(ctx, plan, settings.corpora, temporary_path("out"), &study));
    const double *samples[CELLS];
    for (int i = 0; i < CELLS; i++) {
        assert_ok(tw_outcome_load(ctx, &study, study.trials[i].outcomes));
        samples[i] = tw_scores_find(study.trials[i].outcomes->scores, "micro_f1")->samples;
    }
    const tw_result_column *column = results->tables->columns;
    ck_assert(column->reference == 3 && isnan(column->results[3].p_value));
    for (int row = 0; row < 3; row++) {
        double sum = 0;
        double squares = 0;
        for (int i = 0; i < 3; i++) {
            sum += samples[row][i] - samples[3][i];
            squares += pow(samples[row][i] - samples[3][i], 2);
        }
        double t = fabs(sum / 3) / sqrt((squares - sum * sum / 3) / 2 / 3);
        const tw_result *result = &column->results[row];
        ck_assert_double_eq_tol(result->mean - column->results[3].mean, sum / 3, 1e-12);
        ck_assert_double_eq_tol(result->p_value, 1 - t / sqrt(2 + t * t), 1e-9);
        ck_assert(result->differs == (result->p_value < 0.05));
    }
    tw_study_close(&study);
    tw_results_free(results);
}
END_TEST

static bool until_the_third_cell(void *user, const tw_progress *progress) {
    (void)user;
    return strncmp(progress->stage, "3/", 2) != 0;
}

START_TEST(a_stopped_run_goes_on_where_it_was)
{
    tw_results *results = NULL;
    ctx->on_progress = until_the_third_cell;
    assert_fails(tw_experiment_run(ctx, plan, &settings, temporary_path("out"), &results),
                 TW_CANCELLED, "diffusion (dimension=4) on example");
    ctx->on_progress = NULL;
    results = run_into("out");
    ck_assert(results->cells == CELLS && results->computed == CELLS - 2);
    tw_results_free(results);
    assert_same_as_a_plain_run("out/summary.csv");
}
END_TEST

START_TEST(a_cell_of_another_build_is_not_reused)
{
    tw_results_free(run_into("out"));
    tw_study study = {0};
    assert_ok(tw_study_open(ctx, plan, settings.corpora, temporary_path("out"), &study));
    tw_outcome *outcome = study.trials->outcomes;
    char *build = strstr(outcome->key, study.build.text);
    ck_assert(build && strstr(outcome->key, tw_version()) && strspn(build, "0") < 16);
    *build = 'x';
    assert_ok(tw_outcome_load(ctx, &study, outcome));
    ck_assert_ptr_null(outcome->scores);
    tw_study_close(&study);
}
END_TEST

/* Threads that stand in for processes. */
typedef struct member {
    struct member *all;
    pthread_barrier_t *barrier;
    const float *offered;
    tw_team team;
    tw_context context;
    const char *folder;
    tw_status status;
    tw_results *results;
    unsigned cells_run; /* a bit for each */
} member;

static bool sum_members(void *user, float *values, size_t count) {
    TW_SCRATCH(scratch);
    member *self = user;
    self->offered = tw_pool_copy(&scratch, values, count, sizeof *values);
    pthread_barrier_wait(self->barrier);
    for (size_t i = 0; i < count; i++) {
        values[i] = 0;
        for (int rank = 0; rank < MEMBERS; rank++) {
            values[i] += self->all[rank].offered[i];
        }
    }
    pthread_barrier_wait(self->barrier);
    return true;
}

static bool note_cell(void *user, const tw_progress *progress) {
    if (progress->stage[1] == '/') {
        ((member *)user)->cells_run |= 1U << (progress->stage[0] - '1');
    }
    return true;
}

static void *run_member(void *user) {
    member *self = user;
    self->status = tw_experiment_run(&self->context, plan, &settings, self->folder, &self->results);
    return NULL;
}

static void run_team(member members[MEMBERS], const char *last_members_folder) {
    pthread_barrier_t barrier;
    pthread_t threads[MEMBERS];
    pthread_barrier_init(&barrier, NULL, MEMBERS);
    for (int rank = 0; rank < MEMBERS; rank++) {
        member *self = &members[rank];
        *self = (member){
            .all = members,
            .barrier = &barrier,
            .team = {rank, MEMBERS, sum_members, self},
            .context = {.threads = 1, .on_progress = note_cell, .user = self, .team = &self->team},
            .folder = temporary_path(rank == MEMBERS - 1 ? last_members_folder : "team")};
        ck_assert_int_eq(pthread_create(&threads[rank], NULL, run_member, self), 0);
    }
    for (int rank = 0; rank < MEMBERS; rank++) {
        pthread_join(threads[rank], NULL);
    }
    pthread_barrier_destroy(&barrier);
}

START_TEST(a_team_shares_the_cells_and_gets_the_same_results)
{
    member members[MEMBERS];
    run_team(members, "team");
    for (int rank = 0; rank < MEMBERS; rank++) {
        ck_assert_msg(members[rank].status == TW_OK, "%s", members[rank].context.message);
        ck_assert_uint_eq(members[rank].cells_run, rank == 0 ? 1 | 8 : 1 << rank);
        ck_assert_int_eq(members[rank].results->table_count, rank == 0);
        tw_results_free(members[rank].results);
    }
    assert_same_as_a_plain_run("team/summary.csv");
}
END_TEST

START_TEST(one_members_failure_reaches_them_all)
{
    member members[MEMBERS];
    temporary_file("file", "");
    run_team(members, _i ? "file" : "elsewhere");
    for (int rank = 0; rank < MEMBERS; rank++) {
        ck_assert_int_eq(members[rank].status, TW_IO_FAILED);
        ck_assert_ptr_nonnull(
            strstr(members[rank].context.message, _i ? "cannot make" : "must share that folder"));
    }
}
END_TEST

void experiment_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_test_pairs_samples_with_the_reference);
    tcase_add_test(tests, a_stopped_run_goes_on_where_it_was);
    tcase_add_test(tests, a_cell_of_another_build_is_not_reused);
    tcase_add_test(tests, a_team_shares_the_cells_and_gets_the_same_results);
    tcase_add_loop_test(tests, one_members_failure_reaches_them_all, 0, 2);
}
