#include "cli/cli.h"

#include <textwalk/generate.h>

static tw_status run(cli_call *call) {
    CLI_TRY(tw_generate(&call->context, call->settings, &call->network));
    for (int i = 0; i < call->output_count; i++) {
        CLI_TRY(tw_network_write_folder(&call->context, call->network, call->outputs[i]));
    }
    return TW_OK;
}

const cli_command cli_generate_command = {
    .name = "generate",
    .summary = "make a synthetic corpus of any size",
    .usage = "[--nodes N] [--edges M] [--classes K] -o DIR",
    .description = "Writes a corpus folder with skewed degrees, words that follow Zipf's law, and "
                   "planted classes that show in both the links and the words.",
    .example = "textwalk generate --nodes 2000 --edges 10000 --classes 4 -o synthetic",
    .groups = CLI_WRITES,
    .options = tw_generate_options,
    .settings_size = sizeof(tw_generate_settings),
    .run = run};
