#include "support/support.h"

#include "base/random.h"
#include "explore/blobs.h"
#include "figure/callouts.h"
#include "figure/map.h"

#include <libxml/parser.h>
#include <math.h>

static tw_map_settings quick_settings(void) {
    tw_map_settings settings = {0};
    tw_option_defaults(tw_map_options(), &settings);
    settings.projection = TW_PROJECT_PCA;
    return settings;
}

static void write_every_format(const tw_map *map) {
    const char *names[] = {"m.html", "m.svg", "m.pdf", "m.tsv", "m.gexf", "m.graphml"};
    for (size_t i = 0; i < TW_LENGTH(names); i++) {
        assert_ok(tw_map_write(ctx, map, temporary_path(names[i])));
    }
    xmlDoc *figure = xmlReadFile(temporary_path("m.svg"), NULL, XML_PARSE_NONET);
    ck_assert_msg(figure, "the SVG is not well-formed");
    xmlFreeDoc(figure);
}

START_TEST(clusters_are_named_by_their_own_words)
{
    tw_network *network = planted_network(300, 3, 2, 10, 1);
    tw_vectors *vectors = blobs(300, 8, 3, 0.2, 1);
    tw_map_settings settings = quick_settings();
    settings.clusters = 3;
    tw_map *map = NULL;
    assert_ok(tw_map_new(ctx, vectors, network, network, &settings, &map));
    for (int32_t row = 0; row < 300; row++) {
        const char own[] = {'t', (char)('0' + row % 3), 'w', '\0'};
        int words = 0;
        for (const char *at = tw_map_node_at(map, row).cluster_name; (at = strstr(at, own)); at++) {
            words++;
        }
        ck_assert_int_eq(words, 3);
    }
    tw_map_free(map);
    tw_vectors_free(vectors);
    tw_network_free(network);
}

/* One to five nodes, by both projections, in one dimension or with all vectors equal. */
START_TEST(tiny_maps_are_finite)
{
    int count = 1 + _i % 5;
    tw_vectors *vectors = blobs(count, _i % 3 + 1, 1, _i % 4 == 3 ? 0 : 2, _i);
    tw_map_settings settings = quick_settings();
    settings.projection = _i < 5 ? TW_PROJECT_TSNE : TW_PROJECT_PCA;
    tw_map *map = NULL;
    assert_ok(tw_map_new(ctx, vectors, NULL, NULL, &settings, &map));
    for (int32_t row = 0; row < count; row++) {
        tw_map_node node = tw_map_node_at(map, row);
        ck_assert(isfinite(node.x) && isfinite(node.y) && node.pagerank == 1.0 / count);
    }
    write_every_format(map);
    tw_map_free(map);
    tw_vectors_free(vectors);
}

START_TEST(vectors_and_network_may_overlap_in_part)
{
    tw_network *network = planted_network(90, 30, 2, 3, 1);
    tw_vectors *vectors = blobs(_i ? 100 : 70, 4, 3, 0.2, 1);
    tw_map_settings settings = quick_settings();
    tw_map *map = NULL;
    assert_ok(tw_map_new(ctx, vectors, network, network, &settings, &map));
    ck_assert_int_eq(tw_map_left_out(map), _i ? 0 : 20);
    ck_assert_int_eq(map->by_label.count, _i ? 31 : 30);
    ck_assert_int_eq(map->by_label.has_unlabelled, _i);
    ck_assert(_i == 0 || tw_map_node_at(map, 95).pagerank == 0);
    for (int32_t i = 1; i < map->count; i++) {
        ck_assert(map->pageranks[map->by_rank[i - 1]] >= map->pageranks[map->by_rank[i]]);
    }
    write_every_format(map);
    tw_map_free(map);
    tw_vectors_free(vectors);
    tw_network_free(network);
}

START_TEST(what_cannot_be_mapped_is_refused)
{
    tw_network *network = planted_network(4, 2, 1, 0, 1);
    tw_vectors *vectors = NULL;
    assert_ok(tw_vectors_new(ctx, (const char *[]){"a\001"}, (float[]){1}, 1, 1, &vectors));
    tw_map_settings settings = quick_settings();
    tw_map *map = NULL;
    assert_fails(tw_map_new(ctx, vectors, network, NULL, &settings, &map), TW_BAD_INPUT,
                 "share no id");
    settings.colour_by = TW_COLOUR_BY_LABEL;
    assert_fails(tw_map_new(ctx, vectors, NULL, NULL, &settings, &map), TW_BAD_INPUT, "by label");
    settings = quick_settings();
    settings.title = "K\xf6ln";
    assert_ok(tw_map_new(ctx, vectors, NULL, NULL, &settings, &map));
    assert_fails(tw_map_write(ctx, map, temporary_path("m.jpg")), TW_BAD_ARGUMENT, ".png");
    assert_fails(tw_map_write(ctx, map, temporary_path("m.gexf")), TW_BAD_INPUT, "XML cannot hold");
    assert_fails(tw_map_write(ctx, map, temporary_path("m.html")), TW_BAD_INPUT, "UTF-8");
    tw_map_free(map);
    tw_vectors_free(vectors);
    tw_network_free(network);
}

/* From points all over the frame to points all in one corner. */
START_TEST(thirty_names_find_room_without_overlap)
{
    enum { COUNT = 30 };
    tw_random random = {_i};
    tw_callout callouts[COUNT];
    double spread = 500 * pow(0.1, _i);
    for (int i = 0; i < COUNT; i++) {
        callouts[i] = (tw_callout){.x = spread * tw_random_unit(&random),
                                   .y = spread * tw_random_unit(&random),
                                   .width = 20 + 114 * tw_random_unit(&random),
                                   .height = 12};
    }
    tw_place_callouts(callouts, COUNT, &(tw_backdrop){.frame = {0, 0, 600, 540}});
    for (int i = 0; i < COUNT; i++) {
        tw_box a = callouts[i].box;
        ck_assert(callouts[i].placed && a.left >= 0 && a.top >= 0 && a.right <= 600 &&
                  a.bottom <= 540);
        ck_assert_double_eq_tol(a.right - a.left, callouts[i].width, 1e-9);
        for (int j = 0; j < i; j++) {
            tw_box b = callouts[j].box;
            ck_assert(fmax(a.left, b.left) >= fmin(a.right, b.right) ||
                      fmax(a.top, b.top) >= fmin(a.bottom, b.bottom));
        }
    }
}

void map_tests(TCase *tests) {
    tcase_add_test(tests, clusters_are_named_by_their_own_words);
    tcase_add_loop_test(tests, tiny_maps_are_finite, 0, 10);
    tcase_add_loop_test(tests, vectors_and_network_may_overlap_in_part, 0, 2);
    tcase_add_test(tests, what_cannot_be_mapped_is_refused);
    tcase_add_loop_test(tests, thirty_names_find_room_without_overlap, 0, 4);
}
