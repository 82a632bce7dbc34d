/* What similar, plot and export look at: vectors, and what is known about their nodes. */
#ifndef TW_CLI_SUBJECT_H
#define TW_CLI_SUBJECT_H

#include "cli/cli.h"

#include <textwalk/map.h>

/* Borrowed from the call. */
typedef struct cli_subject {
    const tw_vectors *vectors;
    const tw_network *network; /* NULL without a model or a corpus */
    const tw_network *labelled;
} cli_subject;

/* Reads the first argument, and `corpus` (may be NULL) or the parts that the options name. These
 * replace a model's own network, except that labels alone replace only its labels. */
tw_status cli_read_subject(cli_call *call, const char *corpus, cli_subject *subject);

/* Makes the subject's map with the call's settings, and writes it to each of the `count` paths. */
tw_status cli_write_maps(cli_call *call, const cli_subject *subject, const char *const *paths,
                         int count);

/* The last `.` of the path's last part and what follows it, or "". */
const char *cli_extension(const char *path);

#endif
