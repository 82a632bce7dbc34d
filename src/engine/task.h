/* A prediction task: which rows predict which, and under what loss. */
#ifndef TW_ENGINE_TASK_H
#define TW_ENGINE_TASK_H

#include "engine/loss.h"
#include "engine/parameters.h"

/* A matrix as one task trains it. */
typedef struct tw_layer {
    const tw_parameters *matrix;
    float rate;             /* times the pass's learning rate; 0 leaves the matrix as it is */
    const float *row_rates; /* a further factor for each row, or NULL */
} tw_layer;

/* How a sequence of tokens, and the anchor that it may have, becomes examples. */
typedef enum tw_shape {
    TW_WINDOW_PREDICTS_TOKEN, /* CBOW; with an anchor, Doc2Vec's DM */
    TW_TOKEN_PREDICTS_WINDOW, /* skip-gram */
    TW_ANCHOR_PREDICTS_TOKEN  /* Doc2Vec's DBOW, and LINE */
} tw_shape;

typedef struct tw_task {
    tw_shape shape;
    tw_layer tokens;
    tw_layer anchors;
    tw_layer outputs;
    tw_loss loss;
    int window;
    bool shrink_window; /* draw each window from 1 to `window`, so that near tokens count more */
    /* In skip-gram, weigh each place by its chance of being in such a window instead of drawing
     * one, and reuse negatives less: slower, but less noisy. */
    bool weigh_window;
    bool sum_context;  /* sum the window instead of averaging it */
    float dropout;     /* the chance that a token is left out of its neighbours' windows */
    const float *keep; /* the chance that each token stays in its sequence, or NULL */
} tw_task;

#endif
