/* Random splits, each fitted group of classes by group and then tested. Splits run in batches, one
 * for each thread; what a split yields does not depend on its batch. */
#include "eval/classify.h"

#include "base/parallel.h"
#include "eval/linear.h"
#include "eval/match.h"
#include "eval/tally.h"
#include "text/tfidf.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MAX_CLASSES = 10000, MAX_PASSES = 500, ROWS_BETWEEN_REPORTS = 4096 };

static const tw_option options[] = {
    {"ratios", 0, TW_STRING, offsetof(tw_classify_settings, ratios), "R,R...",
     "0.1,0.3,0.5,0.7,0.9", 0, 0, "shares of the labelled nodes to train on"},
    {"repeats", 0, TW_INTEGER, offsetof(tw_classify_settings, repeats), "N", "10", 1, 10000,
     "random splits for each ratio"},
    {"seed", 0, TW_SEED, offsetof(tw_classify_settings, seed), "N", "1", 0, 0,
     "decides the splits"},
    {"skip-missing", 0, TW_FLAG, offsetof(tw_classify_settings, skip_missing), NULL, NULL, 0, 0,
     "leave out labelled nodes that have no vector"},
    {0}};

const tw_option *tw_classify_options(void) {
    return options;
}

tw_status tw_classify_ratios(tw_context *context, const char *list, double ratios[TW_MAX_RATIOS],
                             int *count) {
    const tw_option item = {.name = "ratios", .kind = TW_REAL, .minimum = 1e-6, .maximum = 0.9999};
    return tw_parse_list(context, &item, list, TW_MAX_RATIOS, ratios, count);
}

typedef struct split {
    tw_scores *record;
    int repeat;
    uint64_t seed;
    int32_t train_count;
    int32_t *rows; /* the training rows and then the test rows, each ascending */
    bool *seen;    /* for each class, whether a training row has it */
    float *weights;
    float *scores;
    tw_class_tally *tallies;
} split;

typedef struct job {
    tw_context *context;
    const tw_features *features;
    const tw_labels *labels;
    const tw_matches *matches;
    bool several; /* labels a node */
    int classes;
    int groups;
    int room; /* splits in a batch */
    split *splits;
    tw_dual *duals; /* a row of matches->count for each worker */
    double done;
    double total;
    atomic_bool stopped;
} job;

static const int32_t *labels_of(const job *work, int32_t row, int *count) {
    const int64_t *offsets = work->labels->offsets + work->matches->nodes[row];
    *count = (int)(offsets[1] - offsets[0]);
    return work->labels->of + offsets[0];
}

/* Worker 0 is the calling thread, which alone may report. */
static bool going_on(job *work, int worker) {
    if (worker == 0 &&
        tw_report(work->context, "classifying", "splits", work->done, work->total) != TW_OK) {
        work->stopped = true;
    }
    return !work->stopped;
}

/* Selection sampling, which keeps both parts in order. */
static void draw_split(void *state, size_t index, size_t end, int worker) {
    (void)end, (void)worker;
    const job *work = state;
    split *drawn = &work->splits[index];
    tw_random random = tw_random_stream(drawn->seed, 0);
    int32_t count = work->matches->count;
    int32_t trained = 0;
    memset(drawn->seen, 0, work->classes * sizeof *drawn->seen);
    for (int32_t row = 0; row < count; row++) {
        if (tw_random_below(&random, count - row) >= drawn->train_count - trained) {
            drawn->rows[drawn->train_count + row - trained] = row;
            continue;
        }
        drawn->rows[trained++] = row;
        int label_count = 0;
        const int32_t *labels = labels_of(work, row, &label_count);
        for (int i = 0; i < label_count; i++) {
            drawn->seen[labels[i]] = true;
        }
    }
}

