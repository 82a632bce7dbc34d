/* Adjacency lists: each row is a node and then its neighbours. */
#include "io/table_readers.h"

#include <string.h>

static bool ends_in_colon(tw_cell cell) {
    return cell.length > 1 && cell.text[cell.length - 1] == ':';
}

static tw_status read_row(tw_context *context, tw_reading *reading, const tw_table_row *row,
                          bool colons) {
    tw_cell first = row->cells[0];
    first.length -= colons && ends_in_colon(first);
    tw_edge edge = {0};
    TW_TRY(tw_reading_node(context, reading, first, &edge.source));
    for (int column = 1; column < row->count; column++) {
        if (row->cells[column].length > 0) {
            TW_TRY(tw_reading_node(context, reading, row->cells[column], &edge.target));
            TW_TRY(tw_builder_edge(context, reading->builder, edge.source, edge.target));
        }
    }
    return TW_OK;
}

tw_status tw_read_adjacency(tw_context *context, tw_reading *reading) {
    static const char names[] = TW_ID_NAMES "|neighbours|neighbors|neighbour|neighbor|"
                                            "targets|" TW_SOURCE_NAMES "|" TW_TARGET_NAMES;
    TW_TABLE(table);
    TW_TRY(tw_reading_open(context, reading, &table,
                           (tw_table_hints){.names = names, .ids_only = true}));
    if (!reading->named_by_option && tw_table_column(&table, TW_TARGET_NAMES) >= 0) {
        return tw_read_edge_rows(context, reading, &table);
    }
    TW_TRY(tw_refuse_matrix(context, &table));
    bool colons = table.sample_count > 0; /* as in "1: 2 3" */
    for (int row = 0; row < table.sample_count; row++) {
        colons &= ends_in_colon(table.sample[row].cells[0]);
    }
    for (;;) {
        TW_TRY(tw_reading_next(context, reading, &table));
        if (table.row.count == 0) {
            return TW_OK;
        }
        TW_TRY(read_row(context, reading, &table.row, colons));
    }
}

/* A row of a matrix repeats its zeros, which no list of neighbours or edge would. */
static bool repeats_zero(const tw_table_row *row) {
    int zeros = 0;
    for (int column = 1; column < row->count; column++) {
        zeros += strcmp(row->cells[column].text, "0") == 0 ||
                 strcmp(row->cells[column].text, "0.0") == 0;
    }
    return zeros >= 2;
}

tw_status tw_refuse_matrix(tw_context *context, const tw_table *table) {
    const tw_table_row *rows = table->sample;
    int count = table->sample_count;
    int width = count > 0 ? rows[0].count : 0;
    int sparse_rows = 0;
    bool named_alike = table->header.count > 3 && table->header.count == width;
    bool square = width > 3 && (width == count || width == count + 1 || width > TW_SAMPLE_ROWS);
    for (int row = 0; row < count; row++) {
        square &= rows[row].count == width;
        sparse_rows += repeats_zero(&rows[row]);
        named_alike &=
            strcmp(tw_row_cell(&table->header, row + 1).text, rows[row].cells[0].text) == 0;
    }
    bool indexed = tw_rows_count_up(rows, count, 0);
    if ((named_alike && !indexed) || (square && 2 * sparse_rows > count)) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "%s looks like an adjacency matrix; save it as an edge list, with a source "
                       "and a target in each row, or as Matrix Market",
                       table->input->name);
    }
    return TW_OK;
}
