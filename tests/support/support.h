/* What the unit tests share. Each test runs in a process of its own. */
#ifndef TW_TESTS_SUPPORT_H
#define TW_TESTS_SUPPORT_H

#include <textwalk/textwalk.h>

#include <check.h>
#include <string.h>

/* A suite adds its tests to the case: `void NAME_tests(TCase *tests)`, listed in suites.def. */
#define SUITE(name) void name##_tests(TCase *tests);
#include "suites.def"

extern tw_context *const ctx;

#define assert_ok(call) ck_assert_msg((call) == TW_OK, "%s: %s", #call, ctx->message)

/* The call must fail with `status`, and a message that holds `part`. */
#define assert_fails(call, status, part)                                                           \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        ck_assert_msg(strstr(ctx->message, part), "unexpected: %s", ctx->message);                 \
    } while (0)

/* A path in a folder that is removed after the test. */
const char *temporary_path(const char *name);
/* Such a path, holding `content`. */
const char *temporary_file(const char *name, const char *content);
/* A path below the top of the source tree. */
const char *source_path(const char *name);
/* The whole file, with a NUL after it; kept until the test ends. `size` may be NULL. */
char *file_content(const char *path, size_t *size);

/* Node i has the id "i" and the label "c" + i % classes. Most of its links stay within its class,
 * and most of its `words` words are its class's own. */
tw_network *planted_network(int nodes, int classes, int links_per_node, int words, uint64_t seed);
/* Trains with options such as "method=fused dimension=16". */
tw_model *trained(const tw_network *network, const char *options);
/* The share of a planted network's nodes whose nearest neighbour by cosine is of their class. */
double neighbour_accuracy(const tw_vectors *vectors, int classes);

#endif
