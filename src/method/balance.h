/* How far each pass moves the nodes. docs/methods.md gives the reasons. */
#ifndef TW_METHOD_BALANCE_H
#define TW_METHOD_BALANCE_H

#include "engine/walk_feed.h"
#include "method/method.h"

/* Factors from 0 to 1 on the rates of nodes that have both text and links. */
typedef struct tw_balance {
    float text;
    float walks;
} tw_balance;

static inline bool tw_balance_wanted(const tw_options *options) {
    return tw_method_takes(options->method, "balance") && options->balance;
}

/* From what the links and the texts say of each other. Uses no labels. */
tw_status tw_weigh_passes(tw_context *context, const tw_embedding *embedding, tw_balance *balance);

/* The factor that keeps the walk pass's total step the same at any number of walks. Above 1 if
 * the walks fall short of it. */
float tw_walk_pace(const tw_embedding *embedding, const tw_walk_feed *feed);

/* The factor that does so for a document's node, at any length and any number of passes. */
float tw_text_pace(const tw_options *options, double length);

#endif
