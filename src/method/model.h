/* The parts of a trained model. */
#ifndef TW_METHOD_MODEL_H
#define TW_METHOD_MODEL_H

#include <textwalk/model.h>

#include "method/method.h"
#include "network/vectors.h"

struct tw_model {
    tw_network *network;
    tw_embedding embedding; /* its pool owns this struct too */
    tw_vectors vectors;     /* a view of the network's ids and the embedding's values */
};

/* A model with zero vectors, no words and no arrays. It shares the network. */
tw_status tw_model_new(tw_context *context, const tw_network *network, const tw_options *resolved,
                       tw_model **model);

/* Its two steps, for a caller that first works out whether the vectors will fit. */
tw_status tw_model_without_vectors(tw_context *context, const tw_network *network,
                                   const tw_options *resolved, tw_model **model);
tw_status tw_model_add_vectors(tw_context *context, tw_model *model);

/* The options that tw_train would use, with the default method if none is set. */
tw_status tw_options_settle(tw_context *context, const tw_options *options, tw_options *resolved);

#endif
