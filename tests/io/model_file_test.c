#include "support/support.h"

#include <textwalk/model_file.h>

#include "io/sections.h"
#include "method/model.h"

#include <math.h>
#include <stdio.h>

/* a - b - c with weights, and d alone. */
static tw_network *small_network(bool directed) {
    tw_builder *builder = NULL;
    tw_network *network = NULL;
    assert_ok(tw_builder_new(ctx, &builder));
    assert_ok(tw_builder_add_weighted_edge(ctx, builder, "a", "b", 2.5));
    assert_ok(tw_builder_add_weighted_edge(ctx, builder, "b", "c", 0.5));
    assert_ok(tw_builder_add_edge(ctx, builder, "c", "c"));
    assert_ok(tw_builder_add_text(ctx, builder, "a", "网络\tand\nlines"));
    assert_ok(tw_builder_add_label(ctx, builder, "d", "x"));
    assert_ok(tw_builder_add_label(ctx, builder, "d", "y"));
    assert_ok(tw_builder_finish(ctx, builder, directed, &network));
    tw_builder_free(builder);
    return network;
}

/* Made by hand, so that each stored value is known. */
static const char *small_model_file(bool directed) {
    tw_network *network = small_network(directed);
    tw_options options = tw_options_initial();
    tw_options resolved;
    tw_model *model = NULL;
    float *values = NULL;
    assert_ok(tw_options_set_all(ctx, &options, "dimension=3 seed=18446744073709551615"));
    assert_ok(tw_options_resolve(ctx, &options, tw_method_name(0), &resolved));
    assert_ok(tw_model_new(ctx, network, &resolved, &model));
    tw_embedding *embedding = &model->embedding;
    embedding->vectors[11] = -7.25F;
    tw_names_add(&embedding->pool, &embedding->vocabulary, "line", 4);
    assert_ok(tw_array_add(ctx, embedding, "empty", 0, 5, &values));
    assert_ok(tw_array_add(ctx, embedding, "kept", 2, 3, &values));
    values[5] = 0.125F;
    const char *path = temporary_path("small.tw");
    assert_ok(tw_model_write(ctx, model, path));
    tw_model_free(model);
    tw_network_free(network);
    return path;
}

static tw_status read_bytes(const char *bytes, size_t size) {
    const char *path = temporary_path("changed.tw");
    (void)remove(path);
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    tw_model *model = NULL;
    tw_status status = tw_model_read(ctx, path, &model);
    ck_assert((status == TW_OK) == (model != NULL));
    tw_model_free(model);
    return status;
}

START_TEST(every_part_comes_back)
{
    tw_model *model = NULL;
    assert_ok(tw_model_read(ctx, small_model_file(_i), &model));
    const tw_network *network = tw_model_network(model);
    const tw_graph *graph = &network->graph;
    ck_assert_int_eq(tw_network_find(network, "d"), 3);
    ck_assert_str_eq(tw_network_text(network, 0), "网络\tand\nlines");
    ck_assert_str_eq(tw_network_text(network, 3), "");
    ck_assert(graph->directed == _i && tw_edge_count(graph) == 2 && network->self_loops == 1);
    ck_assert_float_eq(graph->weights[tw_graph_find_arc(graph, 1, 2)], 0.5F);
    ck_assert_int_eq(network->labels.offsets[3], 0);
    ck_assert_str_eq(tw_name(&network->labels.classes, network->labels.of[1]), "y");
    ck_assert_str_eq(tw_model_method(model), tw_method_name(0));
    ck_assert_uint_eq(model->embedding.options.seed, UINT64_MAX);
    ck_assert_float_eq(tw_vectors_row(tw_model_vectors(model), 3)[2], -7.25F);
    ck_assert_int_eq(tw_names_find(&model->embedding.vocabulary, "line", 4), 0);
    const float *values = NULL;
    assert_ok(tw_array_get(ctx, &model->embedding, "empty", 0, 5, &values));
    assert_ok(tw_array_get(ctx, &model->embedding, "kept", 2, 3, &values));
    ck_assert_float_eq(values[5], 0.125F);
    tw_model_free(model);
}
END_TEST

static void assert_same_file(const tw_model *first, const tw_model *second) {
    size_t sizes[2];
    const char *path = temporary_path("model.tw");
    assert_ok(tw_model_write(ctx, first, path));
    const char *bytes = file_content(path, &sizes[0]);
    assert_ok(tw_model_write(ctx, second, path));
    const char *others = file_content(path, &sizes[1]);
    ck_assert(sizes[0] == sizes[1] && memcmp(bytes, others, sizes[0]) == 0);
}

START_TEST(a_read_model_of_any_method_acts_like_the_original)
{
    TW_SCRATCH(scratch);
    tw_network *network = planted_network(30, 3, 3, 6, 1);
    tw_network *additions = planted_network(36, 3, 1, 6, 2);
    const tw_method *method = tw_method_at(_i);
    tw_model *models[2] = {
        trained(network, tw_pool_format(&scratch, "method=%s dimension=8", method->name))};
    tw_model *updated[2] = {NULL};
    float vectors[2][8] = {{0}};
    assert_ok(tw_model_write(ctx, models[0], temporary_path("model.tw")));
    assert_ok(tw_model_read(ctx, temporary_path("model.tw"), &models[1]));
    assert_same_file(models[0], models[1]);
    for (int i = 0; i < 2; i++) {
        if (method->infer && models[0]->embedding.vocabulary.count > 0) {
            assert_ok(tw_infer_text(ctx, models[i], tw_network_text(network, 0), vectors[i]));
        }
        if (method->update) {
            assert_ok(tw_update(ctx, models[i], additions, &updated[i]));
        }
    }
    ck_assert_mem_eq((char *)vectors[0], (char *)vectors[1], sizeof vectors[0]);
    if (method->update) {
        assert_same_file(updated[0], updated[1]);
    }
    for (int i = 0; i < 2; i++) {
        tw_model_free(models[i]);
        tw_model_free(updated[i]);
    }
    tw_network_free(additions);
    tw_network_free(network);
}
END_TEST

