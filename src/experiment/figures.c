/* Which charts an experiment's tables get: scores against the option that it varies, else against
 * the training ratio, else side by side. */
#include "experiment/study.h"

#include "figure/chart.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct drawing {
    tw_context *context;
    tw_pool *pool;
    const tw_study *study;
    const tw_result_table *table;
    tw_chart chart;
    tw_chart_point *points;
} drawing;

static const tw_variant *variant_of(const drawing *work, int row) {
    const tw_experiment *plan = work->study->plan;
    const char *label = work->table->rows[row];
    return &plan->variants[tw_names_find(&plan->labels, label, strlen(label))];
}

static const char *corpus_stem(const drawing *work) {
    const tw_study_corpus *corpus = work->study->corpora;
    while (strcmp(corpus->name, work->table->corpus) != 0) {
        corpus++;
    }
    return corpus->stem;
}

static void add_point(drawing *work, const char *name, double x, const tw_result *result) {
    tw_chart *chart = &work->chart;
    int series = 0;
    while (series < chart->series_count && strcmp(chart->series[series], name) != 0) {
        series++;
    }
    chart->series[series] = name;
    chart->series_count = TW_MAX(chart->series_count, series + 1);
    work->points[chart->point_count++] = (tw_chart_point){series, x, result->mean, result->spread};
}

static int by_series_and_x(const void *first, const void *second) {
    const tw_chart_point *a = first;
    const tw_chart_point *b = second;
    return a->series != b->series ? a->series - b->series : (a->x > b->x) - (a->x < b->x);
}

/* Writes the points gathered so far in every format, and forgets them. */
static tw_status draw(drawing *work, const char *score, const char *suffix) {
    static const char *const extensions[] = {"svg", "png", "pdf"};
    tw_chart *chart = &work->chart;
    qsort(work->points, chart->point_count, sizeof *work->points, by_series_and_x);
    chart->y_title = tw_score_title(work->pool, score);
    for (size_t i = 0; i < TW_LENGTH(extensions); i++) {
        TW_TRY(tw_pool_check(work->context, work->pool));
        const char *path = tw_pool_format(work->pool, "%s/figures/%s-%s%s.%s", work->study->folder,
                                          corpus_stem(work), score, suffix, extensions[i]);
        TW_TRY(tw_pool_check(work->context, work->pool));
        TW_TRY(tw_report(work->context, "drawing", "figures", 0, 0));
        TW_TRY(tw_chart_write(work->context, chart, path));
    }
    chart->series_count = chart->point_count = 0;
    return TW_OK;
}

static tw_status draw_by_ratio(drawing *work) {
    const tw_result_table *table = work->table;
    for (int row = 0; row < table->row_count; row++) {
        for (const tw_result_column *column = table->columns;
             column < table->columns + table->column_count; column++) {
            add_point(work, table->rows[row], 100 * column->ratio, &column->results[row]);
        }
    }
    work->chart.title = table->title;
    work->chart.x_title = "Labelled nodes used for training (%)";
    return draw(work, table->columns->score, "");
}

/* Against `axis`, or side by side if that is NULL. */
static tw_status draw_column(drawing *work, const tw_result_column *column, const char *axis,
                             bool one_of_many_ratios) {
    const tw_result_table *table = work->table;
    for (int row = 0; row < table->row_count; row++) {
        const tw_variant *variant = variant_of(work, row);
        add_point(work, axis ? variant->series : variant->label, variant->position,
                  &column->results[row]);
    }
    const char *suffix = axis ? tw_pool_format(work->pool, "-by-%s", axis) : "";
    work->chart.title = table->title;
    work->chart.x_title = axis;
    if (one_of_many_ratios && suffix) {
        suffix = tw_pool_format(work->pool, "%s-at-%g", suffix, 100 * column->ratio);
        work->chart.title =
            tw_pool_format(work->pool, "%s, at %g%%", table->title, 100 * column->ratio);
    }
    return draw(work, column->score, suffix);
}

static tw_status draw_table(tw_context *context, const tw_study *study,
                            const tw_result_table *table) {
    TW_SCRATCH(scratch);
    drawing work = {
        .context = context,
        .pool = &scratch,
        .study = study,
        .table = table,
        .chart.series = TW_NEW(&scratch, const char *, table->row_count),
        .points = TW_NEW(&scratch, tw_chart_point, (size_t)table->row_count * table->column_count)};
    TW_TRY(tw_pool_check(context, &scratch));
    work.chart.points = work.points;
    const char *axis = NULL;
    for (int row = 0; row < table->row_count; row++) {
        axis = isnan(variant_of(&work, row)->position) ? axis : study->plan->axis;
    }
    bool by_ratio = table->columns[0].ratio != table->columns[table->column_count - 1].ratio;
    if (by_ratio && !axis) {
        return draw_by_ratio(&work);
    }
    for (int column = 0; column < table->column_count; column++) {
        TW_TRY(draw_column(&work, &table->columns[column], axis, by_ratio));
    }
    return TW_OK;
}

tw_status tw_write_figures(tw_context *context, const tw_study *study, const tw_results *results) {
    for (int i = 0; i < results->table_count; i++) {
        TW_TRY(draw_table(context, study, &results->tables[i]));
    }
    return TW_OK;
}
