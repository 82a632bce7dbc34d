#include "cli/cli.h"

static tw_status run(cli_call *call) {
    CLI_TRY(cli_read_corpus(call, call->arguments[0]));
    for (int i = 0; i < call->output_count; i++) {
        CLI_TRY(tw_walks_write(&call->context, call->network, call->options, call->outputs[i]));
    }
    return TW_OK;
}

const cli_command cli_walks_command = {
    .name = "walks",
    .summary = "write the random walks themselves",
    .usage = "CORPUS [--method M] -o FILE",
    .description = "Writes the walks that training would make: one a line, with tabs between the "
                   "ids. The method is deepwalk unless one is named. FILE may be - for standard "
                   "output, and train --walks-file reads it back.",
    .example = "textwalk walks corpora/example --method node2vec -p 0.5 -q 2 -o walks.tsv",
    .max_arguments = 1,
    .groups = CLI_READS | CLI_TRAINS | CLI_WRITES,
    .run = run};
