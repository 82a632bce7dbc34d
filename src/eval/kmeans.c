/* A centre c is kept as the linear function x·c − |c|²/2, which is greatest for the nearest one.
 * Hamerly's bounds (2010) let most rows skip most rounds. */
#include "eval/kmeans.h"

#include "base/parallel.h"
#include "eval/linear.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TRIALS = TW_CLASS_GROUP, /* candidates for each starting centre */
    MAX_ROUNDS = 300,
    SETTLED = 5000, /* rounds end when fewer than one row in this many moves */
    GRAIN = 512,
    PRODUCTS_BETWEEN_REPORTS = 1 << 24
};

typedef struct row_state {
    int32_t cluster;
    int32_t counted_in; /* the cluster whose sum holds the row, or -1 */
    float slack;        /* at most how much farther the second nearest centre is */
    float squared_length;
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
    int groups;
    int restart;
    int restarts;
    row_state *rows;
    cluster_state *clusters;
    float *centres;
    double *sums;
    float largest_drift;
    size_t first_row; /* of the rows being assigned */
    float *scores;    /* for each worker */
    /* The starting centres are chosen among a sample. */
    int32_t sample_size;
    int32_t *sample;
    float *nearest; /* the squared distance to the nearest centre so far */
    float *candidates;
    float (*trials)[TRIALS]; /* the same, were that candidate added */
} kmeans;

static const float *point(const kmeans *state, size_t row) {
    return state->points->values + row * state->points->width;
}

static tw_status report(const kmeans *state) {
    return tw_report(state->context, "clustering", "restarts", state->restart, state->restarts);
}

static float squared_distance(const kmeans *state, size_t row, float score) {
    float squared = state->rows[row].squared_length - 2 * score;
    return TW_MAX(squared, 0);
}

TW_VECTORIZED static void measure_rows(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    const kmeans *state = user;
    for (size_t row = begin; row < end; row++) {
        const float *values = point(state, row);
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int column = 0; column < state->points->dimension; column++) {
            sum += values[column] * values[column];
        }
        state->rows[row].squared_length = sum;
    }
}

static void try_candidates(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    const kmeans *state = user;
    for (size_t i = begin; i < end; i++) {
        float *trial = state->trials[i];
        tw_linear_scores(state->points, state->sample[i], state->candidates, 1, trial);
        for (int t = 0; t < TRIALS; t++) {
            float squared = squared_distance(state, state->sample[i], trial[t]);
            trial[t] = TW_MIN(squared, state->nearest[i]);
        }
    }
}

/* In proportion to `nearest`, whose sum is `total`; evenly if that is zero. */
static int32_t draw_row(const kmeans *state, double total, tw_random *random) {
    if (total == 0) {
        return state->sample[tw_random_below(random, state->sample_size)];
    }
    double left = tw_random_unit(random) * total;
    int32_t i = 0;
    while (i < state->sample_size - 1 && (left -= state->nearest[i]) >= 0) {
        i++;
    }
    return state->sample[i];
}

/* Makes the best of the first `considered` candidates a centre. Returns the sum of `nearest`. */
static double keep_best_candidate(kmeans *state, int considered, int cluster) {
    double totals[TRIALS] = {0};
    for (int32_t i = 0; i < state->sample_size; i++) {
        for (int t = 0; t < TRIALS; t++) {
            totals[t] += state->trials[i][t];
        }
    }
    int best = 0;
    for (int t = 1; t < considered; t++) {
        best = totals[t] < totals[best] ? t : best;
    }
    for (int32_t i = 0; i < state->sample_size; i++) {
        state->nearest[i] = state->trials[i][best];
    }
    size_t width = state->points->width;
    memcpy(state->centres + cluster * width, state->candidates + best * width,
           width * sizeof(float));
    return totals[best];
}

static tw_status choose_centres(kmeans *state, tw_random *random) {
    size_t width = state->points->width;
    for (int64_t i = 0; i < state->sample_size; i++) {
        int64_t begin = i * state->points->count / state->sample_size;
        int64_t end = (i + 1) * state->points->count / state->sample_size;
        state->sample[i] = (int32_t)(begin + tw_random_below(random, end - begin));
        state->nearest[i] = INFINITY;
    }
    double total = 0;
    for (int cluster = 0; cluster < state->count; cluster++) {
        TW_TRY(report(state));
        for (int t = 0; t < TRIALS; t++) {
            int32_t row = draw_row(state, total, random);
            float *candidate = state->candidates + t * width;
            memcpy(candidate, point(state, row), width * sizeof *candidate);
            candidate[state->points->dimension] = -state->rows[row].squared_length / 2;
        }
        tw_parallel_for(state->context, state->sample_size, GRAIN, try_candidates, state);
        total = keep_best_candidate(state, cluster == 0 ? 1 : TRIALS, cluster);
    }
    return TW_OK;
}

