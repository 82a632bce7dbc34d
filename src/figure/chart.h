/* Charts of means with error bars. */
#ifndef TW_FIGURE_CHART_H
#define TW_FIGURE_CHART_H

#include "base/context.h"

typedef struct tw_chart_point {
    int series;
    double x; /* NaN for a level that holds at every x */
    double y;
    double spread;
} tw_chart_point;

typedef struct tw_chart {
    const char *title;
    const char *x_title; /* NULL to compare the series side by side, one point each */
    const char *y_title;
    int series_count;
    const char **series;
    int point_count;              /* at least one */
    const tw_chart_point *points; /* by ascending x within a series */
} tw_chart;

/* The extension chooses the format, as for a canvas. */
tw_status tw_chart_write(tw_context *context, const tw_chart *chart, const char *path);

#endif
