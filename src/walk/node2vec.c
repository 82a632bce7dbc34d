/* node2vec's second-order walks (Grover and Leskovec, 2016), by exact rejection sampling. */
#include "walk/strategy.h"

typedef struct origin {
    const tw_graph *graph;
    int32_t previous;
    double back; /* 1/p */
    double away; /* 1/q */
} origin;

static double bias(const void *state, int32_t neighbour) {
    const origin *from = state;
    if (neighbour == from->previous) {
        return from->back;
    }
    return tw_graph_find_arc(from->graph, from->previous, neighbour) >= 0 ? 1 : from->away;
}

static double weight_between(const tw_graph *graph, int32_t source, int32_t target) {
    if (!graph->directed && !graph->weights) {
        return 1;
    }
    int64_t arc = tw_graph_find_arc(graph, source, target);
    return arc >= 0 ? tw_arc_weight(graph, arc) : 0;
}

static inline int32_t step(const tw_walker *walker, void *state, tw_walk *walk) {
    origin *from = state;
    int32_t node = walk->nodes[walk->length - 1];
    if (walk->length == 1 || tw_degree(walker->graph, node) == 1) {
        return tw_walker_neighbour(walker, node, &walk->random);
    }
    from->previous = walk->nodes[walk->length - 2];
    double ceiling = TW_MAX(1, from->away);
    double certain = TW_MIN(1, from->away);
    /* What the one way back has above the ceiling is drawn apart, so that a small p does not
     * raise the ceiling for every neighbour. */
    double excess = 0;
    if (from->back > ceiling) {
        excess = (from->back - ceiling) * weight_between(walker->graph, node, from->previous);
    }
    double area = excess + ceiling * tw_walker_strength(walker, node);
    for (int32_t tries = 8 + tw_rejection_tries(walker, node); tries > 0; tries--) {
        if (excess > 0 && tw_random_unit(&walk->random) * area < excess) {
            return from->previous;
        }
        int32_t candidate = tw_walker_neighbour(walker, node, &walk->random);
        double height = ceiling * tw_random_unit(&walk->random);
        if ((height < certain && candidate != from->previous) || height < bias(from, candidate)) {
            return candidate;
        }
    }
    return tw_draw_by_scan(walker, node, &walk->random, bias, from);
}

static void walk_all(const tw_walker *walker, void *scratch, tw_walk *walks, int count) {
    (void)scratch;
    origin from = {walker->graph, -1, 1 / walker->settings.p, 1 / walker->settings.q};
    tw_walk_together(walker, &from, walks, count, step);
}

const tw_walk_strategy tw_node2vec_strategy = {.walk = walk_all};
