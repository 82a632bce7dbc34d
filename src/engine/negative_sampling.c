/* Negative sampling (Mikolov et al., 2013), with the negatives shared by the lanes of a tile. */
#include "engine/batch.h"

#include <math.h>

static void predict(tw_batch *batch, int32_t item, tw_lanes weights) {
    tw_batch_add_trials(batch, tw_batch_touch(batch, &batch->task->outputs, item), weights,
                        weights);
}

static void predict_each(tw_batch *batch, const int32_t *items, int lanes) {
    tw_tile *tile = &batch->tiles.at[batch->tiles.count - 1];
    tile->has_own = true;
    for (int lane = 0; lane < lanes; lane++) {
        tw_touched_row *row = tw_batch_touch(batch, &batch->task->outputs, items[lane]);
        row->load += 1;
        tile->own[lane] = row->ref;
    }
    TW_PUSH(batch, targets) = batch->open.ref;
    TW_PUSH(batch, hits) = tw_first_lanes(lanes);
    TW_PUSH(batch, trials) = tw_first_lanes(lanes);
}

/* A block draws negatives for its first few tiles, and its later tiles take them in turn. Each
 * new row costs a trip to memory, which takes longer than the arithmetic on it. */
static tw_touched_row *next_negative(tw_batch *batch) {
    const tw_loss *loss = &batch->task->loss;
    int32_t drawing_tiles = batch->task->weigh_window                        ? 10
                            : batch->task->shape == TW_TOKEN_PREDICTS_WINDOW ? 6
                                                                             : 3;
    int32_t most = drawing_tiles * loss->most_per_tile;
    if (batch->noise.count < most && TW_ROOM(batch, noise, 1)) {
        int32_t item = tw_alias_draw(loss->noise, loss->items, &batch->random);
        tw_touched_row *row = tw_batch_touch(batch, &batch->task->outputs, item);
        TW_PUSH(batch, noise) = (int32_t)(row - batch->rows.at);
        return row;
    }
    batch->next_noise = batch->next_noise < batch->noise.count ? batch->next_noise : 0;
    return batch->rows.at + (batch->noise.count > 0 ? batch->noise.at[batch->next_noise++] : 0);
}

static void close_tile(tw_batch *batch, tw_lanes predictions) {
    const tw_loss *loss = &batch->task->loss;
    tw_lanes trials = predictions * ((float)loss->negatives / (float)loss->most_per_tile);
    for (int i = 0; i < loss->most_per_tile; i++) {
        tw_batch_add_trials(batch, next_negative(batch), (tw_lanes){0}, trials);
    }
}

tw_status tw_negative_sampling(tw_context *context, tw_pool *pool, const float *counts,
                               int32_t items, int negatives, int draws, tw_loss *loss) {
    TW_SCRATCH(scratch);
    float *weights = TW_NEW(&scratch, float, items);
    *loss = (tw_loss){.predict = predict,
                      .predict_each = predict_each,
                      .close_tile = close_tile,
                      .most_per_prediction = 1,
                      .most_per_tile = draws,
                      .items = items,
                      .negatives = negatives,
                      .noise = TW_NEW(pool, tw_alias, items)};
    if (!weights || !loss->noise) {
        return tw_out_of_memory(context);
    }
    double sum = 0;
    double squares = 0;
    for (int32_t item = 0; item < items; item++) {
        weights[item] = powf(counts[item], 0.75F);
        sum += weights[item];
        squares += (double)weights[item] * weights[item];
    }
    loss->variety = (float)(sum * sum / squares);
    tw_alias_build(loss->noise, weights, items);
    return TW_OK;
}
