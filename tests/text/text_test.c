#include "support/support.h"

#include "base/random.h"
#include "text/pairs.h"
#include "text/subwords.h"
#include "text/tfidf.h"

#include <math.h>
#include <unicode/ubrk.h>

static const tw_text_settings english = {"english", true, true, 1};

/* The words that are kept of one text, each followed by a space. */
static void assert_words(tw_text_settings settings, const char *text, const char *expected) {
    TW_SCRATCH(pool);
    tw_names vocabulary = {0};
    tw_documents documents;
    assert_ok(
        tw_documents_learn(ctx, &pool, &(tw_texts){1, &text}, &settings, &vocabulary, &documents));
    const char *joined = "";
    for (int64_t i = 0; i < documents.offsets[1]; i++) {
        joined = tw_pool_format(&pool, "%s%s ", joined, tw_name(&vocabulary, documents.words[i]));
    }
    ck_assert_str_eq(joined, expected);
}

START_TEST(words_are_folded_stemmed_and_stopped)
{
    assert_words(english, "The Networks, of ＮＥＴＷＯＲＫ ﬁles: w12 3.5 graph-based (Zipf’s).",
                 "network network file w12 3.5 graph base zipf ");
    assert_words((tw_text_settings){"english", false, false, 1}, "The Straße\tfiles",
                 "the strasse files ");
    assert_words((tw_text_settings){"english", true, true, 2}, "cats dog cat", "cat cat ");
    assert_words(english, " ?! \u3164 ", "");
}

START_TEST(languages_bring_their_own_rules)
{
    assert_words((tw_text_settings){"chinese", true, true, 1}, "我们的研究和学习，the networks",
                 "研究 学习 network ");
    assert_words(english, "我们的研究和学习，the networks", "研究 学习 network ");
    assert_words(english, "東京の大学", "東京 大学 ");
    assert_words((tw_text_settings){"french", true, true, 1}, "L’homme et les chevaux",
                 "homm cheval ");
    assert_words((tw_text_settings){"german", true, true, 1}, "daß die Häuser", "haus ");
    assert_words((tw_text_settings){"finnish", true, true, 1}, "talossa", "talo ");
    assert_words((tw_text_settings){"none", true, true, 1}, "the Cats", "the cats ");
    tw_tokenizer *tokenizer = NULL;
    assert_fails(tw_tokenizer_new(ctx, &(tw_text_settings){.language = "elvish"}, &tokenizer),
                 TW_BAD_ARGUMENT, "unknown language 'elvish'");
    ck_assert_ptr_nonnull(strstr(ctx->message, " finnish"));
}

START_TEST(spans_are_those_of_icu_on_the_whole_text)
{
    const char *parts[] = {"a", "Z", "7", " ", " ", ".", ",", "'", "-", "_", "é", "\n", "@", "`"};
    tw_tokenizer *tokenizer = NULL;
    assert_ok(tw_tokenizer_new(ctx, &english, &tokenizer));
    tw_random random = {1};
    char text[40000];
    char *end = text;
    while (end < text + sizeof text - 4) {
        end = stpcpy(end, parts[tw_random_below(&random, TW_LENGTH(parts))]);
    }
    UErrorCode error = U_ZERO_ERROR;
    UText *whole = utext_openUTF8(NULL, text, -1, &error);
    UBreakIterator *breaker = ubrk_open(UBRK_WORD, "", NULL, 0, &error);
    ubrk_setUText(breaker, whole, &error);
    tw_tokenizer_start(tokenizer, text);
    tw_token token;
    for (int32_t start = 0, stop; (stop = ubrk_next(breaker)) != UBRK_DONE; start = stop) {
        if (ubrk_getRuleStatus(breaker) != UBRK_WORD_NONE) {
            ck_assert(tw_tokenizer_next(tokenizer, &token));
            ck_assert(token.start == (size_t)start && token.end == (size_t)stop);
        }
    }
    ck_assert(!tw_tokenizer_next(tokenizer, &token));
    ubrk_close(breaker);
    utext_close(whole);
    tw_tokenizer_free(tokenizer);
}

START_TEST(long_texts_are_whole_and_threads_change_nothing)
{
    enum { WORDS = 1200000 };
    TW_SCRATCH(pool);
    tw_network *network = planted_network(3000, 40, 0, 12, 1);
    char *lengthy = TW_NEW(&pool, char, 4 * (size_t)WORDS + 1);
    for (char *end = lengthy; end < lengthy + 4 * (size_t)WORDS;) {
        end = stpcpy(end, "cat ");
    }
    network->texts.of[7] = lengthy;
    tw_names vocabularies[2] = {{0}};
    tw_documents read[2];
    for (int run = 0; run < 2; run++) {
        ctx->threads = run ? 7 : 1;
        assert_ok(tw_documents_learn(ctx, &pool, &network->texts, &english, &vocabularies[run],
                                     &read[run]));
        ck_assert_int_eq(tw_document_length(&read[run], 7), WORDS);
        ck_assert_int_eq(read[run].offsets[3000], WORDS + 2999 * 12);
    }
    ck_assert(memcmp(read[0].words, read[1].words, read[0].offsets[3000] * sizeof(int32_t)) == 0);
    tw_network_free(network);
}

