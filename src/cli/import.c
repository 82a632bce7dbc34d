#include "cli/cli.h"

#include <textwalk/dumps.h>

static json_t *dump_report(const tw_dump_counts *dump) {
    return json_pack("{sI sI sI sI sI sI sI sI}", "records", (json_int_t)dump->records,
                     "records_with_title", (json_int_t)dump->records_with_title,
                     "records_with_abstract", (json_int_t)dump->records_with_abstract,
                     "records_without_id", (json_int_t)dump->records_without_id,
                     "reference_entries", (json_int_t)dump->reference_entries, "author_entries",
                     (json_int_t)dump->author_entries, "kept", (json_int_t)dump->kept,
                     "dropped_references", (json_int_t)dump->dropped_references);
}

static tw_status run(cli_call *call) {
    if (call->output_count > 1) {
        return cli_fail(call, TW_BAD_ARGUMENT, "import writes one folder");
    }
    tw_dump_counts dump = {0};
    call->source.dump_counts = &dump;
    tw_status status = cli_read_corpus(call, call->arguments[0]);
    call->source.dump_counts = NULL;
    CLI_TRY(status);
    tw_summary written;
    CLI_TRY(tw_network_summary(&call->context, call->network, &written));
    CLI_TRY(tw_network_write_folder(&call->context, call->network, call->outputs[0]));
    json_t *report =
        json_pack("{si sI si si si}", "nodes", written.nodes, "edges", (json_int_t)written.edges,
                  "nodes_with_text", written.nodes_with_text, "labelled_nodes",
                  written.labelled_nodes, "classes", written.classes);
    if (dump.records > 0 && json_object_update_new(report, dump_report(&dump)) != 0) {
        json_decref(report);
        report = NULL;
    }
    return cli_report(call, report);
}

const cli_command cli_import_command = {
    .name = "import",
    .summary = "turn a bibliographic dump or a graph file into a corpus folder",
    .usage = "FILE -o DIR",
    .description =
        "Writes edges.tsv, text.tsv and labels.tsv into DIR. FILE is dblp XML, AMiner's "
        "text or JSON, OpenAlex works, GraphML, GEXF, Matrix Market or any other corpus; "
        "it may be compressed, or - for standard input. A dump is read in one pass, and "
        "only the papers that pass --venues and --years are held in memory.",
    .example = "textwalk import tests/fuzz/seeds/dump/tagged.txt --venues KDD,CIKM -o papers",
    .max_arguments = 1,
    .groups = CLI_READS | CLI_REPORTS | CLI_WRITES,
    .run = run};
