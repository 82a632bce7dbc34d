/* A map as a figure: the points, the names of the foremost nodes, and a legend. */
#include "figure/map.h"

#include "base/number.h"
#include "figure/callouts.h"
#include "figure/canvas.h"

#include <math.h>

enum { MARGIN = 20, PLOT_WIDTH = 600, PLOT_HEIGHT = 540, LEGEND_WIDTH = 240, LEGEND_ROW = 18 };
enum { INK = 0x1f2430, QUIET = 0x636b78, WHITE = 0xffffff };

typedef struct figure {
    tw_canvas *canvas;
    const tw_map *map;
    const tw_grouping *grouping;
    tw_box frame;
    double scale;
    double radius;
    tw_group *legend;
    int legend_rows;
} figure;

static double page_x(const figure *page, int32_t row) {
    double middle = page->map->low.x / 2.0 + page->map->high.x / 2.0;
    return (page->frame.left + page->frame.right) / 2 +
           page->scale * (page->map->points[row].x - middle);
}

static double page_y(const figure *page, int32_t row) {
    double middle = page->map->low.y / 2.0 + page->map->high.y / 2.0;
    return (page->frame.top + page->frame.bottom) / 2 -
           page->scale * (page->map->points[row].y - middle);
}

/* A round line of no length takes a tenth of a circle's bytes in an SVG or a PDF. */
static void add_dot(const figure *page, int32_t row) {
    cairo_move_to(page->canvas->cairo, round(8 * page_x(page, row)) / 8,
                  round(8 * page_y(page, row)) / 8);
    cairo_rel_line_to(page->canvas->cairo, 0, 0);
}

/* Draws the dots of that colour among every `layers`-th row from `layer`. */
static void draw_layer(const figure *page, uint32_t colour, int layer, int layers) {
    enum { DOTS_A_STROKE = 500 };
    int dots = 0;
    tw_canvas_colour(page->canvas, colour, 0.85);
    for (int64_t row = layer; row < page->map->count; row += layers) {
        if (page->grouping->groups[page->grouping->of[row]].colour == colour) {
            add_dot(page, (int32_t)row);
            if (++dots % DOTS_A_STROKE == 0) {
                cairo_stroke(page->canvas->cairo);
            }
        }
    }
    cairo_stroke(page->canvas->cairo);
}

