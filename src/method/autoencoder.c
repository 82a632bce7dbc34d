#include "method/autoencoder.h"

#include "base/parallel.h"
#include "base/random.h"

#include <math.h>
#include <string.h>

enum { TILE = 32 };

/* x / √(1 + x²) has the shape of tanh, and compiles to vector instructions. */
TW_VECTORIZED static void activate(tw_matrix tile) {
    size_t count = (size_t)tile.rows * tile.columns;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        tile.values[i] /= sqrtf(1 + tile.values[i] * tile.values[i]);
    }
}

TW_VECTORIZED static void through_activation(tw_matrix errors, tw_matrix outputs) {
    size_t count = (size_t)errors.rows * errors.columns;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        float rest = fabsf(1 - outputs.values[i] * outputs.values[i]);
        errors.values[i] *= rest * sqrtf(rest);
    }
}

/* A node's own entry equals its strongest edge, so that two linked nodes share columns. */
static void fill_row(const tw_graph *graph, int32_t node, tw_sparse *rows) {
    int64_t start = rows->offsets[node];
    int64_t end = rows->offsets[node + 1] = graph->offsets[node + 1] + node + 1;
    float strongest = 0;
    for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
        strongest = TW_MAX(strongest, tw_arc_weight(graph, arc));
    }
    int64_t own = start;
    for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
        bool before = graph->targets[arc] < node;
        int64_t entry = arc + node + !before;
        rows->indices[entry] = graph->targets[arc];
        rows->values[entry] = tw_arc_weight(graph, arc) / strongest;
        own += before;
    }
    rows->indices[own] = node;
    rows->values[own] = 1;
    tw_normalise(rows->values + start, (int)(end - start));
}

tw_status tw_autoencoder_start(tw_context *context, tw_pool *pool, tw_autoencoder *net, int hidden,
                               uint64_t seed) {
    int32_t count = net->graph->node_count;
    int dimension = net->codes.columns;
    float glorot = sqrtf(6 / (float)(hidden + dimension));
    const float ranges[TW_LAYER_COUNT] = {0.1F, glorot, glorot, 0.01F};
    net->rows = tw_sparse_new(pool, count, count, tw_arc_count(net->graph) + count);
    for (int layer = 0; layer < TW_LAYER_COUNT; layer++) {
        bool inner = layer == TW_CODE_LAYER || layer == TW_DECODE_LAYER;
        tw_matrix weights = tw_matrix_new(pool, inner ? dimension : count, hidden);
        TW_TRY(tw_pool_check(context, pool));
        tw_random random = tw_random_stream(seed, layer);
        for (size_t i = 0; i < (size_t)weights.rows * hidden; i++) {
            weights.values[i] = ranges[layer] * (float)(2 * tw_random_unit(&random) - 1);
        }
        net->layers[layer] = weights;
    }
    for (int32_t node = 0; node < count; node++) {
        fill_row(net->graph, node, &net->rows);
    }
    return TW_OK;
}

static void encode(const tw_autoencoder *net, const int32_t *nodes, tw_matrix hidden,
                   tw_matrix codes) {
    for (int32_t i = 0; i < hidden.rows; i++) {
        tw_sparse_row_times(&net->rows, nodes[i], net->layers[TW_INPUT_LAYER], tw_row(hidden, i));
    }
    activate(hidden);
    tw_gemm(TW_ABT, 1, hidden, net->layers[TW_CODE_LAYER], 0, codes);
    activate(codes);
}

typedef struct encoding {
    const tw_autoencoder *net;
    tw_matrix hidden; /* a tile for each worker */
} encoding;

static void encode_tile(void *state, size_t begin, size_t end, int worker) {
    const encoding *job = state;
    const tw_autoencoder *net = job->net;
    int32_t nodes[TILE] = {0};
    for (size_t node = begin; node < end; node++) {
        nodes[node - begin] = (int32_t)node;
    }
    size_t first = (size_t)worker * TILE;
    encode(net, nodes, tw_rows(job->hidden, first, first + end - begin),
           tw_rows(net->codes, begin, end));
    for (size_t node = begin; node < end; node++) {
        if (tw_degree(net->graph, (int32_t)node) == 0) {
            memset(tw_row(net->codes, node), 0, net->codes.columns * sizeof(float));
        }
    }
}

