#include "faults/allocator.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>

/* The linker chooses these symbols. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void real_free(void *block) __asm__("__real_free");
void *wrapped_malloc(size_t size) __asm__("__wrap_malloc");
void *wrapped_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *wrapped_realloc(void *block, size_t size) __asm__("__wrap_realloc");
void wrapped_free(void *block) __asm__("__wrap_free");

enum { MOST_BLOCKS = 1 << 16 };

static long doomed_request;
static long requests;
static void *live[MOST_BLOCKS];
static int live_count;

void allocator_arm(long doomed) {
    doomed_request = doomed;
    requests = live_count = 0;
}

long allocator_disarm(void) {
    doomed_request = 0;
    return requests;
}

int allocator_live_blocks(void) {
    return live_count;
}

static bool refuses(void) {
    bool refused = doomed_request > 0 && ++requests == doomed_request;
    errno = refused ? ENOMEM : errno;
    return refused;
}

static void *remember(void *block) {
    if (block && doomed_request > 0) {
        if (live_count == MOST_BLOCKS) {
            abort();
        }
        live[live_count++] = block;
    }
    return block;
}

static void forget(const void *block) {
    for (int i = live_count; i-- > 0;) {
        if (live[i] == block) {
            live[i] = live[--live_count];
            return;
        }
    }
}

void *wrapped_malloc(size_t size) {
    return refuses() ? NULL : remember(real_malloc(size));
}

void *wrapped_calloc(size_t count, size_t size) {
    return refuses() ? NULL : remember(real_calloc(count, size));
}

void *wrapped_realloc(void *block, size_t size) {
    if (refuses()) {
        return NULL;
    }
    forget(block);
    return remember(real_realloc(block, size));
}

void wrapped_free(void *block) {
    forget(block);
    real_free(block);
}
