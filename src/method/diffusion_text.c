/* The two views that come from text. */
#include "method/diffusion.h"

#include "base/parallel.h"
#include "base/random.h"
#include "text/pairs.h"
#include "text/subwords.h"
#include "text/tfidf.h"

#include <math.h>

static const float SUBWORD_WEIGHT = 0.5F;
static const float FAINT_NOISE = 0.02F;

static tw_status count_terms(tw_context *context, tw_pool *pool, const tw_documents *documents,
                             int32_t words, tw_matrix pairs, tw_text_rows *rows) {
    TW_TRY(tw_word_counts(context, pool, documents, words, &rows->words));
    return tw_term_counts(context, pool, documents, words, pairs, &rows->terms);
}

static void weigh_terms(const tw_context *context, const tw_diffusion *model, tw_text_rows *rows) {
    tw_tfidf_weigh(context, model->idf.values, &rows->words);
    tw_tfidf_weigh(context, model->idf.values, &rows->terms);
}

tw_status tw_diffusion_read(tw_context *context, tw_pool *pool, tw_embedding *embedding,
                            tw_diffusion *model, tw_text_rows *rows) {
    int32_t words = embedding->vocabulary.count;
    tw_matrix pairs = {0};
    if (embedding->options.word_pairs) {
        TW_TRY(tw_pairs_find(context, pool, &embedding->documents, words, &pairs));
    }
    TW_TRY(tw_diffusion_array(context, embedding, "pairs", pairs.rows, 2, &model->pairs));
    TW_TRY(tw_diffusion_array(context, embedding, "idf", 1, words + pairs.rows, &model->idf));
    tw_matrix_copy(pairs, model->pairs);
    TW_TRY(count_terms(context, pool, &embedding->documents, words, pairs, rows));
    TW_TRY(tw_idf(context, &rows->terms, model->idf.values));
    weigh_terms(context, model, rows);
    return TW_OK;
}

tw_status tw_diffusion_encode(tw_context *context, tw_pool *pool, const tw_diffusion *model,
                              const tw_documents *documents, tw_text_rows *rows) {
    TW_TRY(count_terms(context, pool, documents, model->basis.rows, model->pairs, rows));
    weigh_terms(context, model, rows);
    return TW_OK;
}

/* Sparse matrices that carry rows from documents to terms, and between words and subwords. */
typedef struct folding {
    tw_sparse to_terms;
    tw_sparse to_subwords;
    tw_sparse from_subwords;
    tw_matrix subword_topics;
} folding;

static float row_sum(const tw_sparse *matrix, int32_t row) {
    double sum = 0;
    for (int64_t entry = matrix->offsets[row]; entry < matrix->offsets[row + 1]; entry++) {
        sum += matrix->values[entry];
    }
    return (float)sum;
}

static void scale_row(tw_sparse *matrix, int32_t row, float factor) {
    int64_t start = matrix->offsets[row];
    tw_scale(matrix->values + start, factor, (int)(matrix->offsets[row + 1] - start));
}

/* A term's topic is the weighted mean of its documents, times this function of their total weight:
 * the mean of a few documents is less sure. */
static float confidence(float mass) {
    return powf(mass, 0.35F);
}

/* A subword's topic is the weighted mean of the documents of all its words. */
static tw_status prepare_subwords(tw_context *context, tw_pool *pool, const tw_names *vocabulary,
                                  const float *masses, folding *fold) {
    TW_TRY(tw_subwords(context, pool, vocabulary, &fold->from_subwords));
    tw_sparse *means = &fold->to_subwords;
    TW_TRY(tw_sparse_transpose(context, pool, &fold->from_subwords, means));
    for (int32_t subword = 0; subword < means->rows; subword++) {
        float total = 0;
        for (int64_t entry = means->offsets[subword]; entry < means->offsets[subword + 1];
             entry++) {
            float mass = masses[means->indices[entry]];
            means->values[entry] = mass > 0 ? mass / confidence(mass) : 0;
            total += mass;
        }
        scale_row(means, subword, total > 0 ? 1 / total : 0);
    }
    return TW_OK;
}

