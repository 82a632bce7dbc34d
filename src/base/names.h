/* Distinct strings, numbered from 0 in the order they were added: ids, words, classes. */
#ifndef TW_BASE_NAMES_H
#define TW_BASE_NAMES_H

#include "base/pool.h"

/* Start from {0}. Its memory belongs to the pool that is passed to tw_names_add. */
typedef struct tw_names {
    int32_t count;
    char *bytes;     /* the strings, each followed by a NUL */
    int64_t *starts; /* count + 1 offsets into `bytes` */
    struct tw_name_slot *slots;
    size_t byte_capacity;
    size_t start_capacity;
    size_t slot_count;
} tw_names;

/* The string's number, new or old; -1, with pool->failed set, if memory or numbers ran out. */
int32_t tw_names_add(tw_pool *pool, tw_names *names, const char *text, size_t length);
/* The string's number, or -1. */
int32_t tw_names_find(const tw_names *names, const char *text, size_t length);
/* Starts loading what a look-up of this string will need. Call it with step 0, then 1, then 2,
 * each over a few dozen strings. */
void tw_names_prefetch(const tw_names *names, const char *text, size_t length, int step);
/* Adds every string of `from`. False if memory ran out. */
bool tw_names_add_all(tw_pool *pool, tw_names *names, const tw_names *from);

static inline const char *tw_name(const tw_names *names, int32_t number) {
    return names->bytes + names->starts[number];
}

static inline size_t tw_name_length(const tw_names *names, int32_t number) {
    return (size_t)(names->starts[number + 1] - names->starts[number] - 1);
}

#endif
