/* Bibliographic dumps. tw_network_read reads them like any corpus, in one pass and in memory that
 * grows only with the papers that are kept; tw_network_write_folder then completes an import. */
#ifndef TEXTWALK_DUMPS_H
#define TEXTWALK_DUMPS_H

#include <textwalk/context.h>

/* What a dump held. Point tw_source's `dump_counts` at one to have it filled in. */
typedef struct tw_dump_counts {
    /* Of the whole file. */
    int64_t records;
    int64_t records_with_title;
    int64_t records_with_abstract;
    int64_t records_without_id; /* these are skipped */
    int64_t reference_entries;
    int64_t author_entries;
    /* Of the papers that passed the filters. */
    int64_t kept;
    int64_t dropped_references; /* to papers that are not among them */
    char unmatched_venues[256]; /* those of `venues` that no kept paper has, between commas */
} tw_dump_counts;

#endif
