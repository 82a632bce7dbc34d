/* The parts of a network. */
#ifndef TW_NETWORK_NETWORK_H
#define TW_NETWORK_NETWORK_H

#include <textwalk/network.h>

#include "base/names.h"
#include "network/graph.h"

#include <stdatomic.h>

typedef struct tw_texts {
    int32_t count;
    const char **of; /* UTF-8 for each node; "" if it has none */
} tw_texts;

typedef struct tw_labels {
    tw_names classes;
    int64_t *offsets; /* node count + 1 */
    int32_t *of;      /* each node's classes, ascending */
} tw_labels;

struct tw_network {
    tw_pool pool; /* owns this struct too */
    atomic_int references;
    tw_names ids;
    tw_graph graph;
    tw_texts texts;
    tw_labels labels;
    int64_t self_loops; /* nodes that were given an edge to themselves */
    int64_t repeated_edges;
    int64_t zero_weight_edges;
    int64_t skipped_lines;
    int64_t skipped_records;
};

/* Another reference to the same network, to be freed by itself. */
tw_network *tw_network_share(const tw_network *network);

/* `base`, with its numbering kept, and then the nodes, edges, text and labels of `additions`. An
 * edge or a text that is in both takes its value from `additions`. Directed if `base` is. */
tw_status tw_network_merge(tw_context *context, const tw_network *base, const tw_network *additions,
                           tw_network **merged);

#endif