static tw_dual fresh_dual(const job *work, int32_t row, int group) {
    tw_dual dual = {.row = row};
    int count = 0;
    const int32_t *labels = labels_of(work, row, &count);
    for (int i = 0; i < count; i++) {
        if (labels[i] / TW_CLASS_GROUP == group) {
            dual.members |= 1U << labels[i] % TW_CLASS_GROUP;
        }
    }
    return dual;
}

static void fit_group(void *state, size_t index, size_t end, int worker) {
    (void)end;
    job *work = state;
    const split *fitted = &work->splits[index / work->groups];
    int group = (int)(index % work->groups);
    size_t size = TW_CLASS_GROUP * work->features->width;
    tw_linear_fit fit = {.features = work->features,
                         .loss = work->several ? TW_LOGISTIC : TW_SQUARED_HINGE,
                         .classes = TW_MIN(TW_CLASS_GROUP, work->classes - group * TW_CLASS_GROUP),
                         .count = work->stopped ? 0 : fitted->train_count,
                         .duals = work->duals + (size_t)worker * work->matches->count,
                         .weights = fitted->weights + group * size,
                         .random = tw_random_stream(fitted->seed, 1 + group)};
    memset(fit.weights, 0, size * sizeof *fit.weights);
    for (int32_t i = 0; i < fit.count; i++) {
        fit.duals[i] = fresh_dual(work, fitted->rows[i], group);
    }
    for (int pass = 0; pass < MAX_PASSES && going_on(work, worker); pass++) {
        if (tw_linear_pass(&fit)) {
            break;
        }
    }
}

static void test_split(void *state, size_t index, size_t end, int worker) {
    (void)end;
    job *work = state;
    const split *tested = &work->splits[index];
    memset(tested->tallies, 0, work->classes * sizeof *tested->tallies);
    for (int32_t i = tested->train_count; i < work->matches->count; i++) {
        if (i % ROWS_BETWEEN_REPORTS == 0 && !going_on(work, worker)) {
            return;
        }
        int32_t row = tested->rows[i];
        tw_linear_scores(work->features, row, tested->weights, work->groups, tested->scores);
        for (int c = 0; c < work->classes; c++) {
            tested->scores[c] = tested->seen[c] ? tested->scores[c] : -FLT_MAX;
        }
        int count = 0;
        const int32_t *labels = labels_of(work, row, &count);
        tw_tally_node(tested->tallies, work->classes, tested->scores, labels, count);
    }
    tw_tally_record(tested->tallies, work->classes, tested->record, tested->repeat);
}

static tw_status run_batch(job *work, int count) {
    tw_parallel_for(work->context, count, 1, draw_split, work);
    tw_parallel_for(work->context, (size_t)count * work->groups, 1, fit_group, work);
    tw_parallel_for(work->context, count, 1, test_split, work);
    work->done += count;
    return going_on(work, 0) ? TW_OK : TW_CANCELLED;
}

static tw_status inspect_labels(tw_context *context, job *work) {
    bool varied = false;
    int count = 0;
    int32_t first = *labels_of(work, 0, &count);
    for (int32_t row = 0; row < work->matches->count; row++) {
        varied |= *labels_of(work, row, &count) != first;
        work->several |= count > 1;
    }
    if (work->matches->count < 2 || !(varied || work->several)) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "classifying needs at least two labelled nodes and two classes");
    }
    if (work->classes > MAX_CLASSES) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "there are %d classes, such as '%.80s'; the limit is %d", work->classes,
                       tw_name(&work->labels->classes, 0), MAX_CLASSES);
    }
    return TW_OK;
}

static tw_status allocate(tw_context *context, tw_pool *pool, job *work) {
    size_t workers = tw_worker_count(context);
    size_t padded = (size_t)work->groups * TW_CLASS_GROUP;
    work->room = (int)fmin((double)workers, work->total);
    work->duals = TW_NEW(pool, tw_dual, workers * work->matches->count);
    work->splits = TW_NEW(pool, split, work->room);
    for (int i = 0; i < work->room && !pool->failed; i++) {
        work->splits[i] = (split){.rows = TW_NEW(pool, int32_t, work->matches->count),
                                  .seen = TW_NEW(pool, bool, padded),
                                  .weights = TW_NEW(pool, float, padded * work->features->width),
                                  .scores = TW_NEW(pool, float, padded),
                                  .tallies = TW_NEW(pool, tw_class_tally, padded)};
    }
    return tw_pool_check(context, pool);
}

