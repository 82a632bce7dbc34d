#include "method/run.h"

#include "base/parallel.h"

#include <math.h>
#include <string.h>

static tw_status read_documents(tw_context *context, tw_embedding *embedding) {
    if (tw_method_takes(embedding->options.method, "min-count")) {
        tw_text_settings settings = tw_options_text(&embedding->options);
        return tw_documents_learn(context, &embedding->pool, embedding->texts, &settings,
                                  &embedding->vocabulary, &embedding->documents);
    }
    int32_t count = embedding->graph->node_count;
    embedding->documents = (tw_documents){
        .count = count, .offsets = TW_NEW(&embedding->pool, int64_t, (size_t)count + 1)};
    return tw_pool_check(context, &embedding->pool);
}

tw_status tw_embedding_prepare(tw_context *context, tw_embedding *embedding) {
    const tw_method *method = tw_method_find(embedding->options.method);
    if (method->needs_edges && tw_arc_count(embedding->graph) == 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "%s learns from edges, and this network has none",
                       method->name);
    }
    return read_documents(context, embedding);
}

TW_VECTORIZED static float squared_length(const float *row, int dimension) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int column = 0; column < dimension; column++) {
        sum += row[column] * row[column];
    }
    return sum;
}

/* Of unit rows, so that long vectors do not decide it; never zero itself. */
static void average_vector(const tw_embedding *embedding, float *average) {
    int dimension = embedding->options.dimension;
    int32_t count = embedding->graph->node_count;
    for (int32_t node = 0; node < count; node++) {
        const float *row = embedding->vectors + (size_t)node * dimension;
        float length = sqrtf(squared_length(row, dimension));
        float share = length > 0 ? 1 / (length * (float)count) : 0;
#pragma omp simd
        for (int column = 0; column < dimension; column++) {
            average[column] += share * row[column];
        }
    }
    if (squared_length(average, dimension) < 1e-12F) {
        average[0] = 1e-3F;
    }
}

tw_status tw_fill_empty_rows(tw_context *context, const tw_embedding *embedding, float *rows,
                             int32_t count, int32_t *filled) {
    TW_SCRATCH(scratch);
    int dimension = embedding->options.dimension;
    float *average = TW_NEW(&scratch, float, dimension);
    TW_TRY(tw_pool_check(context, &scratch));
    int32_t empty = 0;
    for (int32_t i = 0; i < count; i++) {
        float *row = rows + (size_t)i * dimension;
        float size = squared_length(row, dimension);
        if (!isfinite(size)) {
            return TW_FAIL(context, TW_NUMERIC_FAILURE, "training diverged%s",
                           tw_method_takes(embedding->options.method, "learning-rate")
                               ? "; try a lower --learning-rate"
                               : "");
        }
        if (size == 0) {
            if (empty++ == 0) {
                average_vector(embedding, average);
            }
            memcpy(row, average, dimension * sizeof *row);
        }
    }
    if (filled) {
        *filled = empty;
    }
    return TW_OK;
}

tw_status tw_embedding_finish(tw_context *context, tw_embedding *embedding) {
    tw_pool_release(&embedding->pool, embedding->documents.offsets);
    tw_pool_release(&embedding->pool, embedding->documents.words);
    embedding->documents = (tw_documents){0};
    return tw_fill_empty_rows(context, embedding, embedding->vectors, embedding->graph->node_count,
                              NULL);
}
