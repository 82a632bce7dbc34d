#include "method/results.h"

static void add_rows(void *state, const tw_parameters *matrix, int32_t first, int32_t count,
                     const float *rows) {
    const tw_matrix *to = state;
    for (int32_t i = 0; i < count; i++) {
        tw_add_scaled(tw_row(*to, first + i), 1, rows + (size_t)i * matrix->columns,
                      matrix->columns);
    }
}

static tw_matrix columns_for(const tw_parameters *matrix, int first,
                             const tw_embedding *embedding) {
    return tw_columns(tw_embedding_vectors(embedding), first, first + matrix->columns);
}

tw_status tw_export_matrix(tw_context *context, const tw_parameters *matrix, int first_column,
                           tw_embedding *embedding) {
    tw_matrix to = columns_for(matrix, first_column, embedding);
    return tw_parameters_gather(context, matrix, add_rows, &to);
}

static bool is_trained(tw_matrix vectors, int32_t row) {
    for (int column = 0; column < vectors.columns; column++) {
        if (tw_row(vectors, row)[column] != 0) {
            return true;
        }
    }
    return false;
}

void tw_trained_mean(tw_matrix vectors, float *mean) {
    int32_t count = 0;
    for (int32_t row = 0; row < vectors.rows; row++) {
        if (is_trained(vectors, row)) {
            tw_add_scaled(mean, 1, tw_row(vectors, row), vectors.columns);
            count++;
        }
    }
    tw_scale(mean, 1 / (float)TW_MAX(count, 1), vectors.columns);
}

void tw_trained_subtract(tw_matrix vectors, const float *mean) {
    for (int32_t row = 0; row < vectors.rows; row++) {
        if (is_trained(vectors, row)) {
            tw_add_scaled(tw_row(vectors, row), -1, mean, vectors.columns);
        }
    }
}

tw_status tw_export_half(tw_context *context, const tw_parameters *matrix, int first_column,
                         tw_embedding *embedding) {
    TW_SCRATCH(scratch);
    float *mean = TW_NEW(&scratch, float, matrix->columns);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_export_matrix(context, matrix, first_column, embedding));
    if (tw_is_leader(context)) {
        tw_matrix half = columns_for(matrix, first_column, embedding);
        if (embedding->options.centre) {
            tw_trained_mean(half, mean);
            tw_trained_subtract(half, mean);
        }
        tw_normalise_rows(context, half);
    }
    return TW_OK;
}

tw_status tw_keep_matrix(tw_engine *engine, tw_parameters *matrix, tw_embedding *embedding) {
    tw_context *context = engine->context;
    tw_matrix to = tw_matrix_of(NULL, matrix->rows, matrix->columns);
    if (embedding->vectors_only) {
        return TW_OK;
    }
    if (tw_team_size(context) > 1) {
        TW_TRY(tw_array_add(context, embedding, matrix->name, to.rows, to.columns, &to.values));
        return tw_parameters_gather(context, matrix, add_rows, &to);
    }
    /* Alone, the array takes over the matrix's memory. */
    TW_TRY(tw_array_add(context, embedding, matrix->name, 0, to.columns, &to.values));
    tw_array *array = &embedding->arrays[embedding->array_count - 1];
    array->rows = to.rows;
    array->values = tw_parameters_compact(matrix);
    tw_pool_move(&embedding->pool, &engine->pool, array->values);
    return TW_OK;
}
