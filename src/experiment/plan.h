/* What an experiment file asks for. */
#ifndef TW_EXPERIMENT_PLAN_H
#define TW_EXPERIMENT_PLAN_H

#include <textwalk/experiment.h>
#include <textwalk/files.h>

#include "experiment/syntax.h"
#include "experiment/tasks.h"

#define TW_TFIDF "tfidf"

/* A method with one value for each option of its grid: one row of each table. */
typedef struct tw_variant {
    const char *label;
    const char *series; /* the label without the experiment's axis */
    double position;    /* on that axis; NaN if the variant does not vary along it */
    bool is_tfidf;
    tw_options options; /* resolved, but for the seed */
} tw_variant;

struct tw_experiment {
    tw_pool pool; /* owns this struct too */
    tw_outline outline;
    const tw_setting *corpora;
    tw_source source;
    int seed_count;
    uint64_t *seeds;
    bool wanted[TW_TASK_COUNT];
    tw_task_settings settings[TW_TASK_COUNT];
    const char *shown_scores[TW_TASK_COUNT];
    tw_names labels; /* numbered like the variants */
    tw_variant *variants;
    size_t variant_capacity;
    const char *axis;      /* the first numeric option that has several values, or NULL */
    const char *reference; /* a variant's label, or NULL for each column's best */
};

/* variants.c: adds each combination of the section's options and those above all sections. */
tw_status tw_add_variants(tw_context *context, tw_experiment *plan, const tw_section *section);
/* Every option that decides the variant's vectors, as name=value between spaces. */
char *tw_variant_describe(tw_pool *pool, const tw_variant *variant, uint64_t seed);

/* plan.c: fails for a key that means nothing in its place, and suggests one that is close. */
tw_status tw_refuse_key(tw_context *context, const tw_experiment *plan, const tw_setting *setting,
                        bool in_section);

#endif
