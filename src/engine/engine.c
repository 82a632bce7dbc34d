#include "engine/engine.h"

#include "base/parallel.h"
#include "engine/block.h"
#include "engine/examples.h"

#include <math.h>

enum {
    BATCHES_PER_WORKER = 2, /* planned at once */
    LOSS_PERIOD = 16        /* the first block of one batch in this many measures the loss */
};

/* Rows for the blocks to work in: zeros, each worker's own, then the deltas. */
typedef struct tw_workspace {
    float *rows;
    size_t capacity;
    size_t rows_per_worker;
    tw_place *places;
    size_t place_capacity;
} workspace;

static size_t places_per_worker(const workspace *space) {
    return 3 * space->rows_per_worker + 2;
}

typedef enum phase { PLANNING, SCORING, UPDATING, MERGING } phase;

typedef struct run {
    tw_engine *engine;
    const tw_pass *pass;
    const tw_kernels *kernels;
    int width;
    int workers;
    bool in_team;
    int64_t units_per_batch;
    int64_t batch_total;
    int64_t first_planned; /* the number of the batch in engine->batches[0] */
    int64_t planned_end;
    int64_t current;
    tw_batch *batch;
    phase phase;
    size_t tasks;
    tw_status status;
} run;

/* A batch is blind to its own steps on shared rows, so it holds a small part of the rows. The
 * upper bound gives each of 32 threads some eight blocks. */
static double batch_tokens(double rows) {
    return fmin(fmax(rows / 16, 4 * TW_BLOCK_TOKENS), 256 * TW_BLOCK_TOKENS);
}

double tw_engine_memory(double rows, int width, int threads) {
    const double plan_bytes_per_token = 700;
    return batch_tokens(rows) *
           (plan_bytes_per_token * BATCHES_PER_WORKER * threads + (double)width * sizeof(float));
}

tw_parameters *tw_engine_add_matrix(tw_engine *engine, const char *name, int32_t rows,
                                    int columns) {
    tw_parameters *matrix = &engine->matrices[engine->matrix_count++];
    *matrix = tw_parameters_zeros(engine->context, &engine->pool, name, rows, columns);
    return matrix;
}

void tw_engine_free(tw_engine *engine) {
    for (int i = 0; i < engine->batch_count; i++) {
        tw_pool_free(&engine->batches[i].pool);
    }
    tw_pool_free(&engine->pool);
}

static void plan(const run *job, int64_t number, int worker) {
    const tw_pass *pass = job->pass;
    tw_batch *batch = &job->engine->batches[number - job->first_planned];
    int64_t first = number * job->units_per_batch;
    double share = (double)first / (double)pass->units;
    tw_batch_begin(batch, pass->task, tw_subseed(pass->seed, number));
    pass->fill(pass, batch, first, TW_MIN(pass->units, first + job->units_per_batch), worker);
    tw_close_block(batch);
    tw_batch_finish(batch, (float)tw_rate_at(pass->rates, share));
}

static tw_bench bench_of(const run *job, int worker) {
    const workspace *space = job->engine->workspace;
    float *own = space->rows + (1 + worker * space->rows_per_worker) * job->width;
    return (tw_bench){.kernels = job->kernels,
                      .width = job->width,
                      .zeros = space->rows,
                      .places = space->places + worker * places_per_worker(space),
                      .spare = own,
                      .windows = own + (size_t)TW_LANES * job->width,
                      .deltas =
                          space->rows + (1 + job->workers * space->rows_per_worker) * job->width};
}

static void run_blocks(const run *job, tw_bench *bench, int32_t first, int32_t end) {
    tw_batch *batch = job->batch;
    tw_block_expect(bench, batch, first);
    for (int32_t block = first; block < end; block++) {
        if (block + 1 < end) {
            tw_block_expect(bench, batch, block + 1);
        }
        tw_block_load(bench, batch, block);
        bool measures = block == 0 && job->current % LOSS_PERIOD == 0;
        if (job->phase == SCORING || (measures && !job->in_team)) {
            tw_block_score(bench, batch, block);
        }
        if (job->phase == UPDATING) {
            if (measures) {
                batch->first_loss = tw_block_loss(batch, block);
            }
            tw_block_update(bench, batch, block, job->in_team || measures);
        }
    }
}

static void merge_rows(const tw_bench *bench, const tw_merge *merges, int32_t count) {
    enum { AHEAD = 4, FEWEST_SLOTS = 2 };
    for (const tw_merge *merge = merges; count > 0; count--, merge++) {
        if (count > AHEAD) {
            bench->kernels->claim(merge[AHEAD].row, bench->width);
            tw_prefetch(tw_delta(bench, merge[AHEAD].first_slot), FEWEST_SLOTS * bench->width);
        }
        bench->kernels->add(merge->row, tw_delta(bench, merge->first_slot), merge->slot_count, 1,
                            bench->width);
    }
}

static void run_task(void *state, size_t index, int worker) {
    const run *job = state;
    if (job->phase == PLANNING) {
        plan(job, job->first_planned + (int64_t)index, worker);
        return;
    }
    tw_bench bench = bench_of(job, worker);
    size_t count = job->phase == MERGING ? job->batch->merges.count : tw_block_count(job->batch);
    int32_t first = (int32_t)(count * index / job->tasks);
    int32_t end = (int32_t)(count * (index + 1) / job->tasks);
    if (job->phase == MERGING) {
        merge_rows(&bench, job->batch->merges.at + first, end - first);
    } else {
        run_blocks(job, &bench, first, end);
    }
}

