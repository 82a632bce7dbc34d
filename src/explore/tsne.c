#include "explore/tsne.h"

#include "base/names.h"
#include "base/parallel.h"
#include "base/random.h"
#include "explore/repulsion.h"

#include <math.h>

/* The learning rate is that of Belkina et al. (2019): the count of points over the exaggeration. */
enum { EARLY_STEPS = 100, EASING_STEPS = 250, STEPS = 750, EXAGGERATION = 12, REGROUP_EVERY = 5 };
#define MOMENTUM 0.8F
#define LONGEST_MOVE 5.0F
#define SPECK 1e-4

typedef struct descent {
    tw_graph affinities;
    tw_point *points;
    tw_point *next;
    tw_point *pushes;
    tw_point *moves;
    tw_point *gains;
    float push; /* the factor of the pushes, learning rate included */
} descent;

TW_VECTORIZED static tw_point pull_on(const tw_graph *affinities, const tw_point *points,
                                      int32_t point) {
    const int32_t *others = affinities->targets + affinities->offsets[point];
    const float *weights = affinities->weights + affinities->offsets[point];
    int32_t count = tw_degree(affinities, point);
    tw_point own = points[point];
    float x = 0;
    float y = 0;
#pragma omp simd simdlen(8) reduction(+ : x, y)
    for (int32_t i = 0; i < count; i++) {
        float dx = points[others[i]].x - own.x;
        float dy = points[others[i]].y - own.y;
        float strength = weights[i] / (1 + dx * dx + dy * dy);
        x += strength * dx;
        y += strength * dy;
    }
    return (tw_point){x / 2, y / 2}; /* each affinity was counted from both ends */
}

/* A coordinate gains speed while the force on it keeps its direction (Jacobs, 1988). */
static void accelerate(float force, float *gain, float *move) {
    *gain = force * *move > 0 ? *gain + 0.2F : TW_MAX(*gain * 0.8F, 0.01F);
    *move = MOMENTUM * *move + *gain * force;
}

static void move_points(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const descent *job = state;
    for (size_t i = begin; i < end; i++) {
        tw_point pull = pull_on(&job->affinities, job->points, (int32_t)i);
        tw_point *move = job->moves + i;
        accelerate(pull.x + job->push * job->pushes[i].x, &job->gains[i].x, &move->x);
        accelerate(pull.y + job->push * job->pushes[i].y, &job->gains[i].y, &move->y);
        float length = sqrtf(move->x * move->x + move->y * move->y);
        if (length > LONGEST_MOVE) {
            *move = (tw_point){move->x * LONGEST_MOVE / length, move->y * LONGEST_MOVE / length};
        }
        job->next[i] = (tw_point){job->points[i].x + move->x, job->points[i].y + move->y};
    }
}

/* Centres the points and brings their root mean square radius between `least` and `most`. */
static void fit_radius(tw_point *points, int32_t count, double least, double most) {
    double x = 0;
    double y = 0;
    double squares = 1e-60;
    for (int32_t i = 0; i < count; i++) {
        x += (double)points[i].x / count;
        y += (double)points[i].y / count;
    }
    for (int32_t i = 0; i < count; i++) {
        squares += (pow(points[i].x - x, 2) + pow(points[i].y - y, 2)) / count;
    }
    double scale = fmin(fmax(sqrt(squares), least), most) / sqrt(squares);
    for (int32_t i = 0; i < count; i++) {
        points[i] =
            (tw_point){(float)(scale * (points[i].x - x)), (float)(scale * (points[i].y - y))};
    }
}

/* Starts a phase from at least a speck, with noise that parts the points that coincide.
 * Exaggeration can shrink weakly grouped points until floats no longer tell them apart. */
static void loosen(tw_point *points, int32_t count, double widest, tw_random random) {
    fit_radius(points, count, SPECK, widest);
    for (int32_t i = 0; i < count; i++) {
        points[i].x += (float)(0.02 * SPECK * (tw_random_unit(&random) - 0.5));
        points[i].y += (float)(0.02 * SPECK * (tw_random_unit(&random) - 0.5));
    }
}

