#include "support/support.h"

#include "eval/samples.h"
#include "eval/scores.h"
#include "network/network.h"

#include <math.h>

static const tw_reconstruct_settings usual = {.top = "1,20", .sample = 100000, .seed = 1};

static double cosine(const float *a, const float *b, int dimension) {
    double products[3] = {0};
    for (int column = 0; column < dimension; column++) {
        products[0] += a[column] * b[column];
        products[1] += a[column] * a[column];
        products[2] += b[column] * b[column];
    }
    return products[0] / sqrt(products[1] * products[2]);
}

START_TEST(scores_match_a_plain_ranking)
{
    enum { NODES = 1100, DIMENSION = 9 }; /* more than one tile */
    tw_network *network = planted_network(NODES, 9, 3, 0, 1);
    tw_vectors *vectors = noisy_vectors(NODES, DIMENSION, 9, 1);
    const tw_graph *graph = &network->graph;
    const float *rows[NODES];
    for (int32_t node = 0; node < NODES; node++) {
        rows[node] =
            tw_vectors_row(vectors, tw_vectors_find(vectors, tw_network_id(network, node)));
    }
    double sums[3] = {0};
    for (int32_t node = 0; node < NODES; node++) {
        double cosines[NODES];
        for (int32_t other = 0; other < NODES; other++) {
            cosines[other] = other == node ? -2 : cosine(rows[node], rows[other], DIMENSION);
        }
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            double rank = 0;
            double found = 0;
            for (int32_t other = 0; other < NODES; other++) {
                if (cosines[other] >= cosines[graph->targets[arc]]) {
                    rank++;
                    found += tw_graph_find_arc(graph, node, other) >= 0;
                }
            }
            sums[0] += found / rank / tw_degree(graph, node);
            sums[1] += rank <= 1;
            sums[2] += (rank <= 20) / 20.0;
        }
    }
    TW_SCORES(scores);
    TW_SCORES(sampled);
    tw_reconstruct_settings settings = usual;
    assert_ok(tw_reconstruct(ctx, vectors, network, &settings, &scores));
    ck_assert_str_eq(scores->of[2].name, "precision_at_20");
    for (int i = 0; i < 3; i++) {
        ck_assert_double_eq_tol(scores->of[i].mean, sums[i] / scores->facts->value, 1e-4);
    }
    settings.sample = 500;
    assert_ok(tw_reconstruct(ctx, vectors, network, &settings, &sampled));
    ck_assert_double_eq(sampled->facts->value, 500);
    ck_assert_double_eq_tol(sampled->of->mean, scores->of->mean, 0.2 * scores->of->mean);
    tw_vectors_free(vectors);
    tw_network_free(network);
}
END_TEST

START_TEST(equal_vectors_earn_nothing_from_ties)
{
    tw_network *network = planted_network(50, 2, 2, 0, 1);
    tw_network *bare = planted_network(40, 2, 0, 0, 1);
    tw_vectors *vectors = noisy_vectors(40, 1, 1, 5);
    tw_reconstruct_settings settings = usual;
    TW_SCORES(scores);
    assert_fails(tw_reconstruct(ctx, vectors, bare, &settings, &scores), TW_BAD_INPUT, "no edges");
    assert_fails(tw_reconstruct(ctx, vectors, network, &settings, &scores), TW_BAD_INPUT,
                 "no vector for 10");
    settings.skip_missing = true;
    assert_ok(tw_reconstruct(ctx, vectors, network, &settings, &scores));
    ck_assert_double_eq(tw_scores_find(scores, "precision_at_20")->mean, 0);
    tw_vectors_free(vectors);
    tw_network_free(bare);
    tw_network_free(network);
}
END_TEST

void reconstruct_tests(TCase *tests) {
    tcase_add_test(tests, scores_match_a_plain_ranking);
    tcase_add_test(tests, equal_vectors_earn_nothing_from_ties);
}
