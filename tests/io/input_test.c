#include "io/describe.h"

#include "io/input.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <unistd.h>

static const struct packing {
    const char *name;
    int filter;
    int format;
} packings[] = {{"g.adjlist.gz", ARCHIVE_FILTER_GZIP, ARCHIVE_FORMAT_RAW},
                {"g.adjlist.bz2", ARCHIVE_FILTER_BZIP2, ARCHIVE_FORMAT_RAW},
                {"g.adjlist.xz", ARCHIVE_FILTER_XZ, ARCHIVE_FORMAT_RAW},
                {"g.adjlist.zst", ARCHIVE_FILTER_ZSTD, ARCHIVE_FORMAT_RAW},
                {"g.zip", ARCHIVE_FILTER_NONE, ARCHIVE_FORMAT_ZIP},
                {"g.tgz", ARCHIVE_FILTER_GZIP, ARCHIVE_FORMAT_TAR_USTAR}};

enum { ZSTD = 3, FIRST_ARCHIVE = 4 };

/* `members` are names and contents by turns, and then NULL. Each content stands `times` times. */
static const char *packed(const struct packing *packing, const char *const *members, int times) {
    const char *path = temporary_path(packing->name);
    struct archive *archive = archive_write_new();
    archive_write_add_filter(archive, packing->filter);
    archive_write_set_format(archive, packing->format);
    ck_assert_int_eq(archive_write_open_filename(archive, path), ARCHIVE_OK);
    for (; *members; members += 2) {
        size_t size = strlen(members[1]);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, members[0]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)size * times);
        ck_assert_int_eq(archive_write_header(archive, entry), ARCHIVE_OK);
        for (int i = 0; i < times; i++) {
            archive_write_data(archive, members[1], size);
        }
        archive_entry_free(entry);
    }
    ck_assert_int_eq(archive_write_free(archive), ARCHIVE_OK);
    return path;
}

START_TEST(packed_files_read_whole_or_not_at_all)
{
    const char *path = packed(&packings[_i], (const char *[]){"g.adjlist", "b a c\n", NULL}, 1);
    ck_assert_str_eq(read_described((tw_source){.corpus = path}), "b a c | b-a b-c");
    size_t size = 0;
    file_content(path, &size);
    ck_assert_int_eq(truncate(path, (off_t)TW_MIN(size / 2 + 5, 42)), 0);
    ck_assert_msg(strstr(read_described((tw_source){.corpus = path}), "error: "), "%s", path);
}

START_TEST(an_archive_is_a_folder)
{
    const char *members[] = {"c/._edges.tsv", "junk",   "c/edges.tsv", "a\tb\n",
                             "c/text.tsv",    "b\tx\n", NULL};
    const char *path = packed(&packings[_i], members, 1);
    ck_assert_str_eq(read_described((tw_source){.corpus = path}), "b<x> a | b-a");
    ck_assert(strstr(read_described((tw_source){.edges = path}), "holds several files"));
    TW_SCRATCH(pool);
    const char *missing = tw_pool_format(&pool, "%s/c/none", path);
    ck_assert(strstr(read_described((tw_source){.edges = missing}), "no such file"));
}

START_TEST(growth_and_records_have_limits)
{
    enum { MIB = 1 << 20 };
    TW_SCRATCH(pool);
    char *block = memset(TW_NEW(&pool, char, MIB + 1), 'a', MIB);
    const char *path = packed(&packings[ZSTD], (const char *[]){"", block, NULL}, 130);
    ck_assert(strstr(read_described((tw_source){.corpus = path}), "line 1: the record is longer"));
    TW_INPUT(input);
    assert_ok(tw_input_open(ctx, &input, path));
    tw_status status = TW_OK;
    for (size_t got = 1; status == TW_OK && got > 0;) {
        status = tw_input_read(ctx, &input, block, MIB, &got);
    }
    assert_fails(status, TW_BAD_INPUT, "250 times its size");
}

#define BYTES(text) text, sizeof(text) - 1

