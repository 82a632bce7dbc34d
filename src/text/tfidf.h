/* Documents as rows of TF-IDF weights: (1 + ln count) × idf, each row scaled to length 1. */
#ifndef TW_TEXT_TFIDF_H
#define TW_TEXT_TFIDF_H

#include "linalg/sparse.h"
#include "text/documents.h"

/* How often each document holds each word. */
tw_status tw_word_counts(tw_context *context, tw_pool *pool, const tw_documents *documents,
                         int32_t word_count, tw_sparse *counts);
/* For each word, 1 + ln((1 + documents that have any word) / (1 + documents that have it)). */
tw_status tw_idf(tw_context *context, const tw_sparse *counts, float *idf);
/* Turns counts into weights. A row whose words all have an idf of 0 becomes zero. */
void tw_tfidf_weigh(const tw_context *context, const float *idf, tw_sparse *counts);

/* The three steps above in one. */
tw_status tw_tfidf(tw_context *context, tw_pool *pool, const tw_documents *documents,
                   int32_t word_count, tw_sparse *weights);

#endif
