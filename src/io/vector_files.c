/* Choosing a format for vectors, and what the formats share. */
#include "io/vector_files.h"

#include <textwalk/files.h>
#include <textwalk/model_file.h>

#include "io/float_text.h"
#include "network/builder.h"

#include <math.h>
#include <string.h>

static const tw_vector_format *const formats[] = {&tw_npy_vectors, &tw_tsv_vectors, &tw_vec_vectors,
                                                  &tw_bin_vectors};

static const tw_vector_format *format_named(const char *path) {
    for (size_t i = 0; i < TW_LENGTH(formats); i++) {
        if (tw_has_extension(path, formats[i]->extension)) {
            return formats[i];
        }
    }
    return NULL;
}

static tw_status format_to_write(tw_context *context, const char *path, const tw_names *ids,
                                 const tw_vector_format **format) {
    *format = strcmp(path, "-") == 0 ? &tw_tsv_vectors : format_named(path);
    if (!*format) {
        return TW_FAIL(context, TW_BAD_ARGUMENT,
                       "cannot tell the format of %s: vectors are written as .npy, .tsv, .vec or "
                       ".bin",
                       path);
    }
    return ids && (*format)->check ? (*format)->check(context, ids, path) : TW_OK;
}

tw_status tw_vectors_check_format(tw_context *context, const char *path,
                                  const tw_network *network) {
    const tw_vector_format *format = NULL;
    return format_to_write(context, path, network ? &network->ids : NULL, &format);
}

tw_status tw_vectors_write(tw_context *context, const tw_vectors *vectors, const char *path) {
    const tw_vector_format *format = NULL;
    TW_TRY(format_to_write(context, path, &vectors->ids, &format));
    return format->write(context, vectors, path);
}

tw_status tw_write_vector_text(tw_context *context, tw_output *output, const tw_vectors *vectors,
                               int32_t row, char separator) {
    char text[4096];
    size_t length = 0;
    const float *values = tw_vectors_row(vectors, row);
    for (int column = 0; column < vectors->dimension; column++) {
        bool last = column + 1 == vectors->dimension;
        length += tw_format_float(values[column], text + length);
        text[length++] = (char)(last ? '\n' : separator);
        if (last || length + TW_FLOAT_TEXT_SIZE > sizeof text) {
            tw_output_write(output, text, length);
            length = 0;
        }
    }
    return row % 256 == 0 ? tw_report(context, "writing", "rows", row, vectors->ids.count) : TW_OK;
}

tw_status tw_rows_set_dimension(tw_context *context, const tw_input *input, tw_vector_rows *rows,
                                int64_t dimension) {
    if (dimension < 1 || dimension > TW_DIMENSION_LIMIT) {
        return TW_INPUT_FAIL(context, input, "a vector has from 1 to %d values, not %" PRId64,
                             TW_DIMENSION_LIMIT, dimension);
    }
    rows->vectors.dimension = (int)dimension;
    return TW_OK;
}

tw_status tw_rows_add_id(tw_context *context, const tw_input *input, tw_vector_rows *rows,
                         const char *id, size_t length) {
    if (length == 0 || tw_valid_text_length(id, length) < length) {
        return TW_INPUT_FAIL(context, input, "an id is %s", length == 0 ? "empty" : "not UTF-8");
    }
    int32_t count = rows->vectors.ids.count;
    int32_t row = tw_names_add(&rows->vectors.pool, &rows->vectors.ids, id, length);
    if (row < 0) {
        return tw_out_of_memory(context);
    }
    return row == count ? TW_OK
                        : TW_INPUT_FAIL(context, input, "the id '%.80s' has two vectors",
                                        tw_name(&rows->vectors.ids, row));
}

tw_status tw_rows_add(tw_context *context, const tw_input *input, tw_vector_rows *rows,
                      const char *id, size_t length, float **values) {
    tw_vectors *vectors = &rows->vectors;
    size_t start = (size_t)vectors->ids.count * vectors->dimension;
    TW_TRY(tw_rows_add_id(context, input, rows, id, length));
    if (!TW_RESERVE(&vectors->pool, vectors->values, rows->capacity, start + vectors->dimension)) {
        return tw_out_of_memory(context);
    }
    *values = vectors->values + start;
    return TW_OK;
}

