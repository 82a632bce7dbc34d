/* A file that names vectors, one id a line. */
#include <textwalk/similar.h>

#include "io/input.h"

#include <string.h>
#include <strings.h>

/* Spaces around an id are dropped, unless the id really has them. */
static const char *id_on(char *line, size_t length, const tw_vectors *vectors) {
    if (tw_vectors_find(vectors, line) >= 0) {
        return line;
    }
    while (length > 0 && strchr(" \t", line[length - 1])) {
        line[--length] = '\0';
    }
    return line + strspn(line, " \t");
}

tw_status tw_vectors_lookup_file(tw_context *context, const tw_vectors *vectors, const char *path,
                                 const char *encoding, int32_t *rows, int32_t *count) {
    TW_SCRATCH(scratch);
    TW_INPUT(input);
    bool *listed = TW_NEW(&scratch, bool, tw_vectors_count(vectors));
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_input_open(context, &input, path));
    TW_TRY(tw_input_decode(context, &input, encoding));
    for (*count = 0;;) {
        char *line = NULL;
        size_t length = 0;
        TW_TRY(tw_input_line(context, &input, &line, &length));
        if (!line) {
            return *count > 0 ? TW_OK
                              : TW_FAIL(context, TW_BAD_INPUT, "%s holds no id", input.name);
        }
        const char *id = id_on(line, length, vectors);
        bool header = *count == 0 && strcasecmp(id, "id") == 0 && tw_vectors_find(vectors, id) < 0;
        if (*id == '\0' || header) {
            continue;
        }
        int32_t row = 0;
        TW_INPUT_TRY(context, &input, tw_vectors_lookup(context, vectors, id, &row));
        if (!listed[row]) {
            listed[row] = true;
            rows[(*count)++] = row;
        }
    }
}
