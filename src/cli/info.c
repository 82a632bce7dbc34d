#include "cli/cli.h"

static tw_status run(cli_call *call) {
    CLI_TRY(cli_read_corpus(call, call->arguments[0]));
    tw_summary read;
    CLI_TRY(tw_network_summary(&call->context, call->network, &read));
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
                   "labels, and what was merged or skipped.",
    .example = "textwalk info corpora/example",
    .max_arguments = 1,
    .groups = CLI_READS | CLI_TRAINS | CLI_REPORTS,
    .run = run};
