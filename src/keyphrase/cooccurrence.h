/* Linking words that occur near each other. */
#ifndef TW_KEYPHRASE_COOCCURRENCE_H
#define TW_KEYPHRASE_COOCCURRENCE_H

#include "text/documents.h"

/* Links two different words once for each time that they stand fewer than `window` places apart in
 * one document. Memory grows with the tokens and the distinct pairs. */
tw_status tw_cooccurrence_graph(tw_context *context, tw_pool *pool, const tw_documents *documents,
                                int32_t word_count, int window, tw_graph *graph);

#endif
