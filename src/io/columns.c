/* Finding columns by name, and judging cells. */
#include "io/table.h"

#include "base/number.h"
#include "io/float_text.h"

#include <stdlib.h>
#include <string.h>

/* The next letter or digit before `end`, in lower case, or 0. */
static int next_letter(const char **text, const char *end) {
    while (*text < end) {
        int byte = (unsigned char)*(*text)++;
        if (byte >= 'A' && byte <= 'Z') {
            return byte - 'A' + 'a';
        }
        if ((byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte > 0x7f) {
            return byte;
        }
    }
    return 0;
}

static bool same_name(tw_cell cell, const char *name, size_t length) {
    const char *text = cell.text;
    const char *name_end = name + length;
    for (bool any = false;; any = true) {
        int letter = next_letter(&text, cell.text + cell.length);
        if (letter != next_letter(&name, name_end)) {
            return false;
        }
        if (letter == 0) {
            return any;
        }
    }
}

static int find_name(const tw_cell *cells, int count, const char *names) {
    while (names && *names) {
        size_t length = strcspn(names, "|");
        for (int column = 0; column < count; column++) {
            if (same_name(cells[column], names, length)) {
                return column;
            }
        }
        names += length + (names[length] == '|');
    }
    return -1;
}

bool tw_cell_is(tw_cell cell, const char *names) {
    return find_name(&cell, 1, names) == 0;
}

int tw_table_column(const tw_table *table, const char *names) {
    return find_name(table->header.cells, table->header.count, names);
}

bool tw_cell_is_number(tw_cell cell) {
    double value = 0;
    return tw_parse_decimal(cell.text, true, &value);
}

bool tw_rows_count_up(const tw_table_row *rows, int count, int column) {
    int first = count > 0 && strcmp(tw_row_cell(rows, column).text, "1") == 0;
    for (int row = 0; row < count; row++) {
        char expected[16];
        tw_format(expected, sizeof expected, "%d", first + row);
        if (strcmp(tw_row_cell(&rows[row], column).text, expected) != 0) {
            return false;
        }
    }
    return count > 0;
}

tw_status tw_table_lacks(tw_context *context, const tw_table *table) {
    const tw_table_row *shown = table->header.count > 0 ? &table->header : table->sample;
    tw_explain(context, "%s: %s; its %s", table->input->name, context->message,
               table->header.count > 0 ? "columns are" : "first row is");
    for (int column = 0; shown && column < TW_MIN(shown->count, 20); column++) {
        tw_explain(context, "%s%s '%.40s'", context->message, column > 0 ? "," : "",
                   shown->cells[column].text);
    }
    return TW_BAD_INPUT;
}

static int numbered_column(const tw_table *table, const char *value) {
    int width = table->header.count;
    for (int row = 0; row < table->sample_count; row++) {
        width = TW_MAX(width, table->sample[row].count);
    }
    char *end = NULL;
    long number = strtol(value, &end, 10);
    return *end == '\0' && number >= 1 && number <= width ? (int)number - 1 : -1;
}

tw_status tw_table_chosen_column(tw_context *context, const tw_table *table, const char *option,
                                 const char *value, int *column) {
    for (*column = 0; *column < table->header.count; ++*column) {
        if (strcmp(table->header.cells[*column].text, value) == 0) {
            return TW_OK;
        }
    }
    *column = tw_table_column(table, value);
    *column = *column >= 0 ? *column : numbered_column(table, value);
    if (*column < 0) {
        tw_explain(context, "there is no column '%s' for --%s", value, option);
        return tw_table_lacks(context, table);
    }
    return TW_OK;
}
