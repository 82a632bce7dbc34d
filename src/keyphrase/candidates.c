#include "keyphrase/candidates.h"

#include "keyphrase/cooccurrence.h"

#include <string.h>
#include <xxhash.h>

/* Three letters of English, or one Chinese character. */
enum { ENDING_BYTES = 3, TERM_LIMIT = 50000000 };

/* Stems in a row. Chinese has no gaps, so a phrase is the same however it was cut into words. */
typedef struct spelling {
    char *bytes;
    size_t size;
    size_t capacity;
} spelling;

static bool spell(tw_pool *pool, spelling *stems, const char *stem, bool after_gap) {
    if (!TW_RESERVE(pool, stems->bytes, stems->capacity, stems->size + strlen(stem) + 2)) {
        return false;
    }
    if (after_gap && stems->size > 0) {
        stems->bytes[stems->size++] = ' ';
    }
    stems->size = stpcpy(stems->bytes + stems->size, stem) - stems->bytes;
    return true;
}

static bool is_hyphen(const char *gap, size_t length) {
    return (length == 1 && *gap == '-') ||
           (length == 3 && (!memcmp(gap, "\u2010", 3) || !memcmp(gap, "\u2011", 3)));
}

/* Lines may be wrapped within a phrase, but an empty one ends it. */
static bool is_spacing(const char *gap, size_t length) {
    const char *line_end = memchr(gap, '\n', length);
    return strspn(gap, " \t\r\n") >= length &&
           (!line_end || line_end == memrchr(gap, '\n', length));
}

static bool starts_compound(const char *rest) {
    return rest[0] == '-' && (unsigned char)rest[1] > ' ' && rest[1] != '-';
}

static tw_term term_of(const tw_token *token, const spelling *stems) {
    size_t length = strlen(token->folded);
    size_t ending = TW_MIN(length, ENDING_BYTES);
    return (tw_term){.start = token->start,
                     .end = token->end,
                     .stem_start = stems->size - strlen(token->stem),
                     .stem_end = stems->size,
                     .form = XXH3_64bits(token->folded, length),
                     .ending = XXH3_64bits(token->folded + length - ending, ending)};
}

static tw_status find_terms(tw_context *context, tw_tokenizer *tokenizer, tw_phrased *document) {
    const char *text = document->text;
    spelling stems = {0};
    size_t capacity = 0;
    size_t last_end = 0;
    bool last_was_term = false;
    tw_token token;
    tw_tokenizer_start(tokenizer, text);
    while (tw_tokenizer_next(tokenizer, &token) && tw_tokenizer_reduce(tokenizer, text, &token)) {
        size_t gap = token.start - last_end;
        bool hyphenated = last_was_term && is_hyphen(text + last_end, gap);
        bool follows = hyphenated || (last_was_term && is_spacing(text + last_end, gap));
        bool is_number = token.folded[strspn(token.folded, "0123456789.,")] == '\0';
        last_end = token.end;
        /* As in "state-of-the-art" and "3-D". */
        last_was_term = *token.stem && (!(token.stop || is_number) || hyphenated ||
                                        starts_compound(text + token.end));
        if (!last_was_term) {
            continue;
        }
        if (document->term_count == TERM_LIMIT) {
            return TW_FAIL(context, TW_BAD_INPUT, "a document is past the limit of %d words",
                           TERM_LIMIT);
        }
        if (!spell(&document->pool, &stems, token.stem, gap > 0) ||
            !TW_RESERVE(&document->pool, document->terms, capacity, document->term_count + 1)) {
            return tw_out_of_memory(context);
        }
        tw_term *term = &document->terms[document->term_count++];
        *term = term_of(&token, &stems);
        term->follows = follows;
        term->hyphenated = hyphenated;
    }
    document->stems = stems.bytes;
    return tw_tokenizer_check(context, tokenizer);
}

static const char *stems_of(const tw_phrased *document, int32_t first, int32_t length,
                            size_t *size) {
    *size = document->terms[first + length - 1].stem_end - document->terms[first].stem_start;
    return document->stems + document->terms[first].stem_start;
}

int32_t tw_candidate_at(const tw_phrased *document, int32_t first, int32_t length) {
    size_t size = 0;
    const char *stems = stems_of(document, first, length, &size);
    return tw_names_find(&document->phrases, stems, size);
}

