#include "support/support.h"

#include "base/number.h"
#include "io/vector_files.h"

static const float values[] = {0.5F, -1, 0.1F, 250};

static tw_vectors *two_vectors(const char *first, const char *second) {
    tw_vectors *vectors = NULL;
    assert_ok(tw_vectors_new(ctx, (const char *[]){first, second}, values, 2, 2, &vectors));
    return vectors;
}

static void assert_reads_as_a_and_b(const char *path) {
    tw_vectors *vectors = NULL;
    assert_ok(tw_vectors_read(ctx, path, &vectors));
    ck_assert(tw_vectors_count(vectors) == 2 && tw_vectors_dimension(vectors) == 2);
    ck_assert(tw_vectors_find(vectors, "a") == 0 && tw_vectors_find(vectors, "b") == 1);
    ck_assert_mem_eq(tw_vectors_row(vectors, 0), values, sizeof values);
    tw_vectors_free(vectors);
}

static const char *written(const tw_vectors *vectors, const char *name) {
    const char *path = temporary_path(name);
    assert_ok(tw_vectors_write(ctx, vectors, path));
    return file_content(path, NULL);
}

START_TEST(files_have_their_formats)
{
    tw_vectors *vectors = two_vectors("a b", "c\u3000d");
    ck_assert_str_eq(written(vectors, "v.tsv"), "a b\t0.5\t-1.0\nc\u3000d\t0.1\t250.0\n");
    ck_assert_str_eq(written(vectors, "v.VEC"), "2 2\na_b 0.5 -1.0\nc_d 0.1 250.0\n");
    ck_assert_mem_eq(written(vectors, "v.bin"), "2 2\na_b \0\0\0\x3f\0\0\x80\xbf\nc_d ", 21);
    const char *npy = written(vectors, "v.npy");
    ck_assert_mem_eq(
        npy, "\x93NUMPY\1\0v\0{'descr': '<f4', 'fortran_order': False, 'shape': (2, 2)", 66);
    ck_assert_mem_eq(npy + 128, values, sizeof values);
    ck_assert_str_eq(file_content(temporary_path("v.ids.txt"), NULL), "a b\nc\u3000d\n");
    tw_vectors_free(vectors);
}

START_TEST(ids_that_a_format_cannot_hold_are_refused)
{
    tw_vectors *vectors = two_vectors("a\nb", "a_b");
    assert_fails(tw_vectors_write(ctx, vectors, temporary_path("v.vec")), TW_BAD_INPUT, "both be");
    assert_fails(tw_vectors_write(ctx, vectors, temporary_path("v.npy")), TW_BAD_INPUT, "one line");
    assert_fails(tw_vectors_check_format(ctx, "v.xls", NULL), TW_BAD_ARGUMENT, ".npy");
    tw_vectors_free(vectors);
}

static const char *const others_text[] = {"2 2 \r\na 0.5 -1 \r\nb 1e-1 250\r\n\r\n",
                                          "a 0.5 -1\nb 0.1 250\n",
                                          ",0,1\na,0.5,-1\nb,0.1,250\n",
                                          "id,0,1\na,0.5,-1\nb,0.1,250\n",
                                          "node;x;y\na;0,5;-1\nb;0,1;250\n",
                                          ",id,x,y\n0,a,0.5,-1\n1,b,0.1,250\n"};

START_TEST(other_programs_text_is_read)
{ assert_reads_as_a_and_b(temporary_file("v.emb", others_text[_i])); }

static const char *npy_file(const char *fields, const void *data, size_t size) {
    TW_OUTPUT(output);
    const char *path = temporary_path("v.npy");
    assert_ok(tw_output_open(ctx, &output, path));
    tw_output_printf(&output, "\x93NUMPY\2%c%c%c%c%c%s", 0, (int)strlen(fields), 0, 0, 0, fields);
    tw_output_write(&output, data, size);
    assert_ok(tw_output_commit(ctx, &output));
    return path;
}

START_TEST(other_numpy_layouts_are_read)
{
    temporary_file("v.ids.txt", "a\r\nb\r\n\r\n");
    assert_reads_as_a_and_b(npy_file("{'descr':'<f8','fortran_order':True,'shape':(2,2)}",
                                     (double[]){0.5, 0.1, -1, 250}, 32));
    assert_reads_as_a_and_b(npy_file("{'descr':'>f4','fortran_order':False,'shape':(2,2)}",
                                     "\x3f\0\0\0\xbf\x80\0\0\x3d\xcc\xcc\xcd\x43\x7a\0\0", 16));
}

START_TEST(bad_numpy_files_are_refused)
{
    static const char *const cases[][3] = {{"<i4", "2, 2", "float32"},
                                           {"<f4", "4,", "two dimensions"},
                                           {"<f4", "2000000000, 1000000", "cut short"},
                                           {"<f4", "1, 2", "bytes after"},
                                           {"<f4", "4, 1", "has 2 ids"}};
    tw_vectors *vectors = NULL;
    const char *ids = temporary_file("v.ids.txt", "a\nb\n");
    const char *path = NULL;
    for (size_t i = 0; i < TW_LENGTH(cases); i++) {
        char fields[100];
        tw_format(fields, sizeof fields, "{'descr': '%s', 'shape': (%s)}", cases[i][0],
                  cases[i][1]);
        path = npy_file(fields, values, sizeof values);
        assert_fails(tw_vectors_read(ctx, path, &vectors), TW_BAD_INPUT, cases[i][2]);
    }
    ck_assert_int_eq(remove(ids), 0);
    assert_fails(tw_vectors_read(ctx, path, &vectors), TW_IO_FAILED, "should list the ids");
}

