/* Texts as sequences of numbered words. */
#ifndef TW_TEXT_DOCUMENTS_H
#define TW_TEXT_DOCUMENTS_H

#include "network/network.h"
#include "text/tokenizer.h"

typedef struct tw_documents {
    int32_t count;
    int64_t *offsets; /* count + 1 */
    int32_t *words;   /* numbers in the vocabulary, in the order of the text */
} tw_documents;

static inline int64_t tw_document_length(const tw_documents *documents, int32_t document) {
    return documents->offsets[document + 1] - documents->offsets[document];
}

/* Tokenises `texts`, first adding to `vocabulary` each new word that is frequent enough. Words
 * already there keep their numbers. Everything is allocated in `pool`. */
tw_status tw_documents_learn(tw_context *context, tw_pool *pool, const tw_texts *texts,
                             const tw_text_settings *settings, tw_names *vocabulary,
                             tw_documents *documents);

/* The same with a fixed vocabulary: other words are left out. */
tw_status tw_documents_encode(tw_context *context, tw_pool *pool, const tw_texts *texts,
                              const tw_text_settings *settings, const tw_names *vocabulary,
                              tw_documents *documents);

#endif
