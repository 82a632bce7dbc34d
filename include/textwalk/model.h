/* Training, and what a trained model can do. */
#ifndef TEXTWALK_MODEL_H
#define TEXTWALK_MODEL_H

#include <textwalk/network.h>
#include <textwalk/options.h>
#include <textwalk/vectors.h>

/* Never changes once made, so threads may share it. */
typedef struct tw_model tw_model;

/* Learns one finite vector for every node. The same network and options give the same bytes at
 * any thread count. Labels take no part. The model keeps its own reference to the network.
 * A run that cannot fit in memory is refused before it starts. */
TW_API tw_status tw_train(tw_context *context, const tw_network *network, const tw_options *options,
                          tw_model **model);

/* The peak memory of a process that holds the network and trains on it. Tokenises the text. */
TW_API tw_status tw_predict_memory(tw_context *context, const tw_network *network,
                                   const tw_options *options, double *bytes);

/* Vectors for the nodes of `arrivals` that the model does not know or that bring text, from their
 * words and their links to known nodes. Each depends on that node's own text and links alone.
 * `uninformed`, if not NULL, gets the number of nodes with no known word and no such link; they
 * receive the average vector. */
TW_API tw_status tw_infer(tw_context *context, const tw_model *model, const tw_network *arrivals,
                          tw_vectors **vectors, int32_t *uninformed);

/* The vector of a free text, into `vector`, which has room for the model's dimension. Fails if the
 * text has no word that the model knows. */
TW_API tw_status tw_infer_text(tw_context *context, const tw_model *model, const char *text,
                               float *vector);

/* A new model that has also learned the nodes, words and edges of `additions`, in the same space.
 * Known nodes keep their numbers. */
TW_API tw_status tw_update(tw_context *context, const tw_model *model, const tw_network *additions,
                           tw_model **updated);

/* A vector for each word of the vocabulary, for methods with a text pass. The caller frees them. */
TW_API tw_status tw_model_word_vectors(tw_context *context, const tw_model *model,
                                       tw_vectors **vectors);

/* These results belong to the model. */
TW_API const tw_vectors *tw_model_vectors(const tw_model *model);
TW_API const tw_network *tw_model_network(const tw_model *model);
TW_API const char *tw_model_method(const tw_model *model);
TW_API void tw_model_free(tw_model *model);

#endif
