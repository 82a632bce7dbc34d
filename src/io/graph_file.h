/* What GraphML and GEXF share: declared attributes, of which some are text, labels or weights, on
 * nodes and edges that may lie inside other nodes. */
#ifndef TW_IO_GRAPH_FILE_H
#define TW_IO_GRAPH_FILE_H

#include "io/fields.h"
#include "io/formats.h"
#include "io/xml.h"

enum { TW_ON_NODES = 1, TW_ON_EDGES = 2, TW_MAX_TEXT_ATTRIBUTES = 16 };

/* Starts the key of an attribute that is part of the format. No key in a file can hold it. */
#define TW_OWN_KEY "\1"

typedef struct tw_attribute {
    const char *name;
    const char *fallback; /* the default value, or NULL */
    int owners;           /* TW_ON_NODES, TW_ON_EDGES or both */
    bool is_list;
} tw_attribute;

/* A node or an edge whose end tag has not come yet. */
typedef struct tw_open_item {
    tw_edge ends; /* a node is its `source`, with a target of -1 */
    bool directed;
    size_t first_value;
    uint32_t given; /* a bit for each role that has had a value, even an empty one */
} tw_open_item;

typedef struct tw_graph_file {
    tw_pool pool;
    tw_context *context;
    const tw_source *source;
    tw_builder *builder;
    tw_names keys; /* for each attribute */
    tw_attribute *attributes;
    size_t attribute_capacity;
    int32_t last_declared;
    bool roles_are_current;
    bool weight_is_current;
    int32_t roles[TW_MAX_TEXT_ATTRIBUTES + 2]; /* attributes, or -1: weight, label, texts */
    tw_fields values;                          /* of the open items; a value's kind is its role */
    tw_open_item open[TW_XML_DEPTH_LIMIT];
    int open_count;
} tw_graph_file;

/* Runs a reader whose state holds `file`. */
tw_status tw_graph_file_read(tw_context *context, tw_input *input, const tw_source *source,
                             tw_builder *builder, tw_graph_file *file, const tw_xml_reader *reader);

tw_status tw_graph_file_declare(tw_graph_file *file, const char *key, tw_attribute attribute);
/* For the attribute that was declared last. */
tw_status tw_graph_file_default(tw_graph_file *file, const char *value);

/* These take the ids from the element's attributes. */
tw_status tw_graph_file_open_node(tw_graph_file *file, tw_xml *xml);
tw_status tw_graph_file_open_edge(tw_graph_file *file, tw_xml *xml, bool directed);
/* A value for the innermost open item, if there is one. `value` may be NULL. */
tw_status tw_graph_file_value(tw_graph_file *file, const char *key, const char *value);
/* Whether such a value would be used. */
bool tw_graph_file_wants(const tw_graph_file *file, const char *key);
tw_status tw_graph_file_close_item(tw_graph_file *file);

#endif
