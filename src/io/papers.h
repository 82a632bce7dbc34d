/* What the readers of dumps share. A reader collects one record's fields and hands them over; here
 * it is filtered, labelled and linked. */
#ifndef TW_IO_PAPERS_H
#define TW_IO_PAPERS_H

#include <textwalk/dumps.h>

#include "io/fields.h"
#include "io/formats.h"
#include "io/paper_filter.h"

/* The kinds of a record's fields. A venue may have several names, and the first is its label. */
typedef enum tw_paper_part {
    TW_PAPER_ID,
    TW_PAPER_TITLE,
    TW_PAPER_ABSTRACT,
    TW_PAPER_YEAR,
    TW_PAPER_VENUE,
    TW_PAPER_FIELD,
    TW_PAPER_AUTHOR,
    TW_PAPER_REFERENCE,
    TW_PAPER_PARTS
} tw_paper_part;

typedef struct tw_papers {
    tw_pool pool;
    tw_context *context;
    tw_input *input;
    const tw_source *source;
    tw_builder *builder;
    tw_fields record;
    tw_paper_filter filter;
    unsigned text_parts; /* a bit for each part that becomes text */
    tw_dump_counts counts;
    tw_names sample_venues; /* to show if the filter matches none */
    tw_names targets;       /* cited papers or authors, whichever makes the edges */
    tw_edge *mentions;      /* from a kept paper's node to a target */
    size_t mention_count;
    size_t mention_capacity;
} tw_papers;

/* Runs `read_records`, which calls the two functions below, and then adds the edges. */
tw_status tw_papers_read(tw_context *context, tw_input *input, const tw_source *source,
                         tw_builder *builder, tw_status (*read_records)(tw_papers *papers));

/* `text` may be NULL. Failures here and below do not tell the place. */
tw_status tw_paper_add(tw_papers *papers, tw_paper_part part, const char *text);
/* Takes the record, and empties it for the next. */
tw_status tw_paper_end(tw_papers *papers);

#endif
