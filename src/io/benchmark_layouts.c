/* Two layouts of published benchmarks: LINQS's word flags and CANE's numbered lines. */
#include "io/table_readers.h"

#include "base/number.h"
#include "io/float_text.h"

#include <string.h>

enum { WORD_SIZE = 16 };

/* Flag number 12, from 0, becomes the word w12. */
static tw_status add_flagged_words(tw_context *context, tw_reading *reading,
                                   const tw_table_row *row, int32_t node) {
    for (int column = 1; column < row->count - 1; column++) {
        const char *flag = row->cells[column].text;
        double value = 0;
        if (!tw_parse_decimal(flag, false, &value) || (value != 0 && value != 1)) {
            return TW_INPUT_FAIL(context, reading->input, "the word flag '%.40s' is not 0 or 1",
                                 flag);
        }
        if (value == 1) {
            char word[WORD_SIZE];
            int length = tw_format(word, sizeof word, "w%d", column - 1);
            TW_TRY(tw_builder_text(context, reading->builder, node, word, length));
        }
    }
    return TW_OK;
}

tw_status tw_read_word_flags(tw_context *context, tw_reading *reading) {
    TW_TABLE(table);
    TW_TRY(tw_reading_open(context, reading, &table, (tw_table_hints){0}));
    for (int width = 0;; width = table.row.count) {
        TW_TRY(tw_reading_next(context, reading, &table));
        tw_table_row row = table.row;
        if (row.count == 0) {
            return TW_OK;
        }
        if (row.count < 3 || (width > 0 && row.count != width)) {
            return TW_INPUT_FAIL(context, reading->input,
                                 "%d cells; each row needs an id, the same number of word flags, "
                                 "and a class",
                                 row.count);
        }
        int32_t node = 0;
        TW_TRY(tw_reading_node(context, reading, row.cells[0], &node));
        if (reading->takes_text) {
            TW_TRY(add_flagged_words(context, reading, &row, node));
        }
        if (reading->takes_labels) {
            tw_cell class = row.cells[row.count - 1];
            TW_TRY(tw_builder_label(context, reading->builder, node, class.text, class.length));
        }
    }
}

tw_status tw_read_numbered_lines(tw_context *context, tw_reading *reading) {
    TW_TRY(tw_input_decode(context, reading->input, reading->source->encoding));
    for (;;) {
        char *line = NULL;
        size_t length = 0;
        TW_TRY(tw_input_line(context, reading->input, &line, &length));
        if (!line) {
            return TW_OK;
        }
        while (length > 0 && strchr(" \t", line[length - 1])) {
            length--;
        }
        if (length == 0) {
            continue;
        }
        if (!reading->needs_text && strcspn(line, " \t") < length) {
            return TW_INPUT_FAIL(context, reading->input,
                                 "line i of this file should hold just the label of node i; "
                                 "rename a table of ids and labels to labels.txt");
        }
        char id[2 * WORD_SIZE];
        int id_length = tw_format(id, sizeof id, "%" PRId64, reading->input->line - 1);
        int32_t node = 0;
        TW_TRY(tw_reading_node(context, reading, (tw_cell){id, id_length, false}, &node));
        TW_TRY((reading->needs_text ? tw_builder_text : tw_builder_label)(context, reading->builder,
                                                                          node, line, length));
    }
}
