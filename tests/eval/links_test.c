#include "support/support.h"

#include "base/random.h"
#include "eval/links.h"
#include "eval/scores.h"
#include "method/options.h"

static bool joined(const tw_graph *graph, tw_edge pair) {
    return tw_graph_find_arc(graph, pair.source, pair.target) >= 0 ||
           tw_graph_find_arc(graph, pair.target, pair.source) >= 0;
}

/* Directed and not, sparse and nearly complete; node 0 is linked to all and the last to none. */
START_TEST(hidden_edges_are_gone_both_ways_and_non_edges_are_none)
{
    enum { NODES = 30, MOST = 1000 };
    TW_SCRATCH(scratch);
    tw_random random = {_i};
    int count = _i < 4 ? 80 : MOST;
    tw_edge edges[MOST];
    float weights[MOST];
    for (int i = 0; i < count; i++) {
        int32_t source = (int32_t)tw_random_below(&random, NODES - 2);
        edges[i] = i < NODES - 2
                       ? (tw_edge){0, i + 1}
                       : (tw_edge){source + 1, (int32_t)(source + 2 + i % 23) % (NODES - 1)};
        weights[i] = (float)(1 + i);
    }
    tw_graph graph;
    tw_link_split split;
    assert_ok(tw_graph_build(ctx, &scratch, NODES, _i % 2, edges, weights, count, &graph));
    assert_ok(tw_split_links(ctx, &scratch, &graph, 0.55, _i, &split));
    int pairs = 0;
    int kept = 0;
    for (int32_t a = 0; a < NODES; a++) {
        for (int32_t b = 0; b < NODES; b++) {
            pairs += a < b && joined(&graph, (tw_edge){a, b});
            kept += a < b && joined(&split.kept, (tw_edge){a, b});
            int64_t arc = tw_graph_find_arc(&split.kept, a, b);
            ck_assert(arc < 0 ||
                      split.kept.weights[arc] == graph.weights[tw_graph_find_arc(&graph, a, b)]);
        }
    }
    ck_assert_int_eq(kept, (int)(0.55 * pairs));
    ck_assert_int_eq(split.hidden_count, pairs - kept);
    for (int64_t i = 0; i < split.hidden_count; i++) {
        tw_edge none = split.non_edges[i];
        ck_assert(joined(&graph, split.hidden[i]) && !joined(&split.kept, split.hidden[i]));
        ck_assert(!joined(&graph, none) && none.source != none.target && none.target != NODES - 1);
    }
}
END_TEST

START_TEST(non_edges_are_drawn_evenly)
{
    const tw_edge star[] = {{2, 0}, {2, 1}, {2, 3}, {2, 5}};
    int counts[6][6] = {0};
    for (uint64_t seed = 0; seed < 3000; seed++) {
        TW_SCRATCH(scratch);
        tw_graph graph;
        tw_link_split split;
        assert_ok(tw_graph_build(ctx, &scratch, 6, false, star, NULL, 4, &graph));
        assert_ok(tw_split_links(ctx, &scratch, &graph, 0.75, tw_subseed(1, seed), &split));
        counts[split.non_edges->source][split.non_edges->target]++;
    }
    for (int a = 0; a < 4; a++) {
        for (int b = 0; b < 4; b++) {
            ck_assert_double_eq_tol(counts[star[a].target][star[b].target], a == b ? 0 : 250, 60);
        }
    }
}
END_TEST

START_TEST(a_complete_graph_is_refused)
{
    TW_SCRATCH(scratch);
    const tw_edge triangle[] = {{0, 1}, {1, 2}, {2, 0}};
    tw_graph graph;
    tw_link_split split;
    assert_ok(tw_graph_build(ctx, &scratch, 4, false, triangle, NULL, _i ? 3 : 0, &graph));
    assert_fails(tw_split_links(ctx, &scratch, &graph, 0.5, 1, &split), TW_BAD_INPUT, "not linked");
}
END_TEST

START_TEST(rankings_with_ties_match_the_definitions)
{
    enum { COUNT = 60 };
    float positives[COUNT];
    float negatives[COUNT];
    tw_random random = {_i};
    for (int i = 0; i < COUNT; i++) {
        positives[i] = (float)tw_random_below(&random, 1 + 5 * _i) - 2;
        negatives[i] = (float)tw_random_below(&random, 1 + 3 * _i) - 2;
    }
    double wins = 0;
    double precisions = 0;
    for (int i = 0; i < COUNT; i++) {
        double right = 0;
        double wrong = 0;
        for (int j = 0; j < COUNT; j++) {
            wins += (positives[i] > negatives[j]) + 0.5 * (positives[i] == negatives[j]);
            right += positives[j] >= positives[i];
            wrong += negatives[j] >= positives[i];
        }
        precisions += right / (right + wrong);
    }
    double auc = 0;
    double average_precision = 0;
    tw_judge_ranking(positives, negatives, COUNT, &auc, &average_precision);
    ck_assert_double_eq_tol(auc, wins / COUNT / COUNT, 1e-12);
    ck_assert_double_eq_tol(average_precision, precisions / COUNT, 1e-12);
}
END_TEST

static double auc_of(int classes, double keep) {
    tw_network *network = planted_network(400, classes, 4, 0, 1);
    tw_options options = tw_options_initial();
    TW_SCORES(scores);
    assert_ok(tw_options_set_all(ctx, &options, "method=diffusion dimension=64"));
    assert_ok(tw_links(ctx, network, &options, &(tw_links_settings){keep, 2}, &scores));
    ck_assert_double_gt(tw_scores_find(scores, "auc")->spread, 0);
    tw_network_free(network);
    return tw_scores_find(scores, "auc")->mean;
}

/* With one class the edges are random: only a method that saw an edge could beat chance on it. */
START_TEST(no_hidden_edge_reaches_training)
{
    ck_assert_double_eq_tol(auc_of(1, 0.55), 0.5, 0.05);
    ck_assert_double_gt(auc_of(20, 0.8), 0.7);
}
END_TEST

void links_tests(TCase *tests) {
    tcase_add_loop_test(tests, hidden_edges_are_gone_both_ways_and_non_edges_are_none, 0, 8);
    tcase_add_test(tests, non_edges_are_drawn_evenly);
    tcase_add_loop_test(tests, a_complete_graph_is_refused, 0, 2);
    tcase_add_loop_test(tests, rankings_with_ties_match_the_definitions, 0, 5);
    tcase_add_test(tests, no_hidden_edge_reaches_training);
}
