/* What a method is given, and what it must provide. To add one, write a file that defines
 * `const tw_method tw_NAME_method`, and list it in methods.def and Makefile.am. */
#ifndef TW_METHOD_METHOD_H
#define TW_METHOD_METHOD_H

#include "method/options.h"

/* A matrix that a method keeps for infer and update. The model file stores it under its name. */
typedef struct tw_array {
    char name[TW_WORD_SIZE];
    int64_t rows;
    int64_t columns;
    float *values;
} tw_array;

enum { TW_MAX_ARRAYS = 32 };

/* All that a method sees. Labels are not here, so they cannot reach training. */
typedef struct tw_embedding {
    tw_pool pool;
    tw_options options; /* resolved */
    const tw_graph *graph;
    const tw_texts *texts;
    tw_names vocabulary;    /* empty unless the method takes the text options */
    tw_documents documents; /* only while training or updating; all empty without those options */
    tw_array arrays[TW_MAX_ARRAYS];
    int array_count;
    /* node_count × dimension, zeroed and not yet touched. A row that the method leaves at zero,
     * for a node that it knows nothing about, becomes the average vector. */
    float *vectors;
    /* For the methods on the engine, while they train. */
    const struct tw_walk_store *given_walks;
    const struct tw_checkpointer *checkpointer;
    bool vectors_only; /* nobody will read the arrays */
} tw_embedding;

/* Unseen nodes. Row i of `links` lists the known nodes that arrival i is linked with. */
typedef struct tw_arrivals {
    tw_texts texts;
    tw_documents documents;
    tw_graph links;
} tw_arrivals;

/* The sizes that decide how much memory a run needs. */
typedef struct tw_workload {
    double nodes;
    double arcs;
    double words;
    double tokens;
    bool weighted;
    bool directed;
    int threads;
    int processes;
} tw_workload;

#define TW_TEXT_OPTIONS " language stem drop-stop-words min-count "

typedef struct tw_method {
    const char *name;
    const char *summary;
    /* The options that it takes besides method, dimension and seed, between spaces. One written
     * as name=value has a default of its own; the first mention counts. */
    const char *options;
    bool needs_edges;
    bool splits_columns; /* can share a run among a team */
    /* The most bytes that `train` holds at once, `vectors` included and the inputs not. */
    double (*memory)(const tw_options *options, const tw_workload *workload);
    tw_status (*train)(tw_context *context, tw_embedding *embedding);
    /* The rest may be NULL. `vectors` is zeroed, with a row for each arrival. */
    tw_status (*infer)(tw_context *context, const tw_embedding *trained,
                       const tw_arrivals *arrivals, float *vectors);
    /* The nodes and words of `previous` are the first ones of `embedding`. */
    tw_status (*update)(tw_context *context, const tw_embedding *previous, tw_embedding *embedding);
} tw_method;

#define METHOD(name) extern const tw_method tw_##name##_method;
#include "method/methods.def"

/* NULL if there is none. */
const tw_method *tw_method_at(int index);
const tw_method *tw_method_find(const char *name);

/* Adds a zeroed array to the embedding. */
tw_status tw_array_add(tw_context *context, tw_embedding *embedding, const char *name, int64_t rows,
                       int64_t columns, float **values);
/* NULL if there is none. */
const tw_array *tw_array_find(const tw_embedding *embedding, const char *name);
/* Fails unless the array is there in that shape: a model file may hold anything. */
tw_status tw_array_get(tw_context *context, const tw_embedding *embedding, const char *name,
                       int64_t rows, int64_t columns, const float **values);

#endif
