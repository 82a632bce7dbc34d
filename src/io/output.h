/* Writing a file beside its target and renaming it, so that the old file stays whole until the
 * new one is. */
#ifndef TW_IO_OUTPUT_H
#define TW_IO_OUTPUT_H

#include "base/pool.h"

#include <stdio.h>

typedef struct tw_output {
    tw_pool pool;
    FILE *file;
    const char *path;
    const char *target;    /* the path with links followed */
    const char *temporary; /* NULL when writing straight to a pipe or a device */
    bool replaces;
    int error; /* the errno of the first write that failed */
} tw_output;

/* Declares an output that is discarded if it goes out of scope without a commit. */
#define TW_OUTPUT(name) __attribute__((cleanup(tw_output_discard))) tw_output name = {0}

/* "-" is standard output. */
tw_status tw_output_open(tw_context *context, tw_output *output, const char *path);

/* A failed write is remembered, and reported by the next flush or commit. */
void tw_output_write(tw_output *output, const void *bytes, size_t size);
void tw_output_text(tw_output *output, const char *text);
/* In the C locale. */
__attribute__((format(printf, 2, 3))) void tw_output_printf(tw_output *output, const char *format,
                                                            ...);

/* For files that belong together: flush them all, then commit each. */
tw_status tw_output_flush(tw_context *context, tw_output *output);
tw_status tw_output_commit(tw_context *context, tw_output *output);
void tw_output_discard(tw_output *output);

/* Whether the path ends in `extension`, such as ".npy", in any letter case. */
bool tw_has_extension(const char *path, const char *extension);

#endif