tw_status tw_autoencoder_encode(tw_context *context, const tw_autoencoder *net) {
    TW_SCRATCH(scratch);
    encoding job = {net, tw_matrix_new(&scratch, tw_worker_count(context) * TILE,
                                       net->layers[TW_INPUT_LAYER].columns)};
    TW_TRY(tw_pool_check(context, &scratch));
    tw_parallel_for(context, net->codes.rows, TILE, encode_tile, &job);
    return TW_OK;
}

tw_status tw_autoencoder_batch_new(tw_context *context, tw_pool *pool, const tw_autoencoder *net,
                                   int32_t capacity, int32_t sampled, tw_autoencoder_batch *batch) {
    int32_t count = net->graph->node_count;
    int hidden = net->layers[TW_INPUT_LAYER].columns;
    int dimension = net->codes.columns;
    *batch = (tw_autoencoder_batch){.columns = TW_NEW(pool, int32_t, count),
                                    .sampled = sampled,
                                    .place_of = TW_NEW(pool, int32_t, count),
                                    .first_entry = TW_NEW(pool, int64_t, count),
                                    .entry_offsets = TW_NEW(pool, int64_t, capacity + 1),
                                    .sampled_rows = tw_matrix_new(pool, sampled, hidden),
                                    .losses = TW_NEW(pool, float, capacity)};
    const int widths[TW_LAYER_COUNT] = {hidden, dimension, hidden, sampled};
    const int gradient_rows[TW_LAYER_COUNT] = {0, dimension, dimension, sampled};
    for (int layer = 0; layer < TW_LAYER_COUNT; layer++) {
        batch->outputs[layer] = tw_matrix_new(pool, capacity, widths[layer]);
        batch->errors[layer] = tw_matrix_new(pool, capacity, widths[layer]);
        batch->gradients[layer] = tw_matrix_new(pool, gradient_rows[layer], hidden);
    }
    TW_TRY(tw_pool_check(context, pool));
    memset(batch->place_of, -1, count * sizeof *batch->place_of);
    return TW_OK;
}

static int32_t place_column(tw_autoencoder_batch *batch, int32_t column) {
    if (batch->place_of[column] < 0) {
        batch->columns[batch->column_count] = column;
        batch->first_entry[batch->column_count] = -1;
        batch->place_of[column] = batch->column_count++;
    }
    return batch->place_of[column];
}

/* Threads the batch's entries by column, so that one thread can sum each row's gradient. */
static bool index_columns(tw_pool *pool, const tw_autoencoder *net, const int32_t *sample,
                          tw_autoencoder_batch *batch) {
    while (batch->column_count > 0) {
        batch->place_of[batch->columns[--batch->column_count]] = -1;
    }
    for (int32_t i = 0; i < batch->sampled; i++) {
        place_column(batch, sample[i]);
        memcpy(tw_row(batch->sampled_rows, i), tw_row(net->layers[TW_OUTPUT_LAYER], sample[i]),
               batch->sampled_rows.columns * sizeof(float));
    }
    int64_t used = 0;
    for (int32_t member = 0; member < batch->size; member++) {
        const int64_t *range = net->rows.offsets + batch->nodes[member];
        if (!TW_RESERVE(pool, batch->entries, batch->entry_capacity, used + range[1] - range[0])) {
            return false;
        }
        for (int64_t i = range[0]; i < range[1]; i++) {
            int64_t *first = &batch->first_entry[place_column(batch, net->rows.indices[i])];
            batch->entries[used] = (tw_batch_entry){member, net->rows.values[i], 0, *first};
            *first = used++;
        }
        batch->entry_offsets[member + 1] = used;
    }
    return true;
}

