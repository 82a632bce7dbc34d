/* The parts of a set of vectors. */
#ifndef TW_NETWORK_VECTORS_H
#define TW_NETWORK_VECTORS_H

#include <textwalk/vectors.h>

#include "base/names.h"

struct tw_vectors {
    tw_pool pool; /* owns this struct too; empty in a view that borrows its parts */
    tw_names ids;
    int dimension;
    float *values;
};

/* Vectors of zeros for a copy of `ids`. */
tw_status tw_vectors_zeros(tw_context *context, const tw_names *ids, int dimension,
                           tw_vectors **vectors);

/* Copies an id as .vec and .bin hold it, with _ for each white space, and returns the copy's
 * length. The copy is never longer, and gets no NUL. */
size_t tw_without_spaces(const char *id, char *copy);

#endif
