/* Passes over stored sequences: documents, or walks that the user gave. */
#ifndef TW_ENGINE_DOCUMENT_FEED_H
#define TW_ENGINE_DOCUMENT_FEED_H

#include "engine/engine.h"
#include "text/documents.h"

typedef struct tw_document_feed {
    const tw_documents *documents;
    struct tw_piece *pieces;
    int64_t piece_count;
    double tokens;
} tw_document_feed;

/* Takes the documents that are `chosen`, or all if that is NULL. */
tw_status tw_document_feed_init(tw_context *context, tw_pool *pool, const tw_documents *documents,
                                const bool *chosen, tw_document_feed *feed);

/* One pass in an order that `seed` decides. If the task has anchors, document i has anchor i. */
tw_status tw_document_feed_run(tw_engine *engine, const tw_document_feed *feed, const tw_task *task,
                               uint64_t seed, tw_rates rates);

/* The same, but each document in blocks and with a random stream of its own, so that with frozen
 * tokens and outputs, what its anchor learns depends on its own words alone. */
tw_status tw_documents_run_apart(tw_engine *engine, const tw_documents *documents,
                                 const tw_task *task, uint64_t seed, double rate);

#endif
