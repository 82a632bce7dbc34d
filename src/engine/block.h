/* Running one block of a planned batch. Scoring and updating are separate steps, so that a team
 * can sum its members' partial scores in between. */
#ifndef TW_ENGINE_BLOCK_H
#define TW_ENGINE_BLOCK_H

#include "engine/batch.h"

/* One worker's view of the memory that blocks run in. */
typedef struct tw_bench {
    const tw_kernels *kernels;
    int width;
    const float *zeros;
    float *deltas;    /* a row for each of the batch's slots; shared by all workers */
    tw_place *places; /* three for each position of a block, and two more */
    float *spare;     /* TW_LANES rows */
    float *windows;   /* a row for each position of a block: its value, then its gradient */
    /* The refs that this worker needs next, fetched from memory while it computes. */
    const tw_ref *ahead;
    const tw_ref *ahead_end;
    int ahead_per_tile;
} tw_bench;

static inline float *tw_delta(const tw_bench *bench, int32_t slot) {
    return bench->deltas + (size_t)slot * bench->width;
}

/* Starts fetching the rows of a block that the worker will run soon. */
void tw_block_expect(tw_bench *bench, const tw_batch *batch, int32_t block);

/* Sums the block's windows into the bench, for the next two. */
void tw_block_load(tw_bench *bench, tw_batch *batch, int32_t block);
void tw_block_score(tw_bench *bench, tw_batch *batch, int32_t block);
/* If the block is not `scored` yet, scores each tile just before its update, while it is in cache.
 */
void tw_block_update(tw_bench *bench, tw_batch *batch, int32_t block, bool scored);

/* The negative log-likelihood of the block's trials, between scoring and updating. */
double tw_block_loss(const tw_batch *batch, int32_t block);

#endif
