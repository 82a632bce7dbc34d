#include "io/described.h"

#include "network/network.h"

#include <stdio.h>
#include <stdlib.h>

static void describe_node(FILE *out, const tw_network *network, int32_t node) {
    const tw_labels *labels = &network->labels;
    const tw_graph *graph = &network->graph;
    (void)fprintf(out, "%s%s(%s)[", node ? ";" : "", tw_network_id(network, node),
                  tw_network_text(network, node));
    for (int64_t i = labels->offsets[node]; i < labels->offsets[node + 1]; i++) {
        (void)fprintf(out, "%s%s", i > labels->offsets[node] ? "," : "",
                      tw_name(&labels->classes, labels->of[i]));
    }
    (void)fputc(']', out);
    for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
        (void)fprintf(out, ">%s", tw_network_id(network, graph->targets[arc]));
        if (tw_arc_weight(graph, arc) != 1) {
            (void)fprintf(out, "*%g", tw_arc_weight(graph, arc));
        }
    }
}

const char *described(tw_source source) {
    static char text[4096];
    tw_network *network = NULL;
    assert_ok(tw_network_read(ctx, &source, &network));
    FILE *out = fmemopen(text, sizeof text, "w");
    for (int32_t node = 0; node < tw_network_node_count(network); node++) {
        describe_node(out, network, node);
    }
    (void)fclose(out);
    tw_network_free(network);
    return text;
}

void assert_refused(const char *content, const char *part) {
    tw_network *network = NULL;
    tw_source source = {.corpus = temporary_file("refused", content)};
    assert_fails(tw_network_read(ctx, &source, &network), TW_BAD_INPUT, part);
}

const char *repeated(const char *before, const char *middle, size_t count, const char *after) {
    static char *text;
    free(text);
    text = malloc(strlen(before) + count * strlen(middle) + strlen(after) + 1);
    char *end = stpcpy(text, before);
    for (size_t i = 0; i < count; i++) {
        end = stpcpy(end, middle);
    }
    stpcpy(end, after);
    return text;
}
