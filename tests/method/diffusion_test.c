#include "support/support.h"

#include "method/diffusion.h"
#include "method/model.h"

#include <textwalk/generate.h>

#include <math.h>

static const char options[] = "method=diffusion dimension=16";

static float balance(const tw_model *model, int which) {
    return tw_array_find(&model->embedding, "balance")->values[which];
}

static const float *vector_of(const tw_vectors *vectors, const char *id) {
    return tw_vectors_row(vectors, tw_vectors_find(vectors, id));
}

static float cosine(const float *a, const float *b) {
    return tw_dot(a, b, 16) / sqrtf(tw_dot(a, a, 16) * tw_dot(b, b, 16));
}

/* Of a planted network of four classes: the class whose first 100 nodes are closest. */
static int class_of(const tw_model *model, const float *vector) {
    float sums[4] = {0};
    for (int node = 0; node < 400; node++) {
        sums[node % 4] += cosine(vector, tw_vectors_row(tw_model_vectors(model), node));
    }
    int best = 0;
    for (int class = 1; class < 4; class ++) {
        best = sums[class] > sums[best] ? class : best;
    }
    return best;
}

/* An edge if `target` is given, and otherwise a text. The list ends with an id of NULL. */
typedef struct fact {
    const char *id;
    const char *text;
    const char *target;
    double weight;
} fact;

static tw_network *network_of(const fact *facts, bool directed) {
    tw_builder *builder = NULL;
    tw_network *network = NULL;
    assert_ok(tw_builder_new(ctx, &builder));
    for (; facts->id; facts++) {
        assert_ok(facts->target ? tw_builder_add_weighted_edge(ctx, builder, facts->id,
                                                               facts->target, facts->weight)
                                : tw_builder_add_text(ctx, builder, facts->id, facts->text));
    }
    assert_ok(tw_builder_finish(ctx, builder, directed, &network));
    tw_builder_free(builder);
    return network;
}

#define TEXT(node, words)                                                                          \
    { .id = (node), .text = (words) }
#define EDGE(from, to, size)                                                                       \
    { .id = (from), .target = (to), .weight = (size) }

/* The model keeps the network alive. */
static tw_model *model_of(tw_network *network, const char *settings) {
    tw_model *model = trained(network, settings);
    tw_network_free(network);
    return model;
}

static double accuracy(const tw_model *model) {
    return neighbour_accuracy(tw_model_vectors(model), 4);
}

START_TEST(smoothing_is_personalised_pagerank)
{
    TW_SCRATCH(pool);
    tw_network *network =
        network_of((fact[]){EDGE("a", "b", 1), EDGE("b", "c", 3), TEXT("d", "x"), {0}}, false);
    double root[] = {sqrt(2), sqrt(6), sqrt(6)};
    double s[3][3] = {
        {0.5, 1 / root[0] / root[1], 0}, {1 / root[0] / root[1], 1.0 / 3, 0.5}, {0, 0.5, 0.5}};
    tw_smoother smoother;
    assert_ok(tw_smoother_new(ctx, &pool, &network->graph, &smoother));
    tw_matrix values = tw_matrix_new(&pool, 4, 150);
    tw_row(values, 0)[149] = tw_row(values, 3)[149] = 1;
    assert_ok(tw_smooth(ctx, &smoother, 2, values));
    for (int i = 0; i < 3; i++) {
        double twice = s[i][0] * s[0][0] + s[i][1] * s[1][0];
        ck_assert_double_eq_tol(tw_row(values, i)[149], 0.7 * twice + 0.3 * s[i][0], 1e-6);
    }
    ck_assert_double_eq_tol(tw_row(values, 3)[149], 1, 1e-6);
    tw_network_free(network);
}

START_TEST(text_and_links_together_beat_either)
{
    tw_model *both = model_of(planted_network(1000, 4, 4, 2, 1), options);
    tw_model *text = model_of(planted_network(1000, 4, 0, 2, 1), options);
    tw_model *links = model_of(planted_network(1000, 4, 4, 0, 1), options);
    ck_assert_double_gt(accuracy(text), 0.7);
    ck_assert_double_gt(accuracy(links), 0.85);
    ck_assert_double_gt(accuracy(both), fmax(0.95, fmax(accuracy(text), accuracy(links))));
    tw_model_free(both);
    tw_model_free(text);
    tw_model_free(links);
}

START_TEST(random_links_are_ignored)
{
    tw_network *topical = planted_network(1000, 4, 0, 6, 1);
    tw_network *random = planted_network(1000, 1, 4, 0, 2);
    tw_network *merged = NULL;
    assert_ok(tw_network_merge(ctx, random, topical, &merged));
    tw_model *alone = model_of(topical, options);
    tw_model *model = model_of(merged, options);
    ck_assert_float_lt(balance(model, TW_TRUST), 0.1F);
    ck_assert_double_gt(accuracy(model), accuracy(alone) - 0.02);
    tw_model_free(alone);
    tw_model_free(model);
    tw_network_free(random);
}

