#include "io/id_batch.h"

#include "base/parallel.h"

#include <string.h>

enum { BATCH_IDS = 1 << 15, BATCH_BYTES = 4 << 20, GRAIN = 256, PREFETCH_STEPS = 3 };
enum { SMALL_DIGITS = 7, SMALL_NUMBERS = 10000000 };

typedef struct tw_waiting_id {
    size_t end;
    uint32_t start;
    uint32_t length;
    int32_t number; /* the id as a small number, or -1 */
    int32_t node;   /* -1 while unknown */
} waiting_id;

/* "007" is not the id "7". */
static int32_t small_number(const char *text, size_t length) {
    if (length > SMALL_DIGITS || (text[0] == '0' && length > 1)) {
        return -1;
    }
    int32_t number = 0;
    for (size_t at = 0; at < length; at++) {
        if (text[at] < '0' || text[at] > '9') {
            return -1;
        }
        number = 10 * number + (text[at] - '0');
    }
    return number;
}

static void find_known(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const tw_id_batch *batch = state;
    const tw_names *names = &batch->reading->builder->ids;
    waiting_id *ids = batch->ids;
    for (size_t i = begin; i < end; i++) {
        ids[i].number =
            batch->by_number ? small_number(batch->bytes + ids[i].start, ids[i].length) : -1;
    }
    for (int step = 0; step < PREFETCH_STEPS; step++) {
        for (size_t i = begin; i < end; i++) {
            if (ids[i].number < 0) {
                tw_names_prefetch(names, batch->bytes + ids[i].start, ids[i].length, step);
            }
        }
    }
    for (size_t i = begin; i < end; i++) {
        ids[i].node = ids[i].number >= 0
                          ? batch->by_number[ids[i].number] - 1
                          : tw_names_find(names, batch->bytes + ids[i].start, ids[i].length);
    }
}

tw_status tw_id_batch_flush(tw_context *context, tw_id_batch *batch) {
    tw_reading *reading = batch->reading;
    if (!batch->by_number && batch->count == BATCH_IDS) {
        batch->by_number = TW_NEW(batch->pool, int32_t, SMALL_NUMBERS);
        TW_TRY(tw_pool_check(context, batch->pool));
    }
    tw_parallel_for(context, batch->count, GRAIN, find_known, batch);
    for (size_t i = 0; i < batch->count; i++) {
        waiting_id id = batch->ids[i];
        if (id.node < 0) {
            tw_cell cell = {batch->bytes + id.start, id.length, false};
            TW_TRY(tw_reading_node(context, reading, cell, &id.node));
            if (id.number >= 0) {
                batch->by_number[id.number] = id.node + 1;
            }
        }
        reading->lowest_node = TW_MIN(reading->lowest_node, id.node);
        if (id.end != TW_NO_END) {
            tw_edge *edge = &reading->builder->edges[id.end / 2];
            *(id.end % 2 == 0 ? &edge->source : &edge->target) = id.node;
        }
    }
    batch->count = batch->size = 0;
    return TW_OK;
}

tw_status tw_id_batch_add(tw_context *context, tw_id_batch *batch, const char *prefix, tw_cell id,
                          size_t end) {
    size_t before = *prefix ? strlen(prefix) : 0;
    size_t length = before + id.length;
    if (!TW_RESERVE(batch->pool, batch->ids, batch->capacity, batch->count + 1) ||
        !TW_RESERVE(batch->pool, batch->bytes, batch->byte_capacity, batch->size + length)) {
        return tw_out_of_memory(context);
    }
    char *place = batch->bytes + batch->size;
    memcpy(before > 0 ? mempcpy(place, prefix, before) : place, id.text, id.length);
    batch->ids[batch->count++] =
        (waiting_id){.end = end, .start = (uint32_t)batch->size, .length = (uint32_t)length};
    batch->size += length;
    return batch->count == BATCH_IDS || batch->size >= BATCH_BYTES
               ? tw_id_batch_flush(context, batch)
               : TW_OK;
}
