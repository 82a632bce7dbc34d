#include "network/pagerank.h"

#include <math.h>
#include <string.h>

#define DAMPING 0.85
/* A step that moves the ranks by c in all leaves them within c × 0.85 / 0.15 of the limit. */
#define SETTLED 1e-11
/* Each step shrinks the error by the damping factor at least, so this many always suffice. */
enum { MOST_STEPS = 160 };

static double weight_leaving(const tw_graph *graph, int32_t node) {
    double sum = 0;
    for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
        sum += tw_arc_weight(graph, arc);
    }
    return sum;
}

/* Returns how far the ranks moved. `inflow` is scratch space. */
static double step(const tw_graph *graph, const double *leaving, double *inflow, double *ranks) {
    double jumping = 1;
    memset(inflow, 0, graph->node_count * sizeof *inflow);
    for (int32_t node = 0; node < graph->node_count; node++) {
        if (leaving[node] > 0) {
            double share = DAMPING * ranks[node] / leaving[node];
            jumping -= DAMPING * ranks[node];
            for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
                inflow[graph->targets[arc]] += share * tw_arc_weight(graph, arc);
            }
        }
    }
    double moved = 0;
    for (int32_t node = 0; node < graph->node_count; node++) {
        double rank = inflow[node] + jumping / graph->node_count;
        moved += fabs(rank - ranks[node]);
        ranks[node] = rank;
    }
    return moved;
}

tw_status tw_pagerank(tw_context *context, const tw_graph *graph, double *ranks) {
    TW_SCRATCH(scratch);
    double *leaving = TW_NEW(&scratch, double, graph->node_count);
    double *inflow = TW_NEW(&scratch, double, graph->node_count);
    TW_TRY(tw_pool_check(context, &scratch));
    for (int32_t node = 0; node < graph->node_count; node++) {
        leaving[node] = weight_leaving(graph, node);
        ranks[node] = 1.0 / graph->node_count;
    }
    for (int steps = 0; steps < MOST_STEPS && step(graph, leaving, inflow, ranks) > SETTLED;
         steps++) {
        TW_TRY(tw_report(context, "ranking nodes", "steps", steps, 0));
    }
    return TW_OK;
}
