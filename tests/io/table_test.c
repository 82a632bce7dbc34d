#include "io/describe.h"

#include "base/pool.h"

#include <stdio.h>

enum { CORPUS, EDGES, ADJACENCY, TEXT, LABELS };

#define PATH "a b c | a-b b-c"
#define WEIGHTED "a b c | a-b:1.5 b-c:2"
#define NUMBERED "5 6 7 | 5-6 6-7"

/* `expected` is the whole network, or "!" and a part of the message. */
static const struct example {
    int part;
    const char *name;
    const char *content;
    const char *expected;
    tw_source options;
} examples[] = {
#include "io/table_examples.def"
};

START_TEST(tables_read_as_meant)
{
    const struct example *example = &examples[_i];
    tw_source source = example->options;
    const char **parts[] = {&source.corpus, &source.edges, &source.adjacency, &source.text,
                            &source.labels};
    *parts[example->part] = temporary_file(example->name, example->content);
    const char *result = read_described(source);
    if (example->expected[0] == '!') {
        ck_assert_msg(strncmp(result, "error: ", 7) == 0 && strstr(result, example->expected + 1),
                      "%s gave %s", example->content, result);
    } else {
        ck_assert_str_eq(result, example->expected);
    }
}

/* Past the first batch, ids take the cached and threaded path. */
START_TEST(many_edges_are_numbered_in_order_at_any_thread_count)
{
    enum { ROWS = 40000, IDS = 30011 };
    const char *const spellings[] = {"%d", "0%d", "n%d"};
    const char *path = temporary_path("edges.txt");
    FILE *file = fopen(path, "w");
    for (int i = 0; i < 2 * ROWS; i++) {
        int id = i % IDS;
        (void)fprintf(file, "%.*s%d%c", (int)strcspn(spellings[id % 3], "%"), spellings[id % 3],
                      id / 3, i % 2 ? '\n' : ' ');
    }
    ck_assert_int_eq(fclose(file), 0);
    ctx->threads = _i;
    tw_network *network = NULL;
    tw_summary summary;
    assert_ok(tw_network_read(ctx, &(tw_source){.corpus = path}, &network));
    assert_ok(tw_network_summary(ctx, network, &summary));
    /* The rows go round a ring of an odd number of nodes, every other edge a lap. */
    ck_assert(summary.nodes == IDS && summary.edges == IDS && summary.largest_degree == 2);
    ck_assert_int_eq(tw_network_find(network, "7000"), 21000);
    ck_assert_int_eq(tw_network_find(network, "07000"), 21001);
    ck_assert_int_eq(tw_network_find(network, "n7000"), 21002);
    tw_network_free(network);
}

START_TEST(folders_are_read_by_the_names_of_their_parts)
{
    tw_source folder = {.corpus = temporary_path("")};
    temporary_file("README.txt", "About the edges\n");
    ck_assert(strstr(read_described(folder), "holds no edges.tsv"));
    temporary_file("friends.csv", "0,2\n");
    ck_assert_str_eq(read_described(folder), "0 2 | 0-2");
    temporary_file("graph.txt", "0\t1\n");
    temporary_file("data.txt", "first text\n\n3 more\n");
    temporary_file("group.txt", "\nx\ny");
    temporary_file("edges.ids.txt", "0\n1\n");
    ck_assert_str_eq(read_described(folder), "0<first text> 2<3 more>#y 1#x | 0-1");
    folder.labels = temporary_file("other", "1 z\n");
    ck_assert_str_eq(read_described(folder), "0<first text> 2<3 more> 1#z | 0-1");
    folder.labels = temporary_file("other", "p1 z\n");
    ck_assert(strstr(read_described(folder), "share no id: the first has '0', '2', '1', and the "
                                             "second 'p1'"));
    temporary_file("Edges.csv", "0,1\n");
    ck_assert(strstr(read_described(folder), "choose one with --edges"));
}

START_TEST(sources_must_make_sense)
{
    ck_assert(strstr(read_described((tw_source){0}), "nothing to read"));
    ck_assert(strstr(read_described((tw_source){.edges = "-", .text = "-"}), "only one part"));
    ck_assert(strstr(read_described((tw_source){.edges = "x", .separator = 9}), "--separator"));
    ck_assert(strstr(read_described((tw_source){.corpus = "missing"}), "cannot read missing"));
}

void table_tests(TCase *tests) {
    tcase_add_loop_test(tests, tables_read_as_meant, 0, TW_LENGTH(examples));
    tcase_add_loop_test(tests, many_edges_are_numbered_in_order_at_any_thread_count, 1, 4);
    tcase_add_test(tests, folders_are_read_by_the_names_of_their_parts);
    tcase_add_test(tests, sources_must_make_sense);
}