START_TEST(faint_topics_do_not_discredit_good_links)
{
    tw_generate_settings settings = {.nodes = 1500,
                                     .edges = 7500,
                                     .classes = 4,
                                     .words = 100,
                                     .mixing = 0.3,
                                     .topical = 0.01,
                                     .seed = 1 + _i};
    tw_network *network = NULL;
    assert_ok(tw_generate(ctx, &settings, &network));
    tw_model *model = model_of(network, options);
    ck_assert_float_gt(balance(model, TW_TRUST), 0.9F);
    tw_model_free(model);
}

START_TEST(random_texts_give_way_to_the_structure)
{
    tw_network *linked = planted_network(1000, 4, 8, 0, 1);
    tw_network *random = planted_network(1000, 7, 0, 3, 2);
    tw_network *merged = NULL;
    assert_ok(tw_network_merge(ctx, linked, random, &merged));
    tw_model *alone = model_of(linked, options);
    tw_model *model = model_of(merged, options);
    ck_assert_float_gt(balance(model, TW_STRUCTURE_WEIGHT), 0.5F);
    ck_assert_double_gt(accuracy(model), accuracy(alone) - 0.03);
    tw_model_free(alone);
    tw_model_free(model);
    tw_network_free(random);
}

START_TEST(threads_change_nothing_and_seeds_do)
{
    enum { NODES = 17000 };
    tw_network *network = planted_network(NODES, 20, 2, _i * 5, 1);
    ctx->threads = 1;
    tw_model *one = trained(network, options);
    ctx->threads = 7;
    tw_model *many = trained(network, options);
    tw_model *other = model_of(network, "method=diffusion dimension=16 seed=2");
    const void *bytes = one->vectors.values;
    ck_assert(memcmp(bytes, many->vectors.values, sizeof(float) * NODES * 16) == 0);
    ck_assert(memcmp(bytes, other->vectors.values, sizeof(float) * NODES * 16) != 0);
    tw_model_free(one);
    tw_model_free(many);
    tw_model_free(other);
}

static const fact awkward[][6] = {
    {TEXT("a", "alone")},
    {TEXT("a", "the"), TEXT("b", "of")},
    {TEXT("a", "same words"), TEXT("b", "same words"), EDGE("a", "b", 1)},
    {EDGE("a", "b", 1), EDGE("b", "c", 1), EDGE("c", "d", 1)},
    {EDGE("a", "b", 3e38), EDGE("b", "c", 1e-37), EDGE("c", "d", 1e-37), EDGE("a", "e", 3e38),
     TEXT("a", "x y")},
    {EDGE("a", "b", 1), TEXT("c", "网络表示学习"), TEXT("d", "文本网络")},
};

START_TEST(awkward_networks_train_infer_and_update)
{
    tw_network *more =
        network_of((fact[]){EDGE("new", "a", 1e30), TEXT("new", "same x 网络 fresh"), {0}}, false);
    for (int directed = 0; directed < 2; directed++) {
        tw_model *model =
            model_of(network_of(awkward[_i], directed),
                     directed ? "method=diffusion dimension=1" : "method=diffusion dimension=3000");
        tw_model *updated = NULL;
        tw_vectors *inferred = NULL;
        assert_ok(tw_infer(ctx, model, more, &inferred, NULL));
        assert_ok(tw_update(ctx, model, more, &updated));
        const float *vector = vector_of(&updated->vectors, "new");
        ck_assert(isnormal(tw_dot(vector, vector, updated->vectors.dimension)));
        tw_vectors_free(inferred);
        tw_model_free(updated);
        tw_model_free(model);
    }
    tw_network_free(more);
}

START_TEST(parts_without_text_are_told_apart)
{
    tw_network *base = planted_network(400, 4, 3, 8, 1);
    tw_network *islands = network_of(
        (fact[]){EDGE("a", "b", 1), EDGE("b", "c", 1), EDGE("x", "y", 1), EDGE("y", "z", 1), {0}},
        false);
    tw_network *merged = NULL;
    assert_ok(tw_network_merge(ctx, base, islands, &merged));
    tw_model *model = model_of(merged, options);
    const float *a = vector_of(&model->vectors, "a");
    ck_assert_float_gt(cosine(a, vector_of(&model->vectors, "c")), 0.9F);
    ck_assert_float_lt(cosine(a, vector_of(&model->vectors, "x")), 0.7F);
    tw_model_free(model);
    tw_network_free(base);
    tw_network_free(islands);
}

