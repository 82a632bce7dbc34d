#include "text/pairs.h"

#include "base/parallel.h"
#include "text/tfidf.h"

/* Floats hold every number below this one exactly. Later words form no pairs. */
enum { PAIRED_WORDS = 1 << 24 };

/* Document w of `followers` lists the word after each occurrence of word w. */
static tw_status list_followers(tw_context *context, tw_pool *pool, const tw_documents *documents,
                                int32_t word_count, tw_documents *followers) {
    const int32_t *words = documents->words;
    int64_t *offsets = TW_NEW(pool, int64_t, (size_t)word_count + 1);
    int32_t *next = TW_NEW(pool, int32_t, documents->offsets[documents->count]);
    TW_TRY(tw_pool_check(context, pool));
    for (int32_t node = 0; node < documents->count; node++) {
        for (int64_t i = documents->offsets[node] + 1; i < documents->offsets[node + 1]; i++) {
            offsets[words[i - 1]]++;
        }
    }
    for (int32_t word = 0; word < word_count; word++) {
        offsets[word + 1] += offsets[word];
    }
    for (int32_t node = 0; node < documents->count; node++) {
        for (int64_t i = documents->offsets[node] + 1; i < documents->offsets[node + 1]; i++) {
            next[--offsets[words[i - 1]]] = words[i];
        }
    }
    *followers = (tw_documents){word_count, offsets, next};
    return TW_OK;
}

/* Counts the pairs seen at least so often, and lists them if `listed` is not NULL. */
static int64_t take_pairs(const tw_sparse *counts, float least, float *listed) {
    int64_t taken = 0;
    for (int32_t first = 0; first < TW_MIN(counts->rows, PAIRED_WORDS); first++) {
        for (int64_t entry = counts->offsets[first]; entry < counts->offsets[first + 1]; entry++) {
            if (counts->values[entry] >= least && counts->indices[entry] < PAIRED_WORDS) {
                if (listed) {
                    listed[2 * taken] = (float)first;
                    listed[2 * taken + 1] = (float)counts->indices[entry];
                }
                taken++;
            }
        }
    }
    return taken;
}

tw_status tw_pairs_find(tw_context *context, tw_pool *pool, const tw_documents *documents,
                        int32_t word_count, tw_matrix *pairs) {
    TW_SCRATCH(scratch);
    tw_documents followers;
    tw_sparse counts;
    TW_TRY(list_followers(context, &scratch, documents, word_count, &followers));
    TW_TRY(tw_word_counts(context, &scratch, &followers, word_count, &counts));
    float least = 2;
    int64_t count = 0;
    while ((count = take_pairs(&counts, least, NULL)) > TW_MOST_PAIRS) {
        least *= 1.25F;
    }
    *pairs = tw_matrix_new(pool, (int32_t)count, 2);
    TW_TRY(tw_pool_check(context, pool));
    take_pairs(&counts, least, pairs->values);
    return TW_OK;
}

/* The pair's row, or -1. */
static int32_t find_pair(tw_matrix pairs, int32_t first, int32_t second) {
    int32_t low = 0;
    for (int32_t left = pairs.rows; left > 1; left -= left / 2) {
        const float *pair = tw_row(pairs, low + left / 2);
        bool before =
            (pair[0] < (float)first) | ((pair[0] == (float)first) & (pair[1] <= (float)second));
        low += before ? left / 2 : 0;
    }
    return pairs.rows > 0 && tw_row(pairs, low)[0] == (float)first &&
                   tw_row(pairs, low)[1] == (float)second
               ? low
               : -1;
}

typedef struct pairing {
    const tw_documents *documents;
    tw_matrix pairs;
    int32_t *ending_at; /* for each token, the pair that it ends, or -1 */
} pairing;

static void look_up_pairs(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const pairing *job = state;
    const int64_t *offsets = job->documents->offsets;
    const int32_t *words = job->documents->words;
    for (size_t node = begin; node < end; node++) {
        for (int64_t i = offsets[node]; i < offsets[node + 1]; i++) {
            job->ending_at[i] =
                i > offsets[node] ? find_pair(job->pairs, words[i - 1], words[i]) : -1;
        }
    }
}

tw_status tw_term_counts(tw_context *context, tw_pool *pool, const tw_documents *documents,
                         int32_t word_count, tw_matrix pairs, tw_sparse *counts) {
    TW_SCRATCH(scratch);
    size_t tokens = documents->offsets[documents->count];
    pairing job = {documents, pairs, TW_NEW(&scratch, int32_t, tokens)};
    tw_documents terms = {documents->count, TW_NEW(&scratch, int64_t, (size_t)documents->count + 1),
                          TW_NEW(&scratch, int32_t, 2 * tokens)};
    TW_TRY(tw_pool_check(context, &scratch));
    tw_parallel_for(context, documents->count, 64, look_up_pairs, &job);
    int64_t size = 0;
    for (int32_t node = 0; node < documents->count; node++) {
        for (int64_t i = documents->offsets[node]; i < documents->offsets[node + 1]; i++) {
            terms.words[size++] = documents->words[i];
            if (job.ending_at[i] >= 0) {
                terms.words[size++] = word_count + job.ending_at[i];
            }
        }
        terms.offsets[node + 1] = size;
    }
    return tw_word_counts(context, pool, &terms, word_count + pairs.rows, counts);
}
