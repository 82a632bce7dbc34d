#include "cli/cli.h"

void cli_print_overview(void) {
    printf("Usage: textwalk COMMAND [OPTION]...\n\n");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("  %-20s %s\n", (*command)->name, (*command)->summary);
    }
}

void cli_print_help(const cli_command *command) {
    printf("Usage: textwalk %s %s\n\n%s\n\n", command->name, command->usage, command->description);
    cli_table tables[CLI_MAX_TABLES];
    int count = cli_tables(command, tables);
    for (int i = 0; i < count; i++) {
        for (const tw_option *option = tables[i].options; option->name; option++) {
            printf("  --%-20s %s\n", option->name, option->help);
        }
    }
    printf("\nExample:\n  %s\n", command->example);
}
