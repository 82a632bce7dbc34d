/* The one engine of every method that trains on examples: it owns the matrices and runs passes. */
#ifndef TW_ENGINE_ENGINE_H
#define TW_ENGINE_ENGINE_H

#include "engine/batch.h"

enum { TW_MAX_MATRICES = 6, TW_MAX_TASKS = 2 };

typedef struct tw_engine tw_engine;

/* Saves and restores an engine between passes. A run is the same passes in the same order every
 * time, so its matrices and the number of passes done are all of its state. */
typedef struct tw_checkpointer {
    /* Before the first pass. May fill the matrices and set `passes_to_skip`. */
    tw_status (*restore)(void *state, tw_engine *engine);
    tw_status (*after_pass)(void *state, tw_engine *engine);
    void *state;
} tw_checkpointer;

struct tw_engine {
    tw_context *context;
    tw_pool pool;
    const tw_checkpointer *checkpointer; /* or NULL */
    tw_parameters matrices[TW_MAX_MATRICES];
    int matrix_count;
    int64_t passes_done;
    int64_t passes_to_skip;
    double tokens_done;
    double tokens_planned; /* raised by whoever prepares passes */
    /* Each task's recent loss for one prediction, measured on examples before they are learned. */
    struct tw_task_loss {
        const tw_task *task;
        double loss;
        double predictions;
    } losses[TW_MAX_TASKS];
    tw_batch *batches;
    int batch_count;
    struct tw_workspace *workspace;
};

/* Declares an engine that is freed when it goes out of scope. */
#define TW_ENGINE(name, for_context)                                                               \
    __attribute__((cleanup(tw_engine_free))) tw_engine name = {.context = (for_context)}

void tw_engine_free(tw_engine *engine);

/* A matrix of zeros. Add them all, and check the engine's pool, before the first pass. */
tw_parameters *tw_engine_add_matrix(tw_engine *engine, const char *name, int32_t rows, int columns);

/* A learning rate that moves evenly from `first` to `last`. */
typedef struct tw_rates {
    double first;
    double last;
} tw_rates;

static inline double tw_rate_at(tw_rates rates, double share) {
    return rates.first + share * (rates.last - rates.first);
}

/* The rates of one of `parts` equal stretches. */
static inline tw_rates tw_rates_part(tw_rates rates, int64_t part, int64_t parts) {
    return (tw_rates){tw_rate_at(rates, (double)part / (double)parts),
                      tw_rate_at(rates, (double)(part + 1) / (double)parts)};
}

/* One sweep over `units` things, such as walks or documents. */
typedef struct tw_pass {
    const tw_task *task;
    uint64_t seed;
    int64_t units;
    double tokens; /* about how many they hold in all */
    /* Adds the examples of units `first` to `end`. Runs on any worker, for several ranges at once.
     */
    void (*fill)(const struct tw_pass *pass, tw_batch *batch, int64_t first, int64_t end,
                 int worker);
    const void *source;
    tw_rates rates;
} tw_pass;

tw_status tw_engine_run(tw_engine *engine, const tw_pass *pass);

/* The sum of the tasks' recent losses; NaN before the first pass. */
double tw_engine_loss(const tw_engine *engine);

/* What the engine holds besides its matrices. */
double tw_engine_memory(double rows, int width, int threads);

#endif