START_TEST(known_words_keep_their_numbers)
{
    TW_SCRATCH(pool);
    tw_names vocabulary = {0};
    tw_names_add(&pool, &vocabulary, "dog", 3);
    tw_texts texts = {2, (const char *[]){"cats and a dog", "cat bird"}};
    tw_text_settings settings = {"english", true, true, 2};
    tw_documents read;
    assert_ok(tw_documents_encode(ctx, &pool, &texts, &settings, &vocabulary, &read));
    ck_assert_mem_eq(read.offsets, ((int64_t[]){0, 1, 1}), 3 * sizeof(int64_t));
    assert_ok(tw_documents_learn(ctx, &pool, &texts, &settings, &vocabulary, &read));
    ck_assert_int_eq(vocabulary.count, 2);
    ck_assert_mem_eq(read.words, ((int32_t[]){1, 0, 1}), 3 * sizeof(int32_t));
}

START_TEST(tfidf_follows_its_formula)
{
    TW_SCRATCH(pool);
    tw_documents documents = {3, (int64_t[]){0, 4, 4, 6}, (int32_t[]){1, 0, 1, 1, 2, 0}};
    tw_sparse weights;
    assert_ok(tw_tfidf(ctx, &pool, &documents, 4, &weights));
    ck_assert_mem_eq(weights.offsets, ((int64_t[]){0, 2, 2, 4}), 4 * sizeof(int64_t));
    ck_assert_mem_eq(weights.indices, ((int32_t[]){0, 1, 0, 2}), 4 * sizeof(int32_t));
    double rare = 1 + log(1.5);
    double thrice = (1 + log(3)) * rare;
    ck_assert_double_eq_tol(weights.values[0], 1 / hypot(1, thrice), 1e-6);
    ck_assert_double_eq_tol(weights.values[1], thrice / hypot(1, thrice), 1e-6);
    ck_assert_double_eq_tol(weights.values[3], rare / hypot(1, rare), 1e-6);
}

START_TEST(repeated_pairs_within_a_document_become_terms)
{
    TW_SCRATCH(pool);
    /* 0 1 is seen three times and 2 0 twice; 1 2 only across the ends of documents. */
    tw_documents documents = {4, (int64_t[]){0, 4, 7, 9, 9},
                              (int32_t[]){0, 1, 0, 1, 2, 0, 1, 2, 0}};
    tw_matrix pairs;
    tw_sparse counts;
    assert_ok(tw_pairs_find(ctx, &pool, &documents, 3, &pairs));
    ck_assert_int_eq(pairs.rows, 2);
    ck_assert(pairs.values[0] == 0 && pairs.values[1] == 1 && pairs.values[2] == 2);
    assert_ok(tw_term_counts(ctx, &pool, &documents, 3, pairs, &counts));
    ck_assert_mem_eq(counts.offsets, ((int64_t[]){0, 3, 8, 11, 11}), 5 * sizeof(int64_t));
    ck_assert_mem_eq(counts.indices, ((int32_t[]){0, 1, 3, 0, 1, 2, 3, 4, 0, 2, 4}),
                     11 * sizeof(int32_t));
    ck_assert(counts.values[2] == 2);
}

START_TEST(too_many_pairs_leave_the_most_frequent)
{
    enum { WORDS = 2000, TOKENS = 2000000 };
    TW_SCRATCH(pool);
    tw_random random = {1};
    int32_t *words = TW_NEW(&pool, int32_t, TOKENS);
    for (int i = 100; i < TOKENS; i++) {
        words[i] = (int32_t)tw_random_below(&random, WORDS);
    }
    tw_matrix pairs;
    assert_ok(tw_pairs_find(ctx, &pool, &(tw_documents){1, (int64_t[]){0, TOKENS}, words}, WORDS,
                            &pairs));
    /* A Poisson count of mean 0.5 reaches 2 for 360,000 of the pairs, and 3 for 57,500. */
    ck_assert(pairs.rows > 55000 && pairs.rows < 60000);
    ck_assert(pairs.values[0] == 0 && pairs.values[1] == 0);
}

START_TEST(words_share_runs_of_four_characters)
{
    TW_SCRATCH(pool);
    const char *words[] = {"граф", "графы", "гра", "abcd1", "abcd2"};
    tw_names vocabulary = {0};
    for (size_t i = 0; i < TW_LENGTH(words); i++) {
        tw_names_add(&pool, &vocabulary, words[i], strlen(words[i]));
    }
    tw_sparse subwords;
    assert_ok(tw_subwords(ctx, &pool, &vocabulary, &subwords));
    ck_assert_int_eq(subwords.columns, 2);
    ck_assert_mem_eq(subwords.offsets, ((int64_t[]){0, 2, 4, 5, 5, 5}), 6 * sizeof(int64_t));
    ck_assert_float_eq_tol(subwords.values[2], 0.5F, 1e-6F);
}

void text_tests(TCase *tests) {
    tcase_add_test(tests, repeated_pairs_within_a_document_become_terms);
    tcase_add_test(tests, too_many_pairs_leave_the_most_frequent);
    tcase_add_test(tests, words_share_runs_of_four_characters);
    tcase_add_test(tests, words_are_folded_stemmed_and_stopped);
    tcase_add_test(tests, languages_bring_their_own_rules);
    tcase_add_test(tests, spans_are_those_of_icu_on_the_whole_text);
    tcase_add_test(tests, long_texts_are_whole_and_threads_change_nothing);
    tcase_add_test(tests, known_words_keep_their_numbers);
    tcase_add_test(tests, tfidf_follows_its_formula);
}
