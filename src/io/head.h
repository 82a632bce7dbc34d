/* Judging a file's format by its first bytes. */
#ifndef TW_IO_HEAD_H
#define TW_IO_HEAD_H

#include "io/formats.h"

/* The ASCII in a file's head, from its first character that is not white space. That is enough to
 * tell formats apart, and is the same in UTF-8, UTF-16 and Latin-1, with or without a mark. */
typedef struct tw_head {
    char text[TW_HEAD_SIZE + 1];
} tw_head;

const char *tw_head_text(tw_head *space, const char *head, size_t size);

/* Whether the file is XML, and its first element has that name. */
bool tw_head_has_root(const char *head, size_t size, const char *name);

#endif
