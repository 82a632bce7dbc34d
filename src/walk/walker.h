/* Random walks: several strategies behind one interface. */
#ifndef TW_WALK_WALKER_H
#define TW_WALK_WALKER_H

#include "base/alias.h"
#include "network/graph.h"

/* In the order of the choices of --walk and --bias. */
typedef enum tw_walk_kind {
    TW_PLAIN_WALK,
    TW_SELF_AVOIDING_WALK,
    TW_NODE2VEC_WALK,
    TW_BIASED_WALK
} tw_walk_kind;
typedef enum tw_walk_bias { TW_DEPTH_FIRST, TW_BREADTH_FIRST } tw_walk_bias;

typedef struct tw_walk_settings {
    tw_walk_kind kind;
    int length; /* in nodes */
    double p;   /* node2vec */
    double q;
    tw_walk_bias bias; /* BiasedWalk */
    double decay;
} tw_walk_settings;

typedef struct tw_walk {
    tw_random random;
    int32_t *nodes;
    int length; /* short of the settings' if the walk could not go on */
} tw_walk;

/* Walks made together hide each other's cache misses. */
enum { TW_WALK_GROUP = 16 };

typedef struct tw_walker {
    const tw_graph *graph;
    tw_walk_settings settings;
    const struct tw_walk_strategy *strategy;
    tw_alias *arcs;    /* a table for each node, laid out like the graph's targets; or NULL */
    double *strengths; /* each node's total weight, where there are tables */
    struct tw_walk_space *spaces; /* one for each worker */
} tw_walker;

tw_status tw_walker_init(tw_context *context, tw_pool *pool, const tw_graph *graph,
                         const tw_walk_settings *settings, tw_walker *walker);

/* One walk from each of at most TW_WALK_GROUP starts. A walk depends on `seed` and its start
 * alone. The result is the worker's until its next call. */
const tw_walk *tw_walker_walk(const tw_walker *walker, int worker, uint64_t seed,
                              const int32_t *starts, int count);

/* The nodes that have somewhere to go. */
int32_t *tw_walker_starts(tw_pool *pool, const tw_walker *walker, int32_t *count);

double tw_walker_memory(const tw_walk_settings *settings, double nodes, double arcs, bool weighted,
                        int threads);

static inline double tw_walker_strength(const tw_walker *walker, int32_t node) {
    return walker->strengths ? walker->strengths[node] : tw_degree(walker->graph, node);
}

/* A neighbour drawn by weight. The node must have one. */
static inline int32_t tw_walker_neighbour(const tw_walker *walker, int32_t node,
                                          tw_random *random) {
    int64_t first = walker->graph->offsets[node];
    int32_t degree = tw_degree(walker->graph, node);
    int64_t place = walker->arcs ? tw_alias_draw(walker->arcs + first, degree, random)
                                 : tw_random_below(random, degree);
    return walker->graph->targets[first + place];
}

#endif
