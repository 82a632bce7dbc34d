/* Going on from a stored state. Only what is new or has changed is trained, against rows that stay
 * as they are, so the space does not move and the time follows the size of the change. */
#include "linalg/dense.h"
#include "method/coupled_guess.h"

#include <string.h>

/* The share of its usual rates at which a known node follows its new links or text. */
static const float KNOWN_NODE_RATE = 0.25F;

/* Whether the node is new, or has new text or a new link to a known node. A known node that only
 * gained new nodes as neighbours is reached by their walks. */
static bool needs_training(const tw_embedding *previous, const tw_embedding *now, int32_t node) {
    const tw_graph *before = previous->graph;
    const tw_graph *after = now->graph;
    if (node >= before->node_count ||
        strcmp(previous->texts->of[node], now->texts->of[node]) != 0) {
        return true;
    }
    for (int32_t i = 0; i < tw_degree(after, node); i++) {
        int64_t arc = after->offsets[node] + i;
        if (i < tw_degree(before, node)
                ? tw_arc_weight(before, before->offsets[node] + i) != tw_arc_weight(after, arc)
                : after->targets[arc] < before->node_count || after->directed) {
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

static tw_status restore_all(tw_engine *engine, const tw_embedding *previous,
                             const tw_embedding *embedding, const tw_guesser *guesser,
                             const bool *changed, tw_coupled *model) {
    const tw_graph *graph = embedding->graph;
    int32_t old_nodes = previous->graph->node_count;
    int32_t old_words = previous->vocabulary.count;
    /* New counts give a new Huffman tree, whose rows are learned afresh. */
    bool same_outputs = previous->options.loss == TW_NEGATIVE_SAMPLING;
    float *is_new = NULL;
    TW_TRY(restore(engine, previous, old_nodes, model->nodes, &is_new));
    for (int32_t node = 0; node < graph->node_count; node++) {
        bool moves = changed[node] || tw_degree(graph, node) != tw_degree(previous->graph, node);
        float factor = is_new[node] > 0 ? 1 : moves ? KNOWN_NODE_RATE : 0;
        model->text_rates[node] *= factor;
        model->walk_rates[node] *= factor;
        if (is_new[node] > 0 && tw_guess(guesser, &embedding->documents, graph, node,
                                         tw_parameters_row(model->nodes, node))) {
            model->text_rates[node] *= TW_REFINING_RATE;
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
    tw_guesser guesser;
    bool *changed = TW_NEW(&engine.pool, bool, graph->node_count);
    TW_TRY(tw_pool_check(context, &engine.pool));
    TW_TRY(tw_guesser_load(context, previous, &guesser));
    for (int32_t node = 0; node < graph->node_count; node++) {
        changed[node] = needs_training(previous, embedding, node);
    }
    tw_coupled model = {0};
    bool relearn_outputs = options->loss == TW_HIERARCHICAL_SOFTMAX;
    TW_TRY(tw_coupled_set_up(&engine, embedding, relearn_outputs ? NULL : changed, &model));
    TW_TRY(restore_all(&engine, previous, embedding, &guesser, changed, &model));
    TW_TRY(tw_sides_run(&engine, options, &model.text, &model.walks));
    return tw_coupled_hand_over(&engine, &model, guesser.centre, embedding);
}
