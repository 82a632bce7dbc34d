#include "network/vectors.h"

#include <math.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

tw_status tw_vectors_zeros(tw_context *context, const tw_names *ids, int dimension,
                           tw_vectors **vectors) {
    TW_SCRATCH(pool);
    tw_vectors *made = TW_NEW(&pool, tw_vectors, 1);
    float *values = TW_NEW(&pool, float, (size_t)ids->count *dimension);
    if (pool.failed || !tw_names_add_all(&pool, &made->ids, ids)) {
        return tw_out_of_memory(context);
    }
    made->dimension = dimension;
    made->values = values;
    tw_pool_adopt(&made->pool, &pool);
    *vectors = made;
    return TW_OK;
}

tw_status tw_vectors_new(tw_context *context, const char *const *ids, const float *values,
                         int32_t count, int dimension, tw_vectors **vectors) {
    if (count < 1 || dimension < 1) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "vectors need at least one row and one column");
    }
    TW_SCRATCH(scratch);
    tw_names names = {0};
    for (int32_t row = 0; row < count; row++) {
        int32_t number = tw_names_add(&scratch, &names, ids[row], strlen(ids[row]));
        TW_TRY(tw_pool_check(context, &scratch));
        if (number != row) {
            return TW_FAIL(context, TW_BAD_INPUT, "the id '%s' has two vectors", ids[row]);
        }
        for (int column = 0; column < dimension; column++) {
            if (!isfinite(values[(size_t)row * dimension + column])) {
                return TW_FAIL(context, TW_BAD_INPUT, "the vector of '%s' is not finite", ids[row]);
            }
        }
    }
    TW_TRY(tw_vectors_zeros(context, &names, dimension, vectors));
    memcpy((*vectors)->values, values, (size_t)count * dimension * sizeof(float));
    return TW_OK;
}

int32_t tw_vectors_count(const tw_vectors *vectors) {
    return vectors->ids.count;
}

int tw_vectors_dimension(const tw_vectors *vectors) {
    return vectors->dimension;
}

const char *tw_vectors_id(const tw_vectors *vectors, int32_t row) {
    return tw_name(&vectors->ids, row);
}

int32_t tw_vectors_find(const tw_vectors *vectors, const char *id) {
    return tw_names_find(&vectors->ids, id, strlen(id));
}

size_t tw_without_spaces(const char *id, char *copy) {
    size_t length = 0;
    while (*id) {
        int32_t size = 0;
        UChar32 character = 0;
        U8_NEXT((const uint8_t *)id, size, -1, character);
        if (u_isUWhiteSpace(character) || u_isWhitespace(character)) {
            copy[length++] = '_';
        } else {
            memcpy(copy + length, id, size);
            length += size;
        }
        id += size;
    }
    return length;
}

tw_status tw_vectors_match(tw_context *context, const tw_vectors *vectors, const char *id,
                           int32_t *row) {
    *row = tw_vectors_find(vectors, id);
    if (*row < 0) {
        TW_SCRATCH(scratch);
        char *written = TW_NEW(&scratch, char, strlen(id));
        TW_TRY(tw_pool_check(context, &scratch));
        *row = tw_names_find(&vectors->ids, written, tw_without_spaces(id, written));
    }
    return TW_OK;
}

const float *tw_vectors_row(const tw_vectors *vectors, int32_t row) {
    return vectors->values + (size_t)row * vectors->dimension;
}

void tw_vectors_free(tw_vectors *vectors) {
    if (vectors) {
        tw_pool_free(&vectors->pool);
    }
}
