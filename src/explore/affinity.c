#include "explore/tsne.h"

#include "base/parallel.h"

#include <math.h>

typedef struct calibration {
    const tw_hit *hits;
    int top;
    double entropy;
    tw_edge *arcs; /* each hit twice, once each way */
    float *weights;
} calibration;

/* Sets every other place of `weights` to a Gaussian of the distance, and returns their entropy. */
static double spread(const tw_hit *hits, int top, float sharpness, float *weights) {
    double sum = 0;
    double energy = 0;
    for (size_t i = 0; i < (size_t)top; i++) {
        float exponent = sharpness * (hits[0].score - hits[i].score);
        weights[2 * i] = exponent < 50 ? expf(-exponent) : 0;
        sum += weights[2 * i];
        energy += weights[2 * i] * exponent;
    }
    for (size_t i = 0; i < (size_t)top; i++) {
        weights[2 * i] *= (float)(1 / sum);
    }
    return log(sum) + energy / sum;
}

static void calibrate(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const calibration *job = state;
    for (size_t row = begin; row < end; row++) {
        const tw_hit *hits = job->hits + row * job->top;
        tw_edge *arcs = job->arcs + 2 * row * job->top;
        float *weights = job->weights + 2 * row * job->top;
        /* Bisects the logarithm of the sharpness, over all that float cosines can tell apart. */
        float logarithm = 8;
        for (int halvings = 0; halvings < 16; halvings++) {
            double excess = spread(hits, job->top, expf(logarithm), weights) - job->entropy;
            logarithm += ldexpf(excess > 0 ? 6 : -6, -halvings);
        }
        for (size_t i = 0; i < (size_t)job->top; i++) {
            arcs[2 * i] = (tw_edge){(int32_t)row, hits[i].row};
            arcs[2 * i + 1] = (tw_edge){hits[i].row, (int32_t)row};
            weights[2 * i + 1] = weights[2 * i];
        }
    }
}

tw_status tw_affinities(tw_context *context, tw_pool *pool, tw_matrix unit, double perplexity,
                        tw_graph *affinities) {
    TW_SCRATCH(scratch);
    int top = TW_MIN((int)(3 * perplexity), unit.rows - 1);
    size_t pairs = (size_t)unit.rows * top;
    tw_hit *hits = TW_NEW(&scratch, tw_hit, pairs);
    calibration job = {.hits = hits,
                       .top = top,
                       .entropy = log(fmax(top / 3.0, TW_MIN(top * 0.75, 2))),
                       .arcs = TW_NEW(&scratch, tw_edge, 2 * pairs),
                       .weights = TW_NEW(&scratch, float, 2 * pairs)};
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_nearest_all(context, unit, top, hits));
    tw_parallel_for(context, unit.rows, 256, calibrate, &job);
    tw_pool_release(&scratch, hits);
    return tw_graph_build(context, pool, unit.rows, true, job.arcs, job.weights, 2 * (int64_t)pairs,
                          affinities);
}
