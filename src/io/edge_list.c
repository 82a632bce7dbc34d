/* Edge lists, as spreadsheets, SNAP, KONECT, networkx, pandas and R write them. */
#include "io/edge_columns.h"

#include "base/number.h"
#include "io/float_text.h"
#include "io/id_batch.h"
#include "io/output.h"

#include <string.h>

typedef struct edge_list {
    tw_reading *reading;
    tw_table *table;
    tw_edge_columns columns;
    tw_id_batch batch;
    bool bipartite;     /* KONECT numbers each side from 1 */
    bool decimal_comma; /* some weight has shown that a comma is the decimal mark */
} edge_list;

static bool marks_thousands(const char *text, char mark) {
    const char *at = strchr(text, mark);
    return at && at > text && at - text <= 3 && text[0] != '0' && strlen(at + 1) == 3 &&
           strspn(at + 1, "0123456789") == 3;
}

static void look_for_decimal_comma(edge_list *list, const char *text) {
    list->decimal_comma |=
        strchr(text, ',') && (list->table->separator == ';' || !marks_thousands(text, ','));
}

static tw_status parse_weight(tw_context *context, edge_list *list, const char *text,
                              double *weight) {
    if (!tw_parse_decimal(text, true, weight)) {
        return TW_INPUT_FAIL(context, list->table->input,
                             "the weight '%.40s' is not a plain number; --weight-column chooses "
                             "another column, or none",
                             text);
    }
    look_for_decimal_comma(list, text);
    if (marks_thousands(text, list->decimal_comma ? '.' : ',')) {
        return TW_INPUT_FAIL(context, list->table->input,
                             "the weight '%s' could be read in two ways; write numbers without "
                             "marks for thousands, and with one kind of decimal mark",
                             text);
    }
    return TW_OK;
}

/* Copies the value that follows 'key': in a Python dictionary, which the separator has cut up. */
static void find_attribute(const tw_table_row *row, const char *key, char *value, size_t size) {
    size_t length = strlen(key);
    for (int column = 2; column < row->count && length > 0; column++) {
        const char *text = row->cells[column].text;
        for (const char *at = strstr(text, key); at; at = strstr(at + 1, key)) {
            if (at > text && strchr("'\"", at[-1]) && at[length] == at[-1] &&
                at[length + 1] == ':') {
                const char *rest =
                    at[length + 2] ? at + length + 2 : tw_row_cell(row, column + 1).text;
                rest += strspn(rest, " ");
                /* NumPy 2 prints its numbers as np.float64(2.5). */
                rest = strncmp(rest, "np.", 3) == 0 && strchr(rest, '(') ? strchr(rest, '(') + 1
                                                                         : rest;
                tw_format(value, size, "%.*s", (int)strcspn(rest, ",})"), rest);
                return;
            }
        }
    }
}

static tw_status check_width(tw_context *context, const edge_list *list) {
    const tw_table *table = list->table;
    int width = tw_row_width(&table->row);
    if (table->header.count == 0 && width < 2) {
        return TW_INPUT_FAIL(
            context, table->input,
            "'%.60s' is one cell, but an edge needs two ids with a tab, a comma, a "
            "semicolon or spaces between them; for rows of a node and its "
            "neighbours, use --adjacency",
            table->row.cells[0].text);
    }
    bool open_attributes =
        list->columns.has_attributes && width > 2 &&
        (table->row.cells[2].text[0] != '{' || !strchr(table->row.cells[width - 1].text, '}'));
    if (table->row.count < list->columns.fewest || width > list->columns.most || open_attributes) {
        return TW_INPUT_FAIL(context, table->input,
                             "%d cells, unlike the rows above; for rows of a node and its "
                             "neighbours, use --adjacency, and put quotes around ids with spaces",
                             width);
    }
    if (table->row.count <= TW_MAX(list->columns.source, list->columns.target)) {
        return TW_INPUT_FAIL(context, table->input, "the row lacks a source or a target");
    }
    return TW_OK;
}

static tw_status add_edge(tw_context *context, edge_list *list, const tw_table_row *row) {
    tw_builder *builder = list->reading->builder;
    char attribute[64] = "";
    const char *text = tw_row_cell(row, list->columns.weight).text;
    if (list->columns.attribute) {
        find_attribute(row, list->columns.attribute, attribute, sizeof attribute);
    }
    text = list->columns.has_attributes ? attribute : text;
    if (*text == '\0') {
        return tw_builder_edge(context, builder, 0, 0);
    }
    double weight = 0;
    TW_TRY(parse_weight(context, list, text, &weight));
    TW_INPUT_TRY(context, list->table->input,
                 tw_builder_weighted_edge(context, builder, 0, 0, weight));
    return TW_OK;
}

