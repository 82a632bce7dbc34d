/* BiasedWalk (Nguyen and Malliaros, 2018): each step adds to the score of the current node's
 * neighbours, and the walk seeks high scores (breadth first) or low ones (depth first). */
#include "walk/strategy.h"

#include <string.h>

/* A hub's gift is looked up when needed instead of handed to each neighbour, so that a step costs
 * no more than this many additions. */
enum { HUB_DEGREE = 4096 };

/* Where decay^step stops shrinking, well before doubles underflow. */
static const double SMALLEST_GIFT = 1e-280;

typedef struct hub {
    int32_t node;
    double given;
} hub;

typedef struct scores {
    const tw_graph *graph;
    double *received;
    hub *hubs;
    int hub_count;
    int64_t additions;
    double gift;
    double least; /* bounds on the score of any neighbour of the current node */
    double most;
} scores;

static inline double score_of(const scores *walk, int32_t node) {
    double score = walk->received[node];
    for (const hub *giver = walk->hubs; giver < walk->hubs + walk->hub_count; giver++) {
        score += tw_graph_find_arc(walk->graph, giver->node, node) >= 0 ? giver->given : 0;
    }
    return score;
}

static double seek_high(const void *state, int32_t neighbour) {
    return score_of(state, neighbour) / ((const scores *)state)->most;
}

static double seek_low(const void *state, int32_t neighbour) {
    return ((const scores *)state)->least / score_of(state, neighbour);
}

static void give(scores *walk, int32_t node) {
    const tw_graph *graph = walk->graph;
    double gift = walk->gift;
    walk->most += gift;
    walk->least = gift;
    if (tw_degree(graph, node) < HUB_DEGREE) {
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            walk->received[graph->targets[arc]] += gift;
        }
        walk->additions += tw_degree(graph, node);
        return;
    }
    hub *giver = walk->hubs;
    while (giver < walk->hubs + walk->hub_count && giver->node != node) {
        giver++;
    }
    walk->hub_count += giver == walk->hubs + walk->hub_count;
    *giver = (hub){node, giver->given + gift};
    walk->least = giver->given;
}

static inline int32_t step(const tw_walker *walker, void *state, tw_walk *walk) {
    scores *so_far = state;
    int32_t node = walk->nodes[walk->length - 1];
    give(so_far, node);
    so_far->gift = TW_MAX(so_far->gift * walker->settings.decay, SMALLEST_GIFT);
    return walker->settings.bias == TW_DEPTH_FIRST
               ? tw_draw_biased(walker, node, &walk->random, seek_low, so_far)
               : tw_draw_biased(walker, node, &walk->random, seek_high, so_far);
}

static void forget(const scores *so_far, const tw_walk *walk) {
    const tw_graph *graph = so_far->graph;
    memset(so_far->hubs, 0, so_far->hub_count * sizeof(hub));
    if (so_far->additions > graph->node_count / 4) {
        memset(so_far->received, 0, graph->node_count * sizeof(double));
        return;
    }
    for (const int32_t *node = walk->nodes; node < walk->nodes + walk->length; node++) {
        int32_t given = tw_degree(graph, *node) < HUB_DEGREE ? tw_degree(graph, *node) : 0;
        for (int32_t i = 0; i < given; i++) {
            so_far->received[graph->targets[graph->offsets[*node] + i]] = 0;
        }
    }
}

static void walk_each(const tw_walker *walker, void *scratch, tw_walk *walks, int count) {
    double *received = scratch;
    for (tw_walk *walk = walks; walk < walks + count; walk++) {
        scores so_far = {.graph = walker->graph,
                         .received = received,
                         .hubs = (hub *)(received + walker->graph->node_count),
                         .gift = 1};
        tw_walk_together(walker, &so_far, walk, 1, step);
        forget(&so_far, walk);
    }
}

const tw_walk_strategy tw_biased_strategy = {
    .bytes_per_node = sizeof(double), .bytes_per_step = sizeof(hub), .walk = walk_each};
