/* The methods, and the options that decide what they learn. */
#ifndef TEXTWALK_OPTIONS_H
#define TEXTWALK_OPTIONS_H

#include <textwalk/option.h>

typedef struct tw_options tw_options;

/* Every training option, `method` among them. */
TW_API const tw_option *tw_options_table(void);

/* Options that are not set take the chosen method's defaults. */
TW_API tw_status tw_options_new(tw_context *context, tw_options **options);
/* Names and values are those of the command line: "dimension", "128". */
TW_API tw_status tw_options_set(tw_context *context, tw_options *options, const char *name,
                                const char *value);
/* Fails if the method is unknown, or would ignore an option that was set. */
TW_API tw_status tw_options_check(tw_context *context, const tw_options *options);
/* Whether tw_options_set has set it. */
TW_API bool tw_options_given(const tw_options *options, const char *name);
TW_API void tw_options_free(tw_options *options);

/* The methods are numbered from 0. The name is NULL past the last. */
TW_API const char *tw_method_name(int index);
TW_API const char *tw_method_summary(int index);
/* The method's default for an option, or NULL if it does not take it. The result may point into
 * `space`. */
TW_API const char *tw_method_default(int index, const char *option,
                                     char space[TW_OPTION_TEXT_SIZE]);

#endif
