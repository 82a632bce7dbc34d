/* A first vector for a node that a coupled model has not seen: among the nodes that it links to,
 * and towards those that use its words. Training alone, against rows that no longer move, would
 * fit its few words too closely and leave it unlike the nodes that were trained together. */
#ifndef TW_METHOD_COUPLED_GUESS_H
#define TW_METHOD_COUPLED_GUESS_H

#include "method/coupled.h"

/* The share of the text pass's rate at which a guess from words is then refined. */
#define TW_REFINING_RATE 0.2F

typedef struct tw_guesser {
    int dimension;
    int32_t node_count;
    int32_t word_count;
    const float *nodes;
    const float *centre;
    const float *word_means; /* of the centred vectors of the nodes that use each word */
    float trust;             /* in links, from 0 to 1 */
} tw_guesser;

/* Adds what the guesser needs to an embedding whose vectors are final. */
tw_status tw_guesser_keep(tw_context *context, const tw_coupled *model, tw_embedding *embedding);
tw_status tw_guesser_load(tw_context *context, const tw_embedding *trained, tw_guesser *guesser);

/* Adds the guess to `row`, passing over words and neighbours that the model does not know. Returns
 * whether it knew a word. */
bool tw_guess(const tw_guesser *guesser, const tw_documents *documents, const tw_graph *links,
              int32_t node, float *row);

#endif
