#include "io/head.h"

#include <string.h>

const char *tw_head_text(tw_head *space, const char *head, size_t size) {
    size_t length = 0;
    for (size_t i = 0; i < size && i < TW_HEAD_SIZE; i++) {
        if ((signed char)head[i] > (length == 0 ? ' ' : 0)) {
            space->text[length++] = head[i];
        }
    }
    space->text[length] = '\0';
    return space->text;
}

static bool starts_with_name(const char *text, const char *name) {
    size_t length = strcspn(text, " \t\r\n/>[");
    const char *colon = memchr(text, ':', length);
    size_t skipped = colon ? (size_t)(colon + 1 - text) : 0;
    return length - skipped == strlen(name) && strncmp(text + skipped, name, strlen(name)) == 0;
}

bool tw_head_has_root(const char *head, size_t size, const char *name) {
    tw_head space = {0};
    const char *at = tw_head_text(&space, head, size);
    while (strncmp(at, "<?", 2) == 0 || strncmp(at, "<!--", 4) == 0) {
        const char *ending = at[1] == '?' ? "?>" : "-->";
        at = strstr(at, ending);
        if (!at) {
            return false;
        }
        at += strlen(ending);
        at += strspn(at, " \t\r\n");
    }
    if (strncmp(at, "<!DOCTYPE", 9) == 0) {
        return starts_with_name(at + 9 + strspn(at + 9, " \t\r\n"), name);
    }
    return *at == '<' && starts_with_name(at + 1, name);
}
