#include "base/parallel.h"

#include <omp.h>
#include <sched.h>
#include <stdatomic.h>

int tw_worker_count(const tw_context *context) {
    int wanted = context->threads > 0 ? context->threads : omp_get_max_threads();
    return TW_MIN(wanted, TW_MAX_THREADS);
}

void tw_parallel_for(const tw_context *context, size_t count, size_t grain, tw_range_task *task,
                     void *state) {
    size_t pieces = (count + grain - 1) / grain;
#pragma omp parallel num_threads(pieces > 1 ? tw_worker_count(context) : 1)
    {
        omp_set_num_threads(1);
#pragma omp for schedule(dynamic) nowait
        for (size_t piece = 0; piece < pieces; piece++) {
            task(state, piece * grain, TW_MIN(count, (piece + 1) * grain), omp_get_thread_num());
        }
    }
}

/* Tasks are numbered through all phases, so a late thread cannot claim one of a past phase. */
typedef struct tickets {
    _Alignas(64) atomic_size_t offered;
    size_t phase_start;
    atomic_bool closed;
    _Alignas(64) atomic_size_t claimed;
    _Alignas(64) atomic_size_t finished;
} tickets;

static bool run_one(tickets *queue, void (*task)(void *, size_t, int), void *state, int worker) {
    size_t ticket = atomic_load(&queue->claimed);
    while (ticket < atomic_load(&queue->offered)) {
        if (atomic_compare_exchange_weak(&queue->claimed, &ticket, ticket + 1)) {
            task(state, ticket - queue->phase_start, worker);
            atomic_fetch_add(&queue->finished, 1);
            return true;
        }
    }
    return false;
}

/* Spins through a short wait; in a longer one, lets the thread that we wait for have the core. */
static int idle(int spins) {
    enum { PATIENCE = 2000 };
    if (spins < PATIENCE) {
        return spins + 1;
    }
    sched_yield();
    return spins;
}

void tw_parallel_phases(const tw_context *context, size_t (*next_phase)(void *state),
                        void (*task)(void *state, size_t index, int worker), void *state) {
    tickets queue = {0};
#pragma omp parallel num_threads(tw_worker_count(context))
    {
        omp_set_num_threads(1);
        int worker = omp_get_thread_num();
        int spins = 0;
        while (!atomic_load(&queue.closed)) {
            if (run_one(&queue, task, state, worker)) {
                spins = 0;
            } else if (worker == 0 && atomic_load(&queue.finished) == atomic_load(&queue.offered)) {
                size_t count = next_phase(state);
                queue.phase_start = atomic_load(&queue.offered);
                atomic_store(&queue.offered, queue.phase_start + count);
                atomic_store(&queue.closed, count == 0);
            } else {
                spins = idle(spins);
            }
        }
    }
}
