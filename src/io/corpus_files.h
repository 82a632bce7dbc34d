/* Which files make up a source: the parts of a folder, found by their names, and those named one
 * by one. */
#ifndef TW_IO_CORPUS_FILES_H
#define TW_IO_CORPUS_FILES_H

#include <textwalk/files.h>

#include "base/pool.h"

/* In the order in which they are read, so that nodes are numbered as their table lists them. */
typedef enum tw_part {
    TW_WHOLE, /* one file that is a corpus by itself */
    TW_NODES, /* a table with any of text and labels */
    TW_TEXT,
    TW_EDGES,
    TW_ADJACENCY,
    TW_LABELS,
    TW_PART_COUNT
} tw_part;

typedef struct tw_corpus_files {
    const char *paths[TW_PART_COUNT]; /* NULL for a part that is missing */
} tw_corpus_files;

tw_status tw_find_corpus_files(tw_context *context, tw_pool *pool, const tw_source *source,
                               tw_corpus_files *files);

/* The part that a name from tw_file_kind stands for; TW_PART_COUNT if it says nothing. */
tw_part tw_part_of(const char *kind);

#endif
