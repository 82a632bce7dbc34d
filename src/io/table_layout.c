/* Opening a table: its first rows are read on trial with each separator. */
#include "io/header.h"
#include "io/output.h"

#include <string.h>

enum { SAMPLE_LINES = 200, SAMPLE_BYTES = 1 << 20 };
enum { TAB, COMMA, SEMICOLON, SPACE, SEPARATOR_COUNT };

/* In the order of TW_TABS and the rest. */
static const char separators[] = "\t,; ";

/* A spreadsheet may head its first column with "#", and Excel may name its separator. */
static bool begins_comment(const char *line) {
    return ((line[0] == '#' || line[0] == '%') && line[1] != ',' && line[1] != ';') ||
           (strncmp(line, "sep=", 4) == 0 && strcspn(line, "\r\n") == 5);
}

static tw_status pass_top_comments(tw_context *context, tw_table *table) {
    while (!table->exact) {
        size_t end = 0;
        size_t size = 0;
        const char *next = NULL;
        TW_TRY(tw_input_find_line_end(context, table->input, 0, &end));
        TW_TRY(tw_input_peek(context, table->input, 0, &next, &size));
        size_t indent = strspn(next, " ");
        if (size == 0 || (indent < end && !begins_comment(next + indent))) {
            break;
        }
        char *line = NULL;
        TW_TRY(tw_input_take(context, table->input, end, &line, &end));
        if (indent < end && table->skipped_lines++ == 0) {
            table->exact = strcmp(line, TW_EXACT_MARK) == 0;
            table->first_comment = tw_pool_string(&table->pool, line + indent);
            TW_TRY(tw_pool_check(context, &table->pool));
        }
    }
    return TW_OK;
}

/* Peeks at whole lines, enough to judge by. */
static tw_status measure_excerpt(tw_context *context, tw_input *input, size_t *length) {
    *length = 0;
    for (int line = 0; line < SAMPLE_LINES && *length < SAMPLE_BYTES; line++) {
        TW_TRY(tw_input_find_line_end(context, input, *length + (line > 0), length));
    }
    return TW_OK;
}

static void copy_row(tw_pool *pool, const tw_table_row *row, tw_table_row *copy) {
    const tw_cell *last = &row->cells[row->count - 1];
    const char *first = row->cells[0].text;
    char *text = tw_pool_copy(pool, first, last->text + last->length + 1 - first, 1);
    *copy = *row;
    copy->cells = tw_pool_copy(pool, row->cells, row->count, sizeof(tw_cell));
    for (int column = 0; text && copy->cells && column < row->count; column++) {
        copy->cells[column].text = text + (row->cells[column].text - first);
    }
}

/* Bad input only ends the sample: the real reading will come to it and say what is wrong. */
static tw_status take_sample(tw_context *context, tw_pool *pool, const tw_table *table,
                             size_t length, tw_sample *sample) {
    TW_INPUT(excerpt);
    TW_TRY(tw_input_open_excerpt(context, &excerpt, table->input, length));
    TW_TABLE(trial);
    trial = (tw_table){.input = &excerpt,
                       .separator = sample->separator,
                       .exact = table->exact,
                       .trial = true,
                       .quotes_trusted = table->exact || strchr(",;", sample->separator)};
    sample->rows = TW_NEW(pool, tw_table_row, TW_SAMPLE_ROWS);
    sample->count = 0;
    while (!pool->failed && sample->count < TW_SAMPLE_ROWS) {
        tw_status status = tw_table_next(context, &trial);
        if (status == TW_BAD_INPUT || (status == TW_OK && trial.row.count == 0)) {
            break;
        }
        TW_TRY(status);
        copy_row(pool, &trial.row, &sample->rows[sample->count++]);
    }
    return tw_pool_check(context, pool);
}

/* The share of rows that the separator splits. */
static double share_split(const tw_sample *sample) {
    int count = 0;
    for (int row = 0; row < sample->count; row++) {
        count += sample->rows[row].count > 1;
    }
    return count > 0 ? (double)count / sample->count : 0;
}

/* Whether in each row an id and a space come before the separator, as in "12 Graphs, again". */
static bool spaces_come_first(const tw_sample *sample, const tw_table_hints *hints) {
    for (int row = 0; row < sample->count; row++) {
        tw_cell first = sample->rows[row].cells[0];
        const char *space = strchr(first.text, ' ');
        bool after_id =
            space && !first.quoted &&
            ((hints->free_text && sample->separator != '\t') || strstr(space, " {") ||
             first.text[0] == '"' || first.text + strspn(first.text, "0123456789") == space);
        if (sample->rows[row].count > 1 && !after_id) {
            return false;
        }
    }
    return true;
}

/* Whether the separator leaves spaces between numbers, as in "1<tab>2 3 4". */
static bool leaves_lists_of_numbers(const tw_sample *sample) {
    bool spaced = false;
    for (int row = 0; row < sample->count; row++) {
        for (int column = 0; column < sample->rows[row].count; column++) {
            tw_cell cell = sample->rows[row].cells[column];
            if (strspn(cell.text, "0123456789. ") < cell.length) {
                return false;
            }
            spaced |= !cell.quoted && strchr(cell.text, ' ');
        }
    }
    return spaced;
}

static bool fits(const tw_table *table, const tw_sample *sample, const tw_sample *spaced,
                 const tw_table_hints *hints) {
    double share = share_split(sample);
    bool tabs = sample->separator == '\t';
    if (share == 0 || (tabs && !table->exact && leaves_lists_of_numbers(sample))) {
        return false;
    }
    if ((tabs && table->exact) || tw_has_extension(table->input->kind, tabs ? ".tsv" : ".csv")) {
        return share >= 0.5 * share_split(spaced);
    }
    return share >= 0.66 * share_split(spaced) && !spaces_come_first(sample, hints);
}

