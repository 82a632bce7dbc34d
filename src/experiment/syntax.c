#include "experiment/syntax.h"

#include <string.h>

enum { MAX_LINES = 10000, LONGEST_LINE = 4096, MAX_VALUES = 100 };

tw_status tw_outline_blame(tw_context *context, const tw_outline *outline, int line,
                           tw_status status) {
    if (status != TW_OK) {
        tw_explain(context, "%s, line %d: %s", outline->name, line, context->message);
    }
    return status == TW_BAD_ARGUMENT ? TW_BAD_INPUT : status;
}

tw_setting *tw_section_find(const tw_section *section, const char *key) {
    for (int i = 0; i < section->count; i++) {
        if (strcmp(section->settings[i].key, key) == 0) {
            return &section->settings[i];
        }
    }
    return NULL;
}

static char *trimmed(char *text) {
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ') {
        text[--length] = '\0';
    }
    return text;
}

/* A # starts a comment where a word could start, but not inside a section's name. */
static char *without_comment(char *line) {
    line = trimmed(line);
    char *name_end = *line == '[' ? strchr(line, ']') : NULL;
    char *comment = *line == '#' ? line : strstr(name_end ? name_end : line, " #");
    if (comment) {
        *comment = '\0';
    }
    return trimmed(line);
}

static tw_status split_values(tw_context *context, tw_pool *pool, char *text, tw_setting *setting) {
    const char *values[MAX_VALUES];
    int count = 0;
    setting->text = tw_pool_string(pool, text);
    for (char *value = strsep(&text, ","); value; value = strsep(&text, ",")) {
        value = trimmed(value);
        if (*value == '\0') {
            return TW_FAIL(context, TW_BAD_INPUT, "'%s' lacks a value", setting->key);
        }
        if (count == MAX_VALUES) {
            return TW_FAIL(context, TW_BAD_INPUT, "a list holds at most %d values", MAX_VALUES);
        }
        for (int earlier = 0; earlier < count; earlier++) {
            if (strcmp(values[earlier], value) == 0) {
                return TW_FAIL(context, TW_BAD_INPUT, "'%s' is listed twice", value);
            }
        }
        values[count++] = value;
    }
    setting->count = count;
    setting->values = tw_pool_copy(pool, values, count, sizeof *values);
    return tw_pool_check(context, pool);
}

static tw_status add_setting(tw_context *context, tw_pool *pool, tw_section *section, char *text,
                             int line) {
    const char *key = trimmed(strsep(&text, "="));
    if (!text || *key == '\0') {
        return TW_FAIL(context, TW_BAD_INPUT, "expected 'key = value' or '[name]'");
    }
    const tw_setting *earlier = tw_section_find(section, key);
    if (earlier) {
        return TW_FAIL(context, TW_BAD_INPUT, "'%s' is already set on line %d", key, earlier->line);
    }
    if (!TW_RESERVE(pool, section->settings, section->capacity, section->count + 1)) {
        return tw_out_of_memory(context);
    }
    tw_setting *added = &section->settings[section->count++];
    *added = (tw_setting){.key = key, .line = line};
    return split_values(context, pool, trimmed(text), added);
}

static tw_status take_line(tw_context *context, tw_pool *pool, tw_outline *outline, int line) {
    char *text = tw_pool_string(pool, outline->lines[line - 1]);
    TW_TRY(tw_pool_check(context, pool));
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        *at = *at < ' ' || *at == 0x7f ? ' ' : *at;
    }
    text = without_comment(text);
    if (*text == '\0') {
        return TW_OK;
    }
    if (*text != '[') {
        return add_setting(context, pool, &outline->sections[outline->count - 1], text, line);
    }
    char *last = text + strlen(text) - 1;
    bool closed = *last == ']';
    *last = '\0';
    if (!closed || *trimmed(text + 1) == '\0') {
        return TW_FAIL(context, TW_BAD_INPUT, "expected a name between [ and ]");
    }
    outline->sections[outline->count++] = (tw_section){.name = trimmed(text + 1), .line = line};
    return TW_OK;
}

static tw_status read_lines(tw_context *context, tw_pool *pool, tw_input *input,
                            tw_outline *outline) {
    size_t capacity = 0;
    TW_TRY(tw_input_decode(context, input, NULL));
    for (;;) {
        char *line = NULL;
        size_t length = 0;
        TW_TRY(tw_input_line(context, input, &line, &length));
        if (!line) {
            return TW_OK;
        }
        if (length > LONGEST_LINE || outline->line_count == MAX_LINES) {
            return TW_INPUT_FAIL(context, input,
                                 "an experiment file has at most %d lines of at most %d bytes",
                                 MAX_LINES, LONGEST_LINE);
        }
        if (TW_RESERVE(pool, outline->lines, capacity, outline->line_count + 1)) {
            outline->lines[outline->line_count++] = tw_pool_string(pool, line);
        }
        TW_TRY(tw_pool_check(context, pool));
    }
}

tw_status tw_outline_read(tw_context *context, tw_pool *pool, tw_input *input,
                          tw_outline *outline) {
    *outline = (tw_outline){.name = tw_pool_string(pool, input->name), .count = 1};
    TW_TRY(read_lines(context, pool, input, outline));
    outline->sections = TW_NEW(pool, tw_section, outline->line_count + 1);
    TW_TRY(tw_pool_check(context, pool));
    for (int line = 1; line <= outline->line_count; line++) {
        TW_LINE_TRY(context, outline, line, take_line(context, pool, outline, line));
    }
    return TW_OK;
}
