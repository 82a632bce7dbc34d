#include "io/float_text.h"

#include "base/context.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

/* These and whole numbers of up to 15 digits are exact, so one division rounds correctly. */
static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

static bool parse_slowly(const char *text, bool comma, double *value) {
    char copy[128];
    const char *mark = comma ? strchr(text, ',') : NULL;
    if (mark && strlen(text) < sizeof copy) {
        memcpy(copy, text, strlen(text) + 1);
        copy[mark - text] = '.';
        text = copy;
    }
    return !strpbrk(text, "xX") && tw_parse_real(text, value);
}

bool tw_parse_decimal(const char *text, bool comma, double *value) {
    const char *at = text + (*text == '-');
    const char *point = NULL;
    int64_t whole = 0;
    size_t digits = 0;
    for (; digits < TW_LENGTH(powers); at++) {
        if (*at >= '0' && *at <= '9') {
            whole = 10 * whole + (*at - '0');
            digits++;
        } else if (!point && (*at == '.' || (comma && *at == ','))) {
            point = at;
        } else {
            break;
        }
    }
    if (*at != '\0' || digits == 0 || digits == TW_LENGTH(powers)) {
        return parse_slowly(text, comma, value);
    }
    *value = (*text == '-' ? -1.0 : 1.0) * (double)whole / powers[point ? at - point - 1 : 0];
    return true;
}

/* Writes whole / 10^places. */
static size_t write_fixed(int64_t whole, int places, char *text) {
    for (; places > 1 && whole % 10 == 0; places--) {
        whole /= 10;
    }
    char reversed[TW_FLOAT_TEXT_SIZE];
    size_t count = 0;
    for (int place = 0; place <= places || whole > 0; place++) {
        if (place == places) {
            reversed[count++] = '.';
        }
        reversed[count++] = (char)('0' + whole % 10);
        whole /= 10;
    }
    for (size_t i = 0; i < count; i++) {
        text[i] = reversed[count - 1 - i];
    }
    text[count] = '\0';
    return count;
}

size_t tw_format_float(float value, char text[TW_FLOAT_TEXT_SIZE]) {
    double size = fabs((double)value);
    if (size != 0 && (size < 1e-6 || size >= 1e6)) {
        return (size_t)tw_format(text, TW_FLOAT_TEXT_SIZE, "%.8e", value);
    }
    int places = 1;
    while (size != 0 && size * powers[places] < 1e6) {
        places++;
    }
    /* From 7 digits on; 9 always do. */
    int64_t whole = llrint(size * powers[places]);
    while ((float)((double)whole / powers[places]) != (float)size) {
        whole = llrint(size * powers[++places]);
    }
    size_t sign = signbit(value) ? 1 : 0;
    text[0] = '-';
    return sign + write_fixed(whole, places, text + sign);
}
