/* A file's network as one string, to compare with what the file is known to hold. */
#ifndef TW_TESTS_DESCRIBED_H
#define TW_TESTS_DESCRIBED_H

#include "support/support.h"

/* Each node as id(text)[label,label]>target*weight>target, between semicolons. Lasts until the
 * next call. */
const char *described(tw_source source);

/* Reading `content` as a corpus must fail as bad input, with `part` in the message. */
void assert_refused(const char *content, const char *part);

/* `before`, `count` times `middle`, and `after`. Lasts until the next call. */
const char *repeated(const char *before, const char *middle, size_t count, const char *after);

#endif
