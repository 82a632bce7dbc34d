/* Pairs of neighbouring words, as further terms of a document. */
#ifndef TW_TEXT_PAIRS_H
#define TW_TEXT_PAIRS_H

#include "linalg/sparse.h"
#include "text/documents.h"

enum { TW_MOST_PAIRS = 1 << 18 };

/* The pairs that occur at least twice, or the most frequent TW_MOST_PAIRS or fewer of those. Each
 * row of `pairs` gets two word numbers, as floats so that a model can store them; the rows ascend.
 */
tw_status tw_pairs_find(tw_context *context, tw_pool *pool, const tw_documents *documents,
                        int32_t word_count, tw_matrix *pairs);

/* How often each document holds each term: the words, and after them the pairs. */
tw_status tw_term_counts(tw_context *context, tw_pool *pool, const tw_documents *documents,
                         int32_t word_count, tw_matrix pairs, tw_sparse *counts);

#endif
