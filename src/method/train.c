#include "method/run.h"

bool tw_has_text(const tw_network *network) {
    const tw_texts *texts = &network->texts;
    for (int32_t node = 0; node < texts->count; node++) {
        if (texts->of[node][0] != '\0') {
            return true;
        }
    }
    return false;
}

tw_status tw_options_for(tw_context *context, const tw_options *options, const tw_network *network,
                         tw_options *resolved) {
    const char *method = options->method;
    if (method[0] == '\0') {
        method = tw_has_text(network) ? "diffusion" : "deepwalk";
    }
    return tw_options_resolve(context, options, method, resolved);
}

tw_status tw_predict_memory(tw_context *context, const tw_network *network,
                            const tw_options *options, double *bytes) {
    tw_options resolved;
    TW_MODEL(model);
    TW_TRY(tw_options_for(context, options, network, &resolved));
    TW_TRY(tw_model_prepare(context, network, &resolved, NULL, &model));
    *bytes = tw_model_peak_memory(context, model);
    return TW_OK;
}

tw_status tw_train(tw_context *context, const tw_network *network, const tw_options *options,
                   tw_model **model) {
    tw_options resolved;
    TW_MODEL(made);
    TW_TRY(tw_options_for(context, options, network, &resolved));
    TW_TRY(tw_model_prepare(context, network, &resolved, NULL, &made));
    TW_TRY(tw_model_learn(context, made, NULL));
    return tw_model_hand_out(&made, model);
}
