/* keyphrases train, extract, score and graph. */
#include "cli/cli.h"

#include <textwalk/keyphrases.h>

#include <string.h>
#include <sys/stat.h>

#define KEYPHRASER(name) __attribute__((cleanup(free_keyphraser))) tw_keyphraser *name = NULL

#define EXAMPLE_DOCUMENTS "tests/keyphrase/english.tsv"
#define EXAMPLE_TRAINING "textwalk keyphrases train " EXAMPLE_DOCUMENTS " -o phrases.model"
#define ABOUT_KEYPHRASES                                                                           \
    "DOCUMENTS is a table with the columns id, text and keyphrases (between semicolons), or a "    \
    "corpus whose labels are keyphrases."
#define ABOUT_DOCUMENTS                                                                            \
    "DOCUMENTS is a table with the columns id and text, or any corpus with text. Or it is "        \
    ".txt or .md files, each of which is one document."

static void free_keyphraser(tw_keyphraser **keyphraser) {
    tw_keyphraser_free(*keyphraser);
}

static tw_status read_with_keyphrases(cli_call *call, const char *path) {
    tw_source *source = &call->source;
    struct stat file;
    bool is_folder = path && stat(path, &file) == 0 && S_ISDIR(file.st_mode);
    if (!source->label_column && !source->labels && !is_folder) {
        source->label_column = "keyphrases|keywords";
    }
    return cli_read_corpus(call, path);
}

/* Nothing in a .txt file tells prose from rows of id and text, so the latter need --text. */
static bool is_prose(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && (strcasecmp(extension, ".txt") == 0 || strcasecmp(extension, ".md") == 0);
}

static tw_status read_documents(cli_call *call, const char *const *paths) {
    if (paths[0] && is_prose(paths[0])) {
        return tw_documents_read_files(&call->context, paths, call->source.encoding,
                                       &call->network);
    }
    if (paths[0] && paths[1]) {
        return cli_fail(call, TW_BAD_ARGUMENT,
                        "only .txt and .md files may be given several at once");
    }
    return cli_read_corpus(call, paths[0]);
}

static tw_status train(cli_call *call) {
    KEYPHRASER(keyphraser);
    CLI_TRY(read_with_keyphrases(call, call->arguments[0]));
    CLI_TRY(tw_keyphraser_train(&call->context, call->network, call->settings, &keyphraser));
    for (int i = 0; i < call->output_count; i++) {
        CLI_TRY(tw_keyphraser_write(&call->context, keyphraser, call->outputs[i]));
    }
    return TW_OK;
}

typedef struct listing {
    cli_call *call;
    json_t *records;
} listing;

static tw_status add_record(void *user, const tw_keyphrase *phrase) {
    const listing *list = user;
    json_t *record =
        json_pack("{ss si sf ss}", "id", tw_network_id(list->call->network, phrase->document),
                  "rank", phrase->rank, "score", phrase->score, "phrase", phrase->text);
    return json_array_append_new(list->records, record) == 0
               ? TW_OK
               : cli_fail(list->call, TW_NO_MEMORY, "out of memory");
}

static tw_status extract(cli_call *call) {
    KEYPHRASER(keyphraser);
    CLI_TRY(tw_keyphraser_read(&call->context, call->arguments[0], &keyphraser));
    CLI_TRY(read_documents(call, call->arguments + 1));
    json_auto_t *records = json_array();
    CLI_TRY(tw_keyphrases_extract(&call->context, keyphraser, call->network, call->settings,
                                  add_record, &(listing){call, records}));
    return cli_report(call, json_incref(records));
}

