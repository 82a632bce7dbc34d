/* What comes before and after any method's own work. */
#ifndef TW_METHOD_RUN_H
#define TW_METHOD_RUN_H

#include "method/model.h"

/* A model without vectors yet, but with the texts tokenised on top of `vocabulary` (or NULL).
 * The caller frees it even after a failure. */
tw_status tw_model_prepare(tw_context *context, const tw_network *network,
                           const tw_options *resolved, const tw_names *vocabulary,
                           tw_model **model);

/* The peak memory of a process that trains a prepared model. */
double tw_model_peak_memory(const tw_context *context, const tw_model *model);

/* Runs the method on a prepared model: its `update` if there is a previous one, or else `train`. */
tw_status tw_model_learn(tw_context *context, tw_model *model, const tw_embedding *previous);

/* Gives each zero row of `rows` the mean of the embedding's other rows. `filled` may be NULL. */
tw_status tw_fill_empty_rows(tw_context *context, const tw_embedding *embedding, float *rows,
                             int32_t count, int32_t *filled);

static inline void tw_model_cleanup(tw_model **model) {
    tw_model_free(*model);
}

/* Declares a model that is freed when it goes out of scope, unless it was handed out. */
#define TW_MODEL(name) __attribute__((cleanup(tw_model_cleanup))) tw_model *name = NULL

static inline tw_status tw_model_hand_out(tw_model **made, tw_model **model) {
    *model = *made;
    *made = NULL;
    return TW_OK;
}

#endif
