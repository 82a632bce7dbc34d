/* Writing a network in textwalk's own layout. */
#include "io/float_text.h"
#include "io/table.h"
#include "io/table_output.h"
#include "network/network.h"

#include <string.h>

static tw_status report(tw_context *context, const tw_network *network, int32_t node) {
    return node % 1024 == 0 ? tw_report(context, "writing", "nodes", node, network->ids.count)
                            : TW_OK;
}

static bool any_needs_exact(const tw_names *names) {
    for (int32_t i = 0; i < names->count; i++) {
        if (tw_needs_exact_table(tw_name(names, i))) {
            return true;
        }
    }
    return false;
}

/* The mark is left out where it can be, for the sake of other programs. A row that begins like the
 * header needs it too, or it could pass for a repeat of the header. */
static void write_header(tw_output *output, const tw_network *network, bool exact,
                         const char *header) {
    if (exact || any_needs_exact(&network->ids) ||
        tw_names_find(&network->ids, header, strcspn(header, "\t")) >= 0) {
        tw_output_text(output, TW_EXACT_MARK "\n");
    }
    tw_output_text(output, header);
}

static tw_status write_edges(tw_context *context, tw_output *output, const void *state) {
    const tw_network *network = state;
    const tw_graph *graph = &network->graph;
    write_header(output, network, false,
                 graph->weights ? "source\ttarget\tweight\n" : "source\ttarget\n");
    for (int32_t node = 0; node < graph->node_count; node++) {
        TW_TRY(report(context, network, node));
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            if (!graph->directed && graph->targets[arc] < node) {
                continue;
            }
            tw_write_cell(output, tw_network_id(network, node), '\t');
            tw_write_cell(output, tw_network_id(network, graph->targets[arc]),
                          graph->weights ? '\t' : '\n');
            if (graph->weights) {
                char weight[TW_FLOAT_TEXT_SIZE];
                tw_format_float(graph->weights[arc], weight);
                tw_write_cell(output, weight, '\n');
            }
        }
    }
    return TW_OK;
}

/* Lists every node, which keeps their order and those that have nothing else. */
static tw_status write_text(tw_context *context, tw_output *output, const void *state) {
    const tw_network *network = state;
    bool exact = false;
    for (int32_t node = 0; node < network->ids.count && !exact; node++) {
        exact = tw_needs_exact_table(tw_network_text(network, node));
    }
    write_header(output, network, exact, "id\ttext\n");
    for (int32_t node = 0; node < network->ids.count; node++) {
        TW_TRY(report(context, network, node));
        tw_write_cell(output, tw_network_id(network, node), '\t');
        tw_write_cell(output, tw_network_text(network, node), '\n');
    }
    return TW_OK;
}

static tw_status write_labels(tw_context *context, tw_output *output, const void *state) {
    const tw_network *network = state;
    const tw_labels *labels = &network->labels;
    write_header(output, network, any_needs_exact(&labels->classes), "id\tlabel\n");
    for (int32_t node = 0; node < network->ids.count; node++) {
        TW_TRY(report(context, network, node));
        for (int64_t at = labels->offsets[node]; at < labels->offsets[node + 1]; at++) {
            tw_write_cell(output, tw_network_id(network, node), '\t');
            tw_write_cell(output, tw_name(&labels->classes, labels->of[at]), '\n');
        }
    }
    return TW_OK;
}

const tw_folder_file tw_corpus_folder[] = {
    {"edges.tsv", write_edges}, {"text.tsv", write_text}, {"labels.tsv", write_labels}, {0}};

tw_status tw_network_write_folder(tw_context *context, const tw_network *network,
                                  const char *folder) {
    return tw_write_folder(context, folder, tw_corpus_folder, network);
}
