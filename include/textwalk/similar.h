/* Nearest vectors by cosine. */
#ifndef TEXTWALK_SIMILAR_H
#define TEXTWALK_SIMILAR_H

#include <textwalk/vectors.h>

typedef struct tw_hit {
    int32_t row; /* -1 where there were fewer rows than hits asked for */
    float score; /* the cosine; 0 if either vector is zero */
} tw_hit;

/* Each search writes `top` hits a query, best first and ties by row, to `hits`, which the caller
 * provides. It takes memory for one copy of the vectors. */

/* The other rows nearest to each of `rows`. Exact, in time count × rows × dimension. */
TW_API tw_status tw_similar_to_rows(tw_context *context, const tw_vectors *vectors,
                                    const int32_t *rows, int32_t count, int top, tw_hit *hits);

/* The rows nearest to `vector`, which has the same dimension. Exact. */
TW_API tw_status tw_similar_to_vector(tw_context *context, const tw_vectors *vectors,
                                      const float *vector, int top, tw_hit *hits);

/* The other rows nearest to every row. Unless `exact`, a large set is searched approximately, in
 * time rows^1.5 × dimension: scores are still true, but a few neighbours are missed. */
TW_API tw_status tw_similar_all(tw_context *context, const tw_vectors *vectors, int top, bool exact,
                                tw_hit *hits);
/* Whether that search would be approximate. */
TW_API bool tw_similar_all_approximates(int32_t rows, int top);

/* Like tw_vectors_match, but an unknown id fails with the closest spellings in the message. */
TW_API tw_status tw_vectors_lookup(tw_context *context, const tw_vectors *vectors, const char *id,
                                   int32_t *row);
/* The same for a file with one id a line, in UTF-8 unless `encoding` names another. An id listed
 * twice counts once, so `rows` needs room for one entry a vector. */
TW_API tw_status tw_vectors_lookup_file(tw_context *context, const tw_vectors *vectors,
                                        const char *path, const char *encoding, int32_t *rows,
                                        int32_t *count);

#endif
