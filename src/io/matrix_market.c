/* Matrix Market. A square matrix links nodes 1 to n; any other links rows r1... with columns c1...
 */
#include "base/number.h"
#include "io/head.h"
#include "io/link.h"

#include <math.h>
#include <string.h>

enum { MAX_WORDS = 6, SPARE_NODES = 10000000 };

typedef struct matrix {
    tw_context *context;
    tw_input *input;
    char *words[MAX_WORDS];
    int word_count; /* 0 at the end of the file */
    bool dense;
    bool symmetric;
    bool skew;
    int value_count; /* after an entry's indices */
    bool weighted;
    int64_t rows;
    int64_t columns;
    int64_t entries;
} matrix;

static tw_status next_line(matrix *file, bool skip_comments) {
    char *line = NULL;
    size_t length = 0;
    do {
        TW_TRY(tw_input_line(file->context, file->input, &line, &length));
        file->word_count = 0;
        for (char *rest = line, *word;
             line && file->word_count < MAX_WORDS && (word = strtok_r(NULL, " \t", &rest));) {
            file->words[file->word_count++] = word;
        }
    } while (line && (file->word_count == 0 || (skip_comments && file->words[0][0] == '%')));
    return TW_OK;
}

/* The place of the banner's word in `choices`. */
static tw_status banner_word(matrix *file, int word, const char *const *choices, int *place) {
    const char *text = word < file->word_count ? file->words[word] : "";
    for (*place = 0; choices[*place]; ++*place) {
        if (strcasecmp(text, choices[*place]) == 0) {
            return TW_OK;
        }
    }
    return TW_INPUT_FAIL(file->context, file->input,
                         "the banner has '%.40s' where a word such as '%s' belongs", text,
                         *choices);
}

static tw_status read_banner(matrix *file, const tw_source *source) {
    int object = 0;
    int layout = 0;
    int field = 0;
    int symmetry = 0;
    TW_TRY(next_line(file, false));
    TW_TRY(banner_word(file, 1, (const char *[]){"matrix", NULL}, &object));
    TW_TRY(banner_word(file, 2, (const char *[]){"coordinate", "array", NULL}, &layout));
    TW_TRY(banner_word(file, 3,
                       (const char *[]){"pattern", "complex", "real", "double", "integer",
                                        "unsigned-integer", NULL},
                       &field));
    TW_TRY(banner_word(
        file, 4, (const char *[]){"general", "skew-symmetric", "symmetric", "hermitian", NULL},
        &symmetry));
    file->dense = layout == 1;
    file->value_count = field == 0 ? 0 : field == 1 ? 2 : 1;
    file->symmetric = symmetry > 0;
    file->skew = symmetry == 1;
    file->weighted =
        field > 0 && !(source->weight_column && !strcmp(source->weight_column, "none"));
    if (file->weighted && (field == 1 || file->skew)) {
        return TW_INPUT_FAIL(file->context, file->input,
                             "complex or skew-symmetric values cannot be weights; "
                             "--weight-column none reads the pattern alone");
    }
    return TW_OK;
}

static tw_status whole_number(matrix *file, int word, int64_t least, int64_t most,
                              int64_t *number) {
    double value = 0;
    if (!tw_parse_real(file->words[word], &value) || value != floor(value) ||
        value < (double)least || value > (double)most) {
        return TW_INPUT_FAIL(file->context, file->input,
                             "'%.40s' is not a whole number from %" PRId64 " to %" PRId64,
                             file->words[word], least, most);
    }
    *number = (int64_t)value;
    return TW_OK;
}

static tw_status read_size(matrix *file) {
    TW_TRY(next_line(file, true));
    if (file->word_count != (file->dense ? 2 : 3)) {
        return TW_INPUT_FAIL(file->context, file->input, "expected the numbers of rows%s",
                             file->dense ? " and columns" : ", columns and entries");
    }
    TW_TRY(whole_number(file, 0, 1, INT32_MAX / 2, &file->rows));
    TW_TRY(whole_number(file, 1, 1, INT32_MAX / 2, &file->columns));
    if (file->symmetric && file->rows != file->columns) {
        return TW_INPUT_FAIL(file->context, file->input, "a symmetric matrix must be square");
    }
    if (file->dense) {
        file->entries = file->symmetric ? file->rows * (file->rows + (file->skew ? -1 : 1)) / 2
                                        : file->rows * file->columns;
        return TW_OK;
    }
    TW_TRY(whole_number(file, 2, 0, (int64_t)1 << 53, &file->entries));
    /* Every row becomes a node, so a file of two lines could otherwise fill any memory. */
    if (TW_MAX(file->rows, file->columns) > 2 * file->entries + SPARE_NODES) {
        return TW_INPUT_FAIL(file->context, file->input,
                             "past the limit of %d rows or columns without an entry", SPARE_NODES);
    }
    return TW_OK;
}

