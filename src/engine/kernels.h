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
    tw_ref inputs[TW_LANES];
    const tw_ref *refs;
    const int32_t *targets; /* places in `refs` */
    int target_count;
    int width;
} tw_tile_view;

typedef struct tw_kernels {
    const char *name;
    /* scores[target * TW_LANES + lane] = input · target */
    void (*score)(const tw_tile_view *tile, float *scores);
    /* values = hits - trials × sigmoid(values): the gradient of the log-likelihood. The count is a
     * multiple of TW_LANES. */
    void (*gradient)(float *values, const float *hits, const float *trials, size_t count);
    /* Steps inputs and targets along their gradients. With `replace`, an input's step is stored
     * at `to` instead of added there. */
    void (*update)(const tw_tile_view *tile, const float *gradients, bool replace);
    /* Moves a window on by one: sum += entering - leaving, then
     * out = scale × (sum - own) + base_scale × base. `base` may be `out`. */
    void (*slide)(float *sum, const float *entering, const float *leaving, const float *own,
                  float scale, const float *base, float base_scale, float *out, int width);
    /* row += scale × each of `count` rows that follow each other, in order. */
    void (*add)(float *row, const float *rows, int count, float scale, int width);
} tw_kernels;

/* The variants that this processor can run, fastest first; NULL past the last. */
const tw_kernels *tw_kernels_available(int index);

extern const tw_kernels tw_baseline_kernels;
extern const tw_kernels tw_avx2_kernels;
extern const tw_kernels tw_avx512_kernels;

#endif