START_TEST(every_cut_and_every_changed_byte_is_refused)
{
    size_t size = 0;
    char *bytes = file_content(small_model_file(false), &size);
    for (size_t at = 0; at < size; at++) {
        assert_fails(read_bytes(bytes, at), TW_BAD_INPUT, "cut short");
        bytes[at] ^= 0x10;
        assert_fails(read_bytes(bytes, size), TW_BAD_INPUT,
                     at < 8    ? "not a textwalk model"
                     : at < 12 ? "newer textwalk"
                               : "damaged");
        bytes[at] ^= 0x10;
    }
    assert_fails(read_bytes(bytes, size + 1), TW_BAD_INPUT, "bytes follow its end");
    assert_ok(read_bytes(bytes, size));
}
END_TEST

START_TEST(a_missing_file_or_folder_is_named)
{
    tw_model *model = NULL;
    ck_assert_int_ne(tw_model_read(ctx, temporary_path("none.tw"), &model), TW_OK);
    ck_assert_ptr_nonnull(strstr(ctx->message, "none.tw"));
    assert_ok(tw_model_read(ctx, small_model_file(false), &model));
    assert_fails(tw_model_write(ctx, model, temporary_path("no/model.tw")), TW_IO_FAILED, "no/");
    tw_model_free(model);
}
END_TEST

/* Bytes to put into a section before a true checksum is worked out. */
static const struct forgery {
    const char *section;
    size_t at;
    const void *bytes;
    size_t size;
    int64_t dropped_rows;
    const char *complaint;
} forgeries[] = {
    {"options", 0, "x", 1, 0, "no training option 'xethod'"},
    {"options", 7, "?", 1, 0, "there is no method"},
    {"options", 0, "", 0, 1, "'options'"},
    {"ids", 2, "a", 1, 0, "'ids'"},
    {"ids", 0, "", 0, 8, "'ids'"},
    {"texts", 1, "x", 1, 0, "'texts'"},
    {"texts", 0, "", 0, 1, "'texts'"},
    {"graph", 0, "", 0, 1, "'graph'"},
    {"arc-offsets", 8, &(const int64_t){1LL << 40}, 8, 0, "'arc-targets'"},
    {"arc-offsets", 8, &(const int64_t){-1}, 8, 0, "'arc-targets'"},
    {"arc-targets", 0, &(const int32_t){4}, 4, 0, "'arc-targets'"},
    {"arc-targets", 0, &(const int32_t){0}, 4, 0, "'graph'"},
    {"arc-targets", 0, &(const int32_t){3}, 4, 0, "'graph'"},
    {"arc-weights", 0, &(const float){-1}, 4, 0, "'graph'"},
    {"arc-weights", 0, "", 0, 1, "'arc-weights'"},
    {"labels", 4, &(const int32_t){2}, 4, 0, "'labels'"},
    {"words", 0, "", 0, 1, "'words'"},
    {"vectors", 0, &(const float){INFINITY}, 4, 0, "'vectors'"},
    {"vectors", 0, "", 0, 1, "'vectors'"},
};

START_TEST(a_true_checksum_does_not_excuse_a_false_structure)
{
    TW_SCRATCH(pool);
    const struct forgery *forgery = &forgeries[_i];
    const char *path = small_model_file(false);
    tw_sections sections;
    assert_ok(tw_sections_read(ctx, &pool, path, &sections));
    tw_section *section = sections.of;
    while (strcmp(section->name, forgery->section) != 0) {
        section++;
    }
    memcpy((char *)section->bytes + forgery->at, forgery->bytes, forgery->size);
    section->rows -= forgery->dropped_rows;
    assert_ok(tw_sections_write(ctx, &sections, path));
    tw_model *model = NULL;
    assert_fails(tw_model_read(ctx, path, &model), TW_BAD_INPUT, forgery->complaint);
    ck_assert_ptr_nonnull(strstr(ctx->message, path));
    sections.count = 3;
    assert_ok(tw_sections_write(ctx, &sections, path));
    assert_fails(tw_model_read(ctx, path, &model), TW_BAD_INPUT, "'graph'");
}
END_TEST

void model_file_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_part_comes_back, 0, 2);
    for (int i = 0; tw_method_name(i); i++) {
        tcase_add_loop_test(tests, a_read_model_of_any_method_acts_like_the_original, i, i + 1);
    }
    tcase_add_test(tests, every_cut_and_every_changed_byte_is_refused);
    tcase_add_test(tests, a_missing_file_or_folder_is_named);
    tcase_add_loop_test(tests, a_true_checksum_does_not_excuse_a_false_structure, 0,
                        TW_LENGTH(forgeries));
}
