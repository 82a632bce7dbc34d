/* How far to trust the links, and how much each view weighs. All the evidence asks the same
 * question: is a node closer to its partner than to the partner of some other node? */
#include "method/diffusion.h"

#include "base/random.h"

#include <math.h>
#include <string.h>

enum {
    PAIRS = 16384,
    PROBE_COLUMNS = 32,
    LONGEST_WALK = 3,
    HIDDEN_ONE_IN = 8,
    TOPIC_PASSES = 3,
    PLACE_ROUNDS = 3
};

typedef struct sample {
    tw_edge *pairs;
    int count;
    double population; /* about how many distinct pairs they were drawn from */
} sample;

static double distinct_pairs(const sample *drawn) {
    return fmin(drawn->count, drawn->population);
}

static float distance(const float *first, const float *second, int count) {
    float sum = 0;
    for (int32_t column = 0; column < count; column++) {
        float gap = first[column] - second[column];
        sum += gap * gap;
    }
    return sum;
}

/* 0 if partners are as far apart as strangers, 1 if always closer. A few pairs prove nothing either
 * way, so the result is drawn towards `prior`. */
static double closeness(const sample *drawn, tw_matrix sources, tw_matrix targets, double prior) {
    enum { RIVALS = 4, PRIOR_PAIRS = 10 };
    double wins = 0;
    double contests = 0;
    for (int i = 0; i < drawn->count; i++) {
        tw_edge pair = drawn->pairs[i];
        const float *source = tw_row(sources, pair.source);
        float own = distance(source, tw_row(targets, pair.target), targets.columns);
        for (int rival = 1; rival <= RIVALS; rival++) {
            int32_t stranger = drawn->pairs[(i + rival) % drawn->count].target;
            if (stranger != pair.source) {
                float other = distance(source, tw_row(targets, stranger), targets.columns);
                wins += (own < other) - (own > other);
                contests++;
            }
        }
    }
    double evidence = distinct_pairs(drawn);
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

/* By a hash, so that the order of the file has no say. */
static bool is_odd(int32_t number) {
    return tw_subseed(0, number) % 2 == 1;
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
        if (is_odd(source) && has_words(words, source) && target >= 0) {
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
    double agreement;   /* between half of a text and the other half of a linked one */
    double doubt;       /* the standard error of that */
    double reliability; /* between the halves of one text: what perfect links would reach */
    double coverage;    /* the share of linked nodes that text reaches */
    double cohesion;    /* how well the other edges predict hidden ones */
} evidence;

/* From the even texts alone: the odd ones are tested, and would agree with themselves by rote. */
static tw_status learn_topics(tw_context *context, const tw_sparse *words, uint64_t seed,
                              tw_matrix basis, tw_matrix spare) {
    TW_SCRATCH(scratch);
    tw_sparse even = tw_sparse_new(&scratch, words->rows, words->columns, tw_sparse_size(words));
    TW_TRY(tw_pool_check(context, &scratch));
    for (int32_t node = 0; node < words->rows; node++) {
        int64_t start = words->offsets[node];
        int64_t count = is_odd(node) ? 0 : words->offsets[node + 1] - start;
        memcpy(even.indices + even.offsets[node], words->indices + start, count * sizeof(int32_t));
        memcpy(even.values + even.offsets[node], words->values + start, count * sizeof(float));
        even.offsets[node + 1] = even.offsets[node] + count;
    }
    return tw_leading_subspace(context, &(tw_operator){.sparse = &even}, TOPIC_PASSES, seed, basis,
                               spare);
}

/* The leading topics of each text twice: from its even words, and from its odd ones. */
static tw_status describe_halves(tw_context *context, const tw_sparse *words, uint64_t seed,
                                 tw_matrix halves[2]) {
    TW_SCRATCH(scratch);
    tw_matrix basis = tw_matrix_new(&scratch, words->columns, PROBE_COLUMNS);
    tw_matrix part = tw_matrix_new(&scratch, words->columns, PROBE_COLUMNS);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(learn_topics(context, words, seed, basis, halves[0]));
    for (int half = 0; half < 2; half++) {
        tw_matrix_copy(basis, part);
        for (int32_t word = 0; word < part.rows; word++) {
            tw_scale(tw_row(part, word), is_odd(word) == half ? 1 : 0, part.columns);
        }
        tw_sparse_multiply(context, words, part, halves[half]);
        tw_normalise_rows(context, halves[half]);
    }
    return TW_OK;
}

/* Noise that was smoothed without the hidden edges. */
static tw_status describe_places(tw_context *context, tw_smoother *smoother, uint64_t seed,
                                 tw_matrix places) {
    tw_matrix_randomise(context, places, 1, seed);
    tw_smoother_weigh(context, smoother, 1, is_hidden);
    for (int round = 0; round < PLACE_ROUNDS; round++) {
        TW_TRY(tw_smooth(context, smoother, smoother->steps, places));
    }
    tw_normalise_rows(context, places);
    return TW_OK;
}

static tw_status gather(tw_context *context, const tw_sparse *words, tw_smoother *smoother,
                        uint64_t seed, evidence *found) {
    TW_SCRATCH(scratch);
    const tw_graph *graph = smoother->graph;
    tw_random random = {seed};
    sample drawn = {.pairs = TW_NEW(&scratch, tw_edge, PAIRS)};
    tw_matrix probes[2] = {tw_matrix_new(&scratch, graph->node_count, PROBE_COLUMNS),
                           tw_matrix_new(&scratch, graph->node_count, PROBE_COLUMNS)};
    int32_t *linked = NULL;
    int32_t linked_count = 0;
    TW_TRY(list_linked(context, &scratch, graph, &linked, &linked_count));

    TW_TRY(describe_halves(context, words, seed, probes));
    found->coverage = draw_text_pairs(graph, words, linked, linked_count, &random, &drawn);
    found->agreement = closeness(&drawn, probes[0], probes[1], 0.5);
    found->doubt = sqrt(1 / (3 * fmax(1, distinct_pairs(&drawn))));
    for (int i = 0; i < drawn.count; i++) {
        drawn.pairs[i].target = drawn.pairs[i].source;
    }
    found->reliability = closeness(&drawn, probes[0], probes[1], 0.5);

    TW_TRY(describe_places(context, smoother, seed, probes[0]));
    draw_hidden_edges(graph, linked, linked_count, &random, &drawn);
    found->cohesion = closeness(&drawn, probes[0], probes[0], 0);
    return TW_OK;
}

/* 0 up to `low`, 1 from `high`, and straight between. */
static double ramp(double value, double low, double high) {
    return fmin(1, fmax(0, (value - low) / (high - low)));
}

/* From the share of links that join like texts. With more neighbours to average, a smaller share
 * will do. Trust never reaches 0, so that nodes without text still take after their neighbours. */
static double trust(const evidence *found, double degree) {
    double cohesive = ramp(found->cohesion, 0.02, 0.06);
    double alike =
        ramp(found->agreement - (1 - cohesive) * found->doubt, 0, fmax(found->reliability, 0.05));
    double by_text = ramp(alike * pow(fmax(degree / 4, 1), 0.25), 0.2, 0.5);
    /* Texts that hardly agree with themselves cannot speak against links that form communities. */
    double by_default = cohesive * (1 - ramp(found->reliability, 0.08, 0.16));
    return pow(0.005, 1 - fmax(by_text, by_default));
}

/* The structure view is for graphs that are far from random in ways that the text does not tell. */
static double structure_weight(const evidence *found) {
    double told = found->agreement * ramp(found->coverage, 0.3, 0.8);
    return ramp(found->cohesion, 0.05, 0.15) *
           (1 - ramp(told / fmax(found->cohesion, 0.05), 0.1, 0.5));
}

tw_status tw_diffusion_balance(tw_context *context, const tw_sparse *words, tw_smoother *smoother,
                               uint64_t seed, float *balance) {
    if (words->columns == 0) {
        balance[TW_TRUST] = balance[TW_STRUCTURE_WEIGHT] = 1;
        return TW_OK;
    }
    /* With no edge to judge by, those of later nodes are trusted. */
    evidence found = {.agreement = 1};
    if (tw_arc_count(smoother->graph) > 0) {
        TW_TRY(gather(context, words, smoother, seed, &found));
    }
    double structure = structure_weight(&found);
    double text = 1 - structure / 2;
    balance[TW_TRUST] = (float)trust(&found, smoother->degree);
    balance[TW_OWN_WEIGHT] = (float)(text / 2);
    balance[TW_TOPIC_WEIGHT] = (float)text;
    balance[TW_STRUCTURE_WEIGHT] = (float)structure;
    return TW_OK;
}
