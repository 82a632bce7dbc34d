#include "method/balance.h"

#include "method/diffusion.h"
#include "method/sides.h"
#include "text/tfidf.h"

#include <math.h>

tw_status tw_weigh_passes(tw_context *context, const tw_embedding *embedding, tw_balance *balance) {
    TW_SCRATCH(scratch);
    tw_graph graph;
    tw_sparse words;
    tw_smoother smoother;
    float found[TW_BALANCE_COUNT];
    TW_TRY(tw_graph_undirected(context, &scratch, embedding->graph, &graph));
    TW_TRY(tw_tfidf(context, &scratch, &embedding->documents, embedding->vocabulary.count, &words));
    TW_TRY(tw_smoother_new(context, &scratch, &graph, &smoother));
    TW_TRY(tw_diffusion_balance(context, &words, &smoother, embedding->options.seed, found));
    balance->walks = fmaxf(found[TW_TRUST], found[TW_STRUCTURE_WEIGHT]);
    balance->text = 1 - 0.9F * found[TW_STRUCTURE_WEIGHT];
    return TW_OK;
}

/* A node's links are all the evidence that walks have, so its steps are counted for each link. */
float tw_walk_pace(const tw_embedding *embedding, const tw_walk_feed *feed) {
    const tw_options *options = &embedding->options;
    /* Skip-gram's shared negatives make each of its steps noisier. */
    bool noisy = options->walk_model == TW_SKIPGRAM && options->loss == TW_NEGATIVE_SAMPLING;
    double pairs_per_link = noisy ? 500 : 1000;
    double links = 0;
    for (int32_t i = 0; i < feed->start_count; i++) {
        links +=
            tw_degree(embedding->graph, feed->starts[i]) * (embedding->graph->directed ? 2.0 : 1);
    }
    /* Given walks do not say how many links lie behind them; this is a citation graph's figure. */
    const double usual_links = 4;
    for (int32_t node = 0; embedding->given_walks && node < embedding->graph->node_count; node++) {
        links += feed->visits[node] > 0 ? usual_links : 0;
    }
    double pairs = feed->tokens * TW_MIN(options->window, options->walk_length);
    return (float)(pairs_per_link * links / pairs);
}

float tw_text_pace(const tw_options *options, double length) {
    const double short_text = 30;
    const double usual_passes = 50;
    double passes = (double)options->iterations * options->text_passes;
    return (float)fmin(1, usual_passes / passes * sqrt(short_text / fmax(length, short_text)));
}