static tw_status run_splits(job *work, const double *ratios, int ratio_count,
                            const tw_classify_settings *settings, tw_scores **list) {
    int32_t count = work->matches->count;
    int waiting = 0;
    for (int i = 0; i < ratio_count; i++) {
        int32_t train_count = (int32_t)fmin(fmax(ratios[i] * count + 1e-6, 1), count - 1);
        tw_scores *record = NULL;
        TW_TRY(tw_scores_append(work->context, list, (tw_fact[]){{"ratio", ratios[i]}, {0}},
                                tw_classify_score_names,
                                work->several ? TW_SEVERAL_LABEL_SCORES : TW_ONE_LABEL_SCORES,
                                settings->repeats, &record));
        for (int repeat = 0; repeat < settings->repeats; repeat++) {
            if (waiting == work->room) {
                TW_TRY(run_batch(work, waiting));
                waiting = 0;
            }
            split *next = &work->splits[waiting++];
            next->record = record;
            next->repeat = repeat;
            next->seed = tw_subseed(tw_subseed(settings->seed, train_count), repeat);
            next->train_count = train_count;
        }
    }
    return run_batch(work, waiting);
}

static tw_status classify(tw_context *context, const tw_features *features, const tw_labels *labels,
                          const tw_matches *matches, const tw_classify_settings *settings,
                          tw_scores **scores) {
    TW_SCRATCH(scratch);
    TW_SCORES(list);
    double ratios[TW_MAX_RATIOS];
    int ratio_count = 0;
    TW_TRY(tw_option_check(context, options, settings));
    TW_TRY(tw_classify_ratios(context, settings->ratios, ratios, &ratio_count));
    job work = {.context = context,
                .features = features,
                .labels = labels,
                .matches = matches,
                .classes = labels->classes.count,
                .groups = tw_group_count(labels->classes.count),
                .total = (double)ratio_count * settings->repeats};
    TW_TRY(inspect_labels(context, &work));
    TW_TRY(allocate(context, &scratch, &work));
    TW_TRY(run_splits(&work, ratios, ratio_count, settings, &list));
    *scores = tw_scores_finish(&list);
    return TW_OK;
}

tw_status tw_classify(tw_context *context, const tw_vectors *vectors, const tw_network *labelled,
                      const tw_classify_settings *settings, tw_scores **scores) {
    TW_SCRATCH(scratch);
    tw_matches matches;
    tw_features features;
    TW_TRY(tw_match(context, &scratch, vectors, labelled, TW_LABELLED_NODES, settings->skip_missing,
                    &matches));
    TW_TRY(tw_features_of(context, &scratch, vectors, matches.rows, matches.count, &features));
    return classify(context, &features, &labelled->labels, &matches, settings, scores);
}

tw_status tw_classify_tfidf(tw_context *context, const tw_network *network,
                            const tw_text_settings *text, const tw_classify_settings *settings,
                            tw_scores **scores) {
    TW_SCRATCH(scratch);
    tw_matches matches;
    tw_names vocabulary = {0};
    tw_documents documents;
    tw_sparse weights;
    tw_features features;
    TW_TRY(tw_match(context, &scratch, NULL, network, TW_LABELLED_NODES, false, &matches));
    TW_TRY(tw_documents_learn(context, &scratch, &network->texts, text, &vocabulary, &documents));
    TW_TRY(tw_tfidf(context, &scratch, &documents, vocabulary.count, &weights));
    TW_TRY(tw_features_sparse(context, &scratch, &weights, matches.rows, matches.count, &features));
    return classify(context, &features, &network->labels, &matches, settings, scores);
}
