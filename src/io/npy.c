/* NumPy's .npy, with the ids in a file beside it. */
#include "io/vector_files.h"

#include "base/number.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAGIC_SIZE = 6, PREAMBLE_SIZE = 10, HEADER_SIZE = 128, LONGEST_HEADER = 4096 };

static const char magic[] = "\x93NUMPY";
static const char native_order = BYTE_ORDER == LITTLE_ENDIAN ? '<' : '>';

typedef struct layout {
    bool swapped;
    bool by_columns;
    size_t item_size;
    long long rows;
    long long columns;
} layout;

/* Where ".npy" last stands in the file's own name, or else the path's end. */
static const char *extension_in(const char *path) {
    const char *found = path + strlen(path);
    for (const char *at = basename(path); (at = strcasestr(at, ".npy")); at++) {
        found = at;
    }
    return found;
}

char *tw_ids_path(tw_pool *pool, const char *path) {
    return tw_pool_format(pool, "%.*s.ids.txt", (int)(extension_in(path) - path), path);
}

static tw_status check_ids(tw_context *context, const tw_names *ids, const char *path) {
    for (int32_t row = 0; row < ids->count; row++) {
        const char *id = tw_name(ids, row);
        if (strpbrk(id, "\r\n") || (row == 0 && strncmp(id, "\xef\xbb\xbf", 3) == 0)) {
            return TW_FAIL(context, TW_BAD_INPUT,
                           "the id '%.80s' cannot stand on one line beside %s; write .tsv instead",
                           id, path);
        }
    }
    return TW_OK;
}

static void write_header(tw_output *output, const tw_vectors *vectors) {
    char fields[HEADER_SIZE];
    tw_format(fields, sizeof fields,
              "{'descr': '%cf4', 'fortran_order': False, 'shape': (%d, %d), }", native_order,
              vectors->ids.count, vectors->dimension);
    const char version_and_length[] = {1, 0, HEADER_SIZE - PREAMBLE_SIZE, 0};
    tw_output_text(output, magic);
    tw_output_write(output, version_and_length, sizeof version_and_length);
    tw_output_printf(output, "%-*s\n", HEADER_SIZE - PREAMBLE_SIZE - 1, fields);
}

static tw_status write_npy(tw_context *context, const tw_vectors *vectors, const char *path) {
    enum { ROWS_AT_ONCE = 4096 };
    TW_SCRATCH(scratch);
    TW_OUTPUT(matrix);
    TW_OUTPUT(ids);
    const char *ids_path = tw_ids_path(&scratch, path);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_output_open(context, &matrix, path));
    TW_TRY(tw_output_open(context, &ids, ids_path));
    write_header(&matrix, vectors);
    int32_t count = vectors->ids.count;
    for (int32_t row = 0; row < count; row++) {
        if (row % ROWS_AT_ONCE == 0) {
            TW_TRY(tw_report(context, "writing", "rows", row, count));
            tw_output_write(&matrix, tw_vectors_row(vectors, row),
                            sizeof(float) * vectors->dimension * TW_MIN(ROWS_AT_ONCE, count - row));
        }
        tw_output_text(&ids, tw_vectors_id(vectors, row));
        tw_output_text(&ids, "\n");
    }
    TW_TRY(tw_output_flush(context, &matrix));
    TW_TRY(tw_output_commit(context, &ids));
    return tw_output_commit(context, &matrix);
}

/* What follows 'key': in the header, which is a Python dictionary; "" if it is not there. */
static const char *field(const char *header, const char *key) {
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": (") : "";
}

static tw_status parse_header(tw_context *context, const tw_input *input, const char *header,
                              layout *array) {
    const char *type = field(header, "descr");
    if ((type[0] != '<' && type[0] != '>') || type[1] != 'f' ||
        (type[2] != '4' && type[2] != '8')) {
        return TW_INPUT_FAIL(context, input, "the values must be float32 or float64, not '%.3s'",
                             type);
    }
    array->swapped = type[0] != native_order;
    array->item_size = type[2] - '0';
    array->by_columns = field(header, "fortran_order")[0] == 'T';
    char *rest = NULL;
    array->rows = strtoll(field(header, "shape"), &rest, 10);
    array->columns = strtoll(rest + strspn(rest, "L, "), &rest, 10);
    if (rest[strspn(rest, "L, ")] != ')' || array->rows < 0 || array->rows > INT32_MAX ||
        array->columns == 0) {
        return TW_INPUT_FAIL(context, input,
                             "the array must have two dimensions, and a row a node");
    }
    return TW_OK;
}

static tw_status read_header(tw_context *context, tw_input *input, layout *array) {
    const char *head = NULL;
    size_t size = 0;
    TW_TRY(tw_input_peek(context, input, PREAMBLE_SIZE + 2 + LONGEST_HEADER, &head, &size));
    const unsigned char *bytes = (const unsigned char *)head;
    if (size < PREAMBLE_SIZE + 2 || memcmp(head, magic, MAGIC_SIZE) != 0 || bytes[6] < 1 ||
        bytes[6] > 3) {
        return TW_INPUT_FAIL(context, input, "this is not a NumPy array of version 1 to 3");
    }
    /* From version 2 on, the header's length takes four bytes. */
    size_t start = PREAMBLE_SIZE + (bytes[6] > 1 ? 2 : 0);
    size_t length = bytes[8] + ((size_t)bytes[9] << 8);
    if (length > LONGEST_HEADER || start + length > size ||
        (bytes[6] > 1 && (bytes[10] || bytes[11]))) {
        return TW_INPUT_FAIL(context, input, "the header is cut short or too long");
    }
    char header[LONGEST_HEADER + 1] = "";
    memcpy(header, head + start, length);
    tw_input_skip(input, start + length);
    return parse_header(context, input, header, array);
}

