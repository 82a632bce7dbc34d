#include "io/paper_filter.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* Reads a year of up to four digits, if one is there. */
static const char *optional_year(const char *text, long *year) {
    size_t digits = strspn(text, DIGITS);
    if (digits == 0 || digits > 4) {
        return text;
    }
    *year = strtol(text, NULL, 10);
    return text + digits;
}

static tw_status parse_years(tw_context *context, const char *text, tw_paper_filter *filter) {
    filter->by_year = true;
    filter->last_year = LONG_MAX;
    const char *rest = optional_year(text, &filter->first_year);
    if (*rest == '-') {
        rest = optional_year(rest + 1, &filter->last_year);
    } else {
        filter->last_year = filter->first_year;
    }
    if (*rest || !strpbrk(text, DIGITS) || filter->first_year > filter->last_year) {
        return TW_FAIL(context, TW_BAD_ARGUMENT,
                       "--years takes 2005, 2000-2010, 2000- or -2010, not '%.40s'", text);
    }
    return TW_OK;
}

static char *trimmed(char *text) {
    text += strspn(text, " ");
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' ';) {
        text[--length] = '\0';
    }
    return text;
}

static tw_status parse_venues(tw_context *context, tw_pool *pool, const char *text,
                              tw_paper_filter *filter) {
    char *rest = tw_pool_string(pool, text);
    filter->venues = TW_NEW(pool, tw_wanted_venue, strlen(text) + 1);
    TW_TRY(tw_pool_check(context, pool));
    while (rest) {
        char *pattern = strsep(&rest, ",");
        char *label = trimmed(strsep(&pattern, "="));
        tw_wanted_venue venue = {label, pattern ? trimmed(pattern) : label, false};
        if (!*venue.label || !*venue.pattern) {
            return TW_FAIL(context, TW_BAD_ARGUMENT, "--venues has an empty name in '%.80s'", text);
        }
        filter->venues[filter->venue_count++] = venue;
    }
    return TW_OK;
}

tw_status tw_paper_filter_new(tw_context *context, tw_pool *pool, const tw_source *source,
                              tw_paper_filter *filter) {
    *filter = (tw_paper_filter){0};
    if (source->years) {
        TW_TRY(parse_years(context, source->years, filter));
    }
    return source->venues ? parse_venues(context, pool, source->venues, filter) : TW_OK;
}

bool tw_paper_filter_takes_year(const tw_paper_filter *filter, const char *year) {
    long number = year ? strtol(year, NULL, 10) : 0;
    return !filter->by_year ||
           (number > 0 && number >= filter->first_year && number <= filter->last_year);
}

size_t tw_venue_length(const char *name) {
    const char *bracket = strrchr(name, '(');
    size_t digits = bracket ? strspn(bracket + 1, DIGITS) : 0;
    bool is_volume =
        digits > 0 && bracket > name && bracket[-1] == ' ' && !strcmp(bracket + 1 + digits, ")");
    return is_volume ? (size_t)(bracket - 1 - name) : strlen(name);
}

static int lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

/* A * stands for any text. Unlike fnmatch, this is the same in every locale. */
static bool matches(const char *pattern, const char *name, size_t length) {
    const char *after_star = NULL;
    size_t star_end = 0;
    for (size_t at = 0; at < length;) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = at;
        } else if (lower(*pattern) == lower(name[at])) {
            pattern++;
            at++;
        } else if (after_star) {
            pattern = after_star;
            at = ++star_end;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

tw_wanted_venue *tw_paper_filter_venue(const tw_paper_filter *filter, const char *name) {
    size_t whole = strlen(name);
    size_t length = tw_venue_length(name);
    for (int i = 0; i < filter->venue_count; i++) {
        const char *pattern = filter->venues[i].pattern;
        if (matches(pattern, name, length) || (whole > length && matches(pattern, name, whole))) {
            return &filter->venues[i];
        }
    }
    return NULL;
}
