/* What the commands share. The program uses the library's public headers only. */
#ifndef TW_CLI_CLI_H
#define TW_CLI_CLI_H

#include <textwalk/textwalk.h>

#include <jansson.h>

#define CLI_TRY(call)                                                                              \
    do {                                                                                           \
        tw_status tried_ = (call);                                                                 \
        if (tried_ != TW_OK) {                                                                     \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)

/* Groups of options that a command may take. */
enum {
    CLI_READS = 1,   /* tw_source_options */
    CLI_TRAINS = 2,  /* tw_options_table */
    CLI_REPORTS = 4, /* --json */
    CLI_WRITES = 8,  /* -o, at least once */
    CLI_SHARES = 16  /* no options, but the ranks of an MPI job share the work */
};

enum { CLI_MAX_OUTPUTS = 16 };

/* One run of a command. */
typedef struct cli_call {
    const struct cli_command *command;
    tw_context context;
    tw_team team;
    const char **arguments; /* ends with NULL */
    int argument_count;
    const char *outputs[CLI_MAX_OUTPUTS];
    int output_count;
    bool json;
    bool quiet;
    bool help;
    tw_source source;
    tw_options *options;
    void *settings; /* the command's own, with defaults filled in */
    /* Freed after the command, so that it can return early. */
    tw_network *network;
    tw_model *model;
    tw_vectors *vectors;
} cli_call;

typedef struct cli_command {
    const char *name; /* may be two words */
    const char *summary;
    const char *usage; /* what follows the name, such as "CORPUS -o OUT" */
    const char *description;
    const char *example;
    int min_arguments;
    int max_arguments;
    unsigned groups;
    const tw_option *(*options)(void); /* the command's own table, or NULL */
    size_t settings_size;
    /* TW_BAD_ARGUMENT becomes exit status 2, any other failure 1. */
    tw_status (*run)(cli_call *call);
} cli_command;

#define COMMAND(name) extern const cli_command cli_##name##_command;
#include "cli/commands.def"

/* Ends with NULL. */
extern const cli_command *const cli_commands[];

/* parse.c */
typedef struct cli_table {
    const char *title;
    const tw_option *options;
} cli_table;
enum { CLI_MAX_TABLES = 6 };
/* Every table of options that the command takes. Returns how many. */
int cli_tables(const cli_command *command, cli_table tables[CLI_MAX_TABLES]);
tw_status cli_parse(cli_call *call, int count, char **words);

/* help.c */
void cli_print_overview(void);
void cli_print_help(const cli_command *command);

/* messages.c */
__attribute__((format(printf, 3, 4))) tw_status cli_fail(cli_call *call, tw_status status,
                                                         const char *format, ...);
/* A line on standard error, unless --quiet. */
__attribute__((format(printf, 2, 3))) void cli_note(const cli_call *call, const char *format, ...);
/* Installs the progress bar, and turns Ctrl-C into cancellation. */
void cli_watch(cli_call *call);
void cli_clear_progress(void);
/* The signal that asked the program to stop, or 0. */
int cli_stop_signal(void);

/* report.c: prints an object, or an array of flat records, as JSON or as text. Takes the
 * reference; NULL counts as out of memory. */
tw_status cli_report(cli_call *call, json_t *value);

/* corpus.c: reads `path` (may be NULL) with the reading options into call->network, and says
 * what was read. */
tw_status cli_read_corpus(cli_call *call, const char *path);

/* outputs.c: before any work, checks that each -o can be written and is no input. */
tw_status cli_check_outputs(cli_call *call);

/* results.c */
bool cli_is_model_path(const char *path);
/* Whether each -o has a known format, which can hold the ids of `network` unless that is NULL. */
tw_status cli_check_formats(cli_call *call, bool models, const tw_network *network);
tw_status cli_write_results(cli_call *call, const tw_model *model, const tw_vectors *vectors);

/* team.c */
tw_status cli_join_team(cli_call *call);
bool cli_is_leader(const cli_call *call);
/* After a failure this ends every rank, and does not return. */
void cli_leave_team(const cli_call *call, int exit_status);

#endif
