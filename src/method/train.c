#include "method/model.h"
#include "method/run.h"

#include <string.h>

static bool has_text(const tw_texts *texts) {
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
        method = has_text(&network->texts) ? "diffusion" : "deepwalk";
    }
    return tw_options_resolve(context, options, method, resolved);
}

static tw_status learn(tw_context *context, tw_embedding *embedding) {
    const tw_method *method = tw_method_find(embedding->options.method);
    TW_TRY(tw_embedding_prepare(context, embedding));
    TW_TRY(method->train(context, embedding));
    return tw_embedding_finish(context, embedding);
}

tw_status tw_train(tw_context *context, const tw_network *network, const tw_options *options,
                   tw_model **model) {
    tw_options resolved;
    tw_model *made = NULL;
    TW_TRY(tw_options_for(context, options, network, &resolved));
    TW_TRY(tw_model_new(context, network, &resolved, &made));
    tw_status status = learn(context, &made->embedding);
    if (status == TW_OK) {
        *model = made;
    } else {
        tw_model_free(made);
    }
    return status;
}
