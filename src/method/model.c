#include "method/run.h"

#include <string.h>

tw_status tw_model_without_vectors(tw_context *context, const tw_network *network,
                                   const tw_options *resolved, tw_model **model) {
    TW_SCRATCH(pool);
    tw_model *made = TW_NEW(&pool, tw_model, 1);
    TW_TRY(tw_pool_check(context, &pool));
    made->network = tw_network_share(network);
    made->embedding =
        (tw_embedding){.options = *resolved, .graph = &network->graph, .texts = &network->texts};
    made->vectors = (tw_vectors){.ids = network->ids, .dimension = resolved->dimension};
    tw_pool_adopt(&made->embedding.pool, &pool);
    *model = made;
    return TW_OK;
}

tw_status tw_model_add_vectors(tw_context *context, tw_model *model) {
    size_t count = (size_t)model->vectors.ids.count * model->vectors.dimension;
    model->vectors.values = model->embedding.vectors = TW_NEW(&model->embedding.pool, float, count);
    return tw_pool_check(context, &model->embedding.pool);
}

tw_status tw_model_new(tw_context *context, const tw_network *network, const tw_options *resolved,
                       tw_model **model) {
    TW_MODEL(made);
    TW_TRY(tw_model_without_vectors(context, network, resolved, &made));
    TW_TRY(tw_model_add_vectors(context, made));
    return tw_model_hand_out(&made, model);
}

tw_status tw_model_word_vectors(tw_context *context, const tw_model *model, tw_vectors **vectors) {
    const tw_embedding *embedding = &model->embedding;
    const char *name = tw_array_find(embedding, "words") ? "words" : "word-outputs";
    const tw_array *array = tw_array_find(embedding, name);
    if (!array || embedding->vocabulary.count == 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "this %s model has no word vectors",
                       tw_model_method(model));
    }
    const float *values = NULL;
    int columns = (int)TW_MIN(array->columns, model->vectors.dimension);
    TW_TRY(tw_array_get(context, embedding, name, embedding->vocabulary.count, columns, &values));
    TW_TRY(tw_vectors_zeros(context, &embedding->vocabulary, columns, vectors));
    memcpy((*vectors)->values, values, array->rows * columns * sizeof(float));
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
