/* dblp.xml, and the XML that dblp exports for a person or a publication. */
#include "io/head.h"
#include "io/papers.h"
#include "io/xml.h"

typedef struct dblp {
    tw_papers *papers;
    int record_depth; /* 0 between records */
    int part;         /* what the open field is, or -1 */
} dblp;

/* The other records are people: <person>, and <www> under homepages/. */
static bool is_publication(const char *name, const char *key) {
    return key && !tw_xml_is(name, "person") && strncmp(key, "homepages/", 10) != 0;
}

static int part_of(const char *name) {
    static const struct {
        const char *name;
        tw_paper_part part;
    } parts[] = {{"author", TW_PAPER_AUTHOR}, {"title", TW_PAPER_TITLE},
                 {"year", TW_PAPER_YEAR},     {"booktitle", TW_PAPER_VENUE},
                 {"journal", TW_PAPER_VENUE}, {"cite", TW_PAPER_REFERENCE}};
    for (size_t i = 0; i < TW_LENGTH(parts); i++) {
        if (tw_xml_is(name, parts[i].name)) {
            return (int)parts[i].part;
        }
    }
    return -1;
}

static tw_status open_element(void *state, tw_xml *xml, const char *name) {
    dblp *reader = state;
    if (reader->record_depth == 0) {
        const char *key = tw_xml_attribute(xml, "key");
        if (tw_xml_depth(xml) > 1 && is_publication(name, key)) {
            reader->record_depth = tw_xml_depth(xml);
            return tw_paper_add(reader->papers, TW_PAPER_ID, key);
        }
    } else if (tw_xml_depth(xml) == reader->record_depth + 1) {
        reader->part = part_of(name);
        if (reader->part >= 0) {
            tw_xml_gather(xml);
        }
    }
    return TW_OK;
}

static tw_status close_element(void *state, tw_xml *xml, const char *name) {
    (void)name;
    dblp *reader = state;
    int level = reader->record_depth > 0 ? tw_xml_depth(xml) - reader->record_depth : -1;
    if (level == 0) {
        reader->record_depth = 0;
        return tw_paper_end(reader->papers);
    }
    if (level != 1 || reader->part < 0) {
        return TW_OK;
    }
    const char *text = tw_xml_gathered(xml);
    /* Three dots stand for a reference that dblp does not list. */
    bool unlisted = reader->part == TW_PAPER_REFERENCE && tw_xml_is(text, "...");
    return unlisted ? TW_OK : tw_paper_add(reader->papers, reader->part, text);
}

static tw_status read_records(tw_papers *papers) {
    dblp reader = {.papers = papers};
    return tw_xml_read(papers->context, papers->input, papers->source->encoding,
                       &(tw_xml_reader){open_element, close_element, &reader, true});
}

static tw_status read_dblp(tw_context *context, tw_input *input, const tw_source *source,
                           tw_builder *builder) {
    return tw_papers_read(context, input, source, builder, read_records);
}

static bool recognizes(const tw_input *input, const char *head, size_t size) {
    (void)input;
    return tw_head_has_root(head, size, "dblp") || tw_head_has_root(head, size, "dblpperson");
}

const tw_graph_format tw_dblp_format = {
    .name = "dblp XML", .is_dump = true, .recognizes = recognizes, .read = read_dblp};
