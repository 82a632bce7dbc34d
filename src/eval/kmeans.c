/* Lloyd's rounds with the bounds of Yinyang k-means (Ding et al., 2015): the centres are cut into
 * bands, and a row looks only at those bands that may have come nearer than its own centre. */
#include "eval/kmeans.h"

#include "base/parallel.h"
#include "eval/centres.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BANDS = 32,
    MAX_ROUNDS = 300,
    SETTLED = 5000, /* rounds end when fewer than one row in this many moves */
    GRAIN = 512,
    PRODUCTS_BETWEEN_REPORTS = 1 << 24
};

typedef struct row_state {
    int32_t cluster;
    int32_t counted_in; /* the cluster whose sum holds the row, or -1 */
    float distance;     /* to its centre, at most */
} row_state;

typedef struct cluster_state {
    int32_t number;
    int32_t size;
    float drift; /* how far the centre last moved */
} cluster_state;

typedef struct kmeans {
    tw_context *context;
    const tw_features *points;
    int count; /* of clusters */
    int bands;
    int band_size; /* a multiple of TW_CLASS_GROUP */
    tw_progress progress;
    float *squared_lengths;
    float *bounds; /* for each row and band, the least distance to a centre not the row's own */
    row_state *rows;
    cluster_state *clusters;
    float *centres;
    double *sums;
    float band_drifts[MAX_BANDS];
    size_t first_row; /* of the rows being assigned */
    float *scores;    /* for each worker */
} kmeans;

TW_VECTORIZED static void measure_rows(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    const kmeans *state = user;
    for (size_t row = begin; row < end; row++) {
        const float *values = tw_features_row(state->points, row);
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int column = 0; column < state->points->dimension; column++) {
            sum += values[column] * values[column];
        }
        state->squared_lengths[row] = sum;
    }
}

typedef struct nearest {
    int cluster;
    float distance;
    float runner_up;
} nearest;

static nearest search_band(const kmeans *state, int32_t row, int band, float *scores) {
    int first = band * state->band_size;
    int count = TW_MIN(state->band_size, state->count - first);
    tw_linear_scores(state->points, row, state->centres + first * state->points->width,
                     tw_group_count(count), scores);
    int place = 0;
    float best = scores[0];
    float second = -INFINITY;
    for (int i = 1; i < count; i++) {
        float loser = TW_MIN(scores[i], best);
        second = TW_MAX(second, loser);
        place = scores[i] > best ? i : place;
        best = TW_MAX(scores[i], best);
    }
    float length = state->squared_lengths[row];
    return (nearest){first + place, sqrtf(tw_squared_distance(length, best)),
                     sqrtf(tw_squared_distance(length, second))};
}

static void assign_row(const kmeans *state, int32_t row, float *scores) {
    float *bounds = state->bounds + (size_t)row * state->bands;
    int own = state->rows[row].cluster / state->band_size;
    nearest best = search_band(state, row, own, scores);
    bounds[own] = best.runner_up;
    for (int band = 0; band < state->bands; band++) {
        if (band == own || bounds[band] >= best.distance) {
            continue;
        }
        nearest found = search_band(state, row, band, scores);
        bounds[band] = found.distance;
        if (found.distance < best.distance) {
            bounds[best.cluster / state->band_size] = best.distance;
            bounds[band] = found.runner_up;
            best = found;
        }
    }
    state->rows[row].cluster = best.cluster;
    state->rows[row].distance = best.distance;
}

/* Allows for the centres' last moves. False if the row's centre is still sure to be the nearest. */
static bool loosen_bounds(const kmeans *state, size_t row) {
    row_state *at = &state->rows[row];
    float *bounds = state->bounds + row * state->bands;
    float least = INFINITY;
    at->distance += state->clusters[at->cluster].drift;
    for (int band = 0; band < state->bands; band++) {
        bounds[band] -= state->band_drifts[band];
        least = TW_MIN(least, bounds[band]);
    }
    return least <= at->distance;
}

static void assign_rows(void *user, size_t begin, size_t end, int worker) {
    const kmeans *state = user;
    float *scores = state->scores + (size_t)worker * state->band_size * TW_FEATURE_LANES;
    int32_t unsure[GRAIN] = {0};
    int count = 0;
    for (size_t row = state->first_row + begin; row < state->first_row + end; row++) {
        unsure[count] = (int32_t)row;
        count += loosen_bounds(state, row);
    }
    for (int i = 0; i < count; i++) {
        tw_features_prefetch(state->points, unsure[TW_MIN(i + 3, count - 1)]);
        assign_row(state, unsure[i], scores);
    }
}

TW_VECTORIZED static void count_row(kmeans *state, int32_t row, int cluster, int sign) {
    size_t width = state->points->width;
    const float *values = tw_features_row(state->points, row);
    double *sum = state->sums + cluster * width;
#pragma omp simd
    for (size_t column = 0; column < width; column++) {
        sum[column] += sign * (double)values[column];
    }
    state->clusters[cluster].size += sign;
}

