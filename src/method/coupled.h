/* One node matrix, trained by the text pass, the walk pass or both: by whichever the method's
 * options describe. */
#ifndef TW_METHOD_COUPLED_H
#define TW_METHOD_COUPLED_H

#include "method/balance.h"
#include "method/sides.h"

typedef struct tw_coupled {
    tw_parameters *nodes;
    tw_text_side text;
    tw_walk_side walks;
    tw_balance balance;
    /* For each node, the factors on its learning rate in the text pass and in the walk pass. */
    float *text_rates;
    float *walk_rates;
} tw_coupled;

/* `chosen` limits the documents and the starts of walks; NULL takes all. */
tw_status tw_coupled_set_up(tw_engine *engine, const tw_embedding *embedding, const bool *chosen,
                            tw_coupled *model);
/* Fills the embedding's vectors and arrays. With a `centre`, it is used instead of the mean. */
tw_status tw_coupled_hand_over(tw_engine *engine, const tw_coupled *model, const float *centre,
                               tw_embedding *embedding);

tw_status tw_coupled_train(tw_context *context, tw_embedding *embedding);
tw_status tw_coupled_update(tw_context *context, const tw_embedding *previous,
                            tw_embedding *embedding);
tw_status tw_coupled_infer(tw_context *context, const tw_embedding *trained,
                           const tw_arrivals *arrivals, float *vectors);
double tw_coupled_memory(const tw_options *options, const tw_workload *workload);

#endif