/* Half the squared errors of one rebuilt row: every non-zero entry, and the sampled zeros. */
static float reconstruction_loss(const tw_autoencoder *net, tw_autoencoder_batch *batch,
                                 int32_t member) {
    tw_matrix weights = net->layers[TW_OUTPUT_LAYER];
    const float *hidden = tw_row(batch->outputs[TW_DECODE_LAYER], member);
    float *hidden_error = tw_row(batch->errors[TW_DECODE_LAYER], member);
    float *zeros = tw_row(batch->outputs[TW_OUTPUT_LAYER], member);
    tw_batch_entry *entries = batch->entries + batch->entry_offsets[member];
    int64_t count = batch->entry_offsets[member + 1] - batch->entry_offsets[member];
    const int32_t *columns = net->rows.indices + net->rows.offsets[batch->nodes[member]];
    float largest = 0;
    for (int64_t i = 0; i < count; i++) {
        largest = TW_MAX(largest, entries[i].input);
    }
    float loss = 0;
    memset(hidden_error, 0, weights.columns * sizeof(float));
    for (int64_t i = 0; i < count; i++) {
        const float *row = tw_row(weights, columns[i]);
        float miss = tw_dot(hidden, row, weights.columns) - entries[i].input / largest;
        entries[i].error = net->beta * net->beta * miss;
        loss += entries[i].error * miss;
        tw_add_scaled(hidden_error, entries[i].error, row, weights.columns);
        if (batch->place_of[columns[i]] < batch->sampled) {
            zeros[batch->place_of[columns[i]]] = 0;
        }
    }
    float *zero_errors = tw_row(batch->errors[TW_OUTPUT_LAYER], member);
    memcpy(zero_errors, zeros, batch->sampled * sizeof(float));
    tw_scale(zero_errors, net->zero_weight, batch->sampled);
    return (loss + tw_dot(zeros, zero_errors, batch->sampled)) / 2;
}

/* Half of α Σ w ‖y − y′‖² over a node's edges. The other ends get their share in their own batch.
 */
TW_VECTORIZED static float neighbour_loss(const tw_autoencoder *net, int32_t node,
                                          const float *code, float *error) {
    const tw_graph *graph = net->graph;
    int dimension = net->codes.columns;
    float loss = 0;
    for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
        const float *other = tw_row(net->codes, graph->targets[arc]);
        float pull = net->pull * tw_arc_weight(graph, arc);
#pragma omp simd reduction(+ : loss)
        for (int column = 0; column < dimension; column++) {
            float gap = code[column] - other[column];
            error[column] += pull * gap;
            loss += pull * gap * gap;
        }
    }
    return loss / 2;
}

typedef struct pass {
    const tw_autoencoder *net;
    tw_autoencoder_batch *batch;
} pass;

