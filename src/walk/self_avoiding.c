/* Walks that never revisit a node, and end when they cannot go on. */
#include "walk/strategy.h"

static double unless_visited(const void *visited, int32_t neighbour) {
    return !((const bool *)visited)[neighbour];
}

static inline int32_t step(const tw_walker *walker, void *visited, tw_walk *walk) {
    int32_t node = walk->nodes[walk->length - 1];
    ((bool *)visited)[node] = true;
    return tw_draw_biased(walker, node, &walk->random, unless_visited, visited);
}

static void walk_each(const tw_walker *walker, void *scratch, tw_walk *walks, int count) {
    bool *visited = scratch;
    for (tw_walk *walk = walks; walk < walks + count; walk++) {
        tw_walk_together(walker, visited, walk, 1, step);
        for (int i = 0; i < walk->length; i++) {
            visited[walk->nodes[i]] = false;
        }
    }
}

const tw_walk_strategy tw_self_avoiding_strategy = {.bytes_per_node = sizeof(bool),
                                                    .walk = walk_each};
