/* The course of an experiment: find what is missing, compute it, report. The members of a team take
 * the missing cells in turn and meet after each of those steps. */
#include "experiment/study.h"

#include "base/number.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

static const tw_option options[] = {{"corpora", 0, TW_STRING,
                                     offsetof(tw_experiment_settings, corpora), "DIR", ".", 0, 0,
                                     "the folder that holds the file's corpora"},
                                    {0}};

const tw_option *tw_experiment_options(void) {
    return options;
}

typedef struct owned_results {
    tw_results results;
    tw_pool pool; /* owns this struct too */
} owned_results;

typedef struct job {
    tw_context *context; /* the caller's, for progress and the team */
    tw_context alone;    /* for the work itself */
    int rank;
    int size;
    char place[128]; /* which cell is running */
    tw_study study;
    float *missing; /* for each cell, how many members lack it */
    tw_network *network;
    const tw_study_corpus *loaded;
    tw_pool handed_out;
    owned_results *owned;
} job;

static void end_job(job *work) {
    tw_network_free(work->network);
    tw_study_close(&work->study);
    tw_pool_free(&work->handed_out);
}

static bool relay_progress(void *user, const tw_progress *progress) {
    const job *work = user;
    char stage[sizeof work->place + 64];
    tw_progress placed = *progress;
    tw_format(stage, sizeof stage, "%s%s", work->place, progress->stage);
    placed.stage = stage;
    return tw_report_with_loss(work->context, &placed) == TW_OK;
}

/* Every member leaves with the status and message of the first one that failed. */
static tw_status meet(job *work, tw_status status) {
    enum { SIZE = sizeof work->context->message };
    tw_context *context = work->context;
    for (int rank = 0; rank < work->size; rank++) {
        float news[1 + SIZE] = {0};
        if (rank == work->rank && status != TW_OK) {
            news[0] = (float)status;
            for (int i = 0; i < SIZE; i++) {
                news[1 + i] = work->alone.message[i];
            }
        }
        TW_TRY(tw_team_sum(context, news, TW_LENGTH(news)));
        if (news[0] != 0) {
            for (int i = 0; i < SIZE; i++) {
                context->message[i] = (char)news[1 + i];
            }
            return (tw_status)news[0];
        }
    }
    return TW_OK;
}

/* Loads what the folder holds of the cell. */
static tw_status load_trial(job *work, tw_trial *trial, bool *complete) {
    *complete = true;
    for (tw_outcome *at = trial->outcomes; at < trial->outcomes + TW_TASK_COUNT; at++) {
        if (at->key && !at->scores) {
            TW_TRY(tw_outcome_load(&work->alone, &work->study, at));
            *complete &= at->scores != NULL;
        }
    }
    return TW_OK;
}

static tw_status make_folder(job *work, const char *name) {
    const char *path = tw_pool_format(&work->study.pool, "%s/%s", work->study.folder, name);
    TW_TRY(tw_pool_check(&work->alone, &work->study.pool));
    return g_mkdir_with_parents(path, 0777) == 0
               ? TW_OK
               : TW_FAIL(&work->alone, TW_IO_FAILED, "cannot make %s: %s", path, g_strerror(errno));
}

static tw_status prepare(job *work, const tw_experiment *plan, const char *corpora,
                         const char *folder) {
    tw_study *study = &work->study;
    if (*folder == '\0') {
        return TW_FAIL(&work->alone, TW_BAD_ARGUMENT, "the output folder has no name");
    }
    TW_TRY(tw_study_open(&work->alone, plan, corpora ? corpora : ".", folder, study));
    TW_TRY(make_folder(work, "cells"));
    TW_TRY(make_folder(work, "figures"));
    work->missing = TW_NEW(&study->pool, float, study->trial_count);
    work->owned = TW_NEW(&work->handed_out, owned_results, 1);
    if (!work->missing || !work->owned) {
        return tw_out_of_memory(&work->alone);
    }
    for (int i = 0; i < study->trial_count; i++) {
        tw_trial *trial = &study->trials[i];
        bool complete = true;
        bool has_task = false;
        TW_TRY(load_trial(work, trial, &complete));
        for (int task = 0; task < TW_TASK_COUNT; task++) {
            has_task |= trial->outcomes[task].key != NULL;
        }
        work->missing[i] = !complete && !trial->repeated ? 1 : 0;
        work->owned->results.cells += has_task && !trial->repeated;
    }
    return TW_OK;
}