static const char *const bad_files[][3] = {
    {"v.tsv", "", "holds no vectors"},
    {"v.tsv", "a\t1\t2\nb\t1\n", "line 2: 1 values"},
    {"v.tsv", "a\t1\na\t2\n", "line 2: the id 'a' has two"},
    {"v.tsv", "a\t1\nb\t1e39\n", "line 2: '1e39' is not a finite"},
    {"v.vec", "3 1\na 1\nb 2\n", "first line says 3"},
    {"v.vec", "1 1\na 1 2\n", "line 2: 2 values"},
    {"v.vec", "1 99999999999\n", "from 1 to"},
    {"v.bin", "1 2\na 12345", "cut short"},
    {"v.bin", "1 1\n\xff 1234", "not UTF-8"},
    {"v.bin", "1 1\na \xff\xff\xff\x7f", "not finite"},
    {"v.bin", "a b\n", "count and dimension"},
    {"v.npy", "a\t1\n", "not a NumPy array"}};

START_TEST(bad_files_are_refused)
{
    tw_vectors *vectors = NULL;
    assert_fails(tw_vectors_read(ctx, temporary_file(bad_files[_i][0], bad_files[_i][1]), &vectors),
                 TW_BAD_INPUT, bad_files[_i][2]);
}

START_TEST(the_projector_gets_one_line_a_node)
{
    tw_vectors *vectors = two_vectors("a", "b\tc");
    const char *metadata = temporary_path("p/metadata.tsv");
    assert_ok(tw_vectors_write_projector(ctx, vectors, NULL, temporary_path("p")));
    ck_assert_str_eq(file_content(metadata, NULL), "a\nb c\n");
    ck_assert_str_eq(file_content(temporary_path("p/vectors.tsv"), NULL),
                     "0.5\t-1.0\n0.1\t250.0\n");
    tw_network *network = NULL;
    tw_source source = {.text = temporary_file("n.csv", "id,text,label\na,\"1\n2\",x\na,,y\n")};
    assert_ok(tw_network_read(ctx, &source, &network));
    assert_ok(tw_vectors_write_projector(ctx, vectors, network, temporary_path("p")));
    ck_assert_str_eq(file_content(metadata, NULL), "id\tlabel\ttext\na\tx, y\t1 2\nb c\t\t\n");
    assert_fails(tw_vectors_write_projector(ctx, vectors, NULL, temporary_path("no/p")),
                 TW_IO_FAILED, "cannot make the folder");
    tw_network_free(network);
    tw_vectors_free(vectors);
}

#define LIST(...) ((const char *[]){__VA_ARGS__, NULL})

START_TEST(outputs_never_replace_inputs_or_each_other)
{
    const char *folder = temporary_path("");
    const char *edges = temporary_file("edges.tsv", "a\tb\n");
    const char *ids = temporary_file("v.ids.txt", "a\n");
    const char *npy = temporary_path("v.npy");
    const char *none[] = {NULL};
    const tw_source empty = {0};
    assert_ok(tw_check_outputs(ctx, LIST(npy, "-", "/dev/null"), LIST(folder), &empty));
    const char *const clashes[][2] = {{temporary_path("./edges.tsv"), edges},
                                      {edges, folder},
                                      {folder, folder},
                                      {npy, ids},
                                      {ids, npy}};
    for (size_t i = 0; i < TW_LENGTH(clashes); i++) {
        assert_fails(tw_check_outputs(ctx, LIST(clashes[i][0]), LIST(clashes[i][1]), &empty),
                     TW_BAD_INPUT, "would replace the input");
    }
    assert_fails(tw_check_outputs(ctx, LIST(edges), none, &(tw_source){.labels = edges}),
                 TW_BAD_INPUT, "would replace the input");
    assert_fails(tw_check_outputs(ctx, LIST(npy, temporary_path("./v.npy")), none, &empty),
                 TW_BAD_ARGUMENT, "twice");
    assert_fails(tw_check_outputs(ctx, LIST(temporary_path("no/v.tsv")), none, &empty),
                 TW_IO_FAILED, "cannot write");
    assert_ok(tw_check_outputs(ctx, LIST(temporary_path("new/")), none, &empty));
}

void vector_files_tests(TCase *tests) {
    tcase_add_test(tests, files_have_their_formats);
    tcase_add_test(tests, ids_that_a_format_cannot_hold_are_refused);
    tcase_add_loop_test(tests, other_programs_text_is_read, 0, TW_LENGTH(others_text));
    tcase_add_test(tests, other_numpy_layouts_are_read);
    tcase_add_test(tests, bad_numpy_files_are_refused);
    tcase_add_loop_test(tests, bad_files_are_refused, 0, TW_LENGTH(bad_files));
    tcase_add_test(tests, the_projector_gets_one_line_a_node);
    tcase_add_test(tests, outputs_never_replace_inputs_or_each_other);
}
