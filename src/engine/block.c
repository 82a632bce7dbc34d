#include "engine/block.h"

#include <math.h>
#include <string.h>

static void fetch_ahead(tw_bench *bench, ptrdiff_t count) {
    for (; count > 0 && bench->ahead < bench->ahead_end; count--, bench->ahead++) {
        const tw_ref *ref = bench->ahead;
        if (ref->slot >= 0) {
            tw_prefetch(ref->from, bench->width);
        }
        bench->kernels->claim(ref->slot < 0 ? ref->from : tw_delta(bench, ref->slot), bench->width);
    }
}

void tw_block_expect(tw_bench *bench, const tw_batch *batch, int32_t block) {
    const tw_block *range = &batch->blocks.at[block];
    fetch_ahead(bench, bench->ahead_end - bench->ahead);
    bench->ahead = batch->refs.at + range[0].ref + 1;
    bench->ahead_end = batch->refs.at + range[1].ref;
    bench->ahead_per_tile =
        1 + (range[1].ref - range[0].ref) / (2 * (range[1].tile - range[0].tile));
}

static float *window_at(const tw_bench *bench, int32_t position) {
    return bench->windows + (size_t)position * bench->width;
}

/* A token is in its neighbours' windows just as they are in its own, so one kernel sums tokens on
 * the way forward and their windows' gradients on the way back. */
static void slide_segments(const tw_bench *bench, const tw_batch *batch, const tw_block *range,
                           bool forward) {
    int32_t position = range->position;
    float *window = bench->windows;
    for (int32_t index = range[0].segment; index < range[1].segment; index++) {
        tw_segment segment = batch->segments.at[index];
        const tw_ref *anchor = &batch->refs.at[segment.anchor];
        tw_place *places = bench->places + segment.window + 1;
        if (!forward && anchor->rate > 0) {
            bench->kernels->add(anchor->to, window, segment.length, anchor->rate, bench->width);
        }
        for (int32_t at = 0; at <= segment.window; at++) {
            places[-1 - at].summand = places[segment.length + at].summand = bench->zeros;
        }
        for (int32_t at = 0; at < segment.length; at++, position++, window += bench->width) {
            const tw_position *here = &batch->positions.at[position];
            const tw_ref *token = &batch->refs.at[here->ref];
            places[at] = forward ? (tw_place){token->from, window, here->scale, here->anchor_scale}
                                 : (tw_place){window, token->to, token->rate, 0};
        }
        bench->kernels->slide(&(tw_window_view){places, segment.length, segment.window,
                                                forward ? anchor->from : NULL, bench->width});
    }
}

void tw_block_load(tw_bench *bench, tw_batch *batch, int32_t block) {
    const tw_block *range = &batch->blocks.at[block];
    batch->refs.at[range->ref].from = bench->zeros;
    slide_segments(bench, batch, range, true);
}

typedef struct tile_view {
    tw_tile_view tile;
    tw_ref windows[TW_LANES];
} tile_view;

static inline void view_of(const tw_bench *bench, const tw_batch *batch, const tw_tile *tile,
                           tile_view *view) {
    view->tile.own = tile->has_own ? tile->own : NULL;
    view->tile.refs = batch->refs.at;
    view->tile.targets = batch->targets.at + tile->first_target;
    view->tile.target_count = tile->target_count;
    view->tile.width = bench->width;
    view->tile.spare = bench->spare;
    for (int lane = 0; lane < TW_LANES; lane++) {
        int32_t input = tile->inputs[lane];
        if (input >= 0) {
            view->tile.inputs[lane] = &batch->refs.at[input];
        } else {
            float *window = window_at(bench, -1 - input);
            view->windows[lane] = (tw_ref){.from = window, .to = window};
            view->tile.inputs[lane] = &view->windows[lane];
        }
    }
}

static void score_tile(tw_bench *bench, tw_batch *batch, const tw_tile *tile,
                       const tile_view *view) {
    fetch_ahead(bench, bench->ahead_per_tile);
    bench->kernels->score(&view->tile, (float *)(batch->scores.at + tile->first_target));
}

void tw_block_score(tw_bench *bench, tw_batch *batch, int32_t block) {
    const tw_block *range = &batch->blocks.at[block];
    for (const tw_tile *tile = batch->tiles.at + range[0].tile;
         tile < batch->tiles.at + range[1].tile; tile++) {
        tile_view view;
        view_of(bench, batch, tile, &view);
        score_tile(bench, batch, tile, &view);
    }
}

static void clear_deltas(const tw_bench *bench, tw_batch *batch, int32_t block) {
    const tw_block *range = &batch->blocks.at[block];
    for (tw_ref *ref = batch->refs.at + range[0].ref; ref < batch->refs.at + range[1].ref; ref++) {
        if (ref->slot >= 0) {
            ref->to = tw_delta(bench, ref->slot);
            memset(ref->to, 0, bench->width * sizeof(float));
        }
    }
}

void tw_block_update(tw_bench *bench, tw_batch *batch, int32_t block, bool scored) {
    const tw_block *range = &batch->blocks.at[block];
    clear_deltas(bench, batch, block);
    for (const tw_tile *tile = batch->tiles.at + range[0].tile;
         tile < batch->tiles.at + range[1].tile; tile++) {
        tile_view view;
        view_of(bench, batch, tile, &view);
        if (!scored) {
            score_tile(bench, batch, tile, &view);
        }
        float *scores = (float *)(batch->scores.at + tile->first_target);
        bench->kernels->gradient(scores, (const float *)(batch->hits.at + tile->first_target),
                                 (const float *)(batch->trials.at + tile->first_target),
                                 (size_t)tile->target_count * TW_LANES);
        fetch_ahead(bench, bench->ahead_per_tile);
        bench->kernels->update(&view.tile, scores, tile->inputs[0] < 0);
    }
    slide_segments(bench, batch, range, false);
}

double tw_block_loss(const tw_batch *batch, int32_t block) {
    const tw_block *range = &batch->blocks.at[block];
    double loss = 0;
    for (int32_t target = range[0].target; target < range[1].target; target++) {
        for (int lane = 0; lane < TW_LANES; lane++) {
            double score = batch->scores.at[target][lane];
            double trials = batch->trials.at[target][lane];
            if (trials > 0) {
                loss += trials * (fmax(score, 0) + log1p(exp(-fabs(score)))) -
                        batch->hits.at[target][lane] * score;
            }
        }
    }
    return loss;
}