static const struct {
    const char *bytes;
    size_t size;
    const char *encoding;
    const char *second_line; /* NULL if it does not decode */
} encoded[] = {{BYTES("\xef\xbb\xbfx\n\xc3\xb6"), "latin1", "ö"},
               {BYTES("\xfe\xff\0x\0\r\0\n\0\xf6"), NULL, "ö"},
               {BYTES("\xff\xfe\0\0x\0\0\0\n\0\0\0\xf6\0\0\0"), NULL, "ö"},
               {BYTES("x\r\xf6"), "latin1", "ö"},
               {BYTES("x\n\xb1\xb1\n"), "gbk", "北"},
               {BYTES("x\n\xb1"), "gbk", NULL},
               {BYTES("x\n\xed\xa0\x80"), NULL, NULL},
               {BYTES("x\ny\0z"), NULL, NULL}};

START_TEST(text_is_decoded_or_refused_with_its_line)
{
    TW_INPUT(input);
    char *line = NULL;
    size_t length = 0;
    assert_ok(tw_input_open_memory(ctx, &input, "m", encoded[_i].bytes, encoded[_i].size));
    assert_ok(tw_input_decode(ctx, &input, encoded[_i].encoding));
    assert_ok(tw_input_line(ctx, &input, &line, &length));
    ck_assert_str_eq(line, "x");
    if (!encoded[_i].second_line) {
        assert_fails(tw_input_line(ctx, &input, &line, &length), TW_BAD_INPUT, "m, line 2: ");
        return;
    }
    assert_ok(tw_input_line(ctx, &input, &line, &length));
    ck_assert_str_eq(line, encoded[_i].second_line);
    assert_ok(tw_input_line(ctx, &input, &line, &length));
    ck_assert_ptr_null(line);
}

/* Lines of 7 bytes put every part of a line, and of its end, at the edge of some block. */
START_TEST(lines_survive_the_edges_of_blocks)
{
    enum { LINES = 200000, SIZE = 7 };
    TW_SCRATCH(pool);
    TW_INPUT(input);
    char *bytes = TW_NEW(&pool, char, LINES *SIZE + 1);
    for (size_t i = 0; i < LINES; i++) {
        memcpy(bytes + i * SIZE, _i ? "x\xb1\xb1yz\r\n" : "x北y\r\n", SIZE + 1);
    }
    assert_ok(tw_input_open_memory(ctx, &input, "m", bytes, strlen(bytes)));
    assert_ok(tw_input_decode(ctx, &input, _i ? "gbk" : NULL));
    char *line = NULL;
    size_t length = 0;
    int right = 0;
    while (tw_input_line(ctx, &input, &line, &length) == TW_OK && line) {
        right += strcmp(line, _i ? "x北yz" : "x北y") == 0;
    }
    ck_assert(right == LINES && input.line == LINES);
}

static bool stop(void *user, const tw_progress *progress) {
    (void)user;
    (void)progress;
    return false;
}

START_TEST(reading_can_fail_early_or_be_stopped)
{
    tw_network *network = NULL;
    tw_source source = {.edges = temporary_file("e", "a b\n"), .encoding = "runes"};
    assert_fails(tw_network_read(ctx, &source, &network), TW_BAD_ARGUMENT, "unknown encoding");
    assert_fails(tw_network_read(ctx, &(tw_source){.edges = temporary_path("")}, &network),
                 TW_IO_FAILED, "directory");
    ctx->on_progress = stop;
    assert_fails(tw_network_read(ctx, &source, &network), TW_CANCELLED, "reading");
}

void input_tests(TCase *tests) {
    tcase_add_loop_test(tests, packed_files_read_whole_or_not_at_all, 0, TW_LENGTH(packings));
    tcase_add_loop_test(tests, an_archive_is_a_folder, FIRST_ARCHIVE, TW_LENGTH(packings));
    tcase_add_test(tests, growth_and_records_have_limits);
    tcase_add_loop_test(tests, text_is_decoded_or_refused_with_its_line, 0, TW_LENGTH(encoded));
    tcase_add_loop_test(tests, lines_survive_the_edges_of_blocks, 0, 2);
    tcase_add_test(tests, reading_can_fail_early_or_be_stopped);
}
