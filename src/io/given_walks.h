/* Walks from a file or a pipe. They are read once, and kept by node number in a temporary file. */
#ifndef TW_IO_GIVEN_WALKS_H
#define TW_IO_GIVEN_WALKS_H

#include "engine/walk_feed.h"

#include <stdio.h>

typedef struct tw_given_walks {
    tw_pool pool;
    tw_network *network; /* with every id of the walks */
    tw_walk_store store;
    uint64_t fingerprint;
    /* The rest is private. */
    FILE *spool;
    struct tw_spooled_chunk *chunks;
    size_t chunk_capacity;
    double *visits;
    size_t visit_capacity;
    tw_documents walks; /* the chunk in memory */
    size_t offset_capacity;
    size_t token_capacity;
} tw_given_walks;

/* Declares walks that are freed when they go out of scope. They must not move. */
#define TW_GIVEN_WALKS(name) __attribute__((cleanup(tw_given_walks_free))) tw_given_walks name = {0}

/* The nodes of `base`, which may be NULL, keep their numbers. */
tw_status tw_given_walks_read(tw_context *context, const char *path, const tw_network *base,
                              tw_given_walks *given);
void tw_given_walks_free(tw_given_walks *given);

#endif
