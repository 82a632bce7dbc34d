#include "cli/cli.h"

static tw_status run(cli_call *call) {
    CLI_TRY(cli_read_corpus(call, call->arguments[0]));
    CLI_TRY(tw_train(&call->context, call->network, call->options, &call->model));
    for (int i = 0; i < call->output_count; i++) {
        CLI_TRY(tw_vectors_write(&call->context, tw_model_vectors(call->model), call->outputs[i]));
    }
    return TW_OK;
}

const cli_command cli_train_command = {
    .name = "train",
    .summary = "learn one vector for every node",
    .usage = "CORPUS [--method M] -o OUT...",
    .description = "Learns one vector for every node of CORPUS, a folder or a graph file.",
    .example = "textwalk train corpora/example --method fused -o example.npy",
    .max_arguments = 1,
    .groups = CLI_READS | CLI_TRAINS | CLI_WRITES,
    .run = run};
