#include "io/fields.h"

#include "io/input.h"

#include <string.h>

tw_status tw_record_too_long(tw_context *context) {
    return TW_FAIL(context, TW_BAD_INPUT, "a record is past the limit of %d MiB",
                   TW_RECORD_LIMIT >> 20);
}

tw_status tw_fields_add(tw_context *context, tw_fields *fields, int kind, const char *text,
                        size_t length) {
    while (length > 0 && tw_is_blank(*text)) {
        text++;
        length--;
    }
    while (length > 0 && tw_is_blank(text[length - 1])) {
        length--;
    }
    if (length == 0) {
        return TW_OK;
    }
    size_t count = fields->count;
    size_t start = count ? fields->items[count - 1].start + fields->items[count - 1].length + 1 : 0;
    if (start + length + count * sizeof(tw_field) > TW_RECORD_LIMIT) {
        return tw_record_too_long(context);
    }
    if (!TW_RESERVE(&fields->pool, fields->items, fields->capacity, count + 1) ||
        !TW_RESERVE(&fields->pool, fields->bytes, fields->byte_capacity, start + length + 1)) {
        return tw_out_of_memory(context);
    }
    memcpy(fields->bytes + start, text, length);
    fields->bytes[start + length] = '\0';
    fields->items[fields->count++] = (tw_field){kind, start, length};
    return TW_OK;
}

tw_status tw_fields_split(tw_context *context, tw_fields *fields, int kind, const char *text,
                          const char *separators) {
    while (*text) {
        size_t length = strcspn(text, separators);
        TW_TRY(tw_fields_add(context, fields, kind, text, length));
        text += length + (text[length] != '\0');
    }
    return TW_OK;
}

const char *tw_fields_first(const tw_fields *fields, int kind) {
    for (size_t i = 0; i < fields->count; i++) {
        if (fields->items[i].kind == kind) {
            return tw_field_text(fields, i);
        }
    }
    return NULL;
}
