#include "io/describe.h"
#include "io/samples.h"

#include <textwalk/dumps.h>

#include <stdio.h>

#define SEED(name) source_path("tests/fuzz/seeds/dump/" name)

START_TEST(tagged_text_of_every_version)
{
    tw_dump_counts counts;
    tw_source source = {.corpus = SEED("tagged.txt"), .directed = true, .dump_counts = &counts};
    ck_assert_str_eq(read_described(source),
                     "1<Walks on graphs Short walks find communities.>#KDD 2<Words in titles>#CIKM "
                     "3<Edges in images>#PAKDD | 1>2 3>1");
    ck_assert_int_eq(counts.records, 3);
    ck_assert_int_eq(counts.records_with_abstract, 1);
    ck_assert_int_eq(counts.author_entries, 5);
    ck_assert_int_eq(counts.reference_entries, 3);
    ck_assert_int_eq(counts.dropped_references, 1);
}
END_TEST

START_TEST(tagged_records_may_start_with_the_id_or_lack_parts)
{
    tw_dump_counts counts;
    const char *text = "#index 1\n#* A\n#index 2\n#* B\n#! one\n\ntwo\n\n#* no id\n#t 1999\n";
    ck_assert_str_eq(
        read_described((tw_source){.corpus = temporary_file("a", text), .dump_counts = &counts}),
        "1<A> 2<B one two> |");
    ck_assert_int_eq(counts.records_without_id, 1);
}
END_TEST

START_TEST(filters_match_whole_names)
{
    tw_dump_counts counts;
    tw_source source = {
        .corpus = SEED("tagged.txt"), .text_column = "abstract", .dump_counts = &counts};
    source.venues = "kdd, CIKM,CVPR";
    ck_assert_str_eq(read_described(source), "1<Short walks find communities.>#kdd 2#CIKM | 1-2");
    ck_assert_str_eq(counts.unmatched_venues, "CVPR");
    source.years = "2009-";
    source.venues = "mining=*K*D,C*";
    ck_assert_str_eq(read_described(source), "2#CIKM 3#mining |");
    source.years = "2012";
    source.keep_cited = true;
    ck_assert_str_eq(read_described(source), "3#mining 1 | 3-1");

    tw_network *network = NULL;
    source.years = "-1990";
    assert_fails(tw_network_read(ctx, &source, &network), TW_BAD_INPUT, "'KDD', 'CIKM (2)'");
    source.years = "2010-2000";
    assert_fails(tw_network_read(ctx, &source, &network), TW_BAD_ARGUMENT, "--years takes");
    source = (tw_source){.corpus = source.corpus, .venues = "KDD,"};
    assert_fails(tw_network_read(ctx, &source, &network), TW_BAD_ARGUMENT, "empty name");
    source = (tw_source){.corpus = source.corpus, .label_column = "venue"};
    assert_fails(tw_network_read(ctx, &source, &network), TW_BAD_ARGUMENT, "--label-from");
}
END_TEST

START_TEST(authors_link_papers_or_are_the_nodes)
{
    tw_source source = {
        .corpus = SEED("tagged.txt"), .text_column = "title", .edges_from = TW_EDGES_FROM_AUTHORS};
    ck_assert_str_eq(
        read_described(source),
        "1<Walks on graphs>#KDD 2<Words in titles>#CIKM 3<Edges in images>#PAKDD | 1-2 1-3");
    source.edges_from = TW_EDGES_FROM_COAUTHORS;
    source.years = "-2010";
    ck_assert_str_eq(read_described(source),
                     "Author A<Walks on graphs>#KDD Author B<Walks on graphs Words in "
                     "titles>#KDD#CIKM | Author A-Author B");
}
END_TEST

START_TEST(a_prolific_author_makes_edges_in_proportion)
{
    tw_source source = {.corpus = temporary_path("many"), .edges_from = TW_EDGES_FROM_AUTHORS};
    FILE *file = fopen(source.corpus, "w");
    for (int paper = 0; paper < 1000; paper++) {
        (void)fprintf(file, "#*T\n#@A\n#index%d\n\n", paper);
    }
    (void)fclose(file);
    tw_network *network = NULL;
    tw_summary summary;
    assert_ok(tw_network_read(ctx, &source, &network));
    assert_ok(tw_network_summary(ctx, network, &summary));
    ck_assert_int_eq(summary.edges, 1000 * 50 - 50 * 51 / 2);
    tw_network_free(network);
}
END_TEST

START_TEST(dblp_needs_no_dtd_for_its_usual_entities)
{
    tw_source source = {.corpus = SEED("dblp.xml")};
    ck_assert_str_eq(read_described(source),
                     "j/a<On H2O & cafés.>#Water c/b<Steam.>#CVPR | j/a-c/b");
}
END_TEST

