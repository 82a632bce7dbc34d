#include "support/support.h"

#include "method/autoencoder.h"
#include "network/network.h"

#include <math.h>
#include <stdio.h>

enum { NODES = 6, HIDDEN = 5, DIMENSION = 3 };

static const tw_edge edges[] = {{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {0, 5}};
static const float edge_weights[] = {1, 2, 0.5F, 3, 1, 1, 4};

static double squash(double x) {
    return x / sqrt(1 + x * x);
}

/* A node's adjacency row as the target, and its code. */
static void encode(const tw_autoencoder *net, int node, double *row, double *code) {
    double strongest = 0;
    double length = 0;
    for (int other = 0; other < NODES; other++) {
        int64_t arc = tw_graph_find_arc(net->graph, node, other);
        row[other] = arc < 0 ? 0 : tw_arc_weight(net->graph, arc);
        strongest = fmax(strongest, row[other]);
    }
    for (int other = 0; other < NODES; other++) {
        row[other] = other == node ? 1 : row[other] / strongest;
        length = hypot(length, row[other]);
    }
    for (int column = 0; column < DIMENSION; column++) {
        double sum = 0;
        for (int unit = 0; unit < HIDDEN; unit++) {
            double input = 0;
            for (int other = 0; other < NODES; other++) {
                input += row[other] / length * tw_row(net->layers[TW_INPUT_LAYER], other)[unit];
            }
            sum += squash(input) * tw_row(net->layers[TW_CODE_LAYER], column)[unit];
        }
        code[column] = squash(sum);
    }
}

static double rebuilt(const tw_autoencoder *net, const double *code, int other) {
    const float *weights = tw_row(net->layers[TW_OUTPUT_LAYER], other);
    double output = weights[0];
    for (int unit = 1; unit < HIDDEN; unit++) {
        double sum = 0;
        for (int column = 0; column < DIMENSION; column++) {
            sum += code[column] * tw_row(net->layers[TW_DECODE_LAYER], column)[unit];
        }
        output += squash(sum) * weights[unit];
    }
    return output;
}

/* The loss of the whole graph as docs/sdne.md writes it, with zeros in the first columns only. */
static double plain_loss(const tw_autoencoder *net, int sampled) {
    double codes[NODES][DIMENSION];
    double loss = 0;
    for (int node = 0; node < NODES; node++) {
        double row[NODES];
        encode(net, node, row, codes[node]);
        for (int other = 0; other < NODES; other++) {
            double weight = row[other] > 0    ? net->beta * net->beta
                            : other < sampled ? net->zero_weight
                                              : 0;
            loss += weight * pow(rebuilt(net, codes[node], other) - row[other], 2);
        }
    }
    for (size_t i = 0; i < TW_LENGTH(edges); i++) {
        for (int column = 0; column < DIMENSION; column++) {
            double gap = codes[edges[i].source][column] - codes[edges[i].target][column];
            loss += (double)net->pull * edge_weights[i] * gap * gap;
        }
    }
    return loss / 2;
}

static double slope(const tw_autoencoder *net, int sampled, float *weight) {
    float old = *weight;
    float high = *weight = old + 1e-3F;
    double above = plain_loss(net, sampled);
    float low = *weight = old - 1e-3F;
    double below = plain_loss(net, sampled);
    *weight = old;
    return (above - below) / (high - low);
}

START_TEST(gradients_match_finite_differences)
{
    static const int32_t nodes[NODES] = {0, 1, 2, 3, 4, 5};
    TW_SCRATCH(pool);
    tw_graph graph;
    assert_ok(
        tw_graph_build(ctx, &pool, NODES, false, edges, edge_weights, TW_LENGTH(edges), &graph));
    tw_autoencoder net = {.graph = &graph,
                          .codes = tw_matrix_new(&pool, NODES, DIMENSION),
                          .pull = 0.7F,
                          .beta = 2,
                          .zero_weight = 1.5F};
    assert_ok(tw_autoencoder_start(ctx, &pool, &net, HIDDEN, 1));
    /* Far enough from zero for the activations to bend. */
    tw_scale(net.layers[TW_INPUT_LAYER].values, 10, NODES * HIDDEN);
    tw_scale(net.layers[TW_OUTPUT_LAYER].values, 100, NODES * HIDDEN);
    assert_ok(tw_autoencoder_encode(ctx, &net));
    for (int sampled = 2; sampled <= NODES; sampled += 4) {
        tw_autoencoder_batch batch;
        assert_ok(tw_autoencoder_batch_new(ctx, &pool, &net, NODES, sampled, &batch));
        assert_ok(tw_autoencoder_pass(ctx, &pool, &net, nodes, NODES, nodes, &batch));
        for (int layer = 0; layer < TW_LAYER_COUNT; layer++) {
            tw_matrix weights = net.layers[layer];
            for (int row = 0; row < weights.rows; row++) {
                float gradient[HIDDEN];
                int place = weights.rows == NODES ? batch.place_of[row] : row;
                ck_assert(tw_autoencoder_gradient(&batch, layer, place, gradient));
                for (int unit = 0; unit < HIDDEN; unit++) {
                    ck_assert_double_eq_tol(
                        gradient[unit], slope(&net, sampled, &tw_row(weights, row)[unit]), 1e-3);
                }
            }
        }
    }
}
END_TEST

START_TEST(classes_are_found_alike_on_any_threads)
{
    tw_network *network = planted_network(900, 3, 8, 0, 1);
    const char *options = "method=sdne dimension=16 hidden-units=64";
    ctx->threads = 1;
    tw_model *one = trained(network, options);
    ctx->threads = 3;
    tw_model *three = trained(network, options);
    ck_assert_mem_eq(tw_vectors_row(tw_model_vectors(one), 0),
                     tw_vectors_row(tw_model_vectors(three), 0), sizeof(float) * 900 * 16);
    ck_assert_double_gt(neighbour_accuracy(tw_model_vectors(one), 3), 0.9);
    tw_model_free(one);
    tw_model_free(three);
    tw_network_free(network);
}
END_TEST

static double cosine(const tw_model *model, int first, int second) {
    const float *a = tw_vectors_row(tw_model_vectors(model), first);
    const float *b = tw_vectors_row(tw_model_vectors(model), second);
    return tw_dot(a, b, 8) / sqrtf(tw_dot(a, a, 8) * tw_dot(b, b, 8));
}

START_TEST(a_tiny_graph_keeps_its_parts_apart)
{
    tw_network *network = NULL;
    tw_source source = {.edges = temporary_file("edges", "a b\nc d\ne e\n"), .directed = true};
    assert_ok(tw_network_read(ctx, &source, &network));
    tw_model *model = trained(network, "method=sdne dimension=8");
    ck_assert_double_gt(cosine(model, 0, 1), 0.99);
    ck_assert_double_lt(cosine(model, 0, 2), 0.5);
    ck_assert(isfinite(cosine(model, 0, 4)));
    tw_model_free(model);
    tw_network_free(network);
}
END_TEST

void sdne_tests(TCase *tests) {
    tcase_add_test(tests, gradients_match_finite_differences);
    tcase_add_test(tests, classes_are_found_alike_on_any_threads);
    tcase_add_test(tests, a_tiny_graph_keeps_its_parts_apart);
}
