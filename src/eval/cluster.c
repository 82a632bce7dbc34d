#include "base/random.h"
#include "eval/kmeans.h"
#include "eval/match.h"
#include "eval/scores.h"

#include <math.h>
#include <stdlib.h>

static const tw_option options[] = {
    {"clusters", 'k', TW_INTEGER, offsetof(tw_cluster_settings, clusters), "N", NULL, 1, 100000,
     "how many; by default the number of classes, or without labels up to 10"},
    {"restarts", 0, TW_INTEGER, offsetof(tw_cluster_settings, restarts), "N", "10", 1, 10000,
     "runs of k-means, of which the tightest is kept"},
    {"repeats", 0, TW_INTEGER, offsetof(tw_cluster_settings, repeats), "N", "1", 1, 10000,
     "times to do all of it, for the spread of the scores"},
    {"seed", 0, TW_SEED, offsetof(tw_cluster_settings, seed), "N", "1", 0, 0,
     "decides the starting centres"},
    {"skip-missing", 0, TW_FLAG, offsetof(tw_cluster_settings, skip_missing), NULL, NULL, 0, 0,
     "leave out labelled nodes that have no vector"},
    {0}};

const tw_option *tw_cluster_options(void) {
    return options;
}

/* The nodes with one label. */
typedef struct truth {
    int32_t count;
    int32_t *rows;
    int32_t *classes;
    int class_count; /* of the classes that any matched node has */
    uint64_t *keys;  /* scratch */
} truth;

static tw_status find_truth(tw_context *context, tw_pool *pool, const tw_vectors *vectors,
                            const tw_network *labelled, bool skip_missing, truth *known) {
    const tw_labels *labels = &labelled->labels;
    tw_matches matches;
    TW_TRY(tw_match(context, pool, vectors, labelled, TW_LABELLED_NODES, skip_missing, &matches));
    *known = (truth){.rows = matches.rows,
                     .classes = TW_NEW(pool, int32_t, matches.count),
                     .keys = TW_NEW(pool, uint64_t, matches.count)};
    bool *seen = TW_NEW(pool, bool, labels->classes.count);
    TW_TRY(tw_pool_check(context, pool));
    for (int32_t i = 0; i < matches.count; i++) {
        const int64_t *range = labels->offsets + matches.nodes[i];
        for (int64_t at = range[0]; at < range[1]; at++) {
            known->class_count += !seen[labels->of[at]];
            seen[labels->of[at]] = true;
        }
        if (range[1] - range[0] == 1) {
            known->rows[known->count] = matches.rows[i];
            known->classes[known->count++] = labels->of[range[0]];
        }
    }
    return known->count > 1 ? TW_OK
                            : TW_FAIL(context, TW_BAD_INPUT,
                                      "scoring clusters needs two nodes with exactly one label");
}

typedef struct partition {
    double entropy;
    double pairs; /* within its parts */
} partition;

static int ascending(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* The partition by class, by cluster (if `assignments` is not NULL), or by both. Sorting finds its
 * parts without a table of classes × clusters. */
static partition measure(const truth *known, bool by_class, const int32_t *assignments) {
    for (int32_t i = 0; i < known->count; i++) {
        known->keys[i] = (by_class ? (uint64_t)known->classes[i] << 32 : 0) |
                         (assignments ? assignments[known->rows[i]] : 0);
    }
    qsort(known->keys, known->count, sizeof *known->keys, ascending);
    partition parts = {0};
    for (int32_t begin = 0, end = 0; begin < known->count; begin = end) {
        while (end < known->count && known->keys[end] == known->keys[begin]) {
            end++;
        }
        double size = end - begin;
        parts.entropy -= size / known->count * log(size / known->count);
        parts.pairs += size * (size - 1) / 2;
    }
    return parts;
}

/* Where a denominator vanishes, both partitions are the same trivial one. */
static void score_agreement(const truth *known, const int32_t *assignments, double *nmi,
                            double *ari) {
    partition classes = measure(known, true, NULL);
    partition clusters = measure(known, false, assignments);
    partition both = measure(known, true, assignments);
    double entropies = classes.entropy + clusters.entropy;
    *nmi = entropies > 0 ? 2 * fmax(entropies - both.entropy, 0) / entropies : 1;
    double by_chance = classes.pairs * (clusters.pairs / (known->count * (known->count - 1.0) / 2));
    double at_best = (classes.pairs + clusters.pairs) / 2;
    *ari = at_best > by_chance ? (both.pairs - by_chance) / (at_best - by_chance) : 1;
}

static int cluster_count(const tw_cluster_settings *settings, const truth *known, int32_t rows) {
    if (settings->clusters > 0) {
        return settings->clusters;
    }
    return known->count > 0 ? known->class_count : (int)fmin(ceil(sqrt(rows / 2.0)), 10);
}

tw_status tw_cluster(tw_context *context, const tw_vectors *vectors, const tw_network *labelled,
                     const tw_cluster_settings *settings, int32_t *assignments,
                     tw_scores **scores) {
    TW_SCRATCH(scratch);
    TW_SCORES(list);
    int32_t rows = vectors->ids.count;
    truth known = {0};
    TW_TRY(tw_option_check(context, options, settings));
    if (labelled) {
        TW_TRY(find_truth(context, &scratch, vectors, labelled, settings->skip_missing, &known));
    }
    int clusters = cluster_count(settings, &known, rows);
    if (clusters > rows) {
        return TW_FAIL(context, TW_BAD_INPUT, "%d vectors cannot make %d clusters", rows, clusters);
    }
    int32_t *found = TW_NEW(&scratch, int32_t, rows);
    tw_features points;
    TW_TRY(tw_features_of(context, &scratch, vectors, NULL, rows, &points));
    const tw_fact facts[] = {{"clusters", clusters},
                             {"nodes", rows},
                             {labelled ? "labelled_nodes" : NULL, known.count},
                             {0}};
    const char *const names[] = {"nmi", "ari", "inertia"};
    int count = labelled ? 3 : 1;
    tw_scores *record = NULL;
    TW_TRY(tw_scores_append(context, &list, facts, names + 3 - count, count, settings->repeats,
                            &record));
    for (int repeat = 0; repeat < settings->repeats; repeat++) {
        int32_t *into = repeat == 0 && assignments ? assignments : found;
        TW_TRY(tw_kmeans(context, &points, clusters, settings->restarts,
                         tw_subseed(settings->seed, repeat), into,
                         &record->of[count - 1].samples[repeat]));
        if (labelled) {
            score_agreement(&known, into, &record->of[0].samples[repeat],
                            &record->of[1].samples[repeat]);
        }
    }
    *scores = tw_scores_finish(&list);
    return TW_OK;
}
