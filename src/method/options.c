#include "method/options.h"

#include "base/number.h"
#include "method/method.h"

#include <stdlib.h>
#include <string.h>

static const tw_option table[] = {
#define OPTION(member, kind, name, letter, ...)                                                    \
    {name, letter, TW_##kind, offsetof(tw_options, member), __VA_ARGS__},
#include "method/options.def"
    {0}};

const tw_option *tw_options_table(void) {
    return table;
}

tw_options tw_options_initial(void) {
    tw_options options = {0};
    tw_option_defaults(table, &options);
    return options;
}

tw_status tw_options_new(tw_context *context, tw_options **options) {
    *options = malloc(sizeof **options);
    if (!*options) {
        return tw_out_of_memory(context);
    }
    **options = tw_options_initial();
    return TW_OK;
}

void tw_options_free(tw_options *options) {
    free(options);
}

tw_status tw_options_set(tw_context *context, tw_options *options, const char *name,
                         const char *value) {
    const tw_option *option = tw_option_find(table, name);
    if (!option) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "there is no training option '%s'", name);
    }
    TW_TRY(tw_option_parse(context, option, value, options));
    options->given[option - table] = true;
    return TW_OK;
}

bool tw_options_given(const tw_options *options, const char *name) {
    const tw_option *option = tw_option_find(table, name);
    return option && options->given[option - table];
}

tw_status tw_options_set_all(tw_context *context, tw_options *options, const char *list) {
    TW_SCRATCH(scratch);
    char *rest = tw_pool_string(&scratch, list);
    TW_TRY(tw_pool_check(context, &scratch));
    for (char *value = strsep(&rest, " "); value; value = strsep(&rest, " ")) {
        const char *name = strsep(&value, "=");
        if (*name != '\0') {
            TW_TRY(tw_options_set(context, options, name, value ? value : ""));
        }
    }
    return TW_OK;
}

/* What follows the first mention of `name` in a list of options, or NULL. */
static const char *after_mention(const char *list, const char *name) {
    size_t length = strlen(name);
    for (const char *at = strstr(list, name); at; at = strstr(at + 1, name)) {
        if ((at == list || at[-1] == ' ') && strcspn(at, " =") == length) {
            return at + length;
        }
    }
    return NULL;
}

bool tw_list_mentions(const char *list, const char *option) {
    return after_mention(list, option) != NULL;
}

static const char *default_of(const tw_method *method, const tw_option *option,
                              char space[TW_OPTION_TEXT_SIZE]) {
    const char *after = after_mention(method->options, option->name);
    if (after && *after == '=') {
        tw_format(space, TW_OPTION_TEXT_SIZE, "%.*s", (int)strcspn(after + 1, " "), after + 1);
        return space;
    }
    return after || after_mention("method dimension seed", option->name) ? option->initial : NULL;
}

const char *tw_method_default(int index, const char *option, char space[TW_OPTION_TEXT_SIZE]) {
    const tw_method *method = tw_method_at(index);
    const tw_option *row = tw_option_find(table, option);
    return method && row ? default_of(method, row, space) : NULL;
}

bool tw_method_takes(const char *method, const char *option) {
    char space[TW_OPTION_TEXT_SIZE];
    const tw_method *found = tw_method_find(method);
    const tw_option *row = tw_option_find(table, option);
    return found && row && default_of(found, row, space);
}

static tw_status unknown_method(tw_context *context, const char *name) {
    tw_explain(context, "there is no method '%s'; choose from", name);
    for (int i = 0; tw_method_name(i); i++) {
        tw_explain(context, "%s%s %s", context->message, i > 0 ? "," : "", tw_method_name(i));
    }
    return TW_BAD_ARGUMENT;
}

/* Options that count only while another has a certain value. */
static const struct dependency {
    const char *option;
    const char *needs;
    const char *value;
} dependencies[] = {{"p", "walk", "node2vec"},         {"q", "walk", "node2vec"},
                    {"bias", "walk", "biasedwalk"},    {"decay", "walk", "biasedwalk"},
                    {"negatives", "loss", "negative"}, {"dropout", "text-model", "dm"}};

