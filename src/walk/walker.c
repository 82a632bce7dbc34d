#include "base/parallel.h"
#include "walk/strategy.h"

typedef struct tw_walk_space {
    _Alignas(64) tw_walk walks[TW_WALK_GROUP];
    int32_t *nodes;
    void *scratch;
} space;

static inline int32_t plain_step(const tw_walker *walker, void *state, tw_walk *walk) {
    (void)state;
    return tw_walker_neighbour(walker, walk->nodes[walk->length - 1], &walk->random);
}

static void walk_plainly(const tw_walker *walker, void *scratch, tw_walk *walks, int count) {
    tw_walk_together(walker, scratch, walks, count, plain_step);
}

static const tw_walk_strategy plain_strategy = {.walk = walk_plainly};

static const tw_walk_strategy *const strategies[] = {[TW_PLAIN_WALK] = &plain_strategy,
                                                     [TW_SELF_AVOIDING_WALK] =
                                                         &tw_self_avoiding_strategy,
                                                     [TW_NODE2VEC_WALK] = &tw_node2vec_strategy,
                                                     [TW_BIASED_WALK] = &tw_biased_strategy};

static void build_tables(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    tw_walker *walker = state;
    const tw_graph *graph = walker->graph;
    for (int32_t node = (int32_t)begin; node < (int32_t)end; node++) {
        int64_t first = graph->offsets[node];
        tw_alias_build(walker->arcs + first, graph->weights + first, tw_degree(graph, node));
        for (int64_t arc = first; arc < graph->offsets[node + 1]; arc++) {
            walker->strengths[node] += graph->weights[arc];
        }
    }
}

tw_status tw_walker_init(tw_context *context, tw_pool *pool, const tw_graph *graph,
                         const tw_walk_settings *settings, tw_walker *walker) {
    const tw_walk_strategy *strategy = strategies[settings->kind];
    int workers = tw_worker_count(context);
    *walker = (tw_walker){.graph = graph,
                          .settings = *settings,
                          .strategy = strategy,
                          .spaces = TW_NEW(pool, space, workers)};
    for (int worker = 0; worker < workers && walker->spaces; worker++) {
        walker->spaces[worker].nodes =
            TW_NEW(pool, int32_t, (size_t)TW_WALK_GROUP * settings->length);
        walker->spaces[worker].scratch = TW_NEW(pool, char,
                                                strategy->bytes_per_node * graph->node_count +
                                                    strategy->bytes_per_step * settings->length);
    }
    if (graph->weights) {
        walker->arcs = TW_NEW(pool, tw_alias, tw_arc_count(graph));
        walker->strengths = TW_NEW(pool, double, graph->node_count);
        TW_TRY(tw_pool_check(context, pool));
        tw_parallel_for(context, graph->node_count, 1024, build_tables, walker);
    }
    return tw_pool_check(context, pool);
}

const tw_walk *tw_walker_walk(const tw_walker *walker, int worker, uint64_t seed,
                              const int32_t *starts, int count) {
    space *own = &walker->spaces[worker];
    for (int i = 0; i < count; i++) {
        own->walks[i] = (tw_walk){.random = tw_random_stream(seed, starts[i]),
                                  .nodes = own->nodes + (size_t)i * walker->settings.length,
                                  .length = 1};
        own->walks[i].nodes[0] = starts[i];
    }
    walker->strategy->walk(walker, own->scratch, own->walks, count);
    return own->walks;
}

int32_t *tw_walker_starts(tw_pool *pool, const tw_walker *walker, int32_t *count) {
    int32_t *starts = TW_NEW(pool, int32_t, walker->graph->node_count);
    *count = 0;
    for (int32_t node = 0; starts && node < walker->graph->node_count; node++) {
        if (tw_degree(walker->graph, node) > 0) {
            starts[(*count)++] = node;
        }
    }
    return starts;
}

double tw_walker_memory(const tw_walk_settings *settings, double nodes, double arcs, bool weighted,
                        int threads) {
    double tables = weighted ? arcs * sizeof(tw_alias) + nodes * sizeof(double) : 0;
    return tables + threads * nodes * (double)strategies[settings->kind]->bytes_per_node;
}
