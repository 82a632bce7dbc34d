/* Scoring vectors: classification, link prediction, reconstruction and clustering.
 * Fill each settings struct with tw_option_defaults first. No result depends on the threads. */
#ifndef TEXTWALK_EVALUATE_H
#define TEXTWALK_EVALUATE_H

#include <textwalk/network.h>
#include <textwalk/options.h>
#include <textwalk/vectors.h>

enum { TW_MAX_FACTS = 4, TW_MAX_SCORES = 16 };

/* What was scored, such as the training ratio or the number of nodes. */
typedef struct tw_fact {
    const char *name;
    double value;
} tw_fact;

typedef struct tw_score {
    char name[TW_WORD_SIZE];
    double mean;
    double spread;   /* the sample standard deviation; 0 for one repeat */
    double *samples; /* one for each repeat */
} tw_score;

/* One record of an evaluation, and the head of a list of them. The caller frees the list. */
typedef struct tw_scores {
    struct tw_scores *next;
    tw_fact facts[TW_MAX_FACTS + 1]; /* ends with a NULL name */
    int repeats;
    int count;
    tw_score of[TW_MAX_SCORES];
} tw_scores;

/* The record's score with that name, or NULL. */
TW_API const tw_score *tw_scores_find(const tw_scores *scores, const char *name);
TW_API void tw_scores_free(tw_scores *scores);

typedef struct tw_classify_settings {
    const char *ratios; /* shares of the labelled nodes to train on, between commas */
    int repeats;
    uint64_t seed;
    bool skip_missing; /* otherwise a labelled node without a vector is an error */
} tw_classify_settings;

TW_API const tw_option *tw_classify_options(void);

/* Predicts the labels of `labelled` from the unit vectors of the same ids, on random splits: by a
 * linear SVM, or by logistic regression if a node has several labels. Gives one record for each
 * ratio. The splits depend on the labels and the seed alone, so two sets of vectors can be compared
 * repeat by repeat. A split takes time in proportion to nodes × dimension × classes. */
TW_API tw_status tw_classify(tw_context *context, const tw_vectors *vectors,
                             const tw_network *labelled, const tw_classify_settings *settings,
                             tw_scores **scores);

#endif
