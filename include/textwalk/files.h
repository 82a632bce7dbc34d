/* Reading and writing networks and vectors. Any input may be compressed (gz, bz2, xz, zst, zip),
 * and the path "-" is standard input. A failed write leaves the old files as they were. */
#ifndef TEXTWALK_FILES_H
#define TEXTWALK_FILES_H

#include <textwalk/network.h>
#include <textwalk/option.h>
#include <textwalk/vectors.h>

enum { TW_SEPARATOR_AUTO, TW_TABS, TW_COMMAS, TW_SEMICOLONS, TW_SPACES };
enum { TW_HEADER_AUTO, TW_HEADER_PRESENT, TW_HEADER_ABSENT };
enum { TW_LABEL_FROM_VENUE, TW_LABEL_FROM_FIELD };
enum { TW_EDGES_FROM_CITATIONS, TW_EDGES_FROM_AUTHORS, TW_EDGES_FROM_COAUTHORS };

/* Where a network comes from. Start from {0}; every member is optional. */
typedef struct tw_source {
    const char *corpus; /* a folder, an archive of one, or one file */
    /* Parts named one by one. Each replaces the same part of a folder. */
    const char *edges;
    const char *adjacency;
    const char *text;
    const char *labels;
    const char *encoding;
    bool directed;
    bool text_from_ids;
    int separator; /* TW_SEPARATOR_AUTO and so on */
    int header;    /* TW_HEADER_AUTO and so on */
    /* A column's name or its number from 1, or the name of an XML attribute. */
    const char *id_column;
    const char *text_column; /* several between commas, to be joined */
    const char *label_column;
    const char *source_column;
    const char *target_column;
    const char *weight_column; /* "none" to ignore weights */
    /* For bibliographic dumps. */
    const char *venues; /* between commas */
    const char *years;  /* "2005" or "2000-2010" */
    int label_from;     /* TW_LABEL_FROM_VENUE or TW_LABEL_FROM_FIELD */
    int edges_from;     /* TW_EDGES_FROM_CITATIONS and so on */
    bool keep_cited;
    struct tw_dump_counts *dump_counts; /* if not NULL, filled in when a dump is read */
} tw_source;

/* The members of tw_source, all but `corpus`, as options. */
TW_API const tw_option *tw_source_options(void);

/* Takes time linear in the input. The caller frees the network. */
TW_API tw_status tw_network_read(tw_context *context, const tw_source *source,
                                 tw_network **network);

/* Writes edges.tsv, text.tsv and labels.tsv into `folder`, which is made if it is missing. They
 * read back as the same network, with the same numbering, but without self-loops. */
TW_API tw_status tw_network_write_folder(tw_context *context, const tw_network *network,
                                         const char *folder);

/* The extension chooses the format: .npy (with .ids.txt), .tsv, .vec or .bin. Reading also takes a
 * .tw model, for its vectors. The caller frees what was read. */
TW_API tw_status tw_vectors_read(tw_context *context, const char *path, tw_vectors **vectors);
TW_API tw_status tw_vectors_write(tw_context *context, const tw_vectors *vectors, const char *path);

/* For use before training: whether tw_vectors_write knows the format of `path`, and the format can
 * hold the ids of `network`, which may be NULL. */
TW_API tw_status tw_vectors_check_format(tw_context *context, const char *path,
                                         const tw_network *network);

/* Writes vectors.tsv and metadata.tsv, for TensorFlow's Embedding Projector, into `folder`, which
 * is made if it is missing. `network` may be NULL; it adds labels and text to the metadata. */
TW_API tw_status tw_vectors_write_projector(tw_context *context, const tw_vectors *vectors,
                                            const tw_network *network, const char *folder);

/* For use before any work: whether each of `outputs`, a file or a folder, can be written without
 * replacing another of them, one of `inputs` or a part of `source`. The .ids.txt beside a .npy
 * counts on both sides. Both lists end with NULL. */
TW_API tw_status tw_check_outputs(tw_context *context, const char *const *outputs,
                                  const char *const *inputs, const tw_source *source);

#endif
