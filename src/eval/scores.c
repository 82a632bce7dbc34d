#include "eval/scores.h"

#include "base/number.h"
#include "base/pool.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>
#include <string.h>

tw_status tw_scores_append(tw_context *context, tw_scores **list, const tw_fact *facts,
                           const char *const *names, int count, int repeats, tw_scores **record) {
    tw_scores *made = calloc(1, sizeof *made + (size_t)count * repeats * sizeof(double));
    if (!made) {
        return tw_out_of_memory(context);
    }
    for (int i = 0; facts[i].name; i++) {
        made->facts[i] = facts[i];
    }
    made->repeats = repeats;
    made->count = count;
    for (int i = 0; i < count; i++) {
        tw_format(made->of[i].name, sizeof made->of[i].name, "%s", names[i]);
        made->of[i].samples = (double *)(made + 1) + (size_t)i * repeats;
    }
    while (*list) {
        list = &(*list)->next;
    }
    *list = *record = made;
    return TW_OK;
}

void tw_score_summarise(tw_score *score, int repeats) {
    score->mean = gsl_stats_mean(score->samples, 1, repeats);
    score->spread = repeats > 1 ? gsl_stats_sd_m(score->samples, 1, repeats, score->mean) : 0;
}

tw_scores *tw_scores_finish(tw_scores **list) {
    tw_scores *first = *list;
    *list = NULL;
    for (tw_scores *record = first; record; record = record->next) {
        for (int i = 0; i < record->count; i++) {
            tw_score_summarise(&record->of[i], record->repeats);
        }
    }
    return first;
}

const tw_score *tw_scores_find(const tw_scores *scores, const char *name) {
    for (int i = 0; i < scores->count; i++) {
        if (strcmp(scores->of[i].name, name) == 0) {
            return &scores->of[i];
        }
    }
    return NULL;
}

void tw_scores_free(tw_scores *scores) {
    while (scores) {
        tw_scores *next = scores->next;
        free(scores);
        scores = next;
    }
}

void tw_scores_discard(tw_scores **list) {
    tw_scores_free(*list);
}

static tw_status parse_item(tw_context *context, const tw_option *item, const char *word,
                            double *value) {
    if (item->kind == TW_REAL) {
        return tw_option_parse(context, item, word, value);
    }
    int whole = 0;
    TW_TRY(tw_option_parse(context, item, word, &whole));
    *value = whole;
    return TW_OK;
}

tw_status tw_parse_list(tw_context *context, const tw_option *item, const char *text, int room,
                        double *values, int *count) {
    TW_SCRATCH(scratch);
    char *rest = tw_pool_string(&scratch, text ? text : "");
    TW_TRY(tw_pool_check(context, &scratch));
    *count = 0;
    for (char *word = strsep(&rest, ", \t"); word; word = strsep(&rest, ", \t")) {
        if (*word == '\0') {
            continue;
        }
        if (*count == room) {
            return TW_FAIL(context, TW_BAD_ARGUMENT, "--%s takes at most %d numbers", item->name,
                           room);
        }
        TW_TRY(parse_item(context, item, word, &values[*count]));
        for (int earlier = 0; earlier < *count; earlier++) {
            if (values[earlier] == values[*count]) {
                return TW_FAIL(context, TW_BAD_ARGUMENT, "--%s lists %s twice", item->name, word);
            }
        }
        ++*count;
    }
    return *count > 0 ? TW_OK : TW_FAIL(context, TW_BAD_ARGUMENT, "--%s is empty", item->name);
}
