#include "base/pool.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#endif

/* Lies just before its block. */
typedef struct tw_block_header {
    struct tw_block_header *newer;
    struct tw_block_header *older;
    char *allocation;
} header;

enum { ALIGNMENT = 64, SLACK = sizeof(header) + ALIGNMENT, HUGE_BLOCK = 4 << 20 };

static header *header_of(void *block) {
    return (header *)block - 1;
}

static size_t block_offset(const char *allocation) {
    return SLACK - ((uintptr_t)allocation + SLACK) % ALIGNMENT;
}

static void link_in(tw_pool *pool, header *added) {
    added->newer = NULL;
    added->older = pool->newest;
    if (pool->newest) {
        pool->newest->newer = added;
    }
    pool->newest = added;
}

static void *attach(tw_pool *pool, char *allocation, size_t bytes) {
    size_t offset = block_offset(allocation);
    header *added = header_of(allocation + offset);
    added->allocation = allocation;
    link_in(pool, added);
    ASAN_POISON_MEMORY_REGION(allocation + offset + bytes, SLACK - offset);
    (void)bytes;
    return allocation + offset;
}

static void detach(tw_pool *pool, const header *removed) {
    *(removed->newer ? &removed->newer->older : &pool->newest) = removed->older;
    if (removed->older) {
        removed->older->newer = removed->newer;
    }
}

static bool too_large(size_t count, size_t size) {
    return size != 0 && count > (PTRDIFF_MAX - SLACK) / size;
}

/* Rows are read at random, and small pages would miss the TLB on most of them. */
static void prefer_huge_pages(char *allocation, size_t bytes) {
    size_t into_page = (uintptr_t)allocation % (size_t)sysconf(_SC_PAGESIZE);
    madvise(allocation - into_page, bytes + into_page, MADV_HUGEPAGE);
}

void *tw_pool_alloc(tw_pool *pool, size_t count, size_t size) {
    char *allocation = too_large(count, size) ? NULL : calloc(count * size + SLACK, 1);
    if (!allocation) {
        pool->failed = true;
        return NULL;
    }
    if (count * size >= HUGE_BLOCK) {
        prefer_huge_pages(allocation, count * size + SLACK);
    }
    return attach(pool, allocation, count * size);
}

void *tw_pool_copy(tw_pool *pool, const void *items, size_t count, size_t size) {
    void *copy = tw_pool_alloc(pool, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

char *tw_pool_string(tw_pool *pool, const char *text) {
    return tw_pool_copy(pool, text, strlen(text) + 1, 1);
}

char *tw_pool_format(tw_pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)tw_vformat(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = TW_NEW(pool, char, size);
    if (text) {
        va_start(arguments, format);
        tw_vformat(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

bool tw_pool_grow(tw_pool *pool, void *array_address, size_t *capacity, size_t count, size_t size) {
    char *block = NULL;
    memcpy(&block, array_address, sizeof block);
    size_t wanted = TW_MAX(count, *capacity + *capacity / 2 + 16);
    header old = block ? *header_of(block) : (header){0};
    size_t old_offset = block ? (size_t)(block - old.allocation) : 0;
    char *allocation =
        too_large(wanted, size) ? NULL : realloc(old.allocation, wanted * size + SLACK);
    if (!allocation) {
        pool->failed = true;
        return false;
    }
    if (old_offset > 0) {
        detach(pool, &old);
        if (block_offset(allocation) != old_offset) {
            memmove(allocation + block_offset(allocation), allocation + old_offset,
                    *capacity * size);
        }
    }
    block = attach(pool, allocation, wanted * size);
    memcpy(array_address, &block, sizeof block);
    *capacity = wanted;
    return true;
}

void tw_pool_release(tw_pool *pool, void *block) {
    if (block) {
        detach(pool, header_of(block));
        free(header_of(block)->allocation);
    }
}

void tw_pool_move(tw_pool *pool, tw_pool *from, void *block) {
    detach(from, header_of(block));
    link_in(pool, header_of(block));
}

void tw_pool_adopt(tw_pool *pool, tw_pool *from) {
    header *oldest = from->newest;
    if (!oldest) {
        return;
    }
    while (oldest->older) {
        oldest = oldest->older;
    }
    oldest->older = pool->newest;
    if (pool->newest) {
        pool->newest->newer = oldest;
    }
    pool->newest = from->newest;
    from->newest = NULL;
}

void tw_pool_free(tw_pool *pool) {
    header *next = pool->newest;
    *pool = (tw_pool){0};
    while (next) {
        char *allocation = next->allocation;
        next = next->older;
        free(allocation);
    }
}
