/* What every method in the table must do. */
#include "support/support.h"

#include "base/number.h"
#include "method/model.h"

#include <math.h>

enum { CLASSES = 3, NODES = 150 };

static int method_count(void) {
    int count = 0;
    while (tw_method_name(count)) {
        count++;
    }
    return count;
}

/* The method's defaults, with fewer walks and samples so that the tests are quick. */
static tw_model *train_method(int method, const tw_network *network, const char *extra) {
    char options[256];
    const char *name = tw_method_name(method);
    tw_format(options, sizeof options, "method=%s dimension=22 %s %s %s", name,
              tw_method_takes(name, "walks") ? "walks=10" : "",
              tw_method_takes(name, "samples") ? "samples=400" : "", extra);
    return trained(network, options);
}

static bool same_bytes(const tw_vectors *a, const tw_vectors *b) {
    size_t size = (size_t)a->ids.count * a->dimension * sizeof(float);
    return a->ids.count == b->ids.count && memcmp((char *)a->values, (char *)b->values, size) == 0;
}

static void assert_sound(const tw_vectors *vectors, int32_t rows) {
    int32_t sound = 0;
    for (int32_t row = 0; row < vectors->ids.count; row++) {
        double size = 0;
        for (int column = 0; column < vectors->dimension; column++) {
            size += fabsf(tw_vectors_row(vectors, row)[column]);
        }
        sound += size > 0 && isfinite(size);
    }
    ck_assert_int_eq(sound, rows);
    ck_assert_int_eq(vectors->ids.count, rows);
}

START_TEST(finds_the_classes_with_the_same_bytes_on_any_threads)
{
    tw_network *network = planted_network(NODES, CLASSES, 5, 12, 1);
    ctx->threads = 1;
    tw_model *first = train_method(_i, network, "");
    assert_sound(&first->vectors, NODES);
    double accuracy = neighbour_accuracy(&first->vectors, CLASSES);
    ck_assert_msg(accuracy > 0.75, "%s: %f", tw_method_name(_i), accuracy);
    for (ctx->threads = 2; ctx->threads <= 7; ctx->threads += 5) {
        tw_model *again = train_method(_i, network, "");
        ck_assert_msg(same_bytes(&first->vectors, &again->vectors), "%s", tw_method_name(_i));
        tw_model_free(again);
    }
    ctx->threads = 1;
    tw_model *reseeded = train_method(_i, network, "seed=2");
    ck_assert_msg(!same_bytes(&first->vectors, &reseeded->vectors), "%s", tw_method_name(_i));
    tw_model_free(reseeded);
    tw_model_free(first);
    tw_network_free(network);
}

static tw_network *finish(tw_builder *builder, bool directed) {
    tw_network *network = NULL;
    assert_ok(tw_builder_finish(ctx, builder, directed, &network));
    tw_builder_free(builder);
    return network;
}

/* A path that ends in a sink, and a node with nothing at all. */
static tw_network *four_nodes(bool directed, const char *label) {
    tw_builder *builder = NULL;
    assert_ok(tw_builder_new(ctx, &builder));
    assert_ok(tw_builder_add_edge(ctx, builder, "a", "b"));
    assert_ok(tw_builder_add_weighted_edge(ctx, builder, "b", "c", 2.5));
    assert_ok(tw_builder_add_text(ctx, builder, "a", "graph kernels"));
    assert_ok(tw_builder_add_text(ctx, builder, "b", "sparse graph kernels"));
    assert_ok(tw_builder_add_node(ctx, builder, "alone"));
    assert_ok(tw_builder_add_label(ctx, builder, label, "x"));
    return finish(builder, directed);
}

START_TEST(gives_four_awkward_nodes_a_row_each_whatever_their_labels)
{
    tw_network *networks[] = {four_nodes(_i % 2, "a"), four_nodes(_i % 2, "c")};
    tw_model *models[] = {train_method(_i / 2, networks[0], ""),
                          train_method(_i / 2, networks[1], "")};
    assert_sound(&models[0]->vectors, 4);
    ck_assert(same_bytes(&models[0]->vectors, &models[1]->vectors));
    for (int i = 0; i < 2; i++) {
        tw_model_free(models[i]);
        tw_network_free(networks[i]);
    }
}

