/* Turning what a builder collected into a network. */
#include "network/builder.h"

#include <stdlib.h>
#include <string.h>

static tw_status finish_edges(tw_context *context, tw_pool *pool, const tw_builder *builder,
                              bool directed, tw_network *network) {
    TW_SCRATCH(scratch);
    bool *looped = TW_NEW(&scratch, bool, builder->ids.count);
    TW_TRY(tw_pool_check(context, &scratch));
    for (size_t i = 0; i < builder->edge_count; i++) {
        tw_edge edge = builder->edges[i];
        if (edge.source == edge.target && !looped[edge.source]) {
            looped[edge.source] = true;
            network->self_loops++;
        }
    }
    int64_t listed = (int64_t)builder->edge_count;
    TW_TRY(tw_graph_build(context, pool, builder->ids.count, directed, builder->edges,
                          builder->weights, listed, &network->graph));
    network->repeated_edges = listed - network->self_loops - tw_edge_count(&network->graph);
    network->zero_weight_edges = builder->zero_weight_edges;
    return TW_OK;
}

/* A table with one row for each of a node's labels repeats its text in each. */
static void drop_repeated_pieces(tw_builder *builder, const char **last) {
    size_t kept = 0;
    for (size_t i = 0; i < builder->piece_count; i++) {
        tw_text_piece piece = builder->pieces[i];
        const char *text = builder->text_bytes + piece.start;
        if (!last[piece.node] || strcmp(last[piece.node], text) != 0) {
            builder->pieces[kept++] = piece;
        }
        last[piece.node] = text;
    }
    builder->piece_count = kept;
}

static tw_status finish_texts(tw_context *context, tw_pool *pool, tw_builder *builder,
                              tw_texts *texts) {
    TW_SCRATCH(scratch);
    int32_t count = builder->ids.count;
    *texts = (tw_texts){count, TW_NEW(pool, const char *, count)};
    char *bytes = TW_NEW(pool, char, builder->text_size);
    size_t *next = TW_NEW(&scratch, size_t, (size_t)count + 1);
    if (pool->failed || scratch.failed) {
        return tw_out_of_memory(context);
    }
    drop_repeated_pieces(builder, texts->of);
    const tw_text_piece *pieces = builder->pieces;
    for (size_t i = 0; i < builder->piece_count; i++) {
        next[pieces[i].node + 1] += strlen(builder->text_bytes + pieces[i].start) + 1;
    }
    for (int32_t node = 0; node < count; node++) {
        texts->of[node] = next[node + 1] > 0 ? bytes + next[node] : "";
        next[node + 1] += next[node];
    }
    for (size_t i = 0; i < builder->piece_count; i++) {
        char *place = bytes + next[pieces[i].node];
        if (place != texts->of[pieces[i].node]) {
            place[-1] = ' ';
        }
        next[pieces[i].node] += stpcpy(place, builder->text_bytes + pieces[i].start) - place + 1;
    }
    return TW_OK;
}

static int by_node_and_class(const void *first, const void *second) {
    const tw_edge *a = first;
    const tw_edge *b = second;
    return a->source != b->source ? a->source - b->source : a->target - b->target;
}

static tw_status finish_labels(tw_context *context, tw_pool *pool, tw_builder *builder,
                               tw_labels *labels) {
    tw_edge *pairs = builder->memberships;
    labels->classes = builder->classes;
    labels->offsets = TW_NEW(pool, int64_t, (size_t)builder->ids.count + 1);
    labels->of = TW_NEW(pool, int32_t, builder->membership_count);
    TW_TRY(tw_pool_check(context, pool));
    if (pairs) {
        qsort(pairs, builder->membership_count, sizeof *pairs, by_node_and_class);
    }
    size_t kept = 0;
    for (size_t i = 0; pairs && i < builder->membership_count; i++) {
        if (i == 0 || by_node_and_class(&pairs[i - 1], &pairs[i]) != 0) {
            labels->of[kept++] = pairs[i].target;
            labels->offsets[pairs[i].source + 1]++;
        }
    }
    for (int32_t node = 0; node < builder->ids.count; node++) {
        labels->offsets[node + 1] += labels->offsets[node];
    }
    return TW_OK;
}

tw_status tw_builder_finish(tw_context *context, tw_builder *builder, bool directed,
                            tw_network **network) {
    if (builder->finished) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "the builder is already finished");
    }
    if (builder->ids.count == 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "the network holds no nodes");
    }
    builder->finished = true;
    TW_SCRATCH(pool);
    tw_network *made = TW_NEW(&pool, tw_network, 1);
    TW_TRY(tw_pool_check(context, &pool));
    TW_TRY(finish_texts(context, &pool, builder, &made->texts));
    tw_pool_release(&builder->pool, builder->text_bytes);
    tw_pool_release(&builder->pool, builder->pieces);
    TW_TRY(finish_labels(context, &pool, builder, &made->labels));
    tw_pool_release(&builder->pool, builder->memberships);
    TW_TRY(finish_edges(context, &pool, builder, directed, made));
    tw_pool_release(&builder->pool, builder->edges);
    tw_pool_release(&builder->pool, builder->weights);
    made->ids = builder->ids;
    made->skipped_lines = builder->skipped_lines;
    made->skipped_records = builder->skipped_records;
    atomic_init(&made->references, 1);
    tw_pool_adopt(&made->pool, &pool);
    /* Only the ids and the classes are left in the builder's pool. */
    tw_pool_adopt(&made->pool, &builder->pool);
    *network = made;
    return TW_OK;
}
