/* GEXF 1.0 to 1.3. Times are ignored: a dynamic graph is read as all that it ever held. */
#include "base/number.h"
#include "io/graph_file.h"
#include "io/head.h"

#define CAPTION_KEY TW_OWN_KEY "caption"
#define WEIGHT_KEY TW_OWN_KEY "weight"

enum { KEY_SIZE = 1024 };

typedef struct gexf {
    tw_graph_file file;
    bool directed;
    int declaring; /* whose attributes are being declared */
} gexf;

/* Nodes and edges number their attributes apart, so a key tells whose it is. */
static tw_status owned_key(gexf *reader, int owners, const char *id, char key[KEY_SIZE]) {
    if (tw_format(key, KEY_SIZE, "%s%s", owners == TW_ON_EDGES ? "\2" : "", id) >= KEY_SIZE) {
        return TW_FAIL(reader->file.context, TW_BAD_INPUT,
                       "an attribute's id is past the limit of %d bytes", KEY_SIZE - 2);
    }
    return TW_OK;
}

static tw_status declare_attribute(gexf *reader, tw_xml *xml) {
    const char *id = NULL;
    char key[KEY_SIZE];
    TW_TRY(tw_xml_required(xml, "id", &id));
    TW_TRY(owned_key(reader, reader->declaring, id, key));
    const char *title = tw_xml_attribute(xml, "title");
    const char *type = tw_xml_attribute(xml, "type");
    return tw_graph_file_declare(&reader->file, key,
                                 (tw_attribute){.name = title ? title : id,
                                                .owners = reader->declaring,
                                                .is_list = type && strncmp(type, "list", 4) == 0});
}

static tw_status add_value(gexf *reader, tw_xml *xml) {
    tw_graph_file *file = &reader->file;
    const char *id = tw_xml_attribute(xml, "id"); /* in GEXF 1.0 */
    if (!id) {
        TW_TRY(tw_xml_required(xml, "for", &id));
    }
    bool on_edge = file->open_count > 0 && file->open[file->open_count - 1].ends.target >= 0;
    char key[KEY_SIZE];
    TW_TRY(owned_key(reader, on_edge ? TW_ON_EDGES : TW_ON_NODES, id, key));
    return tw_graph_file_value(file, key, tw_xml_attribute(xml, "value"));
}

static tw_status open_element(void *state, tw_xml *xml, const char *name) {
    gexf *reader = state;
    tw_graph_file *file = &reader->file;
    if (tw_xml_depth(xml) == 1) {
        TW_TRY(tw_graph_file_declare(file, CAPTION_KEY,
                                     (tw_attribute){.name = "label", .owners = TW_ON_NODES}));
        TW_TRY(tw_graph_file_declare(file, WEIGHT_KEY,
                                     (tw_attribute){.name = "weight", .owners = TW_ON_EDGES}));
    }
    if (tw_xml_is(name, "attvalue")) {
        return add_value(reader, xml);
    }
    if (tw_xml_is(name, "edge")) {
        const char *type = tw_xml_attribute(xml, "type");
        TW_TRY(tw_graph_file_open_edge(file, xml,
                                       type ? tw_xml_is(type, "directed") : reader->directed));
        return tw_graph_file_value(file, WEIGHT_KEY, tw_xml_attribute(xml, "weight"));
    }
    if (tw_xml_is(name, "node")) {
        TW_TRY(tw_graph_file_open_node(file, xml));
        return tw_graph_file_value(file, CAPTION_KEY, tw_xml_attribute(xml, "label"));
    }
    if (tw_xml_is(name, "attribute")) {
        return declare_attribute(reader, xml);
    }
    if (tw_xml_is(name, "graph")) {
        reader->directed = tw_xml_is(tw_xml_attribute(xml, "defaultedgetype"), "directed");
    } else if (tw_xml_is(name, "attributes")) {
        reader->declaring =
            tw_xml_is(tw_xml_attribute(xml, "class"), "edge") ? TW_ON_EDGES : TW_ON_NODES;
    } else if (tw_xml_is(name, "default")) {
        tw_xml_gather(xml);
    }
    return TW_OK;
}

static tw_status close_element(void *state, tw_xml *xml, const char *name) {
    gexf *reader = state;
    if (tw_xml_is(name, "node") || tw_xml_is(name, "edge")) {
        return tw_graph_file_close_item(&reader->file);
    }
    return tw_xml_is(name, "default") ? tw_graph_file_default(&reader->file, tw_xml_gathered(xml))
                                      : TW_OK;
}

static tw_status read_gexf(tw_context *context, tw_input *input, const tw_source *source,
                           tw_builder *builder) {
    gexf reader = {.declaring = TW_ON_NODES};
    return tw_graph_file_read(context, input, source, builder, &reader.file,
                              &(tw_xml_reader){open_element, close_element, &reader, false});
}

static bool recognizes(const tw_input *input, const char *head, size_t size) {
    (void)input;
    return tw_head_has_root(head, size, "gexf");
}

const tw_graph_format tw_gexf_format = {
    .name = "GEXF", .recognizes = recognizes, .read = read_gexf};
