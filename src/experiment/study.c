/* From a plan and its corpora to the list of cells, each task with the key that identifies it. */
#include "experiment/study.h"

#include "io/output.h"

#include <glib.h>
#include <string.h>

enum { MAX_TRIALS = 100000 };

static tw_status read_corpus(tw_context *context, const tw_experiment *plan,
                             tw_study_corpus *corpus, tw_network **network) {
    tw_source source = plan->source;
    source.corpus = corpus->path;
    TW_LINE_TRY(context, &plan->outline, plan->corpora->line,
                tw_network_read(context, &source, network));
    return tw_checksum_corpus(context, *network, corpus);
}

tw_status tw_study_read_corpus(tw_context *context, const tw_study *study,
                               const tw_study_corpus *corpus, tw_network **network) {
    tw_study_corpus again = {.path = corpus->path};
    tw_status status = read_corpus(context, study->plan, &again, network);
    json_decref(again.files);
    if (status == TW_OK && strcmp(again.checksum.text, corpus->checksum.text) != 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "%s changed during the experiment", corpus->path);
    }
    return status;
}

/* The last part of the path, in letters and digits, and numbered if an earlier corpus has it. */
static const char *stem_of(tw_study *study, int number) {
    g_autofree char *stem = g_path_get_basename(study->corpora[number].name);
    g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_');
    const char *chosen = tw_pool_format(&study->pool, "%.100s", stem);
    for (int earlier = 0; chosen && earlier < number; earlier++) {
        if (g_ascii_strcasecmp(study->corpora[earlier].stem, chosen) == 0) {
            return tw_pool_format(&study->pool, "%s.%d", chosen, number + 1);
        }
    }
    return chosen;
}

static tw_status inspect_corpus(tw_context *context, tw_study *study, const char *root,
                                int number) {
    tw_study_corpus *corpus = &study->corpora[number];
    corpus->name = study->plan->corpora->values[number];
    corpus->path = corpus->name[0] == '/'
                       ? corpus->name
                       : tw_pool_format(&study->pool, "%s/%s", root, corpus->name);
    corpus->stem = stem_of(study, number);
    TW_TRY(tw_pool_check(context, &study->pool));
    tw_network *network = NULL;
    tw_summary summary = {0};
    tw_status status = read_corpus(context, study->plan, corpus, &network);
    if (status == TW_OK) {
        status = tw_network_summary(context, network, &summary);
    }
    tw_network_free(network);
    corpus->has_edges = summary.edges > 0;
    corpus->has_text = summary.nodes_with_text > 0;
    corpus->has_labels = summary.labelled_nodes > 0;
    return status;
}

static bool applies(const tw_task *task, const tw_trial *trial) {
    const tw_study_corpus *corpus = trial->corpus;
    return (task->needs_labels ? corpus->has_labels : corpus->has_edges) &&
           (!trial->variant->is_tfidf || (task->takes_tfidf && corpus->has_text));
}

tw_task_settings tw_trial_settings(const tw_study *study, const tw_trial *trial, int task) {
    tw_task_settings settings = study->plan->settings[task];
    const tw_option *seed = tw_option_find(tw_tasks[task].options(), "seed");
    if (seed) {
        memcpy((char *)&settings + seed->offset, &trial->seed, sizeof trial->seed);
    }
    return settings;
}

static const char *key_of(tw_study *study, const tw_trial *trial, int task, const char *training) {
    TW_SCRATCH(scratch);
    tw_task_settings settings = tw_trial_settings(study, trial, task);
    const char *key = tw_pool_format(&scratch, "%s task=%s", training, tw_tasks[task].name);
    for (const tw_option *option = tw_tasks[task].options(); option->name && key; option++) {
        char space[TW_OPTION_TEXT_SIZE];
        key = tw_pool_format(&scratch, "%s %s=%s", key, option->name,
                             tw_option_format(option, &settings, space));
    }
    study->pool.failed |= !key;
    return key ? tw_pool_string(&study->pool, key) : NULL;
}

/* `seen` holds what the earlier cells train. Sets `any` if a task applies. */
static tw_status describe_trial(tw_context *context, tw_study *study, tw_names *seen,
                                tw_trial *trial, bool *any) {
    trial->options = tw_variant_describe(&study->pool, trial->variant, trial->seed);
    TW_TRY(tw_pool_check(context, &study->pool));
    const char *training =
        tw_pool_format(&study->pool, "version=%s build=%s corpus=%s %s", tw_version(),
                       study->build.text, trial->corpus->checksum.text, trial->options);
    TW_TRY(tw_pool_check(context, &study->pool));
    int32_t earlier = seen->count;
    trial->repeated = tw_names_add(&study->pool, seen, training, strlen(training)) < earlier;
    for (int task = 0; task < TW_TASK_COUNT; task++) {
        if (study->plan->wanted[task] && applies(&tw_tasks[task], trial)) {
            trial->outcomes[task].key = key_of(study, trial, task, training);
            *any = true;
        }
    }
    return tw_pool_check(context, &study->pool);
}

static tw_status add_trials(tw_context *context, tw_study *study, tw_names *seen,
                            const tw_study_corpus *corpus) {
    const tw_experiment *plan = study->plan;
    bool any = false;
    for (int variant = 0; variant < plan->labels.count; variant++) {
        for (int seed = 0; seed < plan->seed_count; seed++) {
            tw_trial *trial = &study->trials[study->trial_count++];
            *trial = (tw_trial){
                .corpus = corpus, .variant = &plan->variants[variant], .seed = plan->seeds[seed]};
            TW_TRY(describe_trial(context, study, seen, trial, &any));
        }
    }
    return any ? TW_OK
               : TW_LINE_FAIL(context, &plan->outline, plan->corpora->line,
                              "no task can be run on %s: classify and cluster need labels, links "
                              "and reconstruct edges, and tfidf text",
                              corpus->name);
}

tw_status tw_study_open(tw_context *context, const tw_experiment *plan, const char *corpora,
                        const char *folder, tw_study *study) {
    int trials = plan->corpora->count * plan->labels.count * plan->seed_count;
    if (trials > MAX_TRIALS) {
        return TW_FAIL(context, TW_BAD_INPUT, "%s asks for %d cells; the limit is %d",
                       plan->outline.name, trials, MAX_TRIALS);
    }
    study->plan = plan;
    study->folder = folder;
    study->build = tw_digest_of_build();
    study->corpora = TW_NEW(&study->pool, tw_study_corpus, plan->corpora->count);
    study->trials = TW_NEW(&study->pool, tw_trial, trials);
    TW_TRY(tw_pool_check(context, &study->pool));
    tw_names seen = {0};
    for (int corpus = 0; corpus < plan->corpora->count; corpus++) {
        TW_TRY(inspect_corpus(context, study, corpora, corpus));
        TW_TRY(add_trials(context, study, &seen, &study->corpora[corpus]));
    }
    return TW_OK;
}

void tw_study_close(tw_study *study) {
    for (int i = 0; study->corpora && i < study->plan->corpora->count; i++) {
        json_decref(study->corpora[i].files);
    }
    for (int i = 0; i < study->trial_count; i++) {
        for (int task = 0; task < TW_TASK_COUNT; task++) {
            tw_scores_free(study->trials[i].outcomes[task].scores);
        }
    }
    tw_pool_free(&study->pool);
}

tw_status tw_study_create(tw_context *context, const tw_study *study, const char *name,
                          tw_output *output) {
    const char *path = tw_pool_format(&output->pool, "%s/%s", study->folder, name);
    return path ? tw_output_open(context, output, path) : tw_out_of_memory(context);
}
