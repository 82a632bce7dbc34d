#include "fuzz/fuzz.h"

#include "base/names.h"
#include "base/number.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char folder[PATH_MAX];
static tw_pool pool;
static tw_names names;
static const char *paths[256];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *fuzz_path(const char *name) {
    if (folder[0] == '\0') {
        const char *base = getenv("TMPDIR");
        tw_format(folder, sizeof folder, "%s/textwalk-fuzz-XXXXXX", base ? base : "/tmp");
        if (!mkdtemp(folder) || atexit(remove_folder) != 0) {
            abort();
        }
    }
    int32_t number = tw_names_add(&pool, &names, name, strlen(name));
    if (number < 0 || (size_t)number >= TW_LENGTH(paths)) {
        abort();
    }
    if (!paths[number]) {
        paths[number] = tw_pool_format(&pool, "%s/%s", folder, name);
    }
    return paths[number];
}

const char *fuzz_file(const char *name, const void *data, size_t size) {
    const char *path = fuzz_path(name);
    /* Truncating would make some file systems flush the old content to disk first. */
    (void)remove(path);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) {
        abort();
    }
    return path;
}
