/* Reads GraphML, GEXF or Matrix Market, with and without directions. */
#include "fuzz/fuzz.h"

#include "io/formats.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (int directed = 0; directed < 2; directed++) {
        tw_context context = {.threads = 1};
        tw_network *network = NULL;
        TW_INPUT(input);
        if (tw_input_open_memory(&context, &input, "graph", data, size) == TW_OK) {
            (void)tw_network_read_input(&context, &input, &(tw_source){.directed = directed},
                                        &network);
        }
        tw_network_free(network);
    }
    return 0;
}
