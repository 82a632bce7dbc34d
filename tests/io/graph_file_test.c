#include "io/describe.h"
#include "io/samples.h"

#include <stdio.h>

#define SEED(name) source_path("tests/fuzz/seeds/graph_file/" name)
#define GRAPHML(body) "<graphml><key id='t' attr.name='text'/><graph>" body "</graph></graphml>"
#define BANNER "%%MatrixMarket matrix "

static const char *read_text(const char *content, tw_source source) {
    source.corpus = temporary_file("graph", content);
    return read_described(source);
}

START_TEST(graphml_has_defaults_nesting_and_directions)
{
    ck_assert_str_eq(
        read_described((tw_source){.corpus = SEED("nested.graphml"), .directed = true}),
        "a & b<Caption <late> entity>#plain  c inner#odd d | a & b> c:0.5  c>inner:2  c>d:2 inner> "
        "c:2 d> c:2 d>inner:2");
}
END_TEST

START_TEST(gexf_has_lists_nesting_and_both_kinds_of_weight)
{
    ck_assert_str_eq(read_described((tw_source){.corpus = SEED("nested.gexf"), .directed = true}),
                     "a<First>#p#q b<Inner>#x#y c#x#y | a>b:3 b>c c>a:4 c>b");
}
END_TEST

START_TEST(options_name_attributes)
{
    tw_source source = {.corpus = SEED("nested.gexf"),
                        .text_column = "NOTES,label",
                        .label_column = "1",
                        .weight_column = "none"};
    ck_assert_str_eq(read_described(source), "a<noted First>#noted b<Inner> c | a-b a-c b-c");
    tw_network *network = NULL;
    source.text_column = "missing";
    assert_fails(tw_network_read(ctx, &source, &network), TW_BAD_INPUT, "'category' 'notes'");
    source.label_column = NULL;
    source.text = temporary_file("text.tsv", "id\tmissing\nb\tfrom a table\n");
    ck_assert_str_eq(read_described(source), "a#p#q b<from a table>#x#y c#x#y | a-b a-c b-c");
}
END_TEST

START_TEST(label_is_a_class_only_beside_a_text)
{
    const char *node = "<graph><node id='a'><data key='l'>x|y</data></node></graph></graphml>";
    ck_assert_str_eq(read_text(repeated("<graphml><key id='l' attr.name='label'/>", "", 0, node),
                               (tw_source){0}),
                     "a<x|y> |");
    ck_assert_str_eq(
        read_text(repeated("<graphml><key id='l' attr.name='label'/>", "<key id='text'/>", 1, node),
                  (tw_source){0}),
        "a#x|y |");
}
END_TEST

START_TEST(xml_is_decoded_as_declared)
{
    ck_assert_str_eq(read_text("<?xml version='1.0' encoding='ISO-8859-1'?><!-- <gexf> -->" GRAPHML(
                                   "<node id='\xe9'/>"),
                               (tw_source){0}),
                     "é |");
    ck_assert_str_eq(read_text(GRAPHML("<node id='\xe9'/>"), (tw_source){.encoding = "latin1"}),
                     "é |");
    assert_refused(GRAPHML("<node id='\xe9'/>"), "--encoding");
    assert_refused("<?xml version='1.0' encoding='nonesuch'?>" GRAPHML(""),
                   "'nonesuch' is unknown");
}
END_TEST

START_TEST(broken_graphs_name_the_line)
{
    assert_refused(GRAPHML("\n\n<edge source='a'/>"), "line 3: <edge> has no target");
    assert_refused(GRAPHML("\n<node id=''/>"), "line 2: an id is empty");
    assert_refused(GRAPHML("<hyperedge/>"), "hyperedge");
    assert_refused("<graphml><graph>\n<node id='a'>", "line 2: broken XML");
    assert_refused("<gexf><edge source='a' target='b' weight='heavy'/></gexf>", "not a number");
    assert_refused("<gexf><edge source='a' target='b' weight='-1'/></gexf>", "a weight must be");
}
END_TEST

START_TEST(xml_opens_no_other_file)
{
    const char *secret = temporary_file("other.dtd", "<!ENTITY e 'leaked'>");
    const char *use = GRAPHML("<node id='a'><data key='t'>&e;</data></node>");
    assert_refused(repeated("<!DOCTYPE graphml SYSTEM 'other.dtd'>", "", 0, use),
                   "'e' is not defined");
    assert_refused(
        repeated("<!DOCTYPE graphml [<!ENTITY e SYSTEM '", secret, 1, "'>]>" GRAPHML("&e;")),
        "is external");
    assert_refused(repeated("<!DOCTYPE dblp [<!ENTITY % p SYSTEM '", secret, 1, "'>%p;]><dblp/>"),
                   "is external");
}
END_TEST