static void assign_rows(void *user, size_t begin, size_t end, int worker) {
    const kmeans *state = user;
    float *scores = state->scores + (size_t)worker * state->groups * TW_FEATURE_LANES;
    int32_t unsure[GRAIN];
    int count = 0;
    for (size_t row = state->first_row + begin; row < state->first_row + end; row++) {
        row_state *at = &state->rows[row];
        at->slack -= state->clusters[at->cluster].drift + state->largest_drift;
        unsure[count] = (int32_t)row;
        count += at->slack <= 0;
    }
    for (int i = 0; i < count; i++) {
        tw_features_prefetch(state->points, unsure[TW_MIN(i + 3, count - 1)]);
        tw_linear_scores(state->points, unsure[i], state->centres, state->groups, scores);
        int best = 0;
        float second = -INFINITY;
        for (int cluster = 1; cluster < state->count; cluster++) {
            float loser = TW_MIN(scores[cluster], scores[best]);
            second = TW_MAX(second, loser);
            best = scores[cluster] > scores[best] ? cluster : best;
        }
        state->rows[unsure[i]].cluster = best;
        state->rows[unsure[i]].slack = sqrtf(squared_distance(state, unsure[i], second)) -
                                       sqrtf(squared_distance(state, unsure[i], scores[best]));
    }
}

TW_VECTORIZED static void count_row(kmeans *state, int32_t row, int cluster, int sign) {
    size_t width = state->points->width;
    const float *values = point(state, row);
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
    state->largest_drift = 0;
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
        state->largest_drift = fmaxf(state->largest_drift, cluster->drift);
        explained += cluster->size * squared_length;
    }
    return explained;
}

static tw_status settle(kmeans *state, double *inertia) {
    size_t count = state->points->count;
    size_t slice = PRODUCTS_BETWEEN_REPORTS / state->count + GRAIN;
    double total = 0;
    for (size_t row = 0; row < count; row++) {
        float squared_length = state->rows[row].squared_length;
        state->rows[row] = (row_state){.counted_in = -1, .squared_length = squared_length};
        total += squared_length;
    }
    for (int cluster = 0; cluster < state->count; cluster++) {
        state->clusters[cluster] = (cluster_state){.number = cluster};
    }
    memset(state->sums, 0, state->count * state->points->width * sizeof *state->sums);
    size_t moved = count;
    for (int round = 0; round < MAX_ROUNDS && moved > count / SETTLED; round++) {
        for (state->first_row = 0; state->first_row < count; state->first_row += slice) {
            TW_TRY(report(state));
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
    size_t groups = (clusters - 1) / TW_CLASS_GROUP + 1;
    int32_t sample_size = (int32_t)fmin(points->count, 4096 + 32.0 * clusters);
    kmeans state = {
        .context = context,
        .points = points,
        .count = clusters,
        .groups = (int)groups,
        .restarts = restarts,
        .rows = TW_NEW(&pool, row_state, points->count),
        .clusters = TW_NEW(&pool, cluster_state, clusters),
        .centres = TW_NEW(&pool, float, groups * TW_CLASS_GROUP * points->width),
        .sums = TW_NEW(&pool, double, clusters * points->width),
        .scores = TW_NEW(&pool, float, groups * TW_FEATURE_LANES * tw_worker_count(context)),
        .sample_size = sample_size,
        .sample = TW_NEW(&pool, int32_t, sample_size),
        .nearest = TW_NEW(&pool, float, sample_size),
        .candidates = TW_NEW(&pool, float, TRIALS * points->width),
        .trials = tw_pool_alloc(&pool, sample_size, sizeof *state.trials)};
    int32_t *places = TW_NEW(&pool, int32_t, clusters);
    TW_TRY(tw_pool_check(context, &pool));
    tw_parallel_for(context, points->count, GRAIN, measure_rows, &state);
    double least = INFINITY;
    for (; state.restart < restarts; state.restart++) {
        tw_random random = tw_random_stream(seed, state.restart);
        double reached = 0;
        TW_TRY(choose_centres(&state, &random));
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
