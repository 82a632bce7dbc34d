/* What the files of the diffusion method share. docs/diffusion.md describes the whole. */
#ifndef TW_METHOD_DIFFUSION_H
#define TW_METHOD_DIFFUSION_H

#include "method/diffusion_graph.h"
#include "method/method.h"

/* Three descriptions of each node, side by side in `all`. Any may have no columns. */
typedef struct tw_views {
    tw_matrix all;
    tw_matrix own;       /* its own words */
    tw_matrix topic;     /* what its words say elsewhere, smoothed over the graph */
    tw_matrix structure; /* its place in the graph */
} tw_views;

enum { TW_TRUST, TW_OWN_WEIGHT, TW_TOPIC_WEIGHT, TW_STRUCTURE_WEIGHT, TW_BALANCE_COUNT };
enum { TW_NODE_ROOT, TW_NODE_TOPIC_LENGTH, TW_NODE_FACTS };
enum { TW_BASIS_STREAM, TW_STRUCTURE_STREAM, TW_PROBE_STREAM, TW_SAMPLE_STREAM, TW_NOISE_STREAM };

/* The arrays of a model. Terms are the words, and then the pairs. */
typedef struct tw_diffusion {
    tw_matrix balance; /* 1 × TW_BALANCE_COUNT */
    tw_matrix pairs;   /* pairs × 2 */
    tw_matrix idf;     /* 1 × terms */
    tw_matrix basis;   /* words × text columns: makes the own view */
    tw_matrix topics;  /* terms × text columns: makes the topic view, before smoothing */
    tw_matrix nodes;   /* nodes × TW_NODE_FACTS */
    tw_matrix mean;    /* 1 × view columns */
    tw_matrix axes;    /* dimension × view columns, orthogonal: takes centred views to vectors */
} tw_diffusion;

/* TF-IDF rows, without and with the pairs. */
typedef struct tw_text_rows {
    tw_sparse words;
    tw_sparse terms;
} tw_text_rows;

/* diffusion_model.c */

/* Adds a zeroed array to the embedding. */
tw_status tw_diffusion_array(tw_context *context, tw_embedding *embedding, const char *name,
                             int32_t rows, int32_t columns, tw_matrix *array);
/* Finds the arrays, and checks that their shapes agree. */
tw_status tw_diffusion_load(tw_context *context, const tw_embedding *trained, tw_diffusion *model);
/* The columns of a view whose matrix has at most this rank. Short vectors are cut from wider views.
 */
int32_t tw_view_columns(const tw_options *options, int32_t rank);
tw_views tw_views_of(tw_matrix all, int32_t text_columns);
/* Gives each view of a row the length of its weight. Returns the topic view's old length. */
float tw_views_weigh(const tw_diffusion *model, const tw_views *views, size_t row);
/* Subtracts the mean, unless the views are all zero: such a node gets no vector. */
void tw_views_centre(const tw_diffusion *model, float *views);
/* Adds to `views` those that best explain a sum of vectors whose weights add up to `total`. */
void tw_views_recover(const tw_diffusion *model, const float *vector, float total, float *views);

/* diffusion_text.c */

/* Adds the pairs and the idf to the model. */
tw_status tw_diffusion_read(tw_context *context, tw_pool *pool, tw_embedding *embedding,
                            tw_diffusion *model, tw_text_rows *rows);
/* Rows for other documents. */
tw_status tw_diffusion_encode(tw_context *context, tw_pool *pool, const tw_diffusion *model,
                              const tw_documents *documents, tw_text_rows *rows);
/* Given the basis, and the smoothed own view in the place of the topic view: fills in both views,
 * and adds the topics to the model. */
tw_status tw_text_views(tw_context *context, tw_embedding *embedding, tw_diffusion *model,
                        const tw_text_rows *rows, const tw_smoother *smoother,
                        const tw_views *views);

/* diffusion_balance.c */

/* Fills `balance` from what the texts and the graph say of each other. Uses no labels. */
tw_status tw_diffusion_balance(tw_context *context, const tw_sparse *words, tw_smoother *smoother,
                               uint64_t seed, float *balance);

/* diffusion_infer.c */

tw_status tw_diffusion_infer(tw_context *context, const tw_embedding *trained,
                             const tw_arrivals *arrivals, float *vectors);

#endif
