/* What --help and the man page say. All of it comes from the tables that the parser reads. */
#include "cli/cli.h"
#include "cli/layout.h"

#include <string.h>

typedef struct phrase {
    char text[2048];
} phrase;

__attribute__((format(printf, 2, 3))) static void append(phrase *to, const char *format, ...) {
    size_t used = strlen(to->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(to->text + used, sizeof to->text - used, format, arguments);
    va_end(arguments);
}

static bool has_default(int method, const tw_option *option, const char *value) {
    char space[TW_OPTION_TEXT_SIZE];
    const char *own = tw_method_default(method, option->name, space);
    return own && strcmp(own, value) == 0;
}

/* Lists the methods whose default is `value`, and returns the first of them. */
static int name_methods(const tw_option *option, const char *value, phrase *names) {
    int first = -1;
    bool all = true;
    for (int method = 0; tw_method_name(method); method++) {
        if (has_default(method, option, value)) {
            append(names, "%s%s", first < 0 ? " for " : ", ", tw_method_name(method));
            first = first < 0 ? method : first;
        } else {
            all = false;
        }
    }
    if (all) {
        names->text[0] = '\0';
    }
    return first;
}

/* Such as "[10 for fused, doc2vec; 20 for tadw]". Any other method refuses the option. */
static void append_method_defaults(phrase *meaning, const tw_option *option) {
    phrase groups = {""};
    for (int method = 0; tw_method_name(method); method++) {
        char space[TW_OPTION_TEXT_SIZE];
        const char *value = tw_method_default(method, option->name, space);
        phrase names = {""};
        if (value && name_methods(option, value, &names) == method) {
            append(&groups, "%s%s%s", groups.text[0] ? "; " : "", value, names.text);
        }
    }
    if (groups.text[0]) {
        append(meaning, " [%s]", groups.text);
    }
}

static void show_option(const cli_layout *layout, const tw_option *option, bool training) {
    phrase term = {""};
    phrase meaning = {""};
    bool has_initial = option->initial && option->initial[0];
    bool is_flag = option->kind == TW_FLAG;
    if (option->letter) {
        append(&term, "-%c, ", option->letter);
    }
    append(&term, "%s--%s%s", option->letter ? "" : "    ", is_flag && has_initial ? "[no-]" : "",
           option->name);
    if (!is_flag) {
        append(&term, " %s", option->values);
    }
    append(&meaning, "%s", option->help);
    if (training) {
        append_method_defaults(&meaning, option);
    } else if (has_initial) {
        append(&meaning, " [%s]", option->initial);
    }
    layout->entry(term.text, meaning.text);
}

static void show_options(const cli_layout *layout, const tw_option *table) {
    for (const tw_option *option = table; option->name; option++) {
        show_option(layout, option, table == tw_options_table());
    }
}

static void show_methods(const cli_layout *layout) {
    layout->heading("Methods");
    for (int method = 0; tw_method_name(method); method++) {
        layout->entry(tw_method_name(method), tw_method_summary(method));
    }
}

void cli_print_overview(void) {
    const cli_layout *layout = &cli_terminal_layout;
    printf("Usage: textwalk COMMAND [OPTION]...\n");
    layout->paragraph("Learns one vector for each node of a network whose nodes carry text, and "
                      "scores, searches and plots the result.");
    layout->heading("Commands");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        layout->entry((*command)->name, (*command)->summary);
    }
    layout->paragraph("'textwalk help COMMAND' shows a command's options and an example.\n"
                      "'textwalk --version' shows the version.");
}

void cli_print_help(const cli_command *command) {
    const cli_layout *layout = &cli_terminal_layout;
    printf("Usage: textwalk %s %s\n", command->name, command->usage);
    layout->paragraph(command->description);
    layout->heading("Example");
    layout->commands(command->example);
    if (command->groups & CLI_TRAINS) {
        show_methods(layout);
    }
    cli_table tables[CLI_MAX_TABLES];
    int count = cli_tables(command, tables);
    for (int i = 0; i < count; i++) {
        if (i == 0 || strcmp(tables[i].title, tables[i - 1].title) != 0) {
            layout->heading(tables[i].title);
        }
        show_options(layout, tables[i].options);
    }
    if (command->groups & CLI_TRAINS) {
        layout->paragraph("Defaults stand in brackets. Where they name methods, only those take "
                          "the option.");
    }
}

static bool among(const tw_option *table, const cli_table *tables, int count) {
    while (count > 0 && tables[count - 1].options != table) {
        count--;
    }
    return count > 0;
}

/* Tables that many commands share stand once, after the commands. */
static void print_manual(void) {
    const cli_layout *layout = &cli_roff_layout;
    cli_table shared[CLI_MAX_TABLES];
    int shared_count = cli_tables(&(cli_command){.groups = CLI_READS | CLI_TRAINS}, shared);
    printf(".SH COMMANDS\n");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        phrase usage = {""};
        append(&usage, "textwalk %s %s", (*command)->name, (*command)->usage);
        layout->heading((*command)->name);
        layout->entry(usage.text, (*command)->description);
        layout->commands((*command)->example);
        cli_table tables[CLI_MAX_TABLES];
        int count = cli_tables(*command, tables);
        for (int i = 0; i < count; i++) {
            if (!among(tables[i].options, shared, shared_count)) {
                show_options(layout, tables[i].options);
            } else if (tables[i].options != shared[0].options) {
                phrase pointer = {""};
                append(&pointer, "It takes the %s options below.", tables[i].title);
                layout->paragraph(pointer.text);
            }
        }
    }
    printf(".SH OPTIONS\n");
    for (int i = 0; i < shared_count; i++) {
        layout->heading(i == 0 ? "Every command" : shared[i].title);
        show_options(layout, shared[i].options);
    }
    show_methods(layout);
}

static const tw_option *help_options(void) {
    static const tw_option table[] = {{"roff", 0, TW_FLAG, 0, NULL, NULL, 0, 0,
                                       "describe every command, as source for the man page"},
                                      {0}};
    return table;
}

/* A first word alone, such as "keyphrases", stands for every command that begins with it. */
static tw_status show_named(cli_call *call) {
    phrase name = {""};
    for (int i = 0; i < call->argument_count; i++) {
        append(&name, "%s%s", i > 0 ? " " : "", call->arguments[i]);
    }
    size_t length = strlen(name.text);
    int shown = 0;
    for (const cli_command *const *command = cli_commands; *command; command++) {
        const char *own = (*command)->name;
        if (strncmp(own, name.text, length) == 0 && (own[length] == '\0' || own[length] == ' ')) {
            printf("%s", shown++ > 0 ? "\n" : "");
            cli_print_help(*command);
        }
    }
    return shown > 0 ? TW_OK
                     : cli_fail(call, TW_BAD_ARGUMENT,
                                "there is no command '%s'; 'textwalk help' lists them", name.text);
}

static tw_status run(cli_call *call) {
    const bool *roff = call->settings;
    if (*roff) {
        print_manual();
    } else if (call->argument_count == 0) {
        cli_print_overview();
    } else {
        return show_named(call);
    }
    return TW_OK;
}

const cli_command cli_help_command = {
    .name = "help",
    .summary = "explain a command",
    .usage = "[COMMAND]",
    .description = "Lists the commands, or shows the options of one, with an example.",
    .example = "textwalk help train",
    .max_arguments = 2,
    .options = help_options,
    .settings_size = sizeof(bool),
    .run = run};
