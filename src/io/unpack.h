/* The bytes of a file that may be compressed or lie in an archive. Readers use input.h. */
#ifndef TW_IO_UNPACK_H
#define TW_IO_UNPACK_H

#include "base/pool.h"

/* Past the allowance, data may unpack to at most this many times its packed size. */
enum { TW_GROWTH_LIMIT = 250, TW_GROWTH_ALLOWANCE = 128 << 20 };

/* Start from {0}. It must not move once open. */
typedef struct tw_unpacker {
    tw_pool pool;
    struct archive *archive;
    tw_context *context; /* of the call under way, for libarchive's callbacks */
    tw_status failure;   /* of a callback */
    const char *name;
    int descriptor;
    bool owns_descriptor;
    char *block;
    size_t waiting;          /* bytes in the block that have not been passed on */
    struct z_stream_s *gzip; /* NULL for any other file */
    unsigned char *inflated;
    double size; /* 0 if unknown */
    double packed;
    double unpacked;
} tw_unpacker;

/* Both borrow their arguments. "-" is standard input, and `name` is for messages. */
tw_status tw_unpacker_open(tw_context *context, tw_unpacker *unpacker, const char *name,
                           const char *path);
tw_status tw_unpacker_open_memory(tw_context *context, tw_unpacker *unpacker, const char *name,
                                  const void *bytes, size_t size);
void tw_unpacker_close(tw_unpacker *unpacker);

/* Moves to the next file that is not hidden, and gives its path in the archive: "" for the one
 * stream of a file that is no archive, and NULL at the end. */
tw_status tw_unpacker_next(tw_context *context, tw_unpacker *unpacker, const char **member);
/* `*got` is 0 at the end of that file. */
tw_status tw_unpacker_read(tw_context *context, tw_unpacker *unpacker, void *bytes, size_t wanted,
                           size_t *got);
/* Ends the reading. The checksum of a .tar.gz comes after all its members, so this goes on to it.
 */
tw_status tw_unpacker_finish(tw_context *context, tw_unpacker *unpacker);

/* Whether a path has a part that begins with a dot, or is one that macOS adds to archives. */
bool tw_is_hidden(const char *path);

#endif
