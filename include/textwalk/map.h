/* Maps: a place in the plane, a cluster and a PageRank for every vector, as figures or files. */
#ifndef TEXTWALK_MAP_H
#define TEXTWALK_MAP_H

#include <textwalk/network.h>
#include <textwalk/option.h>
#include <textwalk/vectors.h>

enum { TW_PROJECT_TSNE, TW_PROJECT_PCA };
enum { TW_COLOUR_AUTO, TW_COLOUR_BY_LABEL, TW_COLOUR_BY_CLUSTER };

/* Fill with tw_option_defaults(tw_map_options(), &settings). */
typedef struct tw_map_settings {
    const char *title; /* may be NULL */
    int names;         /* how many nodes of highest PageRank a figure names */
    int colour_by;
    int projection;
    double perplexity;
    int clusters;                /* 0 to choose by the number of nodes */
    char language[TW_WORD_SIZE]; /* whose stop words stay out of the clusters' names */
    uint64_t seed;
} tw_map_settings;

TW_API const tw_option *tw_map_options(void);
/* Those from `projection` on, which are all that matter to a graph file. */
TW_API const tw_option *tw_map_layout_options(void);

/* Never changes once made, so threads may share it. */
typedef struct tw_map tw_map;

/* A map with a node for each vector. `network` adds links and text, and `labelled`, usually the
 * same network, adds labels. Either may be NULL. The map borrows all three until it is freed.
 * For n nodes, t-SNE takes time n log n after the search of tw_similar_all, and memory in
 * proportion to n × (dimension + perplexity). */
TW_API tw_status tw_map_new(tw_context *context, const tw_vectors *vectors,
                            const tw_network *network, const tw_network *labelled,
                            const tw_map_settings *settings, tw_map **map);
TW_API void tw_map_free(tw_map *map);

typedef struct tw_map_node {
    double x;
    double y;
    double pagerank;          /* in the whole network; 0 for a node that it lacks */
    int cluster;              /* from 0, by falling size */
    const char *cluster_name; /* belongs to the map */
} tw_map_node;

TW_API tw_map_node tw_map_node_at(const tw_map *map, int32_t row);
/* How many nodes of the network have no vector, and so are not on the map. */
TW_API int32_t tw_map_left_out(const tw_map *map);

/* The extension chooses the format: .html, .svg, .png, .pdf, .tsv, .graphml or .gexf. */
TW_API tw_status tw_map_write(tw_context *context, const tw_map *map, const char *path);
/* For use before the work: whether tw_map_write knows the format of `path`. */
TW_API tw_status tw_map_check_format(tw_context *context, const char *path);

#endif
