/* The JSON files of the output folder. */
#include "experiment/study.h"

#include "base/number.h"
#include "eval/scores.h"
#include "io/output.h"

#include <string.h>

/* Takes the reference. NULL counts as out of memory. */
static tw_status write_json(tw_context *context, const tw_study *study, const char *name,
                            json_t *value) {
    json_auto_t *held = value;
    TW_OUTPUT(output);
    if (!held) {
        return tw_out_of_memory(context);
    }
    TW_TRY(tw_study_create(context, study, name, &output));
    if (json_dumpf(held, output.file, JSON_INDENT(1)) != 0) {
        return TW_FAIL(context, TW_IO_FAILED, "cannot write %s", output.path);
    }
    tw_output_text(&output, "\n");
    return tw_output_commit(context, &output);
}

/* These two take both references, and yield NULL if either is. */
static json_t *with_item(json_t *array, json_t *item) {
    json_auto_t *held = array;
    return json_array_append_new(held, item) == 0 ? json_incref(held) : NULL;
}

static json_t *with_member(json_t *object, const char *name, json_t *member) {
    json_auto_t *held = object;
    return json_object_set_new(held, name, member) == 0 ? json_incref(held) : NULL;
}

typedef struct cell_name {
    char text[sizeof "cells/.json" + sizeof(tw_digest)];
} cell_name;

static cell_name name_of(const tw_outcome *outcome) {
    cell_name name;
    tw_format(name.text, sizeof name.text, "cells/%s.json", tw_digest_of_text(outcome->key).text);
    return name;
}

static json_t *pack_record(const tw_scores *record) {
    json_t *facts = json_object();
    json_t *scores = json_object();
    for (const tw_fact *fact = record->facts; fact->name; fact++) {
        facts = with_member(facts, fact->name, json_real(fact->value));
    }
    for (int i = 0; i < record->count; i++) {
        json_t *samples = json_array();
        for (int repeat = 0; repeat < record->repeats; repeat++) {
            samples = with_item(samples, json_real(record->of[i].samples[repeat]));
        }
        scores = with_member(scores, record->of[i].name, samples);
    }
    return with_member(with_member(json_object(), "facts", facts), "scores", scores);
}

tw_status tw_outcome_save(tw_context *context, const tw_study *study, const tw_outcome *outcome) {
    json_t *records = json_array();
    for (const tw_scores *record = outcome->scores; record; record = record->next) {
        records = with_item(records, pack_record(record));
    }
    json_t *cell =
        json_pack("{ss sf sf sf}", "key", outcome->key, "train_seconds", outcome->train_seconds,
                  "score_seconds", outcome->score_seconds, "peak_mib", outcome->peak_mib);
    return write_json(context, study, name_of(outcome).text, with_member(cell, "records", records));
}

/* Fails with TW_BAD_INPUT, and no message, if the record is not as pack_record makes them. */
static tw_status unpack_record(tw_context *context, tw_pool *pool, json_t *packed,
                               tw_scores **list) {
    json_t *packed_facts = json_object_get(packed, "facts");
    json_t *scores = json_object_get(packed, "scores");
    size_t repeats = json_array_size(json_object_iter_value(json_object_iter(scores)));
    if (json_object_size(packed_facts) > TW_MAX_FACTS || json_object_size(scores) > TW_MAX_SCORES ||
        repeats == 0) {
        return TW_BAD_INPUT;
    }
    tw_fact facts[TW_MAX_FACTS + 1] = {0};
    const char *names[TW_MAX_SCORES];
    const char *name = NULL;
    json_t *value = NULL;
    int count = 0;
    json_object_foreach(packed_facts, name, value) {
        facts[count++] = (tw_fact){tw_pool_string(pool, name), json_number_value(value)};
    }
    count = 0;
    json_object_foreach(scores, name, value) {
        names[count++] = name;
    }
    tw_scores *record = NULL;
    TW_TRY(tw_pool_check(context, pool));
    TW_TRY(tw_scores_append(context, list, facts, names, count, (int)repeats, &record));
    for (int i = 0; i < count; i++) {
        for (size_t repeat = 0; repeat < repeats; repeat++) {
            const json_t *sample = json_array_get(json_object_get(scores, names[i]), repeat);
            if (!json_is_number(sample)) {
                return TW_BAD_INPUT;
            }
            record->of[i].samples[repeat] = json_number_value(sample);
        }
    }
    return TW_OK;
}

tw_status tw_outcome_load(tw_context *context, tw_study *study, tw_outcome *outcome) {
    TW_SCRATCH(scratch);
    TW_SCORES(list);
    const char *path = tw_pool_format(&scratch, "%s/%s", study->folder, name_of(outcome).text);
    TW_TRY(tw_pool_check(context, &scratch));
    json_auto_t *cell = json_load_file(path, 0, NULL);
    const char *key = NULL;
    json_t *records = NULL;
    if (json_unpack(cell, "{ss sF sF sF so}", "key", &key, "train_seconds", &outcome->train_seconds,
                    "score_seconds", &outcome->score_seconds, "peak_mib", &outcome->peak_mib,
                    "records", &records) != 0 ||
        strcmp(key, outcome->key) != 0) {
        return TW_OK;
    }
    for (size_t i = 0; i < json_array_size(records); i++) {
        tw_status status = unpack_record(context, &study->pool, json_array_get(records, i), &list);
        if (status != TW_OK) {
            return status == TW_BAD_INPUT ? TW_OK : status;
        }
    }
    outcome->scores = tw_scores_finish(&list);
    return TW_OK;
}

tw_status tw_write_record(tw_context *context, const tw_study *study) {
    const tw_experiment *plan = study->plan;
    json_t *lines = json_array();
    json_t *corpora = json_object();
    json_t *methods = json_object();
    for (int i = 0; i < plan->outline.line_count; i++) {
        lines = with_item(lines, json_string(plan->outline.lines[i]));
    }
    for (int i = 0; i < plan->corpora->count; i++) {
        const tw_study_corpus *corpus = &study->corpora[i];
        corpora = with_member(
            corpora, corpus->name,
            json_pack("{ss sO}", "checksum", corpus->checksum.text, "sha256", corpus->files));
    }
    for (int i = 0; i < plan->labels.count; i++) {
        methods = with_member(methods, plan->variants[i].label,
                              json_string(tw_first_trial(study, 0, i)->options));
    }
    json_t *record = json_pack("{ss ss}", "version", tw_version(), "build", study->build.text);
    record = with_member(with_member(record, "corpora", corpora), "methods", methods);
    return write_json(context, study, "record.json", with_member(record, "experiment", lines));
}
