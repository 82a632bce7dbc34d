/* The text pass and the walk pass, set up from the options. A method chooses which node matrix
 * each of them trains. */
#ifndef TW_METHOD_SIDES_H
#define TW_METHOD_SIDES_H

#include "engine/walk_feed.h"
#include "method/method.h"

#define TW_ENGINE_OPTIONS " loss negatives learning-rate final-learning-rate random-outputs centre "
#define TW_WINDOW_OPTIONS TW_ENGINE_OPTIONS " window shrink-window context subsample "
#define TW_TEXT_SIDE_OPTIONS TW_TEXT_OPTIONS " iterations text-model text-passes dropout "
#define TW_WALK_OPTIONS " walks walk-length walk p q bias decay "
#define TW_WALK_SIDE_OPTIONS TW_WALK_OPTIONS " walk-model epochs balance "

/* In the order of each option's choices. */
enum { TW_DM, TW_DBOW };
enum { TW_CBOW, TW_SKIPGRAM };
enum { TW_MEAN_CONTEXT, TW_SUM_CONTEXT };
enum { TW_EXPORT_INPUT, TW_EXPORT_OUTPUT, TW_EXPORT_SUM };

/* The lengths that vectors start at. word2vec's outputs start at zero, and a short run spends much
 * of its time getting away from there; against random ones, the first steps already give each
 * input a sketch of its contexts. */
#define TW_START_LENGTH 0.02F
#define TW_OUTPUT_LENGTH 0.5F

typedef struct tw_text_side {
    tw_task task;
    tw_document_feed feed;
    tw_parameters *words; /* NULL in DBOW */
    tw_parameters *outputs;
    int64_t passes; /* in each iteration */
    float *word_counts;
    float *lengths; /* of each node's document */
} tw_text_side;

typedef struct tw_walk_side {
    tw_task task;
    tw_walk_feed feed;
    tw_parameters *outputs;
} tw_walk_side;

/* Each adds its matrices to the engine, and gives the rows that it trains their starting values.
 * `chosen` limits the documents, or the starts of walks; NULL takes all. A side that has nothing
 * to learn from has no tokens, and running it does nothing. */
tw_status tw_text_side_init(tw_engine *engine, const tw_embedding *embedding, tw_parameters *nodes,
                            const bool *chosen, tw_text_side *side);
tw_status tw_walk_side_init(tw_engine *engine, const tw_embedding *embedding, tw_parameters *nodes,
                            const bool *chosen, tw_walk_side *side);

/* Alternates the two for the options' iterations. A side may be all zeros. */
tw_status tw_sides_run(tw_engine *engine, const tw_options *options, const tw_text_side *text,
                       const tw_walk_side *walks);

/* The parts of the text side that depend on the words alone, for inference too. */
tw_status tw_text_task_init(tw_engine *engine, const tw_options *options, int32_t word_count,
                            tw_parameters *nodes, tw_text_side *side);

tw_status tw_loss_from_options(tw_engine *engine, const tw_options *options, const float *counts,
                               int32_t items, int draws, tw_loss *loss);
tw_walk_settings tw_walk_settings_of(const tw_options *options);

static inline tw_rates tw_rates_of(const tw_options *options) {
    return (tw_rates){options->learning_rate,
                      TW_MIN(options->final_learning_rate, options->learning_rate)};
}

/* Fails with the reason if the text side has no tokens. */
tw_status tw_need_words(tw_context *context, const tw_embedding *embedding);

/* The memory of the sides that the method has, with `columns` each, and of the result. */
double tw_sides_memory(const tw_options *options, const tw_workload *workload, int columns,
                       int node_matrices);

#endif
