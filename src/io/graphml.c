/* GraphML 1.0 and 1.1, with yEd's captions. */
#include "io/graph_file.h"
#include "io/head.h"

#include <string.h>

#define CAPTION_KEY TW_OWN_KEY "caption"

typedef struct graphml {
    tw_graph_file file;
    bool directed[TW_XML_DEPTH_LIMIT + 1]; /* the edges' default at each depth */
    bool is_item[TW_XML_DEPTH_LIMIT + 1];  /* whether a node or an edge is open there */
    /* The <data> or <default> that is open. Anything may lie in it, so nothing there is GraphML. */
    int value_depth;
    char *key;
    size_t key_capacity;
    int caption_depth;
} graphml;

static tw_status declare_key(graphml *reader, tw_xml *xml) {
    const char *key = NULL;
    TW_TRY(tw_xml_required(xml, "id", &key));
    const char *name = tw_xml_attribute(xml, "attr.name");
    const char *domain = tw_xml_attribute(xml, "for");
    bool for_all = !domain || tw_xml_is(domain, "all");
    int owners = (for_all || tw_xml_is(domain, "node") ? TW_ON_NODES : 0) |
                 (for_all || tw_xml_is(domain, "edge") ? TW_ON_EDGES : 0);
    return tw_graph_file_declare(&reader->file, key,
                                 (tw_attribute){.name = name ? name : key, .owners = owners});
}

static tw_status open_data(graphml *reader, tw_xml *xml) {
    const char *key = NULL;
    TW_TRY(tw_xml_required(xml, "key", &key));
    size_t size = strlen(key) + 1;
    if (!TW_RESERVE(&reader->file.pool, reader->key, reader->key_capacity, size)) {
        return tw_out_of_memory(reader->file.context);
    }
    memcpy(reader->key, key, size);
    reader->value_depth = tw_xml_depth(xml);
    if (tw_graph_file_wants(&reader->file, key)) {
        tw_xml_gather(xml);
    }
    return TW_OK;
}

static tw_status open_edge(graphml *reader, tw_xml *xml) {
    const char *own = tw_xml_attribute(xml, "directed");
    bool directed =
        own ? tw_xml_is(own, "true") || tw_xml_is(own, "1") : reader->directed[tw_xml_depth(xml)];
    return tw_graph_file_open_edge(&reader->file, xml, directed);
}

static tw_status open_element(void *state, tw_xml *xml, const char *name) {
    graphml *reader = state;
    int depth = tw_xml_depth(xml);
    reader->directed[depth] = reader->directed[depth - 1];
    reader->is_item[depth] =
        depth > 1 && !reader->value_depth && (tw_xml_is(name, "node") || tw_xml_is(name, "edge"));
    if (reader->value_depth > 0) {
        /* yEd 3 keeps a caption in a NodeLabel, and yEd Live in a Label's Text. */
        if (reader->caption_depth == 0 &&
            (tw_xml_is(name, "NodeLabel") || tw_xml_is(name, "Label.Text"))) {
            reader->caption_depth = depth;
            tw_xml_gather(xml);
        }
        return tw_xml_is(name, "Label")
                   ? tw_graph_file_value(&reader->file, CAPTION_KEY, tw_xml_attribute(xml, "Text"))
                   : TW_OK;
    }
    if (depth == 1) {
        return tw_graph_file_declare(&reader->file, CAPTION_KEY,
                                     (tw_attribute){.name = "NodeLabel", .owners = TW_ON_NODES});
    }
    if (tw_xml_is(name, "data")) {
        return open_data(reader, xml);
    }
    if (tw_xml_is(name, "edge")) {
        return open_edge(reader, xml);
    }
    if (tw_xml_is(name, "node")) {
        return tw_graph_file_open_node(&reader->file, xml);
    }
    if (tw_xml_is(name, "key")) {
        return declare_key(reader, xml);
    }
    if (tw_xml_is(name, "hyperedge")) {
        return TW_FAIL(reader->file.context, TW_BAD_INPUT,
                       "a hyperedge cannot be read: an edge joins two nodes");
    }
    if (tw_xml_is(name, "graph")) {
        reader->directed[depth] = !tw_xml_is(tw_xml_attribute(xml, "edgedefault"), "undirected");
    } else if (tw_xml_is(name, "default")) {
        reader->value_depth = depth;
        tw_xml_gather(xml);
    }
    return TW_OK;
}

static tw_status close_element(void *state, tw_xml *xml, const char *name) {
    graphml *reader = state;
    int depth = tw_xml_depth(xml);
    if (depth == reader->caption_depth) {
        reader->caption_depth = 0;
        return tw_graph_file_value(&reader->file, CAPTION_KEY, tw_xml_gathered(xml));
    }
    if (depth == reader->value_depth) {
        reader->value_depth = 0;
        const char *text = tw_xml_gathered(xml);
        if (tw_xml_is(name, "default")) {
            return tw_graph_file_default(&reader->file, text);
        }
        /* The data of a port or of an inner graph are not those of the node around it. */
        return reader->is_item[depth - 1] ? tw_graph_file_value(&reader->file, reader->key, text)
                                          : TW_OK;
    }
    return reader->is_item[depth] ? tw_graph_file_close_item(&reader->file) : TW_OK;
}

static tw_status read_graphml(tw_context *context, tw_input *input, const tw_source *source,
                              tw_builder *builder) {
    graphml reader = {0};
    return tw_graph_file_read(context, input, source, builder, &reader.file,
                              &(tw_xml_reader){open_element, close_element, &reader, false});
}

static bool recognizes(const tw_input *input, const char *head, size_t size) {
    (void)input;
    return tw_head_has_root(head, size, "graphml");
}

const tw_graph_format tw_graphml_format = {
    .name = "GraphML", .recognizes = recognizes, .read = read_graphml};
