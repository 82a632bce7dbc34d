#include "io/describe.h"

#include "base/number.h"
#include "network/network.h"

static char description[1 << 16];
static size_t used;

__attribute__((format(printf, 1, 2))) static void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    used += tw_vformat(description + used, sizeof description - used, format, arguments);
    va_end(arguments);
    if (used >= sizeof description) {
        ck_abort_msg("the network is too large to describe");
    }
}

static void say_node(const tw_network *network, int32_t node) {
    say("%s", tw_network_id(network, node));
    if (*tw_network_text(network, node)) {
        say("<%s>", tw_network_text(network, node));
    }
    const tw_labels *labels = &network->labels;
    for (int64_t at = labels->offsets[node]; at < labels->offsets[node + 1]; at++) {
        say("#%s", tw_name(&labels->classes, labels->of[at]));
    }
    say(" ");
}

const char *described(const tw_network *network) {
    const tw_graph *graph = &network->graph;
    used = 0;
    for (int32_t node = 0; node < graph->node_count; node++) {
        say_node(network, node);
    }
    say("|");
    for (int32_t node = 0; node < graph->node_count; node++) {
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            if (graph->directed || node < graph->targets[arc]) {
                say(" %s%c%s", tw_network_id(network, node), graph->directed ? '>' : '-',
                    tw_network_id(network, graph->targets[arc]));
                if (tw_arc_weight(graph, arc) != 1) {
                    say(":%.9g", tw_arc_weight(graph, arc));
                }
            }
        }
    }
    return description;
}

const char *read_described(tw_source source) {
    tw_network *network = NULL;
    if (tw_network_read(ctx, &source, &network) != TW_OK) {
        used = 0;
        say("error: %s", ctx->message);
        return description;
    }
    described(network);
    tw_network_free(network);
    return description;
}
