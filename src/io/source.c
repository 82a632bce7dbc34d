#include <textwalk/files.h>

#define MEMBER(name, kind, member, values, help)                                                   \
    { name, 0, kind, offsetof(tw_source, member), values, NULL, 0, 0, help }

static const tw_option options[] = {
    MEMBER("edges", TW_STRING, edges, "FILE", "an edge list: source, target and maybe a weight"),
    MEMBER("adjacency", TW_STRING, adjacency, "FILE", "rows of a node and then its neighbours"),
    MEMBER("text", TW_STRING, text, "FILE", "a table of ids and text, and maybe labels"),
    MEMBER("labels", TW_STRING, labels, "FILE", "a table of ids and labels"),
    MEMBER("directed", TW_FLAG, directed, NULL, "follow edges from source to target only"),
    MEMBER("text-from-ids", TW_FLAG, text_from_ids, NULL, "add each node's id to its text"),
    MEMBER("encoding", TW_STRING, encoding, "NAME",
           "the encoding of files that are not UTF-8, such as latin1 or gbk"),
    MEMBER("separator", TW_CHOICE, separator, "auto|tab|comma|semicolon|space",
           "what splits the columns of tables"),
    MEMBER("header", TW_CHOICE, header, "auto|yes|no", "whether tables begin with a header"),
    MEMBER("id-column", TW_STRING, id_column, "COLUMN", "the column of ids, by name or number"),
    MEMBER("text-column", TW_STRING, text_column, "A,B",
           "the columns or attributes to join as text"),
    MEMBER("label-column", TW_STRING, label_column, "COLUMN", "the column or attribute of labels"),
    MEMBER("source-column", TW_STRING, source_column, "COLUMN", "the column where edges begin"),
    MEMBER("target-column", TW_STRING, target_column, "COLUMN", "the column where edges end"),
    MEMBER("weight-column", TW_STRING, weight_column, "COLUMN",
           "the column or attribute of weights, or none"),
    MEMBER("venues", TW_STRING, venues, "A,B", "of a dump, keep the papers of these venues"),
    MEMBER("years", TW_STRING, years, "FROM-TO", "of a dump, keep the papers of these years"),
    MEMBER("label-from", TW_CHOICE, label_from, "venue|field", "what labels a dump's papers"),
    MEMBER("edges-from", TW_CHOICE, edges_from, "citations|authors|coauthors",
           "link a dump's papers by citations or shared authors, or link its authors"),
    MEMBER("keep-cited", TW_FLAG, keep_cited, NULL,
           "make nodes of cited papers that are not among the kept ones"),
    {0}};

const tw_option *tw_source_options(void) {
    return options;
}
