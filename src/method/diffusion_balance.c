/* How far to trust the links, and how much each view weighs. Both kinds of evidence ask the same
 * question: is a node closer to its partner than to the partner of some other node? */
#include "method/diffusion.h"

#include "base/random.h"

#include <math.h>

enum { PAIRS = 8192, PROBE_COLUMNS = 32, LONGEST_WALK = 3, HIDDEN_ONE_IN = 8 };

typedef struct sample {
    tw_edge *pairs;
    int count;
    double population; /* about how many distinct pairs they were drawn from */
} sample;

static float distance(tw_matrix rows, int32_t first, int32_t second) {
    float sum = 0;
    for (int32_t column = 0; column < rows.columns; column++) {
        float gap = tw_row(rows, first)[column] - tw_row(rows, second)[column];
        sum += gap * gap;
    }
    return sum;
}

/* 0 if partners are as far apart as strangers, 1 if always closer. A few pairs prove nothing either
 * way, so the result is drawn towards `prior`. */
static double closeness(const sample *drawn, tw_matrix rows, double prior) {
    enum { RIVALS = 4, PRIOR_PAIRS = 10 };
    double wins = 0;
    double contests = 0;
    for (int i = 0; i < drawn->count; i++) {
        tw_edge pair = drawn->pairs[i];
        float own = distance(rows, pair.source, pair.target);
        for (int rival = 1; rival <= RIVALS; rival++) {
            int32_t stranger = drawn->pairs[(i + rival) % drawn->count].target;
            if (stranger != pair.source) {
                float other = distance(rows, pair.source, stranger);
                wins += (own < other) - (own > other);
                contests++;
            }
        }
    }
    double evidence = fmin(drawn->count, drawn->population);
    return (evidence * wins / fmax(contests, 1) + PRIOR_PAIRS * prior) / (evidence + PRIOR_PAIRS);
}

static int32_t draw_neighbour(const tw_graph *graph, int32_t node, tw_random *random) {
    return graph->targets[graph->offsets[node] + tw_random_below(random, tw_degree(graph, node))];
}

/* Each node with edges is as likely a source as any other, so that hubs do not decide. */
static tw_status list_linked(tw_context *context, tw_pool *pool, const tw_graph *graph,
                             int32_t **linked, int32_t *count) {
    *linked = TW_NEW(pool, int32_t, graph->node_count);
    TW_TRY(tw_pool_check(context, pool));
    *count = 0;
    for (int32_t node = 0; node < graph->node_count; node++) {
        if (tw_degree(graph, node) > 0) {
            (*linked)[(*count)++] = node;
        }
    }
    return TW_OK;
}

static bool has_words(const tw_sparse *words, int32_t node) {
    return words->offsets[node + 1] > words->offsets[node];
}

/* The first other node with words on a short walk, or -1. */
static int32_t walk_to_text(const tw_graph *graph, const tw_sparse *words, int32_t start,
                            tw_random *random) {
    int32_t node = start;
    for (int step = 0; step < LONGEST_WALK; step++) {
        node = draw_neighbour(graph, node, random);
        if (node != start && has_words(words, node)) {
            return node;
        }
    }
    return -1;
}

/* Returns the share of linked nodes that have words or are near some. */
static double draw_text_pairs(const tw_graph *graph, const tw_sparse *words, const int32_t *linked,
                              int32_t linked_count, tw_random *random, sample *drawn) {
    enum { MOST_TRIES = 16 * PAIRS };
    double reached = 0;
    int tries = 0;
    for (drawn->count = 0; tries < MOST_TRIES && drawn->count < PAIRS; tries++) {
        int32_t source = linked[tw_random_below(random, linked_count)];
        int32_t target = walk_to_text(graph, words, source, random);
        reached += has_words(words, source) || target >= 0;
        if (has_words(words, source) && target >= 0) {
            drawn->pairs[drawn->count++] = (tw_edge){source, target};
        }
    }
    drawn->population = (double)linked_count * drawn->count / tries;
    return reached / tries;
}

