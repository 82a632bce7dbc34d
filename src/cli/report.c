/* Standard output: results as JSON, or as aligned text. */
#include "cli/cli.h"

#include <string.h>

enum { MAX_COLUMNS = 32, WIDEST_PADDING = 60 };

/* Prints the value if `shown`, and returns its width in characters. */
static int print_cell(const json_t *value, bool shown) {
    char number[64] = "";
    const char *text = number;
    if (json_is_string(value)) {
        text = json_string_value(value);
    } else if (json_is_integer(value)) {
        (void)snprintf(number, sizeof number, "%lld", (long long)json_integer_value(value));
    } else if (json_is_real(value)) {
        (void)snprintf(number, sizeof number, "%.4f", json_real_value(value));
    } else {
        text = json_is_true(value) ? "yes" : json_is_false(value) ? "no" : "-";
    }
    int width = 0;
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        width += (*byte & 0xc0) != 0x80;
        if (shown) {
            /* Control characters in users' text must not reach the terminal. */
            putchar(*byte < ' ' || *byte == 0x7f ? ' ' : *byte);
        }
    }
    return width;
}

static void print_object(json_t *object) {
    const char *key = NULL;
    json_t *value = NULL;
    int width = 0;
    json_object_foreach(object, key, value) {
        width = (int)strlen(key) > width ? (int)strlen(key) : width;
    }
    json_object_foreach(object, key, value) {
        printf("%-*s  ", width, key);
        print_cell(value, true);
        putchar('\n');
    }
}

static void print_records(json_t *records) {
    const char *keys[MAX_COLUMNS];
    int widths[MAX_COLUMNS];
    int count = 0;
    json_t *first = json_array_get(records, 0);
    for (void *at = json_object_iter(first); at && count < MAX_COLUMNS; count++) {
        keys[count] = json_object_iter_key(at);
        widths[count] = (int)strlen(keys[count]);
        for (size_t row = 0; row < json_array_size(records); row++) {
            json_t *cell = json_object_get(json_array_get(records, row), keys[count]);
            int width = print_cell(cell, false);
            if (width > widths[count] && width <= WIDEST_PADDING) {
                widths[count] = width;
            }
        }
        at = json_object_iter_next(first, at);
    }
    for (size_t line = 0; line <= json_array_size(records); line++) {
        for (int column = 0; column < count; column++) {
            json_t *record = line > 0 ? json_array_get(records, line - 1) : NULL;
            int width = record ? print_cell(json_object_get(record, keys[column]), true)
                               : printf("%s", keys[column]);
            if (column + 1 < count) {
                printf("%*s  ", width < widths[column] ? widths[column] - width : 0, "");
            } else {
                putchar('\n');
            }
        }
    }
}

tw_status cli_report(cli_call *call, json_t *value) {
    if (!value) {
        return cli_fail(call, TW_NO_MEMORY, "out of memory");
    }
    cli_clear_progress();
    if (!cli_is_leader(call)) {
        json_decref(value);
        return TW_OK;
    }
    if (call->json) {
        json_dumpf(value, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
        putchar('\n');
    } else if (json_is_array(value)) {
        print_records(value);
    } else {
        print_object(value);
    }
    json_decref(value);
    return TW_OK;
}
