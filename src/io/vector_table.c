/* Vectors as a table: an id and then the values in each row. */
#include "io/table_output.h"
#include "io/table_readers.h"
#include "io/vector_files.h"

#include <string.h>

static tw_status write_table(tw_context *context, const tw_vectors *vectors, const char *path) {
    TW_OUTPUT(output);
    TW_TRY(tw_output_open(context, &output, path));
    for (int32_t row = 0; row < vectors->ids.count; row++) {
        tw_write_cell(&output, tw_vectors_id(vectors, row), '\t');
        TW_TRY(tw_write_vector_text(context, &output, vectors, row, '\t'));
    }
    return tw_output_commit(context, &output);
}

static tw_status read_row(tw_context *context, const tw_table *table, int id_column,
                          tw_vector_rows *rows) {
    const tw_table_row *row = &table->row;
    int dimension = tw_row_width(row) - 1 - id_column;
    if (rows->vectors.dimension == 0) {
        TW_TRY(tw_rows_set_dimension(context, table->input, rows, dimension));
    }
    if (dimension != rows->vectors.dimension) {
        return TW_INPUT_FAIL(context, table->input, "%d values, but the rows above have %d",
                             dimension, rows->vectors.dimension);
    }
    tw_cell id = row->cells[id_column];
    float *values = NULL;
    TW_TRY(tw_rows_add(context, table->input, rows, id.text, id.length, &values));
    for (int column = 0; column < dimension; column++) {
        TW_TRY(tw_rows_parse(context, table->input, row->cells[id_column + 1 + column].text, true,
                             &values[column]));
    }
    return TW_OK;
}

/* Ids such as 1706.03762 are numbers too, but have no sign or exponent. */
static bool begins_with_values(const tw_table *table) {
    bool unlike_ids = false;
    for (int row = 0; row < table->sample_count; row++) {
        tw_cell first = table->sample[row].cells[0];
        if (!tw_cell_is_number(first)) {
            return false;
        }
        unlike_ids |= strchr(first.text, '.') && strpbrk(first.text, "-+");
    }
    return unlike_ids;
}

static tw_status read_table(tw_context *context, tw_input *input, tw_vector_rows *rows) {
    TW_TABLE(table);
    TW_TRY(tw_table_open(context, &table, input, NULL,
                         &(tw_table_hints){.names = TW_ID_NAMES "|word", .exact = true}));
    int id_column = tw_table_column(&table, TW_ID_NAMES) == 1 && table.header.cells[0].length == 0;
    if (id_column == 0 && begins_with_values(&table) && tw_table_column(&table, TW_ID_NAMES) != 0) {
        tw_explain(context, "the first column holds values, but each row must begin with an id");
        return tw_table_lacks(context, &table);
    }
    for (;;) {
        TW_TRY(tw_table_next(context, &table));
        if (table.row.count == 0) {
            return TW_OK;
        }
        TW_TRY(read_row(context, &table, id_column, rows));
    }
}

const tw_vector_format tw_tsv_vectors = {".tsv", NULL, write_table, read_table};
