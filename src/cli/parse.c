#include "cli/cli.h"

#include <string.h>

static const tw_option general_options[] = {
    {"threads", 0, TW_INTEGER, offsetof(cli_call, context.threads), "N", NULL, 1, 1024,
     "threads to use; by default every processor, up to 64. Results do not depend on it"},
    {"quiet", 0, TW_FLAG, offsetof(cli_call, quiet), NULL, NULL, 0, 0,
     "print no progress and no notes"},
    {"help", 'h', TW_FLAG, offsetof(cli_call, help), NULL, NULL, 0, 0, "show this help"},
    {0}};

static const tw_option report_options[] = {
    {"json", 0, TW_FLAG, offsetof(cli_call, json), NULL, NULL, 0, 0, "print one JSON value"}, {0}};

static const tw_option write_options[] = {
    {"output", 'o', TW_STRING, 0, "PATH", NULL, 0, 0, "where to write"}, {0}};

int cli_tables(const cli_command *command, cli_table tables[CLI_MAX_TABLES]) {
    const cli_table all[CLI_MAX_TABLES] = {
        {"Options", command->groups & CLI_WRITES ? write_options : NULL},
        {"Options", command->options ? command->options() : NULL},
        {"Options", command->groups & CLI_REPORTS ? report_options : NULL},
        {"Options", general_options},
        {"Training", command->groups & CLI_TRAINS ? tw_options_table() : NULL},
        {"Reading", command->groups & CLI_READS ? tw_source_options() : NULL}};
    int count = 0;
    for (int i = 0; i < CLI_MAX_TABLES; i++) {
        if (all[i].options) {
            tables[count++] = all[i];
        }
    }
    return count;
}

typedef struct match {
    const tw_option *table;
    const tw_option *option;
    int distance;
} match;

/* The option with that letter, or else the one whose name is closest. */
static match closest_option(const cli_command *command, char letter, const char *name) {
    cli_table tables[CLI_MAX_TABLES];
    int count = cli_tables(command, tables);
    match best = {general_options, general_options, 1000};
    for (int i = 0; i < count; i++) {
        for (const tw_option *option = tables[i].options; option->name; option++) {
            int distance = tw_spelling_distance(name, option->name);
            if (letter && option->letter == letter) {
                distance = 0;
            } else if (distance > 2 && strlen(name) > 2 && strstr(option->name, name)) {
                distance = 2;
            }
            if (distance < best.distance) {
                best = (match){tables[i].options, option, distance};
            }
        }
    }
    return best;
}

static tw_status store(cli_call *call, match found, const char *value) {
    if (found.table == tw_options_table()) {
        return tw_options_set(&call->context, call->options, found.option->name, value);
    }
    if (found.table == write_options) {
        if (call->output_count == CLI_MAX_OUTPUTS) {
            return cli_fail(call, TW_BAD_ARGUMENT, "-o may be given %d times", CLI_MAX_OUTPUTS);
        }
        call->outputs[call->output_count++] = value;
        return TW_OK;
    }
    void *settings = call->settings;
    if (found.table == tw_source_options()) {
        settings = &call->source;
    } else if (found.table == general_options || found.table == report_options) {
        settings = call;
    }
    /* The second of two files would silently replace the first. */
    if (found.option->kind == TW_STRING && !found.option->initial &&
        *tw_option_format(found.option, settings, (char[TW_OPTION_TEXT_SIZE]){0})) {
        return cli_fail(call, TW_BAD_ARGUMENT, "--%s is given twice", found.option->name);
    }
    return tw_option_parse(&call->context, found.option, value, settings);
}

/* Takes --name, --no-name, --name=value, --name value, -x, -xvalue and -x value. */
static tw_status parse_option(cli_call *call, const char *word, const char *next, int *used) {
    bool is_long = word[1] == '-';
    const char *start = word + 1 + is_long;
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    const char *rest = is_long ? start + strcspn(start, "=") : start + 1;
    const char *value = *rest == '\0' ? NULL : rest + (*rest == '=');
    match found = closest_option(call->command, (char)(is_long ? 0 : *start), name);
    if (found.distance > 0 && !value && strncmp(name, "no-", 3) == 0) {
        match negated = closest_option(call->command, '\0', name + 3);
        if (negated.distance == 0 && negated.option->kind == TW_FLAG) {
            return store(call, negated, "no");
        }
    }
    if (found.distance > 0 || (!is_long && found.option->letter != *start)) {
        bool close = found.distance <= 2 && strlen(name) > 2;
        return cli_fail(call, TW_BAD_ARGUMENT, "%s has no option %s%s%s%s%s", call->command->name,
                        is_long ? "--" : "-", name, close ? "; did you mean --" : "",
                        close ? found.option->name : "", close ? "?" : "");
    }
    if (!value && found.option->kind == TW_FLAG) {
        value = "yes";
    } else if (!value) {
        if (!next) {
            return cli_fail(call, TW_BAD_ARGUMENT, "%s needs a value", word);
        }
        value = next;
        ++*used;
    }
    return store(call, found, value);
}

tw_status cli_parse(cli_call *call, int count, char **words) {
    const cli_command *command = call->command;
    tw_option_defaults(command->options ? command->options() : NULL, call->settings);
    tw_option_defaults(tw_source_options(), &call->source);
    bool options_ended = false;
    for (int i = 0; i < count && !call->help; i++) {
        if (options_ended || words[i][0] != '-' || words[i][1] == '\0') {
            call->arguments[call->argument_count++] = words[i];
        } else if (strcmp(words[i], "--") == 0) {
            options_ended = true;
        } else {
            CLI_TRY(parse_option(call, words[i], words[i + 1], &i));
        }
    }
    if (call->help) {
        return TW_OK;
    }
    if (call->argument_count > command->max_arguments) {
        return cli_fail(call, TW_BAD_ARGUMENT, "unexpected '%s'; usage: textwalk %s %s",
                        call->arguments[command->max_arguments], command->name, command->usage);
    }
    if (call->argument_count < command->min_arguments ||
        (command->groups & CLI_WRITES && call->output_count == 0)) {
        return cli_fail(call, TW_BAD_ARGUMENT, "usage: textwalk %s %s", command->name,
                        command->usage);
    }
    return tw_options_check(&call->context, call->options);
}
