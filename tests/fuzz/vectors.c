/* Any bytes as a file of vectors. What reads must also read back from a .tsv. */
#include "fuzz/fuzz.h"

#include <textwalk/files.h>

#include <stdlib.h>
#include <string.h>

static void check_round_trip(tw_context *context, const tw_vectors *vectors) {
    const char *path = fuzz_path("again.tsv");
    tw_vectors *again = NULL;
    if (tw_vectors_write(context, vectors, path) != TW_OK ||
        tw_vectors_read(context, path, &again) != TW_OK ||
        tw_vectors_count(again) != tw_vectors_count(vectors) ||
        tw_vectors_dimension(again) != tw_vectors_dimension(vectors)) {
        abort();
    }
    size_t row_size = sizeof(float) * tw_vectors_dimension(vectors);
    for (int32_t row = 0; row < tw_vectors_count(vectors); row++) {
        if (strcmp(tw_vectors_id(vectors, row), tw_vectors_id(again, row)) != 0 ||
            memcmp(tw_vectors_row(vectors, row), tw_vectors_row(again, row), row_size) != 0) {
            abort();
        }
    }
    tw_vectors_free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* Without an extension, the content chooses among all the formats. */
    fuzz_file("vectors.ids.txt", "a\nb\n", 4);
    tw_context context = {.threads = 1};
    tw_vectors *vectors = NULL;
    if (tw_vectors_read(&context, fuzz_file("vectors", data, size), &vectors) == TW_OK) {
        check_round_trip(&context, vectors);
        tw_vectors_free(vectors);
    }
    return 0;
}
