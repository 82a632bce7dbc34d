#include "figure/chart.h"

#include "base/number.h"
#include "figure/canvas.h"

#include <math.h>

/* In points. */
enum {
    MARGIN = 10,
    TOP = 30,
    BOTTOM = 40,
    LEFT = 52,
    PLOT_WIDTH = 280,
    PLOT_HEIGHT = 190,
    LINE_HEIGHT = 15,
    KEY_WIDTH = 26,
    WIDEST_NAME = 230
};
enum { INK = 0x222222, GRID = 0xe4e4e4, MAX_TICKS = 12 };

static const double font_size = 8.5;

typedef struct axis {
    double low;
    double high;
    double begin; /* where `low` and `high` lie on the page */
    double end;
    bool logarithmic;
    int tick_count;
    double ticks[MAX_TICKS];
    int decimals; /* -1 for as many as each tick needs */
} axis;

static double place(const axis *scale, double value) {
    double share = scale->logarithmic ? log(value / scale->low) / log(scale->high / scale->low)
                                      : (value - scale->low) / (scale->high - scale->low);
    return scale->begin + share * (scale->end - scale->begin);
}

/* With ticks in steps of 1, 2 or 5 times a power of ten. */
static axis round_axis(double low, double high, double begin, double end) {
    double rough = (high - low) / 8;
    double power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    int first = (int)ceil(low / step);
    axis scale = {.low = low,
                  .high = high,
                  .begin = begin,
                  .end = end,
                  .tick_count = (int)fmin(floor(high / step) - first + 1, MAX_TICKS),
                  .decimals = (int)fmax(-floor(log10(step) + 1e-9), 0)};
    for (int i = 0; i < scale.tick_count; i++) {
        scale.ticks[i] = (first + i) * step;
    }
    return scale;
}

static axis score_axis(const tw_chart *chart, double begin, double end) {
    double low = INFINITY;
    double high = -INFINITY;
    for (const tw_chart_point *at = chart->points; at < chart->points + chart->point_count; at++) {
        low = fmin(low, at->y - at->spread);
        high = fmax(high, at->y + at->spread);
    }
    double room = fmax((high - low) * 0.06, 0.002);
    return round_axis(low - room, high + room, begin, end);
}

/* The least x of the chart above `floor`, or infinity. */
static double next_x(const tw_chart *chart, double floor) {
    double least = INFINITY;
    for (const tw_chart_point *at = chart->points; at < chart->points + chart->point_count; at++) {
        least = at->x > floor ? fmin(least, at->x) : least;
    }
    return least;
}

/* Ticks at the values that were tried, as far as there is room. Values that grow by factors, as
 * in 0.25, 1, 4, get a logarithmic scale. */
static axis setting_axis(const tw_chart *chart, double begin, double end) {
    enum { INSET = 14, TICK_ROOM = 26 };
    axis scale = {.low = next_x(chart, -INFINITY), .begin = begin + INSET, .end = end - INSET};
    scale.high = scale.low;
    double last_step = 0;
    while (isfinite(next_x(chart, scale.high))) {
        last_step = next_x(chart, scale.high) - scale.high;
        scale.high = next_x(chart, scale.high);
    }
    scale.logarithmic = scale.low > 0 && last_step > 3.9 * (next_x(chart, scale.low) - scale.low);
    scale.high = scale.high > scale.low ? scale.high : scale.low + 1;
    scale.decimals = -1;
    double x = scale.low;
    while (isfinite(x) && scale.tick_count < MAX_TICKS) {
        if (scale.tick_count == 0 ||
            place(&scale, x) - place(&scale, scale.ticks[scale.tick_count - 1]) >= TICK_ROOM) {
            scale.ticks[scale.tick_count++] = x;
        }
        x = next_x(chart, x);
    }
    return scale;
}

static void stroke(tw_canvas *canvas, double x0, double y0, double x1, double y1, double width) {
    cairo_set_line_width(canvas->cairo, width);
    cairo_move_to(canvas->cairo, x0, y0);
    cairo_line_to(canvas->cairo, x1, y1);
    cairo_stroke(canvas->cairo);
}

static void write_ink(tw_canvas *canvas, double x, double y, const char *text,
                      tw_text_style style) {
    style.size = style.size > 0 ? style.size : font_size;
    tw_canvas_colour(canvas, INK, 1);
    tw_canvas_text(canvas, x, y, text, &style);
}

