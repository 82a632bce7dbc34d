#include "method/diffusion_graph.h"

#include "base/parallel.h"
#include "text/tfidf.h"

#include <math.h>

enum { NODES_TO_REACH = 500, STRUCTURE_PASSES = 3, WIDEST_STRIP = TW_STRIP + 16 };

/* The share of its own starting row that a node takes back at each step. */
static const float RESTART = 0.3F;

typedef struct weighing {
    tw_smoother *smoother;
    float trust;
    bool (*hidden)(int32_t first, int32_t second);
} weighing;

static double visible_weight(const weighing *job, int32_t node, int64_t arc) {
    const tw_graph *graph = job->smoother->graph;
    return job->hidden && job->hidden(node, graph->targets[arc]) ? 0 : tw_arc_weight(graph, arc);
}

/* A row's last entry is its loop. */
static void sum_rows(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const weighing *job = state;
    const tw_graph *graph = job->smoother->graph;
    tw_sparse *matrix = &job->smoother->matrix;
    for (int32_t node = (int32_t)begin; node < (int32_t)end; node++) {
        double sum = 0;
        double degree = 0;
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            double weight = visible_weight(job, node, arc);
            sum += weight;
            degree += weight > 0;
        }
        job->smoother->roots[node] = degree > 0 ? (float)sqrt(sum + sum / degree) : 0;
        matrix->values[matrix->offsets[node + 1] - 1] =
            (float)(1 - job->trust * degree / (degree + 1));
    }
}

static void weigh_rows(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const weighing *job = state;
    const tw_graph *graph = job->smoother->graph;
    const float *roots = job->smoother->roots;
    for (int32_t node = (int32_t)begin; node < (int32_t)end; node++) {
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            double weight = job->trust * visible_weight(job, node, arc);
            job->smoother->matrix.values[arc + node] =
                weight > 0 ? (float)(weight / roots[node] / roots[graph->targets[arc]]) : 0;
        }
    }
}

void tw_smoother_weigh(const tw_context *context, tw_smoother *smoother, float trust,
                       bool (*hidden)(int32_t first, int32_t second)) {
    weighing job = {smoother, trust, hidden};
    tw_parallel_for(context, smoother->matrix.rows, 1024, sum_rows, &job);
    tw_parallel_for(context, smoother->matrix.rows, 1024, weigh_rows, &job);
}

tw_status tw_smoother_new(tw_context *context, tw_pool *pool, const tw_graph *undirected,
                          tw_smoother *smoother) {
    int32_t count = undirected->node_count;
    int64_t arcs = tw_arc_count(undirected);
    tw_sparse matrix = tw_sparse_new(pool, count, count, arcs + count);
    *smoother = (tw_smoother){undirected, matrix, TW_NEW(pool, float, count), 0, 0};
    TW_TRY(tw_pool_check(context, pool));
    double linked = 0;
    for (int32_t node = 0; node < count; node++) {
        int64_t end = undirected->offsets[node + 1];
        for (int64_t arc = undirected->offsets[node]; arc < end; arc++) {
            matrix.indices[arc + node] = undirected->targets[arc];
        }
        matrix.indices[end + node] = node;
        matrix.offsets[node + 1] = end + node + 1;
        linked += tw_degree(undirected, node) > 0;
    }
    if (arcs > 0) {
        smoother->degree = (double)arcs / linked;
        smoother->steps = (int)TW_MAX(1, lround(log(NODES_TO_REACH) / log(1 + smoother->degree)));
    }
    tw_smoother_weigh(context, smoother, 1, NULL);
    return TW_OK;
}

/* The last step takes nothing
 * back, so that a node with many neighbours is described by them. */
static tw_status smooth_strip(tw_context *context, const tw_smoother *smoother, int steps,
                              tw_matrix strip, float *spare[2]) {
    tw_matrix from = strip;
    for (int step = 1; step < steps; step++) {
        tw_matrix to = tw_matrix_of(spare[step % 2], strip.rows, strip.columns);
        tw_sparse_multiply_add(context, 1 - RESTART, &smoother->matrix, from, RESTART, strip, to);
        TW_TRY(tw_report(context, "smoothing", "steps", step, steps));
        from = to;
    }
    if (steps == 1) {
        from = tw_matrix_of(spare[0], strip.rows, strip.columns);
        tw_matrix_copy(strip, from);
    }
    tw_sparse_multiply(context, &smoother->matrix, from, strip);
    return TW_OK;
}

/* Strips of columns need less spare memory than the whole, and stay in the cache for longer. */
tw_status tw_smooth(tw_context *context, const tw_smoother *smoother, int steps, tw_matrix values) {

    TW_SCRATCH(scratch);
    size_t size = (size_t)values.rows * WIDEST_STRIP;
    float *spare[2] = {TW_NEW(&scratch, float, size), TW_NEW(&scratch, float, size)};
    TW_TRY(tw_pool_check(context, &scratch));
    for (int32_t begin = 0, end = 0; end < values.columns && steps > 0; begin = end) {
        end = values.columns - begin <= WIDEST_STRIP ? values.columns : begin + TW_STRIP;
        TW_TRY(smooth_strip(context, smoother, steps, tw_columns(values, begin, end), spare));
    }
    return TW_OK;
}

/* Each node as a document whose words are its neighbours and itself, weighted as in TF-IDF. */
static tw_status neighbours_as_words(tw_context *context, tw_pool *pool,
                                     const tw_smoother *smoother, tw_sparse *words) {
    *words = smoother->matrix;
    words->values = TW_NEW(pool, float, tw_sparse_size(words));
    float *idf = TW_NEW(pool, float, words->columns);
    TW_TRY(tw_pool_check(context, pool));
    TW_TRY(tw_idf(context, words, idf));
    for (int32_t node = 0; node < words->rows; node++) {
        int64_t start = words->offsets[node];
        for (int64_t entry = start; entry < words->offsets[node + 1]; entry++) {
            int32_t other = words->indices[entry];
            words->values[entry] =
                smoother->matrix.values[entry] * smoother->roots[other] * idf[other];
        }
        tw_normalise(words->values + start, (int)(words->offsets[node + 1] - start));
    }
    return TW_OK;
}

tw_status tw_structure_view(tw_context *context, tw_smoother *smoother, uint64_t seed,
                            tw_matrix view) {
    TW_SCRATCH(scratch);
    tw_sparse words;
    TW_TRY(neighbours_as_words(context, &scratch, smoother, &words));
    TW_TRY(tw_svd(context, &(tw_operator){.sparse = &words}, STRUCTURE_PASSES, seed, 0.5, view));
    tw_normalise_rows(context, view);
    TW_TRY(tw_centre_known(context, view, NULL));
    TW_TRY(tw_smooth(context, smoother, smoother->steps, view));
    tw_normalise_rows(context, view);
    return TW_OK;
}
