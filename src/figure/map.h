/* The parts of a map. Its nodes are the rows of the vectors. */
#ifndef TW_FIGURE_MAP_H
#define TW_FIGURE_MAP_H

#include <textwalk/map.h>

#include "explore/pca.h"
#include "network/network.h"

/* The nodes of one label or cluster. */
typedef struct tw_group {
    const char *name;
    int32_t size;
    uint32_t colour;
    tw_point heart; /* where its nodes lie thickest; not set for a grey group */
} tw_group;

/* Groups come by falling size, but that of the nodes without a label comes last. */
typedef struct tw_grouping {
    const char *name;
    int32_t count; /* 0 if no node has a label */
    tw_group *groups;
    int32_t *of;
    int32_t coloured; /* how many of the first have a colour of their own; the rest are grey */
    bool has_unlabelled;
} tw_grouping;

typedef struct tw_map_link {
    int32_t source;
    int32_t target;
    float weight;
} tw_map_link;

struct tw_map {
    tw_pool pool; /* owns this struct too */
    tw_map_settings settings;
    const tw_vectors *vectors;
    int32_t count;
    int32_t left_out;
    const char **ids; /* as the network spells them */
    const char **texts;
    const tw_labels *labels; /* NULL without a labelled network */
    int32_t *label_nodes;    /* each row's node in `labels`, or -1 */
    bool directed;
    bool weighted;
    int64_t link_count;
    tw_map_link *links; /* an undirected edge is listed once */
    double *pageranks;
    int32_t *by_rank; /* the rows by falling PageRank */
    tw_point *points;
    tw_point low; /* the corners of a box around the points, which has some width and height */
    tw_point high;
    tw_grouping by_label;
    tw_grouping by_cluster;
    const char *summary; /* one line on what the map shows */
};

/* The row's classes, and how many it has. */
static inline const int32_t *tw_map_classes(const tw_map *map, int32_t row, int *count) {
    int32_t node = map->labels ? map->label_nodes[row] : -1;
    *count = node < 0 ? 0 : (int)(map->labels->offsets[node + 1] - map->labels->offsets[node]);
    return *count > 0 ? map->labels->of + map->labels->offsets[node] : NULL;
}

/* map.c */
/* What people know the node by: its id, or its text if the id looks like a mere key. */
const char *tw_map_name(const tw_map *map, int32_t row);
/* The grouping that colours a figure. */
const tw_grouping *tw_map_colouring(const tw_map *map);
/* How many bytes make up the first `characters` characters of UTF-8 text. */
size_t tw_leading_bytes(const char *text, size_t characters);
/* A count with commas between its thousands. The result points into `space`. */
const char *tw_count_text(char space[16], int32_t count);

/* groups.c: the first fills both groupings; the second adds their hearts once there are points. */
tw_status tw_map_group(tw_context *context, tw_pool *pool, tw_map *map);
void tw_map_find_hearts(tw_map *map);

/* topics.c: for each of the first `count` groups, the words that set its texts apart, between
 * commas; NULL where no word does. */
tw_status tw_telling_words(tw_context *context, tw_pool *pool, const tw_texts *texts,
                           const char *language, const int32_t *group_of, int32_t count,
                           const char **words);

/* One for each format; map_files.c lists them. */
tw_status tw_map_write_figure(tw_context *context, const tw_map *map, const char *path);
tw_status tw_map_write_page(tw_context *context, const tw_map *map, const char *path);
tw_status tw_map_write_graphml(tw_context *context, const tw_map *map, const char *path);
tw_status tw_map_write_gexf(tw_context *context, const tw_map *map, const char *path);

#endif
