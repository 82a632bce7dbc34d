/* Synthetic networks with skewed degrees, Zipf words and planted classes. */
#ifndef TEXTWALK_GENERATE_H
#define TEXTWALK_GENERATE_H

#include <textwalk/network.h>
#include <textwalk/option.h>

/* Start from tw_option_defaults(tw_generate_options(), &settings); the table explains each. */
typedef struct tw_generate_settings {
    int nodes;
    int edges;
    int classes;
    int words;
    double skew;
    double mixing;
    double topical;
    uint64_t seed;
} tw_generate_settings;

TW_API const tw_option *tw_generate_options(void);

/* An undirected network with exactly the nodes and distinct edges asked for, and one label a node.
 * Ids are "0", "1" and so on. No node is isolated if there are as many edges as nodes. Time and
 * memory are in proportion to nodes, edges and words. Free it with tw_network_free. */
TW_API tw_status tw_generate(tw_context *context, const tw_generate_settings *settings,
                             tw_network **network);

#endif