static void label_tick(tw_canvas *canvas, const axis *scale, int tick, double x, double y,
                       tw_text_style style) {
    char text[32];
    if (scale->decimals < 0) {
        tw_format(text, sizeof text, "%g", scale->ticks[tick]);
    } else {
        tw_format(text, sizeof text, "%.*f", scale->decimals, scale->ticks[tick]);
    }
    write_ink(canvas, x, y, text, style);
}

/* Under a plot that spans `left` to `left + PLOT_WIDTH`. Grid lines rise to `top`. */
static void draw_level_axis(tw_canvas *canvas, const axis *scale, double left, double top,
                            double bottom, const char *title) {
    for (int tick = 0; tick < scale->tick_count; tick++) {
        double x = place(scale, scale->ticks[tick]);
        tw_canvas_colour(canvas, GRID, 1);
        stroke(canvas, x, top, x, bottom, 0.5);
        label_tick(canvas, scale, tick, x, bottom + 5, (tw_text_style){.anchor_x = 0.5});
        stroke(canvas, x, bottom, x, bottom + 3, 0.6);
    }
    stroke(canvas, left, bottom, left + PLOT_WIDTH, bottom, 0.6);
    write_ink(canvas, left + PLOT_WIDTH / 2.0, bottom + 20, title,
              (tw_text_style){.anchor_x = 0.5, .max_width = PLOT_WIDTH});
}

static void draw_upright_axis(tw_canvas *canvas, const axis *scale, const char *title) {
    for (int tick = 0; tick < scale->tick_count; tick++) {
        double y = place(scale, scale->ticks[tick]);
        tw_canvas_colour(canvas, GRID, 1);
        stroke(canvas, LEFT, y, LEFT + PLOT_WIDTH, y, 0.5);
        label_tick(canvas, scale, tick, LEFT - 5, y,
                   (tw_text_style){.anchor_x = 1, .anchor_y = 0.5});
        stroke(canvas, LEFT - 3, y, LEFT, y, 0.6);
    }
    stroke(canvas, LEFT, scale->begin, LEFT, scale->end, 0.6);
    write_ink(canvas, MARGIN, (scale->begin + scale->end) / 2, title,
              (tw_text_style){.anchor_x = 0.5, .upright = true, .max_width = PLOT_HEIGHT});
}

/* The marker, over a capped bar that reaches (dx, dy) to either side. */
static void draw_mean(tw_canvas *canvas, int series, double x, double y, double dx, double dy) {
    double reach = hypot(dx, dy);
    tw_canvas_colour(canvas, tw_palette(series), 1);
    for (int side = -1; side <= 1 && reach > 0; side += 2) {
        double end_x = x + side * dx;
        double end_y = y + side * dy;
        stroke(canvas, x, y, end_x, end_y, 0.7);
        stroke(canvas, end_x - 2.5 * dy / reach, end_y - 2.5 * dx / reach, end_x + 2.5 * dy / reach,
               end_y + 2.5 * dx / reach, 0.7);
    }
    tw_canvas_marker(canvas, series, x, y, 2.4);
    cairo_fill(canvas->cairo);
}

/* A level is dashed. */
static void draw_segment(tw_canvas *canvas, const tw_chart_point *point, double x0, double y0,
                         double x1, double y1) {
    tw_canvas_colour(canvas, tw_palette(point->series), 1);
    cairo_set_dash(canvas->cairo, (double[]){4, 2.5}, isnan(point->x) ? 2 : 0, 0);
    stroke(canvas, x0, y0, x1, y1, 1.2);
    cairo_set_dash(canvas->cairo, NULL, 0, 0);
}

/* Series stand a little apart, so that their bars do not hide each other. Returns the last point.
 */
static const tw_chart_point *draw_series(tw_canvas *canvas, const tw_chart *chart, int series,
                                         const axis *xs, const axis *ys) {
    double shift = (series - (chart->series_count - 1) / 2.0) * fmin(2, 12.0 / chart->series_count);
    const tw_chart_point *last = NULL;
    for (const tw_chart_point *at = chart->points; at < chart->points + chart->point_count; at++) {
        if (at->series != series) {
            continue;
        }
        double x = isnan(at->x) ? LEFT + PLOT_WIDTH : place(xs, at->x) + shift;
        double y = place(ys, at->y);
        if (isnan(at->x)) {
            draw_segment(canvas, at, LEFT, y, x, y);
        } else if (last && !isnan(last->x)) {
            draw_segment(canvas, at, place(xs, last->x) + shift, place(ys, last->y), x, y);
        }
        draw_mean(canvas, series, x, y, 0, place(ys, at->y + at->spread) - y);
        last = at;
    }
    return last;
}

