/* Parallel loops whose pieces do not depend on the number of threads. */
#ifndef TW_BASE_PARALLEL_H
#define TW_BASE_PARALLEL_H

#include "base/context.h"

/* Compiles a function of plain or `omp simd` loops once for each instruction set, and chooses
 * among them when the program loads. Arm's baseline already has vectors. */
#if defined(__x86_64__) && !defined(__clang__) && __GNUC__ >= 12
#define TW_VECTORIZED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#elif defined(__x86_64__)
#define TW_VECTORIZED __attribute__((target_clones("avx512f", "fma", "default")))
#else
#define TW_VECTORIZED
#endif

/* OpenBLAS has a fixed table of buffers, enough for twice this many callers on Debian. Past it,
 * it prints a warning and may crash. */
enum { TW_MAX_THREADS = 64 };

/* How many threads the loops below may use; `worker` is always less. */
int tw_worker_count(const tw_context *context);

typedef void tw_range_task(void *state, size_t begin, size_t end, int worker);

/* Runs `task` on [0, grain), [grain, 2 grain) and so on up to `count`, in any order. Use `worker`
 * only to find scratch space. To reduce, store a result for each piece and add them in order.
 * OpenMP code that a task calls, OpenBLAS included, runs on that task's thread alone. */
void tw_parallel_for(const tw_context *context, size_t count, size_t grain, tw_range_task *task,
                     void *state);

/* For thousands of short loops in a row. `next_phase` runs on the calling thread while no task
 * does, and returns how many tasks come next, or 0 at the end. Unlike a barrier, a phase does not
 * wait for idle threads, so a busy machine slows the work only by its share. */
void tw_parallel_phases(const tw_context *context, size_t (*next_phase)(void *state),
                        void (*task)(void *state, size_t index, int worker), void *state);

#endif