/* The greys lie below. The colours take turns, so that none hides another where they mix. */
static tw_status draw_dots(tw_context *context, const figure *page) {
    enum { LAYERS = 16 };
    const tw_grouping *grouping = page->grouping;
    cairo_set_line_cap(page->canvas->cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(page->canvas->cairo, 2 * page->radius);
    for (int i = page->legend_rows; i-- > grouping->coloured;) {
        draw_layer(page, page->legend[i].colour, 0, 1);
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        TW_TRY(tw_report(context, "drawing", "layers", layer, LAYERS));
        for (int32_t group = 0; group < grouping->coloured; group++) {
            draw_layer(page, grouping->groups[group].colour, layer, LAYERS);
        }
    }
    return TW_OK;
}

static void draw_pointer(const figure *page, const tw_callout *callout, int32_t row) {
    cairo_t *cairo = page->canvas->cairo;
    cairo_move_to(cairo, callout->x, callout->y);
    cairo_line_to(cairo, callout->end_x, callout->end_y);
    tw_canvas_colour(page->canvas, WHITE, 0.7);
    cairo_set_line_width(cairo, 1.8);
    cairo_stroke_preserve(cairo);
    tw_canvas_colour(page->canvas, INK, 0.9);
    cairo_set_line_width(cairo, 0.5);
    cairo_stroke(cairo);
    tw_canvas_marker(page->canvas, 0, callout->x, callout->y, fmax(page->radius, 2.4));
    tw_canvas_colour(page->canvas, WHITE, 1);
    cairo_set_line_width(cairo, 2.2);
    cairo_stroke_preserve(cairo);
    tw_canvas_colour(page->canvas, page->grouping->groups[page->grouping->of[row]].colour, 1);
    cairo_fill_preserve(cairo);
    tw_canvas_colour(page->canvas, INK, 1);
    cairo_set_line_width(cairo, 0.7);
    cairo_stroke(cairo);
}

static tw_status draw_names(tw_context *context, const figure *page) {
    TW_SCRATCH(scratch);
    const tw_map *map = page->map;
    const tw_text_style style = {.size = 8, .max_width = 140, .anchor_x = 0.5, .anchor_y = 0.5};
    int count = TW_MIN(map->settings.names, map->count);
    tw_callout *callouts = TW_NEW(&scratch, tw_callout, count);
    TW_TRY(tw_pool_check(context, &scratch));
    for (int i = 0; i < count; i++) {
        int32_t row = map->by_rank[i];
        tw_extent extent = tw_canvas_measure(page->canvas, tw_map_name(map, row), &style);
        callouts[i] = (tw_callout){.x = page_x(page, row),
                                   .y = page_y(page, row),
                                   .width = extent.width + 3,
                                   .height = extent.height + 2};
    }
    tw_backdrop backdrop = {.frame = page->frame};
    for (int32_t row = 0; row < map->count; row++) {
        tw_backdrop_ink(&backdrop, page_x(page, row), page_y(page, row));
    }
    tw_place_callouts(callouts, count, &backdrop);
    for (int i = count; i-- > 0;) {
        if (callouts[i].placed) {
            draw_pointer(page, callouts + i, map->by_rank[i]);
        }
    }
    for (int i = 0; i < count; i++) {
        tw_box box = callouts[i].box;
        if (callouts[i].placed) {
            cairo_rectangle(page->canvas->cairo, box.left, box.top + 0.5, callouts[i].width,
                            callouts[i].height - 1);
            tw_canvas_colour(page->canvas, WHITE, 0.85);
            cairo_fill(page->canvas->cairo);
            tw_canvas_colour(page->canvas, INK, 1);
            tw_canvas_text(page->canvas, (box.left + box.right) / 2, (box.top + box.bottom) / 2,
                           tw_map_name(map, map->by_rank[i]), &style);
        }
    }
    return TW_OK;
}

/* A row for each colour: the small groups share one. */
static tw_status list_legend(tw_context *context, tw_pool *pool, figure *page) {
    const tw_grouping *grouping = page->grouping;
    page->legend = TW_NEW(pool, tw_group, grouping->coloured + 2);
    TW_TRY(tw_pool_check(context, pool));
    int32_t small = grouping->count - grouping->has_unlabelled - grouping->coloured;
    for (int32_t i = 0; i < grouping->count; i++) {
        if (i > grouping->coloured && i < grouping->coloured + small) {
            page->legend[grouping->coloured].size += grouping->groups[i].size;
        } else {
            page->legend[page->legend_rows++] = grouping->groups[i];
        }
    }
    if (small > 1) {
        page->legend[grouping->coloured].name = tw_pool_format(pool, "%d more", small);
    }
    return tw_pool_check(context, pool);
}

static void draw_legend(const figure *page) {
    enum { INDENT = 14, SIZE_COLUMN = 42 };
    tw_canvas *canvas = page->canvas;
    const tw_text_style style = {
        .size = 9, .max_width = LEGEND_WIDTH - INDENT - SIZE_COLUMN, .anchor_y = 0.5};
    double left = page->frame.right + MARGIN;
    double widest = 0;
    tw_canvas_colour(canvas, INK, 1);
    tw_canvas_text(canvas, left, page->frame.top,
                   page->grouping == &page->map->by_label ? "Label" : "Cluster",
                   &(tw_text_style){.size = 9, .bold = true});
    for (int i = 0; i < page->legend_rows; i++) {
        widest = fmax(widest, tw_canvas_measure(canvas, page->legend[i].name, &style).width);
    }
    for (int i = 0; i < page->legend_rows; i++) {
        double y = page->frame.top + LEGEND_ROW * (i + 1.5);
        tw_canvas_marker(canvas, 0, left + 4, y, 4);
        tw_canvas_colour(canvas, page->legend[i].colour, 1);
        cairo_fill(canvas->cairo);
        tw_canvas_colour(canvas, INK, 1);
        tw_canvas_text(canvas, left + INDENT, y, page->legend[i].name, &style);
        tw_canvas_colour(canvas, QUIET, 1);
        tw_canvas_text(canvas, left + INDENT + widest + SIZE_COLUMN, y,
                       tw_count_text((char[16]){0}, page->legend[i].size),
                       &(tw_text_style){.size = 8, .anchor_x = 1, .anchor_y = 0.5});
    }
}

static void draw_headings(const figure *page) {
    const tw_map *map = page->map;
    char caption[128];
    bool ranked = map->link_count > 0 && map->settings.names > 0;
    tw_format(caption, sizeof caption, "%s.%s", map->summary,
              ranked && map->settings.names < map->count ? " Named: those of highest PageRank."
                                                         : "");
    tw_canvas_colour(page->canvas, QUIET, 1);
    tw_canvas_text(page->canvas, MARGIN, page->frame.bottom + 6, caption,
                   &(tw_text_style){.size = 8});
    tw_canvas_colour(page->canvas, INK, 1);
    tw_canvas_text(
        page->canvas, MARGIN, MARGIN - 4, map->settings.title,
        &(tw_text_style){.size = 14, .bold = true, .max_width = PLOT_WIDTH + LEGEND_WIDTH});
}

tw_status tw_map_write_figure(tw_context *context, const tw_map *map, const char *path) {
    TW_SCRATCH(scratch);
    TW_CANVAS(canvas);
    double top = *map->settings.title ? MARGIN + 24 : MARGIN;
    figure page = {.canvas = &canvas,
                   .map = map,
                   .grouping = tw_map_colouring(map),
                   .frame = {MARGIN, top, MARGIN + PLOT_WIDTH, top + PLOT_HEIGHT},
                   .scale = fmin(PLOT_WIDTH / ((double)map->high.x - map->low.x),
                                 PLOT_HEIGHT / ((double)map->high.y - map->low.y)),
                   .radius = fmin(fmax(30 * pow(map->count, -0.35), 0.3), 3.5)};
    TW_TRY(list_legend(context, &scratch, &page));
    TW_TRY(tw_canvas_open(context, &canvas, path, PLOT_WIDTH + LEGEND_WIDTH + 3 * MARGIN,
                          page.frame.bottom + MARGIN + 10));
    TW_TRY(draw_dots(context, &page));
    TW_TRY(draw_names(context, &page));
    draw_legend(&page);
    draw_headings(&page);
    return tw_canvas_commit(context, &canvas);
}
