#include "cli/scores.h"

static tw_status run(cli_call *call) {
    if (!cli_has_labels(call)) {
        return cli_fail(call, TW_BAD_ARGUMENT, "classify needs --labels, a file or a corpus");
    }
    CLI_TRY(tw_vectors_read(&call->context, call->arguments[0], &call->vectors));
    CLI_TRY(cli_read_labels(call));
    tw_scores *scores = NULL;
    CLI_TRY(tw_classify(&call->context, call->vectors, call->network, call->settings, &scores));
    return cli_report_records(call, scores);
}

const cli_command cli_classify_command = {
    .name = "classify",
    .summary = "score vectors by how well they predict labels",
    .usage = "VECTORS --labels FILE|CORPUS",
    .description =
        "Trains a linear SVM on a random share of the labelled nodes and tests it on the rest. "
        "Prints the mean and standard deviation of each score for each ratio. If a node has "
        "several labels, it uses logistic regression, and scores both the top k classes of a node "
        "with k labels and those above a probability of one half.",
    .example = "textwalk classify example.npy --labels corpora/example --ratios 0.1,0.5",
    .min_arguments = 1,
    .max_arguments = 2,
    .groups = CLI_READS | CLI_REPORTS,
    .options = tw_classify_options,
    .settings_size = sizeof(tw_classify_settings),
    .run = run};
