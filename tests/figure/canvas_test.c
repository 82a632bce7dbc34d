#include "support/support.h"

#include "figure/canvas.h"

#include <libxml/parser.h>
#include <unistd.h>

static const struct {
    const char *name;
    const char *magic;
} formats[] = {{"a.svg", "<?xml"}, {"a.PNG", "\x89PNG"}, {"a.pdf", "%PDF"}};

static char *drawn(const char *path, const char *text, size_t *size) {
    TW_CANVAS(canvas);
    assert_ok(tw_canvas_open(ctx, &canvas, path, 200, 80));
    tw_canvas_text(&canvas, 10, 10, text, &(tw_text_style){.size = 10, .halo = 1});
    tw_canvas_text(&canvas, 10, 70, text, &(tw_text_style){.size = 8, .upright = true});
    for (int series = 0; series < TW_MARKER_COUNT; series++) {
        tw_canvas_colour(&canvas, tw_palette(series), 1);
        tw_canvas_marker(&canvas, series, 40 + 20 * series, 50, 5);
        cairo_fill(canvas.cairo);
    }
    assert_ok(tw_canvas_commit(ctx, &canvas));
    return file_content(path, size);
}

START_TEST(bytes_depend_on_the_drawing_alone)
{
    const char *path = temporary_path(formats[_i].name);
    size_t sizes[3];
    const char *first = drawn(path, "网络 <script>&\n\xff", &sizes[0]);
    const char *again = drawn(path, "网络 <script>&\n\xff", &sizes[1]);
    const char *other = drawn(path, "other", &sizes[2]);
    ck_assert_mem_eq(first, formats[_i].magic, strlen(formats[_i].magic));
    ck_assert_uint_eq(sizes[0], sizes[1]);
    ck_assert_mem_eq(first, again, sizes[0]);
    ck_assert(sizes[0] != sizes[2] || memcmp(first, other, sizes[0]) != 0);
    ck_assert_ptr_null(memmem(first, sizes[0], "CreationDate", 12));
    ck_assert_ptr_null(memmem(first, sizes[0], "<script", 7));
}
END_TEST

START_TEST(an_svg_is_well_formed)
{
    size_t size = 0;
    const char *svg = drawn(temporary_path("a.svg"), "<a & b>", &size);
    xmlDoc *document = xmlReadMemory(svg, (int)size, "a.svg", NULL, XML_PARSE_NONET);
    ck_assert_ptr_nonnull(document);
    xmlFreeDoc(document);
}
END_TEST

START_TEST(text_is_one_line_cut_to_its_width)
{
    TW_CANVAS(canvas);
    assert_ok(tw_canvas_open(ctx, &canvas, temporary_path("a.svg"), 100, 100));
    tw_text_style style = {.size = 10};
    tw_extent word = tw_canvas_measure(&canvas, "word", &style);
    tw_extent words = tw_canvas_measure(&canvas, "word\nword word", &style);
    ck_assert_double_gt(words.width, 3 * word.width);
    ck_assert_double_eq(words.height, word.height);
    style.max_width = 2 * word.width;
    ck_assert_double_le(tw_canvas_measure(&canvas, "word word word", &style).width,
                        style.max_width);
}
END_TEST

START_TEST(a_canvas_without_a_commit_leaves_no_file)
{
    const char *path = temporary_path(formats[_i].name);
    TW_CANVAS(canvas);
    assert_fails(tw_canvas_open(ctx, &canvas, "a.gif", 9, 9), TW_BAD_ARGUMENT, ".svg, .png or");
    assert_ok(tw_canvas_open(ctx, &canvas, path, 9, 9));
    tw_canvas_discard(&canvas);
    ck_assert_int_ne(access(path, F_OK), 0);
    assert_fails(tw_canvas_open(ctx, &canvas, temporary_path("a.png"), 1e6, 9), TW_IO_FAILED,
                 "cannot draw");
}
END_TEST

static double grey(uint32_t colour) {
    return 0.299 * (colour >> 16) + 0.587 * (colour >> 8 & 0xff) + 0.114 * (colour & 0xff);
}

START_TEST(neighbouring_colours_differ_in_grey)
{
    for (int series = 0; series < TW_PALETTE_SIZE; series++) {
        ck_assert_double_ge(fabs(grey(tw_palette(series)) - grey(tw_palette(series + 1))), 40);
    }
}
END_TEST

void canvas_tests(TCase *tests) {
    tcase_add_loop_test(tests, bytes_depend_on_the_drawing_alone, 0, TW_LENGTH(formats));
    tcase_add_loop_test(tests, a_canvas_without_a_commit_leaves_no_file, 0, TW_LENGTH(formats));
    tcase_add_test(tests, an_svg_is_well_formed);
    tcase_add_test(tests, text_is_one_line_cut_to_its_width);
    tcase_add_test(tests, neighbouring_colours_differ_in_grey);
}
