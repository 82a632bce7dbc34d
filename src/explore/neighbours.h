/* Nearest rows by inner product, which is the cosine for rows of unit length. Every search writes
 * `top` hits a query, best first and ties by row, and pads with row -1. */
#ifndef TW_EXPLORE_NEIGHBOURS_H
#define TW_EXPLORE_NEIGHBOURS_H

#include <textwalk/similar.h>

#include "linalg/dense.h"

/* A copy of the vectors, in `pool`, with every row that is not zero scaled to unit length. */
tw_status tw_unit_rows(tw_context *context, tw_pool *pool, const tw_vectors *vectors,
                       tw_matrix *unit);

/* The rows nearest to each of `queries`. */
tw_status tw_nearest(tw_context *context, tw_matrix rows, tw_matrix queries, int top, tw_hit *hits);

/* The other rows nearest to each of the `count` chosen ones; NULL chooses the first `count`. */
tw_status tw_nearest_others(tw_context *context, tw_matrix rows, const int32_t *chosen,
                            int32_t count, int top, tw_hit *hits);

/* cells.c: the same for all rows, approximately if tw_similar_all_approximates says so. */
tw_status tw_nearest_all(tw_context *context, tw_matrix rows, int top, tw_hit *hits);

/* The approximate search itself: each row is compared with the members of the `probes` nearest of
 * `cell_count` cells, which must be fewer than the rows. */
tw_status tw_nearest_in_cells(tw_context *context, tw_matrix rows, int32_t cell_count, int probes,
                              int top, tw_hit *hits);

#endif
