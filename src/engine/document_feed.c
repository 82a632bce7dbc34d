#include "engine/document_feed.h"

#include "engine/examples.h"

typedef struct tw_piece {
    int32_t document;
    int32_t number;
} piece;

tw_status tw_document_feed_init(tw_context *context, tw_pool *pool, const tw_documents *documents,
                                const bool *chosen, tw_document_feed *feed) {
    *feed = (tw_document_feed){.documents = documents};
    size_t capacity = 0;
    for (int32_t document = 0; document < documents->count; document++) {
        int64_t length = !chosen || chosen[document] ? tw_document_length(documents, document) : 0;
        if (!TW_RESERVE(pool, feed->pieces, capacity, feed->piece_count + tw_piece_count(length))) {
            return tw_out_of_memory(context);
        }
        for (int32_t number = 0; number < tw_piece_count(length); number++) {
            feed->pieces[feed->piece_count++] = (piece){document, number};
        }
        feed->tokens += (double)length;
    }
    return TW_OK;
}

static tw_sequence sequence_of(const tw_documents *documents, int32_t document,
                               const tw_task *task) {
    return (tw_sequence){documents->words + documents->offsets[document],
                         tw_document_length(documents, document),
                         task->anchors.matrix ? document : TW_NO_ANCHOR};
}

static void fill_shuffled(const tw_pass *pass, tw_batch *batch, int64_t first, int64_t end,
                          int worker) {
    (void)worker;
    const tw_document_feed *feed = pass->source;
    for (int64_t unit = first; unit < end; unit++) {
        piece next = feed->pieces[tw_shuffled(pass->seed, unit, feed->piece_count)];
        tw_sequence sequence = sequence_of(feed->documents, next.document, pass->task);
        tw_add_piece(batch, &sequence, next.number);
    }
}

tw_status tw_document_feed_run(tw_engine *engine, const tw_document_feed *feed, const tw_task *task,
                               uint64_t seed, tw_rates rates) {
    return tw_engine_run(engine, &(tw_pass){.task = task,
                                            .seed = seed,
                                            .units = feed->piece_count,
                                            .tokens = feed->tokens,
                                            .fill = fill_shuffled,
                                            .source = feed,
                                            .rates = rates});
}

static void fill_apart(const tw_pass *pass, tw_batch *batch, int64_t first, int64_t end,
                       int worker) {
    (void)worker;
    for (int64_t document = first; document < end; document++) {
        tw_sequence sequence = sequence_of(pass->source, (int32_t)document, pass->task);
        batch->random = (tw_random){pass->seed};
        for (int64_t at = 0; at < sequence.length; at++) {
            batch->random = tw_random_stream(batch->random.state, sequence.tokens[at]);
        }
        tw_add_sequence(batch, &sequence);
        tw_close_block(batch);
    }
}

tw_status tw_documents_run_apart(tw_engine *engine, const tw_documents *documents,
                                 const tw_task *task, uint64_t seed, double rate) {
    return tw_engine_run(engine, &(tw_pass){.task = task,
                                            .seed = seed,
                                            .units = documents->count,
                                            .tokens = (double)documents->offsets[documents->count],
                                            .fill = fill_apart,
                                            .source = documents,
                                            .rates = {rate, rate}});
}
