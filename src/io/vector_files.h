/* The formats of vector files. To add one, define it and list it in vector_files.c. */
#ifndef TW_IO_VECTOR_FILES_H
#define TW_IO_VECTOR_FILES_H

#include "io/input.h"
#include "io/output.h"
#include "network/vectors.h"

enum { TW_DIMENSION_LIMIT = 1 << 20 };

/* Vectors as they arrive. They grow with the data, never by a count that the file claims. */
typedef struct tw_vector_rows {
    tw_vectors vectors;
    size_t capacity;
} tw_vector_rows;

typedef struct tw_vector_format {
    const char *extension;
    /* Whether the format can hold these ids. NULL if it holds any. */
    tw_status (*check)(tw_context *context, const tw_names *ids, const char *path);
    tw_status (*write)(tw_context *context, const tw_vectors *vectors, const char *path);
    tw_status (*read)(tw_context *context, tw_input *input, tw_vector_rows *rows);
} tw_vector_format;

extern const tw_vector_format tw_npy_vectors, tw_tsv_vectors, tw_vec_vectors, tw_bin_vectors;

/* tw_vectors_read for an input that is already open. */
tw_status tw_vectors_read_input(tw_context *context, tw_input *input, tw_vectors **vectors);

/* For readers. Failures name the input's place. */
tw_status tw_rows_set_dimension(tw_context *context, const tw_input *input, tw_vector_rows *rows,
                                int64_t dimension);
tw_status tw_rows_add_id(tw_context *context, const tw_input *input, tw_vector_rows *rows,
                         const char *id, size_t length);
/* Adds an id and gives room for its values. */
tw_status tw_rows_add(tw_context *context, const tw_input *input, tw_vector_rows *rows,
                      const char *id, size_t length, float **values);
/* Stores the number in `text`. With `comma`, that may stand for the point. */
tw_status tw_rows_parse(tw_context *context, const tw_input *input, const char *text, bool comma,
                        float *value);

/* For writers: a row's values with `separator` between them and a line end after them. Reports
 * progress. */
tw_status tw_write_vector_text(tw_context *context, tw_output *output, const tw_vectors *vectors,
                               int32_t row, char separator);

/* Whether the first line is word2vec's: two whole numbers and a space between them. */
bool tw_has_word2vec_header(const char *head);

/* X.ids.txt for X.npy or X.npy.gz; NULL if memory runs out. */
char *tw_ids_path(tw_pool *pool, const char *path);

#endif
