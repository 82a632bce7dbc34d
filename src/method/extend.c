/* Taking a trained model to nodes that it has not seen: infer and update. */
#include "method/run.h"

#include <stdlib.h>
#include <string.h>

static tw_status not_supported(tw_context *context, const tw_model *model, bool updating) {
    tw_explain(context, "a %s model cannot %s; methods that can:", tw_model_method(model),
               updating ? "be updated" : "place new nodes or text");
    for (int i = 0; tw_method_at(i); i++) {
        if (updating ? tw_method_at(i)->update != NULL : tw_method_at(i)->infer != NULL) {
            tw_explain(context, "%s %s", context->message, tw_method_name(i));
        }
    }
    return TW_BAD_INPUT;
}

/* Fills in the arrivals' documents, and then their vectors. */
static tw_status place(tw_context *context, tw_pool *scratch, const tw_model *model,
                       tw_arrivals *arrivals, float *vectors, int32_t *uninformed) {
    const tw_embedding *trained = &model->embedding;
    const tw_method *method = tw_method_find(trained->options.method);
    if (!method->infer) {
        return not_supported(context, model, false);
    }
    tw_text_settings settings = tw_options_text(&trained->options);
    TW_TRY(tw_documents_encode(context, scratch, &arrivals->texts, &settings, &trained->vocabulary,
                               &arrivals->documents));
    TW_TRY(method->infer(context, trained, arrivals, vectors));
    return tw_fill_empty_rows(context, trained, vectors, arrivals->texts.count, uninformed);
}

typedef struct known_link {
    int32_t node;
    float weight;
} known_link;

static int by_node(const void *first, const void *second) {
    return ((const known_link *)first)->node - ((const known_link *)second)->node;
}

/* Links are sorted by the known node's number, so that the order of the file has no effect. */
static tw_status collect_arrivals(tw_context *context, tw_pool *pool, const tw_network *known,
                                  const tw_network *network, tw_names *ids, tw_arrivals *arrivals) {
    tw_graph graph;
    TW_TRY(tw_graph_undirected(context, pool, &network->graph, &graph));
    size_t most = graph.node_count;
    tw_graph *links = &arrivals->links;
    links->offsets = TW_NEW(pool, int64_t, most + 1);
    links->targets = TW_NEW(pool, int32_t, tw_arc_count(&graph));
    links->weights = TW_NEW(pool, float, tw_arc_count(&graph));
    arrivals->texts.of = TW_NEW(pool, const char *, most);
    known_link *row = TW_NEW(pool, known_link, most);
    TW_TRY(tw_pool_check(context, pool));
    for (int32_t node = 0; node < graph.node_count; node++) {
        const char *id = tw_name(&network->ids, node);
        if (tw_network_find(known, id) >= 0 && network->texts.of[node][0] == '\0') {
            continue;
        }
        int32_t arrival = tw_names_add(pool, ids, id, strlen(id));
        TW_TRY(tw_pool_check(context, pool));
        arrivals->texts.of[arrival] = network->texts.of[node];
        size_t count = 0;
        for (int64_t arc = graph.offsets[node]; arc < graph.offsets[node + 1]; arc++) {
            row[count].node = tw_network_find(known, tw_name(&network->ids, graph.targets[arc]));
            row[count].weight = tw_arc_weight(&graph, arc);
            count += row[count].node >= 0;
        }
        qsort(row, count, sizeof *row, by_node);
        int64_t end = links->offsets[arrival];
        for (size_t i = 0; i < count; i++, end++) {
            links->targets[end] = row[i].node;
            links->weights[end] = row[i].weight;
        }
        links->offsets[arrival + 1] = end;
    }
    links->node_count = arrivals->texts.count = ids->count;
    return TW_OK;
}

tw_status tw_infer(tw_context *context, const tw_model *model, const tw_network *arrivals,
                   tw_vectors **vectors, int32_t *uninformed) {
    TW_SCRATCH(scratch);
    tw_names ids = {0};
    tw_arrivals collected = {0};
    TW_TRY(collect_arrivals(context, &scratch, model->network, arrivals, &ids, &collected));
    if (ids.count == 0) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "the model already has a vector for every node given");
    }
    tw_vectors *made = NULL;
    TW_TRY(tw_vectors_zeros(context, &ids, model->vectors.dimension, &made));
    tw_status status = place(context, &scratch, model, &collected, made->values, uninformed);
    if (status == TW_OK) {
        *vectors = made;
    } else {
        tw_vectors_free(made);
    }
    return status;
}

tw_status tw_infer_text(tw_context *context, const tw_model *model, const char *text,
                        float *vector) {
    TW_SCRATCH(scratch);
    tw_arrivals query = {.texts = {1, &text},
                         .links = {.node_count = 1, .offsets = (int64_t[]){0, 0}}};
    memset(vector, 0, model->vectors.dimension * sizeof *vector);
    int32_t uninformed = 0;
    TW_TRY(place(context, &scratch, model, &query, vector, &uninformed));
    if (uninformed > 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "no known word in '%.200s'", text);
    }
    return TW_OK;
}

tw_status tw_update(tw_context *context, const tw_model *model, const tw_network *additions,
                    tw_model **updated) {
    const tw_embedding *previous = &model->embedding;
    if (!tw_method_find(previous->options.method)->update) {
        return not_supported(context, model, true);
    }
    tw_network *merged = NULL;
    TW_MODEL(made);
    TW_TRY(tw_network_merge(context, model->network, additions, &merged));
    tw_status status =
        tw_model_prepare(context, merged, &previous->options, &previous->vocabulary, &made);
    tw_network_free(merged);
    TW_TRY(status);
    TW_TRY(tw_model_learn(context, made, previous));
    return tw_model_hand_out(&made, updated);
}
