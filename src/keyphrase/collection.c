#include "keyphrase/collection.h"

#include "base/parallel.h"

#include <string.h>

/* A wave ends at either size, so that long documents neither fill memory nor delay Ctrl-C. */
enum { WAVE_DOCUMENTS = 256, WAVE_BYTES_PER_WORKER = 128 << 10 };

typedef struct slot {
    int32_t node;
    tw_context context;
    tw_status status;
    tw_phrased document;
    void *result;
} slot;

typedef struct wave {
    const tw_network *documents;
    const tw_keyphrase_settings *settings;
    const tw_document_visit *visit;
    tw_tokenizer **tokenizers; /* for each worker */
    slot *slots;
    int count;
} wave;

static tw_status work_on(const wave *run, slot *one, tw_tokenizer *tokenizer) {
    const tw_document_visit *visit = run->visit;
    TW_TRY(tw_find_candidates(&one->context, tokenizer, run->documents->texts.of[one->node],
                              run->settings->max_words, &one->document));
    if (visit->needs_keyphrases) {
        TW_TRY(tw_mark_keyphrases(&one->context, tokenizer, &run->documents->labels, one->node,
                                  &one->document));
    }
    return visit->work ? visit->work(&one->context, visit->state, &one->document, &one->result)
                       : TW_OK;
}

static void work_on_slots(void *state, size_t begin, size_t end, int worker) {
    const wave *run = state;
    for (size_t i = begin; i < end; i++) {
        run->slots[i].status = work_on(run, &run->slots[i], run->tokenizers[worker]);
    }
}

static bool takes_part(const wave *run, int32_t node) {
    const int64_t *labels = run->documents->labels.offsets + node;
    return *run->documents->texts.of[node] &&
           (!run->visit->needs_keyphrases || labels[1] > labels[0]);
}

/* Takes the results, and frees every document even after a failure. */
static tw_status drain(tw_context *context, const wave *run) {
    tw_status status = TW_OK;
    for (slot *one = run->slots; one < run->slots + run->count; one++) {
        if (status == TW_OK && one->status != TW_OK) {
            status = TW_FAIL(context, one->status, "document '%.80s': %s",
                             tw_network_id(run->documents, one->node), one->context.message);
        } else if (status == TW_OK) {
            status = run->visit->take(context, run->visit->state, one->node, &one->document,
                                      one->result);
        }
        tw_pool_free(&one->document.pool);
    }
    return status;
}

static tw_status run_waves(tw_context *context, wave *run) {
    int32_t total = run->documents->texts.count;
    size_t byte_limit = (size_t)tw_worker_count(context) * WAVE_BYTES_PER_WORKER;
    bool any = false;
    for (int32_t node = 0; node < total;) {
        run->count = 0;
        for (size_t bytes = 0; node < total && run->count < WAVE_DOCUMENTS && bytes < byte_limit;
             node++) {
            if (takes_part(run, node)) {
                run->slots[run->count++] = (slot){.node = node, .context.threads = 1};
                bytes += strlen(run->documents->texts.of[node]);
                any = true;
            }
        }
        tw_parallel_for(context, run->count, 1, work_on_slots, run);
        TW_TRY(drain(context, run));
        TW_TRY(tw_report(context, run->visit->stage, "documents", node, total));
    }
    return any ? TW_OK
               : TW_FAIL(context, TW_BAD_INPUT, "no document has %s",
                         run->visit->needs_keyphrases ? "both text and keyphrases" : "text");
}

tw_status tw_visit_documents(tw_context *context, const tw_network *documents,
                             const tw_keyphrase_settings *settings,
                             const tw_document_visit *visit) {
    TW_SCRATCH(scratch);
    int workers = tw_worker_count(context);
    wave run = {documents,
                settings,
                visit,
                TW_NEW(&scratch, tw_tokenizer *, workers),
                TW_NEW(&scratch, slot, WAVE_DOCUMENTS),
                0};
    TW_TRY(tw_pool_check(context, &scratch));
    tw_text_settings text = {.language = settings->language, .stem = true, .drop_stop_words = true};
    tw_status status = TW_OK;
    for (int worker = 0; worker < workers && status == TW_OK; worker++) {
        status = tw_tokenizer_new(context, &text, &run.tokenizers[worker]);
    }
    if (status == TW_OK) {
        status = run_waves(context, &run);
    }
    for (int worker = 0; worker < workers; worker++) {
        tw_tokenizer_free(run.tokenizers[worker]);
    }
    return status;
}
