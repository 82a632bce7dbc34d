/* What every call shares: threads, progress, and the reason for a failure. */
#ifndef TEXTWALK_CONTEXT_H
#define TEXTWALK_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define TW_API extern "C" __attribute__((visibility("default")))
#else
#define TW_API __attribute__((visibility("default")))
#endif

typedef enum tw_status {
    TW_OK,
    TW_BAD_ARGUMENT, /* an option or argument that the call cannot take */
    TW_BAD_INPUT,    /* data that is malformed, ambiguous or past a limit */
    TW_IO_FAILED,
    TW_NO_MEMORY,
    TW_NUMERIC_FAILURE, /* a computation diverged or could not be carried out */
    TW_CANCELLED        /* the progress callback asked to stop */
} tw_status;

typedef struct tw_progress {
    const char *stage; /* such as "training" */
    const char *unit;  /* what `done` counts, such as "tokens" */
    double done;
    double total; /* 0 if unknown */
    double loss;  /* NaN if the stage has none */
} tw_progress;

/* Processes that share one job, such as the ranks of an MPI communicator. */
typedef struct tw_team {
    int rank;
    int size;
    /* Replaces `values` with their sum over the team, the same on every member. Called on the
     * caller's thread only. Returns false if that failed. */
    bool (*sum)(void *user, float *values, size_t count);
    void *user;
} tw_team;

/* Start from {0}. A context serves one call at a time; calls with their own contexts may run at
 * once. A call that fails returns a status, writes `message` and hands out nothing to free. */
typedef struct tw_context {
    int threads; /* 0 for every processor; at most 64 are used. No result depends on it. */
    /* Called often, on the caller's thread. Return false to cancel. May be NULL. */
    bool (*on_progress)(void *user, const tw_progress *progress);
    void *user;
    const tw_team *team; /* NULL to work alone */
    char message[1024];
} tw_context;

/* The library's version, such as "0.1.0". */
TW_API const char *tw_version(void);

#endif
