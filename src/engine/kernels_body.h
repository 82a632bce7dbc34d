/* Included once for each instruction set, with KERNELS (the table to define), NAME, FLOATS (in a
 * vector register) and TARGET (a function attribute) defined. */
#include "engine/kernels.h"

#include <string.h>

#define INLINE TARGET static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

typedef float vector __attribute__((vector_size(FLOATS * sizeof(float)), may_alias));
typedef float quad __attribute__((vector_size(TW_LANES * sizeof(float)), may_alias, aligned(4)));

#ifdef __clang__
#define MIX(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
typedef int quad_order __attribute__((vector_size(sizeof(quad))));
#define MIX(a, b, ...) __builtin_shuffle(a, b, (quad_order){__VA_ARGS__})
#endif

/* Inner loops take two targets, or two vectors of a row, at once: with the four lanes that makes
 * eight chains of multiply-adds, enough to hide their latency. */
enum { PAIR = 2 };

INLINE vector load(const float *at) {
    return *(const vector *)at;
}

INLINE void store(float *at, vector value) {
    *(vector *)at = value;
}

INLINE quad fold(vector value) {
    union {
        vector whole;
        quad parts[FLOATS / TW_LANES];
    } split = {value};
    quad sum = split.parts[0];
    UNROLLED for (int part = 1; part < FLOATS / TW_LANES; part++) {
        sum += split.parts[part];
    }
    return sum;
}

INLINE quad add_pairs(quad a, quad b) {
    return MIX(a, b, 0, 2, 4, 6) + MIX(a, b, 1, 3, 5, 7);
}

INLINE void store_sums(const vector sums[TW_LANES], float *scores) {
    *(quad *)scores =
        add_pairs(add_pairs(fold(sums[0]), fold(sums[1])), add_pairs(fold(sums[2]), fold(sums[3])));
}

/* The rows that each lane meets in an entry: its own target, or one that all share. */
INLINE const tw_ref *target_of(const tw_tile_view *tile, bool own, int entry, int lane) {
    return &tile->refs[own ? tile->own[lane] : tile->targets[entry]];
}

INLINE void score_entries(const tw_tile_view *tile, bool own, int first, int count, float *scores) {
    vector sums[PAIR][TW_LANES] = {{{0}}};
    for (size_t column = 0; column < (size_t)tile->width; column += FLOATS) {
        UNROLLED for (int lane = 0; lane < TW_LANES; lane++) {
            vector input = load(tile->inputs[lane]->from + column);
            UNROLLED for (int i = 0; i < count; i++) {
                const tw_ref *target = target_of(tile, own && i == 0, first + i, lane);
                sums[i][lane] += input * load(target->from + column);
            }
        }
    }
    UNROLLED for (int i = 0; i < count; i++) {
        store_sums(sums[i], scores + (size_t)(first + i) * TW_LANES);
    }
}

TARGET static void score(const tw_tile_view *tile, float *scores) {
    int first = 0;
    if (tile->own) {
        score_entries(tile, true, 0, PAIR, scores);
        first = PAIR;
    }
    for (; first + PAIR <= tile->target_count; first += PAIR) {
        score_entries(tile, false, first, PAIR, scores);
    }
    if (first < tile->target_count) {
        score_entries(tile, false, first, 1, scores);
    }
}

/* Within 2e-6 of the true value. */
INLINE vector sigmoid(vector x) {
    typedef int32_t integers __attribute__((vector_size(sizeof(vector))));
    const vector zero = {0};
    integers sign = (integers)x & INT32_MIN;
    integers large = (vector)((integers)x ^ sign) > zero + 20;
    x = (vector)((large & (sign | (integers)(zero + 20))) | (~large & (integers)x));
    /* exp(-x) = 2^whole × exp(rest) */
    integers biased = __builtin_convertvector(127.5F - x * 1.44269504F, integers);
    vector rest = -x - __builtin_convertvector(biased - 127, vector) * 0.693147181F;
    vector series = zero + 1 / 120.F;
    const float coefficients[] = {1 / 24.F, 1 / 6.F, 1 / 2.F, 1, 1};
    UNROLLED for (int term = 0; term < 5; term++) {
        series = series * rest + coefficients[term];
    }
    return 1 / (1 + (vector)(biased << 23) * series);
}