/* `place` holds the last entry's, from 0. An array lists its columns, or their lower parts. */
static tw_status read_entry(matrix *file, tw_edge *place, double *value) {
    int indices = file->dense ? 0 : 2;
    if (file->word_count != indices + file->value_count) {
        return TW_INPUT_FAIL(file->context, file->input, "an entry of this matrix has %d numbers",
                             indices + file->value_count);
    }
    if (!file->dense) {
        int64_t row = 0;
        int64_t column = 0;
        TW_TRY(whole_number(file, 0, 1, file->rows, &row));
        TW_TRY(whole_number(file, 1, 1, file->columns, &column));
        *place = (tw_edge){(int32_t)row - 1, (int32_t)column - 1};
    } else if (++place->source == file->rows) {
        place->target++;
        place->source = file->symmetric ? place->target + file->skew : 0;
    }
    *value = file->value_count == 0;
    for (int word = indices; word < file->word_count && *value == 0; word++) {
        if (!tw_parse_real(file->words[word], value)) {
            return TW_INPUT_FAIL(file->context, file->input, "'%.40s' is not a number",
                                 file->words[word]);
        }
    }
    if (file->weighted && *value < 0) {
        return TW_INPUT_FAIL(
            file->context, file->input,
            "a weight cannot be negative; --weight-column none ignores the values");
    }
    return TW_OK;
}

/* The entries as edges between places, with the columns of an oblong matrix after its rows. */
static tw_status read_entries(matrix *file, bool directed, tw_builder *entries) {
    tw_edge place = {file->skew ? 0 : -1, 0};
    int32_t first_column = file->rows == file->columns ? 0 : (int32_t)file->rows;
    for (int64_t done = 0;; done++) {
        TW_TRY(next_line(file, true));
        if (file->word_count == 0 && done == file->entries) {
            return TW_OK;
        }
        if (file->word_count == 0 || done == file->entries) {
            return TW_INPUT_FAIL(file->context, file->input,
                                 "the size line promises %" PRId64 " entries, but there are %s",
                                 file->entries, file->word_count ? "more" : "fewer");
        }
        double value = 0;
        TW_TRY(read_entry(file, &place, &value));
        if (value != 0 || !file->dense) {
            TW_INPUT_TRY(file->context, file->input,
                         tw_add_link(file->context, entries,
                                     (tw_edge){place.source, first_column + place.target},
                                     file->weighted || value == 0 ? &value : NULL,
                                     directed && file->symmetric));
        }
    }
}

/* Only now that the size line has proved true are its nodes made, in their order. */
static tw_status name_nodes(const matrix *file, tw_builder *builder, size_t first_edge) {
    TW_SCRATCH(scratch);
    bool square = file->rows == file->columns;
    int64_t count = square ? file->rows : file->rows + file->columns;
    int32_t *nodes = TW_NEW(&scratch, int32_t, count);
    TW_TRY(tw_pool_check(file->context, &scratch));
    for (int64_t place = 0; place < count; place++) {
        bool is_row = place < file->rows;
        char id[32];
        int length = tw_format(id, sizeof id, "%s%" PRId64,
                               square   ? ""
                               : is_row ? "r"
                                        : "c",
                               1 + (is_row ? place : place - file->rows));
        TW_TRY(tw_builder_node(file->context, builder, id, length, &nodes[place]));
    }
    for (size_t i = first_edge; i < builder->edge_count; i++) {
        tw_edge places = builder->edges[i];
        builder->edges[i] = (tw_edge){nodes[places.source], nodes[places.target]};
    }
    return TW_OK;
}

static tw_status read_matrix(tw_context *context, tw_input *input, const tw_source *source,
                             tw_builder *builder) {
    matrix file = {.context = context, .input = input};
    size_t first_edge = builder->edge_count;
    TW_TRY(tw_input_decode(context, input, source->encoding));
    TW_TRY(read_banner(&file, source));
    TW_TRY(read_size(&file));
    TW_TRY(read_entries(&file, source->directed, builder));
    return name_nodes(&file, builder, first_edge);
}

/* Network Repository's files have one % where the format has two. */
static bool recognizes(const tw_input *input, const char *head, size_t size) {
    (void)input;
    tw_head space;
    const char *text = tw_head_text(&space, head, size);
    return *text == '%' && strncasecmp(text + strspn(text, "%"), "MatrixMarket", 12) == 0;
}

const tw_graph_format tw_matrix_market_format = {
    .name = "Matrix Market", .recognizes = recognizes, .read = read_matrix};
