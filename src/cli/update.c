#include "cli/cli.h"

static tw_status run(cli_call *call) {
    tw_model *updated = NULL;
    CLI_TRY(cli_check_formats(call, true, NULL));
    CLI_TRY(tw_model_read(&call->context, call->arguments[0], &call->model));
    CLI_TRY(cli_read_corpus(call, call->arguments[1]));
    CLI_TRY(tw_update(&call->context, call->model, call->network, &updated));
    int32_t before = tw_vectors_count(tw_model_vectors(call->model));
    tw_model_free(call->model);
    call->model = updated;
    const tw_vectors *vectors = tw_model_vectors(updated);
    CLI_TRY(cli_write_results(call, updated, vectors));
    cli_note(call, "wrote %d vectors, %d of them new", tw_vectors_count(vectors),
             tw_vectors_count(vectors) - before);
    return TW_OK;
}

const cli_command cli_update_command = {
    .name = "update",
    .summary = "take new nodes, words and edges into a saved model",
    .usage = "MODEL.tw [CORPUS] [--text FILE] [--edges FILE] -o NEW.tw...",
    .description =
        "Goes on training from the stored state, with the model's own options. Old "
        "vectors stay in the same space. New text for a known node replaces its old text.",
    .example = "printf 'id\\ttext\\nnew\\tSearching large graphs\\n' > new.tsv\n"
               "textwalk update example.tw --text new.tsv -o updated.tw",
    .min_arguments = 1,
    .max_arguments = 2,
    .groups = CLI_READS | CLI_WRITES,
    .run = run};
