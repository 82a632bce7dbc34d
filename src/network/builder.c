/* Collecting nodes, edges, text and labels. finish.c turns them into a network. */
#include "network/builder.h"

#include <float.h>
#include <string.h>
#include <unicode/utf8.h>

size_t tw_valid_text_length(const char *text, size_t length) {
    size_t at = 0;
    while (at < length) {
        if ((signed char)text[at] > 0) {
            at++;
            continue;
        }
        int32_t used = 0;
        int32_t room = (int32_t)TW_MIN(length - at, U8_MAX_LENGTH);
        UChar32 character = 0;
        U8_NEXT((const uint8_t *)text + at, used, room, character);
        if (character <= 0) {
            break;
        }
        at += used;
    }
    return at;
}

tw_status tw_builder_new(tw_context *context, tw_builder **builder) {
    tw_pool pool = {0};
    tw_builder *made = TW_NEW(&pool, tw_builder, 1);
    if (!made) {
        return tw_out_of_memory(context);
    }
    made->shell = pool;
    *builder = made;
    return TW_OK;
}

void tw_builder_free(tw_builder *builder) {
    if (builder) {
        tw_pool_free(&builder->pool);
        tw_pool_free(&builder->shell);
    }
}

tw_status tw_builder_node(tw_context *context, tw_builder *builder, const char *id, size_t length,
                          int32_t *node) {
    if (length == 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "an id is empty");
    }
    *node = tw_names_add(&builder->pool, &builder->ids, id, length);
    if (*node < 0 && builder->ids.count == INT32_MAX) {
        return TW_FAIL(context, TW_BAD_INPUT, "past the limit of %d nodes", INT32_MAX);
    }
    return *node < 0 ? tw_out_of_memory(context) : TW_OK;
}

tw_status tw_builder_edge(tw_context *context, tw_builder *builder, int32_t source,
                          int32_t target) {
    size_t count = builder->edge_count + 1;
    if (!TW_RESERVE(&builder->pool, builder->edges, builder->edge_capacity, count)) {
        return tw_out_of_memory(context);
    }
    if (builder->weights) {
        if (!TW_RESERVE(&builder->pool, builder->weights, builder->weight_capacity, count)) {
            return tw_out_of_memory(context);
        }
        builder->weights[builder->edge_count] = 1;
    }
    builder->edges[builder->edge_count++] = (tw_edge){source, target};
    return TW_OK;
}

tw_status tw_builder_weighted_edge(tw_context *context, tw_builder *builder, int32_t source,
                                   int32_t target, double weight) {
    if (!(weight >= 0 && weight <= FLT_MAX)) {
        return TW_FAIL(context, TW_BAD_INPUT, "a weight must be a number from 0 to %.2g, not %g",
                       FLT_MAX, weight);
    }
    if (weight == 0) {
        builder->zero_weight_edges++;
        return TW_OK;
    }
    if (!builder->weights) {
        size_t count = builder->edge_count;
        if (!TW_RESERVE(&builder->pool, builder->weights, builder->weight_capacity, count + 1)) {
            return tw_out_of_memory(context);
        }
        for (size_t edge = 0; edge < count; edge++) {
            builder->weights[edge] = 1;
        }
    }
    TW_TRY(tw_builder_edge(context, builder, source, target));
    builder->weights[builder->edge_count - 1] = (float)TW_MAX(weight, FLT_MIN);
    return TW_OK;
}

tw_status tw_builder_text(tw_context *context, tw_builder *builder, int32_t node, const char *text,
                          size_t length) {
    if (length == 0) {
        return TW_OK;
    }
    tw_pool *pool = &builder->pool;
    size_t start = builder->text_size;
    if (!TW_RESERVE(pool, builder->text_bytes, builder->text_capacity, start + length + 1) ||
        !TW_RESERVE(pool, builder->pieces, builder->piece_capacity, builder->piece_count + 1)) {
        return tw_out_of_memory(context);
    }
    memcpy(builder->text_bytes + start, text, length);
    builder->text_bytes[start + length] = '\0';
    builder->text_size += length + 1;
    builder->pieces[builder->piece_count++] = (tw_text_piece){start, node};
    return TW_OK;
}

tw_status tw_builder_label(tw_context *context, tw_builder *builder, int32_t node,
                           const char *label, size_t length) {
    if (length == 0) {
        return TW_OK;
    }
    int32_t class = tw_names_add(&builder->pool, &builder->classes, label, length);
    if (class < 0 || !TW_RESERVE(&builder->pool, builder->memberships, builder->membership_capacity,
                                 builder->membership_count + 1)) {
        return tw_out_of_memory(context);
    }
    builder->memberships[builder->membership_count++] = (tw_edge){node, class};
    return TW_OK;
}

static tw_status check_string(tw_context *context, const tw_builder *builder, const char *text) {
    if (builder->finished) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "the builder is already finished");
    }
    size_t length = strlen(text);
    if (tw_valid_text_length(text, length) != length) {
        return TW_FAIL(context, TW_BAD_INPUT, "'%.80s' is not UTF-8", text);
    }
    return TW_OK;
}

static tw_status checked_node(tw_context *context, tw_builder *builder, const char *id,
                              int32_t *node) {
    TW_TRY(check_string(context, builder, id));
    return tw_builder_node(context, builder, id, strlen(id), node);
}

tw_status tw_builder_add_node(tw_context *context, tw_builder *builder, const char *id) {
    int32_t node = 0;
    return checked_node(context, builder, id, &node);
}

tw_status tw_builder_add_edge(tw_context *context, tw_builder *builder, const char *source,
                              const char *target) {
    tw_edge edge = {0};
    TW_TRY(checked_node(context, builder, source, &edge.source));
    TW_TRY(checked_node(context, builder, target, &edge.target));
    return tw_builder_edge(context, builder, edge.source, edge.target);
}

tw_status tw_builder_add_weighted_edge(tw_context *context, tw_builder *builder, const char *source,
                                       const char *target, double weight) {
    tw_edge edge = {0};
    TW_TRY(checked_node(context, builder, source, &edge.source));
    TW_TRY(checked_node(context, builder, target, &edge.target));
    return tw_builder_weighted_edge(context, builder, edge.source, edge.target, weight);
}

tw_status tw_builder_add_text(tw_context *context, tw_builder *builder, const char *id,
                              const char *text) {
    int32_t node = 0;
    TW_TRY(check_string(context, builder, text));
    TW_TRY(checked_node(context, builder, id, &node));
    return tw_builder_text(context, builder, node, text, strlen(text));
}

tw_status tw_builder_add_label(tw_context *context, tw_builder *builder, const char *id,
                               const char *label) {
    int32_t node = 0;
    TW_TRY(check_string(context, builder, label));
    TW_TRY(checked_node(context, builder, id, &node));
    return tw_builder_label(context, builder, node, label, strlen(label));
}
