#include "cli/cli.h"

static tw_status run(cli_call *call) {
    CLI_TRY(cli_read_corpus(call, call->arguments[0]));
    tw_summary read;
    CLI_TRY(tw_network_summary(&call->context, call->network, &read));
    /* A corpus that the method cannot learn from is still worth describing. */
    double peak = 0;
    tw_status predicted = tw_predict_memory(&call->context, call->network, call->options, &peak);
    if (predicted == TW_BAD_INPUT) {
        cli_note(call, "cannot predict memory: %s", call->context.message);
    } else {
        CLI_TRY(predicted);
    }
    const struct {
        const char *name;
        json_int_t value;
    } counts[] = {{"nodes", read.nodes},
                  {"edges", read.edges},
                  {"self_loops", read.self_loops},
                  {"nodes_with_text", read.nodes_with_text},
                  {"labelled_nodes", read.labelled_nodes},
                  {"classes", read.classes},
                  {"isolated_nodes", read.isolated_nodes},
                  {"largest_degree", read.largest_degree},
                  {"text_bytes", read.text_bytes},
                  {"repeated_edges", read.repeated_edges},
                  {"zero_weight_edges", read.zero_weight_edges},
                  {"skipped_lines", read.skipped_lines}};
    json_t *report = json_object();
    int failed = 0;
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        failed |= json_object_set_new(report, counts[i].name, json_integer(counts[i].value));
    }
    failed |= json_object_set_new(report, "directed", json_boolean(read.directed));
    failed |= json_object_set_new(report, "weighted", json_boolean(read.weighted));
    failed |=
        json_object_set_new(report, "predicted_peak_bytes",
                            predicted == TW_OK ? json_integer((json_int_t)peak) : json_null());
    if (failed) {
        json_decref(report);
    }
    return cli_report(call, failed ? NULL : report);
}

const cli_command cli_info_command = {
    .name = "info",
    .summary = "show what was read from a corpus",
    .usage = "CORPUS",
    .description = "Reads CORPUS, a folder or a graph file, and counts its nodes, edges, texts and "
                   "labels, and what was merged or skipped. Predicts the memory that train would "
                   "need with the same options.",
    .example = "textwalk info corpora/example",
    .max_arguments = 1,
    .groups = CLI_READS | CLI_TRAINS | CLI_REPORTS,
    .run = run};
