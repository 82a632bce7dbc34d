/* Making samples of a format, and checking that bad ones are refused. */
#ifndef TW_TESTS_SAMPLES_H
#define TW_TESTS_SAMPLES_H

#include "support/support.h"

/* Reading `content` as a corpus must fail as bad input, with `part` in the message. */
void assert_refused(const char *content, const char *part);

/* `before`, `count` times `middle`, and `after`. Lasts until the next call. */
const char *repeated(const char *before, const char *middle, size_t count, const char *after);

#endif
