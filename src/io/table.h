/* The one table reader: finds the separator and the header, and splits rows into cells. */
#ifndef TW_IO_TABLE_H
#define TW_IO_TABLE_H

#include <textwalk/files.h>

#include "io/input.h"

enum { TW_CELL_LIMIT = 8 << 20, TW_SAMPLE_ROWS = 50 };

/* As a table's first line, this has the effect of the hint `exact`. */
#define TW_EXACT_MARK "# textwalk: quoted cells are exact"

/* Valid UTF-8 without its quotes or the spaces around it, and with a NUL at its end. */
typedef struct tw_cell {
    const char *text;
    size_t length;
    bool quoted;
} tw_cell;

typedef struct tw_table_row {
    tw_cell *cells;
    int count;
    int64_t line;
} tw_table_row;

/* What the caller knows about a table. Start from {0}. */
typedef struct tw_table_hints {
    const char *names;     /* what a header may hold, such as "id|text|title" */
    const char *asked_for; /* names that the user gave, likewise: one of them makes a header */
    bool free_text;        /* with spaces as separators, the last cell is the rest of the line */
    bool ids_only;         /* rows are lists of ids, so only known names make a header */
    bool exact;            /* no comments, and the spaces inside quotes stay */
} tw_table_hints;

/* Where a cell lies in its record. */
typedef struct tw_cell_span {
    uint32_t start;
    uint32_t end;
    char escape; /* what marks a quote inside a quoted cell; 0 if it is not quoted */
} tw_cell_span;

typedef struct tw_table {
    tw_pool pool;
    tw_input *input;
    char separator;       /* ' ' stands for runs of spaces and tabs */
    tw_table_row header;  /* no cells if there is none */
    tw_table_row row;     /* valid until the next call; no cells at the end */
    tw_table_row *sample; /* the first rows after the header, to judge columns by */
    int sample_count;
    const char *first_comment; /* "" if there is none */
    int64_t skipped_lines;     /* comments, titles and headers */
    /* The rest is private. */
    tw_cell_span *spans;
    size_t cell_capacity;
    size_t span_capacity;
    int cell_limit; /* the last cell takes the rest of the line; 0 for none */
    bool exact;
    bool ids_only;
    bool trial;          /* bad quotes are kept as text instead of refused */
    bool quotes_trusted; /* a quoted cell may hold both separators and line ends */
} tw_table;

/* Declares a table that is closed when it goes out of scope. */
#define TW_TABLE(name) __attribute__((cleanup(tw_table_close))) tw_table name = {0}

/* Decodes `input` and reads up to the first row. Of `source`, which may be NULL, it uses the
 * encoding, the separator and the header. */
tw_status tw_table_open(tw_context *context, tw_table *table, tw_input *input,
                        const tw_source *source, const tw_table_hints *hints);
/* Moves to the next row that is not empty. A row with more cells than the header is an error. */
tw_status tw_table_next(tw_context *context, tw_table *table);
void tw_table_close(tw_table *table);

/* The column of the first of `names`, such as "source|from", that the header holds, or -1. Letter
 * case, spaces and punctuation do not count. */
int tw_table_column(const tw_table *table, const char *names);
/* The column that the value of --`option` names or numbers. Fails with a list of the columns. */
tw_status tw_table_chosen_column(tw_context *context, const tw_table *table, const char *option,
                                 const char *value, int *column);

/* Adds the table's name and columns to the context's message, and yields TW_BAD_INPUT. */
tw_status tw_table_lacks(tw_context *context, const tw_table *table);

/* Whether the cell is one of `names`, as for tw_table_column. */
bool tw_cell_is(tw_cell cell, const char *names);
bool tw_cell_is_number(tw_cell cell);
/* Whether a column counts up by one from 0 or 1. */
bool tw_rows_count_up(const tw_table_row *rows, int count, int column);
/* How many cells a row has up to the last that is not empty. */
int tw_row_width(const tw_table_row *row);

/* An empty cell for a column that the row lacks, and for -1. */
static inline tw_cell tw_row_cell(const tw_table_row *row, int column) {
    return column >= 0 && column < row->count ? row->cells[column] : (tw_cell){"", 0, false};
}

#endif
