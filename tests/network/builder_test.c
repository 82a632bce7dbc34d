#include "io/describe.h"

#include "base/random.h"
#include "network/network.h"

#include <float.h>
#include <math.h>

enum { NODES = 12, EDGES = 60 };

/* The rules for repeated edges, straight from the list. */
static float expected_weight(const tw_edge *edges, const float *weights, bool directed, int a,
                             int b) {
    float sums[2] = {0};
    int counts[2] = {0};
    for (int i = 0; i < EDGES && a != b; i++) {
        bool backward = !directed && edges[i].source == b && edges[i].target == a;
        if (backward || (edges[i].source == a && edges[i].target == b)) {
            sums[backward] += weights ? weights[i] : 1;
            counts[backward]++;
        }
    }
    if (!weights) {
        return (float)(counts[0] + counts[1] > 0);
    }
    return counts[0] == 1 && counts[1] == 1 && sums[0] == sums[1] ? sums[0] : sums[0] + sums[1];
}

START_TEST(graphs_follow_the_rules_for_repeats)
{
    tw_random random = {_i};
    bool directed = _i % 2;
    tw_edge edges[EDGES];
    float all_weights[EDGES];
    for (int i = 0; i < EDGES; i++) {
        edges[i].source = (int32_t)tw_random_below(&random, NODES);
        edges[i].target = (int32_t)tw_random_below(&random, NODES);
        all_weights[i] = (float)(1 + tw_random_below(&random, 2));
    }
    const float *weights = _i % 4 < 2 ? all_weights : NULL;
    TW_SCRATCH(pool);
    tw_graph graph;
    assert_ok(tw_graph_build(ctx, &pool, NODES, directed, edges, weights, EDGES, &graph));
    int64_t arcs = 0;
    for (int a = 0; a < NODES; a++) {
        for (int b = 0; b < NODES; b++) {
            float expected = expected_weight(edges, weights, directed, a, b);
            int64_t arc = tw_graph_find_arc(&graph, a, b);
            ck_assert_int_eq(arc, expected > 0 ? arcs++ : -1);
            ck_assert(arc < 0 || tw_arc_weight(&graph, arc) == expected);
        }
    }
    ck_assert_int_eq(tw_arc_count(&graph), arcs);
}

START_TEST(dropping_direction_counts_a_mirrored_edge_once)
{
    TW_SCRATCH(pool);
    const tw_edge edges[] = {{0, 1}, {1, 0}, {1, 2}, {2, 1}};
    tw_graph graph;
    tw_graph plain;
    assert_ok(tw_graph_build(ctx, &pool, 3, true, edges, (float[]){2, 2, 1, 3}, 4, &graph));
    assert_ok(tw_graph_undirected(ctx, &pool, &graph, &plain));
    ck_assert_mem_eq(plain.weights, ((float[]){2, 2, 4, 4}), 4 * sizeof(float));
    assert_ok(tw_graph_undirected(ctx, &pool, &plain, &graph));
    ck_assert_ptr_eq(graph.targets, plain.targets);
    assert_fails(tw_graph_build(ctx, &pool, 3, false, edges, (float[]){FLT_MAX, 1e38F}, 2, &graph),
                 TW_BAD_INPUT, "add up");
}

START_TEST(a_builder_joins_text_and_counts_what_it_drops)
{
    tw_builder *builder = NULL;
    tw_network *network = NULL;
    assert_ok(tw_builder_new(ctx, &builder));
    assert_fails(tw_builder_finish(ctx, builder, false, &network), TW_BAD_INPUT, "no nodes");
    assert_ok(tw_builder_add_edge(ctx, builder, "a", "b"));
    assert_ok(tw_builder_add_weighted_edge(ctx, builder, "a", "b", 2));
    assert_ok(tw_builder_add_weighted_edge(ctx, builder, "b", "c", 0));
    assert_ok(tw_builder_add_node(ctx, builder, "d"));
    const char *texts[] = {"one", "one", "", "two"};
    for (size_t i = 0; i < TW_LENGTH(texts); i++) {
        assert_ok(tw_builder_add_edge(ctx, builder, "d", "d"));
        assert_ok(tw_builder_add_text(ctx, builder, "b", texts[i]));
        assert_ok(tw_builder_add_label(ctx, builder, "c", texts[i]));
    }
    assert_fails(tw_builder_add_node(ctx, builder, ""), TW_BAD_INPUT, "empty");
    assert_fails(tw_builder_add_text(ctx, builder, "a", "K\xf6ln"), TW_BAD_INPUT, "UTF-8");
    assert_fails(tw_builder_add_weighted_edge(ctx, builder, "a", "b", NAN), TW_BAD_INPUT, "weight");
    assert_ok(tw_builder_finish(ctx, builder, false, &network));
    assert_fails(tw_builder_add_node(ctx, builder, "e"), TW_BAD_ARGUMENT, "finished");
    assert_fails(tw_builder_finish(ctx, builder, false, &network), TW_BAD_ARGUMENT, "finished");
    tw_builder_free(builder);
    tw_network_free(tw_network_share(network));
    ck_assert_str_eq(described(network), "a b<one two> c#one#two d | a-b:3");
    tw_summary summary;
    assert_ok(tw_network_summary(ctx, network, &summary));
    ck_assert(summary.edges == 1 && summary.self_loops == 1 && summary.repeated_edges == 4);
    ck_assert(summary.zero_weight_edges == 1 && summary.isolated_nodes == 2 && summary.weighted);
    ck_assert(summary.text_bytes == 7 && summary.classes == 2 && summary.labelled_nodes == 1);
    tw_network_free(network);
}

static tw_network *network_of(const char *nodes, const char *edges, bool directed) {
    tw_network *network = NULL;
    tw_source source = {.text = temporary_file("nodes.csv", nodes),
                        .edges = temporary_file("edges.csv", edges),
                        .directed = directed};
    assert_ok(tw_network_read(ctx, &source, &network));
    return network;
}

START_TEST(additions_override_what_they_repeat)
{
    tw_network *base = network_of("id,text,label\na,old,x\nb,kept,\n", "a,b,2\nb,c,3\n", _i);
    tw_network *more = network_of("id,text,label\nd,fresh,y\na,new,y\n", "d,a,4\nb,a,5\n", true);
    tw_network *merged = NULL;
    assert_ok(tw_network_merge(ctx, base, more, &merged));
    ck_assert_str_eq(described(merged),
                     _i ? "a<new>#x#y b<kept> c d<fresh>#y | a>b:2 b>a:5 b>c:3 d>a:4"
                        : "a<new>#x#y b<kept> c d<fresh>#y | a-b:5 a-d:4 b-c:3");
    tw_network_free(base);
    tw_network_free(more);
    tw_network_free(merged);
}

void builder_tests(TCase *tests) {
    tcase_add_loop_test(tests, graphs_follow_the_rules_for_repeats, 0, 16);
    tcase_add_test(tests, dropping_direction_counts_a_mirrored_edge_once);
    tcase_add_test(tests, a_builder_joins_text_and_counts_what_it_drops);
    tcase_add_loop_test(tests, additions_override_what_they_repeat, 0, 2);
}
