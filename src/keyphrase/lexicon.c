#include "keyphrase/lexicon.h"

#include "base/random.h"

#include <math.h>
#include <xxhash.h>

/* Beside the clues, the lexicon counts these under hashes of their own. */
enum { DOCUMENTS_WITH_WORD = TW_CLUE_COUNT, ALL_DOCUMENTS, ALL_CANDIDATES };

static uint64_t hash_of_name(const tw_names *names, int32_t number, int kind) {
    return XXH3_64bits_withSeed(tw_name(names, number), tw_name_length(names, number), kind);
}

static uint64_t hash_of_clue(const tw_phrased *document, int32_t index, tw_clue clue) {
    const tw_candidate *candidate = &document->candidates[index];
    const tw_term *first = &document->terms[candidate->first];
    const tw_term *last = first + candidate->length - 1;
    bool has_next = candidate->first + candidate->length < document->term_count && last[1].follows;
    const uint64_t hashes[TW_CLUE_COUNT] = {[TW_CLUE_FIRST_WORD] = first->form,
                                            [TW_CLUE_LAST_WORD] = last->form,
                                            [TW_CLUE_ENDING] = last->ending,
                                            [TW_CLUE_WORD_BEFORE] =
                                                first->follows ? first[-1].form : 0,
                                            [TW_CLUE_WORD_AFTER] = has_next ? last[1].form : 0};
    return clue == TW_CLUE_PHRASE ? hash_of_name(&document->phrases, index, clue)
                                  : tw_subseed(hashes[clue], clue);
}

bool tw_lexicon_add(tw_pool *pool, tw_lexicon *lexicon, tw_tally tally) {
    int32_t known = lexicon->hashes.count;
    int32_t index =
        tw_names_add(pool, &lexicon->hashes, (const char *)&tally.hash, sizeof tally.hash);
    if (index < 0 || !TW_RESERVE(pool, lexicon->tallies, lexicon->capacity, index + 1)) {
        return false;
    }
    if (index < known) {
        tally.seen += lexicon->tallies[index].seen;
        tally.keys += lexicon->tallies[index].keys;
    }
    lexicon->tallies[index] = tally;
    return true;
}

bool tw_lexicon_add_document(tw_pool *pool, tw_lexicon *lexicon, const tw_phrased *document) {
    bool sound = tw_lexicon_add(pool, lexicon, (tw_tally){ALL_DOCUMENTS, 1, 0});
    for (int32_t word = 0; word < document->words.count && sound; word++) {
        uint64_t hash = hash_of_name(&document->words, word, DOCUMENTS_WITH_WORD);
        sound = tw_lexicon_add(pool, lexicon, (tw_tally){hash, 1, 0});
    }
    for (int32_t i = 0; i < document->phrases.count && sound; i++) {
        tw_tally tally = {ALL_CANDIDATES, 1, document->candidates[i].is_key};
        sound = tw_lexicon_add(pool, lexicon, tally);
        for (tw_clue clue = 0; clue < TW_CLUE_COUNT && sound; clue++) {
            tally.hash = hash_of_clue(document, i, clue);
            sound = tw_lexicon_add(pool, lexicon, tally);
        }
    }
    return sound;
}

static tw_tally find(const tw_lexicon *lexicon, uint64_t hash) {
    int32_t index = tw_names_find(&lexicon->hashes, (const char *)&hash, sizeof hash);
    return index < 0 ? (tw_tally){0} : lexicon->tallies[index];
}

static tw_tally find_elsewhere(const tw_lexicon *lexicon, const tw_lexicon *left_out,
                               uint64_t hash) {
    tw_tally all = find(lexicon, hash);
    tw_tally own = find(left_out, hash);
    return (tw_tally){hash, all.seen - own.seen, all.keys - own.keys};
}

double tw_lexicon_evidence(const tw_lexicon *lexicon, const tw_lexicon *left_out,
                           const tw_phrased *document, int32_t candidate, tw_clue clue) {
    tw_tally all = find(lexicon, ALL_CANDIDATES);
    tw_tally with = find_elsewhere(lexicon, left_out, hash_of_clue(document, candidate, clue));
    double base_rate = ((double)all.keys + 1) / ((double)all.seen + 2);
    /* So many imagined candidates hold a rare clue near the base rate. A word comes with each of
     * the phrases around it, so its counts run higher for the same evidence. */
    double imagined = clue == TW_CLUE_PHRASE ? 2 : 8;
    return log(((double)with.keys / base_rate + imagined) / ((double)with.seen + imagined));
}

double tw_lexicon_idf(const tw_lexicon *lexicon, const tw_lexicon *left_out,
                      const tw_phrased *document, int32_t word) {
    tw_tally all = find_elsewhere(lexicon, left_out, ALL_DOCUMENTS);
    tw_tally with = find_elsewhere(lexicon, left_out,
                                   hash_of_name(&document->words, word, DOCUMENTS_WITH_WORD));
    return log(((double)all.seen + 2) / ((double)with.seen + 1));
}
