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

/* How many targets are scored at once: with the four lanes, eight chains of
 * multiply-adds, enough to hide their latency. */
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

INLINE void score_targets(const tw_tile_view *tile, int first, int count, float *scores) {
    vector sums[PAIR][TW_LANES] = {{{0}}};
    const float *targets[PAIR];
    UNROLLED for (int t = 0; t < count; t++) {
        targets[t] = tile->refs[tile->targets[first + t]].from;
    }
    for (size_t column = 0; column < (size_t)tile->width; column += FLOATS) {
        UNROLLED for (int lane = 0; lane < TW_LANES; lane++) {
            vector input = load(tile->inputs[lane].from + column);
            UNROLLED for (int t = 0; t < count; t++) {
                sums[t][lane] += input * load(targets[t] + column);
            }
        }
    }
    UNROLLED for (int t = 0; t < count; t++) {
        ((quad *)scores)[first + t] = add_pairs(add_pairs(fold(sums[t][0]), fold(sums[t][1])),
                                                add_pairs(fold(sums[t][2]), fold(sums[t][3])));
    }
}

TARGET static void score(const tw_tile_view *tile, float *scores) {
    int first = 0;
    for (; first + PAIR <= tile->target_count; first += PAIR) {
        score_targets(tile, first, PAIR, scores);
    }
    if (first < tile->target_count) {
        score_targets(tile, first, 1, scores);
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

INLINE void update_column(const tw_tile_view *tile, const float *gradients, bool replace,
                          size_t column) {
    const tw_ref *refs = tile->refs;
    vector inputs[TW_LANES];
    vector pulls[TW_LANES] = {{0}};
    UNROLLED for (int lane = 0; lane < TW_LANES; lane++) {
        inputs[lane] = load(tile->inputs[lane].from + column);
    }
    const int32_t *end = tile->targets + tile->target_count;
    for (const int32_t *place = tile->targets; place < end; place++, gradients += TW_LANES) {
        tw_ref target = refs[*place];
        vector value = load(target.from + column);
        vector push = gradients[0] * inputs[0];
        pulls[0] += gradients[0] * value;
        UNROLLED for (int lane = 1; lane < TW_LANES; lane++) {
            pulls[lane] += gradients[lane] * value;
            push += gradients[lane] * inputs[lane];
        }
        store(target.to + column, load(target.to + column) + target.rate * push);
    }
    UNROLLED for (int lane = 0; lane < TW_LANES; lane++) {
        float *to = tile->inputs[lane].to + column;
        vector step = tile->inputs[lane].rate * pulls[lane];
        if (!replace) {
            step += load(to);
        }
        store(to, step);
    }
}

TARGET static void update(const tw_tile_view *tile, const float *gradients, bool replace) {
    const tw_tile_view own = *tile;
    for (size_t column = 0; column < (size_t)own.width; column += FLOATS) {
        update_column(&own, gradients, replace, column);
    }
}

TARGET static void slide(float *sum, const float *entering, const float *leaving, const float *own,
                         float scale, const float *base, float base_scale, float *out, int width) {
    for (size_t column = 0; column < (size_t)width; column += FLOATS) {
        vector moved = load(sum + column) + load(entering + column) - load(leaving + column);
        vector value = scale * (moved - load(own + column)) + base_scale * load(base + column);
        store(sum + column, moved);
        store(out + column, value);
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

const tw_kernels KERNELS = {NAME, score, gradient, update, slide, add};
