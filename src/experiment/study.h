/* One run of an experiment: its corpora, its cells and their outcomes. */
#ifndef TW_EXPERIMENT_STUDY_H
#define TW_EXPERIMENT_STUDY_H

#include "experiment/plan.h"

#include <jansson.h>

/* 128 bits in hexadecimal. */
typedef struct tw_digest {
    char text[33];
} tw_digest;

typedef struct tw_study_corpus {
    const char *name; /* as the file has it */
    const char *path;
    const char *stem;   /* the name as part of a file's name */
    tw_digest checksum; /* of its files and of what was read from them */
    json_t *files;      /* the SHA-256 of each */
    bool has_edges;
    bool has_text;
    bool has_labels;
} tw_study_corpus;

/* One task of one cell. */
typedef struct tw_outcome {
    const char *key;   /* all that the scores depend on; NULL if the task does not apply */
    tw_scores *scores; /* NULL until they are loaded */
    double train_seconds;
    double score_seconds;
    double peak_mib;
} tw_outcome;

/* A cell: one training run and its tasks. */
typedef struct tw_trial {
    const tw_study_corpus *corpus;
    const tw_variant *variant;
    uint64_t seed;
    const char *options;
    bool repeated; /* an earlier cell has the same corpus and options */
    tw_outcome outcomes[TW_TASK_COUNT];
} tw_trial;

typedef struct tw_study {
    tw_pool pool;
    const tw_experiment *plan;
    const char *folder;
    tw_digest build;
    tw_study_corpus *corpora;
    int trial_count;
    tw_trial *trials; /* by corpus, then variant, then seed */
} tw_study;

static inline const tw_trial *tw_first_trial(const tw_study *study, int corpus, int variant) {
    const tw_experiment *plan = study->plan;
    return &study->trials[((size_t)corpus * plan->labels.count + variant) * plan->seed_count];
}

/* study.c: reads every corpus, so that none fails late, and lists the cells. Start from {0}. */
tw_status tw_study_open(tw_context *context, const tw_experiment *plan, const char *corpora,
                        const char *folder, tw_study *study);
void tw_study_close(tw_study *study);
tw_task_settings tw_trial_settings(const tw_study *study, const tw_trial *trial, int task);
/* Reads the corpus again, and fails if it is no longer the same. */
tw_status tw_study_read_corpus(tw_context *context, const tw_study *study,
                               const tw_study_corpus *corpus, tw_network **network);

/* checksums.c */
tw_digest tw_digest_of_text(const char *text);
/* Of the library's machine code, which changes with any edit even if the version does not. */
tw_digest tw_digest_of_build(void);
/* Sets the corpus's `files`, which the caller frees even after a failure, and its `checksum`. */
tw_status tw_checksum_corpus(tw_context *context, const tw_network *network,
                             tw_study_corpus *corpus);

/* store.c: a file for each outcome, named by its key. A damaged one counts as missing. */
tw_status tw_outcome_load(tw_context *context, tw_study *study, tw_outcome *outcome);
tw_status tw_outcome_save(tw_context *context, const tw_study *study, const tw_outcome *outcome);
/* The version, the experiment file, every row's options and the inputs' checksums. */
tw_status tw_write_record(tw_context *context, const tw_study *study);

/* trial.c: computes and saves the outcomes that are not loaded. */
tw_status tw_trial_run(tw_context *context, const tw_study *study, const tw_network *network,
                       tw_trial *trial);

/* The rest need every outcome loaded. */

/* tables.c: everything is allocated in `pool`. */
tw_status tw_make_tables(tw_context *context, tw_pool *pool, const tw_study *study,
                         tw_results *results);
/* A score's name as a paper would print it. */
const char *tw_score_title(tw_pool *pool, const char *score);

/* csv.c, markup.c and figures.c */
tw_status tw_write_csv(tw_context *context, const tw_study *study, const tw_results *results);
tw_status tw_write_markup(tw_context *context, const tw_study *study, const tw_results *results);
tw_status tw_write_figures(tw_context *context, const tw_study *study, const tw_results *results);

/* Opens a file of the output folder. */
struct tw_output;
tw_status tw_study_create(tw_context *context, const tw_study *study, const char *name,
                          struct tw_output *output);

#endif
