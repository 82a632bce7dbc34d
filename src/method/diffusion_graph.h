/* The graph as diffusion uses it: a matrix that mixes each node's row with its neighbours'. */
#ifndef TW_METHOD_DIFFUSION_GRAPH_H
#define TW_METHOD_DIFFUSION_GRAPH_H

#include "linalg/svd.h"
#include "network/graph.h"

/* Trust t makes the matrix (1 - t) I + t S, where S is the adjacency matrix with a loop on each
 * node, as heavy as its average edge, divided on both sides by the roots of the row sums. */
typedef struct tw_smoother {
    const tw_graph *graph; /* undirected */
    tw_sparse matrix;
    float *roots;  /* of those row sums; 0 for a node without edges */
    double degree; /* the mean, over nodes with edges */
    int steps;     /* enough to reach a few hundred nodes */
} tw_smoother;

/* Smoothing holds two spare matrices of about this many columns. */
enum { TW_STRIP = 64 };

/* With full trust. */
tw_status tw_smoother_new(tw_context *context, tw_pool *pool, const tw_graph *undirected,
                          tw_smoother *smoother);
/* Sets the trust, and leaves out the edges for which `hidden`, unless NULL, is true. */
void tw_smoother_weigh(const tw_context *context, tw_smoother *smoother, float trust,
                       bool (*hidden)(int32_t first, int32_t second));
/* Personalised PageRank of the columns, in place. No steps leave them as they are. */
tw_status tw_smooth(tw_context *context, const tw_smoother *smoother, int steps, tw_matrix values);

/* Rows of length 1 that describe each node's place in the graph; zero if it has no edges. */
tw_status tw_structure_view(tw_context *context, tw_smoother *smoother, uint64_t seed,
                            tw_matrix view);

#endif
