#include "figure/canvas.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>
#include <string.h>

/* No figure has room for more, and Pango would shape all of a long text before cutting it. */
enum { LONGEST_TEXT = 1000 };

/* An SVG names its page by how many surfaces the process has made. That number starts a piece, and
 * is left out so that the bytes depend on the drawing alone. */
static cairo_status_t write_bytes(void *user, const unsigned char *bytes, unsigned size) {
    static const char before_number[] = "<g id=\"surface";
    tw_canvas *canvas = user;
    unsigned skipped = 0;
    while (canvas->at_surface_number && skipped < size && g_ascii_isdigit(bytes[skipped])) {
        skipped++;
    }
    tw_output_write(&canvas->output, bytes + skipped, size - skipped);
    canvas->at_surface_number =
        size == strlen(before_number) && memcmp(bytes, before_number, size) == 0;
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *new_surface(tw_canvas *canvas, const char *path, double width,
                                    double height) {
    if (tw_has_extension(path, ".svg")) {
        return cairo_svg_surface_create_for_stream(write_bytes, canvas, width, height);
    }
    if (tw_has_extension(path, ".pdf")) {
        cairo_surface_t *pdf =
            cairo_pdf_surface_create_for_stream(write_bytes, canvas, width, height);
        cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATE_DATE, "");
        return pdf;
    }
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)ceil(width * TW_PNG_SCALE), (int)ceil(height * TW_PNG_SCALE));
    cairo_surface_set_device_scale(image, TW_PNG_SCALE, TW_PNG_SCALE);
    return image;
}

/* Unhinted, so that text measures the same in every format. The language is fixed because Pango
 * would otherwise choose fonts by the locale. */
static PangoLayout *new_layout(cairo_t *cairo) {
    PangoLayout *layout = pango_cairo_create_layout(cairo);
    PangoContext *pango = pango_layout_get_context(layout);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(pango, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(pango, false);
    pango_context_set_language(pango, pango_language_from_string("en"));
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_auto_dir(layout, false);
    return layout;
}

static tw_status check_drawing(tw_context *context, const tw_canvas *canvas,
                               cairo_status_t status) {
    if (status == CAIRO_STATUS_SUCCESS) {
        return TW_OK;
    }
    return TW_FAIL(context, status == CAIRO_STATUS_NO_MEMORY ? TW_NO_MEMORY : TW_IO_FAILED,
                   "cannot draw %s: %s", canvas->output.path, cairo_status_to_string(status));
}

tw_status tw_canvas_open(tw_context *context, tw_canvas *canvas, const char *path, double width,
                         double height) {
    if (!tw_has_extension(path, ".svg") && !tw_has_extension(path, ".png") &&
        !tw_has_extension(path, ".pdf")) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "%s: a figure ends in .svg, .png or .pdf", path);
    }
    TW_TRY(tw_output_open(context, &canvas->output, path));
    canvas->surface = new_surface(canvas, path, width, height);
    canvas->cairo = cairo_create(canvas->surface);
    TW_TRY(check_drawing(context, canvas, cairo_status(canvas->cairo)));
    canvas->layout = new_layout(canvas->cairo);
    tw_canvas_colour(canvas, 0xffffff, 1);
    cairo_paint(canvas->cairo);
    tw_canvas_colour(canvas, 0x000000, 1);
    cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
    return TW_OK;
}

tw_status tw_canvas_commit(tw_context *context, tw_canvas *canvas) {
    TW_TRY(check_drawing(context, canvas, cairo_status(canvas->cairo)));
    if (cairo_surface_get_type(canvas->surface) == CAIRO_SURFACE_TYPE_IMAGE) {
        TW_TRY(
            check_drawing(context, canvas,
                          cairo_surface_write_to_png_stream(canvas->surface, write_bytes, canvas)));
    }
    cairo_surface_finish(canvas->surface);
    TW_TRY(check_drawing(context, canvas, cairo_surface_status(canvas->surface)));
    return tw_output_commit(context, &canvas->output);
}

void tw_canvas_discard(tw_canvas *canvas) {
    if (canvas->layout) {
        g_object_unref(canvas->layout);
    }
    if (canvas->cairo) {
        cairo_destroy(canvas->cairo);
        cairo_surface_finish(canvas->surface);
        cairo_surface_destroy(canvas->surface);
    }
    tw_output_discard(&canvas->output);
    *canvas = (tw_canvas){0};
}

