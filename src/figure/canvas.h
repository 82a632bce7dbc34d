/* A white page to draw on with Cairo, in points, written as SVG, PNG or PDF. */
#ifndef TW_FIGURE_CANVAS_H
#define TW_FIGURE_CANVAS_H

#include "io/output.h"

#include <pango/pangocairo.h>

typedef struct tw_canvas {
    tw_output output;
    cairo_surface_t *surface;
    cairo_t *cairo;
    PangoLayout *layout;
    bool at_surface_number; /* see write_bytes */
} tw_canvas;

/* Declares a canvas that is discarded if it goes out of scope without a commit. */
#define TW_CANVAS(name) __attribute__((cleanup(tw_canvas_discard))) tw_canvas name = {0}

/* Pixels of a PNG for each point: 216 to the inch. */
enum { TW_PNG_SCALE = 3 };

/* The extension chooses the format. The same drawing gives the same bytes, given the same fonts. */
tw_status tw_canvas_open(tw_context *context, tw_canvas *canvas, const char *path, double width,
                         double height);
tw_status tw_canvas_commit(tw_context *context, tw_canvas *canvas);
void tw_canvas_discard(tw_canvas *canvas);

/* Colours are 0xRRGGBB. */
void tw_canvas_colour(tw_canvas *canvas, uint32_t colour, double opacity);

typedef struct tw_text_style {
    double size;
    bool bold;
    double max_width; /* longer text ends in an ellipsis; 0 for no limit */
    /* Where the given point lies in the text's box: 0 at its left or top, 1 at its other end. */
    double anchor_x;
    double anchor_y;
    bool upright; /* turned to read from bottom to top */
    double halo;  /* the width of a white outline, or 0 */
} tw_text_style;

typedef struct tw_extent {
    double width;
    double height;
} tw_extent;

/* One line of UTF-8 in any script, never taken as markup. The extent is that of level text. */
tw_extent tw_canvas_measure(tw_canvas *canvas, const char *text, const tw_text_style *style);
/* In the current colour. */
void tw_canvas_text(tw_canvas *canvas, double x, double y, const char *text,
                    const tw_text_style *style);

/* Neighbours in the palette differ in lightness as well as hue, so they stay apart in grey. Colours
 * and markers repeat with different periods: 84 series each get their own pair. */
enum { TW_PALETTE_SIZE = 12, TW_MARKER_COUNT = 7 };
uint32_t tw_palette(int series);
/* Adds a shape with the area of a circle of that radius to the path, for the caller to fill.
 * Series 0 is the circle. */
void tw_canvas_marker(tw_canvas *canvas, int series, double x, double y, double radius);

#endif
