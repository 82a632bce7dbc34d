/* The meaning of the keys above the first section. Each reader marks the settings that it takes;
 * what is left over is an error. */
#include "experiment/plan.h"

#include "base/number.h"

#include <string.h>

static const char *const own_keys[] = {"corpora", "methods", "tasks",
                                       "seeds",   "scores",  "reference"};
/* Options of the tasks and of reading that an experiment decides by itself. */
static const char reserved[] = "seed skip-missing edges adjacency text labels";

static const tw_setting *take(const tw_experiment *plan, const char *key) {
    tw_setting *setting = tw_section_find(plan->outline.sections, key);
    if (setting) {
        setting->used = true;
    }
    return setting;
}

typedef struct suggestion {
    const char *key;
    int distance;
    bool for_sections;
} suggestion;

static void consider(suggestion *best, const char *written, const char *key, bool for_sections) {
    int distance = tw_spelling_distance(written, key);
    if (distance < best->distance) {
        *best = (suggestion){key, distance, for_sections};
    }
}

static void consider_table(suggestion *best, const char *written, const tw_option *table) {
    for (const tw_option *option = table; option->name; option++) {
        if (!tw_word_listed(reserved, option->name) && strcmp(option->name, "method") != 0) {
            consider(best, written, option->name, table == tw_options_table());
        }
    }
}

tw_status tw_refuse_key(tw_context *context, const tw_experiment *plan, const tw_setting *setting,
                        bool in_section) {
    const char *key = setting->key;
    suggestion best = {.key = "", .distance = 3};
    if (in_section) {
        consider(&best, key, "method", true);
    }
    for (size_t i = 0; i < TW_LENGTH(own_keys); i++) {
        consider(&best, key, own_keys[i], false);
    }
    consider_table(&best, key, tw_options_table());
    consider_table(&best, key, tw_source_options());
    for (int task = 0; task < TW_TASK_COUNT; task++) {
        consider_table(&best, key, tw_tasks[task].options());
    }
    if (strcmp(key, best.key) == 0) {
        return TW_LINE_FAIL(context, &plan->outline, setting->line, "'%s' %s", key,
                            in_section          ? "belongs above the first [section]"
                            : best.for_sections ? "is used by none of the methods"
                                                : "is used by none of the tasks");
    }
    return *best.key
               ? TW_LINE_FAIL(context, &plan->outline, setting->line,
                              "there is no key '%s'; did you mean '%s'?", key, best.key)
               : TW_LINE_FAIL(context, &plan->outline, setting->line, "there is no key '%s'", key);
}

/* Fills `settings` from the keys that are `prefix` and the name of one of the table's options. */
static tw_status read_table(tw_context *context, const tw_experiment *plan, const char *prefix,
                            const tw_option *table, const tw_task *task, void *settings) {
    for (const tw_option *option = table; option->name; option++) {
        char key[2 * TW_WORD_SIZE];
        tw_format(key, sizeof key, "%s%s%s", prefix, *prefix ? "." : "", option->name);
        const tw_setting *setting = tw_word_listed(reserved, option->name) ? NULL : take(plan, key);
        if (setting) {
            TW_LINE_TRY(context, &plan->outline, setting->line,
                        tw_option_parse(context, option, setting->text, settings));
            TW_LINE_TRY(context, &plan->outline, setting->line,
                        task && task->check ? task->check(context, settings) : TW_OK);
        }
    }
    return TW_OK;
}

static tw_status read_tasks(tw_context *context, tw_experiment *plan) {
    const tw_setting *listed = take(plan, "tasks");
    plan->wanted[0] = !listed;
    for (int i = 0; listed && i < listed->count; i++) {
        int task = 0;
        while (task < TW_TASK_COUNT && strcmp(tw_tasks[task].name, listed->values[i]) != 0) {
            task++;
        }
        if (task == TW_TASK_COUNT) {
            return TW_LINE_FAIL(
                context, &plan->outline, listed->line,
                "there is no task '%s'; choose from classify, links, reconstruct, cluster",
                listed->values[i]);
        }
        plan->wanted[task] = true;
    }
    for (int i = 0; i < TW_TASK_COUNT; i++) {
        const tw_task *task = &tw_tasks[i];
        if (plan->wanted[i]) {
            tw_option_defaults(task->options(), &plan->settings[i]);
            TW_TRY(read_table(context, plan, "", task->options(), task, &plan->settings[i]));
            TW_TRY(
                read_table(context, plan, task->name, task->options(), task, &plan->settings[i]));
        }
    }
    return TW_OK;
}

