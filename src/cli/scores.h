/* What the scoring commands share. */
#ifndef TW_CLI_SCORES_H
#define TW_CLI_SCORES_H

#include <textwalk/evaluate.h>

#include "cli/cli.h"

/* Whether the command line names anything that may hold labels. */
bool cli_has_labels(const cli_call *call);
/* Reads the labels of --labels, a file or a corpus folder, or of the argument after VECTORS, into
 * call->network. */
tw_status cli_read_labels(cli_call *call);

/* Prints every record as an array, or the first as an object, and frees the list. */
tw_status cli_report_records(cli_call *call, tw_scores *scores);
tw_status cli_report_record(cli_call *call, tw_scores *scores);

#endif