static void pass_tile(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const tw_autoencoder *net = ((pass *)state)->net;
    tw_autoencoder_batch *batch = ((pass *)state)->batch;
    tw_matrix outputs[TW_LAYER_COUNT];
    tw_matrix errors[TW_LAYER_COUNT];
    for (int layer = 0; layer < TW_LAYER_COUNT; layer++) {
        outputs[layer] = tw_rows(batch->outputs[layer], begin, end);
        errors[layer] = tw_rows(batch->errors[layer], begin, end);
    }
    tw_matrix hidden = outputs[TW_DECODE_LAYER];
    encode(net, batch->nodes + begin, outputs[TW_INPUT_LAYER], outputs[TW_CODE_LAYER]);
    tw_gemm(TW_AB, 1, outputs[TW_CODE_LAYER], net->layers[TW_DECODE_LAYER], 0, hidden);
    activate(hidden);
    for (int32_t i = 0; i < hidden.rows; i++) {
        tw_row(hidden, i)[0] = 1; /* so that column 0 of the output layer is its bias */
    }
    tw_gemm(TW_ABT, 1, hidden, batch->sampled_rows, 0, outputs[TW_OUTPUT_LAYER]);
    for (size_t member = begin; member < end; member++) {
        batch->losses[member] = reconstruction_loss(net, batch, (int32_t)member);
    }

    tw_gemm(TW_AB, 1, errors[TW_OUTPUT_LAYER], batch->sampled_rows, 1, errors[TW_DECODE_LAYER]);
    through_activation(errors[TW_DECODE_LAYER], hidden);
    tw_gemm(TW_ABT, 1, errors[TW_DECODE_LAYER], net->layers[TW_DECODE_LAYER], 0,
            errors[TW_CODE_LAYER]);
    for (size_t member = begin; member < end; member++) {
        batch->losses[member] +=
            neighbour_loss(net, batch->nodes[member], tw_row(batch->outputs[TW_CODE_LAYER], member),
                           tw_row(batch->errors[TW_CODE_LAYER], member));
    }
    through_activation(errors[TW_CODE_LAYER], outputs[TW_CODE_LAYER]);
    tw_gemm(TW_AB, 1, errors[TW_CODE_LAYER], net->layers[TW_CODE_LAYER], 0, errors[TW_INPUT_LAYER]);
    through_activation(errors[TW_INPUT_LAYER], outputs[TW_INPUT_LAYER]);
}

/* Sums over the batch, for some columns of the hidden layers. */
static void sum_gradients(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const tw_autoencoder_batch *batch = state;
    const tw_matrix factors[TW_LAYER_COUNT][2] = {
        [TW_CODE_LAYER] = {batch->errors[TW_CODE_LAYER], batch->outputs[TW_INPUT_LAYER]},
        [TW_DECODE_LAYER] = {batch->outputs[TW_CODE_LAYER], batch->errors[TW_DECODE_LAYER]},
        [TW_OUTPUT_LAYER] = {batch->errors[TW_OUTPUT_LAYER], batch->outputs[TW_DECODE_LAYER]}};
    for (int layer = TW_CODE_LAYER; layer < TW_LAYER_COUNT; layer++) {
        tw_gemm(TW_ATB, 1, tw_rows(factors[layer][0], 0, batch->size),
                tw_columns(tw_rows(factors[layer][1], 0, batch->size), begin, end), 0,
                tw_columns(batch->gradients[layer], begin, end));
    }
}

tw_status tw_autoencoder_pass(tw_context *context, tw_pool *pool, const tw_autoencoder *net,
                              const int32_t *nodes, int32_t size, const int32_t *sample,
                              tw_autoencoder_batch *batch) {
    batch->nodes = nodes;
    batch->size = size;
    if (!index_columns(pool, net, sample, batch)) {
        return tw_out_of_memory(context);
    }
    tw_parallel_for(context, size, TILE, pass_tile, &(pass){net, batch});
    tw_parallel_for(context, batch->sampled_rows.columns, TILE, sum_gradients, batch);
    return TW_OK;
}

bool tw_autoencoder_gradient(const tw_autoencoder_batch *batch, tw_layer layer, int32_t place,
                             float *gradient) {
    tw_matrix summed = batch->gradients[layer];
    bool touched = place < summed.rows;
    if (touched) {
        memcpy(gradient, tw_row(summed, place), summed.columns * sizeof(float));
    } else {
        memset(gradient, 0, summed.columns * sizeof(float));
    }
    if (layer == TW_CODE_LAYER || layer == TW_DECODE_LAYER) {
        return true;
    }
    bool input = layer == TW_INPUT_LAYER;
    tw_matrix terms = input ? batch->errors[TW_INPUT_LAYER] : batch->outputs[TW_DECODE_LAYER];
    for (int64_t i = batch->first_entry[place]; i >= 0; i = batch->entries[i].next) {
        const tw_batch_entry *entry = &batch->entries[i];
        tw_add_scaled(gradient, input ? entry->input : entry->error, tw_row(terms, entry->member),
                      terms.columns);
        touched = true;
    }
    return touched;
}