static bool number_words(tw_phrased *document) {
    document->word_of = TW_NEW(&document->pool, int32_t, document->term_count);
    document->word_counts = TW_NEW(&document->pool, int32_t, document->term_count);
    for (int32_t term = 0; term < document->term_count && !document->pool.failed; term++) {
        size_t size = 0;
        const char *stem = stems_of(document, term, 1, &size);
        int32_t word = tw_names_add(&document->pool, &document->words, stem, size);
        if (word >= 0) {
            document->word_of[term] = word;
            document->word_counts[word]++;
        }
    }
    return !document->pool.failed;
}

static bool add_occurrence(tw_phrased *document, int32_t first, int32_t length, size_t *capacity) {
    size_t size = 0;
    const char *stems = stems_of(document, first, length, &size);
    int32_t known = document->phrases.count;
    int32_t index = tw_names_add(&document->pool, &document->phrases, stems, size);
    if (index < 0 || !TW_RESERVE(&document->pool, document->candidates, *capacity, index + 1)) {
        return false;
    }
    tw_candidate *candidate = &document->candidates[index];
    if (index == known) {
        *candidate = (tw_candidate){.first = first, .length = length};
    }
    bool starts = !document->terms[first].follows;
    bool ends = first + length == document->term_count || !document->terms[first + length].follows;
    candidate->count++;
    candidate->starts_run |= starts;
    candidate->ends_run |= ends;
    candidate->fills_run |= starts && ends;
    return true;
}

tw_status tw_find_candidates(tw_context *context, tw_tokenizer *tokenizer, const char *text,
                             int max_words, tw_phrased *document) {
    document->text = text;
    TW_TRY(find_terms(context, tokenizer, document));
    const tw_term *terms = document->terms;
    int32_t count = document->term_count;
    size_t capacity = 0;
    bool sound = number_words(document);
    for (int32_t first = 0; first < count && sound; first++) {
        for (int32_t end = first + 1; end - first <= max_words && !terms[first].hyphenated; end++) {
            if (end == count || !terms[end].hyphenated) {
                sound &= add_occurrence(document, first, end - first, &capacity);
            }
            if (end == count || !terms[end].follows) {
                break;
            }
        }
    }
    return tw_pool_check(context, &document->pool);
}

/* Adds the stems of each keyphrase in `list` to `keys`. */
static void spell_keyphrases(tw_pool *pool, tw_tokenizer *tokenizer, const char *list,
                             tw_names *keys) {
    spelling stems = {0};
    size_t last_end = 0;
    tw_token token;
    tw_tokenizer_start(tokenizer, list);
    for (bool more = true; more;) {
        more = tw_tokenizer_next(tokenizer, &token) && tw_tokenizer_reduce(tokenizer, list, &token);
        size_t gap = more ? token.start - last_end : 0;
        if (stems.size > 0 && (!more || memchr(list + last_end, ';', gap) ||
                               memmem(list + last_end, gap, "\uFF1B", 3))) {
            tw_names_add(pool, keys, stems.bytes, stems.size);
            stems.size = 0;
        }
        if (more) {
            more = spell(pool, &stems, token.stem, gap > 0);
            last_end = token.end;
        }
    }
}

tw_status tw_mark_keyphrases(tw_context *context, tw_tokenizer *tokenizer, const tw_labels *labels,
                             int32_t node, tw_phrased *document) {
    TW_SCRATCH(scratch);
    tw_names keys = {0};
    for (int64_t i = labels->offsets[node]; i < labels->offsets[node + 1]; i++) {
        spell_keyphrases(&scratch, tokenizer, tw_name(&labels->classes, labels->of[i]), &keys);
    }
    TW_TRY(tw_tokenizer_check(context, tokenizer));
    TW_TRY(tw_pool_check(context, &scratch));
    document->key_count = keys.count;
    for (int32_t key = 0; key < keys.count; key++) {
        int32_t found =
            tw_names_find(&document->phrases, tw_name(&keys, key), tw_name_length(&keys, key));
        if (found >= 0) {
            document->candidates[found].is_key = true;
        }
    }
    return TW_OK;
}

tw_status tw_phrased_graph(tw_context *context, tw_pool *pool, const tw_phrased *document,
                           int window, tw_graph *graph) {
    tw_documents alone = {1, (int64_t[]){0, document->term_count}, document->word_of};
    return tw_cooccurrence_graph(context, pool, &alone, document->words.count, window, graph);
}