static tw_status score(cli_call *call) {
    KEYPHRASER(keyphraser);
    CLI_TRY(tw_keyphraser_read(&call->context, call->arguments[0], &keyphraser));
    CLI_TRY(read_with_keyphrases(call, call->arguments[1]));
    tw_keyphrase_score scores[TW_KEYPHRASE_RANKERS];
    CLI_TRY(tw_keyphrases_score(&call->context, keyphraser, call->network, call->settings, scores));
    json_auto_t *records = json_array();
    for (const tw_keyphrase_score *row = scores; row < scores + TW_KEYPHRASE_RANKERS; row++) {
        json_t *record =
            json_pack("{ss si sf sf sf}", "method", row->method, "documents", row->documents,
                      "precision", row->precision, "recall", row->recall, "f1", row->f1);
        if (json_array_append_new(records, record) != 0) {
            return cli_fail(call, TW_NO_MEMORY, "out of memory");
        }
    }
    return cli_report(call, json_incref(records));
}

static tw_status graph(cli_call *call) {
    CLI_TRY(read_documents(call, call->arguments));
    tw_network *words = NULL;
    CLI_TRY(tw_word_graph(&call->context, call->network, call->settings, &words));
    tw_network_free(call->network);
    call->network = words;
    for (int i = 0; i < call->output_count; i++) {
        CLI_TRY(tw_network_write_folder(&call->context, words, call->outputs[i]));
    }
    cli_note(call, "wrote a graph of %d words", tw_network_node_count(words));
    return TW_OK;
}

const cli_command cli_keyphrases_train_command = {
    .name = "keyphrases train",
    .summary = "learn to find keyphrases from documents that have them",
    .usage = "DOCUMENTS -o MODEL",
    .description = "Embeds each document's word graph, and trains a classifier of phrases "
                   "(SurfKE). " ABOUT_KEYPHRASES,
    .example = EXAMPLE_TRAINING,
    .max_arguments = 1,
    .groups = CLI_READS | CLI_WRITES,
    .options = tw_keyphrase_options,
    .settings_size = sizeof(tw_keyphrase_settings),
    .run = train};

const cli_command cli_keyphrases_extract_command = {
    .name = "keyphrases extract",
    .summary = "find the keyphrases of documents",
    .usage = "MODEL DOCUMENTS...",
    .description =
        "Prints each document's best phrases, with id, rank, score and phrase. " ABOUT_DOCUMENTS,
    .example =
        EXAMPLE_TRAINING "\ntextwalk keyphrases extract phrases.model corpora/example --top 2",
    .min_arguments = 1,
    .max_arguments = INT32_MAX,
    .groups = CLI_READS | CLI_REPORTS,
    .options = tw_keyphrase_selection_options,
    .settings_size = sizeof(tw_keyphrase_selection),
    .run = extract};

const cli_command cli_keyphrases_score_command = {
    .name = "keyphrases score",
    .summary = "score extracted keyphrases, beside TF-IDF and TextRank",
    .usage = "MODEL DOCUMENTS",
    .description = "Reports precision, recall and F1, matched on stems, for the model and for two "
                   "baselines that rank the same candidates. " ABOUT_KEYPHRASES,
    .example =
        EXAMPLE_TRAINING "\ntextwalk keyphrases score phrases.model " EXAMPLE_DOCUMENTS " --top 3",
    .min_arguments = 1,
    .max_arguments = 2,
    .groups = CLI_READS | CLI_REPORTS,
    .options = tw_keyphrase_selection_options,
    .settings_size = sizeof(tw_keyphrase_selection),
    .run = score};

const cli_command cli_keyphrases_graph_command = {
    .name = "keyphrases graph",
    .summary = "make the word co-occurrence graph of a collection",
    .usage = "DOCUMENTS... -o DIR",
    .description = "Writes a corpus folder whose nodes are words, linked by how often they occur "
                   "near each other. " ABOUT_DOCUMENTS,
    .example = "textwalk keyphrases graph corpora/example -o words",
    .max_arguments = INT32_MAX,
    .groups = CLI_READS | CLI_WRITES,
    .options = tw_word_graph_options,
    .settings_size = sizeof(tw_word_graph_settings),
    .run = graph};
