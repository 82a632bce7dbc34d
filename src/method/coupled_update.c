/* Going on from a stored state. Only what is new or has changed is trained, against rows that stay
 * as they are, so the space does not move and the time follows the size of the change. */
#include "linalg/dense.h"
#include "method/coupled.h"

#include <string.h>

/* The share of its usual rates at which a known node follows its new links or text. */
static const float KNOWN_NODE_RATE = 0.25F;

static bool has_changed(const tw_embedding *previous, const tw_embedding *now, int32_t node) {
    const tw_graph *before = previous->graph;
    const tw_graph *after = now->graph;
    if (node >= before->node_count || tw_degree(before, node) != tw_degree(after, node) ||
        strcmp(previous->texts->of[node], now->texts->of[node]) != 0) {
        return true;
    }
    for (int32_t i = 0; i < tw_degree(after, node); i++) {
        if (tw_arc_weight(before, before->offsets[node] + i) !=
            tw_arc_weight(after, after->offsets[node] + i)) {
            return true;
        }
    }
    return false;
}

/* Copies the rows that the previous model has trained, and gives each the rate 0; others get 1. */
static tw_status restore(tw_engine *engine, const tw_embedding *previous, int32_t old_rows,
                         tw_parameters *matrix, float **rates) {
    const float *stored = NULL;
    if (old_rows > 0) {
        TW_TRY(tw_array_get(engine->context, previous, matrix->name, old_rows, matrix->columns,
                            &stored));
    }
    *rates = TW_NEW(&engine->pool, float, matrix->rows);
    TW_TRY(tw_pool_check(engine->context, &engine->pool));
    for (int32_t row = 0; row < matrix->rows; row++) {
        const float *values = row < old_rows ? stored + (size_t)row * matrix->columns : NULL;
        if (values && tw_dot(values, values, matrix->columns) > 0) {
            tw_parameters_set_rows(matrix, row, 1, values);
        } else {
            (*rates)[row] = 1;
        }
    }
    return TW_OK;
}

static tw_status restore_layer(tw_engine *engine, const tw_embedding *previous, int32_t old_rows,
                               tw_parameters *matrix, tw_layer *layer) {
    float *rates = NULL;
    if (matrix) {
        TW_TRY(restore(engine, previous, old_rows, matrix, &rates));
        layer->row_rates = rates;
    }
    return TW_OK;
}

/* A new node starts among its known neighbours. */
static void start_near_neighbours(const tw_graph *graph, const float *is_new, int32_t node,
                                  const tw_parameters *nodes) {
    float total = 0;
    for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
        total += is_new[graph->targets[arc]] > 0 ? 0 : tw_arc_weight(graph, arc);
    }
    for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
        if (is_new[graph->targets[arc]] == 0) {
            tw_add_scaled(tw_parameters_row(nodes, node), tw_arc_weight(graph, arc) / total,
                          tw_parameters_row(nodes, graph->targets[arc]), nodes->own_columns);
        }
    }
}

static tw_status restore_all(tw_engine *engine, const tw_embedding *previous, const tw_graph *graph,
                             const bool *changed, tw_coupled *model) {
    int32_t old_nodes = previous->graph->node_count;
    int32_t old_words = previous->vocabulary.count;
    /* New counts give a new Huffman tree, whose rows are learned afresh. */
    bool same_outputs = previous->options.loss == TW_NEGATIVE_SAMPLING;
    float *is_new = NULL;
    TW_TRY(restore(engine, previous, old_nodes, model->nodes, &is_new));
    for (int32_t node = 0; node < graph->node_count; node++) {
        float factor = is_new[node] > 0 ? 1 : changed[node] ? KNOWN_NODE_RATE : 0;
        model->text_rates[node] *= factor;
        model->walk_rates[node] *= factor;
        if (is_new[node] > 0 && model->walks.outputs) {
            start_near_neighbours(graph, is_new, node, model->nodes);
        }
    }
    TW_TRY(restore_layer(engine, previous, old_words, model->text.words, &model->text.task.tokens));
    TW_TRY(restore_layer(engine, previous, same_outputs ? old_words : 0, model->text.outputs,
                         &model->text.task.outputs));
    return restore_layer(engine, previous, same_outputs ? old_nodes : 0, model->walks.outputs,
                         &model->walks.task.outputs);
}

tw_status tw_coupled_update(tw_context *context, const tw_embedding *previous,
                            tw_embedding *embedding) {
    TW_ENGINE(engine, context);
    const tw_options *options = &embedding->options;
    const tw_graph *graph = embedding->graph;
    const float *centre = NULL;
    bool *changed = TW_NEW(&engine.pool, bool, graph->node_count);
    TW_TRY(tw_pool_check(context, &engine.pool));
    TW_TRY(tw_array_get(context, previous, "centre", 1, options->dimension, &centre));
    for (int32_t node = 0; node < graph->node_count; node++) {
        changed[node] = has_changed(previous, embedding, node);
    }
    tw_coupled model = {0};
    bool relearn_outputs = options->loss == TW_HIERARCHICAL_SOFTMAX;
    TW_TRY(tw_coupled_set_up(&engine, embedding, relearn_outputs ? NULL : changed, &model));
    TW_TRY(restore_all(&engine, previous, graph, changed, &model));
    TW_TRY(tw_sides_run(&engine, options, &model.text, &model.walks));
    return tw_coupled_hand_over(&engine, &model, centre, embedding);
}
