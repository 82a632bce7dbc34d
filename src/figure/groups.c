/* What colours a map: its labels and its clusters. */
#include "figure/map.h"

#include "eval/kmeans.h"
#include "figure/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* More colours than this cannot be told apart. */
enum { COLOURED_GROUPS = 2 * TW_PALETTE_SIZE, RESTARTS = 3 };
enum { SMALL_GROUP_GREY = 0x9aa0aa, UNLABELLED_GREY = 0xd3d6dc };

/* Dots have no shape to tell them apart, so the palette goes on with brighter colours. */
static uint32_t colour_of(int group) {
    static const uint32_t more[COLOURED_GROUPS - TW_PALETTE_SIZE] = {
        0xe0249a, 0x17c3c9, 0xe8dc2a, 0x8c5a2b, 0x4d6bff, 0x1fb82e,
        0xffb98a, 0x124a2e, 0xff1f3d, 0x9ff0cf, 0xa31fe0, 0xb8a56a};
    return group < TW_PALETTE_SIZE ? tw_palette(group) : more[group - TW_PALETTE_SIZE];
}

static void paint(tw_grouping *grouping) {
    grouping->coloured = TW_MIN(grouping->count - grouping->has_unlabelled, COLOURED_GROUPS);
    for (int32_t i = 0; i < grouping->count; i++) {
        grouping->groups[i].colour = i < grouping->coloured ? colour_of(i) : SMALL_GROUP_GREY;
    }
    if (grouping->has_unlabelled) {
        grouping->groups[grouping->count - 1].colour = UNLABELLED_GREY;
    }
}

static int by_falling_size(const void *first, const void *second, void *class_sizes) {
    int32_t a = *(const int32_t *)first;
    int32_t b = *(const int32_t *)second;
    const int32_t *sizes = class_sizes;
    return sizes[a] == sizes[b] ? a - b : sizes[b] - sizes[a];
}

/* Adds its most telling words to each group whose name is a bare number or missing. Where there is
 * no text, ids such as page titles may still hold words. */
static tw_status explain_groups(tw_context *context, tw_pool *pool, const tw_map *map,
                                tw_grouping *grouping) {
    tw_texts texts = {map->count, map->ids};
    for (int32_t row = 0; row < map->count; row++) {
        texts.of = *map->texts[row] ? map->texts : texts.of;
    }
    int32_t count = grouping == &map->by_label ? grouping->coloured : grouping->count;
    const char **words = TW_NEW(pool, const char *, count);
    TW_TRY(tw_pool_check(context, pool));
    TW_TRY(tw_telling_words(context, pool, &texts, map->settings.language, grouping->of, count,
                            words));
    for (int32_t i = 0; i < count; i++) {
        const char **name = &grouping->groups[i].name;
        if (!*name) {
            *name = words[i] ? words[i] : tw_pool_format(pool, "cluster %d", i);
        } else if (words[i] && (*name)[strspn(*name, "0123456789")] == '\0') {
            *name = tw_pool_format(pool, "%s (%s)", *name, words[i]);
        }
    }
    return tw_pool_check(context, pool);
}

