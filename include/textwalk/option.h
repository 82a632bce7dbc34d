/* Options described as data, so that parsers, help and files all read one description. */
#ifndef TEXTWALK_OPTION_H
#define TEXTWALK_OPTION_H

#include <textwalk/context.h>

enum { TW_WORD_SIZE = 32, TW_OPTION_TEXT_SIZE = 64 };

/* The comment gives the type of the member that holds the value. */
typedef enum tw_option_kind {
    TW_FLAG,    /* bool: yes or no */
    TW_INTEGER, /* int, from minimum to maximum */
    TW_SEED,    /* uint64_t */
    TW_REAL,    /* double, from minimum to maximum */
    TW_CHOICE,  /* int: the place of the value in `values` */
    TW_WORD,    /* char[TW_WORD_SIZE] */
    TW_STRING   /* const char *, borrowed from the caller */
} tw_option_kind;

/* One member of a settings struct. A table of options ends with a row whose name is NULL. */
typedef struct tw_option {
    const char *name;
    char letter; /* the short form, or 0 */
    tw_option_kind kind;
    size_t offset;
    const char *values;  /* "a|b|c" for a choice; otherwise a placeholder such as "FILE" */
    const char *initial; /* the default as text, or NULL for zero */
    double minimum;
    double maximum;
    const char *help;
} tw_option;

/* The row of `table` with that name, or NULL. */
TW_API const tw_option *tw_option_find(const tw_option *table, const char *name);

/* Stores `text` in the option's member of `settings`, the same way in every locale. */
TW_API tw_status tw_option_parse(tw_context *context, const tw_option *option, const char *text,
                                 void *settings);

/* Gives each member that has a default its default. */
TW_API void tw_option_defaults(const tw_option *table, void *settings);

/* Checks settings that were filled in directly against the table's ranges. */
TW_API tw_status tw_option_check(tw_context *context, const tw_option *table, const void *settings);

/* The member's value as text that parses back to it. The result may point into `space`. */
TW_API const char *tw_option_format(const tw_option *option, const void *settings,
                                    char space[TW_OPTION_TEXT_SIZE]);

/* How many characters must be added, dropped, changed or swapped to turn one into the other,
 * ignoring ASCII case. Looks at the first 255 bytes of each. */
TW_API int tw_spelling_distance(const char *first, const char *second);

#endif
