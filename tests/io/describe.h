/* Networks as text, so that a test can state the whole of what it expects. */
#ifndef TW_TESTS_DESCRIBE_H
#define TW_TESTS_DESCRIBE_H

#include "support/support.h"

/* Such as "a<text>#label b c | a-b:2 b-c", in the order of the nodes; directed edges have ">".
 * Valid until the next call. */
const char *described(const tw_network *network);

/* What the source reads as, or "error: " and the message. */
const char *read_described(tw_source source);

#endif
