/* Reading networks and vectors from files, and writing vectors. */
#ifndef TEXTWALK_FILES_H
#define TEXTWALK_FILES_H

#include <textwalk/network.h>
#include <textwalk/option.h>
#include <textwalk/vectors.h>

/* Where a network comes from. Start from {0}; every member is optional. */
typedef struct tw_source {
    const char *corpus; /* a folder or one graph file */
    const char *edges;
    const char *adjacency;
    const char *text;
    const char *labels;
    const char *encoding;
    bool directed;
} tw_source;

/* The members of tw_source, all but `corpus`, as options. */
TW_API const tw_option *tw_source_options(void);

TW_API tw_status tw_network_read(tw_context *context, const tw_source *source,
                                 tw_network **network);

/* The extension chooses the format. Reading also takes a .tw model, for its vectors. */
TW_API tw_status tw_vectors_read(tw_context *context, const char *path, tw_vectors **vectors);
TW_API tw_status tw_vectors_write(tw_context *context, const tw_vectors *vectors, const char *path);

#endif
