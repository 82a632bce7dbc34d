#include "text/tokenizer.h"

#include "base/names.h"
#include "text/language.h"

#include <libstemmer.h>
#include <string.h>
#include <unicode/ubrk.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

/* ICU counts in 32 bits, and folding can make a word 18 times as long. A longer run without a
 * space is taken in pieces. */
enum { LONGEST_RUN = 1 << 25 };

typedef struct utf16 {
    UChar *units;
    size_t capacity;
} utf16;

struct tw_tokenizer {
    tw_pool pool; /* owns this struct too */
    UErrorCode error;
    UBreakIterator *breaker;
    UText *run;
    const UNormalizer2 *folder;
    struct sb_stemmer *stemmer;
    tw_names stop_words;
    bool elides;

    const char *text;
    size_t run_start;
    size_t run_end;
    bool breaking; /* ICU is part of the way through the run */

    utf16 original;
    utf16 normalised;
    char *folded;
    size_t folded_capacity;
};

static bool is_sound(const tw_tokenizer *tokenizer) {
    return !tokenizer->pool.failed && U_SUCCESS(tokenizer->error);
}

tw_status tw_tokenizer_check(tw_context *context, const tw_tokenizer *tokenizer) {
    if (U_FAILURE(tokenizer->error)) {
        return TW_FAIL(context, TW_NO_MEMORY, "cannot split text into words: %s",
                       u_errorName(tokenizer->error));
    }
    return tw_pool_check(context, &tokenizer->pool);
}

static void add_stop_words(tw_tokenizer *tokenizer, const char *list) {
    while (list && *list) {
        size_t length = strcspn(list, " ");
        tw_names_add(&tokenizer->pool, &tokenizer->stop_words, list, length);
        list += length + 1;
    }
}

tw_status tw_tokenizer_new(tw_context *context, const tw_text_settings *settings,
                           tw_tokenizer **tokenizer) {
    tw_language language;
    TW_TRY(tw_language_find(context, settings->language, &language));
    TW_SCRATCH(pool);
    tw_tokenizer *made = TW_NEW(&pool, tw_tokenizer, 1);
    TW_TRY(tw_pool_check(context, &pool));
    tw_pool_adopt(&made->pool, &pool);
    made->elides = language.elides;
    made->breaker = ubrk_open(UBRK_WORD, "", NULL, 0, &made->error);
    made->folder = unorm2_getNFKCCasefoldInstance(&made->error);
    if (settings->stem && language.stemmer) {
        made->stemmer = sb_stemmer_new(language.stemmer, "UTF_8");
        made->pool.failed = !made->stemmer;
    }
    for (size_t i = 0; i < TW_LENGTH(language.stop_words) && settings->drop_stop_words; i++) {
        add_stop_words(made, language.stop_words[i]);
    }
    tw_status status = tw_tokenizer_check(context, made);
    if (status == TW_OK) {
        *tokenizer = made;
    } else {
        tw_tokenizer_free(made);
    }
    return status;
}

void tw_tokenizer_free(tw_tokenizer *tokenizer) {
    if (tokenizer) {
        ubrk_close(tokenizer->breaker);
        utext_close(tokenizer->run);
        sb_stemmer_delete(tokenizer->stemmer);
        tw_pool_free(&tokenizer->pool);
    }
}

void tw_tokenizer_start(tw_tokenizer *tokenizer, const char *text) {
    tokenizer->text = text;
    tokenizer->run_end = 0;
    tokenizer->breaking = false;
}

static bool is_space(char byte) {
    return byte != '\0' && (unsigned char)byte <= ' ';
}

static bool is_plain(char byte) {
    return (byte >= '0' && byte <= '9') || ((byte | ' ') >= 'a' && (byte | ' ') <= 'z');
}

static bool next_in_run(tw_tokenizer *tokenizer, tw_token *token) {
    int32_t start = ubrk_current(tokenizer->breaker);
    for (int32_t end; (end = ubrk_next(tokenizer->breaker)) != UBRK_DONE; start = end) {
        if (ubrk_getRuleStatus(tokenizer->breaker) >= UBRK_WORD_NONE_LIMIT) {
            token->start = tokenizer->run_start + start;
            token->end = tokenizer->run_start + end;
            return true;
        }
    }
    tokenizer->breaking = false;
    return false;
}

