#include "keyphrase/cooccurrence.h"

#include <textwalk/keyphrases.h>

#include "network/builder.h"

#include <string.h>

/* Where a word stands, and how far its window reaches within the document. */
typedef struct occurrence {
    int64_t place;
    int32_t before;
    int32_t after;
} occurrence;

/* Sorted by word, so that each row can be summed by itself. `ends` has one for each word. */
static void list_occurrences(const tw_documents *documents, int32_t word_count, int window,
                             int64_t *ends, occurrence *occurrences) {
    for (int64_t place = 0; place < documents->offsets[documents->count]; place++) {
        ends[documents->words[place] + 1]++;
    }
    for (int32_t word = 0; word < word_count; word++) {
        ends[word + 1] += ends[word];
    }
    for (int32_t document = 0; document < documents->count; document++) {
        int64_t begin = documents->offsets[document];
        int64_t end = documents->offsets[document + 1];
        for (int64_t place = begin; place < end; place++) {
            occurrences[ends[documents->words[place]]++] =
                (occurrence){place, (int32_t)TW_MIN(window - 1, place - begin),
                             (int32_t)TW_MIN(window - 1, end - 1 - place)};
        }
    }
}

typedef struct pairs {
    tw_pool *pool;
    tw_edge *edges;
    float *weights;
    size_t count;
    size_t edge_capacity;
    size_t weight_capacity;
    int64_t *tallies; /* for each word; all zero between rows */
} pairs;

/* Adds the pairs of `word` with later words. */
static bool add_pairs(pairs *found, const int32_t *words, int32_t word, const occurrence *begin,
                      const occurrence *end) {
    size_t first = found->count;
    for (const occurrence *at = begin; at < end; at++) {
        for (int64_t place = at->place - at->before; place <= at->place + at->after; place++) {
            if (words[place] > word && found->tallies[words[place]]++ == 0) {
                if (!TW_RESERVE(found->pool, found->edges, found->edge_capacity,
                                found->count + 1)) {
                    return false;
                }
                found->edges[found->count++] = (tw_edge){word, words[place]};
            }
        }
    }
    if (!TW_RESERVE(found->pool, found->weights, found->weight_capacity, found->count)) {
        return false;
    }
    for (size_t i = first; i < found->count; i++) {
        found->weights[i] = (float)found->tallies[found->edges[i].target];
        found->tallies[found->edges[i].target] = 0;
    }
    return true;
}

static tw_status count_pairs(tw_context *context, const tw_documents *documents, int32_t word_count,
                             int window, pairs *found) {
    TW_SCRATCH(scratch);
    int64_t tokens = documents->offsets[documents->count];
    int64_t *ends = TW_NEW(&scratch, int64_t, (size_t)word_count + 1);
    occurrence *occurrences = TW_NEW(&scratch, occurrence, tokens);
    found->tallies = TW_NEW(&scratch, int64_t, word_count);
    TW_TRY(tw_pool_check(context, &scratch));
    list_occurrences(documents, word_count, window, ends, occurrences);
    for (int32_t word = 0; word < word_count; word++) {
        int64_t begin = word > 0 ? ends[word - 1] : 0;
        if (!add_pairs(found, documents->words, word, occurrences + begin,
                       occurrences + ends[word])) {
            return tw_out_of_memory(context);
        }
        TW_TRY(tw_report(context, "linking words", "tokens", (double)ends[word], (double)tokens));
    }
    return TW_OK;
}

tw_status tw_cooccurrence_graph(tw_context *context, tw_pool *pool, const tw_documents *documents,
                                int32_t word_count, int window, tw_graph *graph) {
    TW_SCRATCH(scratch);
    pairs found = {.pool = &scratch};
    TW_TRY(count_pairs(context, documents, word_count, window, &found));
    return tw_graph_build(context, pool, word_count, false, found.edges, found.weights,
                          (int64_t)found.count, graph);
}

tw_status tw_word_graph(tw_context *context, const tw_network *documents,
                        const tw_word_graph_settings *settings, tw_network **words) {
    TW_TRY(tw_option_check(context, tw_word_graph_options(), settings));
    TW_SCRATCH(scratch);
    tw_names vocabulary = {0};
    tw_documents encoded;
    tw_text_settings text = {settings->language, settings->stem, settings->drop_stop_words,
                             settings->min_count};
    TW_TRY(tw_documents_learn(context, &scratch, &documents->texts, &text, &vocabulary, &encoded));
    if (vocabulary.count == 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "the documents have no word that occurs %d times",
                       settings->min_count);
    }
    pairs found = {.pool = &scratch};
    TW_TRY(count_pairs(context, &encoded, vocabulary.count, settings->window, &found));
    TW_BUILDER(builder);
    TW_TRY(tw_builder_new(context, &builder));
    for (int32_t word = 0; word < vocabulary.count; word++) {
        TW_TRY(tw_builder_add_node(context, builder, tw_name(&vocabulary, word)));
    }
    for (size_t i = 0; i < found.count; i++) {
        TW_TRY(tw_builder_weighted_edge(context, builder, found.edges[i].source,
                                        found.edges[i].target, found.weights[i]));
    }
    return tw_builder_finish(context, builder, false, words);
}
