#include "cli/subject.h"

#include <strings.h>

static bool is_graph_file(const char *path) {
    const char *extension = cli_extension(path);
    return strcasecmp(extension, ".graphml") == 0 || strcasecmp(extension, ".gexf") == 0;
}

static tw_status run(cli_call *call) {
    const char *graphs[CLI_MAX_OUTPUTS];
    int graph_count = 0;
    for (int i = 0; i < call->output_count; i++) {
        const char *extension = cli_extension(call->outputs[i]);
        if (is_graph_file(call->outputs[i])) {
            graphs[graph_count++] = call->outputs[i];
        } else if (extension[0] && extension[1]) {
            return cli_fail(call, TW_BAD_ARGUMENT,
                            "%s: export writes .graphml, .gexf, or a folder such as projector/",
                            call->outputs[i]);
        }
    }
    cli_subject subject;
    CLI_TRY(cli_read_subject(call, call->arguments[1], &subject));
    if (graph_count > 0) {
        CLI_TRY(cli_write_maps(call, &subject, graphs, graph_count));
    }
    for (int i = 0; i < call->output_count; i++) {
        if (!is_graph_file(call->outputs[i])) {
            CLI_TRY(tw_vectors_write_projector(&call->context, subject.vectors, subject.labelled,
                                               call->outputs[i]));
        }
    }
    return TW_OK;
}

const cli_command cli_export_command = {
    .name = "export",
    .summary = "write files for Gephi or the Embedding Projector",
    .usage = "VECTORS [CORPUS] -o OUT...",
    .description =
        "If OUT ends in .graphml or .gexf, writes the network with each node's cluster, PageRank "
        "and place on the map. Otherwise OUT is a folder, and gets the vectors.tsv and "
        "metadata.tsv that TensorFlow's Embedding Projector loads. Links, text and labels come "
        "from CORPUS, or else from a .tw model.",
    .example = "textwalk export example.tw -o example.gexf -o projector/",
    .min_arguments = 1,
    .max_arguments = 2,
    .groups = CLI_READS | CLI_WRITES,
    .options = tw_map_layout_options,
    .settings_size = sizeof(tw_map_settings),
    .run = run};
