#include "support/support.h"

#include "figure/canvas.h"
#include "figure/chart.h"

#include <math.h>

typedef struct spot {
    double x;
    double y;
} spot;

/* The mean place of the pixels in a series' colour, left of `right` points. */
static spot centre_of(const char *path, int series, int right) {
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
    int width = cairo_image_surface_get_width(image);
    spot sum = {0};
    double count = 0;
    for (int y = 0; y < cairo_image_surface_get_height(image); y++) {
        for (int x = 0; x < TW_MIN(width, right * TW_PNG_SCALE); x++) {
            if ((pixels[y * width + x] & 0xffffff) == tw_palette(series)) {
                sum = (spot){sum.x + x, sum.y + y};
                count++;
            }
        }
    }
    cairo_surface_destroy(image);
    ck_assert_double_gt(count, 20);
    return (spot){sum.x / count, sum.y / count};
}

static const char *names[] = {"low", "high", "middle"};

START_TEST(lines_and_levels_stand_at_their_scores)
{
    const tw_chart_point points[] = {{0, 0.25, 0.2, 0}, {0, 1, 0.2, 0}, {0, 4, 0.2, 0},
                                     {1, 0.25, 0.8, 0}, {1, 4, 0.8, 0}, {2, NAN, 0.4, 0.01}};
    const char *path = temporary_path("lines.png");
    assert_ok(tw_chart_write(ctx, &(tw_chart){"title", "x", "y", 3, names, 6, points}, path));
    double low = centre_of(path, 0, 330).y;
    double high = centre_of(path, 1, 330).y;
    ck_assert_double_lt(high, low);
    ck_assert_double_eq_tol((centre_of(path, 2, 330).y - low) / (high - low), 1.0 / 3, 0.01);
}
END_TEST

START_TEST(dots_stand_at_their_scores_even_if_all_are_equal)
{
    const double scores[][3] = {{-0.1, 0.5, 0.1}, {1, 1, 1}, {0, 0, 0}};
    tw_chart_point points[3];
    for (int i = 0; i < 3; i++) {
        points[i] = (tw_chart_point){i, NAN, scores[_i][i], 0};
    }
    const char *path = temporary_path("dots.png");
    assert_ok(tw_chart_write(ctx, &(tw_chart){"title", NULL, "y", 3, names, 3, points}, path));
    double low = centre_of(path, 0, 999).x;
    double high = centre_of(path, 1, 999).x;
    ck_assert(_i > 0 || high > low + 300);
    ck_assert_double_eq_tol(centre_of(path, 2, 999).x, low + (high - low) / 3, 2);
}
END_TEST

void chart_tests(TCase *tests) {
    tcase_add_test(tests, lines_and_levels_stand_at_their_scores);
    tcase_add_loop_test(tests, dots_stand_at_their_scores_even_if_all_are_equal, 0, 3);
}
