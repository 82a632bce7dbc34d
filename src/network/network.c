#include "network/network.h"

#include <string.h>

int32_t tw_network_node_count(const tw_network *network) {
    return network->ids.count;
}

const char *tw_network_id(const tw_network *network, int32_t node) {
    return tw_name(&network->ids, node);
}

int32_t tw_network_find(const tw_network *network, const char *id) {
    return tw_names_find(&network->ids, id, strlen(id));
}

const char *tw_network_text(const tw_network *network, int32_t node) {
    return network->texts.of[node];
}

tw_status tw_network_summary(tw_context *context, const tw_network *network, tw_summary *summary) {
    const tw_graph *graph = &network->graph;
    TW_SCRATCH(scratch);
    bool *reached = TW_NEW(&scratch, bool, graph->node_count);
    TW_TRY(tw_pool_check(context, &scratch));
    for (int64_t arc = 0; graph->directed && arc < tw_arc_count(graph); arc++) {
        reached[graph->targets[arc]] = true;
    }
    *summary = (tw_summary){.nodes = graph->node_count,
                            .edges = tw_edge_count(graph),
                            .self_loops = network->self_loops,
                            .classes = network->labels.classes.count,
                            .directed = graph->directed,
                            .weighted = graph->weights != NULL,
                            .repeated_edges = network->repeated_edges,
                            .zero_weight_edges = network->zero_weight_edges,
                            .skipped_lines = network->skipped_lines,
                            .skipped_records = network->skipped_records};
    for (int32_t node = 0; node < graph->node_count; node++) {
        size_t length = strlen(network->texts.of[node]);
        summary->text_bytes += (int64_t)length;
        summary->nodes_with_text += length > 0;
        summary->labelled_nodes +=
            network->labels.offsets[node + 1] > network->labels.offsets[node];
        summary->isolated_nodes += tw_degree(graph, node) == 0 && !reached[node];
        summary->largest_degree = TW_MAX(summary->largest_degree, tw_degree(graph, node));
    }
    return TW_OK;
}

tw_network *tw_network_share(const tw_network *network) {
    tw_network *shared = (tw_network *)network;
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

void tw_network_free(tw_network *network) {
    if (network && atomic_fetch_sub(&network->references, 1) == 1) {
        tw_pool_free(&network->pool);
    }
}