START_TEST(xml_past_a_limit_is_refused)
{
    assert_refused(repeated("<graphml>", "<a>", 300, ""), "256 levels");
    assert_refused(repeated("<graphml", " a=''", 100000, "/>"), "1000 attributes");
    assert_refused(repeated("<!DOCTYPE graphml [", "<!ENTITY a ''>", 100000, "]>"), "1 MiB");
    assert_refused(repeated("<graphml><key id='text'><default>", "x", 2000,
                            "</default></key><node id='a'/></graphml>"),
                   "default is past");
    assert_refused(repeated("<graphml><!--", "12345678", 1100000, ""), "8 MiB");
    char start[2048];
    (void)snprintf(start, sizeof start, "<!DOCTYPE graphml [<!ENTITY a '%01000d'>]><graphml>", 0);
    assert_refused(repeated(start, "&a;", 10000, "</graphml>"), "entities grow");
    int used = snprintf(start, sizeof start, "<!DOCTYPE graphml [<!ENTITY a ''>");
    for (int name = 'a'; name < 'z'; name++) {
        used += snprintf(start + used, sizeof start - used, "<!ENTITY %c '&%c;&%c;&%c;'>", name + 1,
                         name, name, name);
    }
    assert_refused(repeated(start, "", 0, "]><graphml>&z;</graphml>"), "entities grow");
    assert_refused(repeated(start, "", 0, "]><graphml a='&z;'/>"), "entities grow");
}
END_TEST

START_TEST(matrices_of_every_layout)
{
    ck_assert_str_eq(read_described((tw_source){.corpus = SEED("sparse.mtx"), .directed = true}),
                     "1 2 3 4 | 1>2:1.5 2>1:1.5 2>3:2 3>2:2");
    ck_assert_str_eq(read_described((tw_source){.corpus = SEED("dense.mtx"), .directed = true}),
                     "r1 r2 c1 c2 c3 | r1>c1 r1>c3:3 r2>c2:2");
    ck_assert_str_eq(
        read_text(BANNER "array real symmetric\n3 3\n0\n2\n0\n0\n5\n0\n", (tw_source){0}),
        "1 2 3 | 1-2:2 2-3:5");
    tw_source unweighted = {.weight_column = "none"};
    ck_assert_str_eq(read_text(BANNER "array real skew-symmetric\n3 3\n0\n-2\n0\n", unweighted),
                     "1 2 3 | 1-3");
    ck_assert_str_eq(
        read_text("%MatrixMarket MATRIX Coordinate complex general\r\n2 2 1\r\n1 2 0 -1",
                  unweighted),
        "1 2 | 1-2");
}
END_TEST

START_TEST(broken_matrices_are_refused)
{
    assert_refused(BANNER "coordinate pattern general\n2 2 2\n1 2\n", "fewer");
    assert_refused(BANNER "coordinate pattern general\n2 2 1\n1 2\n2 1\n", "more");
    assert_refused(BANNER "coordinate pattern general\n2 2 1\n0 2\n", "line 3: '0' is not");
    assert_refused(BANNER "coordinate real general\n2 2 1\n1 2\n", "has 3 numbers");
    assert_refused(BANNER "coordinate real general\n2 2 1\n1 2 x\n", "not a number");
    assert_refused(BANNER "coordinate real general\n2 2 1\n1 2 -1\n", "--weight-column none");
    assert_refused(BANNER "coordinate complex general\n2 2 0\n", "--weight-column none");
    assert_refused(BANNER "coordinate real symmetric\n2 3 0\n", "square");
    assert_refused(BANNER "coordinate real general\n2 3\n", "entries");
    assert_refused(BANNER "coordinate real general\n1000000000 1000000000 0\n", "limit");
    assert_refused(BANNER "packed real general\n", "'packed'");
}
END_TEST

void graph_file_tests(TCase *tests) {
    tcase_add_test(tests, graphml_has_defaults_nesting_and_directions);
    tcase_add_test(tests, gexf_has_lists_nesting_and_both_kinds_of_weight);
    tcase_add_test(tests, options_name_attributes);
    tcase_add_test(tests, label_is_a_class_only_beside_a_text);
    tcase_add_test(tests, xml_is_decoded_as_declared);
    tcase_add_test(tests, broken_graphs_name_the_line);
    tcase_add_test(tests, xml_opens_no_other_file);
    tcase_add_test(tests, xml_past_a_limit_is_refused);
    tcase_add_test(tests, matrices_of_every_layout);
    tcase_add_test(tests, broken_matrices_are_refused);
}
