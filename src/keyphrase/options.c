#include <textwalk/keyphrases.h>

#define LANGUAGE(type)                                                                             \
    {                                                                                              \
        "language", 0, TW_WORD, offsetof(type, language), "NAME", "english", 0, 0,                 \
            "the language of stems and stop words"                                                 \
    }
#define WINDOW(type)                                                                               \
    {                                                                                              \
        "window", 0, TW_INTEGER, offsetof(type, window), "N", "4", 2, 100,                         \
            "link words within a span of N, not counting stop words"                               \
    }

const tw_option *tw_keyphrase_options(void) {
    static const tw_option table[] = {
        LANGUAGE(tw_keyphrase_settings),
        WINDOW(tw_keyphrase_settings),
        {"max-words", 0, TW_INTEGER, offsetof(tw_keyphrase_settings, max_words), "N", "5", 1, 16,
         "words in the longest phrase"},
        {"dimension", 'd', TW_INTEGER, offsetof(tw_keyphrase_settings, dimension), "N", "16", 2,
         1024, "columns of a document's word vectors"},
        {"walks", 0, TW_INTEGER, offsetof(tw_keyphrase_settings, walks), "N", "10", 1, 1000,
         "walks from each word of a document"},
        {"seed", 0, TW_SEED, offsetof(tw_keyphrase_settings, seed), "N", "1", 0, 0,
         "decides every random choice"},
        {0}};
    return table;
}

const tw_option *tw_keyphrase_selection_options(void) {
    static const tw_option table[] = {{"top", 0, TW_INTEGER, offsetof(tw_keyphrase_selection, top),
                                       "K", "10", 1, 1e9, "the most phrases for a document"},
                                      {"threshold", 0, TW_REAL,
                                       offsetof(tw_keyphrase_selection, threshold), "P", "0", 0, 1,
                                       "leave out phrases with a lower score"},
                                      {0}};
    return table;
}

const tw_option *tw_word_graph_options(void) {
    static const tw_option table[] = {
        LANGUAGE(tw_word_graph_settings),
        WINDOW(tw_word_graph_settings),
        {"stem", 0, TW_FLAG, offsetof(tw_word_graph_settings, stem), NULL, "yes", 0, 0,
         "reduce words to their stems"},
        {"drop-stop-words", 0, TW_FLAG, offsetof(tw_word_graph_settings, drop_stop_words), NULL,
         "yes", 0, 0, "leave out words such as 'the'"},
        {"min-count", 0, TW_INTEGER, offsetof(tw_word_graph_settings, min_count), "N", "2", 1, 1e9,
         "leave out words seen fewer times"},
        {0}};
    return table;
}
