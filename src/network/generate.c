/* A degree-corrected block model. Nodes take seats in a random order; seat s is of class
 * s % classes, and its chance of an edge falls as a power of its rank, s / classes. */
#include <textwalk/generate.h>

#include "base/alias.h"
#include "base/number.h"
#include "network/network.h"

#include <math.h>
#include <string.h>

#define MEMBER(name) offsetof(tw_generate_settings, name)

static const tw_option options[] = {
    {"nodes", 0, TW_INTEGER, MEMBER(nodes), "N", "1000", 1, INT32_MAX, "how many nodes"},
    {"edges", 0, TW_INTEGER, MEMBER(edges), "N", "5000", 0, INT32_MAX, "how many distinct edges"},
    {"classes", 0, TW_INTEGER, MEMBER(classes), "N", "5", 1, 1e6, "how many planted classes"},
    {"words", 0, TW_INTEGER, MEMBER(words), "N", "10", 0, 1e6,
     "words in a node's text, on average; 0 for no text"},
    {"skew", 0, TW_REAL, MEMBER(skew), "X", "0.5", 0, 2,
     "degrees fall as rank to this power: 0 for even degrees, 1 for a few huge hubs"},
    {"mixing", 0, TW_REAL, MEMBER(mixing), "X", "0.4", 0, 1,
     "the share of edges drawn without regard to class"},
    {"topical", 0, TW_REAL, MEMBER(topical), "X", "0.25", 0, 1,
     "the share of words drawn from the class's own topic"},
    {"seed", 0, TW_SEED, MEMBER(seed), "N", "1", 0, 0, "decides every random choice"},
    {0}};

enum { SEAT_STREAM, EDGE_STREAM, TEXT_STREAM };
enum { REPORT_EVERY = 1 << 16, TRIES_BEFORE_UNIFORM = 32, LONGEST_WORD = 16 };

const tw_option *tw_generate_options(void) {
    return options;
}

/* Rank r, from 0, has weight (r + 1)^-exponent. */
typedef struct power_law {
    int32_t count;
    tw_alias *table;
} power_law;

static tw_status make_power_law(tw_context *context, tw_pool *pool, int32_t count, double exponent,
                                power_law *law) {
    float *weights = TW_NEW(pool, float, count);
    *law = (power_law){count, TW_NEW(pool, tw_alias, count)};
    TW_TRY(tw_pool_check(context, pool));
    for (int32_t rank = 0; rank < count; rank++) {
        weights[rank] = (float)pow(rank + 1.0, -exponent);
    }
    tw_alias_build(law->table, weights, count);
    return TW_OK;
}

typedef struct edge_maker {
    const tw_generate_settings *settings;
    tw_random random;
    power_law ranks;
    uint64_t *taken; /* the pairs of seats so far, by open addressing; 0 is a free slot */
    int64_t slot_count;
} edge_maker;

static int32_t draw_seat(edge_maker *maker, int64_t class) {
    int64_t seat = 0;
    do {
        int64_t rank = tw_alias_draw(maker->ranks.table, maker->ranks.count, &maker->random);
        seat = rank * maker->settings->classes + class;
    } while (seat >= maker->settings->nodes);
    return (int32_t)seat;
}

/* False if the pair is a self-loop or already an edge. */
static bool take_pair(edge_maker *maker, tw_edge pair) {
    if (pair.source == pair.target) {
        return false;
    }
    uint64_t key = (uint64_t)TW_MAX(pair.source, pair.target) << 32 |
                   (uint64_t)TW_MIN(pair.source, pair.target);
    int64_t slot = tw_random_below(&(tw_random){key}, maker->slot_count);
    while (maker->taken[slot] != 0 && maker->taken[slot] != key) {
        slot = slot + 1 < maker->slot_count ? slot + 1 : 0;
    }
    bool is_new = maker->taken[slot] == 0;
    maker->taken[slot] = key;
    return is_new;
}

/* The first edges give each seat one. In a nearly complete graph the likely pairs run out, and
 * uniform draws find the rest. */
static tw_edge draw_edge(edge_maker *maker, int32_t number) {
    const tw_generate_settings *settings = maker->settings;
    tw_random *random = &maker->random;
    for (int64_t tries = 0;; tries++) {
        tw_edge pair;
        if (tries < TRIES_BEFORE_UNIFORM) {
            pair.source = number < settings->nodes
                              ? number
                              : draw_seat(maker, tw_random_below(random, settings->classes));
            pair.target = draw_seat(maker, tw_random_unit(random) < settings->mixing
                                               ? tw_random_below(random, settings->classes)
                                               : pair.source % settings->classes);
        } else {
            bool may_be_alone =
                number < settings->nodes && tries < 2 * (int64_t)TRIES_BEFORE_UNIFORM;
            pair.source = may_be_alone ? number : (int32_t)tw_random_below(random, settings->nodes);
            pair.target = (int32_t)tw_random_below(random, settings->nodes);
        }
        if (take_pair(maker, pair)) {
            return pair;
        }
    }
}

static tw_status make_graph(tw_context *context, const tw_generate_settings *settings,
                            const int32_t *seated, tw_network *network) {
    TW_SCRATCH(scratch);
    edge_maker maker = {.settings = settings,
                        .random = tw_random_stream(settings->seed, EDGE_STREAM),
                        .slot_count = 2 * (int64_t)settings->edges + 1};
    maker.taken = TW_NEW(&scratch, uint64_t, maker.slot_count);
    tw_edge *edges = TW_NEW(&scratch, tw_edge, settings->edges);
    TW_TRY(make_power_law(context, &scratch, (settings->nodes - 1) / settings->classes + 1,
                          settings->skew, &maker.ranks));
    for (int32_t number = 0; number < settings->edges; number++) {
        if (number % REPORT_EVERY == 0) {
            TW_TRY(tw_report(context, "drawing edges", "edges", number, settings->edges));
        }
        tw_edge pair = draw_edge(&maker, number);
        edges[number] = (tw_edge){seated[pair.source], seated[pair.target]};
    }
    tw_pool_release(&scratch, maker.taken);
    return tw_graph_build(context, &network->pool, settings->nodes, false, edges, NULL,
                          settings->edges, &network->graph);
}