/* The legend lists the series as their lines end, from the top down. */
static tw_status draw_lines(tw_context *context, tw_canvas *canvas, const tw_chart *chart) {
    TW_SCRATCH(scratch);
    const tw_chart_point **ends = TW_NEW(&scratch, const tw_chart_point *, chart->series_count);
    TW_TRY(tw_pool_check(context, &scratch));
    axis xs = setting_axis(chart, LEFT, LEFT + PLOT_WIDTH);
    axis ys = score_axis(chart, TOP + PLOT_HEIGHT, TOP);
    draw_upright_axis(canvas, &ys, chart->y_title);
    draw_level_axis(canvas, &xs, LEFT, ys.begin, ys.begin, chart->x_title);
    for (int series = 0; series < chart->series_count; series++) {
        ends[series] = draw_series(canvas, chart, series, &xs, &ys);
    }
    for (int series = 0; series < chart->series_count; series++) {
        int above = 0;
        for (int other = 0; other < chart->series_count; other++) {
            above += ends[other]->y > ends[series]->y ||
                     (ends[other]->y == ends[series]->y && other < series);
        }
        double x = LEFT + PLOT_WIDTH + 1.5 * MARGIN;
        double y = TOP + (above + 0.4) * LINE_HEIGHT;
        draw_segment(canvas, ends[series], x, y, x + KEY_WIDTH - 6, y);
        draw_mean(canvas, series, x + KEY_WIDTH / 2.0 - 3, y, 0, 0);
        write_ink(canvas, x + KEY_WIDTH, y, chart->series[series],
                  (tw_text_style){.anchor_y = 0.5, .max_width = WIDEST_NAME});
    }
    return TW_OK;
}

/* Dots, not bars: the scale need not start from zero. */
static void draw_dots(tw_canvas *canvas, const tw_chart *chart, double left) {
    axis scale = score_axis(chart, left, left + PLOT_WIDTH);
    draw_level_axis(canvas, &scale, left, TOP, TOP + chart->series_count * LINE_HEIGHT,
                    chart->y_title);
    for (const tw_chart_point *at = chart->points; at < chart->points + chart->point_count; at++) {
        double x = place(&scale, at->y);
        double y = TOP + (at->series + 0.5) * LINE_HEIGHT;
        tw_canvas_colour(canvas, GRID, 1);
        stroke(canvas, left, y, x, y, 0.5);
        write_ink(canvas, left - 6, y, chart->series[at->series],
                  (tw_text_style){.anchor_x = 1, .anchor_y = 0.5, .max_width = WIDEST_NAME});
        draw_mean(canvas, at->series, x, y, place(&scale, at->y + at->spread) - x, 0);
    }
}

/* The page's size depends on the names, so they are measured on a page that is thrown away. */
static tw_status measure_names(tw_context *context, const tw_chart *chart, const char *path,
                               double *widest) {
    TW_CANVAS(canvas);
    TW_TRY(tw_canvas_open(context, &canvas, path, 1, 1));
    tw_text_style style = {.size = font_size, .max_width = WIDEST_NAME};
    for (int series = 0; series < chart->series_count; series++) {
        double width = tw_canvas_measure(&canvas, chart->series[series], &style).width;
        *widest = fmax(*widest, ceil(width));
    }
    return TW_OK;
}

tw_status tw_chart_write(tw_context *context, const tw_chart *chart, const char *path) {
    TW_CANVAS(canvas);
    double names = 0;
    TW_TRY(measure_names(context, chart, path, &names));
    bool lines = chart->x_title != NULL;
    double left = lines ? LEFT : MARGIN + names + 6;
    double width = left + PLOT_WIDTH + 2.5 * MARGIN + (lines ? KEY_WIDTH + names : 0);
    double height = TOP + fmax(chart->series_count * LINE_HEIGHT, lines ? PLOT_HEIGHT : 0) + BOTTOM;
    TW_TRY(tw_canvas_open(context, &canvas, path, width, height));
    write_ink(&canvas, MARGIN, MARGIN - 2, chart->title,
              (tw_text_style){.size = 9.5, .bold = true, .max_width = width - 2 * MARGIN});
    if (lines) {
        TW_TRY(draw_lines(context, &canvas, chart));
    } else {
        draw_dots(&canvas, chart, left);
    }
    return tw_canvas_commit(context, &canvas);
}
