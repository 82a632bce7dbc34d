#include "eval/links.h"

#include "base/random.h"

#include <math.h>

/* The nodes that have edges. Non-edges stay among them: an isolated node is too easy to reject. */
typedef struct linked_nodes {
    const tw_graph *graph; /* undirected */
    int32_t count;
    int32_t *nodes;
    int32_t *places; /* of each node in `nodes` */
    int32_t open_count;
    int32_t *open; /* those not linked to all the others */
} linked_nodes;

static int32_t stranger_count(const linked_nodes *linked, int32_t node) {
    return linked->count - 1 - tw_degree(linked->graph, node);
}

static tw_status find_linked(tw_context *context, tw_pool *pool, const tw_graph *graph,
                             linked_nodes *linked) {
    *linked = (linked_nodes){.graph = graph,
                             .nodes = TW_NEW(pool, int32_t, graph->node_count),
                             .places = TW_NEW(pool, int32_t, graph->node_count),
                             .open = TW_NEW(pool, int32_t, graph->node_count)};
    TW_TRY(tw_pool_check(context, pool));
    for (int32_t node = 0; node < graph->node_count; node++) {
        if (tw_degree(graph, node) > 0) {
            linked->places[node] = linked->count;
            linked->nodes[linked->count++] = node;
        }
    }
    for (int32_t place = 0; place < linked->count; place++) {
        if (stranger_count(linked, linked->nodes[place]) > 0) {
            linked->open[linked->open_count++] = linked->nodes[place];
        }
    }
    if (linked->open_count == 0) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "predicting links needs two edges, and two of their nodes not linked");
    }
    return TW_OK;
}

/* Number `rank` among the linked nodes that are not neighbours of `node`. A search, because
 * drawing until one fits could take very long at a hub. */
static int32_t non_neighbour(const linked_nodes *linked, int32_t node, int32_t rank) {
    const int32_t *neighbours = linked->graph->targets + linked->graph->offsets[node];
    int32_t low = 0;
    int32_t high = tw_degree(linked->graph, node);
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (linked->places[neighbours[middle]] - middle <= rank) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return linked->nodes[rank + low];
}

static tw_edge draw_non_edge(const linked_nodes *linked, tw_edge edge, tw_random *random) {
    bool turned = tw_random_below(random, 2);
    int32_t node = turned ? edge.target : edge.source;
    if (stranger_count(linked, node) == 0) {
        node = turned ? edge.source : edge.target;
    }
    if (stranger_count(linked, node) == 0) {
        node = linked->open[tw_random_below(random, linked->open_count)];
    }
    int32_t rank = (int32_t)tw_random_below(random, stranger_count(linked, node));
    int32_t other = non_neighbour(linked, node, rank);
    return (tw_edge){node, other < node ? other : non_neighbour(linked, node, rank + 1)};
}

static void mark_arc(const tw_graph *graph, int32_t source, int32_t target, bool *marks) {
    int64_t arc = tw_graph_find_arc(graph, source, target);
    if (arc >= 0) {
        marks[arc] = true;
    }
}

/* Selection sampling over the pairs; marks the arcs of `graph` that they hide. */
static void choose_hidden(const linked_nodes *linked, const tw_graph *graph, tw_random *random,
                          tw_link_split *split, bool *is_hidden) {
    const tw_graph *pairs = linked->graph;
    int64_t left = tw_arc_count(pairs) / 2;
    int64_t chosen = 0;
    for (int32_t node = 0; node < pairs->node_count; node++) {
        for (int64_t arc = pairs->offsets[node]; arc < pairs->offsets[node + 1]; arc++) {
            tw_edge edge = {node, pairs->targets[arc]};
            if (node < edge.target &&
                tw_random_below(random, left--) < split->hidden_count - chosen) {
                split->hidden[chosen] = edge;
                split->non_edges[chosen++] = draw_non_edge(linked, edge, random);
                mark_arc(graph, edge.source, edge.target, is_hidden);
                mark_arc(graph, edge.target, edge.source, is_hidden);
            }
        }
    }
}

static void copy_kept(const tw_graph *graph, const bool *is_hidden, tw_graph *kept) {
    int64_t count = 0;
    for (int32_t node = 0; node < graph->node_count; node++) {
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            if (is_hidden[arc]) {
                continue;
            }
            if (graph->weights) {
                kept->weights[count] = graph->weights[arc];
            }
            kept->targets[count++] = graph->targets[arc];
        }
        kept->offsets[node + 1] = count;
    }
}

tw_status tw_split_links(tw_context *context, tw_pool *pool, const tw_graph *graph, double keep,
                         uint64_t seed, tw_link_split *split) {
    TW_SCRATCH(scratch);
    tw_graph pairs;
    linked_nodes linked;
    TW_TRY(tw_graph_undirected(context, &scratch, graph, &pairs));
    TW_TRY(find_linked(context, &scratch, &pairs, &linked));
    int64_t count = tw_arc_count(&pairs) / 2;
    int64_t kept = (int64_t)fmin(fmax(keep * (double)count + 1e-6, 1), (double)count - 1);
    *split =
        (tw_link_split){.kept = {.node_count = graph->node_count,
                                 .directed = graph->directed,
                                 .offsets = TW_NEW(pool, int64_t, (size_t)graph->node_count + 1),
                                 .targets = TW_NEW(pool, int32_t, 2 * kept),
                                 .weights = graph->weights ? TW_NEW(pool, float, 2 * kept) : NULL},
                        .kept_count = kept,
                        .hidden_count = count - kept,
                        .hidden = TW_NEW(pool, tw_edge, count - kept),
                        .non_edges = TW_NEW(pool, tw_edge, count - kept)};
    bool *is_hidden = TW_NEW(&scratch, bool, tw_arc_count(graph));
    TW_TRY(tw_pool_check(context, pool));
    TW_TRY(tw_pool_check(context, &scratch));
    choose_hidden(&linked, graph, &(tw_random){seed}, split, is_hidden);
    copy_kept(graph, is_hidden, &split->kept);
    return TW_OK;
}
