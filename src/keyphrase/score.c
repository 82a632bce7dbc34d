/* Scoring the classifier beside TF-IDF and TextRank. Both baselines weigh words, and there are
 * several usual ways from words to phrases. All are tried, and each baseline reports its best. */
#include "keyphrase/collection.h"
#include "keyphrase/ranking.h"
#include "network/pagerank.h"

enum { SURFKE, TFIDF, TEXTRANK };

/* A variant has a bit for each choice. */
enum {
    /* TF-IDF counts the phrase in place of its words; TextRank links only adjacent words. */
    OTHER_WEIGHTS = 1,
    MEAN_OF_WORDS = 2, /* and not their sum */
    WHOLE_RUNS_FIRST = 4,
    SKIP_PARTS = 8,
    VARIANT_COUNT = 16
};

typedef struct tally {
    int64_t chosen;
    int64_t right;
} tally;

typedef struct tallies {
    tally of[TW_KEYPHRASE_RANKERS][VARIANT_COUNT];
} tallies;

typedef struct scoring {
    const tw_keyphraser *keyphraser;
    const tw_keyphrase_selection *selection;
    tallies sums;
    int64_t keyphrases;
    int32_t documents;
} scoring;

static tally tally_of(const tw_phrased *document, const tw_ranking *ranking) {
    tally found = {ranking->count, 0};
    for (int32_t i = 0; i < ranking->count; i++) {
        found.right += document->candidates[ranking->best[i].candidate].is_key;
    }
    return found;
}

static tw_status weigh_words(tw_context *context, const tw_keyphraser *keyphraser, int ranker,
                             bool other, const tw_phrased *document, double *weights) {
    if (ranker == TFIDF) {
        for (int32_t word = 0; word < document->words.count; word++) {
            weights[word] = (other ? 1 : document->word_counts[word]) *
                            tw_lexicon_idf(&keyphraser->lexicon, &(tw_lexicon){0}, document, word);
        }
        return TW_OK;
    }
    TW_SCRATCH(scratch);
    tw_graph graph;
    TW_TRY(tw_phrased_graph(context, &scratch, document, other ? 2 : keyphraser->settings.window,
                            &graph));
    return tw_pagerank(context, &graph, weights);
}

static tw_status try_variant(tw_context *context, const scoring *job, int ranker, int variant,
                             const tw_phrased *document, const double *weights, tally *found) {
    TW_SCRATCH(scratch);
    double *scores = TW_NEW(&scratch, double, document->phrases.count);
    TW_TRY(tw_pool_check(context, &scratch));
    for (int32_t i = 0; i < document->phrases.count; i++) {
        const tw_candidate *candidate = &document->candidates[i];
        for (int32_t term = candidate->first; term < candidate->first + candidate->length; term++) {
            scores[i] += weights[document->word_of[term]];
        }
        scores[i] *= ranker == TFIDF && variant & OTHER_WEIGHTS ? candidate->count : 1;
        scores[i] /= variant & MEAN_OF_WORDS ? candidate->length : 1;
        /* Scores are positive, so this puts the others last and keeps their order. */
        if (variant & WHOLE_RUNS_FIRST && !candidate->fills_run) {
            scores[i] = -1 / scores[i];
        }
    }
    tw_ranking ranking;
    TW_TRY(tw_rank_candidates(context, &scratch, document, scores, job->selection->top,
                              variant & SKIP_PARTS, &ranking));
    *found = tally_of(document, &ranking);
    return TW_OK;
}

static tw_status score_document(tw_context *context, const void *state, tw_phrased *document,
                                void **result) {
    const scoring *job = state;
    tallies *found = *result = TW_NEW(&document->pool, tallies, 1);
    double *weights = TW_NEW(&document->pool, double, document->words.count);
    TW_TRY(tw_pool_check(context, &document->pool));
    tw_ranking ranking;
    TW_TRY(tw_choose_keyphrases(context, job->keyphraser, job->selection, document, &ranking));
    found->of[SURFKE][0] = tally_of(document, &ranking);
    for (int ranker = TFIDF; ranker <= TEXTRANK && document->words.count > 0; ranker++) {
        for (int other = 0; other <= OTHER_WEIGHTS; other++) {
            TW_TRY(weigh_words(context, job->keyphraser, ranker, other, document, weights));
            for (int variant = other; variant < VARIANT_COUNT; variant += 2) {
                TW_TRY(try_variant(context, job, ranker, variant, document, weights,
                                   &found->of[ranker][variant]));
            }
        }
    }
    return TW_OK;
}

static tw_status add_document(tw_context *context, void *state, int32_t node,
                              const tw_phrased *document, const void *result) {
    (void)context, (void)node;
    scoring *job = state;
    const tallies *found = result;
    job->documents++;
    job->keyphrases += document->key_count;
    for (int ranker = 0; ranker < TW_KEYPHRASE_RANKERS; ranker++) {
        for (int variant = 0; variant < VARIANT_COUNT; variant++) {
            job->sums.of[ranker][variant].chosen += found->of[ranker][variant].chosen;
            job->sums.of[ranker][variant].right += found->of[ranker][variant].right;
        }
    }
    return TW_OK;
}

static tw_keyphrase_score best_score(const scoring *job, int ranker) {
    static const char *const names[] = {"surfke", "tfidf", "textrank"};
    tw_keyphrase_score best = {.method = names[ranker], .documents = job->documents};
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        tally sum = job->sums.of[ranker][variant];
        double right = (double)sum.right;
        double f1 = right > 0 ? 2 * right / (double)(sum.chosen + job->keyphrases) : 0;
        if (f1 > best.f1) {
            best.precision = right / (double)sum.chosen;
            best.recall = right / (double)job->keyphrases;
            best.f1 = f1;
        }
    }
    return best;
}

tw_status tw_keyphrases_score(tw_context *context, const tw_keyphraser *keyphraser,
                              const tw_network *documents, const tw_keyphrase_selection *selection,
                              tw_keyphrase_score scores[TW_KEYPHRASE_RANKERS]) {
    TW_TRY(tw_option_check(context, tw_keyphrase_selection_options(), selection));
    scoring job = {.keyphraser = keyphraser, .selection = selection};
    TW_TRY(tw_visit_documents(
        context, documents, &keyphraser->settings,
        &(tw_document_visit){"scoring", true, score_document, add_document, &job}));
    for (int ranker = 0; ranker < TW_KEYPHRASE_RANKERS; ranker++) {
        scores[ranker] = best_score(&job, ranker);
    }
    return TW_OK;
}
