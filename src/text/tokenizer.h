/* Finding the words of a text, and reducing each to the form under which it is counted. */
#ifndef TW_TEXT_TOKENIZER_H
#define TW_TEXT_TOKENIZER_H

#include "base/pool.h"

typedef struct tw_text_settings {
    const char *language;
    bool stem;
    bool drop_stop_words;
    int min_count; /* rarer words stay out of the vocabulary */
} tw_text_settings;

/* The strings last until the tokenizer's next call. */
typedef struct tw_token {
    size_t start; /* the word is bytes start .. end - 1 of the text */
    size_t end;
    const char *folded; /* after NFKC case folding; empty if the word is invisible */
    const char *stem;   /* the same as `folded` without stemming */
    bool stop;          /* false for every word unless the settings drop stop words */
} tw_token;

/* Serves one thread at a time. */
typedef struct tw_tokenizer tw_tokenizer;

tw_status tw_tokenizer_new(tw_context *context, const tw_text_settings *settings,
                           tw_tokenizer **tokenizer);
void tw_tokenizer_free(tw_tokenizer *tokenizer);

/* Starts on a UTF-8 text, which is borrowed. */
void tw_tokenizer_start(tw_tokenizer *tokenizer, const char *text);
/* Sets the token's start and end. False at the end of the text, or after a failure. */
bool tw_tokenizer_next(tw_tokenizer *tokenizer, tw_token *token);
/* Sets the rest of a token whose start and end lie in `text`. False after a failure. */
bool tw_tokenizer_reduce(tw_tokenizer *tokenizer, const char *text, tw_token *token);
/* Reports the first failure of the calls above, if there was one. */
tw_status tw_tokenizer_check(tw_context *context, const tw_tokenizer *tokenizer);

#endif
