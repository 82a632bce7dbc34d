/* A map as a graph file for Gephi: GraphML, or GEXF 1.2. */
#include "figure/map.h"

#include "base/number.h"
#include "io/output.h"

#include <libxml/xmlwriter.h>
#include <string.h>

enum { LONGEST_NAME = 80, NUMBER_SIZE = 32 };

typedef struct graph_file {
    tw_pool pool;
    const tw_map *map;
    const struct dialect *dialect;
    xmlTextWriter *writer;
    char *text; /* room for a string without what XML cannot hold */
    size_t text_capacity;
    bool failed;
} graph_file;

/* What differs between the two formats. */
typedef struct dialect {
    void (*begin)(graph_file *out);
    void (*declare)(graph_file *out, const char *name, const char *type);
    void (*begin_nodes)(graph_file *out);
    void (*node)(graph_file *out, int32_t row);
    void (*value)(graph_file *out, const char *name, const char *value);
    void (*begin_edges)(graph_file *out);
    void (*finish_edge)(graph_file *out, int64_t link);
} dialect;

/* How many bytes at `text` make a character that XML 1.0 has no way to write. */
static size_t unwritable(const char *text) {
    if ((unsigned char)*text < ' ') {
        return !strchr("\t\n\r", *text);
    }
    return strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0 ? 3 : 0;
}

/* The first characters of the text, with spaces for the unwritable. Lasts until the next call. */
static const char *writable(graph_file *out, const char *text, size_t characters) {
    size_t length = tw_leading_bytes(text, characters);
    if (!TW_RESERVE(&out->pool, out->text, out->text_capacity, length + 1) || !out->text) {
        out->failed = true;
        return "";
    }
    memcpy(out->text, text, length);
    out->text[length] = '\0';
    for (char *at = out->text; *at; at++) {
        memset(at, ' ', unwritable(at));
    }
    return out->text;
}

static const char *name_of(graph_file *out, int32_t row) {
    return writable(out, tw_map_name(out->map, row), LONGEST_NAME);
}

/* Ten digits: enough for any whole number here, and for a float to read back the same. */
static const char *as_text(char space[NUMBER_SIZE], double number) {
    tw_format(space, NUMBER_SIZE, "%.10g", number);
    return space;
}
#define NUMBER(value) as_text((char[NUMBER_SIZE]){0}, (double)(value))

static void attribute(graph_file *out, const char *name, const char *value) {
    out->failed |= xmlTextWriterWriteAttribute(out->writer, BAD_CAST name, BAD_CAST value) < 0;
}

/* `parts` holds the element's name, then the names and values of its attributes, then NULL. */
static void open_element(graph_file *out, const char *const *parts) {
    out->failed |= xmlTextWriterStartElement(out->writer, BAD_CAST parts[0]) < 0;
    for (parts++; *parts; parts += 2) {
        attribute(out, parts[0], parts[1]);
    }
}
#define OPEN(out, ...) open_element(out, (const char *[]){__VA_ARGS__, NULL})

static void close_element(graph_file *out) {
    out->failed |= xmlTextWriterEndElement(out->writer) < 0;
}
#define EMPTY(out, ...) (OPEN(out, __VA_ARGS__), close_element(out))

static const char *direction(const graph_file *out) {
    return out->map->directed ? "directed" : "undirected";
}

static int colour_part(const graph_file *out, int32_t row, int shift) {
    const tw_grouping *clusters = &out->map->by_cluster;
    return (int)(clusters->groups[clusters->of[row]].colour >> shift & 0xff);
}

/* A node's labels go to class, class_2 and so on, since any separator might be part of a label. */
static const char *class_attribute(char space[NUMBER_SIZE], int index) {
    tw_format(space, NUMBER_SIZE, index == 0 ? "class" : "class_%d", index + 1);
    return space;
}

static void declare_values(graph_file *out) {
    int most = 1;
    for (int32_t row = 0; row < out->map->count; row++) {
        int count = 0;
        tw_map_classes(out->map, row, &count);
        most = TW_MAX(most, count);
    }
    out->dialect->declare(out, "text", "string");
    for (int i = 0; i < most; i++) {
        out->dialect->declare(out, class_attribute((char[NUMBER_SIZE]){0}, i), "string");
    }
    out->dialect->declare(out, "cluster", "long");
    out->dialect->declare(out, "cluster_name", "string");
    out->dialect->declare(out, "pagerank", "double");
}

