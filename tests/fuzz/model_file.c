/* Reads a .tw file with its checksum mended, then rewrites and uses whatever loads. */
#include "fuzz/fuzz.h"

#include <textwalk/model_file.h>

#include "base/pool.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { FILE_HEADER = 16, SECTION_HEADER = 64, ROWS_AT = 48, CHECKSUM = 8 };

/* Follows docs/model-file.md, not the reader. */
static void mend_checksum(uint8_t *file, size_t size) {
    size_t end = size - CHECKSUM;
    uint64_t checksum = XXH3_64bits_withSeed(file, FILE_HEADER, 0);
    for (size_t at = FILE_HEADER; end - at >= SECTION_HEADER;) {
        uint64_t shape[2];
        memcpy(shape, file + at + ROWS_AT, sizeof shape);
        checksum = XXH3_64bits_withSeed(file + at, SECTION_HEADER, checksum);
        at += SECTION_HEADER;
        size_t length = TW_MIN(shape[0] * shape[1], end - at);
        checksum = XXH3_64bits_withSeed(file + at, length, checksum);
        at += length;
    }
    memcpy(file + end, &checksum, CHECKSUM);
}

/* A model's own options may ask for hours of work, which is no fault. */
static bool soon_stop(void *user, const tw_progress *progress) {
    (void)progress;
    return ++*(int *)user < 20;
}

static void use(const tw_model *model) {
    TW_SCRATCH(scratch);
    int reports = 0;
    tw_context context = {.threads = 1, .on_progress = soon_stop, .user = &reports};
    const tw_network *network = tw_model_network(model);
    float *vector = TW_NEW(&scratch, float, tw_vectors_dimension(tw_model_vectors(model)));
    (void)tw_infer_text(&context, model, tw_network_text(network, 0), vector);
    tw_model *updated = NULL;
    reports = 0;
    (void)tw_update(&context, model, network, &updated);
    tw_model_free(updated);
}

static void try_file(const uint8_t *data, size_t size) {
    tw_context context = {.threads = 1};
    tw_model *model = NULL;
    tw_model *again = NULL;
    if (tw_model_read(&context, fuzz_file("in.tw", data, size), &model) == TW_OK) {
        const char *copy = fuzz_path("out.tw");
        if (tw_model_write(&context, model, copy) != TW_OK ||
            tw_model_read(&context, copy, &again) != TW_OK) {
            abort();
        }
        use(again);
    }
    tw_model_free(again);
    tw_model_free(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    TW_SCRATCH(scratch);
    uint8_t *file = tw_pool_copy(&scratch, data, size, 1);
    if (size >= FILE_HEADER + CHECKSUM) {
        mend_checksum(file, size);
    }
    try_file(file, size);
    return 0;
}
