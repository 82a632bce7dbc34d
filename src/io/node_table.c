/* Tables of nodes: an id, and text, labels or both. */
#include "io/table_readers.h"

#include <string.h>

enum { MOST_TEXT_COLUMNS = 64 };

typedef struct node_columns {
    int id;
    int label; /* or -1 */
    int texts[MOST_TEXT_COLUMNS];
    int text_count;
    /* Without a header or options, every cell but the id is text, or is a label. */
    bool all_text;
    bool all_labels;
} node_columns;

static tw_status chosen_texts(tw_context *context, const tw_table *table, const char *chosen,
                              node_columns *columns) {
    TW_SCRATCH(scratch);
    char *list = tw_pool_string(&scratch, chosen);
    TW_TRY(tw_pool_check(context, &scratch));
    /* A column's own name may hold a comma. */
    const char *between = tw_table_column(table, chosen) >= 0 ? "" : ",";
    for (char *name = strsep(&list, between); name; name = strsep(&list, between)) {
        if (columns->text_count == MOST_TEXT_COLUMNS) {
            return TW_FAIL(context, TW_BAD_ARGUMENT, "--text-column takes at most %d columns",
                           MOST_TEXT_COLUMNS);
        }
        TW_TRY(tw_table_chosen_column(context, table, "text-column", name,
                                      &columns->texts[columns->text_count++]));
    }
    return TW_OK;
}

/* How many different values the sample has in a column, not counting the empty one. */
static int count_values(const tw_table *table, int column) {
    int count = 0;
    for (int row = 0; row < table->sample_count; row++) {
        const char *text = tw_row_cell(&table->sample[row], column).text;
        bool fresh = *text != '\0';
        for (int above = 0; above < row && fresh; above++) {
            fresh = strcmp(text, tw_row_cell(&table->sample[above], column).text) != 0;
        }
        count += fresh;
    }
    return count;
}

/* Gephi's Label is a node's name, not its class. Names show by hardly ever repeating. */
static int find_caption(const tw_table *table) {
    int column = tw_table_column(table, "label");
    bool needed_as_class =
        tw_table_column(table, TW_TEXT_NAMES) >= 0 && tw_table_column(table, TW_CLASS_NAMES) < 0;
    return needed_as_class || 10 * count_values(table, column) < 9 * table->sample_count ? -1
                                                                                         : column;
}

/* Joining every cell of a table without a header must not let its classes into the text. */
static bool may_hold_classes(const tw_table *table, const node_columns *columns) {
    int width = table->separator != ' ' && table->sample_count > 0 ? table->sample[0].count : 0;
    for (int row = 0; row < table->sample_count; row++) {
        width = table->sample[row].count == width ? width : 0;
    }
    for (int column = 0;
         width > 2 && columns->label < 0 && column < TW_MIN(width, MOST_TEXT_COLUMNS); column++) {
        int values = count_values(table, column);
        if (column != columns->id && values > 1 && 2 * values <= table->sample_count) {
            return true;
        }
    }
    return false;
}

/* The one column that has no other use, or -1. */
static int spare_column(const tw_table *table, const node_columns *columns) {
    int spare = -1;
    for (int column = 0; column < table->header.count; column++) {
        if (column != columns->id && column != columns->label &&
            table->header.cells[column].length > 0) {
            if (spare >= 0) {
                return -1;
            }
            spare = column;
        }
    }
    return spare;
}

static void guess_texts(const tw_reading *reading, const tw_table *table, int caption,
                        node_columns *columns) {
    if (caption >= 0 && caption != columns->label) {
        columns->texts[columns->text_count++] = caption;
    }
    /* In the order of the names, so that the order of the columns makes no difference. */
    char names[] = TW_TEXT_NAMES;
    for (char *rest = names; rest;) {
        int column = tw_table_column(table, strsep(&rest, "|"));
        if (column >= 0 && column != columns->label) {
            columns->texts[columns->text_count++] = column;
        }
    }
    int name = tw_table_column(table, "name");
    int last_resort = name >= 0 && name != columns->id && name != columns->label ? name
                      : reading->needs_text ? spare_column(table, columns)
                                            : -1;
    if (columns->text_count == 0 && last_resort >= 0) {
        columns->texts[columns->text_count++] = last_resort;
    }
}

static tw_status find_id(tw_context *context, const tw_reading *reading, const tw_table *table,
                         int *id) {
    const char *chosen = reading->source->id_column;
    *id = tw_table_column(table, TW_ID_NAMES);
    /* The option may be meant for the table of text alone. */
    bool for_other_table = reading->needs_labels && reading->builder->ids.count > 0 && chosen &&
                           tw_table_column(table, chosen) < 0;
    if (chosen && !for_other_table) {
        return tw_table_chosen_column(context, table, "id-column", chosen, id);
    }
    tw_cell first = tw_row_cell(&table->header, 0);
    if (*id < 0 && !tw_cell_is(first, "title") &&
        tw_cell_is(first, TW_TEXT_NAMES "|" TW_LABEL_NAMES)) {
        tw_explain(context, "which column holds the ids? Name it with --id-column");
        return tw_table_lacks(context, table);
    }
    /* Beside an index that only counts rows, an unknown column is the likelier id. */
    bool after_index = first.length == 0 && table->header.count > 2 &&
                       tw_rows_count_up(table->sample, table->sample_count, 0) &&
                       !tw_cell_is(table->header.cells[1], TW_TEXT_NAMES "|" TW_LABEL_NAMES);
    *id = *id >= 0 ? *id : after_index;
    return TW_OK;
}