void tw_canvas_colour(tw_canvas *canvas, uint32_t colour, double opacity) {
    cairo_set_source_rgba(canvas->cairo, (colour >> 16 & 0xff) / 255.0,
                          (colour >> 8 & 0xff) / 255.0, (colour & 0xff) / 255.0, opacity);
}

static void set_text(PangoLayout *layout, const char *text) {
    char line[LONGEST_TEXT];
    const char *end = NULL;
    g_utf8_validate(text, (gssize)strnlen(text, sizeof line), &end);
    int length = 0;
    for (const char *at = text; at < end; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool blank = g_unichar_iscntrl(character) || g_unichar_isspace(character);
        length += g_unichar_to_utf8(blank ? ' ' : character, line + length);
    }
    pango_layout_set_text(layout, line, length);
}

tw_extent tw_canvas_measure(tw_canvas *canvas, const char *text, const tw_text_style *style) {
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, "sans-serif");
    pango_font_description_set_weight(font, style->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, style->size * PANGO_SCALE);
    pango_layout_set_font_description(canvas->layout, font);
    pango_font_description_free(font);
    pango_layout_set_width(canvas->layout,
                           style->max_width > 0 ? pango_units_from_double(style->max_width) : -1);
    set_text(canvas->layout, text);
    int width = 0;
    int height = 0;
    pango_layout_get_size(canvas->layout, &width, &height);
    return (tw_extent){pango_units_to_double(width), pango_units_to_double(height)};
}

void tw_canvas_text(tw_canvas *canvas, double x, double y, const char *text,
                    const tw_text_style *style) {
    cairo_t *cairo = canvas->cairo;
    tw_extent extent = tw_canvas_measure(canvas, text, style);
    cairo_save(cairo);
    cairo_translate(cairo, x, y);
    if (style->upright) {
        cairo_transform(cairo, &(cairo_matrix_t){.yx = -1, .xy = 1});
    }
    cairo_translate(cairo, -style->anchor_x * extent.width, -style->anchor_y * extent.height);
    cairo_new_path(cairo);
    if (style->halo > 0) {
        cairo_save(cairo);
        pango_cairo_layout_path(cairo, canvas->layout);
        tw_canvas_colour(canvas, 0xffffff, 0.9);
        cairo_set_line_width(cairo, 2 * style->halo);
        cairo_stroke(cairo);
        cairo_restore(cairo);
    }
    pango_cairo_show_layout(cairo, canvas->layout);
    cairo_new_path(cairo);
    cairo_restore(cairo);
}

uint32_t tw_palette(int series) {
    static const uint32_t colours[TW_PALETTE_SIZE] = {0x1f4e9c, 0xf0a202, 0x0b8a6f, 0x7a1338,
                                                      0x7cc4f0, 0xd9532c, 0x26262b, 0xb07fd6,
                                                      0x6b6b12, 0xf5a3c0, 0x5b2a86, 0x8fc95c};
    return colours[series % TW_PALETTE_SIZE];
}

void tw_canvas_marker(tw_canvas *canvas, int series, double x, double y, double radius) {
    /* Polygons whose corners lie by turns at two distances from the centre. */
    static const struct {
        int corners;
        double first_turn;
        double outer;
        double inner;
    } shapes[TW_MARKER_COUNT] = {{0, 0, 1, 1},         {4, 0.125, 1.25, 1.25}, {3, 0, 1.5, 1.5},
                                 {4, 0, 1.3, 1.3},     {3, 0.5, 1.5, 1.5},     {10, 0, 1.55, 0.7},
                                 {8, 0.125, 1.7, 0.65}};
    int shape = series % TW_MARKER_COUNT;
    cairo_new_sub_path(canvas->cairo);
    if (shapes[shape].corners == 0) {
        cairo_arc(canvas->cairo, x, y, radius, 0, 2 * M_PI);
    }
    for (int corner = 0; corner < shapes[shape].corners; corner++) {
        double angle =
            2 * M_PI * (shapes[shape].first_turn + (double)corner / shapes[shape].corners);
        double reach = radius * (corner % 2 == 0 ? shapes[shape].outer : shapes[shape].inner);
        cairo_line_to(canvas->cairo, x + reach * sin(angle), y - reach * cos(angle));
    }
    cairo_close_path(canvas->cairo);
}
