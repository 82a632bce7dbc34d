#include "cli/scores.h"

static tw_status run(cli_call *call) {
    CLI_TRY(tw_vectors_read(&call->context, call->arguments[0], &call->vectors));
    CLI_TRY(cli_read_corpus(call, call->arguments[1]));
    tw_scores *scores = NULL;
    CLI_TRY(tw_reconstruct(&call->context, call->vectors, call->network, call->settings, &scores));
    return cli_report_record(call, scores);
}

const cli_command cli_reconstruct_command = {
    .name = "reconstruct",
    .summary = "score vectors by how near they put a node's neighbours",
    .usage = "VECTORS CORPUS",
    .description =
        "For each node with edges, ranks every other node by cosine. Prints the mean average "
        "precision of its neighbours in that ranking, and their share of the first k.",
    .example = "textwalk reconstruct example.npy corpora/example --top 1,5",
    .min_arguments = 1,
    .max_arguments = 2,
    .groups = CLI_READS | CLI_REPORTS,
    .options = tw_reconstruct_options,
    .settings_size = sizeof(tw_reconstruct_settings),
    .run = run};
