/* From the cells' samples to tables of means, spreads and paired tests. */
#include "experiment/study.h"

#include "eval/scores.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

static const double significance_level = 0.05;

const char *tw_score_title(tw_pool *pool, const char *score) {
    static const char *const titles[][2] = {{"macro_precision", "Macro precision"},
                                            {"macro_recall", "Macro recall"},
                                            {"macro_f1", "Macro-F1"},
                                            {"macro_f", "Macro-F"},
                                            {"micro_f1", "Micro-F1"},
                                            {"threshold_macro_f1", "Thresholded macro-F1"},
                                            {"threshold_micro_f1", "Thresholded micro-F1"},
                                            {"auc", "AUC"},
                                            {"average_precision", "Average precision"},
                                            {"map", "MAP"},
                                            {"precision_at_", "Precision@"},
                                            {"nmi", "NMI"},
                                            {"ari", "ARI"}};
    for (size_t i = 0; i < TW_LENGTH(titles); i++) {
        if (tw_word_listed(titles[i][0], score)) {
            return tw_pool_format(pool, "%s%s", titles[i][1], score + strlen(titles[i][0]));
        }
    }
    return tw_pool_string(pool, score);
}

/* One task on one corpus. */
typedef struct tabling {
    tw_context *context;
    tw_pool *pool;
    const tw_study *study;
    int task;
    const tw_trial **trials; /* each row's first */
    tw_result_table empty;   /* what its tables have in common */
    const tw_scores *model;  /* the first row's records, whose shape the others share */
    tw_results *results;
    size_t table_capacity;
} tabling;

/* The row's samples of a score in record number `place`, seed after seed. */
static tw_status gather(const tabling *work, int row, int place, const char *name,
                        double *samples) {
    int repeats = work->model->repeats;
    for (int seed = 0; seed < work->study->plan->seed_count; seed++) {
        const tw_scores *record = work->trials[row][seed].outcomes[work->task].scores;
        for (int skipped = 0; record && skipped < place; skipped++) {
            record = record->next;
        }
        const tw_score *score = record ? tw_scores_find(record, name) : NULL;
        if (!score || record->repeats != repeats) {
            return TW_FAIL(work->context, TW_BAD_INPUT,
                           "the files in %s/cells were altered; remove them", work->study->folder);
        }
        memcpy(samples + (size_t)seed * repeats, score->samples, repeats * sizeof *samples);
    }
    return TW_OK;
}

/* Two-sided. Overwrites `samples` with the differences. */
static double paired_p_value(double *samples, const double *reference, int count) {
    for (int i = 0; i < count; i++) {
        samples[i] -= reference[i];
    }
    tw_score difference = {.samples = samples};
    tw_score_summarise(&difference, count);
    if (difference.spread < 1e-12) {
        return fabs(difference.mean) < 1e-12 ? 1 : 0;
    }
    return 2 * gsl_cdf_tdist_Q(fabs(difference.mean) / difference.spread * sqrt(count), count - 1);
}

static int reference_row(const tabling *work, int best) {
    const char *named = work->study->plan->reference;
    for (int row = 0; named && row < work->empty.row_count; row++) {
        if (strcmp(work->empty.rows[row], named) == 0) {
            return row;
        }
    }
    return best;
}

static tw_status fill_column(const tabling *work, int place, tw_result_column *column) {
    TW_SCRATCH(scratch);
    int rows = work->empty.row_count;
    size_t count = (size_t)work->model->repeats * work->study->plan->seed_count;
    double *samples = TW_NEW(&scratch, double, count *rows);
    tw_result *results = column->results = TW_NEW(work->pool, tw_result, rows);
    TW_TRY(tw_pool_check(work->context, &scratch));
    TW_TRY(tw_pool_check(work->context, work->pool));
    int best = 0;
    for (int row = 0; row < rows; row++) {
        tw_score all = {.samples = samples + row * count};
        TW_TRY(gather(work, row, place, column->score, all.samples));
        tw_score_summarise(&all, (int)count);
        results[row] = (tw_result){
            .mean = all.mean, .spread = all.spread, .p_value = NAN, .samples = (int)count};
        best = all.mean > results[best].mean ? row : best;
    }
    column->reference = reference_row(work, best);
    for (int row = 0; row < rows; row++) {
        results[row].best = results[row].mean == results[best].mean;
        if (row != column->reference && count > 1) {
            results[row].p_value = paired_p_value(samples + row * count,
                                                  samples + column->reference * count, (int)count);
            results[row].differs = results[row].p_value < significance_level;
        }
    }
    return TW_OK;
}

static double ratio_of(const tw_scores *record) {
    const tw_fact *first = record->facts;
    return first->name && strcmp(first->name, "ratio") == 0 ? first->value : 0;
}