/* A node with several labels goes with the first. */
static tw_status group_by_label(tw_context *context, tw_pool *pool, tw_map *map) {
    TW_SCRATCH(scratch);
    int32_t none = map->labels->classes.count;
    int32_t *sizes = TW_NEW(&scratch, int32_t, none + 1);
    int32_t *order = TW_NEW(&scratch, int32_t, none + 1);
    int32_t *places = TW_NEW(&scratch, int32_t, none + 1);
    tw_grouping *grouping = &map->by_label;
    *grouping = (tw_grouping){.name = "label",
                              .groups = TW_NEW(pool, tw_group, none + 1),
                              .of = TW_NEW(pool, int32_t, map->count)};
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_pool_check(context, pool));
    for (int32_t row = 0; row < map->count; row++) {
        int count = 0;
        const int32_t *classes = tw_map_classes(map, row, &count);
        grouping->of[row] = classes ? classes[0] : none;
        sizes[grouping->of[row]]++;
    }
    for (int32_t i = 0; i <= none; i++) {
        order[i] = i;
    }
    qsort_r(order, none, sizeof *order, by_falling_size, sizes);
    for (int32_t i = 0; i <= none; i++) {
        const char *name = i == none ? "no label" : tw_name(&map->labels->classes, order[i]);
        if (sizes[order[i]] > 0) {
            places[order[i]] = grouping->count;
            grouping->groups[grouping->count++] = (tw_group){.name = name, .size = sizes[order[i]]};
        }
    }
    for (int32_t row = 0; row < map->count; row++) {
        grouping->of[row] = places[grouping->of[row]];
    }
    grouping->has_unlabelled = sizes[none] > 0;
    paint(grouping);
    return explain_groups(context, pool, map, grouping);
}

static tw_status group_by_cluster(tw_context *context, tw_pool *pool, tw_map *map) {
    TW_SCRATCH(scratch);
    int natural = TW_MIN((int)ceil(sqrt(map->count / 5.0)), TW_PALETTE_SIZE);
    int wanted = TW_MIN(map->settings.clusters > 0 ? map->settings.clusters : natural, map->count);
    tw_grouping *grouping = &map->by_cluster;
    *grouping = (tw_grouping){.name = "cluster",
                              .groups = TW_NEW(pool, tw_group, wanted),
                              .of = TW_NEW(pool, int32_t, map->count)};
    TW_TRY(tw_pool_check(context, pool));
    tw_dense_source source = {.values = tw_vectors_row(map->vectors, 0),
                              .dimension = tw_vectors_dimension(map->vectors),
                              .count = map->count};
    tw_features unit;
    TW_TRY(tw_features_dense(context, &scratch, &source, &unit));
    TW_TRY(tw_kmeans(context, &unit, wanted, RESTARTS, map->settings.seed, grouping->of, NULL));
    for (int32_t row = 0; row < map->count; row++) {
        grouping->groups[grouping->of[row]].size++;
        grouping->count = TW_MAX(grouping->count, grouping->of[row] + 1);
    }
    paint(grouping);
    return explain_groups(context, pool, map, grouping);
}

tw_status tw_map_group(tw_context *context, tw_pool *pool, tw_map *map) {
    TW_TRY(group_by_cluster(context, pool, map));
    return map->labels ? group_by_label(context, pool, map) : TW_OK;
}

/* The mean of a scattered group may lie where none of it does. So this takes the mean of its nodes
 * in the fullest square of 3 × 3 cells of a grid. */
static tw_point heart_of(const tw_map *map, const int32_t *of, int32_t group) {
    enum { CELLS = 16 };
    struct square {
        double count, x, y;
    } squares[CELLS + 3][CELLS + 3] = {0};
    const struct square *fullest = &squares[0][0];
    for (int32_t row = 0; row < map->count; row++) {
        double x = map->points[row].x;
        double y = map->points[row].y;
        for (int i = 0; i < 9 && of[row] == group; i++) {
            int across = (int)(CELLS * (x - map->low.x) / ((double)map->high.x - map->low.x));
            int up = (int)(CELLS * (y - map->low.y) / ((double)map->high.y - map->low.y));
            struct square *square = &squares[across + i / 3][up + i % 3];
            *square = (struct square){square->count + 1, square->x + x, square->y + y};
            fullest = square->count > fullest->count ? square : fullest;
        }
    }
    return (tw_point){(float)(fullest->x / fullest->count), (float)(fullest->y / fullest->count)};
}

void tw_map_find_hearts(tw_map *map) {
    const tw_grouping *both[] = {&map->by_label, &map->by_cluster};
    for (size_t i = 0; i < TW_LENGTH(both); i++) {
        for (int32_t group = 0; group < both[i]->coloured; group++) {
            both[i]->groups[group].heart = heart_of(map, both[i]->of, group);
        }
    }
}
