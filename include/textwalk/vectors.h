/* One vector for each id. */
#ifndef TEXTWALK_VECTORS_H
#define TEXTWALK_VECTORS_H

#include <textwalk/context.h>

/* Never changes once made, so threads may share it. */
typedef struct tw_vectors tw_vectors;

/* Copies `count` distinct ids and their rows of `dimension` finite values. */
TW_API tw_status tw_vectors_new(tw_context *context, const char *const *ids, const float *values,
                                int32_t count, int dimension, tw_vectors **vectors);
TW_API int32_t tw_vectors_count(const tw_vectors *vectors);
TW_API int tw_vectors_dimension(const tw_vectors *vectors);
TW_API const char *tw_vectors_id(const tw_vectors *vectors, int32_t row);
/* The row with that id, or -1. */
TW_API int32_t tw_vectors_find(const tw_vectors *vectors, const char *id);
/* The same, but also finds an id as .vec and .bin files hold it, with _ for white space. */
TW_API tw_status tw_vectors_match(tw_context *context, const tw_vectors *vectors, const char *id,
                                  int32_t *row);
/* Rows follow each other without gaps, so row 0 is also the whole matrix. */
TW_API const float *tw_vectors_row(const tw_vectors *vectors, int32_t row);
TW_API void tw_vectors_free(tw_vectors *vectors);

#endif