static const fact arrivals[] = {EDGE("linked", "2", 1),
                                EDGE("linked", "6", 1),
                                EDGE("linked", "10", 1),
                                EDGE("linked", "1", 0.01),
                                EDGE("both", "3", 1),
                                EDGE("both", "7", 1),
                                EDGE("both", "11", 1),
                                TEXT("both", "t3w1 t3w2 novel words"),
                                TEXT("written", "t1w1 t1w2 t1w3"),
                                {0}};

START_TEST(arrivals_land_in_their_class_whoever_comes_with_them)
{
    tw_model *model = model_of(planted_network(400, 4, 8, _i * 8, 1), options);
    tw_network *all = network_of(arrivals, false);
    tw_network *fewer = network_of(arrivals + 4, false);
    tw_vectors *vectors = NULL;
    tw_vectors *again = NULL;
    int32_t uninformed = 0;
    assert_ok(tw_infer(ctx, model, all, &vectors, &uninformed));
    assert_ok(tw_infer(ctx, model, fewer, &again, NULL));
    ck_assert_int_eq(uninformed, 1 - _i);
    ck_assert_int_eq(class_of(model, vector_of(vectors, "linked")), 2);
    ck_assert_int_eq(class_of(model, vector_of(vectors, "both")), 3);
    ck_assert(_i == 0 || class_of(model, vector_of(vectors, "written")) == 1);
    ck_assert_mem_eq(vector_of(vectors, "both"), vector_of(again, "both"), 16 * sizeof(float));
    tw_vectors_free(vectors);
    tw_vectors_free(again);
    tw_network_free(all);
    tw_network_free(fewer);
    tw_model_free(model);
}

START_TEST(without_links_a_known_text_gets_its_own_vector)
{
    tw_model *model = model_of(planted_network(400, 4, 0, 8, 1), options);
    float vector[16];
    assert_ok(tw_infer_text(ctx, model, tw_network_text(model->network, 5), vector));
    ck_assert_float_gt(cosine(vector, tw_vectors_row(&model->vectors, 5)), 0.9999F);
    for (int i = 0; i < model->embedding.array_count; i++) {
        model->embedding.arrays[i].columns += 100;
        assert_fails(tw_infer_text(ctx, model, "t1w1", vector), TW_BAD_INPUT, "misshapen");
        model->embedding.arrays[i].columns -= 100;
    }
    tw_model_free(model);
}

START_TEST(an_update_learns_more_in_the_same_space)
{
    tw_model *model = model_of(planted_network(400, 4, 8, _i * 8, 1), options);
    tw_network *more = network_of(arrivals, false);
    tw_model *updated = NULL;
    assert_ok(tw_update(ctx, model, more, &updated));
    for (int node = 0; node < 400; node++) {
        ck_assert_float_gt(
            cosine(tw_vectors_row(&model->vectors, node), tw_vectors_row(&updated->vectors, node)),
            0.9F);
    }
    ck_assert_int_eq(class_of(model, vector_of(&updated->vectors, "linked")), 2);
    ck_assert_int_eq(class_of(model, vector_of(&updated->vectors, "both")), 3);
    float vector[16];
    if (_i == 0) {
        assert_fails(tw_infer_text(ctx, updated, "novel", vector), TW_BAD_INPUT, "no known word");
    } else {
        assert_ok(tw_infer_text(ctx, updated, "novel", vector));
        ck_assert_int_eq(class_of(model, vector), 3);
    }
    tw_model_free(updated);
    tw_model_free(model);
    tw_network_free(more);
}

void diffusion_tests(TCase *tests) {
    tcase_add_test(tests, smoothing_is_personalised_pagerank);
    tcase_add_test(tests, text_and_links_together_beat_either);
    tcase_add_test(tests, random_links_are_ignored);
    tcase_add_loop_test(tests, faint_topics_do_not_discredit_good_links, 0, 3);
    tcase_add_test(tests, random_texts_give_way_to_the_structure);
    tcase_add_test(tests, parts_without_text_are_told_apart);
    tcase_add_test(tests, without_links_a_known_text_gets_its_own_vector);
    tcase_add_loop_test(tests, awkward_networks_train_infer_and_update, 0, TW_LENGTH(awkward));
    /* Without text, and with it. */
    tcase_add_loop_test(tests, threads_change_nothing_and_seeds_do, 0, 2);
    tcase_add_loop_test(tests, arrivals_land_in_their_class_whoever_comes_with_them, 0, 2);
    tcase_add_loop_test(tests, an_update_learns_more_in_the_same_space, 0, 2);
}
