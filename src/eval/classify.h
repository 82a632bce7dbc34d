/* What experiments need of classification besides tw_classify. */
#ifndef TW_EVAL_CLASSIFY_H
#define TW_EVAL_CLASSIFY_H

#include "eval/scores.h"
#include "text/documents.h"

enum { TW_MAX_RATIOS = 100 };

tw_status tw_classify_ratios(tw_context *context, const char *list, double ratios[TW_MAX_RATIOS],
                             int *count);

/* The baseline without the graph: each node's sparse TF-IDF row, on the same splits. */
tw_status tw_classify_tfidf(tw_context *context, const tw_network *network,
                            const tw_text_settings *text, const tw_classify_settings *settings,
                            tw_scores **scores);

#endif
