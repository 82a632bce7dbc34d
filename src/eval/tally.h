/* From a classifier's scores to precision, recall and F. */
#ifndef TW_EVAL_TALLY_H
#define TW_EVAL_TALLY_H

#include "eval/scores.h"

typedef struct tw_class_tally {
    int32_t actual;
    int32_t ranked; /* among the top k of a node with k labels */
    int32_t ranked_rightly;
    int32_t positive; /* given a probability above one half */
    int32_t positive_rightly;
} tw_class_tally;

/* The last two scores are reported only where a node may have several labels. */
enum { TW_ONE_LABEL_SCORES = 5, TW_SEVERAL_LABEL_SCORES = 7 };
extern const char *const tw_classify_score_names[TW_SEVERAL_LABEL_SCORES];

/* Counts one test node, whose classes are `labels`, ascending. Overwrites `scores`. */
void tw_tally_node(tw_class_tally *tallies, int classes, float *scores, const int32_t *labels,
                   int label_count);

/* Stores the scores as sample number `repeat` of the record. */
void tw_tally_record(const tw_class_tally *tallies, int classes, tw_scores *record, int repeat);

#endif
