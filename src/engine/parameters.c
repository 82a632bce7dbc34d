#include "engine/parameters.h"

#include "base/parallel.h"
#include "base/random.h"
#include "engine/kernels.h"

#include <math.h>
#include <string.h>

int tw_parameters_width(int columns, int members) {
    int share = (columns + members - 1) / members;
    return TW_MAX(1, (share + TW_LINE - 1) / TW_LINE) * TW_LINE;
}

tw_parameters tw_parameters_zeros(const tw_context *context, tw_pool *pool, const char *name,
                                  int32_t rows, int columns) {
    int64_t rank = context->team ? context->team->rank : 0;
    int members = tw_team_size(context);
    int first = (int)(columns * rank / members);
    int width = tw_parameters_width(columns, members);
    return (tw_parameters){.name = name,
                           .rows = rows,
                           .columns = columns,
                           .first_column = first,
                           .own_columns = (int)(columns * (rank + 1) / members) - first,
                           .width = width,
                           .values = TW_NEW(pool, float, (size_t)rows *width)};
}

typedef struct randomizing {
    tw_parameters *matrix;
    const float *counts;
    float range;
    uint64_t seed;
} randomizing;

static void randomize_rows(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const randomizing *job = state;
    const tw_parameters *matrix = job->matrix;
    for (int32_t row = (int32_t)begin; row < (int32_t)end; row++) {
        uint64_t seed = tw_subseed(job->seed, row) + matrix->first_column;
        for (int column = 0; job->counts[row] > 0 && column < matrix->own_columns; column++) {
            double value = tw_random_unit(&(tw_random){seed + column}) - 0.5;
            tw_parameters_row(matrix, row)[column] = (float)value * job->range;
        }
    }
}

void tw_parameters_randomize(const tw_context *context, tw_parameters *matrix, const float *counts,
                             float length, uint64_t seed) {
    tw_parallel_for(
        context, matrix->rows, 1024, randomize_rows,
        &(randomizing){matrix, counts, length * sqrtf(12 / (float)matrix->columns), seed});
}

void tw_parameters_set_rows(tw_parameters *matrix, int32_t first, int32_t count,
                            const float *rows) {
    for (int32_t i = 0; i < count; i++) {
        memcpy(tw_parameters_row(matrix, first + i),
               rows + (size_t)i * matrix->columns + matrix->first_column,
               matrix->own_columns * sizeof(float));
    }
}

tw_status tw_parameters_gather(tw_context *context, const tw_parameters *matrix, tw_row_taker *take,
                               void *state) {
    TW_SCRATCH(scratch);
    int32_t run = TW_MIN(matrix->rows, (1 << 16) / matrix->columns + 1);
    float *rows = TW_NEW(&scratch, float, (size_t)run * matrix->columns);
    TW_TRY(tw_pool_check(context, &scratch));
    for (int32_t first = 0, count = 0; first < matrix->rows; first += count) {
        count = TW_MIN(run, matrix->rows - first);
        size_t size = (size_t)count * matrix->columns;
        memset(rows, 0, size * sizeof(float));
        for (int32_t i = 0; i < count; i++) {
            memcpy(rows + (size_t)i * matrix->columns + matrix->first_column,
                   tw_parameters_row(matrix, first + i), matrix->own_columns * sizeof(float));
        }
        TW_TRY(tw_team_sum(context, rows, size));
        if (tw_is_leader(context)) {
            take(state, matrix, first, count, rows);
        }
    }
    return TW_OK;
}

float *tw_parameters_compact(tw_parameters *matrix) {
    for (int32_t row = 1; matrix->width != matrix->columns && row < matrix->rows; row++) {
        memmove(matrix->values + (size_t)row * matrix->columns, tw_parameters_row(matrix, row),
                matrix->columns * sizeof(float));
    }
    matrix->width = matrix->columns;
    return matrix->values;
}
