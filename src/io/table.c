/* Splitting records into cells. libcsv cannot do this job: in files split by tabs or spaces, a
 * quote that does not close properly is just text, which takes looking ahead and backing off. */
#include "io/table.h"

#include <string.h>

typedef struct record {
    const char *bytes;
    size_t size; /* of all that has been peeked */
    size_t end;
} record;

static tw_status reach_line_end(tw_context *context, tw_input *input, size_t from, record *line) {
    TW_TRY(tw_input_find_line_end(context, input, from, &line->end));
    return tw_input_peek(context, input, 0, &line->bytes, &line->size);
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static bool separates(const tw_table *table, char byte) {
    return byte == table->separator || (table->separator == ' ' && byte == '\t');
}

static size_t pass_padding(const tw_table *table, const record *line, size_t at) {
    while (at < line->end && is_blank(line->bytes[at]) &&
           (table->separator != '\t' || line->bytes[at] != '\t')) {
        at++;
    }
    return at;
}

static bool ends_cell(const tw_table *table, const record *line, size_t at, bool last) {
    size_t next = pass_padding(table, line, at);
    return next == line->end ||
           (!last && separates(table, line->bytes[table->separator == ' ' ? at : next]));
}

/* Whether each line after the first holds a separator: then a stray quote swallowed whole rows. */
static bool holds_rows(const tw_table *table, const char *text, const char *end) {
    while (text < end) {
        text += strspn(text, "\r\n");
        size_t length = TW_MIN(strcspn(text, "\r\n"), (size_t)(end - text));
        if (!memchr(text, table->separator, length)) {
            return false;
        }
        text += length;
    }
    return true;
}

/* Looks for the quote that closes the one at `open`, where `escape` marks a quote inside. If there
 * is one and the cell ends there, sets `*close` and stretches the record over the cell. */
static tw_status find_close(tw_context *context, tw_table *table, record *line, size_t open,
                            char escape, size_t *close) {
    bool last = table->row.count + 1 == table->cell_limit;
    bool may_span = table->quotes_trusted || table->separator != ' ';
    size_t first_end = line->end;
    for (size_t at = open + 1; at <= (may_span ? TW_RECORD_LIMIT : first_end); at++) {
        if (at > line->end) {
            TW_TRY(reach_line_end(context, table->input, at, line));
        }
        if (at >= line->size) {
            break;
        }
        if (line->bytes[at] == escape && line->bytes[at + 1] == '"') {
            at++;
        } else if (line->bytes[at] == '"') {
            bool stray = at > first_end && !table->quotes_trusted &&
                         holds_rows(table, line->bytes + first_end, line->bytes + at + 1);
            *close = !stray && ends_cell(table, line, at + 1, last) ? at : 0;
            break;
        }
    }
    line->end = *close ? line->end : first_end;
    return TW_OK;
}

/* `*escape` stays 0 for a cell that only looks quoted. */
static tw_status find_quoted(tw_context *context, tw_table *table, record *line, size_t open,
                             size_t *close, char *escape) {
    /* RFC 4180 doubles a quote; R's write.table puts a backslash before it. */
    for (const char *style = "\"\\"; *style && !*close; style++) {
        TW_TRY(find_close(context, table, line, open, *style, close));
        *escape = (char)(*close ? *style : 0);
    }
    if (!*close && !table->trial && (table->separator == ',' || table->separator == ';')) {
        table->input->line = table->input->lines_taken + 1;
        return TW_INPUT_FAIL(context, table->input,
                             "a quoted cell does not end with a quote within %d MiB; a quote "
                             "inside a cell is written twice",
                             TW_RECORD_LIMIT >> 20);
    }
    return TW_OK;
}

static tw_status add_span(tw_context *context, tw_table *table, tw_cell_span span) {
    size_t count = (size_t)table->row.count + 1;
    if (count > TW_CELL_LIMIT) {
        table->input->line = table->input->lines_taken + 1;
        return TW_INPUT_FAIL(context, table->input, "the row is past the limit of %d cells",
                             TW_CELL_LIMIT);
    }
    if (!TW_RESERVE(&table->pool, table->spans, table->span_capacity, count) ||
        !TW_RESERVE(&table->pool, table->row.cells, table->cell_capacity, count)) {
        return tw_out_of_memory(context);
    }
    table->spans[table->row.count++] = span;
    return TW_OK;
}

static tw_status find_cells(tw_context *context, tw_table *table, record *line) {
    for (size_t at = 0; at <= line->end; at++) {
        at = pass_padding(table, line, at);
        if (at == line->end && table->separator == ' ') {
            break;
        }
        size_t start = at;
        size_t close = 0;
        char escape = 0;
        if (line->bytes[at] == '"') {
            TW_TRY(find_quoted(context, table, line, at, &close, &escape));
        }
        at = table->row.count + 1 == table->cell_limit ? line->end : TW_MAX(at, close);
        while (at < line->end && !separates(table, line->bytes[at])) {
            at++;
        }
        TW_TRY(add_span(context, table,
                        (tw_cell_span){(uint32_t)(start + (close > 0)),
                                       (uint32_t)(close ? close : at), escape}));
    }
    return TW_OK;
}

static char *drop_escapes(char *start, const char *end, char escape) {
    char *out = start;
    for (const char *in = start; in < end; in++) {
        in += in[0] == escape && in + 1 < end && in[1] == '"';
        *out++ = *in;
    }
    return out;
}

static bool is_no_break_space(const char *text) {
    return text[0] == '\xc2' && text[1] == '\xa0';
}

static tw_cell cut_cell(const tw_table *table, char *text, tw_cell_span span) {
    char *start = text + span.start;
    char *end = span.escape ? drop_escapes(start, text + span.end, span.escape) : text + span.end;
    if (!(span.escape && table->exact)) {
        while (start < end && (is_blank(*start) || is_no_break_space(start))) {
            start += is_blank(*start) ? 1 : 2;
        }
        while (start < end &&
               (is_blank(end[-1]) || (end - start > 1 && is_no_break_space(end - 2)))) {
            end -= is_blank(end[-1]) ? 1 : 2;
        }
    }
    *end = '\0';
    return (tw_cell){start, (size_t)(end - start), span.escape != 0};
}

/* Leaves no cells for a blank line, and sets `*more` to false at the end. */
static tw_status read_record(tw_context *context, tw_table *table, bool *more) {
    record line;
    table->row.count = 0;
    TW_TRY(reach_line_end(context, table->input, 0, &line));
    *more = line.size > 0;
    if (!*more) {
        return TW_OK;
    }
    TW_TRY(find_cells(context, table, &line));
    char *text = NULL;
    TW_TRY(tw_input_take(context, table->input, line.end, &text, &line.end));
    table->row.line = table->input->line;
    for (int column = 0; column < table->row.count; column++) {
        table->row.cells[column] = cut_cell(table, text, table->spans[column]);
    }
    return TW_OK;
}

int tw_row_width(const tw_table_row *row) {
    int width = row->count;
    while (width > 0 && row->cells[width - 1].length == 0) {
        width--;
    }
    return width;
}

/* Below the top, only "#" and a space begin a comment, and only where that cannot be a row. So does
 * the fence around a table that was pasted from Markdown. */
static bool is_comment(const tw_table *table) {
    tw_cell first = table->row.cells[0];
    if (first.text[0] == '`') {
        return table->row.count == 1 && strncmp(first.text, "```", 3) == 0;
    }
    if (first.text[0] != '#' || first.quoted) {
        return false;
    }
    return table->separator == ' '
               ? first.length == 1 && !table->exact
               : table->row.count == 1 && (first.length == 1 || first.text[1] == ' ');
}

/* As in files that were joined with cat. */
static bool repeats_header(const tw_table *table) {
    bool same = !table->exact && table->row.count == table->header.count;
    for (int column = 0; same && column < table->row.count; column++) {
        same = strcmp(table->row.cells[column].text, table->header.cells[column].text) == 0;
    }
    return same;
}

tw_status tw_table_next(tw_context *context, tw_table *table) {
    for (bool more = true; more;) {
        TW_TRY(read_record(context, table, &more));
        int width = tw_row_width(&table->row);
        if (width == 0) {
            continue;
        }
        if (is_comment(table) || repeats_header(table)) {
            table->skipped_lines++;
        } else if (table->header.count > 0 && width > table->header.count && !table->ids_only) {
            return TW_INPUT_FAIL(context, table->input,
                                 "%d cells under a header of %d; put quotes around a cell that "
                                 "holds the separator",
                                 width, table->header.count);
        } else {
            break;
        }
    }
    return TW_OK;
}

void tw_table_close(tw_table *table) {
    tw_pool_free(&table->pool);
}
