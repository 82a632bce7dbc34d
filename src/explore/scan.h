/* What the exact and the approximate search share: comparing a tile of queries with candidates,
 * and keeping the best of them. */
#ifndef TW_EXPLORE_SCAN_H
#define TW_EXPLORE_SCAN_H

#include <textwalk/similar.h>

#include "linalg/dense.h"

enum { TW_TILE_QUERIES = 256, TW_TILE_CANDIDATES = 512 };

/* One worker's space. */
typedef struct tw_scan {
    int top;
    int count;
    tw_matrix queries;
    tw_matrix scores;
    int32_t own[TW_TILE_QUERIES];
    tw_hit *lists[TW_TILE_QUERIES];
} tw_scan;

/* One for each of the context's workers, or NULL with pool->failed set. */
tw_scan *tw_scans_new(const tw_context *context, tw_pool *pool, int dimension, int top);

/* Adds a query to a tile that is not full. Its hits go to `list`, and never include `own`. */
void tw_scan_add(tw_scan *scan, const float *query, int32_t own, tw_hit *list);
/* Offers the candidates to each query, and empties the tile. `numbers` holds each candidate's row;
 * NULL if that is its place. */
void tw_scan_run(tw_scan *scan, tw_matrix candidates, const int32_t *numbers);

/* Lists are heaps, with their worst hit first, from clearing until sorting. */
void tw_hits_clear(tw_hit *hits, size_t count);
void tw_hits_sort(tw_hit *list, int top);

/* Runs a search's task as tw_parallel_for does, stopping often enough to report progress. */
tw_status tw_search_for(tw_context *context, size_t count, size_t grain,
                        void (*task)(void *state, size_t begin, size_t end, int worker),
                        void *state);

#endif
