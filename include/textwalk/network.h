/* A network: nodes with ids, and optionally edges, text and labels. */
#ifndef TEXTWALK_NETWORK_H
#define TEXTWALK_NETWORK_H

#include <textwalk/context.h>

/* Never changes once built, so threads may share it. Nodes are numbered from 0 in the order in
 * which their ids first appeared. */
typedef struct tw_network tw_network;
typedef struct tw_builder tw_builder;

/* Strings are UTF-8 and are copied. Each call takes time in proportion to its strings, and adds
 * any id that is new. */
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
TW_API void tw_network_free(tw_network *network);

#endif
