/* Reading a command's corpus, and the one line that says what was read. */
#include "cli/cli.h"

#include <textwalk/dumps.h>

#include <string.h>

enum { LINE_SIZE = 512 };

/* Adds "BEFORE 3 NOUNs AFTER", unless the count is zero. */
static void add_count(char line[LINE_SIZE], const char *before, int64_t count, const char *noun,
                      const char *after) {
    if (count > 0) {
        size_t used = strlen(line);
        (void)snprintf(line + used, LINE_SIZE - used, "%s%lld %s%s%s", before, (long long)count,
                       noun, count == 1 ? "" : "s", after);
    }
}

static void note_dump(const cli_call *call, const tw_dump_counts *dump) {
    if (dump->records == 0) {
        return;
    }
    cli_note(call, "kept %lld of %lld papers; skipped %lld without an id", (long long)dump->kept,
             (long long)dump->records, (long long)dump->records_without_id);
    if (dump->unmatched_venues[0]) {
        cli_note(call, "no paper that was kept is from %s; a * in --venues stands for any text",
                 dump->unmatched_venues);
    }
    if (dump->dropped_references > 0) {
        cli_note(call,
                 "dropped references to other papers: %lld; --keep-cited makes those papers nodes",
                 (long long)dump->dropped_references);
    } else if (dump->reference_entries == 0 && call->source.edges_from == TW_EDGES_FROM_CITATIONS) {
        cli_note(call, "the dump lists no references; --edges-from authors links papers otherwise");
    }
}

tw_status cli_read_corpus(cli_call *call, const char *path) {
    call->source.corpus = path;
    tw_source source = call->source;
    tw_dump_counts dump = {0};
    source.dump_counts = source.dump_counts ? source.dump_counts : &dump;
    CLI_TRY(tw_network_read(&call->context, &source, &call->network));
    tw_summary read;
    CLI_TRY(tw_network_summary(&call->context, call->network, &read));
    const char *edge_kinds[2][2] = {{"edge", "weighted edge"},
                                    {"directed edge", "directed weighted edge"}};
    char line[LINE_SIZE] = "";
    add_count(line, "read ", read.nodes, "node", read.edges > 0 ? "" : ", no edges");
    add_count(line, ", ", read.edges, edge_kinds[read.directed][read.weighted], "");
    add_count(line, ", ", read.nodes_with_text, "text", "");
    add_count(line, ", ", read.labelled_nodes, "labelled node", "");
    add_count(line, "; merged ", read.repeated_edges, "repeated edge", "");
    char skipped[LINE_SIZE] = "";
    add_count(skipped, ", ", read.self_loops, "self-loop", "");
    add_count(skipped, ", ", read.zero_weight_edges, "edge", " of weight 0");
    add_count(skipped, ", ", read.skipped_records, "record", "");
    add_count(skipped, ", ", read.skipped_lines, "header or comment line", "");
    cli_note(call, "%s%s%s", line, *skipped ? "; skipped" : "", *skipped ? skipped + 1 : "");
    note_dump(call, source.dump_counts);
    return TW_OK;
}
