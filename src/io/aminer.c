/* AMiner's tagged text: one field a line, and an empty line after each paper. */
#include "io/head.h"
#include "io/papers.h"

#include <string.h>

enum { IGNORED = -1, UNTAGGED = -2 };

/* The tags of every version. A tag stands before those that it starts with. */
static const struct {
    const char *text;
    int part;
} tags[] = {{"#%", TW_PAPER_REFERENCE},
            {"#*", TW_PAPER_TITLE},
            {"#@", TW_PAPER_AUTHOR},
            {"#index", TW_PAPER_ID},
            {"#!", TW_PAPER_ABSTRACT},
            {"#year", TW_PAPER_YEAR},
            {"#t", TW_PAPER_YEAR},
            {"#citation", IGNORED},
            {"#conf", TW_PAPER_VENUE},
            {"#c", TW_PAPER_VENUE},
            {"#f", TW_PAPER_FIELD},
            {"#arnetid", IGNORED},
            {"#o", IGNORED}};

/* Moves `line` past its tag. */
static int take_tag(const char **line) {
    for (size_t i = 0; i < TW_LENGTH(tags) && **line == '#'; i++) {
        size_t length = strlen(tags[i].text);
        if (strncmp(*line, tags[i].text, length) == 0) {
            *line += length;
            return tags[i].part;
        }
    }
    return **line == '#' ? IGNORED : UNTAGGED;
}

static tw_status add_field(tw_papers *papers, int part, const char *text) {
    if (part == TW_PAPER_AUTHOR || part == TW_PAPER_REFERENCE) {
        return tw_fields_split(papers->context, &papers->record, part, text,
                               strchr(text, ';') ? ";" : ",");
    }
    return part >= 0 ? tw_paper_add(papers, part, text) : TW_OK;
}

typedef struct tagged {
    tw_papers *papers;
    unsigned seen; /* a bit for each part that the record has had a line for */
    int last_part;
    bool after_gap;
} tagged;

/* An empty line does not end a record by itself, as abstracts may hold them. */
static bool starts_record(const tagged *reader, int part) {
    bool opens = part == TW_PAPER_TITLE || part == TW_PAPER_ID;
    bool repeats = part != TW_PAPER_REFERENCE && (reader->seen >> part & 1);
    bool lacked_title = part == TW_PAPER_TITLE && (reader->seen & ~(1U << TW_PAPER_ID));
    return reader->after_gap ? repeats || lacked_title : repeats && opens;
}

static tw_status read_line(tagged *reader, const char *line) {
    int part = take_tag(&line);
    if (part == UNTAGGED && line[strspn(line, " \t")] == '\0') {
        reader->after_gap = true;
        return TW_OK;
    }
    if (part == UNTAGGED) {
        bool goes_on =
            reader->last_part == TW_PAPER_TITLE || reader->last_part == TW_PAPER_ABSTRACT;
        reader->papers->builder->skipped_lines += !goes_on;
        return goes_on ? add_field(reader->papers, reader->last_part, line) : TW_OK;
    }
    if (part >= 0) {
        if (starts_record(reader, part)) {
            TW_TRY(tw_paper_end(reader->papers));
            reader->seen = 0;
        }
        reader->seen |= 1U << part;
    }
    reader->last_part = part;
    reader->after_gap = false;
    return add_field(reader->papers, part, line);
}

static tw_status read_records(tw_papers *papers) {
    tw_context *context = papers->context;
    tagged reader = {.papers = papers, .last_part = IGNORED};
    TW_TRY(tw_input_decode(context, papers->input, papers->source->encoding));
    for (;;) {
        char *line = NULL;
        size_t length = 0;
        TW_TRY(tw_input_line(context, papers->input, &line, &length));
        if (!line) {
            return tw_paper_end(papers);
        }
        TW_INPUT_TRY(context, papers->input, read_line(&reader, line));
    }
}

static tw_status read_tagged(tw_context *context, tw_input *input, const tw_source *source,
                             tw_builder *builder) {
    return tw_papers_read(context, input, source, builder, read_records);
}

static bool has_line_with(const char *text, const char *tag) {
    for (const char *at = text; (at = strstr(at, tag)); at++) {
        if (at == text || at[-1] == '\n' || at[-1] == '\r') {
            return true;
        }
    }
    return false;
}

/* A table's comments may start with one of these tags, but hardly with both. */
static bool recognizes(const tw_input *input, const char *head, size_t size) {
    (void)input;
    tw_head space;
    const char *text = tw_head_text(&space, head, size);
    return has_line_with(text, "#*") && has_line_with(text, "#index");
}

const tw_graph_format tw_aminer_format = {
    .name = "AMiner text", .is_dump = true, .recognizes = recognizes, .read = read_tagged};
