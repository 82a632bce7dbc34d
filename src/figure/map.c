/* Making a map: joining the vectors to the network, ranking and projecting. */
#include "figure/map.h"

#include "eval/match.h"
#include "explore/tsne.h"
#include "network/pagerank.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIGURE_OPTIONS = 3 };
static const tw_option options[] = {
    {"title", 0, TW_STRING, offsetof(tw_map_settings, title), "TEXT", NULL, 0, 0,
     "the heading of the figure or page"},
    {"names", 0, TW_INTEGER, offsetof(tw_map_settings, names), "N", "30", 0, 300,
     "how many nodes of highest PageRank to name"},
    {"colour-by", 0, TW_CHOICE, offsetof(tw_map_settings, colour_by), "auto|label|cluster", "auto",
     0, 0, "what the colours show; auto takes the labels if there are any"},
    {"projection", 0, TW_CHOICE, offsetof(tw_map_settings, projection), "tsne|pca", "tsne", 0, 0,
     "how vectors become places"},
    {"perplexity", 0, TW_REAL, offsetof(tw_map_settings, perplexity), "X", "30", 2, 1000,
     "about how many neighbours t-SNE keeps near each node"},
    {"clusters", 'k', TW_INTEGER, offsetof(tw_map_settings, clusters), "N", NULL, 1, 1000,
     "how many k-means clusters; by default up to 12, by the number of nodes"},
    {"language", 0, TW_WORD, offsetof(tw_map_settings, language), "NAME", "english", 0, 0,
     "whose stop words stay out of the clusters' names"},
    {"seed", 0, TW_SEED, offsetof(tw_map_settings, seed), "N", "1", 0, 0,
     "decides where t-SNE and k-means start"},
    {0}};

const tw_option *tw_map_options(void) {
    return options;
}

const tw_option *tw_map_layout_options(void) {
    return options + FIGURE_OPTIONS;
}

/* Sets each row's node, or -1. */
static tw_status find_nodes(tw_context *context, const tw_vectors *vectors,
                            const tw_network *network, int32_t *nodes) {
    TW_SCRATCH(scratch);
    tw_matches matches;
    TW_TRY(tw_match(context, &scratch, vectors, network, TW_EVERY_NODE, true, &matches));
    for (int32_t row = 0; row < tw_vectors_count(vectors); row++) {
        nodes[row] = tw_network_find(network, tw_vectors_id(vectors, row));
    }
    for (int32_t i = 0; i < matches.count; i++) {
        if (nodes[matches.rows[i]] < 0) {
            nodes[matches.rows[i]] = matches.nodes[i];
        }
    }
    return TW_OK;
}

/* `rows` holds each node's row plus one, and 0 for a node without a vector. */
static void take_links(tw_map *map, const tw_graph *graph, const int32_t *rows) {
    map->directed = graph->directed;
    map->weighted = graph->weights != NULL;
    for (int32_t node = 0; node < graph->node_count; node++) {
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            int32_t other = graph->targets[arc];
            if (rows[node] > 0 && rows[other] > 0 && (graph->directed || node < other)) {
                map->links[map->link_count++] =
                    (tw_map_link){rows[node] - 1, rows[other] - 1, tw_arc_weight(graph, arc)};
            }
        }
    }
}

static tw_status take_network(tw_context *context, tw_pool *pool, const tw_network *network,
                              tw_map *map) {
    TW_SCRATCH(scratch);
    const tw_graph *graph = &network->graph;
    int32_t *nodes = TW_NEW(&scratch, int32_t, map->count);
    int32_t *rows = TW_NEW(&scratch, int32_t, graph->node_count);
    double *ranks = TW_NEW(&scratch, double, graph->node_count);
    map->links = TW_NEW(pool, tw_map_link, tw_arc_count(graph) / (graph->directed ? 1 : 2));
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_pool_check(context, pool));
    TW_TRY(find_nodes(context, map->vectors, network, nodes));
    TW_TRY(tw_pagerank(context, graph, ranks));
    map->left_out = graph->node_count;
    for (int32_t row = 0; row < map->count; row++) {
        map->pageranks[row] = 0;
        if (nodes[row] >= 0) {
            map->pageranks[row] = ranks[nodes[row]];
            map->ids[row] = tw_network_id(network, nodes[row]);
            map->texts[row] = tw_network_text(network, nodes[row]);
            map->left_out--;
            rows[nodes[row]] = row + 1;
        }
    }
    take_links(map, graph, rows);
    return TW_OK;
}

static tw_status take_labels(tw_context *context, const tw_network *labelled, tw_map *map) {
    int classes = 0;
    if (labelled) {
        map->labels = &labelled->labels;
        TW_TRY(find_nodes(context, map->vectors, labelled, map->label_nodes));
    }
    for (int32_t row = 0; row < map->count && classes == 0; row++) {
        tw_map_classes(map, row, &classes);
    }
    if (classes == 0 && map->settings.colour_by == TW_COLOUR_BY_LABEL) {
        return TW_FAIL(context, TW_BAD_INPUT, "cannot colour by label: no node on the map has one");
    }
    map->labels = classes > 0 ? map->labels : NULL;
    return TW_OK;
}

static int by_falling_rank(const void *first, const void *second, void *pageranks) {
    int32_t a = *(const int32_t *)first;
    int32_t b = *(const int32_t *)second;
    const double *ranks = pageranks;
    return ranks[a] == ranks[b] ? a - b : ranks[a] > ranks[b] ? -1 : 1;
}

