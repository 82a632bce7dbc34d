/* word2vec's two formats. After a line with the count and the dimension, each row is an id, a
 * space, and the values as text (.vec) or as floats in the machine's byte order (.bin). */
#include "io/vector_files.h"

#include <stdlib.h>
#include <string.h>

static tw_status make_words(tw_context *context, tw_pool *pool, const tw_names *ids,
                            const char *path, tw_names *words) {
    size_t longest = 0;
    for (int32_t row = 0; row < ids->count; row++) {
        longest = TW_MAX(longest, tw_name_length(ids, row));
    }
    char *word = TW_NEW(pool, char, longest);
    if (!word) {
        return tw_out_of_memory(context);
    }
    for (int32_t row = 0; row < ids->count; row++) {
        int32_t number =
            tw_names_add(pool, words, word, tw_without_spaces(tw_name(ids, row), word));
        TW_TRY(tw_pool_check(context, pool));
        if (number != row) {
            return TW_FAIL(context, TW_BAD_INPUT,
                           "%s cannot hold white space in ids, so '%.80s' and '%.80s' would both "
                           "be '%.80s'; write .npy or .tsv instead",
                           path, tw_name(ids, number), tw_name(ids, row), tw_name(words, number));
        }
    }
    return TW_OK;
}

static tw_status check_ids(tw_context *context, const tw_names *ids, const char *path) {
    TW_SCRATCH(scratch);
    return make_words(context, &scratch, ids, path, &(tw_names){0});
}

static tw_status write_floats(tw_context *context, tw_output *output, const tw_vectors *vectors,
                              int32_t row) {
    tw_output_write(output, tw_vectors_row(vectors, row), vectors->dimension * sizeof(float));
    tw_output_text(output, "\n");
    return row % 4096 == 0 ? tw_report(context, "writing", "rows", row, vectors->ids.count) : TW_OK;
}

static tw_status write_rows(tw_context *context, const tw_vectors *vectors, const char *path) {
    TW_SCRATCH(scratch);
    TW_OUTPUT(output);
    tw_names words = {0};
    TW_TRY(make_words(context, &scratch, &vectors->ids, path, &words));
    TW_TRY(tw_output_open(context, &output, path));
    tw_output_printf(&output, "%d %d\n", words.count, vectors->dimension);
    bool binary = tw_has_extension(path, tw_bin_vectors.extension);
    for (int32_t row = 0; row < words.count; row++) {
        tw_output_text(&output, tw_name(&words, row));
        tw_output_text(&output, " ");
        TW_TRY(binary ? write_floats(context, &output, vectors, row)
                      : tw_write_vector_text(context, &output, vectors, row, ' '));
    }
    return tw_output_commit(context, &output);
}

bool tw_has_word2vec_header(const char *head) {
    for (int number = 0; number < 2; number++) {
        size_t digits = strspn(head, "0123456789");
        if (digits == 0) {
            return false;
        }
        head += digits + strspn(head + digits, " ");
    }
    return *head == '\0' || *head == '\n' || *head == '\r';
}

static tw_status read_header(tw_context *context, tw_input *input, tw_vector_rows *rows,
                             long long *count) {
    char *line = NULL;
    size_t length = 0;
    TW_TRY(tw_input_line(context, input, &line, &length));
    if (!line || !tw_has_word2vec_header(line)) {
        return TW_INPUT_FAIL(context, input, "expected word2vec's count and dimension");
    }
    *count = strtoll(line, &line, 10);
    return tw_rows_set_dimension(context, input, rows, strtoll(line, NULL, 10));
}

static tw_status check_count(tw_context *context, const tw_input *input, const tw_vector_rows *rows,
                             long long count) {
    return rows->vectors.ids.count == count
               ? TW_OK
               : TW_FAIL(context, TW_BAD_INPUT, "%s has %d vectors, but its first line says %lld",
                         input->name, rows->vectors.ids.count, count);
}

static tw_status read_text_row(tw_context *context, const tw_input *input, char *line,
                               tw_vector_rows *rows) {
    const char *id = strtok_r(line, " \t", &line);
    if (!id) {
        return TW_OK;
    }
    float *values = NULL;
    TW_TRY(tw_rows_add(context, input, rows, id, strlen(id), &values));
    int count = 0;
    for (const char *text = NULL; (text = strtok_r(NULL, " \t", &line)); count++) {
        if (count < rows->vectors.dimension) {
            TW_TRY(tw_rows_parse(context, input, text, false, &values[count]));
        }
    }
    return count == rows->vectors.dimension
               ? TW_OK
               : TW_INPUT_FAIL(context, input, "%d values, but the first line says %d", count,
                               rows->vectors.dimension);
}

static tw_status read_text(tw_context *context, tw_input *input, tw_vector_rows *rows) {
    long long count = 0;
    TW_TRY(read_header(context, input, rows, &count));
    for (;;) {
        char *line = NULL;
        size_t length = 0;
        TW_TRY(tw_input_line(context, input, &line, &length));
        if (!line) {
            return check_count(context, input, rows, count);
        }
        TW_TRY(read_text_row(context, input, line, rows));
    }
}

/* Sets `*more` to false at the end. word2vec ends each row with a line end, and gensim does not. */
static tw_status read_binary_row(tw_context *context, tw_input *input, tw_vector_rows *rows,
                                 bool *more) {
    const char *bytes = NULL;
    size_t size = 0;
    TW_TRY(tw_input_peek(context, input, 2, &bytes, &size));
    tw_input_skip(input, bytes[0] == '\n');
    TW_TRY(tw_input_peek(context, input, 1, &bytes, &size));
    *more = size > 0;
    if (!*more) {
        return TW_OK;
    }
    for (size_t seen = 0; size > seen && size <= TW_RECORD_LIMIT && !memchr(bytes, ' ', size);) {
        seen = size;
        TW_TRY(tw_input_peek(context, input, 2 * size, &bytes, &size));
    }
    const char *space = memchr(bytes, ' ', size);
    size_t wanted = rows->vectors.dimension * sizeof(float);
    size_t got = 0;
    if (space) {
        float *values = NULL;
        TW_TRY(tw_rows_add(context, input, rows, bytes, space - bytes, &values));
        tw_input_skip(input, space - bytes + 1);
        TW_TRY(tw_input_read(context, input, values, wanted, &got));
    }
    return got == wanted ? TW_OK : TW_INPUT_FAIL(context, input, "the file is cut short");
}

static tw_status read_binary(tw_context *context, tw_input *input, tw_vector_rows *rows) {
    long long count = 0;
    TW_TRY(read_header(context, input, rows, &count));
    input->line = 0;
    for (bool more = true; more;) {
        TW_TRY(read_binary_row(context, input, rows, &more));
    }
    return check_count(context, input, rows, count);
}

const tw_vector_format tw_vec_vectors = {".vec", check_ids, write_rows, read_text};
const tw_vector_format tw_bin_vectors = {".bin", check_ids, write_rows, read_binary};
