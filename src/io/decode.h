/* Turning an unpacker's bytes into UTF-8. Readers use input.h. */
#ifndef TW_IO_DECODE_H
#define TW_IO_DECODE_H

#include "io/unpack.h"

#include <unicode/ucnv.h>

/* Start from {0}. It must not move once open. */
typedef struct tw_decoder {
    UConverter *from;
    UConverter *to;
    char *bytes;
    const char *next;
    const char *end;
    UChar pivot[1024];
    UChar *pivot_next;
    UChar *pivot_end;
    bool last_block;
    bool failed;
    bool finished;
} tw_decoder;

/* `head` is what has already been read from the unpacker. */
tw_status tw_decoder_open(tw_context *context, tw_pool *pool, tw_decoder *decoder,
                          const char *encoding, const char *head, size_t size);
/* Like tw_unpacker_read, for `wanted` of 4 KiB or more. At bytes that do not decode, the text ends
 * with a byte that UTF-8 never has. */
tw_status tw_decoder_read(tw_context *context, tw_decoder *decoder, tw_unpacker *unpacker,
                          char *text, size_t wanted, size_t *got);
void tw_decoder_close(tw_decoder *decoder);

#endif
