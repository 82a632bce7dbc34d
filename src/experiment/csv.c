/* results.csv, with a row for each record of each cell, and summary.csv, with one for each entry of
 * the tables. */
#include "experiment/study.h"

#include "io/output.h"

#include <math.h>
#include <string.h>

/* A cell and its comma. An apostrophe keeps a spreadsheet from running the text as a formula. */
static void write_text(tw_output *output, const char *text) {
    bool formula = *text != '\0' && strchr("=+-@", *text);
    const char *quote = formula || strpbrk(text, "\",;") ? "\"" : "";
    tw_output_printf(output, "%s%s", quote, formula ? "'" : "");
    for (; *text != '\0'; text++) {
        tw_output_write(output, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    }
    tw_output_printf(output, "%s,", quote);
}

/* NaN leaves the cell empty. */
static void write_number(tw_output *output, double value) {
    tw_output_printf(output, isnan(value) ? "," : "%.10g,", value);
}

/* The columns that some task has. */
typedef struct sheet {
    tw_output output;
    tw_names facts;
    tw_names scores;
} sheet;

typedef void record_visitor(sheet *results, const tw_trial *trial, int task,
                            const tw_scores *record);

static void visit_records(const tw_study *study, record_visitor *visit, sheet *results) {
    for (const tw_trial *trial = study->trials; trial < study->trials + study->trial_count;
         trial++) {
        for (int task = 0; task < TW_TASK_COUNT; task++) {
            for (const tw_scores *at = trial->outcomes[task].scores; at; at = at->next) {
                visit(results, trial, task, at);
            }
        }
    }
}

static void add_columns(sheet *results, const tw_trial *trial, int task, const tw_scores *record) {
    (void)trial, (void)task;
    tw_pool *pool = &results->output.pool;
    for (const tw_fact *fact = record->facts; fact->name; fact++) {
        tw_names_add(pool, &results->facts, fact->name, strlen(fact->name));
    }
    for (int i = 0; i < record->count; i++) {
        tw_names_add(pool, &results->scores, record->of[i].name, strlen(record->of[i].name));
    }
}

static double fact_of(const tw_scores *record, const char *name) {
    for (const tw_fact *fact = record->facts; fact->name; fact++) {
        if (strcmp(fact->name, name) == 0) {
            return fact->value;
        }
    }
    return NAN;
}

static void write_row(sheet *results, const tw_trial *trial, int task, const tw_scores *record) {
    tw_output *output = &results->output;
    const tw_outcome *outcome = &trial->outcomes[task];
    write_text(output, trial->corpus->name);
    write_text(output, trial->variant->label);
    tw_output_printf(output, "%s,%" PRIu64 ",%s,%d,", trial->variant->options.method, trial->seed,
                     tw_tasks[task].name, record->repeats);
    for (int32_t i = 0; i < results->facts.count; i++) {
        write_number(output, fact_of(record, tw_name(&results->facts, i)));
    }
    for (int32_t i = 0; i < results->scores.count; i++) {
        const tw_score *score = tw_scores_find(record, tw_name(&results->scores, i));
        tw_output_printf(output, score ? "%.6f,%.6f," : ",,", score ? score->mean : 0,
                         score ? score->spread : 0);
    }
    write_text(output, trial->options);
    tw_output_printf(output, "%s,%s,%.3f,%.3f,%.1f\n", tw_version(), trial->corpus->checksum.text,
                     outcome->train_seconds, outcome->score_seconds, outcome->peak_mib);
}

static tw_status write_results(tw_context *context, const tw_study *study, sheet *results) {
    tw_output *output = &results->output;
    visit_records(study, add_columns, results);
    TW_TRY(tw_pool_check(context, &output->pool));
    TW_TRY(tw_study_create(context, study, "results.csv", output));
    tw_output_text(output, "corpus,name,method,seed,task,repeats,");
    for (int32_t i = 0; i < results->facts.count; i++) {
        write_text(output, tw_name(&results->facts, i));
    }
    for (int32_t i = 0; i < results->scores.count; i++) {
        const char *name = tw_name(&results->scores, i);
        tw_output_printf(output, "%s,%s_std,", name, name);
    }
    tw_output_text(output, "options,version,checksum,train_seconds,score_seconds,peak_mib\n");
    visit_records(study, write_row, results);
    return tw_output_commit(context, output);
}

static void write_column(tw_output *output, const tw_result_table *table,
                         const tw_result_column *column) {
    for (int row = 0; row < table->row_count; row++) {
        const tw_result *result = &column->results[row];
        write_text(output, table->corpus);
        write_text(output, table->rows[row]);
        write_text(output, table->task);
        write_number(output, column->ratio > 0 ? column->ratio : NAN);
        tw_output_printf(output, "%s,%.6f,%.6f,", column->score, result->mean, result->spread);
        write_text(output, table->rows[column->reference]);
        write_number(output, result->p_value);
        tw_output_printf(output, "%d\n", result->samples);
    }
}

tw_status tw_write_csv(tw_context *context, const tw_study *study, const tw_results *results) {
    sheet cells = {0};
    tw_status status = write_results(context, study, &cells);
    tw_output_discard(&cells.output);
    TW_TRY(status);
    TW_OUTPUT(output);
    TW_TRY(tw_study_create(context, study, "summary.csv", &output));
    tw_output_text(&output, "corpus,name,task,ratio,score,mean,std,reference,p_value,samples\n");
    for (int i = 0; i < results->table_count; i++) {
        for (int column = 0; column < results->tables[i].column_count; column++) {
            write_column(&output, &results->tables[i], &results->tables[i].columns[column]);
        }
    }
    return tw_output_commit(context, &output);
}
