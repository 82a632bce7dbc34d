/* Stands in for libFuzzer: gives a harness each file that is named, once. */
#include "fuzz/fuzz.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool replay(const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    size_t size = status.st_size;
    uint8_t *data = malloc(size > 0 ? size : 1);
    bool whole = data && fread(data, 1, size, file) == size;
    (void)fclose(file);
    if (whole) {
        LLVMFuzzerTestOneInput(data, size);
    }
    free(data);
    return whole;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        (void)fprintf(stderr, "%s\n", argv[i]);
        if (!replay(argv[i])) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
