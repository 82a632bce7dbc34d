/* Looking up the ids of many edges at once. Each look-up in a large network misses the cache;
 * together they can wait side by side, and on several threads. */
#ifndef TW_IO_ID_BATCH_H
#define TW_IO_ID_BATCH_H

#include "io/table_readers.h"

#define TW_NO_END SIZE_MAX

/* Start with the first two members. Nodes get the numbers that they would get one by one. */
typedef struct tw_id_batch {
    tw_pool *pool;
    tw_reading *reading;
    struct tw_waiting_id *ids;
    size_t count;
    size_t capacity;
    char *bytes;
    size_t size;
    size_t byte_capacity;
    int32_t *by_number; /* node + 1, or 0, for ids that are small numbers: these need no hashing */
} tw_id_batch;

/* The node whose id is `prefix` and `id` will be stored at `end`: twice the number of one of the
 * builder's edges for its source, one more for its target, or TW_NO_END. */
tw_status tw_id_batch_add(tw_context *context, tw_id_batch *batch, const char *prefix, tw_cell id,
                          size_t end);
tw_status tw_id_batch_flush(tw_context *context, tw_id_batch *batch);

#endif
