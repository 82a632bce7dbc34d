#include "cli/subject.h"

static tw_status run(cli_call *call) {
    for (int i = 0; i < call->output_count; i++) {
        CLI_TRY(tw_map_check_format(&call->context, call->outputs[i]));
    }
    cli_subject subject;
    CLI_TRY(cli_read_subject(call, call->arguments[1], &subject));
    return cli_write_maps(call, &subject, call->outputs, call->output_count);
}

const cli_command cli_plot_command = {
    .name = "plot",
    .summary = "draw a map of the vectors",
    .usage = "VECTORS [CORPUS] -o OUT...",
    .description =
        "Places the vectors in the plane by t-SNE or PCA, and colours them by label or by cluster. "
        "OUT is a figure (.svg, .png, .pdf), an interactive page that needs no server (.html), or "
        "a table of id, x, y and pagerank (.tsv). Links, text and labels come from CORPUS, or else "
        "from a .tw model.",
    .example = "textwalk plot example.tw -o map.html -o map.png",
    .min_arguments = 1,
    .max_arguments = 2,
    .groups = CLI_READS | CLI_WRITES,
    .options = tw_map_options,
    .settings_size = sizeof(tw_map_settings),
    .run = run};