static tw_status read_scores(tw_context *context, tw_experiment *plan) {
    const tw_setting *listed = take(plan, "scores");
    for (int i = 0; listed && i < listed->count; i++) {
        const char *score = listed->values[i];
        int task = 0;
        while (task < TW_TASK_COUNT &&
               !(plan->wanted[task] && tw_word_listed(tw_tasks[task].scores, score))) {
            task++;
        }
        if (task == TW_TASK_COUNT) {
            return TW_LINE_FAIL(context, &plan->outline, listed->line,
                                "none of the tasks gives the score '%s'", score);
        }
        const char *earlier = plan->shown_scores[task];
        plan->shown_scores[task] =
            tw_pool_format(&plan->pool, "%s %s", earlier ? earlier : "", score);
    }
    return tw_pool_check(context, &plan->pool);
}

static tw_status read_seeds(tw_context *context, tw_experiment *plan) {
    const tw_setting *listed = take(plan, "seeds");
    plan->seed_count = listed ? listed->count : 1;
    plan->seeds = TW_NEW(&plan->pool, uint64_t, plan->seed_count);
    TW_TRY(tw_pool_check(context, &plan->pool));
    plan->seeds[0] = tw_options_initial().seed;
    for (int i = 0; listed && i < listed->count; i++) {
        TW_LINE_TRY(context, &plan->outline, listed->line,
                    tw_option_parse(context, &(tw_option){.name = "seed", .kind = TW_SEED},
                                    listed->values[i], &plan->seeds[i]));
    }
    return TW_OK;
}

static tw_status read_methods(tw_context *context, tw_experiment *plan) {
    const tw_setting *listed = take(plan, "methods");
    for (int i = 0; listed && i < listed->count; i++) {
        TW_TRY(tw_add_variants(context, plan,
                               &(tw_section){.name = listed->values[i], .line = listed->line}));
    }
    for (int i = 1; i < plan->outline.count; i++) {
        TW_TRY(tw_add_variants(context, plan, &plan->outline.sections[i]));
    }
    return TW_OK;
}

static tw_status check_whole(tw_context *context, tw_experiment *plan) {
    const tw_setting *reference = take(plan, "reference");
    const tw_section *top = plan->outline.sections;
    for (int i = 0; i < top->count; i++) {
        if (!top->settings[i].used) {
            return tw_refuse_key(context, plan, &top->settings[i], false);
        }
    }
    if (!plan->corpora || plan->labels.count == 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "%s names no %s", plan->outline.name,
                       plan->corpora ? "method: add 'methods = ...' or a [section]"
                                     : "corpus: add 'corpora = ...' at the top");
    }
    plan->reference = reference ? reference->text : NULL;
    if (reference && tw_names_find(&plan->labels, reference->text, strlen(reference->text)) < 0) {
        return TW_LINE_FAIL(context, &plan->outline, reference->line,
                            "no row is named '%s'; the first is '%s'", reference->text,
                            tw_name(&plan->labels, 0));
    }
    return TW_OK;
}

static tw_status read_plan(tw_context *context, tw_input *input, tw_experiment *plan) {
    TW_TRY(tw_outline_read(context, &plan->pool, input, &plan->outline));
    plan->corpora = take(plan, "corpora");
    TW_TRY(read_table(context, plan, "", tw_source_options(), NULL, &plan->source));
    TW_TRY(read_tasks(context, plan));
    TW_TRY(read_scores(context, plan));
    TW_TRY(read_seeds(context, plan));
    TW_TRY(read_methods(context, plan));
    return check_whole(context, plan);
}

tw_status tw_experiment_read(tw_context *context, const char *path, tw_experiment **experiment) {
    TW_SCRATCH(scratch);
    TW_INPUT(input);
    TW_TRY(tw_input_open(context, &input, path));
    tw_experiment *plan = TW_NEW(&scratch, tw_experiment, 1);
    TW_TRY(tw_pool_check(context, &scratch));
    tw_pool_adopt(&plan->pool, &scratch);
    tw_status status = read_plan(context, &input, plan);
    if (status == TW_OK) {
        *experiment = plan;
    } else {
        tw_experiment_free(plan);
    }
    return status;
}

void tw_experiment_free(tw_experiment *experiment) {
    if (experiment) {
        tw_pool_free(&experiment->pool);
    }
}
