/* The bytes of a file that may be compressed or lie in an archive. Readers use input.h. */
#ifndef TW_IO_UNPACK_H
#define TW_IO_UNPACK_H

#include "base/pool.h"

typedef struct tw_unpacker {
    struct archive *archive;
} tw_unpacker;

#endif
