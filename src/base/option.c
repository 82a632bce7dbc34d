#include <textwalk/option.h>

#include "base/context.h"
#include "base/number.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const tw_option *tw_option_find(const tw_option *table, const char *name) {
    for (; table && table->name; table++) {
        if (strcmp(table->name, name) == 0) {
            return table;
        }
    }
    return NULL;
}

/* Choice number `place` of "a|b|c", or NULL past the last. */
static const char *choice_at(const char *choices, int place, char space[TW_OPTION_TEXT_SIZE]) {
    for (; choices && place > 0; place--) {
        choices = strchr(choices, '|');
        choices = choices ? choices + 1 : NULL;
    }
    if (!choices || place < 0) {
        return NULL;
    }
    tw_format(space, TW_OPTION_TEXT_SIZE, "%.*s", (int)strcspn(choices, "|"), choices);
    return space;
}

static int choice_place(const char *choices, const char *text) {
    char space[TW_OPTION_TEXT_SIZE];
    for (int place = 0; choice_at(choices, place, space); place++) {
        if (strcasecmp(space, text) == 0) {
            return place;
        }
    }
    return -1;
}

static tw_status parse_choice(tw_context *context, const tw_option *option, const char *text,
                              void *member) {
    bool is_flag = option->kind == TW_FLAG;
    int place = choice_place(is_flag ? "no|yes|false|true|off|on|0|1" : option->values, text);
    if (place < 0) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "--%s takes %s, not '%s'", option->name,
                       is_flag ? "yes|no" : option->values, text);
    }
    if (is_flag) {
        *(bool *)member = place % 2 == 1;
    } else {
        *(int *)member = place;
    }
    return TW_OK;
}

static tw_status parse_number(tw_context *context, const tw_option *option, const char *text,
                              void *member) {
    bool whole = option->kind == TW_INTEGER;
    double value = 0;
    if (!tw_parse_real(text, &value) || !(value >= option->minimum && value <= option->maximum) ||
        (whole && value != floor(value))) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "--%s takes a %s from %.10g to %.10g, not '%s'",
                       option->name, whole ? "whole number" : "number", option->minimum,
                       option->maximum, text);
    }
    if (whole) {
        *(int *)member = (int)value;
    } else {
        *(double *)member = value;
    }
    return TW_OK;
}

static tw_status parse_seed(tw_context *context, const tw_option *option, const char *text,
                            uint64_t *member) {
    errno = 0;
    uint64_t value = strtoull(text, NULL, 10);
    if (errno != 0 || *text == '\0' || text[strspn(text, "0123456789")] != '\0') {
        return TW_FAIL(context, TW_BAD_ARGUMENT,
                       "--%s takes a whole number from 0 to %" PRIu64 ", not '%s'", option->name,
                       UINT64_MAX, text);
    }
    *member = value;
    return TW_OK;
}

tw_status tw_option_parse(tw_context *context, const tw_option *option, const char *text,
                          void *settings) {
    void *member = (char *)settings + option->offset;
    switch (option->kind) {
    case TW_FLAG:
    case TW_CHOICE:
        return parse_choice(context, option, text, member);
    case TW_INTEGER:
    case TW_REAL:
        return parse_number(context, option, text, member);
    case TW_SEED:
        return parse_seed(context, option, text, member);
    case TW_WORD:
        if (strlen(text) >= TW_WORD_SIZE) {
            return TW_FAIL(context, TW_BAD_ARGUMENT, "'%s' is too long for --%s", text,
                           option->name);
        }
        tw_format(member, TW_WORD_SIZE, "%s", text);
        break;
    case TW_STRING:
        *(const char **)member = text;
        break;
    }
    return TW_OK;
}

void tw_option_defaults(const tw_option *table, void *settings) {
    tw_context unused = {0};
    for (; table && table->name; table++) {
        if (table->initial) {
            tw_option_parse(&unused, table, table->initial, settings);
        }
    }
}

tw_status tw_option_check(tw_context *context, const tw_option *table, const void *settings) {
    for (; table->name; table++) {
        char space[TW_OPTION_TEXT_SIZE];
        const char *text = tw_option_format(table, settings, space);
        union {
            int whole;
            double real;
        } parsed;
        /* A member without a default may be left at zero. */
        bool unset = !table->initial && strcmp(text, "0") == 0;
        if (!unset && (table->kind == TW_INTEGER || table->kind == TW_REAL)) {
            TW_TRY(parse_number(context, table, text, &parsed));
        } else if (table->kind == TW_CHOICE) {
            TW_TRY(parse_choice(context, table, text, &parsed));
        }
    }
    return TW_OK;
}

static void format_shortest(double value, char space[TW_OPTION_TEXT_SIZE]) {
    double parsed = NAN;
    for (int digits = 15; digits <= 17 && parsed != value; digits++) {
        tw_format(space, TW_OPTION_TEXT_SIZE, "%.*g", digits, value);
        tw_parse_real(space, &parsed);
    }
}

const char *tw_option_format(const tw_option *option, const void *settings,
                             char space[TW_OPTION_TEXT_SIZE]) {
    const void *member = (const char *)settings + option->offset;
    switch (option->kind) {
    case TW_FLAG:
        return *(const bool *)member ? "yes" : "no";
    case TW_CHOICE:
        return choice_at(option->values, *(const int *)member, space) ? space : "";
    case TW_INTEGER:
        tw_format(space, TW_OPTION_TEXT_SIZE, "%d", *(const int *)member);
        break;
    case TW_SEED:
        tw_format(space, TW_OPTION_TEXT_SIZE, "%" PRIu64, *(const uint64_t *)member);
        break;
    case TW_REAL:
        format_shortest(*(const double *)member, space);
        break;
    case TW_WORD:
        return member;
    case TW_STRING:
        return *(const char *const *)member ? *(const char *const *)member : "";
    }
    return space;
}
