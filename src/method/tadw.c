/* TADW (Yang, Liu, Zhao, Sun and Chang, 2015). With a row for each node, it minimises
 *     |M - W (TH)'|² + λ/2 (|W|² + |H|²),    M = (A + A²) / 2.
 * The text features T have orthonormal columns, so the first term is |MT - WH'|² and a constant.
 * Alternating least squares then has a known limit, which is also the global minimum: if
 * MT = U S V', then H = V R and W = U R, where R² = max(S - λ/2, 0). We go straight there. */
#include "method/tadw.h"

#include "linalg/svd.h"
#include "method/method.h"
#include "text/tfidf.h"

#include <math.h>

enum { TEXT_FEATURES = 200, OVERSAMPLING = 24, SVD_PASSES = 4 };
static const float LAMBDA = 0.2F;

/* A walk with nowhere to go stays where it is, so that every row adds up to 1. With rows of zeros,
 * nodes without edges would have no say in H, and half of their vector would be empty. */
static tw_status transition_matrix(tw_context *context, tw_pool *pool, const tw_graph *graph,
                                   tw_sparse *matrix) {
    int32_t count = graph->node_count;
    *matrix = tw_sparse_new(pool, count, count, tw_arc_count(graph) + count);
    TW_TRY(tw_pool_check(context, pool));
    int64_t size = 0;
    for (int32_t node = 0; node < count; node++) {
        double sum = 0;
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            sum += tw_arc_weight(graph, arc);
        }
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            matrix->indices[size] = graph->targets[arc];
            matrix->values[size++] = (float)(tw_arc_weight(graph, arc) / sum);
        }
        if (tw_degree(graph, node) == 0) {
            matrix->indices[size] = node;
            matrix->values[size++] = 1;
        }
        matrix->offsets[node + 1] = size;
    }
    return TW_OK;
}

/* MT, by two sparse products. */
static tw_status walk_features(tw_context *context, const tw_graph *graph, tw_matrix features,
                               tw_matrix walked) {
    TW_SCRATCH(scratch);
    tw_sparse step;
    tw_matrix once = tw_matrix_new(&scratch, features.rows, features.columns);
    TW_TRY(transition_matrix(context, &scratch, graph, &step));
    tw_sparse_multiply(context, &step, features, once);
    TW_TRY(tw_report(context, "walking", "steps", 1, 2));
    tw_sparse_multiply_add(context, 0.5F, &step, once, 0.5F, once, walked);
    return tw_report(context, "walking", "steps", 2, 2);
}

tw_status tw_tadw_solve(tw_context *context, const tw_graph *graph, tw_matrix features,
                        tw_matrix nodes, tw_matrix texts) {
    TW_SCRATCH(scratch);
    int32_t count = features.columns;
    tw_matrix walked = tw_matrix_new(&scratch, features.rows, count);
    tw_matrix axes = tw_matrix_new(&scratch, count, count);
    float *squares = TW_NEW(&scratch, float, count);
    tw_matrix to_nodes = tw_matrix_new(&scratch, nodes.columns, count);
    tw_matrix to_texts = tw_matrix_new(&scratch, nodes.columns, count);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(walk_features(context, graph, features, walked));
    TW_TRY(tw_cross(context, walked, walked, axes));
    TW_TRY(tw_eigen(context, axes, squares));
    for (int32_t i = 0; i < TW_MIN(nodes.columns, count) && squares[i] > LAMBDA * LAMBDA / 4; i++) {
        float singular = sqrtf(squares[i]);
        float root = sqrtf(fmaxf(singular - LAMBDA / 2, 0));
        tw_add_scaled(tw_row(to_nodes, i), root / singular, tw_row(axes, i), count);
        tw_add_scaled(tw_row(to_texts, i), root, tw_row(axes, i), count);
    }
    tw_multiply(context, TW_ABT, walked, to_nodes, nodes);
    tw_multiply(context, TW_ABT, features, tw_rows(to_texts, 0, texts.columns), texts);
    return TW_OK;
}

/* Each half of a vector needs as many features as it has columns. */
static int32_t feature_count(const tw_options *options) {
    return TW_MAX(TEXT_FEATURES, (options->dimension + 1) / 2);
}

static tw_status text_features(tw_context *context, const tw_embedding *embedding, tw_matrix left) {
    TW_SCRATCH(scratch);
    tw_sparse weights;
    TW_TRY(
        tw_tfidf(context, &scratch, &embedding->documents, embedding->vocabulary.count, &weights));
    return tw_svd(context, &(tw_operator){.sparse = &weights}, SVD_PASSES, embedding->options.seed,
                  0, left);
}

static tw_status train(tw_context *context, tw_embedding *embedding) {
    TW_SCRATCH(scratch);
    int32_t nodes = embedding->graph->node_count;
    int32_t rank = TW_MIN(nodes, embedding->vocabulary.count);
    if (rank == 0) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "tadw learns from text, and this network has no word seen %d times or more",
                       embedding->options.min_count);
    }
    int32_t features = feature_count(&embedding->options);
    tw_matrix left = tw_matrix_new(&scratch, nodes, TW_MIN(features + OVERSAMPLING, rank));
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(text_features(context, embedding, left));
    int dimension = embedding->options.dimension;
    tw_matrix vectors = tw_matrix_of(embedding->vectors, nodes, dimension);
    tw_matrix first = tw_columns(vectors, 0, (dimension + 1) / 2);
    tw_matrix second = tw_columns(vectors, first.columns, dimension);
    TW_TRY(tw_tadw_solve(context, embedding->graph, tw_columns(left, 0, TW_MIN(features, rank)),
                         first, second));
    tw_normalise_rows(context, first);
    tw_normalise_rows(context, second);
    return TW_OK;
}

static double memory(const tw_options *options, const tw_workload *workload) {
    double features = fmin(feature_count(options), fmin(workload->nodes, workload->words));
    double left = workload->nodes * (features + OVERSAMPLING);
    double factorising = workload->words * (features + OVERSAMPLING) + 4 * workload->tokens;
    double solving =
        workload->nodes * (features + fmax(features, options->dimension)) + 2 * workload->arcs;
    return sizeof(float) * (left + fmax(factorising, solving));
}

const tw_method tw_tadw_method = {
    .name = "tadw",
    .summary = "text-associated DeepWalk: factorises two steps of a walk through text features",
    .options = TW_TEXT_OPTIONS,
    .needs_edges = true,
    .memory = memory,
    .train = train,
};