/* Ending the exaggeration at once, as is usual, bursts the groups and strands points in others. */
static double exaggeration(int step) {
    double eased = fmin(fmax((double)(step - EARLY_STEPS) / EASING_STEPS, 0), 1);
    return pow(EXAGGERATION, 1 - eased);
}

/* Steps swap two arrays, and their number is even, so the result ends up in `points`. */
static tw_status descend(tw_context *context, tw_matrix unit, double perplexity, uint64_t seed,
                         tw_point *points) {
    TW_SCRATCH(scratch);
    tw_repulsion *tree = tw_repulsion_new(&scratch, unit.rows);
    descent job = {.points = points,
                   .next = TW_NEW(&scratch, tw_point, unit.rows),
                   .pushes = TW_NEW(&scratch, tw_point, unit.rows),
                   .moves = TW_NEW(&scratch, tw_point, unit.rows),
                   .gains = TW_NEW(&scratch, tw_point, unit.rows)};
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_affinities(context, &scratch, unit, perplexity, &job.affinities));
    TW_TRY(tw_pca_plane(context, unit, points));
    for (int32_t i = 0; i < unit.rows; i++) {
        job.gains[i] = (tw_point){1, 1};
    }
    for (int step = 0; step < STEPS; step++) {
        TW_TRY(tw_report(context, "laying out", "steps", step, STEPS));
        if (step == 0 || step == EARLY_STEPS) {
            loosen(job.points, unit.rows, step == 0 ? SPECK : INFINITY,
                   tw_random_stream(seed, step));
        }
        if (step % REGROUP_EVERY == 0) {
            tw_repulsion_regroup(context, tree, job.points);
        }
        double kernel_sum = tw_repulsion_sum(context, tree, job.points, job.pushes);
        job.push = (float)(unit.rows / fmax(kernel_sum, 1e-6) / exaggeration(step));
        tw_parallel_for(context, unit.rows, 512, move_points, &job);
        tw_point *moved = job.next;
        job.next = job.points;
        job.points = moved;
    }
    /* Points that are all equally far apart, such as any two, feel no force at any scale. */
    fit_radius(points, unit.rows, 1, INFINITY);
    return TW_OK;
}

/* Keeps the first of each set of equal rows in `distinct`, and notes in `twins` which it is. */
static tw_status merge_equal_rows(tw_context *context, tw_matrix unit, tw_matrix *distinct,
                                  int32_t *twins) {
    TW_SCRATCH(scratch);
    tw_names seen = {0};
    for (int32_t row = 0; row < unit.rows; row++) {
        twins[row] = tw_names_add(&scratch, &seen, (const char *)tw_row(unit, row),
                                  unit.columns * sizeof(float));
        TW_TRY(tw_pool_check(context, &scratch));
        tw_matrix_copy(tw_rows(unit, row, row + 1), tw_rows(*distinct, twins[row], twins[row] + 1));
    }
    distinct->rows = seen.count;
    return TW_OK;
}

/* Place number `index` in a sunflower's head, far tighter than t-SNE spaces distinct points. */
static tw_point fanned_out(tw_point centre, int32_t index) {
    double radius = 0.03 * sqrt(index);
    double angle = index * M_PI * (3 - sqrt(5));
    return (tw_point){centre.x + (float)(radius * cos(angle)),
                      centre.y + (float)(radius * sin(angle))};
}

tw_status tw_tsne(tw_context *context, tw_matrix unit, double perplexity, uint64_t seed,
                  tw_point *points) {
    TW_SCRATCH(scratch);
    tw_matrix distinct = tw_matrix_new(&scratch, unit.rows, unit.columns);
    int32_t *twins = TW_NEW(&scratch, int32_t, unit.rows);
    int32_t *copies = TW_NEW(&scratch, int32_t, unit.rows);
    tw_point *places = TW_NEW(&scratch, tw_point, unit.rows);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(merge_equal_rows(context, unit, &distinct, twins));
    if (distinct.rows > 1) {
        TW_TRY(descend(context, distinct, perplexity, seed, places));
    }
    for (int32_t row = 0; row < unit.rows; row++) {
        points[row] = fanned_out(places[twins[row]], copies[twins[row]]++);
    }
    return TW_OK;
}
