#include "base/names.h"

#include <string.h>
#include <xxhash.h>

typedef struct tw_name_slot {
    uint32_t hash;
    int32_t entry; /* the number plus one; 0 in a free slot */
} slot;

static slot *find_slot(const tw_names *names, const char *text, size_t length, uint32_t hash) {
    for (size_t at = hash;; at++) {
        slot *candidate = &names->slots[at & (names->slot_count - 1)];
        int32_t number = candidate->entry - 1;
        if (number < 0 || (candidate->hash == hash && tw_name_length(names, number) == length &&
                           memcmp(tw_name(names, number), text, length) == 0)) {
            return candidate;
        }
    }
}

static bool double_slots(tw_pool *pool, tw_names *names) {
    size_t count = TW_MAX(2 * names->slot_count, 64);
    slot *slots = TW_NEW(pool, slot, count);
    if (!slots) {
        return false;
    }
    for (size_t old = 0; old < names->slot_count; old++) {
        if (names->slots[old].entry != 0) {
            size_t at = names->slots[old].hash;
            while (slots[at & (count - 1)].entry != 0) {
                at++;
            }
            slots[at & (count - 1)] = names->slots[old];
        }
    }
    tw_pool_release(pool, names->slots);
    names->slots = slots;
    names->slot_count = count;
    return true;
}

int32_t tw_names_add(tw_pool *pool, tw_names *names, const char *text, size_t length) {
    if ((size_t)names->count >= names->slot_count / 2 && !double_slots(pool, names)) {
        return -1;
    }
    uint32_t hash = (uint32_t)XXH3_64bits(text, length);
    slot *found = find_slot(names, text, length, hash);
    if (found->entry == 0) {
        int64_t start = names->count > 0 ? names->starts[names->count] : 0;
        if (names->count == INT32_MAX ||
            !TW_RESERVE(pool, names->bytes, names->byte_capacity, start + length + 1) ||
            !TW_RESERVE(pool, names->starts, names->start_capacity, (size_t)names->count + 2)) {
            pool->failed = true;
            return -1;
        }
        memcpy(names->bytes + start, text, length);
        names->bytes[start + length] = '\0';
        names->starts[names->count++] = start;
        names->starts[names->count] = start + (int64_t)length + 1;
        *found = (slot){hash, names->count};
    }
    return found->entry - 1;
}

int32_t tw_names_find(const tw_names *names, const char *text, size_t length) {
    if (names->count == 0) {
        return -1;
    }
    return find_slot(names, text, length, (uint32_t)XXH3_64bits(text, length))->entry - 1;
}

void tw_names_prefetch(const tw_names *names, const char *text, size_t length, int step) {
    if (names->count == 0) {
        return;
    }
    const slot *home = &names->slots[(uint32_t)XXH3_64bits(text, length) & (names->slot_count - 1)];
    if (step == 0) {
        __builtin_prefetch(home);
    } else if (home->entry > 0) {
        __builtin_prefetch(step == 1 ? (const void *)&names->starts[home->entry - 1]
                                     : tw_name(names, home->entry - 1));
    }
}

bool tw_names_add_all(tw_pool *pool, tw_names *names, const tw_names *from) {
    for (int32_t i = 0; i < from->count; i++) {
        if (tw_names_add(pool, names, tw_name(from, i), tw_name_length(from, i)) < 0) {
            return false;
        }
    }
    return true;
}
