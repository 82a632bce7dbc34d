#include "eval/tally.h"

#include <math.h>

const char *const tw_classify_score_names[TW_SEVERAL_LABEL_SCORES] = {
    "macro_precision", "macro_recall",       "macro_f",           "macro_f1",
    "micro_f1",        "threshold_macro_f1", "threshold_micro_f1"};

void tw_tally_node(tw_class_tally *tallies, int classes, float *scores, const int32_t *labels,
                   int label_count) {
    for (int c = 0; c < classes; c++) {
        tallies[c].positive += scores[c] > 0;
    }
    for (int i = 0; i < label_count; i++) {
        tallies[labels[i]].actual++;
        tallies[labels[i]].positive_rightly += scores[labels[i]] > 0;
    }
    for (int taken = 0; taken < label_count; taken++) {
        int best = 0;
        for (int c = 1; c < classes; c++) {
            best = scores[c] > scores[best] ? c : best;
        }
        scores[best] = -INFINITY;
        tallies[best].ranked++;
    }
    for (int i = 0; i < label_count; i++) {
        tallies[labels[i]].ranked_rightly += scores[labels[i]] == -INFINITY;
    }
}

typedef struct averages {
    double precision;
    double recall;
    double macro_f1;
    double micro_f1;
} averages;

static double share(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

/* As in scikit-learn, a class that is neither present nor predicted is left out of the means with
 * one label a node, and counts as zero with several. */
static averages average(const tw_class_tally *tallies, int classes, bool several, bool threshold) {
    averages sums = {0};
    double counted = 0;
    double all_right = 0;
    double all_marks = 0;
    for (const tw_class_tally *tally = tallies; tally < tallies + classes; tally++) {
        double predicted = threshold ? tally->positive : tally->ranked;
        double right = threshold ? tally->positive_rightly : tally->ranked_rightly;
        counted += several || predicted + tally->actual > 0;
        sums.precision += share(right, predicted);
        sums.recall += share(right, tally->actual);
        sums.macro_f1 += share(2 * right, predicted + tally->actual);
        all_right += right;
        all_marks += predicted + tally->actual;
    }
    return (averages){sums.precision / counted, sums.recall / counted, sums.macro_f1 / counted,
                      2 * all_right / all_marks};
}

void tw_tally_record(const tw_class_tally *tallies, int classes, tw_scores *record, int repeat) {
    bool several = record->count == TW_SEVERAL_LABEL_SCORES;
    averages ranked = average(tallies, classes, several, false);
    averages positive = average(tallies, classes, several, true);
    const double values[TW_SEVERAL_LABEL_SCORES] = {
        ranked.precision,
        ranked.recall,
        share(2 * ranked.precision * ranked.recall, ranked.precision + ranked.recall),
        ranked.macro_f1,
        ranked.micro_f1,
        positive.macro_f1,
        positive.micro_f1};
    for (int i = 0; i < (several ? TW_SEVERAL_LABEL_SCORES : TW_ONE_LABEL_SCORES); i++) {
        record->of[i].samples[repeat] = values[i];
    }
}
