#include "support/support.h"

#include <textwalk/generate.h>

#include "network/network.h"
#include "text/documents.h"

static tw_generate_settings sized(int nodes, int edges) {
    tw_generate_settings settings = {0};
    tw_option_defaults(tw_generate_options(), &settings);
    settings.nodes = nodes;
    settings.edges = edges;
    return settings;
}

static tw_network *generated(tw_generate_settings settings, tw_summary *summary) {
    tw_network *network = NULL;
    assert_ok(tw_generate(ctx, &settings, &network));
    assert_ok(tw_network_summary(ctx, network, summary));
    return network;
}

/* Nodes, edges and classes: empty, sparse, complete, and a class for each node. */
static const int shapes[][3] = {{1, 0, 1},     {2, 1, 2},     {3, 3, 1},   {101, 7, 4},
                                {500, 500, 7}, {60, 1770, 5}, {40, 80, 40}};

START_TEST(counts_are_exact)
{
    const int *shape = shapes[_i];
    tw_generate_settings settings = sized(shape[0], shape[1]);
    settings.classes = shape[2];
    settings.skew = 2;
    settings.mixing = 0;
    tw_summary summary;
    tw_network_free(generated(settings, &summary));
    ck_assert_int_eq(summary.nodes, shape[0]);
    ck_assert_int_eq(summary.edges, shape[1]);
    ck_assert_int_eq(summary.classes, shape[2]);
    ck_assert_int_eq(summary.labelled_nodes, shape[0]);
    ck_assert_int_eq(summary.nodes_with_text, shape[0]);
    ck_assert(shape[1] < shape[0] || summary.isolated_nodes == 0);
}
END_TEST

START_TEST(mixing_decides_the_share_of_edges_within_classes)
{
    tw_summary summary;
    tw_generate_settings settings = sized(5000, 20000);
    tw_network *network = generated(settings, &summary);
    const tw_graph *graph = &network->graph;
    double within = 0;
    for (int32_t node = 0; node < graph->node_count; node++) {
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            within += network->labels.of[node] == network->labels.of[graph->targets[arc]];
        }
    }
    ck_assert_double_eq_tol(within / 40000, 1 - settings.mixing * (1 - 1.0 / settings.classes),
                            0.015);
    tw_network_free(network);
}
END_TEST

START_TEST(skew_makes_hubs)
{
    tw_summary even;
    tw_summary skewed;
    tw_generate_settings settings = sized(5000, 20000);
    settings.words = 0;
    settings.skew = 0;
    tw_network_free(generated(settings, &even));
    settings.skew = 1;
    tw_network_free(generated(settings, &skewed));
    ck_assert_int_lt(even.largest_degree, 30);
    ck_assert_int_gt(skewed.largest_degree, 400);
    ck_assert_int_eq(even.nodes_with_text, 0);
}
END_TEST

START_TEST(words_follow_zipf_and_survive_stemming)
{
    TW_SCRATCH(pool);
    tw_summary summary;
    tw_generate_settings settings = sized(5000, 0);
    settings.topical = 0;
    tw_network *network = generated(settings, &summary);
    tw_names words = {0};
    tw_documents documents;
    assert_ok(tw_documents_learn(ctx, &pool, &network->texts,
                                 &(tw_text_settings){"english", true, true, 1}, &words,
                                 &documents));
    int64_t tokens = documents.offsets[documents.count];
    ck_assert_double_eq_tol((double)tokens / 5000, settings.words, 0.2);
    double *counts = TW_NEW(&pool, double, words.count);
    int64_t bytes = -5000;
    for (int64_t i = 0; i < tokens; i++) {
        counts[documents.words[i]]++;
        bytes += (int64_t)tw_name_length(&words, documents.words[i]) + 1;
    }
    ck_assert_int_eq(bytes, summary.text_bytes);
    ck_assert_double_eq_tol(counts[tw_names_find(&words, "babo", 4)] /
                                counts[tw_names_find(&words, "dabo", 4)],
                            4, 0.4);
    tw_network_free(network);
}
END_TEST

START_TEST(impossible_sizes_are_refused)
{
    tw_network *network = NULL;
    tw_generate_settings settings = sized(10, 46);
    assert_fails(tw_generate(ctx, &settings, &network), TW_BAD_ARGUMENT, "at most 45 edges");
    settings = sized(4, 1);
    assert_fails(tw_generate(ctx, &settings, &network), TW_BAD_ARGUMENT, "4 classes");
    settings = sized(0, 0);
    assert_fails(tw_generate(ctx, &settings, &network), TW_BAD_ARGUMENT, "nodes");
}
END_TEST

void generate_tests(TCase *tests) {
    tcase_add_loop_test(tests, counts_are_exact, 0, TW_LENGTH(shapes));
    tcase_add_test(tests, mixing_decides_the_share_of_edges_within_classes);
    tcase_add_test(tests, skew_makes_hubs);
    tcase_add_test(tests, words_follow_zipf_and_survive_stemming);
    tcase_add_test(tests, impossible_sizes_are_refused);
}
