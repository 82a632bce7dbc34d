/* The two files that TensorFlow's Embedding Projector loads. It splits at every tab and line end,
 * knows no quotes, skips blank lines, and takes a header only if there are several columns. */
#include "eval/match.h"
#include "io/table_output.h"
#include "io/vector_files.h"
#include "network/builder.h"

#include <textwalk/files.h>

#include <string.h>

enum { LONGEST_TEXT = 200 };

typedef struct projection {
    const tw_vectors *vectors;
    const tw_network *network;
} projection;

static tw_status write_vectors(tw_context *context, tw_output *output, const void *state) {
    const tw_vectors *vectors = ((const projection *)state)->vectors;
    for (int32_t row = 0; row < vectors->ids.count; row++) {
        TW_TRY(tw_write_vector_text(context, output, vectors, row, '\t'));
    }
    return TW_OK;
}

static void write_on_one_line(tw_output *output, const char *text, size_t longest) {
    size_t length = tw_valid_text_length(text, strnlen(text, longest));
    for (size_t at = 0; at < length; at++) {
        tw_output_write(output, strchr("\t\r\n", text[at]) ? " " : text + at, 1);
    }
}

static void write_labels(tw_output *output, const tw_labels *labels, int32_t node) {
    for (int64_t at = labels->offsets[node]; at < labels->offsets[node + 1]; at++) {
        tw_output_text(output, at > labels->offsets[node] ? ", " : "");
        write_on_one_line(output, tw_name(&labels->classes, labels->of[at]), SIZE_MAX / 2);
    }
}

static tw_status write_metadata(tw_context *context, tw_output *output, const void *state) {
    const tw_vectors *vectors = ((const projection *)state)->vectors;
    const tw_network *network = ((const projection *)state)->network;
    tw_summary parts = {0};
    TW_SCRATCH(scratch);
    int32_t *nodes = TW_NEW(&scratch, int32_t, vectors->ids.count);
    TW_TRY(tw_pool_check(context, &scratch));
    tw_matches matches = {0};
    if (network) {
        TW_TRY(tw_network_summary(context, network, &parts));
        TW_TRY(tw_match(context, &scratch, vectors, network, TW_EVERY_NODE, true, &matches));
    }
    for (int32_t row = 0; row < vectors->ids.count; row++) {
        nodes[row] = network ? tw_network_find(network, tw_vectors_id(vectors, row)) : -1;
    }
    for (int32_t i = 0; i < matches.count; i++) {
        int32_t *node = &nodes[matches.rows[i]];
        *node = *node < 0 ? matches.nodes[i] : *node;
    }
    if (parts.labelled_nodes > 0 || parts.nodes_with_text > 0) {
        tw_output_printf(output, "id%s%s\n", parts.labelled_nodes > 0 ? "\tlabel" : "",
                         parts.nodes_with_text > 0 ? "\ttext" : "");
    }
    for (int32_t row = 0; row < vectors->ids.count; row++) {
        const char *id = tw_vectors_id(vectors, row);
        int32_t node = nodes[row];
        write_on_one_line(output, id[strspn(id, " \t\r\n")] ? id : "_", SIZE_MAX / 2);
        tw_output_text(output, parts.labelled_nodes > 0 ? "\t" : "");
        if (node >= 0) {
            write_labels(output, &network->labels, node);
        }
        tw_output_text(output, parts.nodes_with_text > 0 ? "\t" : "");
        write_on_one_line(output, node >= 0 ? tw_network_text(network, node) : "", LONGEST_TEXT);
        tw_output_text(output, "\n");
    }
    return TW_OK;
}

const tw_folder_file tw_projector_folder[] = {
    {"vectors.tsv", write_vectors}, {"metadata.tsv", write_metadata}, {0}};

tw_status tw_vectors_write_projector(tw_context *context, const tw_vectors *vectors,
                                     const tw_network *network, const char *folder) {
    return tw_write_folder(context, folder, tw_projector_folder, &(projection){vectors, network});
}
