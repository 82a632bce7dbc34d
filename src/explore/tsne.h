/* t-SNE (van der Maaten and Hinton, 2008) in two dimensions, on cosine distances. */
#ifndef TW_EXPLORE_TSNE_H
#define TW_EXPLORE_TSNE_H

#include "explore/neighbours.h"
#include "explore/pca.h"
#include "network/graph.h"

/* Places rows of unit length. Equal rows are placed as one, then fanned out in a small spiral. */
tw_status tw_tsne(tw_context *context, tw_matrix unit, double perplexity, uint64_t seed,
                  tw_point *points);

/* affinity.c: the symmetric weights that t-SNE matches, which sum to 2 for each row on average.
 * There must be two rows or more. */
tw_status tw_affinities(tw_context *context, tw_pool *pool, tw_matrix unit, double perplexity,
                        tw_graph *affinities);

#endif
