#include "method/coupled_guess.h"

#include "linalg/dense.h"

#include <math.h>

tw_status tw_guesser_keep(tw_context *context, const tw_coupled *model, tw_embedding *embedding) {
    const tw_documents *documents = &embedding->documents;
    int dimension = embedding->options.dimension;
    tw_matrix means = tw_matrix_of(NULL, embedding->vocabulary.count, dimension);
    float *trust = NULL;
    TW_TRY(tw_array_add(context, embedding, "trust", 1, 1, &trust));
    TW_TRY(tw_array_add(context, embedding, "word-means", means.rows, dimension, &means.values));
    *trust = model->walks.outputs ? model->balance.walks : 0;
    for (int32_t node = 0; node < documents->count; node++) {
        for (int64_t at = documents->offsets[node]; at < documents->offsets[node + 1]; at++) {
            /* The two extra counts draw a rare word's mean towards zero. */
            int32_t word = documents->words[at];
            tw_add_scaled(tw_row(means, word), 1 / (model->text.word_counts[word] + 2),
                          embedding->vectors + (size_t)node * dimension, dimension);
        }
    }
    return TW_OK;
}

tw_status tw_guesser_load(tw_context *context, const tw_embedding *trained, tw_guesser *guesser) {
    int dimension = trained->options.dimension;
    const float *trust = NULL;
    *guesser = (tw_guesser){.dimension = dimension,
                            .node_count = trained->graph->node_count,
                            .word_count = trained->vocabulary.count};
    TW_TRY(
        tw_array_get(context, trained, "nodes", guesser->node_count, dimension, &guesser->nodes));
    TW_TRY(tw_array_get(context, trained, "centre", 1, dimension, &guesser->centre));
    TW_TRY(tw_array_get(context, trained, "word-means", guesser->word_count, dimension,
                        &guesser->word_means));
    TW_TRY(tw_array_get(context, trained, "trust", 1, 1, &trust));
    guesser->trust = *trust;
    return TW_OK;
}

bool tw_guess(const tw_guesser *guesser, const tw_documents *documents, const tw_graph *links,
              int32_t node, float *row) {
    const float word_share = 0.6F;
    int dimension = guesser->dimension;
    float words = 0;
    double strength = 0;
    for (int64_t at = documents->offsets[node]; at < documents->offsets[node + 1]; at++) {
        words += documents->words[at] < guesser->word_count ? 1 : 0;
    }
    for (int64_t arc = links->offsets[node]; arc < links->offsets[node + 1]; arc++) {
        strength += links->targets[arc] < guesser->node_count ? tw_arc_weight(links, arc) : 0;
    }
    /* Links that the model has no faith in still count where there are no words. */
    float trust = strength == 0 ? 0 : words == 0 ? 1 : guesser->trust;
    tw_add_scaled(row, words > 0 ? 1 - trust : 0, guesser->centre, dimension);
    for (int64_t at = documents->offsets[node]; at < documents->offsets[node + 1]; at++) {
        if (documents->words[at] < guesser->word_count) {
            tw_add_scaled(row, word_share / sqrtf(words),
                          guesser->word_means + (size_t)documents->words[at] * dimension,
                          dimension);
        }
    }
    for (int64_t arc = links->offsets[node]; arc < links->offsets[node + 1]; arc++) {
        if (links->targets[arc] < guesser->node_count) {
            tw_add_scaled(row, (float)(trust * tw_arc_weight(links, arc) / strength),
                          guesser->nodes + (size_t)links->targets[arc] * dimension, dimension);
        }
    }
    return words > 0;
}
