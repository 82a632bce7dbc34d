#include "explore/scan.h"

#include "base/parallel.h"

#include <math.h>
#include <string.h>

tw_scan *tw_scans_new(const tw_context *context, tw_pool *pool, int dimension, int top) {
    tw_scan *scans = TW_NEW(pool, tw_scan, tw_worker_count(context));
    for (int worker = 0; scans && worker < tw_worker_count(context); worker++) {
        scans[worker].top = top;
        scans[worker].queries = tw_matrix_new(pool, TW_TILE_QUERIES, dimension);
        scans[worker].scores = tw_matrix_new(pool, TW_TILE_QUERIES, TW_TILE_CANDIDATES);
    }
    return pool->failed ? NULL : scans;
}

void tw_scan_add(tw_scan *scan, const float *query, int32_t own, tw_hit *list) {
    memcpy(tw_row(scan->queries, scan->count), query, scan->queries.columns * sizeof *query);
    scan->own[scan->count] = own;
    scan->lists[scan->count++] = list;
}

/* While a list is a heap, each hit is stored as one integer that grows with its merit: the score's
 * bits, put in order, above the complement of the row. */
typedef int64_t __attribute__((may_alias, aligned(4))) merit;

static int32_t in_order(int32_t float_bits) {
    return float_bits < 0 ? INT32_MIN - float_bits : float_bits;
}

static int64_t merit_of(int32_t row, float score) {
    int32_t bits = 0;
    memcpy(&bits, &score, sizeof bits);
    return in_order(bits) * (INT64_C(1) << 32) + (uint32_t)~row;
}

static tw_hit hit_of(int64_t value) {
    tw_hit hit = {~(int32_t)value, 0};
    memcpy(&hit.score, &(int32_t){in_order((int32_t)(value >> 32))}, sizeof hit.score);
    return hit;
}

static inline void replace_worst(merit *heap, int64_t size, int64_t value) {
    int64_t hole = 0;
    for (int64_t child = 1; child < size; hole = child, child = 2 * hole + 1) {
        child += heap[TW_MIN(child + 1, size - 1)] < heap[child];
        if (heap[child] >= value) {
            break;
        }
        heap[hole] = heap[child];
    }
    heap[hole] = value;
}

/* Few scores beat the worst hit so far, so they are first tested a vector at a time. A row of
 * `scores` is whole chunks long, and what lies past `count` only costs a closer look. */
TW_VECTORIZED static void offer(const tw_scan *scan, int query, int count, int32_t first,
                                const int32_t *numbers) {
    enum { CHUNK = 32 };
    const float *scores = tw_row(scan->scores, query);
    merit *heap = (merit *)scan->lists[query];
    for (int start = 0; start < count; start += CHUNK) {
        const float *chunk = scores + start;
        float bar = hit_of(*heap).score;
        uint32_t passing = 0;
        for (uint32_t i = 0; i < CHUNK; i++) {
            passing |= (uint32_t)(chunk[i] >= bar) << i;
        }
        for (; passing != 0 && start + __builtin_ctz(passing) < count; passing &= passing - 1) {
            int place = start + __builtin_ctz(passing);
            int32_t row = numbers ? numbers[first + place] : first + place;
            if (merit_of(row, scores[place]) > *heap && row != scan->own[query]) {
                replace_worst(heap, scan->top, merit_of(row, scores[place]));
            }
        }
    }
}

void tw_scan_run(tw_scan *scan, tw_matrix candidates, const int32_t *numbers) {
    for (int64_t first = 0; first < candidates.rows && scan->count > 0;
         first += TW_TILE_CANDIDATES) {
        int count = (int)TW_MIN(TW_TILE_CANDIDATES, candidates.rows - first);
        tw_gemm(TW_ABT, 1, tw_rows(scan->queries, 0, scan->count),
                tw_rows(candidates, first, first + count), 0,
                tw_columns(tw_rows(scan->scores, 0, scan->count), 0, count));
        for (int query = 0; query < scan->count; query++) {
            offer(scan, query, count, (int32_t)first, numbers);
        }
    }
    scan->count = 0;
}

void tw_hits_clear(tw_hit *hits, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ((merit *)hits)[i] = merit_of(-1, -INFINITY);
    }
}

void tw_hits_sort(tw_hit *list, int top) {
    merit *heap = (merit *)list;
    for (int size = top - 1; size >= 0; size--) {
        tw_hit worst = hit_of(*heap);
        replace_worst(heap, size, heap[size]);
        /* Rounding can carry a cosine just past its range. */
        list[size] = (tw_hit){worst.row, worst.row < 0 ? 0 : TW_MAX(TW_MIN(worst.score, 1), -1)};
    }
}

typedef struct search_round {
    tw_range_task *task;
    void *state;
    size_t start;
} search_round;

static void run_shifted(void *state, size_t begin, size_t end, int worker) {
    const search_round *round = state;
    round->task(round->state, round->start + begin, round->start + end, worker);
}

tw_status tw_search_for(tw_context *context, size_t count, size_t grain, tw_range_task *task,
                        void *state) {
    size_t step = grain * 4 * tw_worker_count(context);
    for (search_round round = {task, state, 0}; round.start < count; round.start += step) {
        TW_TRY(
            tw_report(context, "finding neighbours", "nodes", (double)round.start, (double)count));
        tw_parallel_for(context, TW_MIN(step, count - round.start), grain, run_shifted, &round);
    }
    return TW_OK;
}
