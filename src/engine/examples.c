#include "engine/examples.h"

/* The tokens in batch->kept: those from `begin` to `end` make examples, the rest are context. */
typedef struct span {
    int32_t begin;
    int32_t end;
    int32_t anchor;
} span;

static int32_t draw_window(tw_batch *batch) {
    const tw_task *task = batch->task;
    return task->shrink_window ? 1 + (int32_t)tw_random_below(&batch->random, task->window)
                               : task->window;
}

/* Starts a tile of blank lanes, with room for that many predictions. NULL if memory ran out. */
static tw_tile *open_tile(tw_batch *batch, int32_t predictions) {
    const tw_loss *loss = &batch->task->loss;
    int64_t targets = (int64_t)predictions * loss->most_per_prediction + loss->most_per_tile;
    if (!TW_ROOM(batch, tiles, 1) || !tw_batch_reserve(batch, targets + TW_LANES, targets)) {
        return NULL;
    }
    int32_t blank = batch->open.ref;
    TW_PUSH(batch, tiles) = (tw_tile){.inputs = {blank, blank, blank, blank},
                                      .own = {blank, blank, blank, blank},
                                      .first_target = batch->targets.count};
    return &batch->tiles.at[batch->tiles.count - 1];
}

static void close_tile(tw_batch *batch, tw_tile *tile, tw_lanes predictions) {
    if (batch->task->loss.close_tile) {
        batch->task->loss.close_tile(batch, predictions);
    }
    tile->target_count = batch->targets.count - tile->first_target;
    if (batch->open.tile == 0) {
        batch->first_predictions += tw_lanes_sum(predictions);
    }
}

/* Neighbouring tokens share a tile, and with it most of their windows. */
static void add_skipgrams(tw_batch *batch, span piece) {
    typedef int32_t offsets __attribute__((vector_size(sizeof(tw_lanes))));
    const tw_task *task = batch->task;
    const int32_t *tokens = batch->kept.at;
    for (int32_t first = piece.begin; first < piece.end && batch->kept.count > 1;
         first += TW_LANES) {
        int32_t lanes = TW_MIN(TW_LANES, piece.end - first);
        int32_t window = task->weigh_window ? task->window : draw_window(batch);
        float slope = task->weigh_window ? 1 / (float)window : 0;
        int32_t low = TW_MAX(0, first - window);
        int32_t high = TW_MIN(batch->kept.count, first + lanes + window);
        tw_tile *tile = open_tile(batch, high - low);
        if (!tile) {
            return;
        }
        offsets places = (offsets){0, 1, 2, 3} + first;
        tw_lanes predictions = {0};
        for (int32_t other = low; other < high; other++) {
            offsets apart = places - other;
            apart = (apart ^ (apart < 0)) - (apart < 0);
            offsets near = (apart != 0) & (apart <= window) & (places < piece.end);
            tw_lanes weights = __builtin_convertvector(-near, tw_lanes) *
                               (1 - slope * __builtin_convertvector(apart - 1, tw_lanes));
            task->loss.predict(batch, tokens[other], weights);
            predictions += weights;
        }
        for (int lane = 0; lane < lanes; lane++) {
            tw_touched_row *row = tw_batch_touch(batch, &task->tokens, tokens[first + lane]);
            row->load += predictions[lane];
            tile->inputs[lane] = row->ref;
        }
        close_tile(batch, tile, predictions);
    }
}

static int32_t touch_anchor(tw_batch *batch, span piece) {
    if (piece.anchor == TW_NO_ANCHOR) {
        return batch->open.ref;
    }
    tw_touched_row *row = tw_batch_touch(batch, &batch->task->anchors, piece.anchor);
    row->load += (float)(piece.end - piece.begin);
    return row->ref;
}

static void add_anchor_examples(tw_batch *batch, span piece) {
    int32_t anchor = touch_anchor(batch, piece);
    for (int32_t at = piece.begin; at < piece.end; at++) {
        TW_PUSH(batch, examples) = (tw_example){anchor, batch->kept.at[at]};
    }
}

