#include "linalg/sparse.h"

#include "base/parallel.h"

#include <string.h>

tw_sparse tw_sparse_new(tw_pool *pool, int32_t rows, int32_t columns, int64_t size) {
    return (tw_sparse){rows, columns, TW_NEW(pool, int64_t, (size_t)rows + 1),
                       TW_NEW(pool, int32_t, size), TW_NEW(pool, float, size)};
}

tw_status tw_sparse_transpose(tw_context *context, tw_pool *pool, const tw_sparse *matrix,
                              tw_sparse *transposed) {
    int64_t size = tw_sparse_size(matrix);
    tw_sparse made = tw_sparse_new(pool, matrix->columns, matrix->rows, size);
    TW_TRY(tw_pool_check(context, pool));
    for (int64_t entry = 0; entry < size; entry++) {
        made.offsets[matrix->indices[entry]]++;
    }
    for (int32_t row = 0; row < made.rows; row++) {
        made.offsets[row + 1] += made.offsets[row];
    }
    /* Each offset is now the end of its row, and filling backwards brings it to the start. */
    for (int32_t row = matrix->rows; row-- > 0;) {
        for (int64_t entry = matrix->offsets[row]; entry < matrix->offsets[row + 1]; entry++) {
            int64_t place = --made.offsets[matrix->indices[entry]];
            made.indices[place] = row;
            made.values[place] = matrix->values[entry];
        }
    }
    *transposed = made;
    return TW_OK;
}

typedef struct multiplication {
    const tw_sparse *a;
    tw_matrix b;
    float alpha;
    float beta;
    tw_matrix added;
    tw_matrix c; /* row 0 takes the product of row `first` */
    size_t first;
} multiplication;

enum { WIDE = 64, MIDDLE = 32, NARROW = 8, LOOK_AHEAD = 12, LINE = 16 };

/* Inlined with a constant width, so that the sums stay in registers for the whole row. */
static inline __attribute__((always_inline)) void
multiply_strip(const multiplication *job, size_t row, int column, int width) {
    const tw_sparse *a = job->a;
    int64_t last = tw_sparse_size(a) - 1;
    float sums[WIDE];
#pragma GCC unroll 64
    for (int i = 0; i < width; i++) {
        sums[i] = 0;
    }
    for (int64_t entry = a->offsets[row]; entry < a->offsets[row + 1]; entry++) {
        const float *from = tw_row(job->b, a->indices[entry]) + column;
        float value = a->values[entry];
        /* Rows of b are scattered, and in a large matrix each is a miss of the cache. */
        const float *coming = tw_row(job->b, a->indices[TW_MIN(entry + LOOK_AHEAD, last)]) + column;
#pragma GCC unroll 4
        for (int i = 0; i < width; i += LINE) {
            __builtin_prefetch(coming + i);
        }
#pragma GCC unroll 64
        for (int i = 0; i < width; i++) {
            sums[i] += value * from[i];
        }
    }
    if (job->added.values) {
        const float *added = tw_row(job->added, row) + column;
#pragma GCC unroll 64
        for (int i = 0; i < width; i++) {
            sums[i] = job->alpha * sums[i] + job->beta * added[i];
        }
    }
    memcpy(tw_row(job->c, row - job->first) + column, sums, width * sizeof(float));
}

TW_VECTORIZED static void multiply_rows(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const multiplication job = *(const multiplication *)state;
    for (size_t row = begin; row < end; row++) {
        int column = 0;
        for (; column + WIDE <= job.b.columns; column += WIDE) {
            multiply_strip(&job, row, column, WIDE);
        }
        for (; column + MIDDLE <= job.b.columns; column += MIDDLE) {
            multiply_strip(&job, row, column, MIDDLE);
        }
        for (; column + NARROW <= job.b.columns; column += NARROW) {
            multiply_strip(&job, row, column, NARROW);
        }
        for (; column < job.b.columns; column++) {
            multiply_strip(&job, row, column, 1);
        }
    }
}

void tw_sparse_row_times(const tw_sparse *a, size_t row, tw_matrix b, float *result) {
    multiplication job = {.a = a, .b = b, .c = tw_matrix_of(result, 1, b.columns), .first = row};
    multiply_rows(&job, row, row + 1, 0);
}

void tw_sparse_multiply_add(const tw_context *context, float alpha, const tw_sparse *a, tw_matrix b,
                            float beta, tw_matrix added, tw_matrix c) {
    /* Rows are independent. Pieces are short because a few rows may hold most of the entries. */
    enum { PIECES = 1024 };
    multiplication job = {.a = a, .b = b, .alpha = alpha, .beta = beta, .added = added, .c = c};
    tw_parallel_for(context, a->rows, a->rows / PIECES + 32, multiply_rows, &job);
}

void tw_sparse_multiply(const tw_context *context, const tw_sparse *a, tw_matrix b, tw_matrix c) {
    tw_sparse_multiply_add(context, 1, a, b, 0, (tw_matrix){0}, c);
}
