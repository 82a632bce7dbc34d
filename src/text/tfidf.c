#include "text/tfidf.h"

#include "base/parallel.h"

#include <math.h>

/* Adds up neighbouring entries of a row that have the same index. */
static void merge_repeats(tw_sparse *matrix) {
    int64_t size = 0;
    int64_t entry = 0;
    for (int32_t row = 0; row < matrix->rows; row++) {
        for (; entry < matrix->offsets[row + 1]; entry++) {
            if (size > matrix->offsets[row] &&
                matrix->indices[size - 1] == matrix->indices[entry]) {
                matrix->values[size - 1]++;
            } else {
                matrix->indices[size] = matrix->indices[entry];
                matrix->values[size++] = 1;
            }
        }
        matrix->offsets[row + 1] = size;
    }
}

/* Transposing twice sorts every row, in linear time. */
tw_status tw_word_counts(tw_context *context, tw_pool *pool, const tw_documents *documents,
                         int32_t word_count, tw_sparse *counts) {
    TW_SCRATCH(scratch);
    tw_sparse tokens = {documents->count, word_count, documents->offsets, documents->words,
                        TW_NEW(&scratch, float, documents->offsets[documents->count])};
    tw_sparse by_word;
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_sparse_transpose(context, &scratch, &tokens, &by_word));
    merge_repeats(&by_word);
    return tw_sparse_transpose(context, pool, &by_word, counts);
}

tw_status tw_idf(tw_context *context, const tw_sparse *counts, float *idf) {
    TW_SCRATCH(scratch);
    int32_t *holders = TW_NEW(&scratch, int32_t, counts->columns);
    TW_TRY(tw_pool_check(context, &scratch));
    double documents = 0;
    for (int32_t row = 0; row < counts->rows; row++) {
        documents += counts->offsets[row + 1] > counts->offsets[row];
    }
    for (int64_t entry = 0; entry < tw_sparse_size(counts); entry++) {
        holders[counts->indices[entry]]++;
    }
    for (int32_t word = 0; word < counts->columns; word++) {
        idf[word] = (float)(1 + log((1 + documents) / (1.0 + holders[word])));
    }
    return TW_OK;
}

typedef struct weighing {
    const float *idf;
    tw_sparse *matrix;
} weighing;

static void weigh_rows(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const weighing *job = state;
    const int64_t *offsets = job->matrix->offsets;
    float *values = job->matrix->values;
    for (size_t row = begin; row < end; row++) {
        for (int64_t entry = offsets[row]; entry < offsets[row + 1]; entry++) {
            values[entry] = (1 + logf(values[entry])) * job->idf[job->matrix->indices[entry]];
        }
        tw_normalise(values + offsets[row], (int)(offsets[row + 1] - offsets[row]));
    }
}

void tw_tfidf_weigh(const tw_context *context, const float *idf, tw_sparse *counts) {
    tw_parallel_for(context, counts->rows, 1024, weigh_rows, &(weighing){idf, counts});
}

tw_status tw_tfidf(tw_context *context, tw_pool *pool, const tw_documents *documents,
                   int32_t word_count, tw_sparse *weights) {
    TW_SCRATCH(scratch);
    float *idf = TW_NEW(&scratch, float, word_count);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_word_counts(context, pool, documents, word_count, weights));
    TW_TRY(tw_idf(context, weights, idf));
    tw_tfidf_weigh(context, idf, weights);
    return TW_OK;
}
