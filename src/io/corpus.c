/* Reading a network: each part goes to its reader, and the parts must fit together. */
#include "io/corpus_files.h"
#include "io/formats.h"
#include "io/output.h"
#include "io/table_readers.h"

#include <string.h>

static const tw_graph_format *const formats[] = {
#define GRAPH_FORMAT(name) &tw_##name##_format,
#include "io/formats.def"
#undef GRAPH_FORMAT
    NULL};

typedef struct corpus {
    const tw_source *source;
    tw_corpus_files files;
    tw_builder *builder;
    const char *first_path; /* of a part that named nodes */
    bool read_dump;
    bool read_nodes; /* from a table or a graph file */
} corpus;

static tw_status find_format(tw_context *context, tw_input *input, const tw_graph_format **format) {
    const char *head = NULL;
    size_t size = 0;
    TW_TRY(tw_input_peek(context, input, TW_HEAD_SIZE, &head, &size));
    const tw_graph_format *const *candidate = formats;
    while (*candidate && !(*candidate)->recognizes(input, head, size)) {
        candidate++;
    }
    *format = *candidate;
    return TW_OK;
}

/* CANE's data.txt has no ids, which nothing in it shows. */
static bool is_cane_text(const corpus *whole, const tw_input *input) {
    const char *edges = whole->files.paths[TW_EDGES];
    return strcmp(input->kind, "data.txt") == 0 && edges &&
           strncmp(basename(edges), "graph.txt", strlen("graph.txt")) == 0;
}

static tw_reader *choose_reader(const corpus *whole, tw_part part, tw_reading *reading) {
    const tw_source *source = whole->source;
    const char *kind = reading->input->kind;
    bool of_nodes = part == TW_WHOLE || part == TW_NODES || part == TW_TEXT;
    reading->needs_text = part == TW_TEXT;
    reading->needs_labels = part == TW_LABELS;
    reading->takes_text = part == TW_TEXT || (of_nodes && !whole->files.paths[TW_TEXT]);
    reading->takes_labels = part == TW_LABELS || (of_nodes && !whole->files.paths[TW_LABELS]);
    reading->named_by_option =
        (part == TW_EDGES && source->edges) || (part == TW_ADJACENCY && source->adjacency);
    if (part != TW_EDGES && part != TW_ADJACENCY && tw_has_extension(kind, ".content")) {
        return tw_read_word_flags;
    }
    if ((part == TW_TEXT && is_cane_text(whole, reading->input)) ||
        (part == TW_LABELS && strcmp(kind, "group.txt") == 0)) {
        return tw_read_numbered_lines;
    }
    tw_part named = part == TW_WHOLE ? tw_part_of(kind) : part;
    if (named == TW_ADJACENCY) {
        reading->takes_text = reading->takes_labels = false;
        return tw_read_adjacency;
    }
    return named == TW_TEXT || part == TW_NODES || part == TW_LABELS ? tw_read_node_table
                                                                     : tw_read_edge_list;
}

static void append_ids(tw_context *context, const tw_names *ids, int32_t first, int32_t end) {
    for (int32_t node = first; node < end && node - first < 3; node++) {
        tw_explain(context, "%s%s '%.60s'", context->message, node > first ? "," : "",
                   tw_name(ids, node));
    }
}

static tw_status no_shared_id(tw_context *context, const corpus *whole, const char *path,
                              int32_t known) {
    const tw_names *ids = &whole->builder->ids;
    tw_explain(context, "%s and %s share no id: the first has", whole->first_path, path);
    append_ids(context, ids, 0, known);
    tw_explain(context, "%s, and the second", context->message);
    append_ids(context, ids, known, ids->count);
    return TW_BAD_INPUT;
}

static tw_status copy_part(tw_context *context, tw_reading *reading, tw_part part,
                           const tw_network *from) {
    const tw_labels *labels = &from->labels;
    for (int32_t old = 0; old < from->ids.count; old++) {
        tw_cell id = {tw_name(&from->ids, old), tw_name_length(&from->ids, old), true};
        int32_t node = 0;
        TW_TRY(tw_reading_node(context, reading, id, &node));
        if (part == TW_TEXT) {
            const char *text = tw_network_text(from, old);
            TW_TRY(tw_builder_text(context, reading->builder, node, text, strlen(text)));
            continue;
        }
        for (int64_t i = labels->offsets[old]; i < labels->offsets[old + 1]; i++) {
            const char *label = tw_name(&labels->classes, labels->of[i]);
            TW_TRY(tw_builder_label(context, reading->builder, node, label, strlen(label)));
        }
    }
    return TW_OK;
}

/* A graph file or a dump that stands for the text or the labels gives only that part. */
static tw_status read_part_of_graph(tw_context *context, tw_reading *reading, tw_part part,
                                    const tw_graph_format *format) {
    tw_source source = *reading->source;
    source.text_column = part == TW_TEXT ? source.text_column : NULL;
    source.label_column = part == TW_LABELS || !source.labels ? source.label_column : NULL;
    source.text = source.labels = NULL;
    source.weight_column = "none";
    TW_BUILDER(builder);
    TW_TRY(tw_builder_new(context, &builder));
    TW_TRY(format->read(context, reading->input, &source, builder));
    tw_network *network = NULL;
    TW_TRY(tw_builder_finish(context, builder, false, &network));
    bool found = part == TW_LABELS && network->labels.classes.count > 0;
    for (int32_t node = 0; part == TW_TEXT && node < network->ids.count; node++) {
        found |= *tw_network_text(network, node) != '\0';
    }
    const char *noun = part == TW_TEXT ? "text" : "label";
    tw_status status =
        found
            ? copy_part(context, reading, part, network)
            : TW_FAIL(context, TW_BAD_INPUT,
                      "%s gives no node a %s; if an attribute holds it, name that with --%s-column",
                      reading->input->name, noun, noun);
    tw_network_free(network);
    return status;
}

