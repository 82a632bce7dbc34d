/* Failing with a reason, and reporting progress. */
#ifndef TW_BASE_CONTEXT_H
#define TW_BASE_CONTEXT_H

#include <textwalk/context.h>

/* Returns from the calling function if `call` fails. */
#define TW_TRY(call)                                                                               \
    do {                                                                                           \
        tw_status tried_ = (call);                                                                 \
        if (tried_ != TW_OK) {                                                                     \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)

/* Writes the reason and yields `status`. A macro, so that analysers see the status. */
#define TW_FAIL(context, status, ...) (tw_explain(context, __VA_ARGS__), (status))

#define TW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TW_MAX(a, b) ((a) > (b) ? (a) : (b))
#define TW_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* Replaces the message. The old message may be among the arguments, to add a file or a line. */
__attribute__((format(printf, 2, 3))) void tw_explain(tw_context *context, const char *format, ...);

/* Tells the caller's callback, and fails with TW_CANCELLED if it asks to stop. Call it from the
 * calling thread, at least every few tenths of a second. */
tw_status tw_report(tw_context *context, const char *stage, const char *unit, double done,
                    double total);
tw_status tw_report_with_loss(tw_context *context, const tw_progress *progress);

static inline int tw_team_size(const tw_context *context) {
    return context->team ? context->team->size : 1;
}

/* The team's first member, or a process that works alone. */
static inline bool tw_is_leader(const tw_context *context) {
    return !context->team || context->team->rank == 0;
}

/* Sums over the context's team. Does nothing for a process that works alone. */
tw_status tw_team_sum(tw_context *context, float *values, size_t count);

#endif