static tw_status find_columns(tw_context *context, const tw_reading *reading, const tw_table *table,
                              node_columns *columns) {
    const tw_source *source = reading->source;
    bool bare = table->header.count == 0;
    int caption = reading->needs_labels ? -1 : find_caption(table);
    TW_TRY(find_id(context, reading, table, &columns->id));
    TW_TRY(tw_pick_column(context, table, "label-column",
                          reading->takes_labels ? source->label_column : NULL,
                          caption >= 0 ? TW_CLASS_NAMES : TW_LABEL_NAMES, &columns->label));
    if (reading->takes_text && source->text_column) {
        TW_TRY(chosen_texts(context, table, source->text_column, columns));
    } else if (reading->takes_text) {
        guess_texts(reading, table, caption, columns);
        columns->all_text = bare;
    }
    if (reading->needs_labels && columns->label < 0) {
        columns->label = spare_column(table, columns);
        columns->all_labels = bare;
    }
    if (columns->all_text && may_hold_classes(table, columns)) {
        tw_explain(context, "a column looks like classes, not text; say which is which with "
                            "--text-column and --label-column, by number");
        return tw_table_lacks(context, table);
    }
    if (!bare && ((reading->needs_text && columns->text_count == 0) ||
                  (reading->needs_labels && columns->label < 0))) {
        const char *part = reading->needs_text ? "text" : "label";
        tw_explain(context, "which column holds the %s? Name it with --%s-column", part, part);
        return tw_table_lacks(context, table);
    }
    return TW_OK;
}

typedef struct joined_text {
    tw_pool *pool;
    char *bytes;
    size_t length;
    size_t capacity;
} joined_text;

static void join(joined_text *text, tw_cell cell) {
    if (cell.length > 0 &&
        TW_RESERVE(text->pool, text->bytes, text->capacity, text->length + cell.length + 1)) {
        if (text->length > 0) {
            text->bytes[text->length++] = ' ';
        }
        memcpy(text->bytes + text->length, cell.text, cell.length);
        text->length += cell.length;
    }
}

static tw_status read_row(tw_context *context, tw_reading *reading, const tw_table_row *row,
                          const node_columns *columns, joined_text *text) {
    if (row->count == 1 && !row->cells[0].quoted && strchr(row->cells[0].text, ' ')) {
        return TW_INPUT_FAIL(context, reading->input,
                             "'%.60s' has no separator; if it belongs to the text above, put "
                             "quotes around that text",
                             row->cells[0].text);
    }
    int32_t node = 0;
    TW_TRY(tw_reading_node(context, reading, tw_row_cell(row, columns->id), &node));
    text->length = 0;
    for (int i = 0; i < columns->text_count; i++) {
        join(text, tw_row_cell(row, columns->texts[i]));
    }
    for (int column = 0; column < row->count; column++) {
        tw_cell cell = row->cells[column];
        if (column == columns->label || (columns->all_labels && column != columns->id)) {
            TW_TRY(tw_builder_label(context, reading->builder, node, cell.text,
                                    reading->takes_labels ? cell.length : 0));
        } else if (columns->all_text && column != columns->id) {
            join(text, cell);
        }
    }
    TW_TRY(tw_pool_check(context, text->pool));
    return tw_builder_text(context, reading->builder, node, text->bytes, text->length);
}

static bool has_one_column(const tw_table *table) {
    bool single = table->header.count == 0 && table->sample_count > 0;
    for (int row = 0; row < table->sample_count; row++) {
        single &= table->sample[row].count == 1;
    }
    return single;
}

tw_status tw_read_node_rows(tw_context *context, tw_reading *reading, tw_table *table) {
    if (reading->needs_labels && has_one_column(table)) {
        tw_explain(context, "each row needs an id and a label");
        return tw_table_lacks(context, table);
    }
    TW_SCRATCH(scratch);
    joined_text text = {.pool = &scratch, .bytes = TW_NEW(&scratch, char, 1), .capacity = 1};
    if (!text.bytes) {
        return tw_out_of_memory(context);
    }
    node_columns columns = {0};
    TW_TRY(find_columns(context, reading, table, &columns));
    for (;;) {
        TW_TRY(tw_reading_next(context, reading, table));
        if (table->row.count == 0) {
            return TW_OK;
        }
        TW_TRY(read_row(context, reading, &table->row, &columns, &text));
    }
}

tw_status tw_read_node_table(tw_context *context, tw_reading *reading) {
    TW_TABLE(table);
    TW_TRY(
        tw_reading_open(context, reading, &table,
                        (tw_table_hints){.names = TW_ID_NAMES "|" TW_TEXT_NAMES "|" TW_LABEL_NAMES,
                                         .free_text = reading->takes_text}));
    return tw_read_node_rows(context, reading, &table);
}
