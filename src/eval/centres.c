/* Greedy k-means++ on a sample: each centre is the best of a few rows drawn in proportion to their
 * squared distance from the earlier ones. */
#include "eval/centres.h"

#include "base/parallel.h"

#include <math.h>
#include <string.h>

enum { TRIALS = TW_CLASS_GROUP, LEAST_SAMPLE = 4096, SAMPLE_A_CENTRE = 32, GRAIN = 512 };

typedef struct seeding {
    const tw_features *points;
    const float *squared_lengths;
    int32_t sample_size;
    int32_t *sample;
    float *nearest; /* the squared distance to the nearest centre so far */
    float *candidates;
    float (*trials)[TRIALS]; /* the same, were that candidate added */
} seeding;

static void try_candidates(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    const seeding *state = user;
    for (size_t i = begin; i < end; i++) {
        float *trial = state->trials[i];
        tw_linear_scores(state->points, state->sample[i], state->candidates, 1, trial);
        for (int t = 0; t < TRIALS; t++) {
            float squared = tw_squared_distance(state->squared_lengths[state->sample[i]], trial[t]);
            trial[t] = TW_MIN(squared, state->nearest[i]);
        }
    }
}

/* In proportion to `nearest`, whose sum is `total`; evenly if that is zero. */
static int32_t draw_row(const seeding *state, double total, tw_random *random) {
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
static double keep_best_candidate(seeding *state, int considered, float *centre) {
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
    memcpy(centre, state->candidates + best * width, width * sizeof(float));
    return totals[best];
}

tw_status tw_choose_centres(tw_context *context, const tw_progress *progress,
                            const tw_features *points, const float *squared_lengths, int count,
                            uint64_t seed, float *centres) {
    TW_SCRATCH(scratch);
    size_t width = points->width;
    int32_t size = (int32_t)fmin(points->count, LEAST_SAMPLE + (double)SAMPLE_A_CENTRE * count);
    seeding state = {.points = points,
                     .squared_lengths = squared_lengths,
                     .sample_size = size,
                     .sample = TW_NEW(&scratch, int32_t, size),
                     .nearest = TW_NEW(&scratch, float, size),
                     .candidates = TW_NEW(&scratch, float, TRIALS *width),
                     .trials = tw_pool_alloc(&scratch, size, sizeof *state.trials)};
    TW_TRY(tw_pool_check(context, &scratch));
    tw_random random = {seed};
    for (int64_t i = 0; i < size; i++) {
        int64_t begin = i * points->count / size;
        int64_t end = (i + 1) * points->count / size;
        state.sample[i] = (int32_t)(begin + tw_random_below(&random, end - begin));
        state.nearest[i] = INFINITY;
    }
    double total = 0;
    for (int centre = 0; centre < count; centre++) {
        TW_TRY(tw_report_with_loss(context, progress));
        for (int t = 0; t < TRIALS; t++) {
            int32_t row = draw_row(&state, total, &random);
            float *candidate = state.candidates + t * width;
            memcpy(candidate, tw_features_row(points, row), width * sizeof *candidate);
            candidate[points->dimension] = -squared_lengths[row] / 2;
        }
        tw_parallel_for(context, size, GRAIN, try_candidates, &state);
        total = keep_best_candidate(&state, centre == 0 ? 1 : TRIALS, centres + centre * width);
    }
    return TW_OK;
}
