/* Edges in compressed rows. */
#ifndef TW_NETWORK_GRAPH_H
#define TW_NETWORK_GRAPH_H

#include "base/pool.h"

/* A row's targets ascend, without repeats or self-loops. An undirected edge is in both rows. */
typedef struct tw_graph {
    int32_t node_count;
    bool directed;
    int64_t *offsets; /* node_count + 1 */
    int32_t *targets;
    float *weights; /* positive and finite; NULL if every weight is 1 */
} tw_graph;

typedef struct tw_edge {
    int32_t source;
    int32_t target;
} tw_edge;

static inline int32_t tw_degree(const tw_graph *graph, int32_t node) {
    return (int32_t)(graph->offsets[node + 1] - graph->offsets[node]);
}

static inline int64_t tw_arc_count(const tw_graph *graph) {
    return graph->offsets[graph->node_count];
}

static inline int64_t tw_edge_count(const tw_graph *graph) {
    return tw_arc_count(graph) / (graph->directed ? 1 : 2);
}

static inline float tw_arc_weight(const tw_graph *graph, int64_t arc) {
    return graph->weights ? graph->weights[arc] : 1;
}

/* The place in `targets` of the arc from source to target, or -1. */
int64_t tw_graph_find_arc(const tw_graph *graph, int32_t source, int32_t target);

/* Builds the rows, in `pool`, merging repeats by the input rules and dropping self-loops, in
 * linear time. `weights` are positive, or NULL. */
tw_status tw_graph_build(tw_context *context, tw_pool *pool, int32_t node_count, bool directed,
                         const tw_edge *edges, const float *weights, int64_t edge_count,
                         tw_graph *graph);

/* The graph with direction dropped. An undirected graph is shared, not copied. */
tw_status tw_graph_undirected(tw_context *context, tw_pool *pool, const tw_graph *graph,
                              tw_graph *undirected);

#endif