START_TEST(stays_finite_on_a_star_with_100000_leaves)
{
    enum { LEAVES = 100000 };
    tw_builder *builder = NULL;
    tw_status status = tw_builder_new(ctx, &builder);
    for (int leaf = 0; leaf < LEAVES && status == TW_OK; leaf++) {
        char id[16];
        tw_format(id, sizeof id, "%d", leaf);
        status = tw_builder_add_edge(ctx, builder, "hub", id);
    }
    assert_ok(status);
    assert_ok(tw_builder_add_text(ctx, builder, "hub", "bright star"));
    assert_ok(tw_builder_add_text(ctx, builder, "7", "faint star"));
    tw_network *star = finish(builder, false);
    const char *name = tw_method_name(_i);
    char options[128];
    tw_format(options, sizeof options, "dimension=8 %s %s %s",
              tw_method_takes(name, "walks") ? "walks=1 walk-length=12" : "",
              tw_method_takes(name, "samples") ? "samples=5" : "",
              tw_method_takes(name, "epochs") ? "epochs=1" : "");
    tw_model *model = train_method(_i, star, options);
    assert_sound(&model->vectors, LEAVES + 1);
    tw_model_free(model);
    tw_network_free(star);
}

static bool stop_at_once(void *user, const tw_progress *progress) {
    (void)user, (void)progress;
    return false;
}

START_TEST(can_be_cancelled_and_predicts_its_memory)
{
    tw_network *network = planted_network(NODES, CLASSES, 3, 4, 1);
    tw_options options = tw_options_initial();
    tw_model *model = NULL;
    double small = 0;
    double large = 0;
    assert_ok(tw_options_set(ctx, &options, "method", tw_method_name(_i)));
    assert_ok(tw_predict_memory(ctx, network, &options, &small));
    assert_ok(tw_options_set(ctx, &options, "dimension", "400"));
    assert_ok(tw_predict_memory(ctx, network, &options, &large));
    ck_assert_double_ge(large - small, NODES * 200.0 * sizeof(float));
    ctx->on_progress = stop_at_once;
    assert_fails(tw_train(ctx, network, &options, &model), TW_CANCELLED, "stopped");
    ck_assert_ptr_null(model);
    tw_network_free(network);
}

/* New nodes of each class, with ids that go on from the planted ones; `only` picks one. */
static tw_network *newcomers(int only, bool text, bool links) {
    tw_builder *builder = NULL;
    assert_ok(tw_builder_new(ctx, &builder));
    for (int node = NODES; node < NODES + 2 * CLASSES; node++) {
        char id[16];
        char other[128];
        int class = node % CLASSES;
        tw_format(id, sizeof id, "%d", node);
        for (int link = 0; link < 4 && links && (only < 0 || node == only); link++) {
            tw_format(other, sizeof other, "%d", (node * 7 + link * 11) % 50 * CLASSES + class);
            assert_ok(tw_builder_add_edge(ctx, builder, id, other));
        }
        if (text && (only < 0 || node == only)) {
            tw_format(other, sizeof other, "t%dw1 t%dw%d novel t%dw7 t%dw12 t%dw15", class, class,
                      node % 20, class, class, class);
            assert_ok(tw_builder_add_text(ctx, builder, id, other));
        }
    }
    return finish(builder, false);
}

/* The class of the known nodes that the vector points to most. */
static int nearest_class(const tw_vectors *known, const float *vector) {
    double scores[CLASSES] = {0};
    for (int32_t row = 0; row < NODES; row++) {
        for (int column = 0; column < known->dimension; column++) {
            scores[row % CLASSES] += vector[column] * tw_vectors_row(known, row)[column];
        }
    }
    return scores[0] > fmax(scores[1], scores[2]) ? 0 : scores[1] > scores[2] ? 1 : 2;
}

static void assert_placed(const tw_vectors *known, const tw_vectors *placed) {
    for (int node = NODES; node < NODES + 2 * CLASSES; node++) {
        char id[16];
        tw_format(id, sizeof id, "%d", node);
        int32_t row = tw_vectors_find(placed, id);
        ck_assert_int_ge(row, 0);
        ck_assert_int_eq(nearest_class(known, tw_vectors_row(placed, row)), node % CLASSES);
    }
}

