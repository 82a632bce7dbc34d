/* Random streams. Seed one for each unit of work, never for each thread. */
#ifndef TW_BASE_RANDOM_H
#define TW_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* SplitMix64 (Steele, Lea and Flood, 2014): free to seed, which millions of streams need. */
typedef struct tw_random {
    uint64_t state;
} tw_random;

static inline uint64_t tw_random_bits(tw_random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* The seed of part number `part` of the work that `seed` governs. */
static inline uint64_t tw_subseed(uint64_t seed, uint64_t part) {
    tw_random outer = {seed};
    tw_random inner = {tw_random_bits(&outer) ^ part};
    return tw_random_bits(&inner);
}

static inline tw_random tw_random_stream(uint64_t seed, uint64_t part) {
    return (tw_random){tw_subseed(seed, part)};
}

/* Uniform on 0 .. bound - 1. */
static inline int64_t tw_random_below(tw_random *random, int64_t bound) {
    __extension__ typedef unsigned __int128 product;
    return (int64_t)(((product)tw_random_bits(random) * (uint64_t)bound) >> 64);
}

/* Uniform on [0, 1). */
static inline double tw_random_unit(tw_random *random) {
    return (double)(int64_t)(tw_random_bits(random) >> 11) * 0x1p-53;
}

static inline void tw_shuffle(tw_random *random, int32_t *items, size_t count) {
    for (size_t left = count; left > 1; left--) {
        int64_t chosen = tw_random_below(random, (int64_t)left);
        int32_t item = items[chosen];
        items[chosen] = items[left - 1];
        items[left - 1] = item;
    }
}

/* Item `index` of a shuffle of 0 .. count - 1 that is never stored: scrambles the bits, one to
 * one, until the result is in range. */
static inline int64_t tw_shuffled(uint64_t seed, int64_t index, int64_t count) {
    int bits = 64 - __builtin_clzll((uint64_t)count);
    uint64_t mask = UINT64_MAX >> (64 - bits);
    uint64_t value = (uint64_t)index;
    do {
        for (int round = 0; round < 3; round++) {
            value = ((value + (seed >> (20 * round))) * 0x9e3779b97f4a7c15U) & mask;
            value ^= value >> (bits / 2 + 1);
        }
    } while (value >= (uint64_t)count);
    return (int64_t)value;
}

#endif
