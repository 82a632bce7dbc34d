/* The two halves of link prediction: hiding edges, and judging a ranking of pairs. */
#ifndef TW_EVAL_LINKS_H
#define TW_EVAL_LINKS_H

#include "network/graph.h"

typedef struct tw_link_split {
    tw_graph kept;
    int64_t kept_count;   /* pairs of nodes, whatever their direction */
    int64_t hidden_count; /* and as many non-edges */
    tw_edge *hidden;
    tw_edge *non_edges;
} tw_link_split;

/* Keeps that share of the linked pairs, but at least one and not all. Each non-edge joins an end
 * of its hidden edge, where one has room, to another node that has edges. */
tw_status tw_split_links(tw_context *context, tw_pool *pool, const tw_graph *graph, double keep,
                         uint64_t seed, tw_link_split *split);

/* The area under the ROC curve, where a tie counts half, and the average precision, where tied
 * pairs enter together. Sorts both arrays. */
void tw_judge_ranking(float *positives, float *negatives, int64_t count, double *auc,
                      double *average_precision);

#endif