static tw_status fit_workspace(const run *job) {
    tw_engine *engine = job->engine;
    workspace *space = engine->workspace;
    size_t slots = 0;
    for (tw_batch *batch = engine->batches;
         batch < engine->batches + (job->planned_end - job->first_planned); batch++) {
        TW_TRY(tw_pool_check(engine->context, &batch->pool));
        space->rows_per_worker =
            TW_MAX(space->rows_per_worker, (size_t)batch->longest_block + TW_LANES);
        slots = TW_MAX(slots, (size_t)batch->slot_count);
    }
    size_t floats = (1 + job->workers * space->rows_per_worker + slots) * job->width;
    if (!TW_RESERVE(&engine->pool, space->rows, space->capacity, floats) ||
        !TW_RESERVE(&engine->pool, space->places, space->place_capacity,
                    job->workers * places_per_worker(space))) {
        return tw_out_of_memory(engine->context);
    }
    for (int column = 0; column < job->width; column++) {
        space->rows[column] = 0;
    }
    return TW_OK;
}

static void note_loss(tw_engine *engine, const tw_batch *batch) {
    const double memory = 0.99;
    struct tw_task_loss *recent = engine->losses;
    while (recent->task && recent->task != batch->task &&
           recent + 1 < engine->losses + TW_MAX_TASKS) {
        recent++;
    }
    *recent = (struct tw_task_loss){batch->task, memory * recent->loss + batch->first_loss,
                                    memory * recent->predictions + batch->first_predictions};
}

double tw_engine_loss(const tw_engine *engine) {
    double sum = engine->losses[0].task ? 0 : NAN;
    for (int i = 0; i < TW_MAX_TASKS && engine->losses[i].task; i++) {
        sum += engine->losses[i].loss / engine->losses[i].predictions;
    }
    return sum;
}

static size_t enter(run *job, phase next, int64_t count) {
    size_t most = next == PLANNING ? (size_t)count : (size_t)job->workers;
    job->phase = next;
    job->tasks = job->status == TW_OK ? TW_MIN((size_t)count, most) : 0;
    return job->tasks;
}

/* Starts the next batch that has examples, planning more of them when needed. */
static size_t next_batch(run *job) {
    tw_engine *engine = job->engine;
    while (++job->current < job->planned_end) {
        job->batch = &engine->batches[job->current - job->first_planned];
        if (tw_block_count(job->batch) > 0) {
            return enter(job, job->in_team ? SCORING : UPDATING, tw_block_count(job->batch));
        }
    }
    double done = job->pass->tokens * (double)job->planned_end / (double)job->batch_total;
    job->status = tw_report_with_loss(
        engine->context, &(tw_progress){"training", "tokens", engine->tokens_done + done,
                                        engine->tokens_planned, tw_engine_loss(engine)});
    job->first_planned = job->planned_end;
    job->current = job->first_planned - 1;
    job->planned_end = TW_MIN(job->batch_total, job->planned_end + engine->batch_count);
    return enter(job, PLANNING, job->planned_end - job->first_planned);
}

static size_t next_phase(void *state) {
    run *job = state;
    const tw_batch *batch = job->batch;
    if (job->phase == PLANNING) {
        job->status = fit_workspace(job);
    } else if (job->phase == SCORING) {
        job->status = tw_team_sum(job->engine->context, (float *)batch->scores.at,
                                  (size_t)batch->targets.count * TW_LANES);
        return enter(job, UPDATING, tw_block_count(batch));
    } else if (job->phase == UPDATING) {
        if (job->current % LOSS_PERIOD == 0) {
            note_loss(job->engine, batch);
        }
        if (batch->merges.count > 0) {
            return enter(job, MERGING, batch->merges.count);
        }
    }
    return job->status == TW_OK ? next_batch(job) : 0;
}

static tw_status start(tw_engine *engine) {
    int count = BATCHES_PER_WORKER * tw_worker_count(engine->context);
    engine->batches = TW_NEW(&engine->pool, tw_batch, count);
    engine->workspace = TW_NEW(&engine->pool, workspace, 1);
    TW_TRY(tw_pool_check(engine->context, &engine->pool));
    engine->batch_count = count;
    const tw_checkpointer *saver = engine->checkpointer;
    return saver ? saver->restore(saver->state, engine) : TW_OK;
}

tw_status tw_engine_run(tw_engine *engine, const tw_pass *pass) {
    if (!engine->batches) {
        TW_TRY(start(engine));
    }
    if (++engine->passes_done > engine->passes_to_skip && pass->units > 0) {
        const tw_task *task = pass->task;
        double rows = TW_MAX(task->outputs.matrix->rows,
                             task->anchors.matrix ? task->anchors.matrix->rows : 0);
        double units = batch_tokens(rows) * (double)pass->units / fmax(pass->tokens, 1);
        run job = {.engine = engine,
                   .pass = pass,
                   .kernels = tw_kernels_available(0),
                   .width = task->outputs.matrix->width,
                   .workers = tw_worker_count(engine->context),
                   .in_team = tw_team_size(engine->context) > 1,
                   .units_per_batch = (int64_t)ceil(units),
                   .current = -1,
                   .phase = MERGING};
        job.batch_total = (pass->units + job.units_per_batch - 1) / job.units_per_batch;
        tw_parallel_phases(engine->context, next_phase, run_task, &job);
        TW_TRY(job.status);
        if (engine->checkpointer) {
            TW_TRY(engine->checkpointer->after_pass(engine->checkpointer->state, engine));
        }
    }
    engine->tokens_done += pass->tokens;
    return TW_OK;
}
