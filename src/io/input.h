/* The one stream layer: a file, standard input or memory, unpacked and decoded on the way in. It
 * reports progress, so a reader that only reads needs no tw_report of its own. */
#ifndef TW_IO_INPUT_H
#define TW_IO_INPUT_H

#include "io/decode.h"

#include <inttypes.h>

/* The longest line or record, in bytes. */
enum { TW_RECORD_LIMIT = 64 << 20 };

typedef struct tw_input {
    tw_pool pool;
    const char *path; /* as given; NULL for standard input and memory */
    const char *name; /* for messages */
    const char *kind; /* the file's own name, in lower case, without folders or .gz and the like */
    int64_t line;     /* where the last line or record began, from 1 */
    /* The rest is private. */
    tw_unpacker unpacker;
    tw_decoder decoder;
    char *buffer;
    size_t capacity;
    size_t start;
    size_t end;
    int64_t lines_taken;
    bool drained;
    bool sole_member; /* of an archive, as far as is known */
    bool decoding;
    char line_end; /* 0 until the first one is seen */
} tw_input;

/* Declares an input that is closed when it goes out of scope. */
#define TW_INPUT(name) __attribute__((cleanup(tw_input_close))) tw_input name = {0}

/* Yields TW_BAD_INPUT, with "NAME, line N: " before the message. */
#define TW_INPUT_FAIL(context, input, ...)                                                         \
    (tw_explain(context, __VA_ARGS__), tw_input_locate(context, input), TW_BAD_INPUT)

/* Like TW_TRY, but adds the place to the message of a call that knows of none: the builder's. */
#define TW_INPUT_TRY(context, input, call)                                                         \
    do {                                                                                           \
        tw_status located_ = (call);                                                               \
        if (located_ != TW_OK) {                                                                   \
            tw_input_locate(context, input);                                                       \
            return located_;                                                                       \
        }                                                                                          \
    } while (0)

/* "-" is standard input, and "a.zip/b.tsv" a member of an archive. An input must not move. */
tw_status tw_input_open(tw_context *context, tw_input *input, const char *path);
/* Borrows the bytes. `name` stands in for the path. */
tw_status tw_input_open_memory(tw_context *context, tw_input *input, const char *name,
                               const void *bytes, size_t size);
/* A copy of the next `size` bytes of `whole`, which a peek has shown, for a trial reading. */
tw_status tw_input_open_excerpt(tw_context *context, tw_input *input, const tw_input *whole,
                                size_t size);
void tw_input_close(tw_input *input);

/* From here on, gives UTF-8: decodes what a byte-order mark says, or else `encoding`, which may be
 * NULL for UTF-8. Drops the mark. Only the first call does anything. Bytes that do not decode come
 * out as invalid UTF-8, which tw_input_line and tw_input_take refuse. */
tw_status tw_input_decode(tw_context *context, tw_input *input, const char *encoding);

/* Shows the next bytes without using them up: at least `wanted` unless the input ends first, and
 * maybe more. A NUL follows them. They are valid until the next call on the input. */
tw_status tw_input_peek(tw_context *context, tw_input *input, size_t wanted, const char **bytes,
                        size_t *size);
/* Uses up `size` bytes that a peek has shown. */
void tw_input_skip(tw_input *input, size_t size);
/* `*got` is less than `wanted` only at the end. */
tw_status tw_input_read(tw_context *context, tw_input *input, void *bytes, size_t wanted,
                        size_t *got);

/* The next line as valid UTF-8, with a NUL in place of its LF, CRLF or CR; NULL at the end. The
 * caller may change it, and it is valid until the next call on the input. */
tw_status tw_input_line(tw_context *context, tw_input *input, char **line, size_t *length);

/* The two halves of tw_input_line, for records that span lines. The first peeks as far as the first
 * line end at or after `from`, or the end of the input, and gives its distance. The second takes
 * the record up to such a place. */
tw_status tw_input_find_line_end(tw_context *context, tw_input *input, size_t from, size_t *end);
tw_status tw_input_take(tw_context *context, tw_input *input, size_t end, char **record,
                        size_t *length);

/* What `kind` would be for `path`; NULL if memory runs out. */
char *tw_file_kind(tw_pool *pool, const char *path);

/* Puts the name, and the line if one has been read, before the context's message. */
void tw_input_locate(tw_context *context, const tw_input *input);

#endif
