/* The readers that make a network from tables and from plain lines. */
#ifndef TW_IO_TABLE_READERS_H
#define TW_IO_TABLE_READERS_H

#include "io/table.h"
#include "network/builder.h"

#define TW_SOURCE_NAMES                                                                            \
    "source|from|src|source id|from id|src id|source node|from node|from node id|source node id|"  \
    "start id|start node|start|citing|citing id|citing paper|citing paper id|origin|sender|head|"  \
    "parent|follower|源|源节点|起点"
#define TW_TARGET_NAMES                                                                            \
    "target|to|dst|dest|destination|tgt|target id|to id|dst id|target node|to node|to node id|"    \
    "target node id|end id|end node|end|cited|cited id|cited paper|cited paper id|receiver|"       \
    "recipient|tail|child|followee|目标|目标节点|终点"
#define TW_WEIGHT_NAMES "weight|weights|edge weight|权重"
#define TW_ID_NAMES                                                                                \
    "id|node id|node|vertex id|vertex|paper id|doc id|document "                                   \
    "id|key|identifier|doi|编号|节点|name"
#define TW_TEXT_NAMES                                                                              \
    "title|abstract|summary|description|text|content|contents|body|document|keywords|"             \
    "标题|摘要|文本|内容|正文|关键词"
#define TW_CLASS_NAMES "class|category|group|community|modularity class|topic|cluster|类别"
#define TW_LABEL_NAMES "label|labels|标签|" TW_CLASS_NAMES

/* One file on its way into a builder. */
typedef struct tw_reading {
    const tw_source *source;
    tw_builder *builder;
    tw_input *input;
    bool named_by_option; /* and not just guessed to be this part */
    bool takes_text;      /* for tables of nodes */
    bool takes_labels;
    bool needs_text;
    bool needs_labels;
    int32_t lowest_node; /* of those that the file named; start from INT32_MAX */
    bool had_header;
} tw_reading;

typedef tw_status tw_reader(tw_context *context, tw_reading *reading);

/* Rows of a source, a target and maybe a weight; or a table of nodes, if nothing but its header
 * says what the file is. */
tw_reader tw_read_edge_list;
/* Rows of a node and its neighbours. */
tw_reader tw_read_adjacency;
/* Rows of an id and its text, its labels or both. */
tw_reader tw_read_node_table;
/* LINQS's *.content: an id, word flags and a class. */
tw_reader tw_read_word_flags;
/* Line i, from 0, holds the text or the label of node i. */
tw_reader tw_read_numbered_lines;

/* The rows of a table that is already open. */
tw_status tw_read_edge_rows(tw_context *context, tw_reading *reading, tw_table *table);
tw_status tw_read_node_rows(tw_context *context, tw_reading *reading, tw_table *table);

/* Fails if the rows are those of a matrix, which would otherwise pass for edges. */
tw_status tw_refuse_matrix(tw_context *context, const tw_table *table);

/* reading.c: what these readers share. */
/* Opens the reading's input, with the columns that the user named added to the hints. */
tw_status tw_reading_open(tw_context *context, tw_reading *reading, tw_table *table,
                          tw_table_hints hints);
/* tw_table_next, with the skipped lines counted. */
tw_status tw_reading_next(tw_context *context, tw_reading *reading, tw_table *table);
tw_status tw_reading_node(tw_context *context, tw_reading *reading, tw_cell id, int32_t *node);
/* The column that `value` of --`option` chooses, or without one the first of `names`, or -1. */
tw_status tw_pick_column(tw_context *context, const tw_table *table, const char *option,
                         const char *value, const char *names, int *column);

#endif
