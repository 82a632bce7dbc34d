/* What the training documents say about words and phrases. A clue is something that a candidate
 * has, such as its last word; the lexicon counts how often candidates with it were keyphrases. */
#ifndef TW_KEYPHRASE_LEXICON_H
#define TW_KEYPHRASE_LEXICON_H

#include "keyphrase/candidates.h"

typedef enum tw_clue {
    TW_CLUE_PHRASE,
    TW_CLUE_FIRST_WORD,
    TW_CLUE_LAST_WORD,
    TW_CLUE_ENDING,
    TW_CLUE_WORD_BEFORE,
    TW_CLUE_WORD_AFTER,
    TW_CLUE_COUNT
} tw_clue;

typedef struct tw_tally {
    uint64_t hash;
    int64_t seen;
    int64_t keys;
} tw_tally;

/* Start from {0}. */
typedef struct tw_lexicon {
    tw_names hashes; /* the bytes of each tally's hash, to find it by */
    tw_tally *tallies;
    size_t capacity;
} tw_lexicon;

/* These return false if memory ran out. */
bool tw_lexicon_add(tw_pool *pool, tw_lexicon *lexicon, tw_tally tally);
bool tw_lexicon_add_document(tw_pool *pool, tw_lexicon *lexicon, const tw_phrased *document);

/* In both of these, the counts of `left_out` are taken off first. A training document must not
 * see its own, or it would look unlike any document that comes later. */

/* The log of the chance that a candidate with this clue is a keyphrase, over the chance for any. */
double tw_lexicon_evidence(const tw_lexicon *lexicon, const tw_lexicon *left_out,
                           const tw_phrased *document, int32_t candidate, tw_clue clue);
/* The inverse document frequency of one of the document's words. */
double tw_lexicon_idf(const tw_lexicon *lexicon, const tw_lexicon *left_out,
                      const tw_phrased *document, int32_t word);

#endif
