/* From the engine's matrices to an embedding's vectors and arrays. In a team every member makes
 * these calls, and the first one gets the results. */
#ifndef TW_METHOD_RESULTS_H
#define TW_METHOD_RESULTS_H

#include "engine/engine.h"
#include "linalg/dense.h"
#include "method/method.h"

/* Adds the matrix to the vectors, from `first_column` on. */
tw_status tw_export_matrix(tw_context *context, const tw_parameters *matrix, int first_column,
                           tw_embedding *embedding);

static inline tw_matrix tw_embedding_vectors(const tw_embedding *embedding) {
    return tw_matrix_of(embedding->vectors, embedding->graph->node_count,
                        embedding->options.dimension);
}

/* These two pass over the rows that are zero: the nodes that nothing was learned about. */
void tw_trained_mean(tw_matrix vectors, float *mean);
void tw_trained_subtract(tw_matrix vectors, const float *mean);

/* Exports the matrix as one of two halves: centred if the options say so, and of unit length. */
tw_status tw_export_half(tw_context *context, const tw_parameters *matrix, int first_column,
                         tw_embedding *embedding);

/* Keeps the matrix as an array of its name. The engine cannot use it afterwards. */
tw_status tw_keep_matrix(tw_engine *engine, tw_parameters *matrix, tw_embedding *embedding);

#endif