/* Two syllables or more, with endings that no English stemmer cuts. */
static char *spell(char *end, int64_t word) {
    static const char consonants[] = "bdfghjklmnprstvz";
    static const char vowels[] = "aou";
    enum { VOWELS = sizeof vowels - 1, SYLLABLES = (sizeof consonants - 1) * VOWELS };
    for (word += SYLLABLES; word > 0; word /= SYLLABLES) {
        *end++ = consonants[word % SYLLABLES / VOWELS];
        *end++ = vowels[word % VOWELS];
    }
    return end;
}

/* Every topic is the same Zipf law, starting at another place in the vocabulary. */
static char *write_text(char *end, const tw_generate_settings *settings, const power_law *zipf,
                        int32_t class, tw_random *random) {
    int64_t topic = (class + (int64_t)1) * zipf->count / (settings->classes + 1);
    int64_t spread = settings->words / 2;
    int64_t length = settings->words - spread + tw_random_below(random, 2 * spread + 1);
    while (length-- > 0) {
        int64_t word = tw_alias_draw(zipf->table, zipf->count, random);
        bool topical = tw_random_unit(random) < settings->topical;
        end = spell(end, topical ? (word + topic) % zipf->count : word);
        *end++ = length > 0 ? ' ' : '\0';
    }
    return end;
}

static tw_status make_texts(tw_context *context, const tw_generate_settings *settings,
                            tw_network *network) {
    TW_SCRATCH(scratch);
    power_law zipf;
    /* Heaps' law: a vocabulary grows as the root of the corpus. */
    double vocabulary = 20 * sqrt((double)settings->nodes * settings->words) + settings->classes;
    const char **texts = TW_NEW(&network->pool, const char *, settings->nodes);
    TW_TRY(tw_pool_check(context, &network->pool));
    TW_TRY(make_power_law(context, &scratch, (int32_t)vocabulary, 1, &zipf));
    char *bytes = NULL;
    size_t capacity = 0;
    size_t used = 0;
    tw_random random = tw_random_stream(settings->seed, TEXT_STREAM);
    for (int32_t node = 0; node < settings->nodes && settings->words > 0; node++) {
        if (node % (REPORT_EVERY / settings->words + 1) == 0) {
            TW_TRY(tw_report(context, "drawing words", "nodes", node, settings->nodes));
        }
        size_t most = used + (size_t)settings->words * 2 * LONGEST_WORD;
        if (!TW_RESERVE(&network->pool, bytes, capacity, most)) {
            return tw_out_of_memory(context);
        }
        used = write_text(bytes + used, settings, &zipf, network->labels.of[node], &random) - bytes;
    }
    for (int32_t node = 0; node < settings->nodes; node++) {
        texts[node] = bytes ? bytes : "";
        bytes = bytes ? bytes + strlen(bytes) + 1 : NULL;
    }
    network->texts = (tw_texts){settings->nodes, texts};
    return TW_OK;
}

static void add_numbered(tw_pool *pool, tw_names *names, const char *prefix, int32_t count) {
    for (int32_t number = 0; number < count && !pool->failed; number++) {
        char name[32];
        tw_names_add(pool, names, name, tw_format(name, sizeof name, "%s%d", prefix, number));
    }
}

static tw_status populate(tw_context *context, const tw_generate_settings *settings,
                          tw_network *network) {
    TW_SCRATCH(scratch);
    tw_labels *labels = &network->labels;
    int32_t *seated = TW_NEW(&scratch, int32_t, settings->nodes);
    labels->offsets = TW_NEW(&network->pool, int64_t, (size_t)settings->nodes + 1);
    labels->of = TW_NEW(&network->pool, int32_t, settings->nodes);
    add_numbered(&network->pool, &network->ids, "", settings->nodes);
    add_numbered(&network->pool, &labels->classes, "class", settings->classes);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_pool_check(context, &network->pool));
    for (int32_t node = 0; node < settings->nodes; node++) {
        seated[node] = node;
        labels->offsets[node + 1] = node + 1;
    }
    tw_random random = tw_random_stream(settings->seed, SEAT_STREAM);
    tw_shuffle(&random, seated, settings->nodes);
    for (int32_t seat = 0; seat < settings->nodes; seat++) {
        labels->of[seated[seat]] = seat % settings->classes;
    }
    TW_TRY(make_graph(context, settings, seated, network));
    return make_texts(context, settings, network);
}

tw_status tw_generate(tw_context *context, const tw_generate_settings *settings,
                      tw_network **network) {
    TW_TRY(tw_option_check(context, options, settings));
    long long pairs = (long long)settings->nodes * (settings->nodes - 1) / 2;
    if (settings->edges > pairs || settings->classes > settings->nodes) {
        return TW_FAIL(context, TW_BAD_ARGUMENT,
                       "%d nodes can have at most %lld edges and %d classes", settings->nodes,
                       pairs, settings->nodes);
    }
    TW_SCRATCH(pool);
    tw_network *made = TW_NEW(&pool, tw_network, 1);
    TW_TRY(tw_pool_check(context, &pool));
    atomic_init(&made->references, 1);
    tw_pool_adopt(&made->pool, &pool);
    tw_status status = populate(context, settings, made);
    if (status == TW_OK) {
        *network = made;
    } else {
        tw_network_free(made);
    }
    return status;
}
