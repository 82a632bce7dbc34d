#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const cli_command *const cli_commands[] = {
#define COMMAND(name) &cli_##name##_command,
#include "cli/commands.def"
    NULL};

/* How many of the words spell the command's name: 0 if they do not. */
static int words_naming(const cli_command *command, int count, char **words) {
    size_t first = strcspn(command->name, " ");
    if (strlen(words[0]) != first || strncmp(words[0], command->name, first) != 0) {
        return 0;
    }
    if (command->name[first] == '\0') {
        return 1;
    }
    return count > 1 && strcmp(words[1], command->name + first + 1) == 0 ? 2 : 0;
}

static tw_status unknown_command(cli_call *call, const char *word) {
    const char *closest = NULL;
    int best = 3;
    for (const cli_command *const *command = cli_commands; *command; command++) {
        int distance = tw_spelling_distance(word, (*command)->name);
        if (strncmp(word, (*command)->name, strlen(word)) == 0) {
            distance = 0;
        }
        if (distance < best) {
            best = distance;
            closest = (*command)->name;
        }
    }
    return closest ? cli_fail(call, TW_BAD_ARGUMENT, "there is no command '%s'; did you mean '%s'?",
                              word, closest)
                   : cli_fail(call, TW_BAD_ARGUMENT, "there is no command '%s'", word);
}

static tw_status run_command(cli_call *call, int count, char **words) {
    call->arguments = calloc(count + 1, sizeof *call->arguments);
    call->settings = calloc(call->command->settings_size + 1, 1);
    if (!call->arguments || !call->settings) {
        return cli_fail(call, TW_NO_MEMORY, "out of memory");
    }
    CLI_TRY(tw_options_new(&call->context, &call->options));
    CLI_TRY(cli_parse(call, count, words));
    if (call->help) {
        cli_print_help(call->command);
        return TW_OK;
    }
    CLI_TRY(cli_join_team(call));
    CLI_TRY(cli_check_outputs(call));
    cli_watch(call);
    return call->command->run(call);
}

static tw_status dispatch(cli_call *call, int count, char **words) {
    if (count == 0) {
        cli_print_overview();
        return cli_fail(call, TW_BAD_ARGUMENT, "name a command");
    }
    if (strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0) {
        cli_print_overview();
        return TW_OK;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("textwalk %s\n", tw_version());
        return TW_OK;
    }
    for (const cli_command *const *command = cli_commands; *command; command++) {
        int used = words_naming(*command, count, words);
        if (used > 0) {
            call->command = *command;
            return run_command(call, count - used, words + used);
        }
    }
    return unknown_command(call, words[0]);
}

int main(int argc, char **argv) {
    /* A closed pipe or a file-size limit then fails the write, which is reported like any other. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    cli_call call = {0};
    tw_status status = dispatch(&call, argc - 1, argv + 1);
    cli_clear_progress();
    if (status == TW_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        status = cli_fail(&call, TW_IO_FAILED, "cannot write standard output: %s", strerror(errno));
    }
    if (status != TW_OK) {
        /* If every rank has failed alike, the first ends the job before the others repeat it. */
        sleep(cli_is_leader(&call) ? 0 : 2);
        (void)fprintf(stderr, "textwalk: %s\n", call.context.message);
    }
    if (status == TW_BAD_ARGUMENT) {
        (void)fprintf(stderr, "Try 'textwalk %s%s--help'.\n",
                      call.command ? call.command->name : "", call.command ? " " : "");
    }
    tw_vectors_free(call.vectors);
    tw_model_free(call.model);
    tw_network_free(call.network);
    tw_options_free(call.options);
    free(call.settings);
    free(call.arguments);
    int exit_status = status == TW_OK ? 0 : status == TW_BAD_ARGUMENT ? 2 : 1;
    cli_leave_team(&call, exit_status);
    if (status != TW_OK && cli_stop_signal()) {
        /* Dying of the signal tells a calling shell to stop its loop too. */
        (void)raise(cli_stop_signal());
    }
    return exit_status;
}
