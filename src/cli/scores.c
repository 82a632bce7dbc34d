#include "cli/scores.h"

#include <math.h>
#include <sys/stat.h>

bool cli_has_labels(const cli_call *call) {
    return call->arguments[1] || call->source.labels || call->source.text;
}

tw_status cli_read_labels(cli_call *call) {
    const char *corpus = call->arguments[1];
    struct stat file;
    if (!corpus && call->source.labels && stat(call->source.labels, &file) == 0 &&
        S_ISDIR(file.st_mode)) {
        corpus = call->source.labels;
        call->source.labels = NULL;
    }
    return cli_read_corpus(call, corpus);
}

/* People get "mean ± spread" in one column, and programs two numbers. */
static int add_score(json_t *record, const tw_score *score, bool json, int repeats) {
    if (!json && repeats > 1) {
        return json_object_set_new(record, score->name,
                                   json_sprintf("%.4f ± %.4f", score->mean, score->spread));
    }
    char spread_name[TW_WORD_SIZE + 4];
    (void)snprintf(spread_name, sizeof spread_name, "%s_std", score->name);
    return json_object_set_new(record, score->name, json_real(score->mean)) ||
           (json && json_object_set_new(record, spread_name, json_real(score->spread)));
}

static json_t *record_of(const tw_scores *scores, bool json) {
    json_t *record = json_object();
    int failed = 0;
    for (const tw_fact *fact = scores->facts; fact->name; fact++) {
        failed |= json_object_set_new(record, fact->name,
                                      fact->value == floor(fact->value)
                                          ? json_integer((json_int_t)fact->value)
                                          : json_real(fact->value));
    }
    for (int i = 0; i < scores->count; i++) {
        failed |= add_score(record, &scores->of[i], json, scores->repeats);
    }
    if (failed) {
        json_decref(record);
    }
    return failed ? NULL : record;
}

tw_status cli_report_records(cli_call *call, tw_scores *scores) {
    json_t *records = json_array();
    for (const tw_scores *record = scores; record; record = record->next) {
        if (json_array_append_new(records, record_of(record, call->json)) != 0) {
            json_decref(records);
            records = NULL;
        }
    }
    tw_scores_free(scores);
    return cli_report(call, records);
}

tw_status cli_report_record(cli_call *call, tw_scores *scores) {
    json_t *record = record_of(scores, call->json);
    tw_scores_free(scores);
    return cli_report(call, record);
}
