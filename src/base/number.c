#include "base/number.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

/* The C library hands out its built-in object for this locale, so nothing is allocated. */
static locale_t plain_locale(void) {
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

bool tw_parse_real(const char *text, double *value) {
    locale_t plain = plain_locale();
    char *end = NULL;
    *value = strtod_l(text, &end, plain);
    freelocale(plain);
    return end != text && *end == '\0';
}

int tw_vformat(char *text, size_t size, const char *format, va_list arguments) {
    locale_t plain = plain_locale();
    locale_t previous = uselocale(plain);
    int length = vsnprintf(text, size, format, arguments);
    uselocale(previous);
    freelocale(plain);
    return length;
}

int tw_format(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = tw_vformat(text, size, format, arguments);
    va_end(arguments);
    return length;
}
