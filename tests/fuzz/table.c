/* Any bytes as each kind of table. What reads must also read back from textwalk's own layout. */
#include "fuzz/fuzz.h"

#include <textwalk/files.h>

#include <stdlib.h>
#include <string.h>

static void check_round_trip(tw_context *context, const tw_network *network) {
    const char *folder = fuzz_path("corpus");
    tw_network *again = NULL;
    tw_summary before;
    tw_summary after;
    if (tw_network_write_folder(context, network, folder) != TW_OK ||
        tw_network_read(context, &(tw_source){.corpus = folder}, &again) != TW_OK ||
        tw_network_summary(context, network, &before) != TW_OK ||
        tw_network_summary(context, again, &after) != TW_OK || before.nodes != after.nodes ||
        before.edges != after.edges || before.classes != after.classes) {
        abort();
    }
    for (int32_t node = 0; node < before.nodes; node++) {
        if (strcmp(tw_network_id(network, node), tw_network_id(again, node)) != 0 ||
            strcmp(tw_network_text(network, node), tw_network_text(again, node)) != 0) {
            abort();
        }
    }
    tw_network_free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = fuzz_file("table", data, size);
    const tw_source sources[] = {{.corpus = path},
                                 {.adjacency = path},
                                 {.text = path},
                                 {.labels = path, .encoding = "shift_jis"},
                                 {.corpus = fuzz_file("table.content", data, size)}};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        tw_context context = {.threads = 1};
        tw_network *network = NULL;
        if (tw_network_read(&context, &sources[i], &network) == TW_OK) {
            check_round_trip(&context, network);
            tw_network_free(network);
        }
    }
    return 0;
}
