/* Keyphrase extraction (SurfKE). Documents are the nodes of a network that have text; their known
 * keyphrases are their labels, which may hold several between semicolons. Each call takes time
 * linear in the text, and gives the same bytes at any thread count. */
#ifndef TEXTWALK_KEYPHRASES_H
#define TEXTWALK_KEYPHRASES_H

#include <textwalk/network.h>
#include <textwalk/option.h>

/* Never changes once made, so threads may share it. */
typedef struct tw_keyphraser tw_keyphraser;

/* Fill each kind of settings with tw_option_defaults and its table. */
typedef struct tw_keyphrase_settings {
    char language[TW_WORD_SIZE];
    uint64_t seed;
    int window;
    int max_words;
    int dimension;
    int walks;
} tw_keyphrase_settings;
TW_API const tw_option *tw_keyphrase_options(void);

/* Learns from the documents that have keyphrases. The caller frees the result. */
TW_API tw_status tw_keyphraser_train(tw_context *context, const tw_network *documents,
                                     const tw_keyphrase_settings *settings,
                                     tw_keyphraser **keyphraser);
TW_API tw_status tw_keyphraser_write(tw_context *context, const tw_keyphraser *keyphraser,
                                     const char *path);
/* Refuses a file that is damaged or of another version. The caller frees the result. */
TW_API tw_status tw_keyphraser_read(tw_context *context, const char *path,
                                    tw_keyphraser **keyphraser);
TW_API void tw_keyphraser_free(tw_keyphraser *keyphraser);

typedef struct tw_keyphrase_selection {
    int top;
    double threshold; /* the least score */
} tw_keyphrase_selection;
TW_API const tw_option *tw_keyphrase_selection_options(void);

typedef struct tw_keyphrase {
    int32_t document;
    int rank;         /* from 1 */
    const char *text; /* as it first occurs, on one line; lasts until `take` returns */
    double score;     /* the classifier's probability */
} tw_keyphrase;

/* Calls `take` on the caller's thread, by document and then by rank, until it fails. A document's
 * phrases do not depend on the other documents. */
TW_API tw_status tw_keyphrases_extract(tw_context *context, const tw_keyphraser *keyphraser,
                                       const tw_network *documents,
                                       const tw_keyphrase_selection *selection,
                                       tw_status (*take)(void *user, const tw_keyphrase *phrase),
                                       void *user);

enum { TW_KEYPHRASE_RANKERS = 3 };

/* Phrases match if their stems do. Counts are summed over the documents before they are divided. */
typedef struct tw_keyphrase_score {
    const char *method; /* "surfke", "tfidf" or "textrank" */
    int32_t documents;
    double precision;
    double recall;
    double f1;
} tw_keyphrase_score;

/* Scores the classifier on the documents that have keyphrases, and two baselines that rank the same
 * candidates. The threshold applies to the classifier alone. */
TW_API tw_status tw_keyphrases_score(tw_context *context, const tw_keyphraser *keyphraser,
                                     const tw_network *documents,
                                     const tw_keyphrase_selection *selection,
                                     tw_keyphrase_score scores[TW_KEYPHRASE_RANKERS]);

typedef struct tw_word_graph_settings {
    char language[TW_WORD_SIZE];
    bool stem;
    bool drop_stop_words;
    int min_count;
    int window;
} tw_word_graph_settings;
TW_API const tw_option *tw_word_graph_options(void);

/* The documents' words as nodes. An edge's weight is how often its words occur within a window.
 * The caller frees the result. */
TW_API tw_status tw_word_graph(tw_context *context, const tw_network *documents,
                               const tw_word_graph_settings *settings, tw_network **words);

/* One document for each of `paths`, which end with NULL. The path is its id, and the whole file
 * its text. `encoding` may be NULL. The caller frees the result. */
TW_API tw_status tw_documents_read_files(tw_context *context, const char *const *paths,
                                         const char *encoding, tw_network **documents);

#endif
