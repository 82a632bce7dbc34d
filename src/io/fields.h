/* The values of one record while it is being read: strings, each with a kind. */
#ifndef TW_IO_FIELDS_H
#define TW_IO_FIELDS_H

#include "base/pool.h"

typedef struct tw_field {
    int kind;
    size_t start; /* in `bytes`, where a NUL ends it */
    size_t length;
} tw_field;

/* Start from {0}. */
typedef struct tw_fields {
    tw_pool pool;
    tw_field *items;
    size_t count;
    size_t capacity;
    char *bytes;
    size_t byte_capacity;
} tw_fields;

/* Adds a copy of `text` without the white space around it, unless that leaves nothing. Fails once
 * the record has passed TW_RECORD_LIMIT. */
tw_status tw_fields_add(tw_context *context, tw_fields *fields, int kind, const char *text,
                        size_t length);
/* Adds each part of `text` between any of `separators`. */
tw_status tw_fields_split(tw_context *context, tw_fields *fields, int kind, const char *text,
                          const char *separators);
/* The first value of that kind, or NULL. */
const char *tw_fields_first(const tw_fields *fields, int kind);

static inline const char *tw_field_text(const tw_fields *fields, size_t index) {
    return fields->bytes + fields->items[index].start;
}

static inline bool tw_is_blank(char byte) {
    return byte != '\0' && (unsigned char)byte <= ' ';
}

/* The refusal of a record that is past the limit. */
tw_status tw_record_too_long(tw_context *context);

#endif