INLINE void gradient_run(float *values, const float *hits, const float *trials, size_t count) {
    vector value = {0};
    vector hit = {0};
    vector trial = {0};
    memcpy(&value, values, count * sizeof(float));
    memcpy(&hit, hits, count * sizeof(float));
    memcpy(&trial, trials, count * sizeof(float));
    value = hit - trial * sigmoid(value);
    memcpy(values, &value, count * sizeof(float));
}

TARGET static void gradient(float *values, const float *hits, const float *trials, size_t count) {
    size_t done = 0;
    for (; done + FLOATS <= count; done += FLOATS) {
        gradient_run(values + done, hits + done, trials + done, FLOATS);
    }
    for (; done < count; done += TW_LANES) {
        gradient_run(values + done, hits + done, trials + done, TW_LANES);
    }
}

INLINE void push_entries(const tw_tile_view *tile, bool own, int first, int count,
                         const float *gradients) {
    const float *inputs[TW_LANES];
    float *to[PAIR][TW_LANES];
    float steps[PAIR][TW_LANES];
    UNROLLED for (int lane = 0; lane < TW_LANES; lane++) {
        inputs[lane] = tile->inputs[lane]->from;
        UNROLLED for (int i = 0; i < count; i++) {
            const tw_ref *target = target_of(tile, own && i == 0, first + i, lane);
            to[i][lane] = target->to;
            steps[i][lane] = target->rate * gradients[(first + i) * TW_LANES + lane];
        }
    }
    for (size_t column = 0, width = tile->width; column < width; column += FLOATS) {
        vector x[TW_LANES];
        UNROLLED for (int lane = 0; lane < TW_LANES; lane++) {
            x[lane] = load(inputs[lane] + column);
        }
        UNROLLED for (int i = 0; i < count; i++) {
            vector sum = load(to[i][0] + column);
            UNROLLED for (int lane = 0; lane < TW_LANES; lane++) {
                if (own && i == 0) {
                    store(to[i][lane] + column,
                          load(to[i][lane] + column) + steps[i][lane] * x[lane]);
                } else {
                    sum += steps[i][lane] * x[lane];
                }
            }
            if (!own || i > 0) {
                store(to[i][0] + column, sum);
            }
        }
    }
}

INLINE void pull_entry(const tw_tile_view *tile, bool own, int entry, const float *gradients,
                       size_t column, int count, vector pulls[TW_LANES][PAIR]) {
    UNROLLED for (int lane = 0; lane < TW_LANES; lane++) {
        const float *target = target_of(tile, own, entry, lane)->from + column;
        UNROLLED for (int i = 0; i < count; i++) {
            pulls[lane][i] +=
                gradients[entry * TW_LANES + lane] * load(target + (size_t)i * FLOATS);
        }
    }
}

INLINE void pull_columns(const tw_tile_view *tile, const float *gradients, size_t column,
                         int count) {
    vector pulls[TW_LANES][PAIR] = {{{0}}};
    if (tile->own) {
        pull_entry(tile, true, 0, gradients, column, count, pulls);
    }
    for (int entry = tile->own != NULL; entry < tile->target_count; entry++) {
        pull_entry(tile, false, entry, gradients, column, count, pulls);
    }
    UNROLLED for (size_t lane = 0; lane < TW_LANES; lane++) {
        UNROLLED for (int i = 0; i < count; i++) {
            store(tile->spare + lane * tile->width + column + (size_t)i * FLOATS, pulls[lane][i]);
        }
    }
}

/* The inputs' gradients wait in the spare rows while the targets move: if either side saw the
 * other's step, their lengths would feed each other and grow without bound. */