static void write_values(graph_file *out, int32_t row) {
    const tw_map *map = out->map;
    if (*map->texts[row]) {
        out->dialect->value(out, "text", writable(out, map->texts[row], SIZE_MAX));
    }
    int count = 0;
    const int32_t *classes = tw_map_classes(map, row, &count);
    for (int i = 0; i < count; i++) {
        out->dialect->value(out, class_attribute((char[NUMBER_SIZE]){0}, i),
                            writable(out, tw_name(&map->labels->classes, classes[i]), SIZE_MAX));
    }
    tw_map_node node = tw_map_node_at(map, row);
    out->dialect->value(out, "cluster", NUMBER(node.cluster));
    out->dialect->value(out, "cluster_name", writable(out, node.cluster_name, SIZE_MAX));
    out->dialect->value(out, "pagerank", NUMBER(node.pagerank));
}

static void graphml_declare(graph_file *out, const char *name, const char *type) {
    EMPTY(out, "key", "id", name, "for", "node", "attr.name", name, "attr.type", type);
}

static void graphml_value(graph_file *out, const char *name, const char *value) {
    OPEN(out, "data", "key", name);
    out->failed |= xmlTextWriterWriteString(out->writer, BAD_CAST value) < 0;
    close_element(out);
}

static void graphml_begin(graph_file *out) {
    OPEN(out, "graphml", "xmlns", "http://graphml.graphdrawing.org/xmlns");
}

/* Gephi takes the keys label, x, y, r, g and b for a node's look. */
static void graphml_begin_nodes(graph_file *out) {
    graphml_declare(out, "label", "string");
    graphml_declare(out, "x", "float");
    graphml_declare(out, "y", "float");
    graphml_declare(out, "r", "int");
    graphml_declare(out, "g", "int");
    graphml_declare(out, "b", "int");
    if (out->map->weighted) {
        EMPTY(out, "key", "id", "weight", "for", "edge", "attr.name", "weight", "attr.type",
              "double");
    }
    OPEN(out, "graph", "edgedefault", direction(out));
}

static void graphml_node(graph_file *out, int32_t row) {
    graphml_value(out, "label", name_of(out, row));
    write_values(out, row);
    graphml_value(out, "x", NUMBER(out->map->points[row].x));
    graphml_value(out, "y", NUMBER(out->map->points[row].y));
    graphml_value(out, "r", NUMBER(colour_part(out, row, 16)));
    graphml_value(out, "g", NUMBER(colour_part(out, row, 8)));
    graphml_value(out, "b", NUMBER(colour_part(out, row, 0)));
}

static void graphml_finish_edge(graph_file *out, int64_t link) {
    if (out->map->weighted) {
        graphml_value(out, "weight", NUMBER(out->map->links[link].weight));
    }
}

static void gexf_declare(graph_file *out, const char *name, const char *type) {
    EMPTY(out, "attribute", "id", name, "title", name, "type", type);
}

static void gexf_value(graph_file *out, const char *name, const char *value) {
    EMPTY(out, "attvalue", "for", name, "value", value);
}

static void gexf_begin(graph_file *out) {
    OPEN(out, "gexf", "xmlns", "http://www.gexf.net/1.2draft", "xmlns:viz",
         "http://www.gexf.net/1.2draft/viz", "version", "1.2");
    OPEN(out, "graph", "mode", "static", "defaultedgetype", direction(out));
    OPEN(out, "attributes", "class", "node");
}

static void gexf_begin_nodes(graph_file *out) {
    close_element(out);
    OPEN(out, "nodes");
}

