/* Finding room for the names of points, so that no name covers another. */
#ifndef TW_FIGURE_CALLOUTS_H
#define TW_FIGURE_CALLOUTS_H

#include <stdbool.h>

typedef struct tw_box {
    double left;
    double top;
    double right;
    double bottom;
} tw_box;

typedef struct tw_callout {
    double x; /* the point */
    double y;
    double width; /* of its name */
    double height;
    /* The result. */
    bool placed; /* false if the frame has no room left */
    tw_box box;
    double end_x; /* where a line from the point meets the box */
    double end_y;
} tw_callout;

enum { TW_BACKDROP_CELLS = 128 };

/* Where names may go, and which parts of it hold a drawing that they had better not hide. */
typedef struct tw_backdrop {
    tw_box frame;
    bool inked[TW_BACKDROP_CELLS][TW_BACKDROP_CELLS];
} tw_backdrop;

void tw_backdrop_ink(tw_backdrop *backdrop, double x, double y);

/* Earlier callouts choose first. Takes time quadratic in their number. */
void tw_place_callouts(tw_callout *callouts, int count, const tw_backdrop *backdrop);

#endif
