/* Documents that are a file each. */
#include <textwalk/keyphrases.h>

#include "io/input.h"
#include "network/builder.h"

static tw_status add_file(tw_context *context, tw_builder *builder, const char *path,
                          const char *encoding) {
    TW_INPUT(input);
    const char *bytes = NULL;
    char *text = NULL;
    size_t size = 0;
    TW_TRY(tw_input_open(context, &input, path));
    TW_TRY(tw_input_decode(context, &input, encoding));
    TW_TRY(tw_input_peek(context, &input, TW_RECORD_LIMIT + 1, &bytes, &size));
    if (size > TW_RECORD_LIMIT) {
        return TW_INPUT_FAIL(context, &input, "a document is past the limit of %d MiB",
                             TW_RECORD_LIMIT >> 20);
    }
    TW_TRY(tw_input_take(context, &input, size, &text, &size));
    return tw_builder_add_text(context, builder, path, text ? text : "");
}

tw_status tw_documents_read_files(tw_context *context, const char *const *paths,
                                  const char *encoding, tw_network **documents) {
    TW_BUILDER(builder);
    TW_TRY(tw_builder_new(context, &builder));
    for (; *paths; paths++) {
        TW_TRY(add_file(context, builder, *paths, encoding));
    }
    return tw_builder_finish(context, builder, false, documents);
}
