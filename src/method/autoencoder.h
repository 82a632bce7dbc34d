/* SDNE's network: adjacency row → hidden layer → code → hidden layer → adjacency row.
 * This file finds the loss and its gradients for a batch of rows; sdne.c takes the steps. */
#ifndef TW_METHOD_AUTOENCODER_H
#define TW_METHOD_AUTOENCODER_H

#include "linalg/sparse.h"
#include "network/graph.h"

/* The outer layers have a row for each node, the inner ones a row for each column of the code. */
typedef enum tw_layer { TW_INPUT_LAYER, TW_CODE_LAYER, TW_DECODE_LAYER, TW_OUTPUT_LAYER } tw_layer;
enum { TW_LAYER_COUNT = 4 };

typedef struct tw_autoencoder {
    const tw_graph *graph; /* undirected */
    tw_sparse rows;        /* its rows, each with an entry for the node itself, at length 1 */
    tw_matrix layers[TW_LAYER_COUNT];
    tw_matrix codes; /* each node's latest code, towards which its neighbours are pulled */
    float pull;      /* α, per unit of edge weight */
    float beta;
    float zero_weight; /* how many zeros of a row each sampled one stands for */
} tw_autoencoder;

/* One entry of a batch's rows, in the list of its column. */
typedef struct tw_batch_entry {
    int32_t member;
    float input;
    float error;
    int64_t next; /* -1 at the end */
} tw_batch_entry;

typedef struct tw_autoencoder_batch {
    const int32_t *nodes;
    int32_t size;
    /* The first `sampled` columns are those whose zeros count. Then come the others in which a
     * member has an entry. */
    int32_t *columns;
    int32_t sampled;
    int32_t column_count;
    int32_t *place_of;    /* for each node, its place in `columns`, or -1 */
    int64_t *first_entry; /* for each place */
    tw_batch_entry *entries;
    size_t entry_capacity;
    int64_t *entry_offsets; /* for each member */
    tw_matrix sampled_rows; /* of the output layer */
    /* What each layer gives, and the loss's gradient before its activation. The output layer has
     * only the sampled columns here. */
    tw_matrix outputs[TW_LAYER_COUNT], errors[TW_LAYER_COUNT];
    /* Whole for the inner layers; the sampled zeros' part for the output layer. */
    tw_matrix gradients[TW_LAYER_COUNT];
    float *losses; /* for each member */
} tw_autoencoder_batch;

/* Fills `rows`, and gives `layers` random weights. The caller sets the other members. */
tw_status tw_autoencoder_start(tw_context *context, tw_pool *pool, tw_autoencoder *net, int hidden,
                               uint64_t seed);
/* Gives every node its code. A node without edges gets zeros. */
tw_status tw_autoencoder_encode(tw_context *context, const tw_autoencoder *net);

tw_status tw_autoencoder_batch_new(tw_context *context, tw_pool *pool, const tw_autoencoder *net,
                                   int32_t capacity, int32_t sampled, tw_autoencoder_batch *batch);
/* Runs `size` nodes forwards and backwards. `sample` holds batch->sampled distinct columns. */
tw_status tw_autoencoder_pass(tw_context *context, tw_pool *pool, const tw_autoencoder *net,
                              const int32_t *nodes, int32_t size, const int32_t *sample,
                              tw_autoencoder_batch *batch);
/* After a pass, the gradient of the summed loss for one row: the row of that number in an inner
 * layer, or that of the column at that place in an outer one. False if the batch left it alone. */
bool tw_autoencoder_gradient(const tw_autoencoder_batch *batch, tw_layer layer, int32_t place,
                             float *gradient);

#endif
