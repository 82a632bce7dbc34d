/* The lines of an experiment file: `key = value, value`, `[section]` and `# comment`. */
#ifndef TW_EXPERIMENT_SYNTAX_H
#define TW_EXPERIMENT_SYNTAX_H

#include "io/input.h"

typedef struct tw_setting {
    const char *key;
    const char *text; /* all that follows the = */
    int count;
    const char **values; /* the same, split at commas */
    int line;
    bool used;
} tw_setting;

typedef struct tw_section {
    const char *name;
    int line;
    int count;
    tw_setting *settings;
    size_t capacity;
} tw_section;

typedef struct tw_outline {
    const char *name; /* of the file */
    int line_count;
    const char **lines;
    int count;
    tw_section *sections; /* the first has no name, and holds what stands above the others */
} tw_outline;

tw_status tw_outline_read(tw_context *context, tw_pool *pool, tw_input *input, tw_outline *outline);

/* NULL if the section has none. */
tw_setting *tw_section_find(const tw_section *section, const char *key);

/* Puts the file and line before the message. A wrong option in a file is bad input. */
tw_status tw_outline_blame(tw_context *context, const tw_outline *outline, int line,
                           tw_status status);

#define TW_LINE_FAIL(context, outline, line, ...)                                                  \
    (tw_explain(context, __VA_ARGS__), tw_outline_blame(context, outline, line, TW_BAD_INPUT),     \
     TW_BAD_INPUT)

#define TW_LINE_TRY(context, outline, line, call)                                                  \
    TW_TRY(tw_outline_blame(context, outline, line, call))

#endif
