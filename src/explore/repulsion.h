/* The push of every point on every other in t-SNE, by the method of Barnes and Hut. The points of
 * a leaf share one walk of the tree, which turns the sums into long vector loops. */
#ifndef TW_EXPLORE_REPULSION_H
#define TW_EXPLORE_REPULSION_H

#include "explore/pca.h"

typedef struct tw_repulsion tw_repulsion;

/* For `count` points. NULL, with pool->failed set, if memory ran out. */
tw_repulsion *tw_repulsion_new(tw_pool *pool, int32_t count);

/* Regroups the points by where they now are. Stale groups cost time, never accuracy. */
void tw_repulsion_regroup(const tw_context *context, tw_repulsion *tree, const tw_point *points);

/* With w = 1 / (1 + distance²), sets pushes[i] to the sum over j of w² (points[i] − points[j]), and
 * returns the sum of w over all ordered pairs of different points. */
double tw_repulsion_sum(const tw_context *context, tw_repulsion *tree, const tw_point *points,
                        tw_point *pushes);

#endif