static tw_status prepare_folding(tw_context *context, tw_pool *pool, const tw_embedding *embedding,
                                 const tw_sparse *terms, int32_t columns, folding *fold) {
    float *masses = TW_NEW(pool, float, terms->columns);
    TW_TRY(tw_sparse_transpose(context, pool, terms, &fold->to_terms));
    for (int32_t term = 0; term < terms->columns; term++) {
        float mass = masses[term] = row_sum(&fold->to_terms, term);
        scale_row(&fold->to_terms, term, mass > 0 ? confidence(mass) / mass : 0);
    }
    if (embedding->options.subwords) {
        TW_TRY(prepare_subwords(context, pool, &embedding->vocabulary, masses, fold));
    }
    fold->subword_topics = tw_matrix_new(pool, fold->to_subwords.rows, columns);
    return tw_pool_check(context, pool);
}

typedef struct text_view {
    const tw_sparse *terms;
    tw_matrix view;
    float noise;
    uint64_t seed;
} text_view;

static bool has_text(const text_view *job, size_t node) {
    return job->terms->offsets[node + 1] > job->terms->offsets[node];
}

static void keep_text_directions(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const text_view *job = state;
    for (size_t node = begin; node < end; node++) {
        if (has_text(job, node)) {
            tw_normalise(tw_row(job->view, node), job->view.columns);
        } else {
            tw_scale(tw_row(job->view, node), 0, job->view.columns);
        }
    }
}

/* Terms take their topics from the documents in `view`, and the documents then from their terms. */
static tw_status fold_back(tw_context *context, const folding *fold, const tw_sparse *terms,
                           tw_matrix topics, tw_matrix view) {
    tw_parallel_for(context, view.rows, 512, keep_text_directions,
                    &(text_view){.terms = terms, .view = view});
    TW_TRY(tw_centre_known(context, view, NULL));
    tw_sparse_multiply(context, &fold->to_terms, view, topics);
    tw_sparse_multiply(context, &fold->to_subwords, topics, fold->subword_topics);
    tw_sparse_multiply_add(context, SUBWORD_WEIGHT, &fold->from_subwords, fold->subword_topics, 1,
                           topics, topics);
    TW_TRY(tw_report(context, "folding words", "rounds", 0, 0));
    tw_sparse_multiply(context, terms, topics, view);
    return TW_OK;
}

/* Smoothed noise tells communities apart. It is too faint to matter where text reaches. */
static void seed_silent_nodes(const tw_smoother *smoother, const text_view *job) {
    for (int32_t node = 0; node < job->view.rows; node++) {
        if (!has_text(job, node) && smoother->roots[node] > 0) {
            tw_randomise(tw_row(job->view, node), job->view.columns, job->noise,
                         tw_subseed(job->seed, node));
        }
    }
}

tw_status tw_text_views(tw_context *context, tw_embedding *embedding, tw_diffusion *model,
                        const tw_text_rows *rows, const tw_smoother *smoother,
                        const tw_views *views) {
    TW_SCRATCH(scratch);
    const tw_options *options = &embedding->options;
    tw_matrix view = views->topic;
    folding fold = {0};
    TW_TRY(prepare_folding(context, &scratch, embedding, &rows->terms, view.columns, &fold));
    for (int round = 0; round < options->iterations; round++) {
        if (round > 0) {
            TW_TRY(tw_smooth(context, smoother, smoother->steps, view));
        }
        TW_TRY(fold_back(context, &fold, &rows->terms, model->topics, view));
    }
    tw_pool_free(&scratch);
    float noise = FAINT_NOISE * model->balance.values[TW_TRUST] / sqrtf((float)view.columns);
    seed_silent_nodes(smoother, &(text_view){&rows->terms, view, noise,
                                             tw_subseed(options->seed, TW_NOISE_STREAM)});
    TW_TRY(tw_smooth(context, smoother, 5 * smoother->steps / 2, view));
    tw_sparse_multiply(context, &rows->words, model->basis, views->own);
    return TW_OK;
}
