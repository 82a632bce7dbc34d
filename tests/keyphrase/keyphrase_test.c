#include "support/support.h"

#include "base/random.h"
#include "io/sections.h"
#include "keyphrase/cooccurrence.h"
#include "keyphrase/ranking.h"

#include <math.h>
#include <stdlib.h>

static tw_phrased phrased(const char *text, int max_words) {
    tw_tokenizer *tokenizer = NULL;
    tw_phrased document = {0};
    assert_ok(tw_tokenizer_new(ctx, &(tw_text_settings){"english", true, true, 1}, &tokenizer));
    assert_ok(tw_find_candidates(ctx, tokenizer, text, max_words, &document));
    tw_tokenizer_free(tokenizer);
    return document;
}

static void assert_candidates(const char *text, int max_words, const char *expected) {
    tw_phrased document = phrased(text, max_words);
    char list[512] = "";
    char *end = list;
    for (int32_t i = 0; i < document.phrases.count; i++) {
        end = stpcpy(stpcpy(end, tw_name(&document.phrases, i)), "|");
    }
    ck_assert_str_eq(list, expected);
    tw_pool_free(&document.pool);
}

START_TEST(candidates_end_at_stop_words_and_punctuation)
{
    assert_candidates("Big red cats, of 12 cats", 2, "big|big red|red|red cat|cat|");
    assert_candidates("on-line 3-D maps", 3, "on line|3 d|3 d map|map|");
    assert_candidates("wrapped\r\nline\n\nnext", 5, "wrap|wrap line|line|next|");
    assert_candidates("网络结构，方法", 5, "网络|网络结构|结构|方法|");
    assert_candidates("of the ...", 5, "");
}
END_TEST

START_TEST(parts_of_a_better_phrase_are_skipped)
{
    tw_phrased document = phrased("red cat, dog", 2);
    const double scores[] = {1, 3, 2, 1}; /* red, red cat, cat, dog */
    tw_ranking ranking;
    assert_ok(tw_rank_candidates(ctx, &document.pool, &document, scores, 3, false, &ranking));
    ck_assert_int_eq(ranking.count, 3);
    ck_assert_int_eq(ranking.best[1].candidate, 2);
    ck_assert_int_eq(ranking.best[2].candidate, 0);
    assert_ok(tw_rank_candidates(ctx, &document.pool, &document, scores, 3, true, &ranking));
    ck_assert_int_eq(ranking.count, 2);
    ck_assert_int_eq(ranking.best[1].candidate, 3);
    tw_pool_free(&document.pool);
}
END_TEST

START_TEST(a_training_document_does_not_see_its_own_keyphrases)
{
    tw_phrased document = phrased("cat, dog", 2);
    document.candidates[0].is_key = true;
    tw_lexicon lexicon = {0};
    ck_assert(tw_lexicon_add_document(&document.pool, &lexicon, &document));
    ck_assert_double_eq_tol(
        tw_lexicon_evidence(&lexicon, &(tw_lexicon){0}, &document, 0, TW_CLUE_PHRASE), log(4.0 / 3),
        1e-12);
    ck_assert_double_eq(tw_lexicon_evidence(&lexicon, &lexicon, &document, 0, TW_CLUE_PHRASE), 0);
    tw_pool_free(&document.pool);
}
END_TEST

START_TEST(cooccurrences_match_a_plain_count)
{
    enum { WORDS = 9, TOKENS = 120 };
    int32_t words[TOKENS];
    tw_documents documents = {4, (int64_t[]){0, 50, 50, 51, TOKENS}, words};
    for (int window = 2; window < 8; window++) {
        TW_SCRATCH(pool);
        tw_random random = tw_random_stream(1, window);
        for (int i = 0; i < TOKENS; i++) {
            words[i] = (int32_t)tw_random_below(&random, WORDS);
        }
        int counts[WORDS][WORDS] = {0};
        for (const int64_t *range = documents.offsets; range < documents.offsets + 4; range++) {
            for (int64_t i = range[0]; i < range[1]; i++) {
                for (int64_t j = range[0]; j < range[1]; j++) {
                    counts[words[i]][words[j]] += words[i] != words[j] && llabs(i - j) < window;
                }
            }
        }
        tw_graph graph;
        assert_ok(tw_cooccurrence_graph(ctx, &pool, &documents, WORDS, window, &graph));
        for (int pair = 0; pair < WORDS * WORDS; pair++) {
            int64_t arc = tw_graph_find_arc(&graph, pair / WORDS, pair % WORDS);
            ck_assert_int_eq(arc < 0 ? 0 : (int)tw_arc_weight(&graph, arc),
                             counts[pair / WORDS][pair % WORDS]);
        }
    }
}
END_TEST