/* The edge is added at once, and the batch fills in its ends later. */
static tw_status read_row(tw_context *context, edge_list *list) {
    const tw_table_row *row = &list->table->row;
    tw_builder *builder = list->reading->builder;
    TW_TRY(check_width(context, list));
    tw_cell source = row->cells[list->columns.source];
    tw_cell target = row->cells[list->columns.target];
    if (source.length == 0 ||
        (target.length == 0 && tw_row_cell(row, list->columns.weight).length > 0)) {
        return TW_INPUT_FAIL(context, list->table->input, "the %s is empty",
                             source.length == 0 ? "source" : "target");
    }
    size_t edge = builder->edge_count;
    /* A row without a target names a node that has no edges. */
    if (target.length > 0) {
        TW_TRY(add_edge(context, list, row));
    }
    bool added = builder->edge_count > edge;
    TW_TRY(tw_id_batch_add(context, &list->batch, list->bipartite ? "left:" : "", source,
                           added ? 2 * edge : TW_NO_END));
    return target.length == 0
               ? TW_OK
               : tw_id_batch_add(context, &list->batch, list->bipartite ? "right:" : "", target,
                                 added ? 2 * edge + 1 : TW_NO_END);
}

tw_status tw_read_edge_rows(tw_context *context, tw_reading *reading, tw_table *table) {
    TW_SCRATCH(scratch);
    edge_list list = {.reading = reading,
                      .table = table,
                      .batch = {.pool = &scratch, .reading = reading},
                      .bipartite = strncmp(table->first_comment, "% bip ", 6) == 0};
    TW_TRY(tw_find_edge_columns(context, reading, table, &list.columns));
    for (int row = 0; row < table->sample_count; row++) {
        look_for_decimal_comma(&list, tw_row_cell(&table->sample[row], list.columns.weight).text);
    }
    for (;;) {
        TW_TRY(tw_reading_next(context, reading, table));
        if (table->row.count == 0) {
            return tw_id_batch_flush(context, &list.batch);
        }
        TW_TRY(read_row(context, &list));
    }
}

static bool is_node_table(const tw_source *source, const tw_table *table) {
    bool has_ends = source->source_column || source->target_column ||
                    (tw_table_column(table, TW_SOURCE_NAMES) >= 0 &&
                     tw_table_column(table, TW_TARGET_NAMES) >= 0);
    bool has_content = tw_table_column(table, TW_TEXT_NAMES "|" TW_LABEL_NAMES) >= 0;
    bool chosen = !source->text && !source->labels &&
                  (source->id_column || source->text_column || source->label_column);
    return !has_ends && (chosen || (has_content && (table->header.count == 2 ||
                                                    tw_table_column(table, TW_ID_NAMES) >= 0)));
}

/* The extension alone proves nothing: plain edge lists are also named .net. */
static tw_status refuse_other_formats(tw_context *context, tw_input *input) {
    static const struct {
        const char *extension, *mark, *name;
    } others[] = {{".gml", "graph", "GML"},
                  {".net", "*vertices", "Pajek"},
                  {".dot", "graph", "DOT"},
                  {".gv", "graph", "DOT"}};
    for (size_t i = 0; i < TW_LENGTH(others); i++) {
        const char *head = NULL;
        size_t size = 0;
        TW_TRY(tw_input_peek(context, input, 1, &head, &size));
        if (tw_has_extension(input->kind, others[i].extension) &&
            strcasestr(head, others[i].mark)) {
            return TW_FAIL(context, TW_BAD_INPUT,
                           "%s is in the %s format, which textwalk does not read; save it as "
                           "GraphML, GEXF or a list of edges",
                           input->name, others[i].name);
        }
    }
    return TW_OK;
}

tw_status tw_read_edge_list(tw_context *context, tw_reading *reading) {
    static const char edge_names[] = TW_SOURCE_NAMES "|" TW_TARGET_NAMES "|" TW_WEIGHT_NAMES;
    static const char any_names[] =
        TW_SOURCE_NAMES "|" TW_TARGET_NAMES "|" TW_WEIGHT_NAMES "|" TW_ID_NAMES "|" TW_TEXT_NAMES
                        "|" TW_LABEL_NAMES;
    TW_TRY(refuse_other_formats(context, reading->input));
    bool undecided = reading->takes_text;
    TW_TABLE(table);
    TW_TRY(tw_reading_open(context, reading, &table,
                           (tw_table_hints){.names = undecided ? any_names : edge_names}));
    if (undecided && is_node_table(reading->source, &table)) {
        return tw_read_node_rows(context, reading, &table);
    }
    reading->takes_text = reading->takes_labels = false;
    return tw_read_edge_rows(context, reading, &table);
}
