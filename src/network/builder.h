/* Building a network by node number, for readers that already hold lengths and valid UTF-8. */
#ifndef TW_NETWORK_BUILDER_H
#define TW_NETWORK_BUILDER_H

#include "network/network.h"

typedef struct tw_text_piece {
    size_t start; /* in `text_bytes`, where a NUL ends it */
    int32_t node;
} tw_text_piece;

struct tw_builder {
    tw_pool shell; /* owns this struct */
    tw_pool pool;  /* owns the arrays */
    tw_names ids;
    tw_edge *edges; /* self-loops too */
    float *weights; /* NULL until an edge has one */
    size_t edge_count;
    size_t edge_capacity;
    size_t weight_capacity;
    char *text_bytes;
    size_t text_size;
    size_t text_capacity;
    tw_text_piece *pieces;
    size_t piece_count;
    size_t piece_capacity;
    tw_names classes;
    tw_edge *memberships; /* from a node to a class */
    size_t membership_count;
    size_t membership_capacity;
    int64_t zero_weight_edges;
    /* For readers to add to. */
    int64_t skipped_lines;
    int64_t skipped_records;
    bool finished;
};

/* Declares a builder that is freed when it goes out of scope. */
#define TW_BUILDER(name) __attribute__((cleanup(tw_builder_cleanup))) tw_builder *name = NULL

static inline void tw_builder_cleanup(tw_builder **builder) {
    tw_builder_free(*builder);
}

/* Strings need no NUL at their end, and hold none. An empty id or a bad weight is TW_BAD_INPUT,
 * with a message to which the reader adds the place. Empty texts and labels add nothing. */
tw_status tw_builder_node(tw_context *context, tw_builder *builder, const char *id, size_t length,
                          int32_t *node);
tw_status tw_builder_edge(tw_context *context, tw_builder *builder, int32_t source, int32_t target);
tw_status tw_builder_weighted_edge(tw_context *context, tw_builder *builder, int32_t source,
                                   int32_t target, double weight);
/* Joins the node's earlier text with a space, unless it only repeats the last piece. */
tw_status tw_builder_text(tw_context *context, tw_builder *builder, int32_t node, const char *text,
                          size_t length);
tw_status tw_builder_label(tw_context *context, tw_builder *builder, int32_t node,
                           const char *label, size_t length);

/* How many bytes at the start of `text` are well-formed UTF-8 without a NUL. */
size_t tw_valid_text_length(const char *text, size_t length);

#endif
