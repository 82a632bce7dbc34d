/* Going through documents in parallel, a few hundred at a time, with results taken in order. */
#ifndef TW_KEYPHRASE_COLLECTION_H
#define TW_KEYPHRASE_COLLECTION_H

#include <textwalk/keyphrases.h>

#include "keyphrase/candidates.h"

typedef struct tw_document_visit {
    const char *stage;
    /* Leaves out documents without keyphrases, marks those of the rest, and fails if none is left.
     */
    bool needs_keyphrases;
    /* On any thread, with a context of its own. `result` lies in the document's pool. May be NULL.
     */
    tw_status (*work)(tw_context *context, const void *state, tw_phrased *document, void **result);
    /* On the caller's thread, in the documents' order. */
    tw_status (*take)(tw_context *context, void *state, int32_t node, const tw_phrased *document,
                      const void *result);
    void *state;
} tw_document_visit;

tw_status tw_visit_documents(tw_context *context, const tw_network *documents,
                             const tw_keyphrase_settings *settings, const tw_document_visit *visit);

#endif
