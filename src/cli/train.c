#include "cli/cli.h"

#include <limits.h>
#include <unistd.h>

typedef struct settings {
    tw_training training;
    const char *word_vectors;
} settings;

static const tw_option *options(void) {
    static const tw_option table[] = {
        {"word-vectors", 0, TW_STRING, offsetof(settings, word_vectors), "PATH", NULL, 0, 0,
         "also write a vector for each word"},
        {"walks-file", 0, TW_STRING, offsetof(settings, training.walks_file), "FILE", NULL, 0, 0,
         "train on these walks, one a line; - is standard input"},
        {"resume", 0, TW_FLAG, offsetof(settings, training.resume), NULL, NULL, 0, 0,
         "go on from the checkpoint that a stopped run left beside its first output"},
        {"checkpoint-every", 0, TW_REAL, offsetof(settings, training.checkpoint_seconds), "SECONDS",
         "20", 0, 1e9, "the least time between checkpoints"},
        {0}};
    return table;
}

static tw_status read_inputs(cli_call *call, const settings *own) {
    const tw_source *source = &call->source;
    CLI_TRY(cli_check_formats(call, true, NULL));
    if (own->word_vectors) {
        const char *outputs[] = {own->word_vectors, NULL};
        const char *inputs[] = {call->argument_count > 0 ? call->arguments[0] : "",
                                own->training.walks_file, NULL};
        CLI_TRY(tw_vectors_check_format(&call->context, own->word_vectors, NULL));
        CLI_TRY(tw_check_outputs(&call->context, outputs, inputs, source));
    }
    if (!own->training.walks_file || call->argument_count > 0 || source->edges ||
        source->adjacency || source->text || source->labels) {
        CLI_TRY(cli_read_corpus(call, call->arguments[0]));
    }
    return cli_check_formats(call, true, call->network);
}

static tw_status run(cli_call *call) {
    const settings *own = call->settings;
    tw_training training = own->training;
    char checkpoint[PATH_MAX + 16];
    (void)snprintf(checkpoint, sizeof checkpoint, "%s.checkpoint", call->outputs[0]);
    training.checkpoint = checkpoint;
    training.vectors_only = !own->word_vectors;
    for (int i = 0; i < call->output_count; i++) {
        training.vectors_only &= !cli_is_model_path(call->outputs[i]);
    }
    CLI_TRY(read_inputs(call, own));
    if (training.resume && access(checkpoint, F_OK) != 0) {
        cli_note(call, "there is no %s, so training starts from the beginning", checkpoint);
    }
    CLI_TRY(tw_train_with(&call->context, call->network, call->options, &training, &call->model));
    if (!cli_is_leader(call)) {
        return TW_OK;
    }
    const tw_vectors *vectors = tw_model_vectors(call->model);
    CLI_TRY(cli_write_results(call, call->model, vectors));
    unlink(checkpoint);
    if (own->word_vectors) {
        CLI_TRY(tw_model_word_vectors(&call->context, call->model, &call->vectors));
        CLI_TRY(tw_vectors_write(&call->context, call->vectors, own->word_vectors));
    }
    cli_note(call, "%s %s; wrote %d vectors of %d columns",
             tw_options_given(call->options, "method") ? "trained" : "chose the method",
             tw_model_method(call->model), tw_vectors_count(vectors),
             tw_vectors_dimension(vectors));
    return TW_OK;
}

const cli_command cli_train_command = {
    .name = "train",
    .summary = "learn one vector for every node",
    .usage = "CORPUS [--method M] -o OUT...",
    .description = "Learns one vector for every node of CORPUS, a folder or a graph file. The "
                   "extension of each OUT chooses its format: .npy, .tsv, .vec, .bin, or .tw for "
                   "the whole model. The same input, options and seed give the same bytes.",
    .example = "textwalk train corpora/example --method fused -o fused.npy -o fused.tw",
    .max_arguments = 1,
    .groups = CLI_READS | CLI_TRAINS | CLI_WRITES | CLI_SHARES,
    .options = options,
    .settings_size = sizeof(settings),
    .run = run};
