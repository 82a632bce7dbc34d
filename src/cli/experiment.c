#include <textwalk/experiment.h>

#include "cli/cli.h"

#include <math.h>

static json_t *number_or_null(double value, bool present) {
    return present ? json_real(value) : json_null();
}

/* For programs: a record for each entry of the table. */
static int add_entries(json_t *records, const tw_result_table *table) {
    int failed = 0;
    for (const tw_result_column *column = table->columns;
         column < table->columns + table->column_count; column++) {
        for (int row = 0; row < table->row_count; row++) {
            const tw_result *result = &column->results[row];
            failed |= json_array_append_new(
                records, json_pack("{ss ss ss so ss sf sf ss so si}", "corpus", table->corpus,
                                   "name", table->rows[row], "task", table->task, "ratio",
                                   number_or_null(column->ratio, column->ratio > 0), "score",
                                   column->score, "mean", result->mean, "std", result->spread,
                                   "reference", table->rows[column->reference], "p_value",
                                   number_or_null(result->p_value, !isnan(result->p_value)),
                                   "samples", result->samples));
        }
    }
    return failed;
}

/* For people: a record for each row. */
static int add_rows(json_t *records, const tw_result_table *table) {
    int failed = 0;
    for (int row = 0; row < table->row_count; row++) {
        json_t *record = json_pack("{ss}", "Method", table->rows[row]);
        for (int column = 0; column < table->column_count; column++) {
            const tw_result *result = &table->columns[column].results[row];
            failed |= json_object_set_new(
                record, table->columns[column].heading,
                result->samples > 1 ? json_sprintf("%.3f ± %.3f", result->mean, result->spread)
                                    : json_sprintf("%.3f", result->mean));
        }
        failed |= json_array_append_new(records, record);
    }
    return failed;
}

static tw_status print_tables(cli_call *call, const tw_result_table *tables, int count,
                              int (*add)(json_t *, const tw_result_table *)) {
    json_auto_t *records = json_array();
    int failed = 0;
    for (int i = 0; i < count; i++) {
        failed |= add(records, &tables[i]);
    }
    return cli_report(call, failed ? NULL : json_incref(records));
}

static tw_status print_results(cli_call *call, const tw_results *results) {
    cli_note(call, "computed %d of %d cells; tables and figures are in %s", results->computed,
             results->cells, call->outputs[0]);
    if (call->json) {
        return print_tables(call, results->tables, results->table_count, add_entries);
    }
    for (int i = 0; i < results->table_count; i++) {
        printf("%s%s\n", i > 0 ? "\n" : "", results->tables[i].title);
        CLI_TRY(print_tables(call, &results->tables[i], 1, add_rows));
    }
    return TW_OK;
}

static tw_status run(cli_call *call) {
    if (call->output_count > 1) {
        return cli_fail(call, TW_BAD_ARGUMENT, "experiment writes one folder; give -o once");
    }
    tw_experiment *experiment = NULL;
    tw_results *results = NULL;
    CLI_TRY(tw_experiment_read(&call->context, call->arguments[0], &experiment));
    tw_status status =
        tw_experiment_run(&call->context, experiment, call->settings, call->outputs[0], &results);
    if (status == TW_OK && results->table_count > 0) {
        status = print_results(call, results);
    }
    tw_results_free(results);
    tw_experiment_free(experiment);
    return status;
}

const cli_command cli_experiment_command = {
    .name = "experiment",
    .summary = "score a grid of methods on corpora, with tables and figures",
    .usage = "FILE [--corpora DIR] -o DIR",
    .description =
        "Runs what FILE describes, and writes results.csv, tables in Markdown and LaTeX, figures "
        "and a record of the inputs into DIR. A stopped run goes on where it was. FILE has lines "
        "such as 'corpora = m10, dblp', 'methods = deepwalk, tfidf', 'tasks = classify, links', "
        "'ratios = 0.1, 0.5', 'repeats = 10' and 'seeds = 1, 2'. A section such as '[fused]' adds "
        "a method with options of its own; 'dimension = 50, 100' tries each value.",
    .example = "textwalk experiment experiments/demo.exp --corpora corpora -o demo",
    .min_arguments = 1,
    .max_arguments = 1,
    .groups = CLI_REPORTS | CLI_WRITES | CLI_SHARES,
    .options = tw_experiment_options,
    .settings_size = sizeof(tw_experiment_settings),
    .run = run};
