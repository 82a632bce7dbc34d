/* One document as words and as candidate phrases: words that stand next to each other, with no stop
 * word, bare number or punctuation between them. A hyphenated word is never cut. */
#ifndef TW_KEYPHRASE_CANDIDATES_H
#define TW_KEYPHRASE_CANDIDATES_H

#include "text/documents.h"
#include "text/tokenizer.h"

/* A word of the text that is no stop word. */
typedef struct tw_term {
    size_t start; /* in the text */
    size_t end;
    size_t stem_start; /* in `stems` */
    size_t stem_end;
    uint64_t form;   /* a hash of the word as written, but for its case */
    uint64_t ending; /* and of its last letters */
    bool follows;    /* directly after the term before it */
    bool hyphenated; /* to that term */
} tw_term;

typedef struct tw_candidate {
    int32_t first; /* the first term of its first occurrence */
    int32_t length;
    int32_t count;
    /* Whether an occurrence starts, ends or fills a run of terms that follow each other. */
    bool starts_run;
    bool ends_run;
    bool fills_run;
    bool is_key;
} tw_candidate;

typedef struct tw_phrased {
    tw_pool pool;
    const char *text;
    int32_t term_count;
    tw_term *terms;
    char *stems;      /* of the terms, with a space where the text has a gap */
    tw_names words;   /* the distinct stems */
    int32_t *word_of; /* for each term */
    int32_t *word_counts;
    tw_names phrases; /* the stems of each candidate */
    tw_candidate *candidates;
    int32_t key_count; /* distinct known keyphrases, whether candidates or not */
} tw_phrased;

/* `document` starts from {0}, and borrows `text`. */
tw_status tw_find_candidates(tw_context *context, tw_tokenizer *tokenizer, const char *text,
                             int max_words, tw_phrased *document);

/* Marks and counts the keyphrases among the labels of `node`. */
tw_status tw_mark_keyphrases(tw_context *context, tw_tokenizer *tokenizer, const tw_labels *labels,
                             int32_t node, tw_phrased *document);

/* The candidate with the stems of those terms, or -1. */
int32_t tw_candidate_at(const tw_phrased *document, int32_t first, int32_t length);

/* The document's co-occurrence graph, on its `words`. */
tw_status tw_phrased_graph(tw_context *context, tw_pool *pool, const tw_phrased *document,
                           int window, tw_graph *graph);

#endif
