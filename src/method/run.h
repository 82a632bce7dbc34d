/* What comes before and after any method's own work. */
#ifndef TW_METHOD_RUN_H
#define TW_METHOD_RUN_H

#include "method/method.h"

/* Tokenises the texts, and checks that the method has what it needs. */
tw_status tw_embedding_prepare(tw_context *context, tw_embedding *embedding);

/* Checks that the vectors are finite, and fills in the rows that were left at zero. */
tw_status tw_embedding_finish(tw_context *context, tw_embedding *embedding);

/* Gives each zero row of `rows` the mean of the embedding's other rows. `filled` may be NULL. */
tw_status tw_fill_empty_rows(tw_context *context, const tw_embedding *embedding, float *rows,
                             int32_t count, int32_t *filled);

#endif