tw_status tw_rows_parse(tw_context *context, const tw_input *input, const char *text, bool comma,
                        float *value) {
    double parsed = 0;
    if (!tw_parse_decimal(text, comma, &parsed) || !isfinite((float)parsed)) {
        return TW_INPUT_FAIL(context, input, "'%.40s' is not a finite number", text);
    }
    *value = (float)parsed;
    return TW_OK;
}

/* The content decides, as standard input has no name and other programs use other extensions. */
static tw_status format_to_read(tw_context *context, tw_input *input,
                                const tw_vector_format **format) {
    enum { HEAD = 4096, CUT_CHARACTER = 3 };
    const char *head = NULL;
    size_t size = 0;
    TW_TRY(tw_input_peek(context, input, HEAD, &head, &size));
    const tw_vector_format *named = format_named(input->kind);
    if (named == &tw_npy_vectors || strncmp(head, "\x93NUMPY", 6) == 0) {
        *format = &tw_npy_vectors;
        return TW_OK;
    }
    size = TW_MIN(size, HEAD);
    bool binary = tw_valid_text_length(head, size) + CUT_CHARACTER < size;
    if (named == &tw_bin_vectors || (!named && binary && tw_has_word2vec_header(head))) {
        *format = &tw_bin_vectors;
        return TW_OK;
    }
    TW_TRY(tw_input_decode(context, input, NULL));
    TW_TRY(tw_input_peek(context, input, HEAD, &head, &size));
    *format = tw_has_word2vec_header(head) ? &tw_vec_vectors : &tw_tsv_vectors;
    return TW_OK;
}

static tw_status check_rows(tw_context *context, const tw_input *input, const tw_vectors *vectors) {
    if (vectors->ids.count == 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "%s holds no vectors", input->name);
    }
    for (size_t at = 0; at < (size_t)vectors->ids.count * vectors->dimension; at++) {
        if (!isfinite(vectors->values[at])) {
            return TW_FAIL(context, TW_BAD_INPUT, "%s: the vector of '%.80s' is not finite",
                           input->name, tw_vectors_id(vectors, (int32_t)(at / vectors->dimension)));
        }
    }
    return TW_OK;
}

static void free_rows(tw_vector_rows *rows) {
    tw_pool_free(&rows->vectors.pool);
}

tw_status tw_vectors_read_input(tw_context *context, tw_input *input, tw_vectors **vectors) {
    __attribute__((cleanup(free_rows))) tw_vector_rows rows = {0};
    const tw_vector_format *format = NULL;
    TW_TRY(format_to_read(context, input, &format));
    TW_TRY(format->read(context, input, &rows));
    TW_TRY(check_rows(context, input, &rows.vectors));
    tw_vectors *made = TW_NEW(&rows.vectors.pool, tw_vectors, 1);
    if (!made) {
        return tw_out_of_memory(context);
    }
    *made = rows.vectors;
    rows.vectors.pool = (tw_pool){0};
    *vectors = made;
    return TW_OK;
}

static tw_status read_model_vectors(tw_context *context, const char *path, tw_vectors **vectors) {
    tw_model *model = NULL;
    TW_TRY(tw_model_read(context, path, &model));
    const tw_vectors *own = tw_model_vectors(model);
    tw_status status = tw_vectors_zeros(context, &own->ids, own->dimension, vectors);
    if (status == TW_OK) {
        memcpy((*vectors)->values, own->values, sizeof(float) * own->ids.count * own->dimension);
    }
    tw_model_free(model);
    return status;
}

tw_status tw_vectors_read(tw_context *context, const char *path, tw_vectors **vectors) {
    TW_SCRATCH(scratch);
    const char *kind = tw_file_kind(&scratch, path);
    TW_TRY(tw_pool_check(context, &scratch));
    if (tw_has_extension(kind, ".tw")) {
        return read_model_vectors(context, path, vectors);
    }
    TW_INPUT(input);
    TW_TRY(tw_input_open(context, &input, path));
    return tw_vectors_read_input(context, &input, vectors);
}
