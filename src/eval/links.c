#include "eval/links.h"

#include <textwalk/model.h>

#include "base/parallel.h"
#include "base/random.h"
#include "eval/scores.h"
#include "method/options.h"
#include "network/vectors.h"

#include <math.h>
#include <stdlib.h>

static const tw_option table[] = {{"keep", 0, TW_REAL, offsetof(tw_links_settings, keep), "SHARE",
                                   "0.55", 0.0001, 0.9999,
                                   "the share of the edges to train on; the rest are hidden"},
                                  {"repeats", 0, TW_INTEGER, offsetof(tw_links_settings, repeats),
                                   "N", "1", 1, 10000, "times to hide other edges and train again"},
                                  {0}};

const tw_option *tw_links_options(void) {
    return table;
}

static int descending(const void *first, const void *second) {
    float a = *(const float *)first;
    float b = *(const float *)second;
    return (a < b) - (a > b);
}

static int64_t past_those_above(const float *scores, int64_t count, int64_t at, float level) {
    while (at < count && scores[at] > level) {
        at++;
    }
    return at;
}

void tw_judge_ranking(float *positives, float *negatives, int64_t count, double *auc,
                      double *average_precision) {
    qsort(positives, count, sizeof *positives, descending);
    qsort(negatives, count, sizeof *negatives, descending);
    double wins = 0;
    double precisions = 0;
    for (int64_t found = 0, mistaken = 0; found < count;) {
        float level = positives[found];
        float just_below = nextafterf(level, -INFINITY);
        int64_t tied = past_those_above(positives, count, found, just_below) - found;
        int64_t above = past_those_above(negatives, count, mistaken, level);
        mistaken = past_those_above(negatives, count, above, just_below);
        found += tied;
        wins += (double)tied * ((double)count - (double)(above + mistaken) / 2);
        precisions += (double)tied * (double)found / (double)(found + mistaken);
    }
    *auc = wins / ((double)count * (double)count);
    *average_precision = precisions / (double)count;
}

typedef struct scoring {
    const tw_vectors *vectors;
    const tw_edge *pairs;
    float *cosines;
} scoring;

TW_VECTORIZED static void score_pairs(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const scoring *work = state;
    for (size_t i = begin; i < end; i++) {
        const float *a = tw_vectors_row(work->vectors, work->pairs[i].source);
        const float *b = tw_vectors_row(work->vectors, work->pairs[i].target);
        double ab = 0;
        double aa = 0;
        double bb = 0;
#pragma omp simd reduction(+ : ab, aa, bb)
        for (int column = 0; column < work->vectors->dimension; column++) {
            ab += (double)a[column] * b[column];
            aa += (double)a[column] * a[column];
            bb += (double)b[column] * b[column];
        }
        work->cosines[i] = aa * bb > 0 ? (float)(ab / sqrt(aa * bb)) : 0;
    }
}

static tw_status score_split(tw_context *context, const tw_network *network,
                             const tw_options *options, const tw_link_split *split,
                             tw_scores *record, int repeat) {
    TW_SCRATCH(scratch);
    int64_t count = split->hidden_count;
    float *cosines = TW_NEW(&scratch, float, 2 * count);
    TW_TRY(tw_pool_check(context, &scratch));
    /* Borrows its parts, and keeps a reference so that the model does not free it. */
    tw_network remainder = {.references = 1,
                            .ids = network->ids,
                            .graph = split->kept,
                            .texts = network->texts,
                            .labels = network->labels};
    tw_model *model = NULL;
    TW_TRY(tw_train(context, &remainder, options, &model));
    const tw_vectors *vectors = tw_model_vectors(model);
    tw_parallel_for(context, count, 4096, score_pairs, &(scoring){vectors, split->hidden, cosines});
    tw_parallel_for(context, count, 4096, score_pairs,
                    &(scoring){vectors, split->non_edges, cosines + count});
    tw_model_free(model);
    tw_judge_ranking(cosines, cosines + count, count, &record->of[0].samples[repeat],
                     &record->of[1].samples[repeat]);
    return TW_OK;
}

tw_status tw_links(tw_context *context, const tw_network *network, const tw_options *options,
                   const tw_links_settings *settings, tw_scores **scores) {
    TW_SCORES(list);
    TW_TRY(tw_option_check(context, table, settings));
    const tw_fact facts[] = {{"keep", settings->keep}, {"kept_edges", 0}, {"hidden_edges", 0}, {0}};
    tw_scores *record = NULL;
    TW_TRY(tw_scores_append(context, &list, facts, (const char *[]){"auc", "average_precision"}, 2,
                            settings->repeats, &record));
    for (int repeat = 0; repeat < settings->repeats; repeat++) {
        TW_SCRATCH(scratch);
        tw_link_split split;
        /* Inverted, so that no stream of the training run shares the seed. */
        TW_TRY(tw_split_links(context, &scratch, &network->graph, settings->keep,
                              tw_subseed(~options->seed, repeat), &split));
        record->facts[1].value = (double)split.kept_count;
        record->facts[2].value = (double)split.hidden_count;
        TW_TRY(score_split(context, network, options, &split, record, repeat));
    }
    *scores = tw_scores_finish(&list);
    return TW_OK;
}
