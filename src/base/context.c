#include "base/context.h"

#include "base/number.h"

#include <math.h>
#include <string.h>
#include <unicode/utf8.h>

const char *tw_version(void) {
    return PACKAGE_VERSION;
}

/* Messages quote input, which may be cut short, undecodable or full of terminal controls. */
static void make_printable(char *text) {
    int32_t length = (int32_t)strlen(text);
    for (int32_t next = 0; next < length;) {
        int32_t start = next;
        UChar32 character = 0;
        U8_NEXT((const uint8_t *)text, next, length, character);
        if (character < ' ' || (character >= 0x7f && character < 0xa0)) {
            memset(text + start, character == '\t' ? ' ' : '?', next - start);
        }
    }
}

void tw_explain(tw_context *context, const char *format, ...) {
    char message[sizeof context->message];
    va_list arguments;
    va_start(arguments, format);
    tw_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    make_printable(message);
    memcpy(context->message, message, strlen(message) + 1);
}

tw_status tw_report_with_loss(tw_context *context, const tw_progress *progress) {
    if (context->on_progress && !context->on_progress(context->user, progress)) {
        return TW_FAIL(context, TW_CANCELLED, "stopped while %s", progress->stage);
    }
    return TW_OK;
}

tw_status tw_report(tw_context *context, const char *stage, const char *unit, double done,
                    double total) {
    return tw_report_with_loss(context, &(tw_progress){stage, unit, done, total, NAN});
}

tw_status tw_team_sum(tw_context *context, float *values, size_t count) {
    const tw_team *team = context->team;
    if (team && team->size > 1 && !team->sum(team->user, values, count)) {
        return TW_FAIL(context, TW_IO_FAILED, "lost contact with the other processes");
    }
    return TW_OK;
}
