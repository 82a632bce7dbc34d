/* The graph files and dumps that may stand for a corpus. Anything else is read as a table. To add a
 * format, define `const tw_graph_format tw_NAME_format` and list it in formats.def. */
#ifndef TW_IO_FORMATS_H
#define TW_IO_FORMATS_H

#include <textwalk/files.h>

#include "io/input.h"
#include "network/builder.h"

enum { TW_HEAD_SIZE = 64 << 10 };

typedef struct tw_graph_format {
    const char *name;
    /* Takes --venues, --years, --label-from and --edges-from, which are refused for the others. */
    bool is_dump;
    /* `head` is the first TW_HEAD_SIZE bytes or more, unpacked but not decoded, with a NUL after
     * them. Judge by content, as standard input has no name. The first format to say yes reads. */
    bool (*recognizes)(const tw_input *input, const char *head, size_t size);
    /* `input` is at its start, and `builder` may already hold nodes. The caller deals with
     * --directed, --text-from-ids and a file without nodes. */
    tw_status (*read)(tw_context *context, tw_input *input, const tw_source *source,
                      tw_builder *builder);
} tw_graph_format;

#define GRAPH_FORMAT(name) extern const tw_graph_format tw_##name##_format;
#include "io/formats.def"
#undef GRAPH_FORMAT

/* tw_network_read for a corpus of one file that is already open, such as a fuzzer's bytes. */
tw_status tw_network_read_input(tw_context *context, tw_input *input, const tw_source *source,
                                tw_network **network);

#endif
