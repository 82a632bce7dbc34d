#include "method/run.h"

#include "base/machine.h"
#include "base/parallel.h"
#include "linalg/dense.h"

#include <math.h>
#include <string.h>

static tw_status read_documents(tw_context *context, tw_embedding *embedding) {
    if (tw_method_takes(embedding->options.method, "min-count")) {
        tw_text_settings settings = tw_options_text(&embedding->options);
        return tw_documents_learn(context, &embedding->pool, embedding->texts, &settings,
                                  &embedding->vocabulary, &embedding->documents);
    }
    int32_t count = embedding->graph->node_count;
    embedding->documents = (tw_documents){
        .count = count, .offsets = TW_NEW(&embedding->pool, int64_t, (size_t)count + 1)};
    return tw_pool_check(context, &embedding->pool);
}

tw_status tw_model_prepare(tw_context *context, const tw_network *network,
                           const tw_options *resolved, const tw_names *vocabulary,
                           tw_model **model) {
    TW_TRY(tw_model_without_vectors(context, network, resolved, model));
    tw_embedding *embedding = &(*model)->embedding;
    if (vocabulary && !tw_names_add_all(&embedding->pool, &embedding->vocabulary, vocabulary)) {
        return tw_out_of_memory(context);
    }
    return read_documents(context, embedding);
}

double tw_model_peak_memory(const tw_context *context, const tw_model *model) {
    const double program = 24e6;
    const double bytes_per_name = 56; /* its slots, and its offsets in each part */
    const tw_embedding *embedding = &model->embedding;
    const tw_network *network = model->network;
    int32_t count = network->ids.count;
    tw_workload workload = {.nodes = count,
                            .arcs = (double)tw_arc_count(&network->graph),
                            .words = embedding->vocabulary.count,
                            .tokens = (double)embedding->documents.offsets[count],
                            .weighted = network->graph.weights != NULL,
                            .directed = network->graph.directed,
                            .threads = tw_worker_count(context),
                            .processes = tw_team_size(context)};
    double inputs = (double)network->ids.starts[count] +
                    (workload.nodes + workload.words) * bytes_per_name +
                    workload.arcs * (workload.weighted ? 8 : 4) + workload.tokens * 4;
    for (int32_t node = 0; node < count; node++) {
        inputs += (double)strlen(network->texts.of[node]);
    }
    return program + inputs +
           tw_method_find(embedding->options.method)->memory(&embedding->options, &workload);
}

static tw_status check_feasible(tw_context *context, const tw_method *method,
                                const tw_model *model) {
    const tw_embedding *embedding = &model->embedding;
    if (method->needs_edges && tw_arc_count(embedding->graph) == 0 && !embedding->given_walks) {
        return TW_FAIL(context, TW_BAD_INPUT, "%s learns from edges, and this network has none",
                       method->name);
    }
    if (tw_team_size(context) > 1 && !method->splits_columns) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "%s runs in one process; start it without mpirun",
                       method->name);
    }
    const double gibibyte = 1 << 30;
    double needed = tw_model_peak_memory(context, model) / gibibyte;
    double limit = tw_memory_limit() / gibibyte;
    if (needed > limit) {
        return TW_FAIL(context, TW_NO_MEMORY,
                       "this run needs %.2f GiB of memory, and only %.2f GiB can be had; "
                       "try a lower --dimension",
                       needed, limit);
    }
    return TW_OK;
}

tw_status tw_model_learn(tw_context *context, tw_model *model, const tw_embedding *previous) {
    tw_embedding *embedding = &model->embedding;
    const tw_method *method = tw_method_find(embedding->options.method);
    TW_TRY(check_feasible(context, method, model));
    TW_TRY(tw_model_add_vectors(context, model));
    TW_TRY(previous ? method->update(context, previous, embedding)
                    : method->train(context, embedding));
    tw_pool_release(&embedding->pool, embedding->documents.offsets);
    tw_pool_release(&embedding->pool, embedding->documents.words);
    embedding->documents = (tw_documents){0};
    embedding->given_walks = NULL;
    embedding->checkpointer = NULL;
    int32_t rows = tw_is_leader(context) ? embedding->graph->node_count : 0;
    return tw_fill_empty_rows(context, embedding, embedding->vectors, rows, NULL);
}

/* Of unit rows, so that long vectors do not decide it; never zero itself. */
static void average_vector(const tw_embedding *embedding, float *average) {
    int dimension = embedding->options.dimension;
    int32_t count = embedding->graph->node_count;
    for (int32_t node = 0; node < count; node++) {
        const float *row = embedding->vectors + (size_t)node * dimension;
        float length = sqrtf(tw_dot(row, row, dimension));
        tw_add_scaled(average, length > 0 ? 1 / (length * (float)count) : 0, row, dimension);
    }
    if (tw_dot(average, average, dimension) < 1e-12F) {
        average[0] = 1e-3F;
    }
}

tw_status tw_fill_empty_rows(tw_context *context, const tw_embedding *embedding, float *rows,
                             int32_t count, int32_t *filled) {
    TW_SCRATCH(scratch);
    int dimension = embedding->options.dimension;
    float *average = TW_NEW(&scratch, float, dimension);
    TW_TRY(tw_pool_check(context, &scratch));
    int32_t empty = 0;
    for (int32_t i = 0; i < count; i++) {
        float *row = rows + (size_t)i * dimension;
        float size = tw_dot(row, row, dimension);
        if (!isfinite(size)) {
            return TW_FAIL(context, TW_NUMERIC_FAILURE, "training diverged%s",
                           tw_method_takes(embedding->options.method, "learning-rate")
                               ? "; try a lower --learning-rate"
                               : "");
        }
        if (size == 0) {
            if (empty++ == 0) {
                average_vector(embedding, average);
            }
            memcpy(row, average, dimension * sizeof *row);
        }
    }
    if (filled) {
        *filled = empty;
    }
    return TW_OK;
}