static void break_run(tw_tokenizer *tokenizer, size_t start) {
    const char *run = tokenizer->text + start;
    size_t length = 0;
    while ((unsigned char)run[length] > ' ' && length < LONGEST_RUN) {
        length++;
    }
    tokenizer->run = utext_openUTF8(tokenizer->run, run, (int64_t)length, &tokenizer->error);
    ubrk_setUText(tokenizer->breaker, tokenizer->run, &tokenizer->error);
    tokenizer->run_start = start;
    tokenizer->run_end = start + length;
    tokenizer->breaking = true;
}

/* No word spans a space, so the text is taken run by run. Most runs are ASCII letters and digits,
 * perhaps with a comma or a full stop: one word by Unicode's rules, with no need to ask ICU. */
bool tw_tokenizer_next(tw_tokenizer *tokenizer, tw_token *token) {
    const char *text = tokenizer->text;
    while (is_sound(tokenizer)) {
        if (tokenizer->breaking && next_in_run(tokenizer, token)) {
            return true;
        }
        size_t start = tokenizer->run_end;
        while (is_space(text[start])) {
            start++;
        }
        if (text[start] == '\0') {
            return false;
        }
        size_t end = start;
        while (is_plain(text[end]) && end - start < LONGEST_RUN) {
            end++;
        }
        size_t after = end + (text[end] == ',' || text[end] == '.');
        if (end > start && (unsigned char)text[after] <= ' ') {
            token->start = start;
            token->end = end;
            tokenizer->run_end = after;
            return true;
        }
        break_run(tokenizer, start);
    }
    return false;
}

/* Leaves the word in `normalised`, and returns its length there. */
static int32_t normalise(tw_tokenizer *tokenizer, const char *word, int32_t bytes) {
    utf16 *from = &tokenizer->original;
    utf16 *to = &tokenizer->normalised;
    int32_t length = 0;
    if (!TW_RESERVE(&tokenizer->pool, from->units, from->capacity, bytes + 1)) {
        return 0;
    }
    u_strFromUTF8WithSub(from->units, bytes + 1, &length, word, bytes, 0xFFFD, NULL,
                         &tokenizer->error);
    int32_t room = 18 * length + 1;
    if (!TW_RESERVE(&tokenizer->pool, to->units, to->capacity, room)) {
        return 0;
    }
    return unorm2_normalize(tokenizer->folder, from->units, length, to->units, room,
                            &tokenizer->error);
}

static void fold(tw_tokenizer *tokenizer, const char *word, int32_t bytes) {
    int32_t length = normalise(tokenizer, word, bytes);
    int32_t room = 3 * length + 1;
    if (is_sound(tokenizer) &&
        TW_RESERVE(&tokenizer->pool, tokenizer->folded, tokenizer->folded_capacity, room)) {
        UChar *units = tokenizer->normalised.units;
        /* Stemmers and stop lists know only the straight apostrophe. */
        for (int32_t i = 0; i < length; i++) {
            units[i] = units[i] == u'\u2019' ? u'\'' : units[i];
        }
        u_strToUTF8(tokenizer->folded, room, NULL, units, length, &tokenizer->error);
    }
}

static const char *without_elision(const char *word) {
    const char *apostrophe = strchr(word, '\'');
    return apostrophe && (size_t)(apostrophe - word) <= strlen("lorsqu") ? apostrophe + 1 : word;
}

bool tw_tokenizer_reduce(tw_tokenizer *tokenizer, const char *text, tw_token *token) {
    fold(tokenizer, text + token->start, (int32_t)(token->end - token->start));
    if (!is_sound(tokenizer)) {
        return false;
    }
    const char *word = tokenizer->elides ? without_elision(tokenizer->folded) : tokenizer->folded;
    size_t length = strlen(word);
    token->folded = token->stem = word;
    token->stop = tw_names_find(&tokenizer->stop_words, word, length) >= 0;
    if (tokenizer->stemmer) {
        token->stem =
            (const char *)sb_stemmer_stem(tokenizer->stemmer, (const sb_symbol *)word, (int)length);
        tokenizer->pool.failed = !token->stem;
    }
    return is_sound(tokenizer);
}
