/* What the readers of tables share. */
#include "io/table_readers.h"

#include <string.h>

tw_status tw_reading_open(tw_context *context, tw_reading *reading, tw_table *table,
                          tw_table_hints hints) {
    const tw_source *source = reading->source;
    const char *chosen[] = {source->id_column,     source->text_column,   source->label_column,
                            source->source_column, source->target_column, source->weight_column};
    TW_SCRATCH(scratch);
    char *names = tw_pool_string(&scratch, "");
    for (size_t i = 0; names && i < TW_LENGTH(chosen); i++) {
        if (chosen[i] && chosen[i][strspn(chosen[i], "0123456789, ")] != '\0' &&
            strcmp(chosen[i], "none") != 0) {
            names = tw_pool_format(&scratch, "%s|%s", names, chosen[i]);
        }
    }
    if (!names) {
        return tw_out_of_memory(context);
    }
    for (char *comma = strchr(names, ','); comma; comma = strchr(comma, ',')) {
        *comma = '|';
    }
    hints.asked_for = names;
    TW_TRY(tw_table_open(context, table, reading->input, source, &hints));
    reading->had_header = table->header.count > 0;
    return TW_OK;
}

/* R quotes its header and every string, so a bare NA is a missing value. */
static void empty_missing_values(tw_table *table) {
    if (table->header.count == 0) {
        return;
    }
    for (int column = 0; column < table->header.count; column++) {
        if (!table->header.cells[column].quoted && table->header.cells[column].length > 0) {
            return;
        }
    }
    for (int column = 0; column < table->row.count; column++) {
        tw_cell *cell = &table->row.cells[column];
        if (!cell->quoted && cell->length == 2 && strcmp(cell->text, "NA") == 0) {
            *cell = (tw_cell){"", 0, false};
        }
    }
}

tw_status tw_reading_next(tw_context *context, tw_reading *reading, tw_table *table) {
    TW_TRY(tw_table_next(context, table));
    empty_missing_values(table);
    if (table->row.count == 0) {
        reading->builder->skipped_lines += table->skipped_lines;
    }
    return TW_OK;
}

tw_status tw_reading_node(tw_context *context, tw_reading *reading, tw_cell id, int32_t *node) {
    TW_INPUT_TRY(context, reading->input,
                 tw_builder_node(context, reading->builder, id.text, id.length, node));
    reading->lowest_node = TW_MIN(reading->lowest_node, *node);
    return TW_OK;
}

tw_status tw_pick_column(tw_context *context, const tw_table *table, const char *option,
                         const char *value, const char *names, int *column) {
    *column = tw_table_column(table, names);
    return value ? tw_table_chosen_column(context, table, option, value, column) : TW_OK;
}