static void add_window_examples(tw_batch *batch, span piece) {
    const tw_task *task = batch->task;
    int32_t length = batch->kept.count;
    if (!TW_ROOM(batch, segments, 1) || !TW_ROOM(batch, positions, length)) {
        return;
    }
    int32_t blank = batch->open.ref;
    int32_t drawn = draw_window(batch);
    int32_t window = TW_MIN(drawn, length - 1);
    int32_t anchor = touch_anchor(batch, piece);
    int32_t first = batch->positions.count;
    tw_position *positions = batch->positions.at + first;
    TW_PUSH(batch, segments) = (tw_segment){length, window, anchor};
    for (int32_t at = 0; at < length; at++) {
        int32_t ref = blank;
        if (task->dropout == 0 || tw_random_unit(&batch->random) >= task->dropout) {
            tw_touched_row *row = tw_batch_touch(batch, &task->tokens, batch->kept.at[at]);
            row->load += (float)(2 * window);
            ref = row->ref;
        }
        TW_PUSH(batch, positions) = (tw_position){ref, 0, 0};
    }
    int32_t present = 0;
    for (int32_t at = -window; at < piece.end; at++) {
        present += at + window < length && positions[at + window].ref != blank;
        present -= at > window && positions[at - window - 1].ref != blank;
        if (at < piece.begin) {
            continue;
        }
        int32_t others = present - (positions[at].ref != blank);
        int32_t parts = others + (anchor != blank);
        if (parts > 0) {
            float scale = task->sum_context ? 1 : 1 / (float)parts;
            positions[at].scale = positions[at].anchor_scale = scale;
            int32_t input = -1 - (first + at - batch->open.position);
            TW_PUSH(batch, examples) = (tw_example){input, batch->kept.at[at]};
        }
    }
}

/* A tile takes its examples from far apart in the block, so that examples which are alike do not
 * also share their negatives. */
static void tile_examples(tw_batch *batch) {
    int32_t count = batch->examples.count;
    int32_t tiles = (count + TW_LANES - 1) / TW_LANES;
    for (int32_t first = 0; first < tiles; first++) {
        tw_tile *tile = open_tile(batch, TW_LANES);
        if (!tile) {
            break;
        }
        int32_t items[TW_LANES];
        int lanes = 0;
        for (int32_t at = first; at < count; lanes++, at += tiles) {
            tile->inputs[lanes] = batch->examples.at[at].input;
            items[lanes] = batch->examples.at[at].item;
        }
        batch->task->loss.predict_each(batch, items, lanes);
        tw_lanes predictions = tw_first_lanes(lanes);
        close_tile(batch, tile, predictions);
    }
    batch->examples.count = 0;
}

void tw_close_block(tw_batch *batch) {
    tile_examples(batch);
    tw_batch_next_block(batch);
}

static int32_t keep_tokens(tw_batch *batch, const int32_t *tokens, int64_t begin, int64_t end) {
    const float *keep = batch->task->keep;
    for (int64_t at = begin; at < end; at++) {
        int32_t token = tokens[at];
        if (!keep || keep[token] >= 1 || tw_random_unit(&batch->random) < keep[token]) {
            TW_PUSH(batch, kept) = token;
        }
    }
    return batch->kept.count;
}

void tw_add_piece(tw_batch *batch, const tw_sequence *sequence, int64_t piece) {
    const tw_task *task = batch->task;
    int64_t pieces = tw_piece_count(sequence->length);
    int64_t begin = pieces > 1 ? sequence->length * piece / pieces : 0;
    int64_t end = pieces > 1 ? sequence->length * (piece + 1) / pieces : sequence->length;
    int64_t reach = task->shape == TW_ANCHOR_PREDICTS_TOKEN ? 0 : task->window;
    int64_t low = TW_MAX(0, begin - reach);
    int64_t high = TW_MIN(sequence->length, end + reach);
    batch->kept.count = 0;
    if (!TW_ROOM(batch, kept, high - low) || !TW_ROOM(batch, examples, high - low) ||
        !tw_batch_reserve(batch, high - low + 1, 0)) {
        return;
    }
    span kept = {.anchor = sequence->anchor};
    kept.begin = keep_tokens(batch, sequence->tokens, low, begin);
    kept.end = keep_tokens(batch, sequence->tokens, begin, end);
    keep_tokens(batch, sequence->tokens, end, high);
    if (kept.begin == kept.end) {
        return;
    }
    if (task->shape == TW_TOKEN_PREDICTS_WINDOW) {
        add_skipgrams(batch, kept);
    } else if (task->shape == TW_ANCHOR_PREDICTS_TOKEN) {
        add_anchor_examples(batch, kept);
    } else {
        add_window_examples(batch, kept);
    }
    batch->block_tokens += kept.end - kept.begin;
    if (batch->block_tokens >= TW_BLOCK_TOKENS) {
        tw_close_block(batch);
    }
}

void tw_add_sequence(tw_batch *batch, const tw_sequence *sequence) {
    for (int64_t piece = 0; piece < tw_piece_count(sequence->length); piece++) {
        tw_add_piece(batch, sequence, piece);
    }
}
