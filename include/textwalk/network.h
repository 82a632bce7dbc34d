/* A network: nodes with ids, and optionally edges, text and labels. */
#ifndef TEXTWALK_NETWORK_H
#define TEXTWALK_NETWORK_H

#include <textwalk/context.h>

/* Never changes once built, so threads may share it. Nodes are numbered from 0 in the order in
 * which their ids first appeared. */
typedef struct tw_network tw_network;
typedef struct tw_builder tw_builder;

typedef struct tw_summary {
    int32_t nodes;
    int64_t edges; /* distinct, without self-loops; if undirected, each pair once */
    int64_t self_loops;
    int32_t nodes_with_text;
    int32_t labelled_nodes;
    int32_t classes;
    int32_t isolated_nodes;
    int32_t largest_degree; /* if directed, of the edges that leave a node */
    int64_t text_bytes;
    bool directed;
    bool weighted;
    /* What was left out on the way in. */
    int64_t repeated_edges;
    int64_t zero_weight_edges;
    int64_t skipped_lines;   /* comments, titles and headers */
    int64_t skipped_records; /* of a dump: filtered out, or without an id */
} tw_summary;

/* Strings are UTF-8 and are copied. Each call takes time in proportion to its strings, and adds
 * any id that is new. An id is not empty. A weight is finite and not negative; zero adds the nodes
 * but no edge. A node's texts are joined by spaces, and it may have several labels. */
TW_API tw_status tw_builder_new(tw_context *context, tw_builder **builder);
TW_API tw_status tw_builder_add_node(tw_context *context, tw_builder *builder, const char *id);
TW_API tw_status tw_builder_add_edge(tw_context *context, tw_builder *builder, const char *source,
                                     const char *target);
TW_API tw_status tw_builder_add_weighted_edge(tw_context *context, tw_builder *builder,
                                              const char *source, const char *target,
                                              double weight);
TW_API tw_status tw_builder_add_text(tw_context *context, tw_builder *builder, const char *id,
                                     const char *text);
TW_API tw_status tw_builder_add_label(tw_context *context, tw_builder *builder, const char *id,
                                      const char *label);
/* Merges repeated edges and hands out the network. The builder can then only be freed. */
TW_API tw_status tw_builder_finish(tw_context *context, tw_builder *builder, bool directed,
                                   tw_network **network);
TW_API void tw_builder_free(tw_builder *builder);

TW_API int32_t tw_network_node_count(const tw_network *network);
TW_API const char *tw_network_id(const tw_network *network, int32_t node);
/* The node with that id, or -1. */
TW_API int32_t tw_network_find(const tw_network *network, const char *id);
/* "" for a node without text. */
TW_API const char *tw_network_text(const tw_network *network, int32_t node);
/* Counts, in time linear in the nodes, edges and text. */
TW_API tw_status tw_network_summary(tw_context *context, const tw_network *network,
                                    tw_summary *summary);
TW_API void tw_network_free(tw_network *network);

#endif
