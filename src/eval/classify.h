/* Classification of any features: the vectors of tw_classify, or the TF-IDF baseline. */
#ifndef TW_EVAL_CLASSIFY_H
#define TW_EVAL_CLASSIFY_H

#include "eval/linear.h"
#include "eval/match.h"
#include "eval/scores.h"

enum { TW_MAX_RATIOS = 100 };

tw_status tw_classify_ratios(tw_context *context, const char *list, double ratios[TW_MAX_RATIOS],
                             int *count);

/* Row i of `features` belongs to node i of `matches`. */
tw_status tw_classify_features(tw_context *context, const tw_features *features,
                               const tw_labels *labels, const tw_matches *matches,
                               const tw_classify_settings *settings, tw_scores **scores);

#endif
