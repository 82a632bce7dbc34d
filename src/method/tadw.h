/* The factorisation at the heart of TADW. */
#ifndef TW_METHOD_TADW_H
#define TW_METHOD_TADW_H

#include "linalg/dense.h"
#include "network/graph.h"

/* For features T with orthonormal or zero columns, stores the W and the TH that minimise TADW's
 * objective in `nodes` and `texts`. `texts` may have one column fewer. */
tw_status tw_tadw_solve(tw_context *context, const tw_graph *graph, tw_matrix features,
                        tw_matrix nodes, tw_matrix texts);

#endif
