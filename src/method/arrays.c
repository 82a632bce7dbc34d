#include "base/number.h"
#include "method/method.h"

#include <string.h>

tw_status tw_array_add(tw_context *context, tw_embedding *embedding, const char *name, int64_t rows,
                       int64_t columns, float **values) {
    if (embedding->array_count == TW_MAX_ARRAYS) {
        return TW_FAIL(context, TW_BAD_INPUT, "a model holds at most %d arrays", TW_MAX_ARRAYS);
    }
    *values = tw_pool_alloc(&embedding->pool, rows, columns * sizeof(float));
    TW_TRY(tw_pool_check(context, &embedding->pool));
    tw_array *array = &embedding->arrays[embedding->array_count++];
    *array = (tw_array){.rows = rows, .columns = columns, .values = *values};
    tw_format(array->name, sizeof array->name, "%s", name);
    return TW_OK;
}

const tw_array *tw_array_find(const tw_embedding *embedding, const char *name) {
    for (int i = 0; i < embedding->array_count; i++) {
        if (strcmp(embedding->arrays[i].name, name) == 0) {
            return &embedding->arrays[i];
        }
    }
    return NULL;
}

tw_status tw_array_get(tw_context *context, const tw_embedding *embedding, const char *name,
                       int64_t rows, int64_t columns, const float **values) {
    const tw_array *array = tw_array_find(embedding, name);
    if (!array || array->rows != rows || array->columns != columns) {
        return TW_FAIL(context, TW_BAD_INPUT, "the model's array '%s' is missing or misshapen",
                       name);
    }
    *values = array->values;
    return TW_OK;
}
