#include "experiment/tasks.h"

#include "eval/classify.h"
#include "eval/reconstruct.h"

#include <string.h>

static tw_status run_classify(tw_context *context, const tw_subject *subject,
                              const tw_task_settings *settings, tw_scores **scores) {
    if (subject->vectors) {
        return tw_classify(context, subject->vectors, subject->network, &settings->classify,
                           scores);
    }
    tw_text_settings text = tw_options_text(subject->options);
    return tw_classify_tfidf(context, subject->network, &text, &settings->classify, scores);
}

static tw_status check_classify(tw_context *context, const tw_task_settings *settings) {
    return tw_classify_ratios(context, settings->classify.ratios, (double[TW_MAX_RATIOS]){0},
                              &(int){0});
}

static tw_status run_links(tw_context *context, const tw_subject *subject,
                           const tw_task_settings *settings, tw_scores **scores) {
    return tw_links(context, subject->network, subject->options, &settings->links, scores);
}

static tw_status run_reconstruct(tw_context *context, const tw_subject *subject,
                                 const tw_task_settings *settings, tw_scores **scores) {
    return tw_reconstruct(context, subject->vectors, subject->network, &settings->reconstruct,
                          scores);
}

static tw_status check_reconstruct(tw_context *context, const tw_task_settings *settings) {
    return tw_reconstruct_tops(context, settings->reconstruct.top, (double[TW_MAX_TOPS]){0},
                               &(int){0});
}

static tw_status run_cluster(tw_context *context, const tw_subject *subject,
                             const tw_task_settings *settings, tw_scores **scores) {
    return tw_cluster(context, subject->vectors, subject->network, &settings->cluster, NULL,
                      scores);
}

const tw_task tw_tasks[TW_TASK_COUNT] = {
    {.name = "classify",
     .title = "Classification",
     .scores = "macro_precision macro_recall macro_f macro_f1 micro_f1 threshold_macro_f1 "
               "threshold_micro_f1",
     .usual_scores = "macro_f1 micro_f1",
     .needs_labels = true,
     .takes_tfidf = true,
     .options = tw_classify_options,
     .run = run_classify,
     .check = check_classify},
    {.name = "links",
     .title = "Link prediction",
     .scores = "auc average_precision",
     .usual_scores = "auc average_precision",
     .trains = true,
     .options = tw_links_options,
     .run = run_links},
    {.name = "reconstruct",
     .title = "Reconstruction",
     .scores = "map precision_at_",
     .usual_scores = "map precision_at_",
     .options = tw_reconstruct_options,
     .run = run_reconstruct,
     .check = check_reconstruct},
    {.name = "cluster",
     .title = "Clustering",
     .scores = "nmi ari",
     .usual_scores = "nmi ari",
     .needs_labels = true,
     .options = tw_cluster_options,
     .run = run_cluster}};

bool tw_word_listed(const char *list, const char *word) {
    for (list += strspn(list, " "); *list != '\0'; list += strspn(list, " ")) {
        size_t length = strcspn(list, " ");
        if (strncmp(list, word, length) == 0) {
            size_t digits = list[length - 1] == '_' ? strspn(word + length, "0123456789") : 0;
            if (word[length + digits] == '\0') {
                return true;
            }
        }
        list += length;
    }
    return false;
}
