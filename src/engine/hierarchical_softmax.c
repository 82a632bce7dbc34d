/* Hierarchical softmax: an item is predicted by the turns on its path through a Huffman tree. */
#include "engine/batch.h"

#include <stdlib.h>

static void predict(tw_batch *batch, int32_t item, tw_lanes weights) {
    const tw_loss *loss = &batch->task->loss;
    for (int64_t up = loss->parents[item]; up >= 0; up = loss->parents[loss->items + up / 2]) {
        tw_touched_row *row = tw_batch_touch(batch, &batch->task->outputs, (int32_t)(up / 2));
        tw_batch_add_trials(batch, row, weights * (float)(up % 2), weights);
    }
}

static void predict_each(tw_batch *batch, const int32_t *items, int lanes) {
    for (int lane = 0; lane < lanes; lane++) {
        predict(batch, items[lane], tw_first_lanes(lane + 1) - tw_first_lanes(lane));
    }
}

typedef struct subtree {
    double count;
    int64_t node;
    int height;
} subtree;

static int rarest_first(const void *first, const void *second) {
    const subtree *a = first;
    const subtree *b = second;
    if (a->count != b->count) {
        return a->count < b->count ? -1 : 1;
    }
    return a->node < b->node ? -1 : 1;
}

tw_status tw_hierarchical_softmax(tw_context *context, tw_pool *pool, const float *counts,
                                  int32_t items, tw_loss *loss) {
    TW_SCRATCH(scratch);
    int64_t nodes = 2 * (int64_t)items - 1;
    subtree *trees = TW_NEW(&scratch, subtree, nodes);
    int64_t *parents = TW_NEW(pool, int64_t, nodes);
    if (!trees || !parents) {
        return tw_out_of_memory(context);
    }
    for (int32_t item = 0; item < items; item++) {
        trees[item] = (subtree){counts[item], item, 0};
    }
    qsort(trees, items, sizeof *trees, rarest_first);
    /* Joined trees come out in order too, so the two rarest are at the heads of two queues. */
    for (int64_t made = items, leaf = 0, inner = items; made < nodes; made++) {
        trees[made].node = made;
        for (int side = 0; side < 2; side++) {
            bool from_leaves =
                leaf < items && (inner == made || trees[leaf].count <= trees[inner].count);
            const subtree *child = &trees[from_leaves ? leaf++ : inner++];
            parents[child->node] = 2 * (made - items) + side;
            trees[made].count += child->count;
            trees[made].height = TW_MAX(trees[made].height, child->height + 1);
        }
    }
    parents[nodes - 1] = -1;
    *loss = (tw_loss){.predict = predict,
                      .predict_each = predict_each,
                      .most_per_prediction = trees[nodes - 1].height,
                      .items = items,
                      .variety = (float)items,
                      .parents = parents};
    return TW_OK;
}
