#include "io/samples.h"

#include <stdlib.h>

void assert_refused(const char *content, const char *part) {
    tw_network *network = NULL;
    tw_source source = {.corpus = temporary_file("refused", content)};
    assert_fails(tw_network_read(ctx, &source, &network), TW_BAD_INPUT, part);
}

const char *repeated(const char *before, const char *middle, size_t count, const char *after) {
    static char *text;
    free(text);
    text = malloc(strlen(before) + count * strlen(middle) + strlen(after) + 1);
    char *end = stpcpy(text, before);
    for (size_t i = 0; i < count; i++) {
        end = stpcpy(end, middle);
    }
    stpcpy(end, after);
    return text;
}
