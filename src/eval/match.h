/* Finding the vectors of a network's nodes by id. */
#ifndef TW_EVAL_MATCH_H
#define TW_EVAL_MATCH_H

#include "network/network.h"
#include "network/vectors.h"

typedef struct tw_matches {
    int32_t count;
    int32_t *nodes; /* ascending */
    int32_t *rows;  /* each node's row among the vectors */
} tw_matches;

typedef enum tw_node_kind { TW_LABELLED_NODES, TW_EVERY_NODE } tw_node_kind;

/* Pairs the nodes of that kind with their rows. One without a vector is an error, unless
 * `skip_missing`. NULL `vectors` stands for a matrix with a row for each node. */
tw_status tw_match(tw_context *context, tw_pool *pool, const tw_vectors *vectors,
                   const tw_network *network, tw_node_kind kind, bool skip_missing,
                   tw_matches *matches);

#endif