static tw_status add_table(tabling *work, const char *detail, int room, tw_result_table **table) {
    tw_results *results = work->results;
    if (work->pool->failed ||
        !TW_RESERVE(work->pool, results->tables, work->table_capacity, results->table_count + 1)) {
        return tw_out_of_memory(work->context);
    }
    *table = &results->tables[results->table_count++];
    **table = work->empty;
    (*table)->title = tw_pool_format(work->pool, "%s on %s%s", tw_tasks[work->task].title,
                                     work->empty.corpus, detail);
    (*table)->columns = TW_NEW(work->pool, tw_result_column, room);
    return tw_pool_check(work->context, work->pool);
}

/* A column for each ratio. */
static tw_status tabulate_ratios(tabling *work, const char *score) {
    int count = 0;
    for (const tw_scores *record = work->model; record; record = record->next) {
        count++;
    }
    const char *title = tw_score_title(work->pool, score);
    TW_TRY(tw_pool_check(work->context, work->pool));
    tw_result_table *table = NULL;
    TW_TRY(add_table(work, tw_pool_format(work->pool, ": %s by training ratio", title), count,
                     &table));
    for (const tw_scores *record = work->model; record; record = record->next) {
        tw_result_column *column = &table->columns[table->column_count];
        column->ratio = ratio_of(record);
        column->heading = tw_pool_format(work->pool, "%g%%", 100 * column->ratio);
        column->score = tw_pool_string(work->pool, score);
        TW_TRY(fill_column(work, table->column_count++, column));
    }
    return TW_OK;
}

/* A column for each score. */
static tw_status tabulate_scores(tabling *work, const char *const *scores, int count) {
    double ratio = ratio_of(work->model);
    const char *detail =
        ratio > 0 ? tw_pool_format(work->pool, " with %g%% of the labels", 100 * ratio) : "";
    tw_result_table *table = NULL;
    TW_TRY(add_table(work, detail, count, &table));
    for (int i = 0; i < count; i++) {
        tw_result_column *column = &table->columns[table->column_count++];
        *column = (tw_result_column){.heading = tw_score_title(work->pool, scores[i]),
                                     .score = tw_pool_string(work->pool, scores[i]),
                                     .ratio = ratio};
        TW_TRY(fill_column(work, 0, column));
    }
    return TW_OK;
}

static int listed_scores(const tw_scores *record, const char *list, const char **scores) {
    int count = 0;
    for (int i = 0; list && i < record->count; i++) {
        if (tw_word_listed(list, record->of[i].name)) {
            scores[count++] = record->of[i].name;
        }
    }
    return count;
}

static tw_status find_rows(tabling *work, int corpus) {
    int variants = work->study->plan->labels.count;
    work->empty =
        (tw_result_table){.corpus = tw_pool_string(work->pool, work->study->corpora[corpus].name),
                          .task = tw_tasks[work->task].name,
                          .rows = TW_NEW(work->pool, const char *, variants)};
    for (int variant = 0; variant < variants && !work->pool->failed; variant++) {
        const tw_trial *trial = tw_first_trial(work->study, corpus, variant);
        if (trial->outcomes[work->task].key) {
            work->trials[work->empty.row_count] = trial;
            work->empty.rows[work->empty.row_count++] =
                tw_pool_string(work->pool, trial->variant->label);
        }
    }
    return tw_pool_check(work->context, work->pool);
}

static tw_status tabulate_task(tabling *work, int corpus) {
    TW_TRY(find_rows(work, corpus));
    if (work->empty.row_count == 0) {
        return TW_OK;
    }
    work->model = work->trials[0]->outcomes[work->task].scores;
    const char *scores[TW_MAX_SCORES];
    int count = listed_scores(work->model, work->study->plan->shown_scores[work->task], scores);
    if (count == 0) {
        count = listed_scores(work->model, tw_tasks[work->task].usual_scores, scores);
    }
    if (!work->model->next && count > 0) {
        return tabulate_scores(work, scores, count);
    }
    for (int i = 0; i < count; i++) {
        TW_TRY(tabulate_ratios(work, scores[i]));
    }
    return TW_OK;
}

tw_status tw_make_tables(tw_context *context, tw_pool *pool, const tw_study *study,
                         tw_results *results) {
    TW_SCRATCH(scratch);
    tabling work = {.context = context,
                    .pool = pool,
                    .study = study,
                    .trials = TW_NEW(&scratch, const tw_trial *, study->plan->labels.count),
                    .results = results};
    TW_TRY(tw_pool_check(context, &scratch));
    for (int corpus = 0; corpus < study->plan->corpora->count; corpus++) {
        for (work.task = 0; work.task < TW_TASK_COUNT; work.task++) {
            TW_TRY(tabulate_task(&work, corpus));
        }
    }
    return TW_OK;
}