START_TEST(dblp_reads_only_the_dtd_beside_it)
{
    const char *records = "'><dblp><book key='&own;'><title>&uuml;</title></book></dblp>";
    const char *start = "<!DOCTYPE dblp SYSTEM '";
    assert_refused(repeated(start, "own.dtd", 1, records), "put the dump's DTD beside it");
    const char *entities =
        "<!ENTITY % text '#PCDATA'><!ELEMENT title (%text;)*><!ENTITY own '&#223;'>";
    temporary_file("own.dtd", entities);
    temporary_file("own.txt", entities);
    tw_source source = {.corpus =
                            temporary_file("d", repeated(start, "../far/own.dtd", 1, records))};
    ck_assert_str_eq(read_described(source), "ß<ü> |");
    assert_refused(repeated(start, "own.txt", 1, records), "'own' is not defined");
}
END_TEST

START_TEST(dblp_may_use_entities_without_end)
{
    tw_dump_counts counts;
    const char *record = "<book key='a'><author>M&uuml;ller-L&ouml;&szlig;</author></book>\n";
    const char *dump = repeated("<!DOCTYPE dblp SYSTEM 'x.dtd'><dblp>", record, 50000, "</dblp>");
    ck_assert_str_eq(read_described((tw_source){.corpus = temporary_file("d", dump),
                                                .dump_counts = &counts,
                                                .edges_from = TW_EDGES_FROM_COAUTHORS}),
                     "Müller-Löß |");
    ck_assert_int_eq(counts.records, 50000);
}
END_TEST

START_TEST(json_of_both_publishers)
{
    tw_source source = {.corpus = SEED("aminer.json")};
    ck_assert_str_eq(read_described(source),
                     "a1<NumberInt(1) {\"kept\"} a b c 😀>#KDD 7<Second one two one>#CIKM | a1-7");
    source = (tw_source){.corpus = source.corpus,
                         .venues = "long name,CIKM",
                         .years = "2011-2012",
                         .text_column = "abstract",
                         .label_from = TW_LABEL_FROM_FIELD};
    ck_assert_str_eq(read_described(source), "a1<a b c 😀>#Mining 7<one two one>#Strong | a1-7");
    source = (tw_source){.corpus = SEED("openalex.jsonl")};
    ck_assert_str_eq(read_described(source),
                     "W1<Old schema a b>#Journal A W2<New schema>#Journal B | W1-W2");
    source.label_from = TW_LABEL_FROM_FIELD;
    source.edges_from = TW_EDGES_FROM_AUTHORS;
    ck_assert_str_eq(read_described(source),
                     "W1<Old schema a b>#Broad W2<New schema>#Physics | W1-W2");
}
END_TEST

/* Reads end at other places in the record as the padding grows. */
START_TEST(json_records_may_span_reads)
{
    const char *record = "{\"id\":NumberInt(1),\"x\":[\"\\\\\",\"}\"],\"title\":\"a\\\"b\"},";
    for (size_t padding = 0; padding < 8; padding++) {
        tw_dump_counts counts;
        const char *dump = repeated(&"       ["[padding], record, 9000, "{\"id\":2.0}]");
        ck_assert_str_eq(read_described((tw_source){.corpus = temporary_file("d", dump),
                                                    .dump_counts = &counts}),
                         "1<a\"b> 2 |");
        ck_assert_int_eq(counts.records_with_title, 9000);
    }
    const char *wide = repeated("{\"x\":\"", "\\\"", 400000, "\",\"id\":\"last\"}");
    ck_assert_str_eq(read_described((tw_source){.corpus = temporary_file("d", wide)}), "last |");
}
END_TEST

START_TEST(broken_json_is_refused)
{
    assert_refused("{\"id\":1}\n{\"id\":\n2}\n{\"id\":",
                   "line 4: the record that starts here is cut");
    assert_refused("[{\"id\":1},", "array is cut short");
    assert_refused("{\"id\":1}\n{\"id\":1 2}", "line 2: the record that starts here is not JSON");
    assert_refused("{\"id\":1} 7", "expected a record");
    assert_refused("{\"id\":\"\xe9\"}", "--encoding");
    assert_refused("{\"nodes\":[]}", "is a paper with an id");
    assert_refused(repeated("{\"id\":", "[", 300, ""), "256 levels");
    assert_refused(repeated("{\"id\":[", "[[0]],", 400000, "0]}"), "1000000 values");
}
END_TEST

void dump_tests(TCase *tests) {
    tcase_add_test(tests, tagged_text_of_every_version);
    tcase_add_test(tests, tagged_records_may_start_with_the_id_or_lack_parts);
    tcase_add_test(tests, filters_match_whole_names);
    tcase_add_test(tests, authors_link_papers_or_are_the_nodes);
    tcase_add_test(tests, a_prolific_author_makes_edges_in_proportion);
    tcase_add_test(tests, dblp_needs_no_dtd_for_its_usual_entities);
    tcase_add_test(tests, dblp_reads_only_the_dtd_beside_it);
    tcase_add_test(tests, dblp_may_use_entities_without_end);
    tcase_add_test(tests, json_of_both_publishers);
    tcase_add_test(tests, json_records_may_span_reads);
    tcase_add_test(tests, broken_json_is_refused);
}
