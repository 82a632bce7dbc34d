/* The training options as a struct. */
#ifndef TW_METHOD_OPTIONS_H
#define TW_METHOD_OPTIONS_H

#include <textwalk/options.h>

#include "text/documents.h"

typedef bool tw_member_FLAG;
typedef int tw_member_INTEGER;
typedef uint64_t tw_member_SEED;
typedef double tw_member_REAL;
typedef int tw_member_CHOICE;
typedef char tw_member_WORD[TW_WORD_SIZE];

enum {
#define OPTION(member, ...) TW_OPTION_##member,
#include "method/options.def"
    TW_OPTION_COUNT
};

/* Holds no pointer, so it is copied by assignment. */
struct tw_options {
#define OPTION(member, kind, ...) tw_member_##kind member;
#include "method/options.def"
    bool given[TW_OPTION_COUNT];
};

/* What tw_options_new hands out. */
tw_options tw_options_initial(void);

/* Checks `options` against `method` and fills in that method's defaults. */
tw_status tw_options_resolve(tw_context *context, const tw_options *options, const char *method,
                             tw_options *resolved);

/* Whether a list such as tw_method's `options` holds the option. */
bool tw_list_mentions(const char *list, const char *option);
/* Whether the named method takes the option. */
bool tw_method_takes(const char *method, const char *option);

/* "method=fused dimension=200 ...": each option that resolved options' method takes. */
char *tw_options_describe(tw_pool *pool, const tw_options *resolved);
/* Sets each name=value of such a list. */
tw_status tw_options_set_all(tw_context *context, tw_options *options, const char *list);

tw_text_settings tw_options_text(const tw_options *options);

#endif
