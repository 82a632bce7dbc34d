/* Running one cell, and measuring its time and memory. */
#include "experiment/study.h"

#include <textwalk/model.h>

#include "base/machine.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

/* Hands freed memory back, and has Linux lower the process's high-water mark to its present size.
 * Where that is not allowed, the mark stays the highest so far. */
static void reset_peak(void) {
    malloc_trim(0);
    FILE *control = fopen("/proc/self/clear_refs", "we");
    if (control) {
        (void)fputs("5", control);
        (void)fclose(control);
    }
}

static double peak_mib(void) {
    static const char field[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "re");
    if (!status) {
        return 0;
    }
    long kib = 0;
    for (char line[256]; fgets(line, sizeof line, status);) {
        if (strncmp(line, field, strlen(field)) == 0) {
            kib = strtol(line + strlen(field), NULL, 10);
        }
    }
    (void)fclose(status);
    return (double)kib / 1024;
}

static bool is_due(const tw_trial *trial, int task, bool trains) {
    const tw_outcome *outcome = &trial->outcomes[task];
    return outcome->key && !outcome->scores && tw_tasks[task].trains == trains;
}

/* `training` holds what the subject's vectors cost. */
static tw_status score(tw_context *context, const tw_study *study, const tw_subject *subject,
                       const tw_outcome *training, tw_trial *trial, int task) {
    tw_outcome *outcome = &trial->outcomes[task];
    tw_task_settings settings = tw_trial_settings(study, trial, task);
    reset_peak();
    double began = tw_seconds();
    TW_TRY(tw_tasks[task].run(context, subject, &settings, &outcome->scores));
    outcome->score_seconds = tw_seconds() - began;
    outcome->train_seconds = training->train_seconds;
    double peak = peak_mib();
    outcome->peak_mib = TW_MAX(peak, training->peak_mib);
    return tw_outcome_save(context, study, outcome);
}

static void release_model(tw_model **model) {
    tw_model_free(*model);
}

static tw_status score_vectors(tw_context *context, const tw_study *study, tw_subject subject,
                               tw_trial *trial) {
    __attribute__((cleanup(release_model))) tw_model *model = NULL;
    tw_outcome training = {0};
    for (int task = 0; task < TW_TASK_COUNT; task++) {
        if (!is_due(trial, task, false)) {
            continue;
        }
        if (!model && !trial->variant->is_tfidf) {
            reset_peak();
            double began = tw_seconds();
            TW_TRY(tw_train(context, subject.network, subject.options, &model));
            training.train_seconds = tw_seconds() - began;
            training.peak_mib = peak_mib();
            subject.vectors = tw_model_vectors(model);
        }
        TW_TRY(score(context, study, &subject, &training, trial, task));
    }
    return TW_OK;
}

tw_status tw_trial_run(tw_context *context, const tw_study *study, const tw_network *network,
                       tw_trial *trial) {
    tw_options options = trial->variant->options;
    options.seed = trial->seed;
    options.given[TW_OPTION_seed] = true;
    tw_subject subject = {.network = network, .options = &options};
    TW_TRY(score_vectors(context, study, subject, trial));
    for (int task = 0; task < TW_TASK_COUNT; task++) {
        if (is_due(trial, task, true)) {
            TW_TRY(score(context, study, &subject, &(tw_outcome){0}, trial, task));
        }
    }
    return TW_OK;
}
