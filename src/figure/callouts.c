#include "figure/callouts.h"

#include <math.h>

enum { DIRECTIONS = 24, CLEARANCE = 9, STEP = 4 };
/* In points of extra distance that are worth avoiding it. */
enum { COVERED_POINT_COST = 150, CROSSED_NAME_COST = 50, SLANT_COST = 2, HIDDEN_CELL_COST = 1 };

static int cell_of(double place, double low, double high) {
    return (int)fmin(fmax(TW_BACKDROP_CELLS * (place - low) / (high - low), 0),
                     TW_BACKDROP_CELLS - 1);
}

void tw_backdrop_ink(tw_backdrop *backdrop, double x, double y) {
    tw_box frame = backdrop->frame;
    backdrop->inked[cell_of(y, frame.top, frame.bottom)][cell_of(x, frame.left, frame.right)] =
        true;
}

static int inked_cells(const tw_backdrop *backdrop, tw_box box) {
    tw_box frame = backdrop->frame;
    int left = cell_of(box.left, frame.left, frame.right);
    int right = cell_of(box.right, frame.left, frame.right);
    int bottom = cell_of(box.bottom, frame.top, frame.bottom);
    int count = 0;
    for (int row = cell_of(box.top, frame.top, frame.bottom); row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            count += backdrop->inked[row][column];
        }
    }
    return count;
}

static bool overlap(tw_box a, tw_box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static tw_box line_bounds(const tw_callout *line) {
    return (tw_box){fmin(line->x, line->end_x), fmin(line->y, line->end_y),
                    fmax(line->x, line->end_x), fmax(line->y, line->end_y)};
}

/* A line misses a box that its bounds overlap only if all the corners lie on one side of it. */
static bool crosses(const tw_callout *line, tw_box box) {
    if (!overlap(line_bounds(line), box)) {
        return false;
    }
    int on_left = 0;
    for (int corner = 0; corner < 4; corner++) {
        double x = (corner % 2 ? box.left : box.right) - line->x;
        double y = (corner / 2 ? box.top : box.bottom) - line->y;
        on_left += (line->end_x - line->x) * y > (line->end_y - line->y) * x;
    }
    return on_left % 4 != 0;
}

/* The name at that distance from its point, turning its nearest side or corner to it. */
static tw_callout moved(tw_callout callout, double distance, double angle) {
    callout.end_x = callout.x + distance * cos(angle);
    callout.end_y = callout.y + distance * sin(angle);
    double left = callout.end_x - callout.width * fmin(fmax(0.5 - 2 * cos(angle), 0), 1);
    double top = callout.end_y - callout.height * fmin(fmax(0.5 - 0.6 * sin(angle), 0), 1);
    callout.box = (tw_box){left, top, left + callout.width, top + callout.height};
    callout.placed = true;
    return callout;
}

static double harm(const tw_callout *trial, const tw_callout *callouts, int count, tw_box frame) {
    tw_box box = trial->box;
    if (box.left < frame.left || box.right > frame.right || box.top < frame.top ||
        box.bottom > frame.bottom) {
        return INFINITY;
    }
    double cost = 0;
    for (const tw_callout *other = callouts; other < callouts + count; other++) {
        if (other->placed && overlap(box, other->box)) {
            return INFINITY;
        }
        tw_box point = {other->x - 5, other->y - 3.5, other->x + 5, other->y + 3.5};
        cost += COVERED_POINT_COST * overlap(box, point);
        if (other->placed) {
            cost += CROSSED_NAME_COST * (crosses(trial, other->box) + crosses(other, box));
        }
    }
    return cost;
}

void tw_place_callouts(tw_callout *callouts, int count, const tw_backdrop *backdrop) {
    tw_box frame = backdrop->frame;
    double farthest = hypot(frame.right - frame.left, frame.bottom - frame.top);
    for (tw_callout *callout = callouts; callout < callouts + count; callout++) {
        tw_callout best = *callout;
        double least = INFINITY;
        for (int distance = CLEARANCE; distance < fmin(least, farthest); distance += STEP) {
            for (int direction = 0; direction < DIRECTIONS; direction++) {
                double angle = 2 * M_PI * direction / DIRECTIONS;
                tw_callout trial = moved(*callout, distance, angle);
                double cost =
                    distance + SLANT_COST * fabs(sin(angle)) + harm(&trial, callouts, count, frame);
                cost += cost < least ? HIDDEN_CELL_COST * inked_cells(backdrop, trial.box) : 0;
                if (cost < least) {
                    least = cost;
                    best = trial;
                }
            }
        }
        *callout = best;
    }
}
