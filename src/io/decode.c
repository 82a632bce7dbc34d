#include "io/decode.h"

#include <string.h>

enum { BLOCK_SIZE = 64 << 10 };

tw_status tw_decoder_open(tw_context *context, tw_pool *pool, tw_decoder *decoder,
                          const char *encoding, const char *head, size_t size) {
    UErrorCode error = U_ZERO_ERROR;
    decoder->from = ucnv_open(encoding, &error);
    decoder->to = ucnv_open("UTF-8", &error);
    ucnv_setToUCallBack(decoder->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &error);
    ucnv_setFromUCallBack(decoder->to, UCNV_FROM_U_CALLBACK_STOP, NULL, NULL, NULL, &error);
    decoder->bytes = TW_NEW(pool, char, TW_MAX(size, BLOCK_SIZE));
    if (!decoder->bytes || error == U_MEMORY_ALLOCATION_ERROR) {
        return tw_out_of_memory(context);
    }
    if (U_FAILURE(error)) {
        return TW_FAIL(context, TW_BAD_ARGUMENT,
                       "unknown encoding '%s'; some known ones are latin1, windows-1252, utf-16 "
                       "and gbk",
                       encoding);
    }
    decoder->next = memcpy(decoder->bytes, head, size);
    decoder->end = decoder->next + size;
    decoder->pivot_next = decoder->pivot_end = decoder->pivot;
    return TW_OK;
}

/* What decoded before the bad bytes may still wait in the pivot. */
static char *end_with_bad_byte(tw_decoder *decoder, char *out, const char *end) {
    UErrorCode error = U_ZERO_ERROR;
    const UChar *waiting = decoder->pivot_next;
    ucnv_fromUnicode(decoder->to, &out, end - 1, &waiting, decoder->pivot_end, NULL, true, &error);
    *out = '\xff';
    decoder->finished = true;
    return out + 1;
}

tw_status tw_decoder_read(tw_context *context, tw_decoder *decoder, tw_unpacker *unpacker,
                          char *text, size_t wanted, size_t *got) {
    char *out = text;
    while (out == text && !decoder->finished) {
        if (decoder->failed) {
            out = end_with_bad_byte(decoder, out, text + wanted);
            break;
        }
        if (decoder->next == decoder->end && !decoder->last_block) {
            size_t size = 0;
            TW_TRY(tw_unpacker_read(context, unpacker, decoder->bytes, BLOCK_SIZE, &size));
            decoder->next = decoder->bytes;
            decoder->end = decoder->bytes + size;
            decoder->last_block = size == 0;
        }
        UErrorCode error = U_ZERO_ERROR;
        ucnv_convertEx(decoder->to, decoder->from, &out, text + wanted, &decoder->next,
                       decoder->end, decoder->pivot, &decoder->pivot_next, &decoder->pivot_end,
                       decoder->pivot + TW_LENGTH(decoder->pivot), false,
                       (UBool)decoder->last_block, &error);
        decoder->failed = U_FAILURE(error) && error != U_BUFFER_OVERFLOW_ERROR;
        decoder->finished = decoder->last_block && U_SUCCESS(error);
    }
    *got = (size_t)(out - text);
    return TW_OK;
}

void tw_decoder_close(tw_decoder *decoder) {
    ucnv_close(decoder->from);
    ucnv_close(decoder->to);
}
