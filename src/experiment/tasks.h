/* The evaluations that an experiment can ask for, behind one interface. */
#ifndef TW_EXPERIMENT_TASKS_H
#define TW_EXPERIMENT_TASKS_H

#include <textwalk/evaluate.h>

#include "method/options.h"

typedef union tw_task_settings {
    tw_classify_settings classify;
    tw_links_settings links;
    tw_reconstruct_settings reconstruct;
    tw_cluster_settings cluster;
} tw_task_settings;

/* What is scored. */
typedef struct tw_subject {
    const tw_network *network;
    const tw_options *options;
    const tw_vectors *vectors; /* NULL for TF-IDF, and for a task that trains by itself */
} tw_subject;

typedef struct tw_task {
    const char *name;
    const char *title;
    const char *scores;       /* those that tables may show, between spaces */
    const char *usual_scores; /* those that they show unless the file chooses */
    bool needs_labels;        /* or else edges */
    bool trains;
    bool takes_tfidf;
    const tw_option *(*options)(void);
    tw_status (*run)(tw_context *context, const tw_subject *subject,
                     const tw_task_settings *settings, tw_scores **scores);
    /* For what the table of options cannot check. May be NULL. */
    tw_status (*check)(tw_context *context, const tw_task_settings *settings);
} tw_task;

enum { TW_TASK_COUNT = 4 };
extern const tw_task tw_tasks[TW_TASK_COUNT];

/* Whether `word` is in a list between spaces. A listed word that ends in `_` takes any digits. */
bool tw_word_listed(const char *list, const char *word);

#endif
