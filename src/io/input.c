#include "io/input.h"

#include "io/output.h"
#include "network/builder.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { BLOCK_SIZE = 128 << 10, LARGEST_READ = 4 << 20 };

char *tw_file_kind(tw_pool *pool, const char *path) {
    static const char *const packings[] = {".gz", ".bz2", ".xz", ".zst", ".zip"};
    char *kind = tw_pool_string(pool, basename(path));
    for (char *letter = kind; letter && *letter; letter++) {
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    }
    for (size_t i = 0; kind && i < TW_LENGTH(packings); i++) {
        if (tw_has_extension(kind, packings[i])) {
            kind[strlen(kind) - strlen(packings[i])] = '\0';
        }
    }
    return kind;
}

/* Moves to the member called `wanted`, or to the first if that is NULL. */
static tw_status enter(tw_context *context, tw_input *input, const char *wanted) {
    const char *member = NULL;
    do {
        TW_TRY(tw_unpacker_next(context, &input->unpacker, &member));
    } while (wanted && member && strcmp(member, wanted) != 0);
    if (wanted && !member) {
        return TW_FAIL(context, TW_IO_FAILED, "cannot read %s: no such file", input->name);
    }
    input->drained = !member;
    input->sole_member = !wanted && member && *member;
    input->kind = tw_file_kind(&input->pool, member && *member ? member : input->name);
    if (!input->kind || !TW_RESERVE(&input->pool, input->buffer, input->capacity, BLOCK_SIZE)) {
        return tw_out_of_memory(context);
    }
    input->buffer[0] = '\0';
    return TW_OK;
}

/* Cuts "a.zip/b.tsv" in two and returns the second half; NULL for the path of a plain file. */
static const char *split_member(char *path) {
    struct stat file;
    if (stat(path, &file) == 0 || errno != ENOTDIR) {
        return NULL;
    }
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (stat(path, &file) == 0 && S_ISREG(file.st_mode)) {
            return slash + 1;
        }
        *slash = '/';
    }
    return NULL;
}

tw_status tw_input_open(tw_context *context, tw_input *input, const char *path) {
    bool standard = strcmp(path, "-") == 0;
    input->name = tw_pool_string(&input->pool, standard ? "standard input" : path);
    input->path = standard ? NULL : input->name;
    char *file = tw_pool_string(&input->pool, path);
    TW_TRY(tw_pool_check(context, &input->pool));
    const char *member = split_member(file);
    TW_TRY(tw_unpacker_open(context, &input->unpacker, input->name, file));
    return enter(context, input, member);
}

tw_status tw_input_open_memory(tw_context *context, tw_input *input, const char *name,
                               const void *bytes, size_t size) {
    input->name = tw_pool_string(&input->pool, name);
    TW_TRY(tw_pool_check(context, &input->pool));
    TW_TRY(tw_unpacker_open_memory(context, &input->unpacker, input->name, bytes, size));
    return enter(context, input, NULL);
}

tw_status tw_input_open_excerpt(tw_context *context, tw_input *input, const tw_input *whole,
                                size_t size) {
    *input = (tw_input){.name = whole->name,
                        .kind = whole->kind,
                        .capacity = size + 1,
                        .end = size,
                        .lines_taken = whole->lines_taken,
                        .drained = true,
                        .decoding = true,
                        .line_end = whole->line_end};
    input->buffer = TW_NEW(&input->pool, char, size + 1);
    if (!input->buffer) {
        return tw_out_of_memory(context);
    }
    memcpy(input->buffer, whole->buffer + whole->start, size);
    return TW_OK;
}

void tw_input_close(tw_input *input) {
    tw_decoder_close(&input->decoder);
    tw_unpacker_close(&input->unpacker);
    tw_pool_free(&input->pool);
    *input = (tw_input){0};
}

void tw_input_locate(tw_context *context, const tw_input *input) {
    if (input->line > 0) {
        tw_explain(context, "%s, line %" PRId64 ": %s", input->name, input->line, context->message);
    } else {
        tw_explain(context, "%s: %s", input->name, context->message);
    }
}

static tw_status refuse_second_member(tw_context *context, tw_input *input) {
    const char *member = NULL;
    if (input->sole_member) {
        input->sole_member = false;
        TW_TRY(tw_unpacker_next(context, &input->unpacker, &member));
    }
    return member ? TW_FAIL(context, TW_BAD_INPUT, "%s holds several files; name one, as in %s/%s",
                            input->name, input->path ? input->path : "ARCHIVE", member)
                  : tw_unpacker_finish(context, &input->unpacker);
}

static tw_status fill(tw_context *context, tw_input *input) {
    if (input->start > 0) {
        memmove(input->buffer, input->buffer + input->start, input->end - input->start);
        input->end -= input->start;
        input->start = 0;
    }
    if (!TW_RESERVE(&input->pool, input->buffer, input->capacity, input->end + BLOCK_SIZE)) {
        return tw_out_of_memory(context);
    }
    char *room = input->buffer + input->end;
    size_t wanted = TW_MIN(input->capacity - input->end - 1, LARGEST_READ);
    size_t got = 0;
    TW_TRY(input->decoder.from
               ? tw_decoder_read(context, &input->decoder, &input->unpacker, room, wanted, &got)
               : tw_unpacker_read(context, &input->unpacker, room, wanted, &got));
    room[got] = '\0';
    input->end += got;
    input->drained = got == 0;
    return input->drained ? refuse_second_member(context, input) : TW_OK;
}

