/* Experiment files. */
#include "fuzz/fuzz.h"

#include <textwalk/experiment.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tw_context context = {.threads = 1};
    tw_experiment *experiment = NULL;
    if (tw_experiment_read(&context, fuzz_file("a.exp", data, size), &experiment) == TW_OK) {
        tw_experiment_free(experiment);
    }
    return 0;
}