static tw_network *documents_in(const char *path) {
    tw_network *documents = NULL;
    assert_ok(
        tw_network_read(ctx, &(tw_source){.text = path, .label_column = "keyphrases"}, &documents));
    return documents;
}

static tw_keyphraser *trained_keyphraser(void) {
    tw_network *documents = documents_in(source_path("tests/keyphrase/english.tsv"));
    tw_keyphrase_settings settings = {0};
    tw_option_defaults(tw_keyphrase_options(), &settings);
    tw_keyphraser *keyphraser = NULL;
    assert_ok(tw_keyphraser_train(ctx, documents, &settings, &keyphraser));
    tw_network_free(documents);
    return keyphraser;
}

/* Every candidate fits in the top, so each ranker chooses these four, of which two are right. */
START_TEST(scores_count_stems_over_all_documents)
{
    tw_keyphraser *keyphraser = trained_keyphraser();
    tw_network *documents = documents_in(temporary_file(
        "test.tsv",
        "id\ttext\tkeyphrases\na\tCats, dogs, hens\tcat;the cat;CATS\nb\tmice\tmice;rats\n"
        "c\tof the\tnothing\nd\tunlabelled\t\n"));
    tw_keyphrase_score scores[TW_KEYPHRASE_RANKERS];
    assert_ok(
        tw_keyphrases_score(ctx, keyphraser, documents, &(tw_keyphrase_selection){10, 0}, scores));
    for (int ranker = 0; ranker < TW_KEYPHRASE_RANKERS; ranker++) {
        ck_assert_int_eq(scores[ranker].documents, 3);
        ck_assert_double_eq_tol(scores[ranker].precision, 2.0 / 4, 1e-12);
        ck_assert_double_eq_tol(scores[ranker].recall, 2.0 / 5, 1e-12);
        ck_assert_double_eq_tol(scores[ranker].f1, 4.0 / 9, 1e-12);
    }
    tw_network_free(documents);
    tw_keyphraser_free(keyphraser);
}
END_TEST

static void assert_unreadable(const tw_sections *sections, const char *part) {
    tw_keyphraser *keyphraser = NULL;
    assert_ok(tw_sections_write(ctx, sections, temporary_path("changed")));
    assert_fails(tw_keyphraser_read(ctx, temporary_path("changed"), &keyphraser), TW_BAD_INPUT,
                 part);
}

START_TEST(files_with_a_true_checksum_are_still_checked)
{
    TW_SCRATCH(pool);
    tw_keyphraser *keyphraser = trained_keyphraser();
    assert_ok(tw_keyphraser_write(ctx, keyphraser, temporary_path("model")));
    tw_keyphraser_free(keyphraser);
    for (int change = 0; change < 6; change++) {
        tw_sections sections;
        assert_ok(tw_sections_read(ctx, &pool, temporary_path("model"), &sections));
        *(int64_t *)sections.of[0].bytes += change == 0;
        sections.count -= change == 1 ? 4 : change == 2;
        ((tw_keyphrase_settings *)sections.of[1].bytes)->window *= change != 3;
        ((tw_gaussian_class *)sections.of[2].bytes)->variances[0] -= change == 4 ? 9 : 0;
        ((tw_tally *)sections.of[3].bytes)->seen *= change == 5 ? -1 : 1;
        assert_unreadable(&sections, change == 0   ? "version 2"
                                     : change == 1 ? "not a keyphrase model"
                                                   : "damaged");
    }
}
END_TEST

void keyphrase_tests(TCase *tests) {
    tcase_add_test(tests, candidates_end_at_stop_words_and_punctuation);
    tcase_add_test(tests, parts_of_a_better_phrase_are_skipped);
    tcase_add_test(tests, a_training_document_does_not_see_its_own_keyphrases);
    tcase_add_test(tests, cooccurrences_match_a_plain_count);
    tcase_add_test(tests, scores_count_stems_over_all_documents);
    tcase_add_test(tests, files_with_a_true_checksum_are_still_checked);
}
