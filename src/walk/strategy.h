/* What a kind of walk provides, and the exact sampler that the biased kinds share. */
#ifndef TW_WALK_STRATEGY_H
#define TW_WALK_STRATEGY_H

#include "walk/walker.h"

typedef struct tw_walk_strategy {
    /* Zeroed scratch space for each worker, which `walk` must leave zeroed. */
    size_t bytes_per_node;
    size_t bytes_per_step;
    /* Extends each walk from its first node. */
    void (*walk)(const tw_walker *walker, void *scratch, tw_walk *walks, int count);
} tw_walk_strategy;

extern const tw_walk_strategy tw_self_avoiding_strategy;
extern const tw_walk_strategy tw_node2vec_strategy;
extern const tw_walk_strategy tw_biased_strategy;

/* Takes the walks a step at a time, side by side. `step` gets a walk whose last node has a
 * neighbour, and returns the next node, or -1 to end there. */
static inline __attribute__((always_inline)) void
tw_walk_together(const tw_walker *walker, void *state, tw_walk *walks, int count,
                 int32_t (*step)(const tw_walker *walker, void *state, tw_walk *walk)) {
    for (int length = 1, moving = count; moving > 0 && length < walker->settings.length; length++) {
        moving = 0;
        for (tw_walk *walk = walks; walk < walks + count; walk++) {
            if (walk->length == length && tw_degree(walker->graph, walk->nodes[length - 1]) > 0) {
                int32_t next = step(walker, state, walk);
                walk->nodes[length] = next;
                walk->length += next >= 0;
                moving++;
            }
        }
    }
}

typedef double tw_neighbour_bias(const void *state, int32_t neighbour);

/* A neighbour drawn in proportion to weight × bias by looking at them all; -1 if none has any. */
static inline int32_t tw_draw_by_scan(const tw_walker *walker, int32_t node, tw_random *random,
                                      tw_neighbour_bias *bias, const void *state) {
    const tw_graph *graph = walker->graph;
    double total = 0;
    for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
        total += tw_arc_weight(graph, arc) * bias(state, graph->targets[arc]);
    }
    double left = total * tw_random_unit(random);
    int32_t chosen = -1;
    for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1] && left >= 0; arc++) {
        double share = tw_arc_weight(graph, arc) * bias(state, graph->targets[arc]);
        chosen = share > 0 ? graph->targets[arc] : chosen;
        left -= share;
    }
    return chosen;
}

/* Rejection forgets its failures, so giving up for a scan keeps the draw exact. It does so once
 * it has cost about as much as the scan will. */
static inline int32_t tw_rejection_tries(const tw_walker *walker, int32_t node) {
    return 2 + tw_degree(walker->graph, node) / 2;
}

/* The same draw, usually in constant time, for a bias of at most 1. */
static inline int32_t tw_draw_biased(const tw_walker *walker, int32_t node, tw_random *random,
                                     tw_neighbour_bias *bias, const void *state) {
    for (int32_t tries = tw_rejection_tries(walker, node); tries > 0; tries--) {
        int32_t candidate = tw_walker_neighbour(walker, node, random);
        if (tw_random_unit(random) < bias(state, candidate)) {
            return candidate;
        }
    }
    return tw_draw_by_scan(walker, node, random, bias, state);
}

#endif