tw_status tw_input_peek(tw_context *context, tw_input *input, size_t wanted, const char **bytes,
                        size_t *size) {
    while (input->end - input->start < wanted && !input->drained) {
        TW_TRY(fill(context, input));
    }
    *bytes = input->buffer + input->start;
    *size = input->end - input->start;
    return TW_OK;
}

void tw_input_skip(tw_input *input, size_t size) {
    input->start += size;
}

tw_status tw_input_read(tw_context *context, tw_input *input, void *bytes, size_t wanted,
                        size_t *got) {
    size_t size = 1;
    for (*got = 0; *got < wanted && size > 0; *got += size) {
        const char *next = NULL;
        TW_TRY(tw_input_peek(context, input, 1, &next, &size));
        size = TW_MIN(size, wanted - *got);
        memcpy((char *)bytes + *got, next, size);
        tw_input_skip(input, size);
    }
    return TW_OK;
}

tw_status tw_input_decode(tw_context *context, tw_input *input, const char *encoding) {
    if (input->decoding) {
        return TW_OK;
    }
    input->decoding = true;
    const char *head = NULL;
    size_t size = 0;
    TW_TRY(tw_input_peek(context, input, 4, &head, &size));
    UErrorCode error = U_ZERO_ERROR;
    int32_t mark = 0;
    /* The mark of UTF-7, "+/v8", could as well begin an id. */
    const char *marked =
        ucnv_detectUnicodeSignature(head, head[0] == '+' ? 0 : (int)TW_MIN(size, 4), &mark, &error);
    tw_input_skip(input, mark);
    encoding = marked ? marked : encoding;
    if (!encoding || ucnv_compareNames(encoding, "UTF-8") == 0) {
        return TW_OK;
    }
    TW_TRY(tw_decoder_open(context, &input->pool, &input->decoder, encoding, head + mark,
                           size - mark));
    input->decoder.last_block = input->drained;
    input->drained = false;
    input->start = input->end;
    return TW_OK;
}

static tw_status too_long(tw_context *context, tw_input *input) {
    input->line = input->lines_taken + 1;
    return TW_INPUT_FAIL(context, input, "the record is longer than the limit of %d MiB",
                         TW_RECORD_LIMIT >> 20);
}

/* In a file whose first line ends in LF or CRLF, a lone CR is part of its line. */
static const char *line_end_in(const tw_input *input, const char *from, const char *end) {
    if (input->line_end == '\n') {
        return memchr(from, '\n', end - from);
    }
    while (from < end && *from != '\n' && *from != '\r') {
        from++;
    }
    return from < end ? from : NULL;
}

tw_status tw_input_find_line_end(tw_context *context, tw_input *input, size_t from, size_t *end) {
    enum { LONGEST_LINE_END = 3 }; /* Python's csv module can end lines with CR CR LF. */
    const char *bytes = NULL;
    const char *found = NULL;
    size_t size = 0;
    for (*end = from; !found;) {
        TW_TRY(tw_input_peek(context, input, *end + 1, &bytes, &size));
        if (size <= *end) {
            *end = size;
            return TW_OK;
        }
        found = line_end_in(input, bytes + *end, bytes + size);
        *end = found ? (size_t)(found - bytes) : size;
        if (*end - from > TW_RECORD_LIMIT) {
            return too_long(context, input);
        }
    }
    TW_TRY(tw_input_peek(context, input, *end + LONGEST_LINE_END, &bytes, &size));
    if (!input->line_end) {
        size_t returns = bytes[*end] == '\r' ? 1 + (bytes[*end + 1] == '\r') : 0;
        input->line_end = bytes[*end + returns] == '\n' ? '\n' : '\r';
        *end += input->line_end == '\n' ? returns : 0;
    }
    while (*end > from && bytes[*end - 1] == '\r') {
        --*end;
    }
    return TW_OK;
}

static int64_t count_lines(const tw_input *input, const char *text, size_t length) {
    int64_t count = 0;
    const char *end = text + length;
    for (; (text = line_end_in(input, text, end)); text++) {
        count += !(text[0] == '\r' && text[1] == '\n');
    }
    return count;
}

tw_status tw_input_take(tw_context *context, tw_input *input, size_t end, char **record,
                        size_t *length) {
    if (end > TW_RECORD_LIMIT) {
        return too_long(context, input);
    }
    char *text = input->buffer + input->start;
    size_t valid = tw_valid_text_length(text, end);
    input->line = input->lines_taken + 1;
    input->lines_taken = input->line + count_lines(input, text, valid);
    if (valid < end) {
        input->line = input->lines_taken;
        return TW_INPUT_FAIL(context, input,
                             "%s; if this is a text file, name its encoding, as in --encoding %s",
                             text[valid] ? "bytes that do not decode" : "a NUL byte",
                             text[valid] ? "latin1" : "utf-16le");
    }
    size_t returns = input->line_end == '\n' ? strspn(text + end, "\r") : text[end] == '\r';
    input->start += end + returns + (text[end + returns] == '\n');
    text[end] = '\0';
    *record = text;
    *length = end;
    return TW_OK;
}

tw_status tw_input_line(tw_context *context, tw_input *input, char **line, size_t *length) {
    *line = NULL;
    TW_TRY(tw_input_find_line_end(context, input, 0, length));
    return input->start == input->end ? TW_OK
                                      : tw_input_take(context, input, *length, line, length);
}
