/* The objects of a JSON array or of JSON Lines, one at a time. Jansson parses each; this file finds
 * where it ends, and mends what dumps hold that is not JSON, such as MongoDB's NumberInt(7). */
#ifndef TW_IO_JSON_RECORDS_H
#define TW_IO_JSON_RECORDS_H

#include "io/input.h"

#include <jansson.h>

typedef struct tw_json_reader {
    /* The members of a record to parse, with NULL after them. The others are passed over. */
    const char *const *members;
    /* The file and line are added to its failure. */
    tw_status (*take)(void *state, const json_t *record);
    void *state;
} tw_json_reader;

tw_status tw_json_records_read(tw_context *context, tw_input *input, const char *encoding,
                               const tw_json_reader *reader);

#endif
