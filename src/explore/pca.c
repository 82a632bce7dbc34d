#include "explore/pca.h"

#include <math.h>

/* A power of two near the largest value. Dividing by it is exact, and keeps squares in range. */
static int exponent_of(tw_matrix rows) {
    float largest = 0;
    for (int32_t row = 0; row < rows.rows; row++) {
        for (int column = 0; column < rows.columns; column++) {
            largest = TW_MAX(largest, fabsf(tw_row(rows, row)[column]));
        }
    }
    return largest > 0x1p-100F ? TW_MIN(ilogbf(largest), 120) : 0;
}

tw_status tw_pca_plane(tw_context *context, tw_matrix rows, tw_point *points) {
    TW_SCRATCH(scratch);
    tw_matrix centred = tw_matrix_new(&scratch, rows.rows, rows.columns);
    tw_matrix axes = tw_matrix_new(&scratch, 2, rows.columns);
    TW_TRY(tw_pool_check(context, &scratch));
    float size = ldexpf(1, exponent_of(rows));
    for (int32_t row = 0; row < rows.rows; row++) {
        tw_add_scaled(tw_row(centred, row), 1 / size, tw_row(rows, row), rows.columns);
    }
    TW_TRY(tw_centre(context, centred, NULL));
    TW_TRY(tw_principal_axes(context, centred, axes));
    for (int32_t row = 0; row < rows.rows; row++) {
        points[row] =
            (tw_point){size * tw_dot(tw_row(centred, row), tw_row(axes, 0), rows.columns),
                       size * tw_dot(tw_row(centred, row), tw_row(axes, 1), rows.columns)};
        if (!isfinite(points[row].x) || !isfinite(points[row].y)) {
            return TW_FAIL(context, TW_NUMERIC_FAILURE, "the vectors are too large to project");
        }
    }
    return TW_OK;
}