/* The dependency that keeps the option from having an effect, or NULL. */
static const struct dependency *unmet(const tw_options *resolved, const char *option) {
    for (size_t i = 0; i < TW_LENGTH(dependencies); i++) {
        char space[TW_OPTION_TEXT_SIZE];
        const struct dependency *rule = &dependencies[i];
        if (strcmp(rule->option, option) == 0 &&
            strcmp(tw_option_format(tw_option_find(table, rule->needs), resolved, space),
                   rule->value) != 0) {
            return rule;
        }
    }
    return NULL;
}

/* Giving -p selects node2vec's walks, unless --walk or the method has chosen others. */
static tw_status settle_dependencies(tw_context *context, tw_options *resolved) {
    for (size_t i = 0; i < TW_LENGTH(dependencies); i++) {
        const struct dependency *rule = &dependencies[i];
        if (!tw_options_given(resolved, rule->option) || !unmet(resolved, rule->option)) {
            continue;
        }
        char space[TW_OPTION_TEXT_SIZE];
        const tw_option *needed = tw_option_find(table, rule->needs);
        if (tw_options_given(resolved, rule->needs) ||
            strcmp(tw_option_format(needed, resolved, space), needed->initial) != 0) {
            return TW_FAIL(context, TW_BAD_ARGUMENT, "--%s has no effect without --%s %s",
                           rule->option, rule->needs, rule->value);
        }
        TW_TRY(tw_options_set(context, resolved, rule->needs, rule->value));
    }
    return TW_OK;
}

tw_status tw_options_resolve(tw_context *context, const tw_options *options, const char *method,
                             tw_options *resolved) {
    const tw_method *found = tw_method_find(method);
    if (!found) {
        return unknown_method(context, method);
    }
    *resolved = *options;
    for (const tw_option *option = table; option->name; option++) {
        char space[TW_OPTION_TEXT_SIZE];
        const char *initial = default_of(found, option, space);
        bool given = options->given[option - table];
        if (given && !initial) {
            return TW_FAIL(context, TW_BAD_ARGUMENT, "the method %s does not use --%s", found->name,
                           option->name);
        }
        if (!given && initial) {
            TW_TRY(tw_option_parse(context, option, initial, resolved));
        }
    }
    TW_TRY(tw_options_set(context, resolved, "method", found->name));
    /* With one pass there is one rate, and whoever names it means it. */
    if (tw_options_given(options, "learning-rate") && !tw_options_given(options, "balance") &&
        !tw_method_takes(found->name, "text-passes")) {
        resolved->balance = false;
    }
    return settle_dependencies(context, resolved);
}

tw_status tw_options_check(tw_context *context, const tw_options *options) {
    tw_options resolved;
    return options->method[0] ? tw_options_resolve(context, options, options->method, &resolved)
                              : TW_OK;
}

char *tw_options_describe(tw_pool *pool, const tw_options *resolved) {
    size_t size = (size_t)TW_OPTION_COUNT * (TW_WORD_SIZE + TW_OPTION_TEXT_SIZE);
    char *list = TW_NEW(pool, char, size);
    int length = 0;
    for (const tw_option *option = table; list && option->name; option++) {
        char space[TW_OPTION_TEXT_SIZE];
        if (tw_method_takes(resolved->method, option->name) && !unmet(resolved, option->name)) {
            length += tw_format(list + length, size - length, "%s%s=%s", length > 0 ? " " : "",
                                option->name, tw_option_format(option, resolved, space));
        }
    }
    return list;
}

tw_text_settings tw_options_text(const tw_options *options) {
    return (tw_text_settings){.language = options->language,
                              .stem = options->stem,
                              .drop_stop_words = options->drop_stop_words,
                              .min_count = options->min_count};
}
