/* Naming groups by their most telling words. */
#include "figure/map.h"

#include "text/documents.h"

#include <math.h>
#include <string.h>

enum { WORDS_A_NAME = 3, LONGEST_WORD = 40 };

/* In how many texts each word occurs. */
typedef struct word_counts {
    int32_t texts;
    int32_t *holding;
} word_counts;

typedef struct naming {
    tw_names vocabulary;
    tw_documents documents;
    const int32_t *group_of;
    int32_t *last_text; /* for each word, the last text that counted for it, plus one */
    word_counts all;
    word_counts own;
} naming;

/* Over the texts of one group, or of all for -1. */
static void count_words(const naming *job, int32_t group, word_counts *counts) {
    const tw_documents *documents = &job->documents;
    memset(counts->holding, 0, job->vocabulary.count * sizeof *counts->holding);
    memset(job->last_text, 0, job->vocabulary.count * sizeof *job->last_text);
    counts->texts = 0;
    for (int32_t text = 0; text < documents->count; text++) {
        if (group >= 0 && job->group_of[text] != group) {
            continue;
        }
        counts->texts += tw_document_length(documents, text) > 0;
        for (int64_t at = documents->offsets[text]; at < documents->offsets[text + 1]; at++) {
            int32_t word = documents->words[at];
            counts->holding[word] += job->last_text[word] != text + 1;
            job->last_text[word] = text + 1;
        }
    }
}

/* The word's term in the divergence of the group's texts from the others'. It is large for a word
 * that is both common inside and rare outside. The smoothing keeps small counts modest. */
static double telling(const naming *job, int32_t word) {
    int32_t holding = job->own.holding[word];
    if (holding < TW_MIN(2, job->own.texts) || holding == 0) {
        return 0;
    }
    double inside = (double)holding / job->own.texts;
    double outside =
        (job->all.holding[word] - holding + 0.5) / (job->all.texts - job->own.texts + 5);
    return inside * log(inside / outside);
}

/* "network" and "networks", or "data" and "database", say the same. */
static bool same_root(const char *a, const char *b) {
    size_t shared = 0;
    while (a[shared] && a[shared] == b[shared]) {
        shared++;
    }
    return shared >= 6 || !a[shared] || !b[shared] ||
           (shared >= 4 && (!a[shared + 1] || !b[shared + 1]));
}

static bool adds_to(const char *const *chosen, int count, const char *word) {
    for (int i = 0; i < count; i++) {
        if (same_root(chosen[i], word)) {
            return false;
        }
    }
    size_t length = strlen(word);
    return length > 1 && length <= LONGEST_WORD && strspn(word, "0123456789.,") < length;
}

static const char *name_group(tw_pool *pool, const naming *job) {
    const char *chosen[WORDS_A_NAME] = {0};
    const char *name = NULL;
    for (int count = 0; count < WORDS_A_NAME; count++) {
        double best = 0;
        for (int32_t word = 0; word < job->vocabulary.count; word++) {
            double score = telling(job, word);
            if (score > best && adds_to(chosen, count, tw_name(&job->vocabulary, word))) {
                best = score;
                chosen[count] = tw_name(&job->vocabulary, word);
            }
        }
        if (!chosen[count]) {
            break;
        }
        name = tw_pool_format(pool, "%s%s%s", name ? name : "", name ? ", " : "", chosen[count]);
    }
    return name;
}

tw_status tw_telling_words(tw_context *context, tw_pool *pool, const tw_texts *texts,
                           const char *language, const int32_t *group_of, int32_t count,
                           const char **words) {
    TW_SCRATCH(scratch);
    /* Whole words, because people read them. */
    const tw_text_settings settings = {
        .language = language, .drop_stop_words = true, .min_count = 2};
    naming job = {.group_of = group_of};
    TW_TRY(
        tw_documents_learn(context, &scratch, texts, &settings, &job.vocabulary, &job.documents));
    job.last_text = TW_NEW(&scratch, int32_t, job.vocabulary.count);
    job.all.holding = TW_NEW(&scratch, int32_t, job.vocabulary.count);
    job.own.holding = TW_NEW(&scratch, int32_t, job.vocabulary.count);
    TW_TRY(tw_pool_check(context, &scratch));
    count_words(&job, -1, &job.all);
    for (int32_t group = 0; group < count; group++) {
        TW_TRY(tw_report(context, "naming groups", "groups", group, count));
        count_words(&job, group, &job.own);
        words[group] = name_group(pool, &job);
    }
    return tw_pool_check(context, pool);
}
