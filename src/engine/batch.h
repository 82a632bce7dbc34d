/* The plan of one batch: which rows each block touches, and where it may write.
 *
 * Blocks run at once. A row that only one block touches is updated in place. A row that several
 * touch stays frozen; each of them writes a delta, and the deltas are added in block order.
 * The plan depends on the examples alone, so no result depends on which thread runs what. */
#ifndef TW_ENGINE_BATCH_H
#define TW_ENGINE_BATCH_H

#include "engine/task.h"

/* An array that grows in the batch's pool. */
#define TW_LIST(type)                                                                              \
    struct {                                                                                       \
        __typeof__(type) *at;                                                                      \
        int32_t count;                                                                             \
        size_t capacity;                                                                           \
    }

/* A row that the batch touches. */
typedef struct tw_touched_row {
    float *values;
    float rate;
    float load;     /* the total weight of its examples */
    int32_t blocks; /* how many touch it */
    int32_t ref;    /* its latest */
    int32_t target; /* its latest place among the targets */
    int32_t first_slot;
} tw_touched_row;

/* A token in a segment. Its window's value is scale × context + anchor_scale × anchor. */
typedef struct tw_position {
    int32_t ref;
    float scale;
    float anchor_scale;
} tw_position;

/* Positions that are in each other's windows. */
typedef struct tw_segment {
    int32_t length;
    int32_t window;
    int32_t anchor; /* a ref */
} tw_segment;

typedef struct tw_tile {
    int32_t inputs[TW_LANES]; /* a ref, or -1 - n for the window at the block's position n */
    int32_t own[TW_LANES];    /* refs, if has_own */
    int32_t first_target;
    int32_t target_count;
    bool has_own;
} tw_tile;

/* Where a block starts in each list. It ends where the next one starts. Its first ref is blank:
 * it reads zeros, and what is written to it is dropped. */
typedef struct tw_block {
    int32_t ref;
    int32_t position;
    int32_t segment;
    int32_t tile;
    int32_t target;
} tw_block;

typedef struct tw_merge {
    float *row;
    int32_t first_slot;
    int32_t slot_count;
} tw_merge;

typedef struct tw_example {
    int32_t input;
    int32_t item;
} tw_example;

typedef struct tw_batch {
    _Alignas(64) tw_pool pool;
    const tw_task *task;
    tw_random random;
    TW_LIST(tw_block) blocks; /* one more than there are blocks */
    TW_LIST(tw_ref) refs;
    TW_LIST(tw_position) positions;
    TW_LIST(tw_segment) segments;
    TW_LIST(tw_tile) tiles;
    TW_LIST(int32_t) targets; /* refs */
    TW_LIST(tw_lanes) hits;   /* these three have an item for each target */
    TW_LIST(tw_lanes) trials;
    TW_LIST(tw_lanes) scores;
    TW_LIST(tw_merge) merges;
    int32_t slot_count;
    int32_t longest_block;   /* in positions */
    float first_predictions; /* made by the first block, which measures the loss */
    double first_loss;

    /* Only while planning. */
    tw_block open;
    TW_LIST(tw_touched_row) rows;
    TW_LIST(int32_t) row_table; /* open addressing: a place in `rows` plus one */
    TW_LIST(int32_t) ref_rows;  /* for each ref, its place in `rows` */
    TW_LIST(int32_t) kept;      /* the sequence being added, after subsampling */
    TW_LIST(tw_example) examples;
    TW_LIST(int32_t) noise; /* the block's negatives, as places in `rows` */
    int32_t next_noise;
    int32_t block_tokens;
} tw_batch;

/* Makes room for `more` items. False, with the pool marked as failed, if there is none. */
#define TW_ROOM(batch, list, more)                                                                 \
    (((int64_t)(batch)->list.count + (more) < INT32_MAX &&                                         \
      TW_RESERVE(&(batch)->pool, (batch)->list.at, (batch)->list.capacity,                         \
                 (size_t)(batch)->list.count + (size_t)(more))) ||                                 \
     !((batch)->pool.failed = true))
/* Appends to a list that has room. */
#define TW_PUSH(batch, list) ((batch)->list.at[(batch)->list.count++])

void tw_batch_begin(tw_batch *batch, const tw_task *task, uint64_t seed);
/* Ends the open block, if it holds anything, and opens another. */
void tw_batch_next_block(tw_batch *batch);
/* Decides where each ref writes, and at what rate. */
void tw_batch_finish(tw_batch *batch, float rate);

static inline int32_t tw_block_count(const tw_batch *batch) {
    return batch->blocks.count - 1;
}

/* Makes room for that many calls of tw_batch_touch and of tw_batch_add_trials. */
bool tw_batch_reserve(tw_batch *batch, int64_t rows, int64_t targets);

static inline int32_t *tw_batch_table_entry(const tw_batch *batch, const float *values) {
    uint32_t mask = (uint32_t)batch->row_table.count - 1;
    for (uint32_t at = (uint32_t)(((uintptr_t)values * 0x9e3779b97f4a7c15U) >> 34);; at++) {
        int32_t *entry = &batch->row_table.at[at & mask];
        if (*entry == 0 || batch->rows.at[*entry - 1].values == values) {
            return entry;
        }
    }
}

/* Notes that the open block uses a row, whose `ref` is then the block's. */
static inline tw_touched_row *tw_batch_touch(tw_batch *batch, const tw_layer *layer,
                                             int32_t index) {
    float *values = tw_parameters_row(layer->matrix, index);
    int32_t *entry = tw_batch_table_entry(batch, values);
    if (*entry == 0) {
        float rate = layer->rate * (layer->row_rates ? layer->row_rates[index] : 1);
        TW_PUSH(batch, rows) = (tw_touched_row){values, rate, .ref = -1, .target = -1};
        *entry = batch->rows.count;
    }
    tw_touched_row *row = &batch->rows.at[*entry - 1];
    if (row->ref < batch->open.ref) {
        row->ref = batch->refs.count;
        TW_PUSH(batch, refs) = (tw_ref){.from = values, .slot = row->blocks++};
        TW_PUSH(batch, ref_rows) = *entry - 1;
    }
    return row;
}

static inline float tw_lanes_sum(tw_lanes lanes) {
    return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}

/* Adds trials of the last tile's lanes against an output row; `hits` of them should say yes. */
static inline void tw_batch_add_trials(tw_batch *batch, tw_touched_row *row, tw_lanes hits,
                                       tw_lanes trials) {
    row->load += tw_lanes_sum(trials);
    if (row->target >= batch->tiles.at[batch->tiles.count - 1].first_target) {
        batch->hits.at[row->target] += hits;
        batch->trials.at[row->target] += trials;
    } else {
        row->target = batch->targets.count;
        TW_PUSH(batch, targets) = row->ref;
        TW_PUSH(batch, hits) = hits;
        TW_PUSH(batch, trials) = trials;
    }
}

#endif
