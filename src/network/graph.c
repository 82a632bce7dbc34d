/* Rows are sorted without comparing: edges are grouped by target, and turning that grouping round
 * leaves each source's targets in order, with repeats side by side. */
#include "network/graph.h"

#include <float.h>

enum { REPORT_EVERY = 1 << 22 };

static const char stage[] = "sorting edges";

int64_t tw_graph_find_arc(const tw_graph *graph, int32_t source, int32_t target) {
    int64_t low = graph->offsets[source];
    int64_t high = graph->offsets[source + 1];
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (graph->targets[middle] < target) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < graph->offsets[source + 1] && graph->targets[low] == target ? low : -1;
}

/* Rows are made in three steps: count_arc for each arc, allot_rows, and put_arc for each arc. The
 * offsets are shifted so that they serve as cursors, and are right once every arc is in. */
static tw_status begin_rows(tw_context *context, tw_pool *pool, tw_graph *rows) {
    rows->offsets = TW_NEW(pool, int64_t, (size_t)rows->node_count + 2);
    return rows->offsets ? TW_OK : tw_out_of_memory(context);
}

static void count_arc(tw_graph *rows, int32_t row) {
    rows->offsets[(size_t)row + 2]++;
}

static tw_status allot_rows(tw_context *context, tw_pool *pool, tw_graph *rows, bool weighted) {
    size_t last = (size_t)rows->node_count + 1;
    for (size_t row = 1; row <= last; row++) {
        rows->offsets[row] += rows->offsets[row - 1];
    }
    rows->targets = TW_NEW(pool, int32_t, rows->offsets[last]);
    rows->weights = weighted ? TW_NEW(pool, float, rows->offsets[last]) : NULL;
    return tw_pool_check(context, pool);
}

static inline tw_status put_arc(tw_context *context, tw_graph *rows, int32_t row, int32_t target,
                                float weight) {
    int64_t arc = rows->offsets[row + 1]++;
    rows->targets[arc] = target;
    if (rows->weights) {
        rows->weights[arc] = weight;
    }
    return arc % REPORT_EVERY == REPORT_EVERY - 1 ? tw_report(context, stage, "edges", 0, 0)
                                                  : TW_OK;
}

/* An undirected edge goes under its larger end; a negative weight says that it was turned. */
static tw_status group_by_target(tw_context *context, tw_pool *pool, const tw_edge *edges,
                                 const float *weights, int64_t count, tw_graph *rows) {
    TW_TRY(begin_rows(context, pool, rows));
    for (int64_t i = 0; i < count; i++) {
        tw_edge edge = edges[i];
        if (edge.source != edge.target) {
            count_arc(rows, rows->directed ? edge.target : TW_MAX(edge.source, edge.target));
        }
    }
    TW_TRY(allot_rows(context, pool, rows, weights));
    for (int64_t i = 0; i < count; i++) {
        tw_edge edge = edges[i];
        float weight = weights ? weights[i] : 1;
        bool turn = !rows->directed && edge.source > edge.target;
        if (edge.source != edge.target) {
            TW_TRY(put_arc(context, rows, turn ? edge.source : edge.target,
                           turn ? edge.target : edge.source, turn ? -weight : weight));
        }
    }
    return TW_OK;
}

/* Reverses each arc of `from`. With `keep`, the arc itself is there too: rows then stay in order
 * if every arc of `from` leads to a larger node. */
static tw_status reverse(tw_context *context, tw_pool *pool, const tw_graph *from, bool keep,
                         tw_graph *rows) {
    *rows = (tw_graph){.node_count = from->node_count, .directed = from->directed};
    TW_TRY(begin_rows(context, pool, rows));
    for (int32_t node = 0; node < from->node_count; node++) {
        for (int64_t arc = from->offsets[node]; arc < from->offsets[node + 1]; arc++) {
            count_arc(rows, from->targets[arc]);
            if (keep) {
                count_arc(rows, node);
            }
        }
    }
    TW_TRY(allot_rows(context, pool, rows, from->weights));
    for (int32_t node = 0; node < from->node_count; node++) {
        for (int64_t arc = from->offsets[node]; arc < from->offsets[node + 1]; arc++) {
            TW_TRY(put_arc(context, rows, from->targets[arc], node, tw_arc_weight(from, arc)));
            if (keep) {
                TW_TRY(put_arc(context, rows, node, from->targets[arc], tw_arc_weight(from, arc)));
            }
        }
    }
    return TW_OK;
}

static double merged_weight(const float *weights, int64_t count) {
    bool once_each_way = count == 2 && weights[0] == -weights[1];
    double sum = 0;
    for (int64_t i = 0; i < (once_each_way ? 1 : count); i++) {
        sum += weights[i] < 0 ? -weights[i] : weights[i];
    }
    return sum;
}

static tw_status merge_repeats(tw_context *context, tw_pool *pool, tw_graph *rows) {
    int64_t kept = 0;
    int64_t arc = 0;
    bool all_one = true;
    for (int32_t node = 0; node < rows->node_count; node++) {
        while (arc < rows->offsets[node + 1]) {
            int64_t first = arc;
            while (arc < rows->offsets[node + 1] && rows->targets[arc] == rows->targets[first]) {
                arc++;
            }
            if (rows->weights) {
                double weight = merged_weight(rows->weights + first, arc - first);
                if (weight > FLT_MAX) {
                    return TW_FAIL(context, TW_BAD_INPUT,
                                   "the weights of a repeated edge add up to more than %.2g",
                                   FLT_MAX);
                }
                rows->weights[kept] = (float)weight;
                all_one &= rows->weights[kept] == 1;
            }
            rows->targets[kept++] = rows->targets[first];
        }
        rows->offsets[node + 1] = kept;
    }
    if (all_one) {
        tw_pool_release(pool, rows->weights);
        rows->weights = NULL;
    }
    return TW_OK;
}

tw_status tw_graph_build(tw_context *context, tw_pool *pool, int32_t node_count, bool directed,
                         const tw_edge *edges, const float *weights, int64_t edge_count,
                         tw_graph *graph) {
    TW_SCRATCH(grouping);
    TW_SCRATCH(sorting);
    tw_graph grouped = {.node_count = node_count, .directed = directed};
    tw_graph sorted;
    TW_TRY(group_by_target(context, &grouping, edges, weights, edge_count, &grouped));
    TW_TRY(reverse(context, &sorting, &grouped, false, &sorted));
    tw_pool_free(&grouping);
    TW_TRY(merge_repeats(context, &sorting, &sorted));
    if (!directed) {
        return reverse(context, pool, &sorted, true, graph);
    }
    tw_pool_adopt(pool, &sorting);
    *graph = sorted;
    return TW_OK;
}

tw_status tw_graph_undirected(tw_context *context, tw_pool *pool, const tw_graph *graph,
                              tw_graph *undirected) {
    if (!graph->directed) {
        *undirected = *graph;
        return TW_OK;
    }
    TW_SCRATCH(scratch);
    tw_edge *edges = TW_NEW(&scratch, tw_edge, tw_arc_count(graph));
    TW_TRY(tw_pool_check(context, &scratch));
    for (int32_t node = 0; node < graph->node_count; node++) {
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            edges[arc] = (tw_edge){node, graph->targets[arc]};
        }
    }
    return tw_graph_build(context, pool, graph->node_count, false, edges, graph->weights,
                          tw_arc_count(graph), undirected);
}
