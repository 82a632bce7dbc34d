#include "method/run.h"

tw_status tw_options_settle(tw_context *context, const tw_options *options, tw_options *resolved) {
    /* It measures best with text and without. */
    const char *method = options->method[0] ? options->method : "diffusion";
    return tw_options_resolve(context, options, method, resolved);
}

tw_status tw_predict_memory(tw_context *context, const tw_network *network,
                            const tw_options *options, double *bytes) {
    tw_options resolved;
    TW_MODEL(model);
    TW_TRY(tw_options_settle(context, options, &resolved));
    TW_TRY(tw_model_prepare(context, network, &resolved, NULL, &model));
    *bytes = tw_model_peak_memory(context, model);
    return TW_OK;
}

tw_status tw_train(tw_context *context, const tw_network *network, const tw_options *options,
                   tw_model **model) {
    tw_options resolved;
    TW_MODEL(made);
    TW_TRY(tw_options_settle(context, options, &resolved));
    TW_TRY(tw_model_prepare(context, network, &resolved, NULL, &made));
    TW_TRY(tw_model_learn(context, made, NULL));
    return tw_model_hand_out(&made, model);
}
