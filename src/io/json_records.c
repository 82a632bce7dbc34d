#include "io/json_records.h"

#include "io/fields.h"

#include <stdlib.h>
#include <string.h>

/* A parsed value takes many times the bytes of its text. */
enum { DEPTH_LIMIT = 256, VALUE_LIMIT = 1000000, FIRST_LOOK = 16 << 10 };

typedef struct scanner {
    tw_pool pool;
    tw_context *context;
    const tw_json_reader *reader;
    /* The record as strict JSON, with only the wanted members. */
    char *kept;
    size_t kept_size;
    size_t kept_capacity;
    /* The rest starts anew with each record. */
    struct position {
        const char *at;
        int depth;
        int values;
        int lines;
        bool in_member; /* past the name of one of the record's own members */
        bool keeping;
        bool in_call; /* such as NumberInt( */
    } now;
} scanner;

static void keep(scanner *scan, const char *text, size_t length) {
    if (scan->now.keeping) {
        memcpy(scan->kept + scan->kept_size, text, length);
        scan->kept_size += length;
    }
}

static bool is_wanted(const scanner *scan, const char *name, size_t length) {
    for (const char *const *member = scan->reader->members; *member; member++) {
        if (strncmp(*member, name, length) == 0 && (*member)[length] == '\0') {
            return true;
        }
    }
    return false;
}

/* Stops at a NUL if the string does not end before it. */
static void scan_string(scanner *scan) {
    struct position *now = &scan->now;
    const char *start = now->at++;
    while (*(now->at += strcspn(now->at, "\"\\")) == '\\') {
        now->at += now->at[1] ? 2 : 1;
    }
    now->at += *now->at == '"';
    size_t length = now->at - start;
    if (now->depth == 1 && !now->in_member) {
        now->in_member = true;
        now->keeping = length > 2 && is_wanted(scan, start + 1, length - 2);
        keep(scan, ",", scan->kept_size > 1);
    }
    keep(scan, start, length);
}

/* NumberInt(7) and ObjectId("a") become what they hold, and Python's NaN becomes null. */
static void scan_word(scanner *scan) {
    struct position *now = &scan->now;
    size_t length = 1 + strcspn(now->at + 1, "\"{}[](),: \t\r\n");
    if (now->at[length] == '(') {
        now->in_call = true;
        length++;
    } else if (length == 3 && strncmp(now->at, "NaN", 3) == 0) {
        keep(scan, "null", 4);
    } else {
        keep(scan, now->at, length);
        keep(scan, " ", 1);
    }
    now->at += length;
}

static tw_status scan_mark(scanner *scan) {
    struct position *now = &scan->now;
    char mark = *now->at++;
    if (now->depth == 1 && (mark == ',' || mark == '}' || mark == ']')) {
        now->in_member = false;
        now->keeping = true;
        if (mark == ',') {
            return TW_OK;
        }
    }
    now->depth += (mark == '{' || mark == '[') - (mark == '}' || mark == ']');
    now->values += now->keeping && (mark == ',' || mark == '{' || mark == '[');
    keep(scan, &mark, 1);
    if (now->depth > DEPTH_LIMIT) {
        return TW_FAIL(scan->context, TW_BAD_INPUT, "a record nests past the limit of %d levels",
                       DEPTH_LIMIT);
    }
    if (now->values > VALUE_LIMIT) {
        return TW_FAIL(scan->context, TW_BAD_INPUT, "a record is past the limit of %d values",
                       VALUE_LIMIT);
    }
    return TW_OK;
}

/* Scans from a record's first brace to its last, or else to a NUL. */
static tw_status scan_record(scanner *scan, const char *bytes, size_t size) {
    /* At most a space or one more letter is added to a word, and a comma to a name. */
    if (!TW_RESERVE(&scan->pool, scan->kept, scan->kept_capacity, 2 * size + 1)) {
        return tw_out_of_memory(scan->context);
    }
    struct position *now = &scan->now;
    *now = (struct position){.at = bytes, .keeping = true};
    scan->kept_size = 0;
    do {
        char byte = *now->at;
        if (tw_is_blank(byte) || (byte == ')' && now->in_call)) {
            now->in_call &= byte != ')';
            now->lines += byte == '\n';
            now->at++;
        } else if (byte == '"') {
            scan_string(scan);
        } else if (byte == ',' || byte == ':' || (byte | ' ') == '{' || (byte | ' ') == '}') {
            TW_TRY(scan_mark(scan));
        } else {
            scan_word(scan);
        }
    } while (now->depth > 0 && *now->at);
    return TW_OK;
}