static int32_t count_moved_rows(kmeans *state) {
    int32_t moved = 0;
    for (int32_t row = 0; row < state->points->count; row++) {
        row_state *at = &state->rows[row];
        if (at->cluster != at->counted_in) {
            if (at->counted_in >= 0) {
                count_row(state, row, at->counted_in, -1);
            }
            count_row(state, row, at->cluster, 1);
            at->counted_in = at->cluster;
            moved++;
        }
    }
    return moved;
}

/* Returns the part of the rows' squared lengths that the centres explain. An empty cluster's centre
 * stays where it is. */
static double move_centres(kmeans *state) {
    double explained = 0;
    memset(state->band_drifts, 0, sizeof state->band_drifts);
    for (int c = 0; c < state->count; c++) {
        cluster_state *cluster = &state->clusters[c];
        float *centre = state->centres + c * state->points->width;
        const double *sum = state->sums + c * state->points->width;
        double squared_drift = 0;
        double squared_length = 0;
        for (int column = 0; column < state->points->dimension; column++) {
            double mean = cluster->size > 0 ? sum[column] / cluster->size : centre[column];
            squared_drift += (mean - centre[column]) * (mean - centre[column]);
            squared_length += mean * mean;
            centre[column] = (float)mean;
        }
        centre[state->points->dimension] = (float)(-squared_length / 2);
        cluster->drift = (float)sqrt(squared_drift);
        float *band_drift = &state->band_drifts[c / state->band_size];
        *band_drift = fmaxf(*band_drift, cluster->drift);
        explained += cluster->size * squared_length;
    }
    return explained;
}

static tw_status settle(kmeans *state, double *inertia) {
    size_t count = state->points->count;
    size_t slice = PRODUCTS_BETWEEN_REPORTS / state->count + GRAIN;
    double total = 0;
    for (size_t row = 0; row < count; row++) {
        state->rows[row] = (row_state){.counted_in = -1};
        total += state->squared_lengths[row];
    }
    for (int cluster = 0; cluster < state->count; cluster++) {
        state->clusters[cluster] = (cluster_state){.number = cluster};
    }
    memset(state->sums, 0, state->count * state->points->width * sizeof *state->sums);
    memset(state->bounds, 0, count * state->bands * sizeof *state->bounds);
    size_t moved = count;
    for (int round = 0; round < MAX_ROUNDS && moved > count / SETTLED; round++) {
        for (state->first_row = 0; state->first_row < count; state->first_row += slice) {
            TW_TRY(tw_report_with_loss(state->context, &state->progress));
            tw_parallel_for(state->context, TW_MIN(slice, count - state->first_row), GRAIN,
                            assign_rows, state);
        }
        moved = count_moved_rows(state);
        *inertia = fmax(total - move_centres(state), 0) / (double)count;
    }
    return TW_OK;
}

static int larger_first(const void *first, const void *second) {
    const cluster_state *a = first;
    const cluster_state *b = second;
    return a->size != b->size ? b->size - a->size : a->number - b->number;
}

static void hand_out(kmeans *state, int32_t *places, int32_t *assignments) {
    qsort(state->clusters, state->count, sizeof *state->clusters, larger_first);
    for (int place = 0; place < state->count; place++) {
        places[state->clusters[place].number] = place;
    }
    for (int32_t row = 0; row < state->points->count; row++) {
        assignments[row] = places[state->rows[row].cluster];
    }
}

tw_status tw_kmeans(tw_context *context, const tw_features *points, int clusters, int restarts,
                    uint64_t seed, int32_t *assignments, double *inertia) {
    TW_SCRATCH(pool);
    size_t groups = tw_group_count(clusters);
    size_t band_size = ((groups - 1) / MAX_BANDS + 1) * TW_CLASS_GROUP;
    size_t bands = (clusters - 1) / band_size + 1;
    kmeans state = {
        .context = context,
        .points = points,
        .count = clusters,
        .bands = (int)bands,
        .band_size = (int)band_size,
        .progress = {"clustering", "restarts", 0, restarts, NAN},
        .squared_lengths = TW_NEW(&pool, float, points->count),
        .bounds = TW_NEW(&pool, float, bands * points->count),
        .rows = TW_NEW(&pool, row_state, points->count),
        .clusters = TW_NEW(&pool, cluster_state, clusters),
        .centres = TW_NEW(&pool, float, groups *TW_CLASS_GROUP * points->width),
        .sums = TW_NEW(&pool, double, clusters * points->width),
        .scores = TW_NEW(&pool, float, band_size *TW_FEATURE_LANES *tw_worker_count(context))};
    int32_t *places = TW_NEW(&pool, int32_t, clusters);
    TW_TRY(tw_pool_check(context, &pool));
    tw_parallel_for(context, points->count, GRAIN, measure_rows, &state);
    double least = INFINITY;
    for (int restart = 0; restart < restarts; restart++) {
        state.progress.done = restart;
        double reached = 0;
        TW_TRY(tw_choose_centres(context, &state.progress, points, state.squared_lengths, clusters,
                                 tw_subseed(seed, restart), state.centres));
        TW_TRY(settle(&state, &reached));
        if (reached < least) {
            least = reached;
            hand_out(&state, places, assignments);
        }
    }
    if (inertia) {
        *inertia = least;
    }
    return TW_OK;
}
