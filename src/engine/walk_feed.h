/* Passes over walks, which are made batch by batch and never stored, or read from a store. */
#ifndef TW_ENGINE_WALK_FEED_H
#define TW_ENGINE_WALK_FEED_H

#include "engine/document_feed.h"
#include "walk/walker.h"

/* Walks that the user gave, read a chunk at a time. */
typedef struct tw_walk_store {
    const double *visits; /* for each node */
    int64_t chunk_count;
    /* The chunk is valid until the next call. */
    tw_status (*read)(tw_context *context, const struct tw_walk_store *store, int64_t chunk,
                      tw_documents *walks);
    void *state;
} tw_walk_store;

typedef struct tw_walk_plan {
    tw_walk_settings settings;
    int walks;  /* from each start */
    int epochs; /* passes over the same walks */
    uint64_t seed;
    const bool *chosen;         /* the nodes to start from, or NULL for all */
    const tw_walk_store *store; /* if not NULL, replaces all of these but the epochs and seed */
} tw_walk_plan;

typedef struct tw_walk_feed {
    tw_walk_plan plan;
    tw_walker walker;
    int32_t *starts;
    int32_t start_count;
    float *visits; /* about how often each node occurs, over all epochs */
    double tokens; /* their sum */
} tw_walk_feed;

tw_status tw_walk_feed_init(tw_context *context, tw_pool *pool, const tw_graph *graph,
                            const tw_walk_plan *plan, tw_walk_feed *feed);

/* The seed of each start's walk number `round`. */
static inline uint64_t tw_walk_round_seed(uint64_t seed, int64_t round) {
    return tw_subseed(tw_subseed(seed, 'w'), round);
}

/* Trains on one of `parts` equal shares of the walks. `rates` span all the parts. */
tw_status tw_walk_feed_run(tw_engine *engine, const tw_walk_feed *feed, const tw_task *task,
                           int part, int parts, tw_rates rates);

#endif