TARGET static void update(const tw_tile_view *shared, const float *gradients, bool replace) {
    /* A copy, which the stores to rows cannot be suspected of changing. */
    const tw_tile_view tile = *shared;
    size_t width = tile.width;
    size_t column = 0;
    for (; column + (size_t)PAIR * FLOATS <= width; column += (size_t)PAIR * FLOATS) {
        pull_columns(&tile, gradients, column, PAIR);
    }
    if (column < width) {
        pull_columns(&tile, gradients, column, 1);
    }
    int first = 0;
    if (tile.own) {
        push_entries(&tile, true, 0, PAIR, gradients);
        first = PAIR;
    }
    for (; first + PAIR <= tile.target_count; first += PAIR) {
        push_entries(&tile, false, first, PAIR, gradients);
    }
    if (first < tile.target_count) {
        push_entries(&tile, false, first, 1, gradients);
    }
    for (size_t lane = 0; lane < TW_LANES; lane++) {
        const tw_ref input = *tile.inputs[lane];
        const float *pull = tile.spare + lane * width;
        if (replace) {
            memcpy(input.to, pull, width * sizeof(float));
        }
        for (column = 0; !replace && column < width; column += FLOATS) {
            store(input.to + column, load(input.to + column) + input.rate * load(pull + column));
        }
    }
}

/* The running sum of this many vectors stays in registers. */
enum { STRIP = 4 };

INLINE void slide_strip(const tw_window_view *window, bool has_base, size_t column, int count) {
    const tw_place *place = window->places;
    ptrdiff_t reach = window->reach;
    vector sums[STRIP] = {{0}};
    vector bases[STRIP] = {{0}};
    UNROLLED for (int i = 0; i < count && has_base; i++) {
        bases[i] = load(window->base + column + (size_t)i * FLOATS);
    }
    for (ptrdiff_t ahead = 0; ahead < reach; ahead++) {
        UNROLLED for (int i = 0; i < count; i++) {
            sums[i] += load(place[ahead].summand + column + (size_t)i * FLOATS);
        }
    }
    for (const tw_place *end = place + window->length; place < end; place++) {
        const tw_place here = *place;
        const float *entering = place[reach].summand;
        const float *leaving = place[-reach - 1].summand;
        UNROLLED for (int i = 0; i < count; i++) {
            size_t at = column + (size_t)i * FLOATS;
            sums[i] += load(entering + at) - load(leaving + at);
            vector start = {0};
            if (has_base) {
                start = here.base_scale * bases[i];
            } else {
                start = load(here.out + at);
            }
            store(here.out + at, start + here.scale * (sums[i] - load(here.summand + at)));
        }
    }
}

INLINE void slide_strips(const tw_window_view *window, bool has_base) {
    size_t column = 0;
    size_t width = window->width;
    for (; column + (size_t)STRIP * FLOATS <= width; column += (size_t)STRIP * FLOATS) {
        slide_strip(window, has_base, column, STRIP);
    }
    for (; column < width; column += TW_LINE) {
        slide_strip(window, has_base, column, TW_LINE / FLOATS);
    }
}

TARGET static void slide(const tw_window_view *shared) {
    const tw_window_view window = *shared;
    if (window.base) {
        slide_strips(&window, true);
    } else {
        slide_strips(&window, false);
    }
}

TARGET static void add(float *row, const float *rows, int count, float scale, int width) {
    for (size_t column = 0; column < (size_t)width; column += FLOATS) {
        vector sum = {0};
        for (size_t i = 0; i < (size_t)count; i++) {
            sum += load(rows + i * width + column);
        }
        store(row + column, load(row + column) + scale * sum);
    }
}

TARGET static void claim(const float *row, int width) {
    for (int column = 0; column < width; column += TW_LINE) {
        __builtin_prefetch(row + column, 1, 2);
    }
}

const tw_kernels KERNELS = {NAME, score, gradient, update, slide, add, claim};
