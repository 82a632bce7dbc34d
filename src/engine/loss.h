/* Losses. Each turns "these lanes predict that item" into yes-or-no trials on output rows. */
#ifndef TW_ENGINE_LOSS_H
#define TW_ENGINE_LOSS_H

#include "base/alias.h"
#include "base/pool.h"
#include "engine/kernels.h"

/* In the order of the choices of --loss. */
typedef enum tw_loss_kind { TW_NEGATIVE_SAMPLING, TW_HIERARCHICAL_SOFTMAX } tw_loss_kind;

/* A weight for each lane of a tile. */
typedef float tw_lanes __attribute__((vector_size(TW_LANES * sizeof(float))));

static inline tw_lanes tw_first_lanes(int count) {
    static const tw_lanes firsts[] = {{0}, {1}, {1, 1}, {1, 1, 1}, {1, 1, 1, 1}};
    return firsts[count];
}

struct tw_batch;

typedef struct tw_loss {
    void (*predict)(struct tw_batch *batch, int32_t item, tw_lanes weights);
    /* The first `lanes` lanes predict one item each, as a tile's only predictions. */
    void (*predict_each)(struct tw_batch *batch, const int32_t *items, int lanes);
    /* Ends a tile, given how many predictions each lane made. May be NULL. */
    void (*close_tile)(struct tw_batch *batch, tw_lanes predictions);
    int most_per_prediction; /* output rows that each may add to a tile */
    int most_per_tile;
    int32_t items;
    float variety; /* how many equally likely items would be as varied */
    /* Negative sampling. */
    int negatives;
    tw_alias *noise;
    /* Hierarchical softmax: for each leaf, then each inner node, 2 × parent + side; -1 at the root.
     */
    int64_t *parents;
} tw_loss;

/* `counts` says how often each item occurs; at least one does. Both losses use the output rows
 * below `items`. A tile `draws` that many rows, which its predictions share, weighted so that each
 * prediction has `negatives` in all. */
tw_status tw_negative_sampling(tw_context *context, tw_pool *pool, const float *counts,
                               int32_t items, int negatives, int draws, tw_loss *loss);
tw_status tw_hierarchical_softmax(tw_context *context, tw_pool *pool, const float *counts,
                                  int32_t items, tw_loss *loss);

#endif
