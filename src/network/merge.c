/* One network on top of another. */
#include "network/builder.h"

#include <string.h>

typedef struct layer {
    const tw_network *network;
    int32_t *merged; /* each node's number in the result */
    int32_t *above;  /* each node's number in the network that overrides this one, or -1 */
    const tw_network *overriding;
} layer;

static tw_status add_nodes(tw_context *context, tw_pool *pool, tw_builder *builder, layer *from) {
    const tw_names *ids = &from->network->ids;
    from->merged = TW_NEW(pool, int32_t, ids->count);
    from->above = TW_NEW(pool, int32_t, ids->count);
    TW_TRY(tw_pool_check(context, pool));
    for (int32_t node = 0; node < ids->count; node++) {
        const char *id = tw_name(ids, node);
        TW_TRY(tw_builder_node(context, builder, id, strlen(id), &from->merged[node]));
        from->above[node] = from->overriding ? tw_network_find(from->overriding, id) : -1;
    }
    return TW_OK;
}

static tw_status add_text_and_labels(tw_context *context, tw_builder *builder, const layer *from) {
    const tw_labels *labels = &from->network->labels;
    for (int32_t node = 0; node < from->network->ids.count; node++) {
        const char *text = tw_network_text(from->network, node);
        if (from->above[node] < 0 || !*tw_network_text(from->overriding, from->above[node])) {
            TW_TRY(tw_builder_text(context, builder, from->merged[node], text, strlen(text)));
        }
        for (int64_t at = labels->offsets[node]; at < labels->offsets[node + 1]; at++) {
            const char *label = tw_name(&labels->classes, labels->of[at]);
            TW_TRY(tw_builder_label(context, builder, from->merged[node], label, strlen(label)));
        }
    }
    return TW_OK;
}

static bool is_overridden(const layer *from, int32_t source, int32_t target, bool directed) {
    int32_t a = from->above[source];
    int32_t b = from->above[target];
    return a >= 0 && b >= 0 &&
           (tw_graph_find_arc(&from->overriding->graph, a, b) >= 0 ||
            (!directed && tw_graph_find_arc(&from->overriding->graph, b, a) >= 0));
}

static tw_status add_edges(tw_context *context, tw_builder *builder, const layer *from,
                           bool directed) {
    const tw_graph *graph = &from->network->graph;
    bool both_ways = directed || graph->directed;
    for (int32_t node = 0; node < graph->node_count; node++) {
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            int32_t target = graph->targets[arc];
            if ((both_ways || node < target) && !is_overridden(from, node, target, directed)) {
                tw_edge edge = {from->merged[node], from->merged[target]};
                TW_TRY(graph->weights
                           ? tw_builder_weighted_edge(context, builder, edge.source, edge.target,
                                                      graph->weights[arc])
                           : tw_builder_edge(context, builder, edge.source, edge.target));
            }
        }
    }
    return TW_OK;
}

tw_status tw_network_merge(tw_context *context, const tw_network *base, const tw_network *additions,
                           tw_network **merged) {
    TW_SCRATCH(scratch);
    TW_BUILDER(builder);
    TW_TRY(tw_builder_new(context, &builder));
    if (!tw_names_add_all(&builder->pool, &builder->classes, &base->labels.classes)) {
        return tw_out_of_memory(context);
    }
    layer layers[] = {{.network = base, .overriding = additions}, {.network = additions}};
    for (size_t i = 0; i < TW_LENGTH(layers); i++) {
        TW_TRY(add_nodes(context, &scratch, builder, &layers[i]));
        TW_TRY(add_text_and_labels(context, builder, &layers[i]));
        TW_TRY(add_edges(context, builder, &layers[i], base->graph.directed));
    }
    TW_TRY(tw_builder_finish(context, builder, base->graph.directed, merged));
    (*merged)->self_loops = base->self_loops + additions->self_loops;
    return TW_OK;
}
