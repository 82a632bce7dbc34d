/* Whatever is written reads back the same, however awkward its ids and text. */
#include "io/describe.h"

#include "base/number.h"
#include "base/random.h"
#include "io/float_text.h"
#include "network/vectors.h"

#include <math.h>
#include <stdlib.h>

enum { STRING_SIZE = 64, NODES = 6, ROUNDS = 150 };

/* White space stands last, so that formats which cannot hold it take fewer pieces. */
static const char *const pieces[] = {"a",   "0", "1",  "\"",     "#",    "%",      ",",     ";",
                                     "\\",  "é", "id", "source", "text", "target", "{",     "```",
                                     "1.5", " ", "\t", "\u00a0", "\n",   "\r",     "\ufeff"};
enum { SOLID_PIECES = 17, ONE_LINE_PIECES = 20, ALL_PIECES = TW_LENGTH(pieces) };

static const char *random_string(tw_random *random, int piece_count, char text[STRING_SIZE]) {
    int length = 0;
    for (int i = (int)tw_random_below(random, 3); i >= 0; i--) {
        length += tw_format(text + length, STRING_SIZE - length, "%s",
                            pieces[tw_random_below(random, piece_count)]);
    }
    return text;
}

static float random_float(tw_random *random) {
    float value = NAN;
    while (!isfinite(value)) {
        uint32_t bits = (uint32_t)(tw_random_below(random, 1 << 16) << 16) |
                        (uint32_t)tw_random_below(random, 1 << 16);
        memcpy(&value, &bits, sizeof value);
    }
    return value;
}

static tw_network *random_network(tw_random *random, int piece_count, bool directed) {
    char ids[NODES][STRING_SIZE];
    char text[STRING_SIZE];
    tw_builder *builder = NULL;
    assert_ok(tw_builder_new(ctx, &builder));
    bool weighted = tw_random_below(random, 2);
    for (int node = 0; node < NODES; node++) {
        const char *id = random_string(random, piece_count, ids[node]);
        const char *other = ids[tw_random_below(random, node + 1)];
        assert_ok(weighted ? tw_builder_add_weighted_edge(ctx, builder, id, other,
                                                          fabs(random_float(random) / 8.0))
                           : tw_builder_add_edge(ctx, builder, id, other));
        if (tw_random_below(random, 2)) {
            assert_ok(
                tw_builder_add_text(ctx, builder, id, random_string(random, piece_count, text)));
        } else if (node == NODES - 1) {
            assert_ok(
                tw_builder_add_label(ctx, builder, id, random_string(random, piece_count, text)));
        }
    }
    tw_network *network = NULL;
    assert_ok(tw_builder_finish(ctx, builder, directed, &network));
    tw_builder_free(builder);
    return network;
}

START_TEST(networks_read_back_from_a_folder)
{
    tw_random random = {_i};
    tw_source source = {.corpus = temporary_path("corpus"), .directed = _i % 2};
    for (int round = 0; round < ROUNDS; round++) {
        TW_SCRATCH(pool);
        tw_network *network = random_network(&random, _i < 2 ? ALL_PIECES : SOLID_PIECES, _i % 2);
        const char *expected = tw_pool_string(&pool, described(network));
        assert_ok(tw_network_write_folder(ctx, network, source.corpus));
        ck_assert_str_eq(read_described(source), expected);
        tw_network_free(network);
    }
}

static const struct {
    const char *name;
    int piece_count;
} formats[] = {{"v.tsv", ALL_PIECES},
               {"v.npy", ONE_LINE_PIECES},
               {"v.vec", SOLID_PIECES},
               {"v.bin", SOLID_PIECES}};

START_TEST(vectors_read_back_bit_for_bit)
{
    tw_random random = {_i};
    const char *path = temporary_path(formats[_i].name);
    for (int round = 0; round < 2 * ROUNDS; round++) {
        TW_SCRATCH(pool);
        char id[STRING_SIZE];
        float values[NODES * 3];
        tw_vectors written = {.dimension = 1 + round % 3, .values = values};
        while (written.ids.count <= round % NODES) {
            random_string(&random, formats[_i].piece_count, id);
            tw_names_add(&pool, &written.ids, id, strlen(id));
        }
        for (size_t i = 0; i < TW_LENGTH(values); i++) {
            values[i] = round % 5 == 0 ? (float)i : random_float(&random);
        }
        tw_vectors *read = NULL;
        assert_ok(tw_vectors_write(ctx, &written, path));
        assert_ok(tw_vectors_read(ctx, path, &read));
        ck_assert(read->ids.count == written.ids.count && read->dimension == written.dimension);
        ck_assert_mem_eq(read->ids.bytes, written.ids.bytes, written.ids.starts[read->ids.count]);
        ck_assert_mem_eq(read->values, values, sizeof(float) * read->dimension * read->ids.count);
        tw_vectors_free(read);
    }
}

START_TEST(floats_agree_with_the_c_library)
{
    tw_random random = {1};
    int wrong = 0;
    for (int i = 0; i < 300000; i++) {
        float value = random_float(&random);
        value = i % 8 == 0 ? value : ldexpf(frexpf(value, &(int){0}), i % 47 - 23);
        char text[TW_FLOAT_TEXT_SIZE];
        double parsed = 0;
        wrong += tw_format_float(value, text) != strlen(text) || strtof(text, NULL) != value ||
                 !tw_parse_decimal(text, false, &parsed) || parsed != strtod(text, NULL);
    }
    ck_assert_int_eq(wrong, 0);
}

void round_trip_tests(TCase *tests) {
    tcase_add_loop_test(tests, networks_read_back_from_a_folder, 0, 4);
    tcase_add_loop_test(tests, vectors_read_back_bit_for_bit, 0, TW_LENGTH(formats));
    tcase_add_test(tests, floats_agree_with_the_c_library);
}
