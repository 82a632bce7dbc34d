/* Telling a table's header from its titles and its data. */
#ifndef TW_IO_HEADER_H
#define TW_IO_HEADER_H

#include "io/table.h"

/* The first rows of a table, as one separator splits them. */
typedef struct tw_sample {
    tw_table_row *rows;
    int count;
    char separator;
} tw_sample;

/* The row that is surely the header because of the names in it, or -1. */
int tw_named_header(const tw_sample *sample, const tw_table_hints *hints);
/* The row that is the header by that or by weaker signs, or -1. */
int tw_likely_header(const tw_sample *sample, const tw_table_hints *hints);
/* The first row with more than one cell; those above it could be titles. */
int tw_first_full_row(const tw_sample *sample);
/* How many rows at the top of a table without a header are titles. */
int tw_count_titles(const tw_sample *sample, const tw_table_hints *hints);
/* Whether the rows under the header begin with a name that has no column, as R writes them. */
bool tw_has_row_names(const tw_sample *sample, int header, const tw_table_hints *hints);

#endif