static long escaped_unit(const char *text) {
    if (strncmp(text, "\\u", 2) != 0 || strspn(text + 2, "0123456789abcdefABCDEF") < 4) {
        return -1;
    }
    return strtol((char[]){text[2], text[3], text[4], text[5], '\0'}, NULL, 16);
}

/* Abstracts taken from PDF files hold NULs and halves of surrogate pairs. Each becomes a space. */
static void blank_bad_escapes(char *text) {
    while ((text = strchr(text, '\\')) && text[1]) {
        long unit = escaped_unit(text);
        if (unit >> 10 == 0xD800 >> 10 && escaped_unit(text + 6) >> 10 == 0xDC00 >> 10) {
            text += 6;
        } else if (unit == 0 || unit >> 11 == 0xD800 >> 11) {
            memcpy(text + 2, (char[]){'0', '0', '2', '0'}, 4);
        }
        text += 2;
    }
}

static tw_status parse_record(scanner *scan) {
    scan->kept[scan->kept_size] = '\0';
    blank_bad_escapes(scan->kept);
    json_error_t error;
    json_auto_t *record = json_loadb(scan->kept, scan->kept_size, 0, &error);
    if (record) {
        return scan->reader->take(scan->reader->state, record);
    }
    if (json_error_code(&error) == json_error_out_of_memory) {
        return tw_out_of_memory(scan->context);
    }
    return TW_FAIL(scan->context, TW_BAD_INPUT, "the record that starts here is not JSON: %s%s",
                   error.text,
                   json_error_code(&error) == json_error_invalid_utf8 ? "; use --encoding" : "");
}

/* Looks twice as far each time that the record has not ended. */
static tw_status read_record(scanner *scan, tw_input *input) {
    tw_context *context = scan->context;
    for (size_t wanted = FIRST_LOOK;;) {
        const char *bytes = NULL;
        size_t size = 0;
        TW_TRY(tw_input_peek(context, input, wanted, &bytes, &size));
        TW_INPUT_TRY(context, input, scan_record(scan, bytes, size));
        size_t used = scan->now.at - bytes;
        if (used > TW_RECORD_LIMIT) {
            TW_INPUT_TRY(context, input, tw_record_too_long(context));
        }
        if (scan->now.depth == 0) {
            tw_input_skip(input, used);
            TW_INPUT_TRY(context, input, parse_record(scan));
            input->line += scan->now.lines;
            return TW_OK;
        }
        if (used < size || size < wanted) {
            return TW_INPUT_FAIL(context, input, "the record that starts here %s",
                                 used < size ? "holds a NUL byte" : "is cut short");
        }
        wanted = TW_MIN(2 * size, TW_RECORD_LIMIT + 1);
    }
}

static tw_status read_records(scanner *scan, tw_input *input) {
    bool in_array = false;
    for (input->line = 1;;) {
        const char *bytes = NULL;
        size_t size = 0;
        TW_TRY(tw_input_peek(scan->context, input, 1, &bytes, &size));
        if (size == 0) {
            return in_array ? TW_INPUT_FAIL(scan->context, input, "the array is cut short") : TW_OK;
        }
        if (*bytes == '{') {
            TW_TRY(read_record(scan, input));
            continue;
        }
        if (*bytes == (in_array ? ']' : '[')) {
            in_array = !in_array;
        } else if (*bytes != ',' && !tw_is_blank(*bytes)) {
            return TW_INPUT_FAIL(scan->context, input, "expected a record, which starts with {");
        }
        input->line += *bytes == '\n';
        tw_input_skip(input, 1);
    }
}

tw_status tw_json_records_read(tw_context *context, tw_input *input, const char *encoding,
                               const tw_json_reader *reader) {
    TW_TRY(tw_input_decode(context, input, encoding));
    scanner scan = {.context = context, .reader = reader};
    tw_status status = read_records(&scan, input);
    tw_pool_free(&scan.pool);
    return status;
}