static int choose_separator(const tw_table *table, const tw_sample samples[SEPARATOR_COUNT],
                            const tw_table_hints *hints) {
    for (int choice = 0; choice < SPACE; choice++) {
        if (tw_named_header(&samples[choice], hints) >= 0) {
            return choice;
        }
    }
    int best = SPACE;
    const int by_preference[] = {TAB, SEMICOLON, COMMA};
    for (size_t i = 0; i < TW_LENGTH(by_preference) && best != TAB; i++) {
        const tw_sample *sample = &samples[by_preference[i]];
        if (!fits(table, sample, &samples[SPACE], hints)) {
            continue;
        }
        /* Between commas and semicolons in free text, the one that ends the id wins a tie. */
        double lead = best == SPACE ? 1 : share_split(sample) - share_split(&samples[best]);
        if (lead > 0 || (lead == 0 && hints->free_text &&
                         sample->rows[0].cells[0].length < samples[best].rows[0].cells[0].length)) {
            best = by_preference[i];
        }
    }
    return best;
}

static tw_status find_separator(tw_context *context, tw_table *table, size_t length,
                                const tw_table_hints *hints) {
    TW_SCRATCH(scratch);
    tw_sample samples[SEPARATOR_COUNT];
    for (int choice = 0; choice < SEPARATOR_COUNT; choice++) {
        samples[choice].separator = separators[choice];
        TW_TRY(take_sample(context, &scratch, table, length, &samples[choice]));
    }
    table->separator = separators[choose_separator(table, samples, hints)];
    return TW_OK;
}

/* Rows above the header are dropped as titles, so they must not look like data. */
static tw_status check_titles(tw_context *context, tw_table *table, const tw_sample *sample,
                              int header) {
    const tw_table_row *rows = sample->rows;
    bool set_apart = header > 0 && rows[header].line > rows[header - 1].line + 1;
    int full_rows = 0;
    bool numbered = false;
    for (int row = 0; row < header; row++) {
        bool full = tw_row_width(&rows[row]) == tw_row_width(&rows[header]);
        full_rows += full;
        numbered |= full && tw_cell_is_number(rows[row].cells[0]);
    }
    if (numbered || (full_rows > 1 && !set_apart)) {
        table->input->line = rows[header].line;
        return TW_INPUT_FAIL(context, table->input,
                             "this looks like a header, but data come before it; move it to the "
                             "top, or give --header no");
    }
    return TW_OK;
}

static tw_status pass_titles(tw_context *context, tw_table *table, const tw_sample *sample,
                             int count) {
    while (count > 0 && table->input->lines_taken + 1 < sample->rows[count].line) {
        char *title = NULL;
        size_t length = 0;
        TW_TRY(tw_input_line(context, table->input, &title, &length));
    }
    table->skipped_lines += count;
    return TW_OK;
}

static tw_status take_header(tw_context *context, tw_table *table, const tw_sample *sample,
                             int place, const tw_table_hints *hints) {
    TW_TRY(check_titles(context, table, sample, place));
    const tw_table_row *header = &sample->rows[place];
    TW_TRY(tw_table_next(context, table));
    table->skipped_lines++;
    table->quotes_trusted |= header->cells[0].quoted;
    int shift = tw_has_row_names(sample, place, hints);
    tw_cell *cells = TW_NEW(&table->pool, tw_cell, header->count + shift);
    TW_TRY(tw_pool_check(context, &table->pool));
    cells[0] = (tw_cell){"", 0, false};
    memcpy(cells + shift, header->cells, header->count * sizeof *cells);
    table->header = (tw_table_row){cells, header->count + shift, header->line};
    return TW_OK;
}

tw_status tw_table_open(tw_context *context, tw_table *table, tw_input *input,
                        const tw_source *source, const tw_table_hints *hints) {
    const tw_source plain = {0};
    source = source ? source : &plain;
    *table = (tw_table){
        .input = input, .first_comment = "", .exact = hints->exact, .ids_only = hints->ids_only};
    TW_TRY(tw_input_decode(context, input, source->encoding));
    TW_TRY(pass_top_comments(context, table));
    size_t length = 0;
    TW_TRY(measure_excerpt(context, input, &length));
    if (source->separator == TW_SEPARATOR_AUTO) {
        TW_TRY(find_separator(context, table, length, hints));
    } else {
        table->separator = separators[source->separator - TW_TABS];
    }
    table->quotes_trusted = table->exact || strchr(",;", table->separator);
    tw_sample sample = {.separator = table->separator};
    TW_TRY(take_sample(context, &table->pool, table, length, &sample));
    int header = source->header == TW_HEADER_ABSENT ? -1 : tw_likely_header(&sample, hints);
    if (header < 0 && source->header == TW_HEADER_PRESENT && sample.count > 0) {
        header = tw_first_full_row(&sample);
    }
    int titles = header >= 0 ? header : tw_count_titles(&sample, hints);
    TW_TRY(pass_titles(context, table, &sample, titles));
    if (header >= 0) {
        TW_TRY(take_header(context, table, &sample, header, hints));
    }
    table->sample = sample.rows + titles + (header >= 0);
    table->sample_count = sample.count - titles - (header >= 0);
    if (hints->free_text && table->separator == ' ') {
        table->cell_limit = header >= 0 ? table->header.count : 2;
    }
    return TW_OK;
}
