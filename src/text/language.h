/* What differs between languages: the stemmer and the stop words. */
#ifndef TW_TEXT_LANGUAGE_H
#define TW_TEXT_LANGUAGE_H

#include "base/context.h"

typedef struct tw_language {
    const char *name;
    const char *stemmer;       /* libstemmer's name for it, or NULL */
    const char *stop_words[3]; /* lists of folded words, each followed by a space; or NULL */
    bool elides;               /* writes an article onto the next word, as in l'homme */
} tw_language;

/* The message for an unknown name lists the known ones. */
tw_status tw_language_find(tw_context *context, const char *name, tw_language *language);

#endif