static tw_status compute_trial(job *work, tw_trial *trial) {
    tw_context *context = &work->alone;
    if (work->loaded != trial->corpus) {
        tw_network_free(work->network);
        work->network = NULL;
        work->loaded = trial->corpus;
        TW_TRY(tw_study_read_corpus(context, &work->study, trial->corpus, &work->network));
    }
    tw_status status = tw_trial_run(context, &work->study, work->network, trial);
    if (status != TW_OK) {
        tw_explain(context, "%.200s on %.200s: %s; the cells that were finished are kept",
                   trial->variant->label, trial->corpus->name, context->message);
    }
    return status == TW_BAD_ARGUMENT ? TW_BAD_INPUT : status;
}

static tw_status compute_share(job *work) {
    tw_results *results = &work->owned->results;
    for (int i = 0; i < work->study.trial_count; i++) {
        results->computed += work->missing[i] > 0;
    }
    int turn = 0;
    for (int i = 0; i < work->study.trial_count; i++) {
        tw_trial *trial = &work->study.trials[i];
        if (work->missing[i] > 0 && turn++ % work->size == work->rank) {
            tw_format(work->place, sizeof work->place, "%d/%d %.12s %s: ", turn, results->computed,
                      trial->corpus->stem, trial->variant->options.method);
            TW_TRY(compute_trial(work, trial));
        }
    }
    work->place[0] = '\0';
    return TW_OK;
}

static tw_status write_reports(job *work) {
    tw_context *context = &work->alone;
    const tw_study *study = &work->study;
    tw_results *results = &work->owned->results;
    for (int i = 0; i < study->trial_count; i++) {
        bool complete = true;
        TW_TRY(load_trial(work, &study->trials[i], &complete));
        if (!complete) {
            return TW_FAIL(context, TW_IO_FAILED,
                           "a finished cell is not in %s; all processes must share that folder "
                           "and run the same build",
                           study->folder);
        }
    }
    TW_TRY(tw_make_tables(context, &work->handed_out, study, results));
    TW_TRY(tw_write_record(context, study));
    TW_TRY(tw_write_csv(context, study, results));
    TW_TRY(tw_write_markup(context, study, results));
    return tw_write_figures(context, study, results);
}

tw_status tw_experiment_run(tw_context *context, const tw_experiment *experiment,
                            const tw_experiment_settings *settings, const char *folder,
                            tw_results **results) {
    __attribute__((cleanup(end_job))) job work = {.context = context,
                                                  .rank = context->team ? context->team->rank : 0,
                                                  .size = tw_team_size(context)};
    work.alone =
        (tw_context){.threads = context->threads, .on_progress = relay_progress, .user = &work};
    tw_status prepared = prepare(&work, experiment, settings->corpora, folder);
    TW_TRY(meet(&work, prepared));
    TW_TRY(prepared);
    TW_TRY(tw_team_sum(context, work.missing, work.study.trial_count));
    TW_TRY(meet(&work, compute_share(&work)));
    TW_TRY(meet(&work, work.rank == 0 ? write_reports(&work) : TW_OK));
    tw_pool_adopt(&work.owned->pool, &work.handed_out);
    *results = &work.owned->results;
    return TW_OK;
}

void tw_results_free(tw_results *results) {
    if (results) {
        tw_pool_free(&((owned_results *)results)->pool);
    }
}
