/* What the fuzz harnesses share. */
#ifndef TW_TESTS_FUZZ_H
#define TW_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

/* Each harness defines this. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A path with that name in a folder that is removed at exit. It lasts as long as the process. */
const char *fuzz_path(const char *name);
/* Such a path, holding `data`. */
const char *fuzz_file(const char *name, const void *data, size_t size);

#endif