START_TEST(infers_each_new_node_by_itself_or_says_that_it_cannot)
{
    tw_network *network = planted_network(NODES, CLASSES, 5, 12, 1);
    tw_model *model = train_method(_i, network, "");
    float query[22];
    if (!tw_method_at(_i)->infer) {
        assert_fails(tw_infer_text(ctx, model, "t1w3", query), TW_BAD_INPUT, "methods that can");
    }
    for (int evidence = 1; evidence <= 3 && tw_method_at(_i)->infer; evidence++) {
        tw_network *all = newcomers(-1, evidence & 1, evidence & 2);
        tw_network *one = newcomers(NODES + 4, evidence & 1, evidence & 2);
        tw_vectors *together = NULL;
        tw_vectors *alone = NULL;
        int32_t uninformed = -1;
        assert_ok(tw_infer(ctx, model, all, &together, &uninformed));
        assert_ok(tw_infer(ctx, model, one, &alone, NULL));
        assert_sound(together, 2 * CLASSES);
        assert_placed(&model->vectors, together);
        ck_assert_int_eq(uninformed, 0);
        ck_assert_mem_eq(alone->values, tw_vectors_row(together, 4), sizeof query);
        assert_ok(tw_infer_text(ctx, model, "t1w3 t1w4 t1w9", query));
        ck_assert_int_eq(nearest_class(&model->vectors, query), 1);
        assert_fails(tw_infer_text(ctx, model, "zebra", query), TW_BAD_INPUT, "no known word");
        tw_vectors_free(together);
        tw_vectors_free(alone);
        tw_network_free(all);
        tw_network_free(one);
    }
    tw_model_free(model);
    tw_network_free(network);
}

START_TEST(updates_in_the_same_space_or_says_that_it_cannot)
{
    const tw_method *method = tw_method_at(_i / 2);
    bool hierarchical = _i % 2 && tw_method_takes(method->name, "loss");
    tw_network *network = planted_network(NODES, CLASSES, 5, 12, 1);
    tw_network *additions = newcomers(-1, true, true);
    tw_model *model = train_method(_i / 2, network, hierarchical ? "loss=hierarchical" : "");
    tw_model *updated = NULL;
    if (method->update) {
        assert_ok(tw_update(ctx, model, additions, &updated));
        assert_sound(&updated->vectors, NODES + 2 * CLASSES);
        assert_placed(&model->vectors, &updated->vectors);
        double sums[3] = {0};
        for (int cell = 0; cell < NODES * 22; cell++) {
            sums[0] += model->vectors.values[cell] * updated->vectors.values[cell];
            sums[1] += model->vectors.values[cell] * model->vectors.values[cell];
            sums[2] += updated->vectors.values[cell] * updated->vectors.values[cell];
        }
        ck_assert_double_gt(sums[0] / sqrt(sums[1] * sums[2]), 0.95);
        ck_assert((tw_names_find(&updated->embedding.vocabulary, "novel", 5) >= 0) ==
                  tw_method_takes(method->name, "min-count"));
    } else {
        assert_fails(tw_update(ctx, model, additions, &updated), TW_BAD_INPUT, "cannot be updated");
    }
    tw_model_free(updated);
    tw_model_free(model);
    tw_network_free(additions);
    tw_network_free(network);
}

void methods_tests(TCase *tests) {
    int count = method_count();
    tcase_add_loop_test(tests, finds_the_classes_with_the_same_bytes_on_any_threads, 0, count);
    tcase_add_loop_test(tests, gives_four_awkward_nodes_a_row_each_whatever_their_labels, 0,
                        2 * count);
    tcase_add_loop_test(tests, stays_finite_on_a_star_with_100000_leaves, 0, count);
    tcase_add_loop_test(tests, can_be_cancelled_and_predicts_its_memory, 0, count);
    tcase_add_loop_test(tests, infers_each_new_node_by_itself_or_says_that_it_cannot, 0, count);
    tcase_add_loop_test(tests, updates_in_the_same_space_or_says_that_it_cannot, 0, 2 * count);
}
