/* Experiments: methods scored on corpora as a file describes, with tables and figures. */
#ifndef TEXTWALK_EXPERIMENT_H
#define TEXTWALK_EXPERIMENT_H

#include <textwalk/option.h>

/* Never changes once read, so threads may share it. */
typedef struct tw_experiment tw_experiment;

/* Checks every line of the file, and fails with the first that is wrong. Reads no corpus. */
TW_API tw_status tw_experiment_read(tw_context *context, const char *path,
                                    tw_experiment **experiment);
TW_API void tw_experiment_free(tw_experiment *experiment);

/* One score of one method, over all seeds and repeats. */
typedef struct tw_result {
    double mean;
    double spread;  /* the sample standard deviation */
    double p_value; /* of the paired t-test against the column's reference; NaN if there is none */
    int samples;
    bool best;
    bool differs; /* from the reference, at the 5% level */
} tw_result;

typedef struct tw_result_column {
    const char *heading;
    const char *score;
    double ratio;       /* 0 for tasks without one */
    int reference;      /* the row that the others are tested against */
    tw_result *results; /* one for each row */
} tw_result_column;

typedef struct tw_result_table {
    const char *title;
    const char *corpus;
    const char *task;
    int row_count;
    const char **rows; /* the methods' names, with their values from option grids */
    int column_count;
    tw_result_column *columns;
} tw_result_table;

typedef struct tw_results {
    int table_count; /* 0 for a team's members other than the first */
    tw_result_table *tables;
    int cells;    /* distinct combinations of corpus, options and seed */
    int computed; /* the others were already in the output folder */
} tw_results;

typedef struct tw_experiment_settings {
    const char *corpora; /* the folder that the file's corpora are relative to */
} tw_experiment_settings;

TW_API const tw_option *tw_experiment_options(void);

/* Computes the cells that `folder` does not hold yet, saving each at once, and then writes the
 * reports and figures there. A team shares out the cells, and its members must all see the same
 * folder. Holds one corpus and one model at a time. Resets the process's peak memory mark, to
 * measure each cell. The caller frees the results. */
TW_API tw_status tw_experiment_run(tw_context *context, const tw_experiment *experiment,
                                   const tw_experiment_settings *settings, const char *folder,
                                   tw_results **results);
TW_API void tw_results_free(tw_results *results);

#endif
