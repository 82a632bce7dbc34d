/* A random network, written as GraphML or GEXF and read back, is the same network. */
#include "support/support.h"

#include <textwalk/map.h>

#include "base/random.h"
#include "network/network.h"

#include <math.h>

enum { NODES = 25 };

/* Readers trim texts and labels, so the awkward part lies between two letters. */
static const char *awkward(tw_pool *pool, tw_random *random) {
    static const char *const pieces[] = {" ", "<", "&amp;", "\"", "'",  "]]>",  "网络", "é", "😀",
                                         "|", ",", ";",     "\t", "\n", "\r\n", "<!--", "%s"};
    const char *text = "a";
    for (int64_t left = tw_random_below(random, 6); left > 0; left--) {
        text =
            tw_pool_format(pool, "%s%s", text, pieces[tw_random_below(random, TW_LENGTH(pieces))]);
    }
    return tw_pool_format(pool, "%sz", text);
}

/* The bits of `kind`: directed, weighted, with text, with labels. */
static tw_network *random_network(tw_pool *pool, int kind, const char *ids[NODES]) {
    tw_random random = {kind};
    tw_builder *builder = NULL;
    assert_ok(tw_builder_new(ctx, &builder));
    for (int node = 0; node < NODES; node++) {
        ids[node] = tw_pool_format(pool, "%*d%s ", node % 4, node, awkward(pool, &random));
        assert_ok(tw_builder_add_node(ctx, builder, ids[node]));
        if (kind & 4 && node % 5 > 0) {
            assert_ok(tw_builder_add_text(ctx, builder, ids[node], awkward(pool, &random)));
        }
        for (int label = 0; kind & 8 && label < node % 4; label++) {
            assert_ok(tw_builder_add_label(ctx, builder, ids[node], awkward(pool, &random)));
        }
    }
    for (int edge = 0; edge < 2 * NODES; edge++) {
        const char *source = ids[tw_random_below(&random, NODES - 2)];
        const char *target = ids[tw_random_below(&random, NODES - 1)];
        double weight = exp(40 * tw_random_unit(&random) - 20);
        assert_ok(kind & 2 ? tw_builder_add_weighted_edge(ctx, builder, source, target, weight)
                           : tw_builder_add_edge(ctx, builder, source, target));
    }
    tw_network *network = NULL;
    assert_ok(tw_builder_finish(ctx, builder, kind & 1, &network));
    tw_builder_free(builder);
    return network;
}

static void assert_same(const tw_network *a, const tw_network *b) {
    ck_assert_int_eq(tw_network_node_count(b), NODES);
    ck_assert(a->graph.directed == b->graph.directed);
    ck_assert_mem_eq(a->graph.offsets, b->graph.offsets, sizeof(int64_t[NODES + 1]));
    for (int64_t arc = 0; arc < tw_arc_count(&a->graph); arc++) {
        ck_assert_int_eq(a->graph.targets[arc], b->graph.targets[arc]);
        ck_assert_float_eq(tw_arc_weight(&a->graph, arc), tw_arc_weight(&b->graph, arc));
    }
    for (int node = 0; node < NODES; node++) {
        ck_assert_str_eq(tw_network_id(a, node), tw_network_id(b, node));
        ck_assert_str_eq(tw_network_text(a, node), tw_network_text(b, node));
    }
    ck_assert_mem_eq(a->labels.offsets, b->labels.offsets, sizeof(int64_t[NODES + 1]));
    for (int64_t i = 0; i < a->labels.offsets[NODES]; i++) {
        ck_assert_str_eq(tw_name(&a->labels.classes, a->labels.of[i]),
                         tw_name(&b->labels.classes, b->labels.of[i]));
    }
}

START_TEST(graph_files_read_back_the_same)
{
    TW_SCRATCH(pool);
    const char *ids[NODES];
    tw_network *network = random_network(&pool, _i, ids);
    tw_vectors *vectors = NULL;
    assert_ok(tw_vectors_new(ctx, ids, (float[2 * NODES]){1, 2, 3, -4, 5}, NODES, 2, &vectors));
    tw_map_settings settings = {0};
    tw_option_defaults(tw_map_options(), &settings);
    settings.projection = TW_PROJECT_PCA;
    tw_map *map = NULL;
    assert_ok(tw_map_new(ctx, vectors, network, network, &settings, &map));
    tw_source source = {.corpus = temporary_path(_i & 16 ? "map.gexf" : "map.graphml")};
    assert_ok(tw_map_write(ctx, map, source.corpus));
    source.directed = _i & 1;
    tw_network *read = NULL;
    assert_ok(tw_network_read(ctx, &source, &read));
    assert_same(network, read);
    tw_network_free(read);
    tw_map_free(map);
    tw_vectors_free(vectors);
    tw_network_free(network);
}

void graph_round_trip_tests(TCase *tests) {
    tcase_add_loop_test(tests, graph_files_read_back_the_same, 0, 32);
}
