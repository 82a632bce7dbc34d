/* Reads a bibliographic dump with each kind of edge, and with filters. */
#include "fuzz/fuzz.h"

#include "io/formats.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const tw_source sources[] = {
        {.keep_cited = true, .label_from = TW_LABEL_FROM_FIELD},
        {.edges_from = TW_EDGES_FROM_AUTHORS, .venues = "KDD,other=*a*", .years = "2000-"},
        {.edges_from = TW_EDGES_FROM_COAUTHORS, .directed = true}};
    for (size_t i = 0; i < TW_LENGTH(sources); i++) {
        tw_context context = {.threads = 1};
        tw_network *network = NULL;
        TW_INPUT(input);
        if (tw_input_open_memory(&context, &input, "dump", data, size) == TW_OK) {
            (void)tw_network_read_input(&context, &input, &sources[i], &network);
        }
        tw_network_free(network);
    }
    return 0;
}
