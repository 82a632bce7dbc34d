#include "text/subwords.h"

#include "text/tfidf.h"

#include <math.h>
#include <string.h>

enum { RUN = 4, LONGEST_WORD = 100 };

static const char *next_character(const char *text) {
    do {
        text++;
    } while (((unsigned char)*text & 0xC0) == 0x80);
    return text;
}

/* Numbers the word's runs into `numbers`, and returns how many it has. */
static int number_runs(tw_pool *pool, tw_names *runs, const char *word, int32_t *numbers) {
    char marked[LONGEST_WORD + 3];
    if (strlen(word) > LONGEST_WORD || strpbrk(word, "0123456789")) {
        return 0;
    }
    stpcpy(stpcpy(stpcpy(marked, "<"), word), ">");
    int count = 0;
    const char *start = marked;
    int characters = 0;
    for (const char *end = marked; *end;) {
        end = next_character(end);
        if (++characters >= RUN) {
            numbers[count++] = tw_names_add(pool, runs, start, end - start);
            start = next_character(start);
        }
    }
    return count;
}

/* Drops the runs that only one word has, and weighs the others. */
static tw_status keep_shared(tw_context *context, tw_sparse *matrix) {
    TW_SCRATCH(scratch);
    int32_t *column = TW_NEW(&scratch, int32_t, matrix->columns);
    TW_TRY(tw_pool_check(context, &scratch));
    for (int64_t entry = 0; entry < tw_sparse_size(matrix); entry++) {
        column[matrix->indices[entry]]++;
    }
    int32_t shared = 0;
    for (int32_t run = 0; run < matrix->columns; run++) {
        column[run] = column[run] > 1 ? shared++ : -1;
    }
    matrix->columns = shared;
    int64_t size = 0;
    int64_t entry = 0;
    for (int32_t word = 0; word < matrix->rows; word++) {
        float runs = (float)(matrix->offsets[word + 1] - entry);
        for (; entry < matrix->offsets[word + 1]; entry++) {
            if (column[matrix->indices[entry]] >= 0) {
                matrix->indices[size] = column[matrix->indices[entry]];
                matrix->values[size++] = 1 / sqrtf(runs);
            }
        }
        matrix->offsets[word + 1] = size;
    }
    return TW_OK;
}

tw_status tw_subwords(tw_context *context, tw_pool *pool, const tw_names *vocabulary,
                      tw_sparse *subwords) {
    TW_SCRATCH(scratch);
    int32_t count = vocabulary->count;
    tw_names runs = {0};
    tw_documents spelt = {count, TW_NEW(&scratch, int64_t, (size_t)count + 1),
                          TW_NEW(&scratch, int32_t, count > 0 ? vocabulary->starts[count] : 0)};
    for (int32_t word = 0; word < count && !scratch.failed; word++) {
        int64_t start = spelt.offsets[word];
        spelt.offsets[word + 1] =
            start + number_runs(&scratch, &runs, tw_name(vocabulary, word), spelt.words + start);
    }
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_word_counts(context, pool, &spelt, runs.count, subwords));
    return keep_shared(context, subwords);
}
