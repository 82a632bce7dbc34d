/* --venues and --years. */
#ifndef TW_IO_PAPER_FILTER_H
#define TW_IO_PAPER_FILTER_H

#include <textwalk/files.h>

#include "base/pool.h"

typedef struct tw_wanted_venue {
    const char *label;
    const char *pattern;
    bool met;
} tw_wanted_venue;

typedef struct tw_paper_filter {
    tw_wanted_venue *venues;
    int venue_count; /* 0 for any venue */
    bool by_year;
    long first_year;
    long last_year;
} tw_paper_filter;

tw_status tw_paper_filter_new(tw_context *context, tw_pool *pool, const tw_source *source,
                              tw_paper_filter *filter);
/* `year` may be NULL. */
bool tw_paper_filter_takes_year(const tw_paper_filter *filter, const char *year);
/* The first wanted venue that has this name, or NULL. */
tw_wanted_venue *tw_paper_filter_venue(const tw_paper_filter *filter, const char *name);
/* The length of a venue's name without a volume, as in "CVPR (2)". */
size_t tw_venue_length(const char *name);

#endif
