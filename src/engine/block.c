#include "engine/block.h"

#include <math.h>
#include <string.h>

static void fetch_ahead(tw_bench *bench, ptrdiff_t count) {
    for (; count > 0 && bench->ahead < bench->ahead_end; count--, bench->ahead++) {
        const float *row = bench->ahead->from;
        for (int column = 0; column < bench->width; column += TW_LINE) {
            __builtin_prefetch(row + column, 0, 2);
        }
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

typedef struct segment_view {
    const tw_segment *segment;
    const tw_position *positions;
    const tw_ref *refs;
    float *windows;
} segment_view;

/* The rows that are summed: tokens on the way forward, their windows' gradients on the way back. */
static const float *summand(const tw_bench *bench, segment_view view, int32_t at, bool forward) {
    if (at < 0 || at >= view.segment->length) {
        return bench->zeros;
    }
    return forward ? view.refs[view.positions[at].ref].from
                   : view.windows + (size_t)at * bench->width;
}

/* A token is in its neighbours' windows just as they are in its own, so one running sum serves
 * both directions. */
static inline void slide_over(const tw_bench *bench, segment_view view, bool forward) {
    const tw_kernels *kernels = bench->kernels;
    const tw_ref *anchor = &view.refs[view.segment->anchor];
    int32_t reach = view.segment->window;
    int width = bench->width;
    memset(bench->sum, 0, width * sizeof(float));
    for (int32_t at = 0; at < reach; at++) {
        kernels->add(bench->sum, summand(bench, view, at, forward), 1, 1, width);
    }
    for (int32_t at = 0; at < view.segment->length; at++) {
        const tw_position *position = &view.positions[at];
        const tw_ref *token = &view.refs[position->ref];
        const float *entering = summand(bench, view, at + reach, forward);
        const float *leaving = summand(bench, view, at - reach - 1, forward);
        const float *own = summand(bench, view, at, forward);
        if (forward) {
            kernels->slide(bench->sum, entering, leaving, own, position->scale, anchor->from,
                           position->anchor_scale, view.windows + (size_t)at * width, width);
        } else {
            kernels->slide(bench->sum, entering, leaving, own, token->rate, token->to, 1, token->to,
                           width);
        }
    }
    if (!forward && anchor->rate > 0) {
        kernels->add(anchor->to, view.windows, view.segment->length, anchor->rate, width);
    }
}

static inline void slide_segments(const tw_bench *bench, const tw_batch *batch,
                                  const tw_block *range, bool forward) {
    int32_t position = 0;
    for (int32_t place = range[0].segment; place < range[1].segment; place++) {
        segment_view view = {&batch->segments.at[place],
                             batch->positions.at + range->position + position, batch->refs.at,
                             window_at(bench, position)};
        slide_over(bench, view, forward);
        position += view.segment->length;
    }
}

void tw_block_load(tw_bench *bench, tw_batch *batch, int32_t block) {
    const tw_block *range = &batch->blocks.at[block];
    batch->refs.at[range->ref].from = bench->zeros;
    slide_segments(bench, batch, range, true);
}

static tw_tile_view view_of(const tw_bench *bench, const tw_batch *batch, const tw_tile *tile) {
    tw_tile_view view = {.refs = batch->refs.at,
                         .targets = batch->targets.at + tile->first_target,
                         .target_count = tile->target_count,
                         .width = bench->width};
    for (int lane = 0; lane < TW_LANES; lane++) {
        int32_t input = tile->inputs[lane];
        if (input >= 0) {
            view.inputs[lane] = batch->refs.at[input];
        } else {
            float *window = window_at(bench, -1 - input);
            view.inputs[lane] = (tw_ref){.from = window, .to = window, .rate = 1};
        }
    }
    return view;
}

void tw_block_score(tw_bench *bench, tw_batch *batch, int32_t block) {
    const tw_block *range = &batch->blocks.at[block];
    for (int32_t place = range[0].tile; place < range[1].tile; place++) {
        const tw_tile *tile = &batch->tiles.at[place];
        tw_tile_view view = view_of(bench, batch, tile);
        fetch_ahead(bench, bench->ahead_per_tile);
        bench->kernels->score(&view, (float *)(batch->scores.at + tile->first_target));
    }
}

static void clear_deltas(const tw_bench *bench, tw_batch *batch, int32_t block) {
    const tw_block *range = &batch->blocks.at[block];
    for (tw_ref *ref = batch->refs.at + range[0].ref; ref < batch->refs.at + range[1].ref; ref++) {
        if (ref->slot >= 0) {
            ref->to = bench->deltas + (size_t)ref->slot * bench->width;
            memset(ref->to, 0, bench->width * sizeof(float));
        }
    }
}

void tw_block_update(tw_bench *bench, tw_batch *batch, int32_t block) {
    const tw_block *range = &batch->blocks.at[block];
    clear_deltas(bench, batch, block);
    bench->kernels->gradient((float *)(batch->scores.at + range->target),
                             (const float *)(batch->hits.at + range->target),
                             (const float *)(batch->trials.at + range->target),
                             (size_t)(range[1].target - range[0].target) * TW_LANES);
    for (int32_t place = range[0].tile; place < range[1].tile; place++) {
        const tw_tile *tile = &batch->tiles.at[place];
        tw_tile_view view = view_of(bench, batch, tile);
        fetch_ahead(bench, bench->ahead_per_tile);
        bench->kernels->update(&view, (const float *)(batch->scores.at + tile->first_target),
                               tile->inputs[0] < 0);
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