static tw_status read_part(tw_context *context, corpus *whole, tw_part part, tw_input *input) {
    const tw_graph_format *format = NULL;
    int32_t known = whole->builder->ids.count;
    size_t edges_before = whole->builder->edge_count;
    tw_reading reading = {.source = whole->source,
                          .builder = whole->builder,
                          .input = input,
                          .lowest_node = INT32_MAX};
    bool of_nodes = part == TW_TEXT || part == TW_LABELS;
    if (part == TW_WHOLE || part == TW_EDGES || of_nodes) {
        TW_TRY(find_format(context, input, &format));
    }
    if (format && of_nodes) {
        TW_TRY(read_part_of_graph(context, &reading, part, format));
    } else if (format) {
        TW_TRY(format->read(context, input, whole->source, whole->builder));
        for (size_t i = edges_before; i < whole->builder->edge_count; i++) {
            tw_edge edge = whole->builder->edges[i];
            reading.lowest_node = TW_MIN(reading.lowest_node, TW_MIN(edge.source, edge.target));
        }
    } else {
        TW_TRY(choose_reader(whole, part, &reading)(context, &reading));
    }
    whole->read_dump |= format && format->is_dump;
    whole->read_nodes |= format || reading.takes_text || reading.takes_labels;
    bool named_nodes = reading.lowest_node != INT32_MAX || whole->builder->ids.count > known;
    if (!named_nodes && (part == TW_WHOLE || !(reading.had_header || format))) {
        return TW_FAIL(context, TW_BAD_INPUT, "%s holds no nodes", input->name);
    }
    if (known > 0 && reading.lowest_node >= known && reading.lowest_node != INT32_MAX) {
        return no_shared_id(context, whole, input->name, known);
    }
    whole->first_path = known > 0 ? whole->first_path : whole->files.paths[part];
    return TW_OK;
}

static tw_status check_unused_options(tw_context *context, const corpus *whole) {
    const tw_source *source = whole->source;
    if (!whole->read_dump && (source->venues || source->years || source->label_from ||
                              source->edges_from || source->keep_cited)) {
        return TW_FAIL(context, TW_BAD_ARGUMENT,
                       "--venues, --years, --label-from, --edges-from and --keep-cited are for "
                       "bibliographic dumps");
    }
    if (!whole->read_nodes && (source->id_column || source->text_column || source->label_column)) {
        return TW_FAIL(context, TW_BAD_ARGUMENT,
                       "--id-column, --text-column and --label-column need a table of nodes; name "
                       "it with --text or --labels");
    }
    return TW_OK;
}

/* Underscores join words in the names of pages and files. */
static tw_status add_ids_as_text(tw_context *context, tw_builder *builder) {
    for (int32_t node = 0; node < builder->ids.count; node++) {
        size_t start = builder->text_size;
        TW_TRY(tw_builder_text(context, builder, node, tw_name(&builder->ids, node),
                               tw_name_length(&builder->ids, node)));
        for (char *at = builder->text_bytes + start; (at = strchr(at, '_'));) {
            *at = ' ';
        }
    }
    return TW_OK;
}

static tw_status finish(tw_context *context, const corpus *whole, tw_network **network) {
    TW_TRY(check_unused_options(context, whole));
    if (whole->builder->ids.count == 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "%s holds no nodes", whole->first_path);
    }
    if (whole->source->text_from_ids) {
        TW_TRY(add_ids_as_text(context, whole->builder));
    }
    return tw_builder_finish(context, whole->builder, whole->source->directed, network);
}

static tw_status check_paths(tw_context *context, const tw_corpus_files *files) {
    int given = 0;
    int standard = 0;
    for (tw_part part = 0; part < TW_PART_COUNT; part++) {
        given += files->paths[part] != NULL;
        standard += files->paths[part] && strcmp(files->paths[part], "-") == 0;
    }
    if (given == 0) {
        return TW_FAIL(context, TW_BAD_ARGUMENT,
                       "nothing to read: name a corpus, or its parts with --edges, --adjacency, "
                       "--text and --labels");
    }
    return standard > 1 ? TW_FAIL(context, TW_BAD_ARGUMENT, "only one part can be standard input")
                        : TW_OK;
}

tw_status tw_network_read(tw_context *context, const tw_source *source, tw_network **network) {
    TW_TRY(tw_option_check(context, tw_source_options(), source));
    TW_SCRATCH(scratch);
    TW_BUILDER(builder);
    TW_TRY(tw_builder_new(context, &builder));
    corpus whole = {.source = source, .builder = builder};
    TW_TRY(tw_find_corpus_files(context, &scratch, source, &whole.files));
    TW_TRY(check_paths(context, &whole.files));
    for (tw_part part = 0; part < TW_PART_COUNT; part++) {
        if (whole.files.paths[part]) {
            TW_INPUT(input);
            TW_TRY(tw_input_open(context, &input, whole.files.paths[part]));
            TW_TRY(read_part(context, &whole, part, &input));
        }
    }
    return finish(context, &whole, network);
}

tw_status tw_network_read_input(tw_context *context, tw_input *input, const tw_source *source,
                                tw_network **network) {
    TW_BUILDER(builder);
    TW_TRY(tw_builder_new(context, &builder));
    corpus whole = {.source = source, .files.paths[TW_WHOLE] = input->name, .builder = builder};
    TW_TRY(read_part(context, &whole, TW_WHOLE, input));
    return finish(context, &whole, network);
}
