#include "io/edge_columns.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

/* KONECT has four: source, target, weight and time. */
enum { MOST_BARE_NUMBERS = 4 };

static bool is_whole(tw_cell cell) {
    return cell.length > 0 && strspn(cell.text, "0123456789") == cell.length;
}

static int count_rows(const tw_table *table, int column, bool (*test)(tw_cell)) {
    int count = 0;
    for (int row = 0; row < table->sample_count; row++) {
        count += test(tw_row_cell(&table->sample[row], column));
    }
    return count;
}

static bool is_filled(tw_cell cell) {
    return cell.length > 0;
}

static bool opens_attributes(tw_cell cell) {
    return cell.text[0] == '{';
}

/* Whether the first column only numbers the rows. */
static bool has_index(const tw_table *table) {
    if (table->header.count > 0) {
        tw_cell first = table->header.cells[0];
        return tw_row_width(&table->header) > 2 && tw_table_column(table, TW_WEIGHT_NAMES) != 2 &&
               (first.length == 0 || strcmp(first.text, "#") == 0 ||
                tw_cell_is(first, "id|edge id|index|unnamed 0"));
    }
    return table->sample_count > 1 && tw_rows_count_up(table->sample, table->sample_count, 0) &&
           count_rows(table, 2, is_filled) == table->sample_count &&
           count_rows(table, 1, tw_cell_is_number) + count_rows(table, 2, tw_cell_is_number) +
                   count_rows(table, 2, opens_attributes) ==
               0;
}

static int first_free(const tw_edge_columns *columns, int column) {
    while (column == columns->source || column == columns->target || column == columns->weight) {
        column++;
    }
    return column;
}

static void judge_bare_columns(const tw_table *table, bool guess_weight, tw_edge_columns *columns) {
    int third = TW_MAX(columns->source, columns->target) + 1;
    int numbers = count_rows(table, third, tw_cell_is_number);
    columns->has_attributes = count_rows(table, third, opens_attributes) > 0;
    if (guess_weight && (numbers > 0 || count_rows(table, third, is_filled) == 0)) {
        columns->weight = third;
    }
    if (table->header.count > 0 || table->sample_count == 0 || columns->has_attributes) {
        return;
    }
    columns->fewest = tw_row_width(table->sample);
    columns->most = table->sample[0].count;
    /* Weights may be missing from some rows only where they cannot be taken for neighbours. */
    bool unlike_ids = numbers > count_rows(table, third, is_whole) ||
                      count_rows(table, columns->target, is_whole) == 0;
    if (numbers > 0 && unlike_ids && columns->fewest <= third + 1) {
        columns->fewest = third;
        columns->most = TW_MAX(columns->most, third + 1);
    }
}

/* pandas heads nameless columns 0, 1, 2, and R heads them V1, V2, V3. */
static bool is_nameless(const tw_table *table) {
    return table->header.count == 0 || strcmp(table->header.cells[0].text, "0") == 0 ||
           (table->header.cells[0].length == 0 && tw_table_column(table, "0") == 1) ||
           tw_table_column(table, "V3|X3") >= 0;
}

static tw_status check_bare_numbers(tw_context *context, const tw_reading *reading,
                                    const tw_table *table, const tw_edge_columns *columns) {
    bool decided = reading->named_by_option || reading->source->source_column ||
                   strstr(table->input->kind, "edge") || columns->has_attributes;
    if (!decided && table->header.count == 0 &&
        count_rows(table, MOST_BARE_NUMBERS, is_whole) > 0) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "%s has long rows of numbers; give it as --adjacency if each is a node and "
                       "its neighbours, or as --edges if each is one edge",
                       table->input->name);
    }
    return TW_OK;
}

static bool is_whole_with_point(tw_cell cell) {
    size_t digits = strspn(cell.text, "0123456789");
    return digits > 0 && strcmp(cell.text + digits, ".0") == 0;
}

