#include "support/support.h"

#include "base/random.h"
#include "network/pagerank.h"

#include <lapacke.h>

/* The ranks are in proportion to the solution of (I − 0.85 Pᵀ) r = 1, where a sink's row of P is
 * zero. */
START_TEST(ranks_solve_the_dense_system)
{
    enum { NODES = 30, EDGES = 40 };
    TW_SCRATCH(pool);
    tw_random random = {_i};
    tw_edge edges[EDGES];
    float weights[EDGES];
    for (int i = 0; i < EDGES; i++) {
        edges[i] = (tw_edge){(int32_t)tw_random_below(&random, NODES / 2),
                             (int32_t)tw_random_below(&random, NODES - 1)};
        weights[i] = (float)(0.01 + 9 * tw_random_unit(&random));
    }
    tw_graph graph;
    assert_ok(
        tw_graph_build(ctx, &pool, NODES, _i & 1, edges, _i & 2 ? weights : NULL, EDGES, &graph));
    double system[NODES][NODES] = {{0}};
    double solution[NODES];
    for (int node = 0; node < NODES; node++) {
        double leaving = 0;
        for (int64_t arc = graph.offsets[node]; arc < graph.offsets[node + 1]; arc++) {
            leaving += tw_arc_weight(&graph, arc);
        }
        for (int64_t arc = graph.offsets[node]; arc < graph.offsets[node + 1]; arc++) {
            system[graph.targets[arc]][node] = -0.85 * tw_arc_weight(&graph, arc) / leaving;
        }
        system[node][node] = solution[node] = 1;
    }
    lapack_int pivots[NODES];
    ck_assert(LAPACKE_dgesv(LAPACK_ROW_MAJOR, NODES, 1, *system, NODES, pivots, solution, 1) == 0);
    double total = 0;
    for (int node = 0; node < NODES; node++) {
        total += solution[node];
    }
    double ranks[NODES];
    assert_ok(tw_pagerank(ctx, &graph, ranks));
    for (int node = 0; node < NODES; node++) {
        ck_assert_double_eq_tol(ranks[node], solution[node] / total, 1e-10);
    }
}

void pagerank_tests(TCase *tests) {
    tcase_add_loop_test(tests, ranks_solve_the_dense_system, 0, 12);
}
