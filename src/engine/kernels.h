/* The engine's arithmetic, written once in kernels_body.h and compiled for each instruction set. */
#ifndef TW_ENGINE_KERNELS_H
#define TW_ENGINE_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A tile scores TW_LANES inputs against a list of targets, so that each loaded value is used
 * several times. Rows are aligned to, and zero-padded to a multiple of, TW_LINE floats. */
enum { TW_LANES = 4, TW_LINE = 16 };

/* A row as one block sees it: read at `from`, with `rate` times its gradient added at `to`. */
typedef struct tw_ref {
    const float *from;
    float *to;
    float rate;
    int32_t slot; /* which delta `to` is; negative for the row itself */
} tw_ref;

typedef struct tw_tile_view {
    const tw_ref *inputs[TW_LANES];
    /* Each lane's own target, which no other lane meets; or NULL. They stand in for the
     * first of `targets`, of which there are then at least two. */
    const int32_t *own;
    const tw_ref *refs;
    const int32_t *targets; /* places in `refs` */
    int target_count;
    float *spare; /* TW_LANES rows to work in */
    int width;
} tw_tile_view;

/* One place in a sequence, for summing the places around it. */
typedef struct tw_place {
    const float *summand;
    float *out;
    float scale;
    float base_scale;
} tw_place;

typedef struct tw_window_view {
    /* Padded with places whose summand is zeros: reach + 1 before them, and reach after. */
    const tw_place *places;
    int length;
    int reach;
    const float *base;
    int width;
} tw_window_view;

typedef struct tw_kernels {
    const char *name;
    /* scores[target * TW_LANES + lane] = input · target */
    void (*score)(const tw_tile_view *tile, float *scores);
    /* values = hits - trials × sigmoid(values): the gradient of the log-likelihood. The count is a
     * multiple of TW_LANES. */
    void (*gradient)(float *values, const float *hits, const float *trials, size_t count);
    /* Steps inputs and targets along their gradients. With `replace`, an input's gradient is stored
     * at `to`, whatever its rate. */
    void (*update)(const tw_tile_view *tile, const float *gradients, bool replace);
    /* With s the sum of the other summands within reach of a place, sets
     * out = scale × s + base_scale × base; or without a base, adds scale × s to out. */
    void (*slide)(const tw_window_view *window);
    /* row += scale × each of `count` rows that follow each other, in order. */
    void (*add)(float *row, const float *rows, int count, float scale, int width);
    /* Starts fetching a row for writing. Otherwise the first write would wait for other cores to
     * give up their copies. */
    void (*claim)(const float *row, int width);
} tw_kernels;

static inline void tw_prefetch(const float *values, int count) {
    for (int at = 0; at < count; at += TW_LINE) {
        __builtin_prefetch(values + at, 0, 2);
    }
}

/* The variants that this processor can run, fastest first; NULL past the last. */
const tw_kernels *tw_kernels_available(int index);

extern const tw_kernels tw_baseline_kernels;
extern const tw_kernels tw_avx2_kernels;
extern const tw_kernels tw_avx512_kernels;

#endif
