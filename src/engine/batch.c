#include "engine/batch.h"

#include <math.h>
#include <string.h>

/* Examples in a batch do not see each other's steps, so a row with very many of them, such as a
 * hub's, would overshoot. Its rate × load levels off at this value. */
static float most_step(const tw_task *task) {
    /* Among few items the same pairs recur, and their steps all pull the same way. */
    float most = fminf(task->weigh_window ? 4 : 2, fmaxf(0.25F, task->loss.variety / 32));
    /* A summed window is as many times longer as it has tokens, and so is each step against it. */
    return task->sum_context ? most / (float)task->window : most;
}

static void open_block(tw_batch *batch) {
    batch->open = (tw_block){batch->refs.count, batch->positions.count, batch->segments.count,
                             batch->tiles.count, batch->targets.count};
    batch->noise.count = batch->next_noise = batch->block_tokens = 0;
    if (TW_ROOM(batch, blocks, 1) && tw_batch_reserve(batch, 1, 0)) {
        TW_PUSH(batch, blocks) = batch->open;
        TW_PUSH(batch, refs) = (tw_ref){0};
        TW_PUSH(batch, ref_rows) = -1;
    }
}

void tw_batch_begin(tw_batch *batch, const tw_task *task, uint64_t seed) {
    batch->task = task;
    batch->random = (tw_random){seed};
    batch->blocks.count = batch->refs.count = batch->positions.count = batch->segments.count = 0;
    batch->tiles.count = batch->targets.count = batch->hits.count = batch->trials.count = 0;
    batch->merges.count = batch->rows.count = batch->ref_rows.count = batch->examples.count = 0;
    batch->longest_block = 0;
    batch->first_predictions = 0;
    if (batch->row_table.at) {
        memset(batch->row_table.at, 0, batch->row_table.count * sizeof(int32_t));
    }
    open_block(batch);
}

void tw_batch_next_block(tw_batch *batch) {
    if (batch->tiles.count > batch->open.tile) {
        batch->longest_block =
            TW_MAX(batch->longest_block, batch->positions.count - batch->open.position);
        open_block(batch);
    }
}

static bool grow_table(tw_batch *batch, int64_t least) {
    int64_t size = TW_MAX(batch->row_table.count, 256);
    while (size < least) {
        size *= 2;
    }
    if (!TW_ROOM(batch, row_table, size - batch->row_table.count)) {
        return false;
    }
    batch->row_table.count = (int32_t)size;
    memset(batch->row_table.at, 0, size * sizeof(int32_t));
    for (int32_t row = 0; row < batch->rows.count; row++) {
        *tw_batch_table_entry(batch, batch->rows.at[row].values) = row + 1;
    }
    return true;
}

bool tw_batch_reserve(tw_batch *batch, int64_t rows, int64_t targets) {
    int64_t entries = 3 * (batch->rows.count + rows);
    return !batch->pool.failed && TW_ROOM(batch, rows, rows) && TW_ROOM(batch, refs, rows) &&
           TW_ROOM(batch, ref_rows, rows) && TW_ROOM(batch, targets, targets) &&
           TW_ROOM(batch, hits, targets) && TW_ROOM(batch, trials, targets) &&
           (entries <= batch->row_table.count || grow_table(batch, entries));
}

void tw_batch_finish(tw_batch *batch, float rate) {
    if (batch->pool.failed || !TW_ROOM(batch, merges, batch->rows.count) ||
        !TW_ROOM(batch, scores, batch->targets.count)) {
        return;
    }
    /* The block that is still open has no examples, and never runs. */
    for (int32_t place = batch->open.ref + 1; place < batch->refs.count; place++) {
        batch->rows.at[batch->ref_rows.at[place]].blocks--;
    }
    /* The first slots take what each block drops. */
    batch->slot_count = tw_block_count(batch);
    float most = most_step(batch->task);
    for (tw_touched_row *row = batch->rows.at; row < batch->rows.at + batch->rows.count; row++) {
        float excess = rate * row->rate * row->load / most;
        row->rate *= rate / sqrtf(1 + excess * excess);
        row->first_slot = -1;
        if (row->blocks > 1 && row->rate > 0) {
            row->first_slot = batch->slot_count;
            batch->slot_count += row->blocks;
            TW_PUSH(batch, merges) = (tw_merge){row->values, row->first_slot, row->blocks};
        }
    }
    for (int32_t block = 0; block < tw_block_count(batch); block++) {
        int32_t blank = batch->blocks.at[block].ref;
        batch->refs.at[blank].slot = block;
        for (int32_t place = blank + 1; place < batch->blocks.at[block + 1].ref; place++) {
            tw_ref *ref = &batch->refs.at[place];
            const tw_touched_row *row = &batch->rows.at[batch->ref_rows.at[place]];
            int32_t slot = row->first_slot < 0 ? -1 : row->first_slot + ref->slot;
            ref->slot = row->rate > 0 ? slot : block;
            ref->rate = row->rate;
            ref->to = row->values;
        }
    }
}
