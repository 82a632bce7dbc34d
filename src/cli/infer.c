#include "cli/cli.h"

static tw_status run(cli_call *call) {
    int32_t uninformed = 0;
    CLI_TRY(cli_check_formats(call, false, NULL));
    CLI_TRY(tw_model_read(&call->context, call->arguments[0], &call->model));
    CLI_TRY(cli_read_corpus(call, call->arguments[1]));
    CLI_TRY(tw_infer(&call->context, call->model, call->network, &call->vectors, &uninformed));
    CLI_TRY(cli_write_results(call, NULL, call->vectors));
    int32_t count = tw_vectors_count(call->vectors);
    cli_note(call, "wrote %d vector%s", count, count == 1 ? "" : "s");
    if (uninformed > 0) {
        cli_note(call,
                 "%d had no known word and no link to a known node, and got the average vector",
                 uninformed);
    }
    return TW_OK;
}

const cli_command cli_infer_command = {
    .name = "infer",
    .summary = "vectors for new nodes, from a saved model",
    .usage = "MODEL.tw [CORPUS] [--text FILE] [--edges FILE] -o OUT...",
    .description = "Gives a vector to each node that the model does not know or that brings text, "
                   "from its words and its links to known nodes. The model stays as it is, and the "
                   "same text and links always give the same vector.",
    .example = "printf 'id\\ttext\\nnew\\tSearching large graphs\\n' > new.tsv\n"
               "textwalk infer example.tw --text new.tsv -o new.npy",
    .min_arguments = 1,
    .max_arguments = 2,
    .groups = CLI_READS | CLI_WRITES,
    .run = run};
