/* The container of a .tw file: named tables of bytes, with a version and a checksum. */
#ifndef TW_IO_SECTIONS_H
#define TW_IO_SECTIONS_H

#include "base/pool.h"

enum { TW_FORMAT_VERSION = 1, TW_SECTION_NAME_SIZE = 48, TW_MAX_SECTIONS = 64 };

typedef struct tw_section {
    /* The file holds these three members as they stand here, and then the bytes. */
    char name[TW_SECTION_NAME_SIZE];
    int64_t rows;
    int64_t width; /* of a row, in bytes */
    void *bytes;
} tw_section;

typedef struct tw_sections {
    int count;
    tw_section of[TW_MAX_SECTIONS];
} tw_sections;

tw_status tw_sections_write(tw_context *context, const tw_sections *sections, const char *path);

/* Each section's bytes become a block of `pool`. Succeeds only if the checksum holds. */
tw_status tw_sections_read(tw_context *context, tw_pool *pool, const char *path,
                           tw_sections *sections);

#endif
