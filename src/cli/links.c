#include "cli/scores.h"

static tw_status run(cli_call *call) {
    CLI_TRY(cli_read_corpus(call, call->arguments[0]));
    tw_scores *scores = NULL;
    CLI_TRY(tw_links(&call->context, call->network, call->options, call->settings, &scores));
    return cli_report_record(call, scores);
}

const cli_command cli_links_command = {
    .name = "links",
    .summary = "score a method by how well it predicts hidden edges",
    .usage = "CORPUS [--method M] [--keep SHARE]",
    .description =
        "Hides edges in both directions, trains on the rest, and pairs each hidden edge with two "
        "nodes that are not linked. Prints how well cosines tell them apart: the area under the "
        "ROC curve and the average precision.",
    .example = "textwalk links corpora/example --method fused --keep 0.55",
    .max_arguments = 1,
    .groups = CLI_READS | CLI_TRAINS | CLI_REPORTS,
    .options = tw_links_options,
    .settings_size = sizeof(tw_links_settings),
    .run = run};
