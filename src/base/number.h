/* Numbers to and from text, the same in every locale. */
#ifndef TW_BASE_NUMBER_H
#define TW_BASE_NUMBER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* True if all of `text` is a number. "nan" and "inf" are numbers here. */
bool tw_parse_real(const char *text, double *value);

/* snprintf and vsnprintf in the C locale. */
__attribute__((format(printf, 3, 4))) int tw_format(char *text, size_t size, const char *format,
                                                    ...);
__attribute__((format(printf, 3, 0))) int tw_vformat(char *text, size_t size, const char *format,
                                                     va_list arguments);

#endif
