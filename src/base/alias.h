/* Drawing from a fixed discrete distribution in constant time (Walker's alias method).
 * GSL's version needs a gsl_rng and an allocation for each table; we keep one for each node. */
#ifndef TW_BASE_ALIAS_H
#define TW_BASE_ALIAS_H

#include "base/random.h"

typedef struct tw_alias {
    float keep; /* the chance that a draw landing here stays here */
    int32_t other;
} tw_alias;

/* Fills `table` from `count` weights that are not negative and not all zero. */
void tw_alias_build(tw_alias *table, const float *weights, int32_t count);

static inline int32_t tw_alias_draw(const tw_alias *table, int32_t count, tw_random *random) {
    int32_t slot = (int32_t)tw_random_below(random, count);
    /* A mask and not a branch, which would be guessed wrong after waiting for the table. */
    int32_t stays = -((float)(int32_t)(tw_random_bits(random) >> 40) * 0x1p-24F < table[slot].keep);
    return (slot & stays) | (table[slot].other & ~stays);
}

#endif
