#include "cli/scores.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct settings {
    tw_cluster_settings cluster; /* first, so that its options' offsets hold */
    const char *output;
} settings;

/* The library's options, and an -o that may be left out. */
static const tw_option *options(void) {
    static tw_option table[8] = {{"output", 'o', TW_STRING, offsetof(settings, output), "FILE",
                                  NULL, 0, 0, "write each id's cluster to this .tsv file"}};
    for (int i = 0; tw_cluster_options()[i].name; i++) {
        table[1 + i] = tw_cluster_options()[i];
    }
    return table;
}

static tw_status check_output(cli_call *call, const char *path) {
    const char *extension = strrchr(basename(path), '.');
    if (extension && strcasecmp(extension, ".tsv") != 0 && strcasecmp(extension, ".txt") != 0) {
        return cli_fail(call, TW_BAD_ARGUMENT, "clusters are written with tabs: end -o in .tsv");
    }
    return tw_check_outputs(&call->context, (const char *[]){path, NULL}, call->arguments,
                            &call->source);
}

static tw_status cluster(cli_call *call, const settings *chosen, int32_t *assignments) {
    tw_scores *scores = NULL;
    tw_summary read = {0};
    if (call->network) {
        CLI_TRY(tw_network_summary(&call->context, call->network, &read));
    }
    const tw_network *labelled = read.labelled_nodes > 0 ? call->network : NULL;
    CLI_TRY(tw_cluster(&call->context, call->vectors, labelled, &chosen->cluster, assignments,
                       &scores));
    tw_status status = chosen->output ? tw_clusters_write(&call->context, call->vectors,
                                                          assignments, chosen->output)
                                      : TW_OK;
    if (status != TW_OK || (chosen->output && strcmp(chosen->output, "-") == 0)) {
        tw_scores_free(scores);
        return status;
    }
    return cli_report_record(call, scores);
}

static tw_status run(cli_call *call) {
    const settings *chosen = call->settings;
    if (chosen->output) {
        CLI_TRY(check_output(call, chosen->output));
    }
    CLI_TRY(tw_vectors_read(&call->context, call->arguments[0], &call->vectors));
    if (cli_has_labels(call)) {
        CLI_TRY(cli_read_labels(call));
    }
    int32_t *assignments = calloc(tw_vectors_count(call->vectors), sizeof *assignments);
    tw_status status = assignments ? cluster(call, chosen, assignments)
                                   : cli_fail(call, TW_NO_MEMORY, "out of memory");
    free(assignments);
    return status;
}

const cli_command cli_cluster_command = {
    .name = "cluster",
    .summary = "group vectors by k-means, and compare the groups with labels",
    .usage = "VECTORS [--labels FILE|CORPUS] [-k N] [-o FILE]",
    .description = "Groups the unit vectors by k-means. With labels, prints the normalised mutual "
                   "information and the adjusted Rand index of clusters and classes.",
    .example = "textwalk cluster example.npy --labels corpora/example -o clusters.tsv",
    .min_arguments = 1,
    .max_arguments = 2,
    .groups = CLI_READS | CLI_REPORTS,
    .options = options,
    .settings_size = sizeof(settings),
    .run = run};
