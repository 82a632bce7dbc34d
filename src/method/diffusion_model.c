/* The arrays of a diffusion model, and the way between views and vectors. */
#include "method/diffusion.h"

#include "text/pairs.h"

tw_status tw_diffusion_array(tw_context *context, tw_embedding *embedding, const char *name,
                             int32_t rows, int32_t columns, tw_matrix *array) {
    *array = tw_matrix_of(NULL, rows, columns);
    return tw_array_add(context, embedding, name, rows, columns, &array->values);
}

static tw_status load(tw_context *context, const tw_embedding *trained, const char *name,
                      int64_t rows, int64_t columns, tw_matrix *array) {
    const float *values = NULL;
    TW_TRY(tw_array_get(context, trained, name, rows, columns, &values));
    *array = tw_matrix_of(values, (int32_t)rows, (int32_t)columns);
    return TW_OK;
}

/* The shape that the array claims, kept within limits: loading then refuses one outside them. */
static tw_array claimed(const tw_embedding *trained, const char *name, int64_t least,
                        int64_t most) {
    const tw_array *array = tw_array_find(trained, name);
    return array ? (tw_array){.rows = TW_MAX(least, TW_MIN(array->rows, most)),
                              .columns = TW_MAX(least, TW_MIN(array->columns, most))}
                 : (tw_array){.rows = least, .columns = least};
}

tw_status tw_diffusion_load(tw_context *context, const tw_embedding *trained, tw_diffusion *model) {
    int64_t widest = tw_view_columns(&trained->options, INT32_MAX);
    int64_t words = trained->vocabulary.count;
    int64_t pairs = claimed(trained, "pairs", 0, TW_MOST_PAIRS).rows;
    int64_t text = claimed(trained, "basis", 0, widest).columns;
    int64_t all = claimed(trained, "mean", 2 * text, 2 * text + widest).columns;
    TW_TRY(load(context, trained, "balance", 1, TW_BALANCE_COUNT, &model->balance));
    TW_TRY(load(context, trained, "pairs", pairs, 2, &model->pairs));
    TW_TRY(load(context, trained, "idf", 1, words + pairs, &model->idf));
    TW_TRY(load(context, trained, "basis", words, text, &model->basis));
    TW_TRY(load(context, trained, "topics", words + pairs, text, &model->topics));
    TW_TRY(
        load(context, trained, "nodes", trained->graph->node_count, TW_NODE_FACTS, &model->nodes));
    TW_TRY(load(context, trained, "mean", 1, all, &model->mean));
    return load(context, trained, "axes", trained->options.dimension, all, &model->axes);
}

int32_t tw_view_columns(const tw_options *options, int32_t rank) {
    enum { NARROWEST = 64 };
    int32_t wanted = TW_MAX(options->dimension, NARROWEST);
    return TW_MIN(wanted, rank);
}

tw_views tw_views_of(tw_matrix all, int32_t text_columns) {
    size_t width = text_columns;
    return (tw_views){all, tw_columns(all, 0, width), tw_columns(all, width, 2 * width),
                      tw_columns(all, 2 * width, all.columns)};
}

static float set_length(tw_matrix view, size_t row, float length) {
    float old = tw_normalise(tw_row(view, row), view.columns);
    tw_scale(tw_row(view, row), length, view.columns);
    return old;
}

float tw_views_weigh(const tw_diffusion *model, const tw_views *views, size_t row) {
    const float *balance = model->balance.values;
    set_length(views->own, row, balance[TW_OWN_WEIGHT]);
    set_length(views->structure, row, balance[TW_STRUCTURE_WEIGHT]);
    return set_length(views->topic, row, balance[TW_TOPIC_WEIGHT]);
}

void tw_views_centre(const tw_diffusion *model, float *views) {
    if (tw_dot(views, views, model->mean.columns) > 0) {
        tw_add_scaled(views, -1, model->mean.values, model->mean.columns);
    }
}

void tw_views_recover(const tw_diffusion *model, const float *vector, float total, float *views) {
    int32_t columns = model->axes.columns;
    tw_add_scaled(views, total, model->mean.values, columns);
    for (int32_t i = 0; i < model->axes.rows; i++) {
        const float *axis = tw_row(model->axes, i);
        float square = tw_dot(axis, axis, columns);
        tw_add_scaled(views, square > 0 ? vector[i] / square : 0, axis, columns);
    }
}