static tw_status project(tw_context *context, tw_map *map) {
    TW_SCRATCH(scratch);
    tw_matrix rows = tw_matrix_of(tw_vectors_row(map->vectors, 0), map->count,
                                  tw_vectors_dimension(map->vectors));
    if (map->settings.projection == TW_PROJECT_PCA) {
        return tw_pca_plane(context, rows, map->points);
    }
    TW_TRY(tw_unit_rows(context, &scratch, map->vectors, &rows));
    return tw_tsne(context, rows, map->settings.perplexity, map->settings.seed, map->points);
}

/* The margin gives room to points that lie on one line, or in one place. */
static void find_bounds(tw_map *map) {
    tw_point low = map->points[0];
    tw_point high = low;
    for (int32_t row = 1; row < map->count; row++) {
        low = (tw_point){fminf(low.x, map->points[row].x), fminf(low.y, map->points[row].y)};
        high = (tw_point){fmaxf(high.x, map->points[row].x), fmaxf(high.y, map->points[row].y)};
    }
    float size = fmaxf(high.x / 2 - low.x / 2, high.y / 2 - low.y / 2);
    float margin = size > 1e-30F ? size * (0.02F + 1 / (float)map->count) : 1;
    map->low = (tw_point){low.x - margin, low.y - margin};
    map->high = (tw_point){high.x + margin, high.y + margin};
}

static tw_status fill(tw_context *context, tw_pool *pool, const tw_network *network,
                      const tw_network *labelled, tw_map *map) {
    for (int32_t row = 0; row < map->count; row++) {
        map->ids[row] = tw_vectors_id(map->vectors, row);
        map->texts[row] = "";
        map->pageranks[row] = 1.0 / map->count;
        map->by_rank[row] = row;
    }
    if (network) {
        TW_TRY(take_network(context, pool, network, map));
    }
    TW_TRY(take_labels(context, labelled, map));
    qsort_r(map->by_rank, map->count, sizeof *map->by_rank, by_falling_rank, map->pageranks);
    TW_TRY(tw_map_group(context, pool, map));
    TW_TRY(project(context, map));
    find_bounds(map);
    tw_map_find_hearts(map);
    map->summary = tw_pool_format(
        pool, "%s of %s node%s", map->settings.projection == TW_PROJECT_PCA ? "PCA" : "t-SNE",
        tw_count_text((char[16]){0}, map->count), map->count == 1 ? "" : "s");
    return tw_pool_check(context, pool);
}

tw_status tw_map_new(tw_context *context, const tw_vectors *vectors, const tw_network *network,
                     const tw_network *labelled, const tw_map_settings *settings, tw_map **map) {
    TW_TRY(tw_option_check(context, options, settings));
    TW_SCRATCH(pool);
    int32_t count = tw_vectors_count(vectors);
    tw_map parts = {.settings = *settings,
                    .vectors = vectors,
                    .count = count,
                    .ids = TW_NEW(&pool, const char *, count),
                    .texts = TW_NEW(&pool, const char *, count),
                    .label_nodes = TW_NEW(&pool, int32_t, count),
                    .pageranks = TW_NEW(&pool, double, count),
                    .by_rank = TW_NEW(&pool, int32_t, count),
                    .points = TW_NEW(&pool, tw_point, count)};
    parts.settings.title = tw_pool_string(&pool, settings->title ? settings->title : "");
    tw_map *made = tw_pool_copy(&pool, &parts, 1, sizeof parts);
    TW_TRY(tw_pool_check(context, &pool));
    TW_TRY(fill(context, &pool, network, labelled, made));
    tw_pool_adopt(&made->pool, &pool);
    *map = made;
    return TW_OK;
}

void tw_map_free(tw_map *map) {
    if (map) {
        tw_pool_free(&map->pool);
    }
}

tw_map_node tw_map_node_at(const tw_map *map, int32_t row) {
    int32_t cluster = map->by_cluster.of[row];
    return (tw_map_node){map->points[row].x, map->points[row].y, map->pageranks[row], cluster,
                         map->by_cluster.groups[cluster].name};
}

int32_t tw_map_left_out(const tw_map *map) {
    return map->left_out;
}

const char *tw_map_name(const tw_map *map, int32_t row) {
    bool mere_key = strpbrk(map->ids[row], "0123456789/") != NULL;
    return mere_key && *map->texts[row] ? map->texts[row] : map->ids[row];
}

const tw_grouping *tw_map_colouring(const tw_map *map) {
    return map->labels && map->settings.colour_by != TW_COLOUR_BY_CLUSTER ? &map->by_label
                                                                          : &map->by_cluster;
}

size_t tw_leading_bytes(const char *text, size_t characters) {
    size_t length = 0;
    while (text[length] && ((text[length] & 0xc0) == 0x80 || characters-- > 0)) {
        length++;
    }
    return length;
}

const char *tw_count_text(char space[16], int32_t count) {
    char *start = space + 15;
    *start = '\0';
    for (int digits = 0; count > 0 || digits == 0; digits++, count /= 10) {
        if (digits > 0 && digits % 3 == 0) {
            *--start = ',';
        }
        *--start = (char)('0' + count % 10);
    }
    return start;
}
