#include "keyphrase/ranking.h"

#include "keyphrase/collection.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int by_falling_score(const void *first, const void *second) {
    const tw_ranked *a = first;
    const tw_ranked *b = second;
    return a->score != b->score ? (a->score > b->score ? -1 : 1) : a->candidate - b->candidate;
}

static void cover_parts(const tw_phrased *document, const tw_candidate *whole, bool *covered) {
    for (int32_t skipped = 0; skipped < whole->length; skipped++) {
        for (int32_t length = 1; length <= whole->length - skipped; length++) {
            int32_t part = tw_candidate_at(document, whole->first + skipped, length);
            if (part >= 0) {
                covered[part] = true;
            }
        }
    }
}

tw_status tw_rank_candidates(tw_context *context, tw_pool *pool, const tw_phrased *document,
                             const double *scores, int top, bool skip_parts, tw_ranking *ranking) {
    int32_t count = document->phrases.count;
    *ranking = (tw_ranking){TW_NEW(pool, tw_ranked, count), 0};
    bool *covered = TW_NEW(pool, bool, count);
    TW_TRY(tw_pool_check(context, pool));
    for (int32_t i = 0; i < count; i++) {
        ranking->best[i] = (tw_ranked){i, scores[i]};
    }
    qsort(ranking->best, count, sizeof *ranking->best, by_falling_score);
    for (int32_t i = 0; i < count && ranking->count < top; i++) {
        tw_ranked next = ranking->best[i];
        if (!covered[next.candidate]) {
            ranking->best[ranking->count++] = next;
            if (skip_parts) {
                cover_parts(document, &document->candidates[next.candidate], covered);
            }
        }
    }
    return TW_OK;
}

tw_status tw_choose_keyphrases(tw_context *context, const tw_keyphraser *keyphraser,
                               const tw_keyphrase_selection *selection, tw_phrased *document,
                               tw_ranking *ranking) {
    double *log_odds = TW_NEW(&document->pool, double, document->phrases.count);
    TW_TRY(tw_pool_check(context, &document->pool));
    TW_TRY(tw_keyphraser_judge(context, keyphraser, document, log_odds));
    TW_TRY(tw_rank_candidates(context, &document->pool, document, log_odds, selection->top, true,
                              ranking));
    for (int32_t i = 0; i < ranking->count; i++) {
        ranking->best[i].score = 1 / (1 + exp(-ranking->best[i].score));
        if (ranking->best[i].score < selection->threshold) {
            ranking->count = i;
        }
    }
    return TW_OK;
}

typedef struct extraction {
    const tw_keyphraser *keyphraser;
    const tw_keyphrase_selection *selection;
    tw_status (*take)(void *user, const tw_keyphrase *phrase);
    void *user;
} extraction;

static tw_status choose(tw_context *context, const void *state, tw_phrased *document,
                        void **result) {
    const extraction *job = state;
    *result = TW_NEW(&document->pool, tw_ranking, 1);
    TW_TRY(tw_pool_check(context, &document->pool));
    return tw_choose_keyphrases(context, job->keyphraser, job->selection, document, *result);
}

/* With one space for each run of white space. */
static char *as_written(tw_pool *pool, const tw_phrased *document, const tw_candidate *candidate) {
    const char *from = document->text + document->terms[candidate->first].start;
    const char *end =
        document->text + document->terms[candidate->first + candidate->length - 1].end;
    char *text = TW_NEW(pool, char, end - from + 1);
    for (char *to = text; text && from < end;) {
        size_t spaces = strspn(from, " \t\r\n");
        *to++ = *(spaces ? " " : from);
        from += spaces ? spaces : 1;
    }
    return text;
}

static tw_status hand_over(tw_context *context, void *state, int32_t node,
                           const tw_phrased *document, const void *result) {
    TW_SCRATCH(scratch);
    const extraction *job = state;
    const tw_ranking *ranking = result;
    for (int32_t i = 0; i < ranking->count; i++) {
        const tw_candidate *candidate = &document->candidates[ranking->best[i].candidate];
        tw_keyphrase phrase = {node, i + 1, as_written(&scratch, document, candidate),
                               ranking->best[i].score};
        TW_TRY(tw_pool_check(context, &scratch));
        TW_TRY(job->take(job->user, &phrase));
    }
    return TW_OK;
}

tw_status tw_keyphrases_extract(tw_context *context, const tw_keyphraser *keyphraser,
                                const tw_network *documents,
                                const tw_keyphrase_selection *selection,
                                tw_status (*take)(void *user, const tw_keyphrase *phrase),
                                void *user) {
    TW_TRY(tw_option_check(context, tw_keyphrase_selection_options(), selection));
    extraction job = {keyphraser, selection, take, user};
    return tw_visit_documents(context, documents, &keyphraser->settings,
                              &(tw_document_visit){"extracting", false, choose, hand_over, &job});
}