static void gexf_node(graph_file *out, int32_t row) {
    attribute(out, "label", name_of(out, row));
    OPEN(out, "attvalues");
    write_values(out, row);
    close_element(out);
    EMPTY(out, "viz:color", "r", NUMBER(colour_part(out, row, 16)), "g",
          NUMBER(colour_part(out, row, 8)), "b", NUMBER(colour_part(out, row, 0)));
    EMPTY(out, "viz:position", "x", NUMBER(out->map->points[row].x), "y",
          NUMBER(out->map->points[row].y), "z", "0");
}

static void gexf_begin_edges(graph_file *out) {
    close_element(out);
    OPEN(out, "edges");
}

static void gexf_finish_edge(graph_file *out, int64_t link) {
    attribute(out, "id", NUMBER(link));
    if (out->map->weighted) {
        attribute(out, "weight", NUMBER(out->map->links[link].weight));
    }
}

/* Unlike a text, an id cannot be changed to fit. */
static tw_status check_ids(tw_context *context, const tw_map *map, const char *path) {
    for (int32_t row = 0; row < map->count; row++) {
        for (const char *at = map->ids[row]; *at; at++) {
            if (unwritable(at)) {
                return TW_FAIL(context, TW_BAD_INPUT,
                               "cannot write %s: XML cannot hold a character of the id '%.200s'",
                               path, map->ids[row]);
            }
        }
    }
    return TW_OK;
}

static tw_status write_document(tw_context *context, graph_file *out) {
    const tw_map *map = out->map;
    out->failed |= xmlTextWriterSetIndent(out->writer, 1) < 0;
    out->failed |= xmlTextWriterStartDocument(out->writer, NULL, "UTF-8", NULL) < 0;
    out->dialect->begin(out);
    declare_values(out);
    out->dialect->begin_nodes(out);
    for (int32_t row = 0; row < map->count; row++) {
        TW_TRY(tw_report(context, "writing nodes", "nodes", row, map->count));
        OPEN(out, "node", "id", map->ids[row]);
        out->dialect->node(out, row);
        close_element(out);
    }
    if (out->dialect->begin_edges) {
        out->dialect->begin_edges(out);
    }
    for (int64_t link = 0; link < map->link_count; link++) {
        TW_TRY(tw_report(context, "writing edges", "edges", (double)link, (double)map->link_count));
        OPEN(out, "edge", "source", map->ids[map->links[link].source], "target",
             map->ids[map->links[link].target]);
        out->dialect->finish_edge(out, link);
        close_element(out);
    }
    out->failed |= xmlTextWriterEndDocument(out->writer) < 0;
    return out->failed ? tw_out_of_memory(context) : TW_OK;
}

/* The output remembers a failed write, so libxml2 never sees one and has nothing to print. */
static int write_bytes(void *output, const char *bytes, int size) {
    tw_output_write(output, bytes, (size_t)size);
    return size;
}

static tw_status write_graph(tw_context *context, const tw_map *map, const dialect *format,
                             const char *path) {
    TW_OUTPUT(output);
    TW_TRY(check_ids(context, map, path));
    TW_TRY(tw_output_open(context, &output, path));
    xmlOutputBuffer *buffer = xmlOutputBufferCreateIO(write_bytes, NULL, &output, NULL);
    graph_file out = {
        .map = map, .dialect = format, .writer = buffer ? xmlNewTextWriter(buffer) : NULL};
    if (!out.writer) {
        xmlOutputBufferClose(buffer);
        return tw_out_of_memory(context);
    }
    tw_status status = write_document(context, &out);
    xmlFreeTextWriter(out.writer);
    tw_pool_free(&out.pool);
    return status == TW_OK ? tw_output_commit(context, &output) : status;
}

tw_status tw_map_write_graphml(tw_context *context, const tw_map *map, const char *path) {
    static const dialect graphml = {graphml_begin,      graphml_declare, graphml_begin_nodes,
                                    graphml_node,       graphml_value,   NULL,
                                    graphml_finish_edge};
    return write_graph(context, map, &graphml, path);
}

tw_status tw_map_write_gexf(tw_context *context, const tw_map *map, const char *path) {
    static const dialect gexf = {gexf_begin, gexf_declare,     gexf_begin_nodes, gexf_node,
                                 gexf_value, gexf_begin_edges, gexf_finish_edge};
    return write_graph(context, map, &gexf, path);
}
