/* Training with a walks file and a checkpoint. */
#include <textwalk/training.h>

#include "io/checkpoint.h"
#include "io/given_walks.h"
#include "method/run.h"
#include "method/sides.h"

#include <string.h>
#include <xxhash.h>

static tw_status fingerprint(tw_context *context, const tw_embedding *embedding, uint64_t *hash) {
    TW_SCRATCH(scratch);
    const char *options = tw_options_describe(&scratch, &embedding->options);
    TW_TRY(tw_pool_check(context, &scratch));
    const tw_graph *graph = embedding->graph;
    const tw_documents *documents = &embedding->documents;
    size_t offsets = ((size_t)graph->node_count + 1) * sizeof(int64_t);
    const struct {
        const void *bytes;
        size_t size;
    } parts[] = {{PACKAGE_VERSION, sizeof PACKAGE_VERSION},
                 {options, strlen(options)},
                 {graph->offsets, offsets},
                 {graph->targets, tw_arc_count(graph) * sizeof(int32_t)},
                 {graph->weights, graph->weights ? tw_arc_count(graph) * sizeof(float) : 0},
                 {documents->offsets, offsets},
                 {documents->words, documents->offsets[documents->count] * sizeof(int32_t)}};
    for (size_t i = 0; i < TW_LENGTH(parts); i++) {
        *hash = XXH3_64bits_withSeed(parts[i].bytes, parts[i].size, *hash);
    }
    return TW_OK;
}

static bool has_text(const tw_network *network) {
    for (int32_t node = 0; node < network->texts.count; node++) {
        if (network->texts.of[node][0] != '\0') {
            return true;
        }
    }
    return false;
}

static tw_status options_for_given_walks(tw_context *context, const tw_options *options,
                                         const tw_network *network, tw_options *resolved) {
    const char *method = network && has_text(network) ? "fused" : "deepwalk";
    TW_TRY(tw_options_resolve(context, options, options->method[0] ? options->method : method,
                              resolved));
    if (!tw_method_takes(resolved->method, "walks") || resolved->walk != TW_PLAIN_WALK) {
        return TW_FAIL(context, TW_BAD_ARGUMENT,
                       "--walks-file goes with deepwalk, fused or concat, and no kind of walk");
    }
    for (const tw_option *option = tw_options_table(); option->name; option++) {
        if (tw_options_given(options, option->name) &&
            tw_list_mentions(TW_WALK_OPTIONS, option->name)) {
            return TW_FAIL(context, TW_BAD_ARGUMENT, "--%s has no effect with --walks-file",
                           option->name);
        }
    }
    return TW_OK;
}

tw_status tw_train_with(tw_context *context, const tw_network *network, const tw_options *options,
                        const tw_training *training, tw_model **model) {
    TW_GIVEN_WALKS(given);
    TW_MODEL(made);
    tw_options resolved;
    if (training->walks_file) {
        TW_TRY(options_for_given_walks(context, options, network, &resolved));
        TW_TRY(tw_given_walks_read(context, training->walks_file, network, &given));
        network = given.network;
    } else if (!network) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "training needs a network or a walks file");
    } else {
        TW_TRY(tw_options_settle(context, options, &resolved));
    }
    TW_TRY(tw_model_prepare(context, network, &resolved, NULL, &made));
    tw_embedding *embedding = &made->embedding;
    tw_checkpoint checkpoint = {.training = training, .fingerprint = given.fingerprint};
    tw_checkpointer checkpointer = tw_checkpointer_for(&checkpoint);
    if (training->checkpoint) {
        TW_TRY(fingerprint(context, embedding, &checkpoint.fingerprint));
        embedding->checkpointer = &checkpointer;
    }
    embedding->given_walks = training->walks_file ? &given.store : NULL;
    embedding->vectors_only = training->vectors_only;
    TW_TRY(tw_model_learn(context, made, NULL));
    return tw_model_hand_out(&made, model);
}
