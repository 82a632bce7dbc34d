/* Checked allocation. A pool owns its blocks and frees them together, so that a function can
 * allocate several arrays, check once, and return early without leaking. */
#ifndef TW_BASE_POOL_H
#define TW_BASE_POOL_H

#include "base/context.h"

/* Start from {0}. May be moved by assignment. One thread at a time. */
typedef struct tw_pool {
    struct tw_block_header *newest;
    bool failed; /* stays set once a request has failed */
} tw_pool;

/* Declares a pool that is freed when it goes out of scope. */
#define TW_SCRATCH(name) __attribute__((cleanup(tw_pool_free))) tw_pool name = {0}

/* Zeroed and aligned to 64 bytes, or NULL. */
#define TW_NEW(pool, type, count) ((type *)tw_pool_alloc(pool, count, sizeof(type)))

/* Makes room for `count` items in a growing array, which may start as NULL with capacity 0. New
 * room is not zeroed. Yields false, and leaves the array as it was, if memory runs out. */
#define TW_RESERVE(pool, array, capacity, count)                                                   \
    ((size_t)(count) <= (capacity) ||                                                              \
     tw_pool_grow(pool, &(array), &(capacity), count, sizeof(__typeof__(*(array)))))

void *tw_pool_alloc(tw_pool *pool, size_t count, size_t size);
void *tw_pool_copy(tw_pool *pool, const void *items, size_t count, size_t size);
char *tw_pool_string(tw_pool *pool, const char *text);
__attribute__((format(printf, 2, 3))) char *tw_pool_format(tw_pool *pool, const char *format, ...);
bool tw_pool_grow(tw_pool *pool, void *array_address, size_t *capacity, size_t count, size_t size);

/* Frees one block early. NULL is allowed. */
void tw_pool_release(tw_pool *pool, void *block);
void tw_pool_move(tw_pool *pool, tw_pool *from, void *block);
/* Moves every block of `from` to `pool`: how a finished result leaves its scratch pool. */
void tw_pool_adopt(tw_pool *pool, tw_pool *from);
/* The pool may itself lie in one of its blocks, as in a handle that owns its memory. */
void tw_pool_free(tw_pool *pool);

static inline tw_status tw_out_of_memory(tw_context *context) {
    return TW_FAIL(context, TW_NO_MEMORY, "out of memory");
}

static inline tw_status tw_pool_check(tw_context *context, const tw_pool *pool) {
    return pool->failed ? tw_out_of_memory(context) : TW_OK;
}

#endif
