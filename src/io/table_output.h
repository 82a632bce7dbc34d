/* Writing tables with tabs, alone or as the files of a folder. */
#ifndef TW_IO_TABLE_OUTPUT_H
#define TW_IO_TABLE_OUTPUT_H

#include "io/output.h"

/* Writes a cell, in quotes if it would not read back the same without, and then `after`. */
void tw_write_cell(tw_output *output, const char *text, char after);

/* Whether the cell reads back the same only from a table that is exact (see table.h). */
bool tw_needs_exact_table(const char *text);

enum { TW_MOST_FOLDER_FILES = 3 };

typedef struct tw_folder_file {
    const char *name;
    tw_status (*write)(tw_context *context, tw_output *output, const void *state);
} tw_folder_file;

/* Each list ends with a NULL name. */
extern const tw_folder_file tw_corpus_folder[], tw_projector_folder[];

/* Makes the folder if it is missing, and puts no file in place until all are written. */
tw_status tw_write_folder(tw_context *context, const char *folder, const tw_folder_file *files,
                          const void *state);

#endif
