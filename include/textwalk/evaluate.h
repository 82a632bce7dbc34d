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

typedef struct tw_links_settings {
    double keep; /* the share of the edges left for training */
    int repeats;
} tw_links_settings;

TW_API const tw_option *tw_links_options(void);

/* Hides edges in both directions, trains on the rest, and asks whether cosines tell each hidden
 * edge from a pair that is no edge of the whole network. Gives one record, with `auc` and
 * `average_precision`. The pairs depend on the graph and the options' seed alone. Each repeat costs
 * one training run. */
TW_API tw_status tw_links(tw_context *context, const tw_network *network, const tw_options *options,
                          const tw_links_settings *settings, tw_scores **scores);

typedef struct tw_reconstruct_settings {
    const char *top; /* the k of each precision@k, between commas */
    int sample;      /* the most nodes whose neighbours are ranked */
    uint64_t seed;
    bool skip_missing; /* otherwise a node without a vector is an error */
} tw_reconstruct_settings;

TW_API const tw_option *tw_reconstruct_options(void);

/* For each node with edges, ranks all others by cosine and sees where its neighbours stand. Gives
 * one record, with `map` and `precision_at_K`. Takes time in proportion to sample × nodes ×
 * (dimension + degree), and memory for one copy of the vectors. */
TW_API tw_status tw_reconstruct(tw_context *context, const tw_vectors *vectors,
                                const tw_network *network, const tw_reconstruct_settings *settings,
                                tw_scores **scores);

typedef struct tw_cluster_settings {
    int clusters; /* 0 for the number of classes, or without labels up to 10 */
    int restarts;
    int repeats;
    uint64_t seed;
    bool skip_missing; /* otherwise a labelled node without a vector is an error */
} tw_cluster_settings;

TW_API const tw_option *tw_cluster_options(void);

/* Groups all the unit vectors by k-means. Gives one record, with `inertia` and, unless `labelled`
 * is NULL, `nmi` and `ari` over the nodes that have one label. `assignments`, if not NULL, has room
 * for every row and gets the first repeat's clusters, numbered from 0 by falling size. A round
 * takes time in proportion to rows × dimension × clusters at most. */
TW_API tw_status tw_cluster(tw_context *context, const tw_vectors *vectors,
                            const tw_network *labelled, const tw_cluster_settings *settings,
                            int32_t *assignments, tw_scores **scores);

/* Writes a table of `id` and `cluster`, with tabs. */
TW_API tw_status tw_clusters_write(tw_context *context, const tw_vectors *vectors,
                                   const int32_t *assignments, const char *path);

#endif