static float value_at(const char *bytes, const layout *array) {
    if (array->item_size == sizeof(float)) {
        union {
            uint32_t bits;
            float value;
        } item;
        memcpy(&item, bytes, sizeof item);
        item.bits = array->swapped ? __builtin_bswap32(item.bits) : item.bits;
        return item.value;
    }
    union {
        uint64_t bits;
        double value;
    } item;
    memcpy(&item, bytes, sizeof item);
    item.bits = array->swapped ? __builtin_bswap64(item.bits) : item.bits;
    return (float)item.value;
}

static tw_status read_values(tw_context *context, tw_input *input, const layout *array,
                             tw_vector_rows *rows) {
    tw_vectors *vectors = &rows->vectors;
    size_t total = (size_t)array->rows * array->columns;
    const char *bytes = NULL;
    size_t size = 0;
    for (size_t done = 0; done < total;) {
        TW_TRY(tw_input_peek(context, input, array->item_size, &bytes, &size));
        size_t count = TW_MIN(size / array->item_size, total - done);
        if (count == 0) {
            return TW_INPUT_FAIL(context, input, "the file is cut short");
        }
        if (!TW_RESERVE(&vectors->pool, vectors->values, rows->capacity, done + count)) {
            return tw_out_of_memory(context);
        }
        for (size_t i = 0; i < count; i++) {
            vectors->values[done++] = value_at(bytes + i * array->item_size, array);
        }
        tw_input_skip(input, count * array->item_size);
    }
    TW_TRY(tw_input_peek(context, input, 1, &bytes, &size));
    return size == 0 ? TW_OK : TW_INPUT_FAIL(context, input, "there are bytes after the array");
}

static tw_status transpose(tw_context *context, const layout *array, tw_vectors *vectors) {
    float *values = TW_NEW(&vectors->pool, float, (size_t)array->rows * array->columns);
    TW_TRY(tw_pool_check(context, &vectors->pool));
    for (long long row = 0; row < array->rows; row++) {
        for (long long column = 0; column < array->columns; column++) {
            values[row * array->columns + column] = vectors->values[column * array->rows + row];
        }
    }
    tw_pool_release(&vectors->pool, vectors->values);
    vectors->values = values;
    return TW_OK;
}

/* Beside X.npy.gz, the ids may be packed the same way. */
static tw_status open_ids(tw_context *context, const tw_input *matrix, tw_input *ids) {
    if (!matrix->path) {
        return TW_INPUT_FAIL(context, matrix, "a .npy needs its .ids.txt, so give it by its name");
    }
    TW_SCRATCH(scratch);
    const char *extension = extension_in(matrix->path);
    const char *plain = tw_ids_path(&scratch, matrix->path);
    TW_TRY(tw_pool_check(context, &scratch));
    const char *packed = tw_pool_format(&scratch, "%s%s", plain, *extension ? extension + 4 : "");
    TW_TRY(tw_pool_check(context, &scratch));
    tw_status status = tw_input_open(context, ids, access(packed, F_OK) == 0 ? packed : plain);
    if (status == TW_IO_FAILED) {
        tw_explain(context, "%s; it should list the ids of %s, one a line", context->message,
                   matrix->name);
    }
    return status == TW_OK ? tw_input_decode(context, ids, NULL) : status;
}

static tw_status read_ids(tw_context *context, const tw_input *matrix, long long count,
                          tw_vector_rows *rows) {
    TW_INPUT(ids);
    TW_TRY(open_ids(context, matrix, &ids));
    for (;;) {
        char *line = NULL;
        size_t length = 0;
        TW_TRY(tw_input_line(context, &ids, &line, &length));
        if (!line) {
            break;
        }
        if (length > 0 || rows->vectors.ids.count < count) {
            TW_TRY(tw_rows_add_id(context, &ids, rows, line, length));
        }
    }
    if (rows->vectors.ids.count != count) {
        return TW_FAIL(context, TW_BAD_INPUT, "%s has %lld rows, but %s has %d ids", matrix->name,
                       count, ids.name, rows->vectors.ids.count);
    }
    return TW_OK;
}

static tw_status read_npy(tw_context *context, tw_input *input, tw_vector_rows *rows) {
    layout array = {0};
    TW_TRY(read_header(context, input, &array));
    TW_TRY(tw_rows_set_dimension(context, input, rows, array.columns));
    TW_TRY(read_values(context, input, &array, rows));
    if (array.by_columns) {
        TW_TRY(transpose(context, &array, &rows->vectors));
    }
    return read_ids(context, input, array.rows, rows);
}

const tw_vector_format tw_npy_vectors = {".npy", check_ids, write_npy, read_npy};
