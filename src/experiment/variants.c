/* From a section of the file to the methods and options that it stands for. */
#include "experiment/plan.h"

#include "base/number.h"
#include "method/method.h"

#include <math.h>
#include <string.h>

enum { MAX_VARIANTS = 500 };

/* The settings that apply to one section, each at one of its values. */
typedef struct grid {
    const tw_section *section;
    const char *method;
    int count;
    const tw_setting *settings[TW_OPTION_COUNT];
    int chosen[TW_OPTION_COUNT];
} grid;

static bool takes(const char *method, const char *option) {
    return strcmp(method, TW_TFIDF) == 0 ? tw_word_listed(TW_TEXT_OPTIONS, option)
                                         : tw_method_takes(method, option);
}

static bool is_grid_option(const char *key) {
    return tw_option_find(tw_options_table(), key) && !tw_word_listed("method seed", key);
}

static tw_status choose_method(tw_context *context, const tw_experiment *plan, grid *options) {
    const tw_setting *named = tw_section_find(options->section, "method");
    options->method = named ? named->text : options->section->name;
    if (strcmp(options->method, TW_TFIDF) == 0) {
        return TW_OK;
    }
    tw_options unused = tw_options_initial();
    if (tw_options_resolve(context, &unused, options->method, &unused) != TW_OK) {
        return TW_LINE_FAIL(context, &plan->outline, named ? named->line : options->section->line,
                            "%s, " TW_TFIDF "%s", context->message,
                            named ? "" : "; a section with a name of its own needs 'method ='");
    }
    return TW_OK;
}

static tw_status gather_settings(tw_context *context, const tw_experiment *plan, grid *options) {
    const tw_section *section = options->section;
    for (int i = 0; i < section->count; i++) {
        const tw_setting *own = &section->settings[i];
        if (strcmp(own->key, "method") == 0) {
            continue;
        }
        if (!is_grid_option(own->key)) {
            return tw_refuse_key(context, plan, own, true);
        }
        if (!takes(options->method, own->key)) {
            return TW_LINE_FAIL(context, &plan->outline, own->line,
                                "the method %s does not use '%s'", options->method, own->key);
        }
        options->settings[options->count++] = own;
    }
    const tw_section *top = plan->outline.sections;
    for (int i = 0; i < top->count; i++) {
        tw_setting *shared = &top->settings[i];
        if (is_grid_option(shared->key) && takes(options->method, shared->key)) {
            shared->used = true;
            if (!tw_section_find(section, shared->key)) {
                options->settings[options->count++] = shared;
            }
        }
    }
    return TW_OK;
}

/* "name (a=1, b=2)", of the settings with several values other than `left_out`. */
static const char *label_of(tw_pool *pool, const grid *options, const char *left_out) {
    TW_SCRATCH(scratch);
    const char *list = "";
    for (int i = 0; i < options->count && list; i++) {
        const tw_setting *setting = options->settings[i];
        if (setting->count > 1 && strcmp(setting->key, left_out) != 0) {
            list = tw_pool_format(&scratch, "%s%s%s=%s", list, *list ? ", " : "", setting->key,
                                  setting->values[options->chosen[i]]);
        }
    }
    pool->failed |= !list;
    return list && *list ? tw_pool_format(pool, "%s (%s)", options->section->name, list)
                         : options->section->name;
}

static tw_status set_options(tw_context *context, tw_experiment *plan, const grid *options,
                             tw_variant *variant) {
    for (int i = 0; i < options->count; i++) {
        const tw_setting *setting = options->settings[i];
        const char *value = setting->values[options->chosen[i]];
        TW_LINE_TRY(context, &plan->outline, setting->line,
                    tw_options_set(context, &variant->options, setting->key, value));
        tw_option_kind kind = tw_option_find(tw_options_table(), setting->key)->kind;
        if (setting->count > 1 && (kind == TW_INTEGER || kind == TW_REAL) &&
            (!plan->axis || strcmp(plan->axis, setting->key) == 0)) {
            plan->axis = setting->key;
            tw_parse_real(value, &variant->position);
        }
    }
    TW_LINE_TRY(context, &plan->outline, options->section->line,
                variant->is_tfidf ? tw_options_set(context, &variant->options, "method", TW_TFIDF)
                                  : tw_options_resolve(context, &variant->options, options->method,
                                                       &variant->options));
    return TW_OK;
}

static tw_status add_variant(tw_context *context, tw_experiment *plan, const grid *options) {
    int number = plan->labels.count;
    if (number == MAX_VARIANTS) {
        return TW_LINE_FAIL(context, &plan->outline, options->section->line,
                            "the methods and their grids make more than %d rows", MAX_VARIANTS);
    }
    tw_variant variant = {.position = NAN,
                          .is_tfidf = strcmp(options->method, TW_TFIDF) == 0,
                          .options = tw_options_initial()};
    TW_TRY(set_options(context, plan, options, &variant));
    variant.label = label_of(&plan->pool, options, "");
    variant.series = label_of(&plan->pool, options, plan->axis ? plan->axis : "");
    if (plan->pool.failed ||
        !TW_RESERVE(&plan->pool, plan->variants, plan->variant_capacity, number + 1)) {
        return tw_out_of_memory(context);
    }
    plan->variants[number] = variant;
    if (tw_names_add(&plan->pool, &plan->labels, variant.label, strlen(variant.label)) != number) {
        TW_TRY(tw_pool_check(context, &plan->pool));
        return TW_LINE_FAIL(context, &plan->outline, options->section->line,
                            "two methods are named '%s'", variant.label);
    }
    return TW_OK;
}

/* Like an odometer. False after the last combination. */
static bool advance(grid *options) {
    for (int i = options->count - 1; i >= 0; i--) {
        if (++options->chosen[i] < options->settings[i]->count) {
            return true;
        }
        options->chosen[i] = 0;
    }
    return false;
}

tw_status tw_add_variants(tw_context *context, tw_experiment *plan, const tw_section *section) {
    grid options = {.section = section};
    TW_TRY(choose_method(context, plan, &options));
    TW_TRY(gather_settings(context, plan, &options));
    do {
        TW_TRY(add_variant(context, plan, &options));
    } while (advance(&options));
    return TW_OK;
}

char *tw_variant_describe(tw_pool *pool, const tw_variant *variant, uint64_t seed) {
    tw_options options = variant->options;
    options.seed = seed;
    if (!variant->is_tfidf) {
        return tw_options_describe(pool, &options);
    }
    char *list = tw_pool_format(pool, "method=" TW_TFIDF " seed=%" PRIu64, seed);
    for (const tw_option *option = tw_options_table(); option->name && list; option++) {
        char space[TW_OPTION_TEXT_SIZE];
        if (takes(TW_TFIDF, option->name)) {
            list = tw_pool_format(pool, "%s %s=%s", list, option->name,
                                  tw_option_format(option, &options, space));
        }
    }
    return list;
}
