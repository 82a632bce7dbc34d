/* Sets the engine's kernels beside what one core of this machine can do, for docs/performance.md.
 */
#include "base/parallel.h"
#include "base/random.h"
#include "engine/kernels.h"
#include "linalg/dense.h"

#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>

enum { WIDTH = 128, ROWS = 1 << 21, MOST_TARGETS = 24, AHEAD = 8 };

typedef struct rig {
    const tw_kernels *kernels;
    tw_matrix rows;
    tw_random random;
    int32_t reach; /* rows are drawn from this many */
    int targets;
} rig;

/* The best of five spells, in billions a second of whatever the step counts. */
static double rate(double (*step)(rig *), rig *on) {
    double best = 0;
    for (int spell = 0; spell < 5; spell++) {
        double began = omp_get_wtime();
        double done = 0;
        while (omp_get_wtime() < began + 0.1) {
            done += step(on);
        }
        best = TW_MAX(best, done / (omp_get_wtime() - began) / 1e9);
    }
    return best;
}

static double multiply_matrices(rig *on) {
    const size_t size = 1024;
    tw_gemm(TW_AB, 1, tw_rows(on->rows, 0, size), tw_rows(on->rows, size, size + WIDTH), 0,
            tw_rows(on->rows, 2 * size, 3 * size));
    return 2. * (double)size * WIDTH * WIDTH;
}

/* Each pair of an input and a target costs three multiply-adds a column. */
static double train_tiles(rig *on) {
    enum { REPEATS = 1000 };
    tw_ref refs[MOST_TARGETS + TW_LANES];
    int32_t targets[MOST_TARGETS + TW_LANES];
    for (int i = 0; i < MOST_TARGETS + TW_LANES; i++) {
        refs[i] = (tw_ref){tw_row(on->rows, i), tw_row(on->rows, i), 0.025F, -1};
        targets[i] = i;
    }
    const tw_ref *inputs = refs + MOST_TARGETS;
    tw_tile_view tile = {.inputs = {inputs, inputs + 1, inputs + 2, inputs + 3},
                         .refs = refs,
                         .targets = targets,
                         .target_count = on->targets,
                         .spare = tw_row(on->rows, MOST_TARGETS + TW_LANES),
                         .width = WIDTH};
    float scores[MOST_TARGETS * TW_LANES];
    const float none[MOST_TARGETS * TW_LANES] = {0};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        on->kernels->score(&tile, scores);
        on->kernels->gradient(scores, none, none, (size_t)on->targets * TW_LANES);
        on->kernels->update(&tile, scores, false);
    }
    return 6. * REPEATS * TW_LANES * on->targets * WIDTH;
}

static double change_rows(rig *on) {
    enum { COUNT = 4096 };
    float *drawn[COUNT + AHEAD];
    for (int i = 0; i < COUNT + AHEAD; i++) {
        drawn[i] = tw_row(on->rows, (int32_t)tw_random_below(&on->random, on->reach));
    }
    for (int i = 0; i < COUNT; i++) {
        on->kernels->claim(drawn[i + AHEAD], WIDTH);
        on->kernels->add(drawn[i], on->rows.values, 1, 1, WIDTH);
    }
    return COUNT;
}

static double hand_over(rig *on) {
    (void)on;
    enum { TURNS = 10000 };
    atomic_int turn = 0;
#pragma omp parallel num_threads(2)
    for (int mine = omp_get_thread_num(); mine < TURNS; mine += omp_get_num_threads()) {
        while (atomic_load(&turn) != mine) {
        }
        atomic_store(&turn, mine + 1);
    }
    return TURNS;
}

int main(void) {
    TW_SCRATCH(pool);
    rig on = {.kernels = tw_kernels_available(0), .rows = tw_matrix_new(&pool, ROWS, WIDTH)};
    if (pool.failed) {
        fputs("machine_limits: out of memory\n", stderr);
        return 1;
    }
    omp_set_num_threads(1);
    for (int32_t row = 0; row < ROWS; row++) {
        tw_row(on.rows, row)[0] = 0; /* so that each page exists */
    }
    printf("kernels: %s\n", on.kernels->name);
    printf("OpenBLAS matrix product: %.1f GFLOP/s\n", rate(multiply_matrices, &on));
    for (on.targets = 3; on.targets <= MOST_TARGETS; on.targets *= 8) {
        printf("tile with %d targets: %.1f GFLOP/s\n", on.targets, rate(train_tiles, &on));
    }
    for (on.reach = ROWS >> 7; on.reach <= ROWS; on.reach <<= 7) {
        printf("changing random rows in %zu MiB: %.1f million a second\n",
               on.reach * sizeof(float[WIDTH]) >> 20, 1e3 * rate(change_rows, &on));
    }
    if (omp_get_num_procs() > 1) {
        printf("handing a cache line to another core: %.0f ns\n", 1 / rate(hand_over, &on));
    }
    return 0;
}