static bool is_hidden(int32_t first, int32_t second) {
    return tw_subseed(TW_MIN(first, second), TW_MAX(first, second)) % HIDDEN_ONE_IN == 0;
}

static void draw_hidden_edges(const tw_graph *graph, const int32_t *linked, int32_t linked_count,
                              tw_random *random, sample *drawn) {
    drawn->count = 0;
    for (int tries = 0; tries < HIDDEN_ONE_IN * PAIRS && drawn->count < PAIRS; tries++) {
        int32_t source = linked[tw_random_below(random, linked_count)];
        int32_t target = draw_neighbour(graph, source, random);
        if (is_hidden(source, target)) {
            drawn->pairs[drawn->count++] = (tw_edge){source, target};
        }
    }
    drawn->population = (double)tw_arc_count(graph) / (2 * HIDDEN_ONE_IN);
}

typedef struct evidence {
    double agreement; /* of linked texts, in their leading topics */
    double coverage;  /* the share of linked nodes that text reaches */
    double cohesion;  /* how well the other edges predict hidden ones */
} evidence;

static tw_status gather(tw_context *context, const tw_sparse *words, tw_smoother *smoother,
                        uint64_t seed, evidence *found) {
    TW_SCRATCH(scratch);
    const tw_graph *graph = smoother->graph;
    tw_random random = {seed};
    sample drawn = {.pairs = TW_NEW(&scratch, tw_edge, PAIRS)};
    tw_matrix probe = tw_matrix_new(&scratch, graph->node_count, PROBE_COLUMNS);
    tw_matrix basis = tw_matrix_new(&scratch, words->columns, PROBE_COLUMNS);
    int32_t *linked = NULL;
    int32_t linked_count = 0;
    TW_TRY(list_linked(context, &scratch, graph, &linked, &linked_count));

    TW_TRY(tw_leading_subspace(context, &(tw_operator){.sparse = words}, 2, seed, basis, probe));
    tw_normalise_rows(context, probe);
    found->coverage = draw_text_pairs(graph, words, linked, linked_count, &random, &drawn);
    found->agreement = closeness(&drawn, probe, 0.5);

    tw_matrix_randomise(context, probe, 1, seed);
    tw_smoother_weigh(context, smoother, 1, is_hidden);
    for (int round = 0; round < 3; round++) {
        TW_TRY(tw_smooth(context, smoother, smoother->steps, probe));
    }
    tw_normalise_rows(context, probe);
    draw_hidden_edges(graph, linked, linked_count, &random, &drawn);
    found->cohesion = closeness(&drawn, probe, 0);
    return TW_OK;
}

/* 0 up to `low`, 1 from `high`, and straight between. */
static double ramp(double value, double low, double high) {
    return fmin(1, fmax(0, (value - low) / (high - low)));
}

tw_status tw_diffusion_balance(tw_context *context, const tw_sparse *words, tw_smoother *smoother,
                               uint64_t seed, float *balance) {
    if (words->columns == 0) {
        balance[TW_TRUST] = balance[TW_STRUCTURE_WEIGHT] = 1;
        return TW_OK;
    }
    evidence found = {.coverage = 1};
    if (tw_arc_count(smoother->graph) > 0) {
        TW_TRY(gather(context, words, smoother, seed, &found));
    }
    double told = found.agreement * ramp(found.coverage, 0.3, 0.8);
    double structure =
        ramp(found.cohesion, 0.05, 0.15) * ramp(1 - told / fmax(found.cohesion, 0.05), 0.3, 0.9);
    double text = 1 - 0.6 * structure;
    balance[TW_TRUST] = (float)fmax(0.005, ramp(found.agreement, 0.03, 0.15));
    balance[TW_OWN_WEIGHT] = (float)(text * 0.5);
    balance[TW_TOPIC_WEIGHT] = (float)(text * 1);
    balance[TW_STRUCTURE_WEIGHT] = (float)structure;
    return TW_OK;
}
