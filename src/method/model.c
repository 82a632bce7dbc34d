#include "method/model.h"

tw_status tw_model_new(tw_context *context, const tw_network *network, const tw_options *resolved,
                       tw_model **model) {
    TW_SCRATCH(pool);
    tw_model *made = TW_NEW(&pool, tw_model, 1);
    float *values = TW_NEW(&pool, float, (size_t)network->ids.count * resolved->dimension);
    TW_TRY(tw_pool_check(context, &pool));
    made->network = tw_network_share(network);
    made->embedding = (tw_embedding){.options = *resolved,
                                     .graph = &network->graph,
                                     .texts = &network->texts,
                                     .vectors = values};
    made->vectors =
        (tw_vectors){.ids = network->ids, .dimension = resolved->dimension, .values = values};
    tw_pool_adopt(&made->embedding.pool, &pool);
    *model = made;
    return TW_OK;
}

const tw_vectors *tw_model_vectors(const tw_model *model) {
    return &model->vectors;
}

const tw_network *tw_model_network(const tw_model *model) {
    return model->network;
}

const char *tw_model_method(const tw_model *model) {
    return model->embedding.options.method;
}

void tw_model_free(tw_model *model) {
    if (model) {
        tw_network_free(model->network);
        tw_pool_free(&model->embedding.pool);
    }
}
