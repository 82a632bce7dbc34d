/* PageRank (Brin and Page, 1998). */
#ifndef TW_NETWORK_PAGERANK_H
#define TW_NETWORK_PAGERANK_H

#include "network/graph.h"

/* Fills `ranks`, which sum to 1 and are together within 1e-10 of the limit. The surfer follows a
 * link in proportion to its weight with chance 0.85, and otherwise, or from a sink, jumps to any
 * node. */
tw_status tw_pagerank(tw_context *context, const tw_graph *graph, double *ranks);

#endif