/* pandas turns a column of whole numbers into floats once it has had a gap. */
static tw_status check_id_spelling(tw_context *context, const tw_table *table, int one, int other) {
    if (table->sample_count > 1 && count_rows(table, one, is_whole) == table->sample_count &&
        count_rows(table, other, is_whole_with_point) == table->sample_count) {
        table->input->line = table->sample[0].line;
        return TW_INPUT_FAIL(context, table->input,
                             "one column has ids like '%.20s' and the other like '%.20s', which "
                             "can never be the same node; write both as whole numbers",
                             table->sample[0].cells[one].text, table->sample[0].cells[other].text);
    }
    return TW_OK;
}

static bool is_arrow(tw_cell cell) {
    return strcmp(cell.text, "→") == 0 ||
           (cell.length > 0 && strspn(cell.text, "<->=") == cell.length);
}

static bool holds_sources(const tw_table *table, int column) {
    for (int row = 0; row < table->sample_count; row++) {
        const char *text = tw_row_cell(&table->sample[row], column).text;
        for (int other = 0; other < table->sample_count; other++) {
            if (strcmp(text, table->sample[other].cells[0].text) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool opens_pair(tw_cell cell) {
    return (cell.text[0] == '(' || cell.text[0] == '[') && !strpbrk(cell.text, ")]");
}

/* Rows without a header whose first two cells are not the ends of an edge. */
static tw_status check_bare_ends(tw_context *context, const tw_table *table) {
    int rows = table->sample_count;
    if (rows > 0 && count_rows(table, 0, opens_pair) == rows) {
        tw_explain(context, "the rows are in brackets, which would become part of the ids; write "
                            "the ids alone");
        return tw_table_lacks(context, table);
    }
    bool words = count_rows(table, 2, tw_cell_is_number) == 0 && holds_sources(table, 2);
    if (rows > 0 && (count_rows(table, 1, is_arrow) == rows || words) && !holds_sources(table, 1) &&
        count_rows(table, 2, is_filled) == rows) {
        tw_explain(context, "the second column looks like a relation between the first and the "
                            "third; give --target-column 3 if it is, or else --target-column 2");
        return tw_table_lacks(context, table);
    }
    return TW_OK;
}

tw_status tw_find_edge_columns(tw_context *context, const tw_reading *reading,
                               const tw_table *table, tw_edge_columns *columns) {
    const tw_source *source = reading->source;
    const char *weight = source->weight_column;
    bool unweighted = weight && strcasecmp(weight, "none") == 0;
    *columns = (tw_edge_columns){.weight = -1, .most = INT_MAX};
    TW_TRY(tw_pick_column(context, table, "source-column", source->source_column, TW_SOURCE_NAMES,
                          &columns->source));
    TW_TRY(tw_pick_column(context, table, "target-column", source->target_column, TW_TARGET_NAMES,
                          &columns->target));
    if (columns->source < 0 || columns->target < 0) {
        TW_TRY(tw_refuse_matrix(context, table));
    }
    if (count_rows(table, 2, opens_attributes) > 0 && table->header.count == 0) {
        columns->attribute = unweighted ? NULL : weight ? weight : "weight";
    } else if (!unweighted) {
        TW_TRY(tw_pick_column(context, table, "weight-column", weight, TW_WEIGHT_NAMES,
                              &columns->weight));
    }
    int first = has_index(table);
    if (table->header.count == 0 && first == 0 && columns->source < 0 && columns->target < 0) {
        TW_TRY(check_bare_ends(context, table));
    }
    columns->source = columns->source >= 0 ? columns->source : first_free(columns, first);
    columns->target = columns->target >= 0 ? columns->target : first_free(columns, first);
    if (columns->source == columns->target ||
        (table->header.count > 0 && columns->target >= table->header.count)) {
        tw_explain(context, "edges need two columns: name them with --source-column and "
                            "--target-column");
        return tw_table_lacks(context, table);
    }
    if (is_nameless(table)) {
        judge_bare_columns(table, !weight && columns->weight < 0, columns);
    }
    TW_TRY(check_id_spelling(context, table, columns->source, columns->target));
    TW_TRY(check_id_spelling(context, table, columns->target, columns->source));
    return check_bare_numbers(context, reading, table, columns);
}
