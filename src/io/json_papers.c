/* Papers in JSON: AMiner from v10 on, and OpenAlex's works. Their members' names do not clash, so
 * one table serves every version of both. */
#include "base/number.h"
#include "io/head.h"
#include "io/json_records.h"
#include "io/papers.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PATHS = 12, INNER_JSON_LIMIT = 2 << 20 };

/* Where a part may be. A step of a path that meets an array takes its first item. */
static const struct {
    tw_paper_part part;
    const char *paths[MAX_PATHS];
} places[] = {{TW_PAPER_ID, {"id", "_id", "_id.$oid"}},
              {TW_PAPER_TITLE, {"title", "display_name"}},
              {TW_PAPER_ABSTRACT, {"abstract"}},
              {TW_PAPER_YEAR, {"year", "year.$numberInt", "publication_year"}},
              {TW_PAPER_FIELD, {"primary_topic.field.display_name", "topics.field.display_name"}},
              {TW_PAPER_VENUE,
               {"venue", "venue.raw", "venue.name", "venue.name_d", "venue.name_s", "venue.sid",
                "primary_location.source.display_name", "host_venue.display_name"}}};

static const char *const author_paths[] = {
    "",     "author.id", "id", "_id", "_id.$oid", "author.display_name", "raw_author_name",
    "name", NULL};

static const char *const members[] = {"id",
                                      "_id",
                                      "title",
                                      "display_name",
                                      "abstract",
                                      "indexed_abstract",
                                      "abstract_inverted_index",
                                      "year",
                                      "publication_year",
                                      "venue",
                                      "host_venue",
                                      "primary_location",
                                      "fos",
                                      "concepts",
                                      "primary_topic",
                                      "topics",
                                      "authors",
                                      "authorships",
                                      "references",
                                      "referenced_works",
                                      "results",
                                      NULL};

static const json_t *follow(const json_t *value, const char *path) {
    while (value && *path) {
        size_t length = strcspn(path, ".");
        value =
            json_object_getn(json_is_array(value) ? json_array_get(value, 0) : value, path, length);
        path += length + (path[length] == '.');
    }
    return value;
}

/* The first of two members that is there. */
static const json_t *either(const json_t *record, const char *name, const char *other) {
    const json_t *value = json_object_get(record, name);
    return value && !json_is_null(value) ? value : json_object_get(record, other);
}

/* Adds a string or a whole number, and nothing else. */
static tw_status add_value(tw_papers *papers, tw_paper_part part, const json_t *value) {
    char digits[32];
    if (json_is_integer(value)) {
        tw_format(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_real(value)) {
        /* pandas writes whole numbers so in a column that has gaps. */
        tw_format(digits, sizeof digits, "%.17g", json_real_value(value));
    }
    return tw_paper_add(papers, part, json_is_number(value) ? digits : json_string_value(value));
}

/* Takes the first path that leads to a value; for a venue, every one. */
static tw_status add_found(tw_papers *papers, tw_paper_part part, const json_t *value,
                           const char *const *paths) {
    size_t before = papers->record.count;
    for (; *paths && (papers->record.count == before || part == TW_PAPER_VENUE); paths++) {
        TW_TRY(add_value(papers, part, follow(value, *paths)));
    }
    return TW_OK;
}

/* The broadest of the weighted topics, and of those the strongest; or the first of plain names. */
static tw_status add_field(tw_papers *papers, const json_t *topics) {
    const json_t *best = NULL;
    double best_rank = 0;
    for (size_t i = 0; i < json_array_size(topics); i++) {
        const json_t *topic = json_array_get(topics, i);
        double rank = json_number_value(either(topic, "score", "w")) -
                      2 * json_number_value(json_object_get(topic, "level"));
        if (!best || rank > best_rank) {
            best = topic;
            best_rank = rank;
        }
    }
    return add_found(papers, TW_PAPER_FIELD, best,
                     (const char *[]){"", "display_name", "name", NULL});
}

typedef struct placed_word {
    json_int_t place;
    const char *text;
} placed_word;

static int by_place(const void *first, const void *second) {
    const placed_word *a = first;
    const placed_word *b = second;
    return a->place != b->place ? (a->place < b->place ? -1 : 1) : strcmp(a->text, b->text);
}

/* An abstract that is given as each word's places. */
static tw_status add_inverted(tw_papers *papers, const json_t *index) {
    TW_SCRATCH(scratch);
    placed_word *words = NULL;
    size_t count = 0;
    size_t capacity = 0;
    size_t size = 1;
    const char *word = NULL;
    json_t *positions = NULL;
    json_object_foreach((json_t *)index, word, positions) {
        for (size_t i = 0; i < json_array_size(positions); i++) {
            if (!TW_RESERVE(&scratch, words, capacity, count + 1)) {
                return tw_out_of_memory(papers->context);
            }
            words[count++] = (placed_word){json_integer_value(json_array_get(positions, i)), word};
        }
        size += json_array_size(positions) * (strlen(word) + 1);
    }
    if (!words || size > TW_RECORD_LIMIT) {
        return words ? tw_record_too_long(papers->context) : TW_OK;
    }
    qsort(words, count, sizeof *words, by_place);
    char *text = TW_NEW(&scratch, char, size);
    TW_TRY(tw_pool_check(papers->context, &scratch));
    char *end = text;
    for (size_t i = 0; i < count; i++) {
        end = stpcpy(end, words[i].text);
        *end++ = ' ';
    }
    return tw_paper_add(papers, TW_PAPER_ABSTRACT, text);
}

static tw_status add_indexed_abstract(tw_papers *papers, const json_t *record) {
    const json_t *index = either(record, "abstract_inverted_index", "indexed_abstract");
    /* Some exports hold the index as JSON within a string. */
    json_auto_t *parsed = json_is_string(index) && json_string_length(index) < INNER_JSON_LIMIT
                              ? json_loads(json_string_value(index), 0, NULL)
                              : NULL;
    index = parsed ? parsed : index;
    const json_t *inner = json_object_get(index, "InvertedIndex");
    return add_inverted(papers, json_is_object(inner) ? inner : index);
}

static tw_status add_each(tw_papers *papers, tw_paper_part part, const json_t *items,
                          const char *const *paths) {
    for (size_t i = 0; i < json_array_size(items); i++) {
        TW_TRY(add_found(papers, part, json_array_get(items, i), paths));
    }
    return TW_OK;
}

static tw_status take_paper(tw_papers *papers, const json_t *record) {
    for (size_t i = 0; i < TW_LENGTH(places); i++) {
        TW_TRY(add_found(papers, places[i].part, record, places[i].paths));
    }
    if (!tw_fields_first(&papers->record, TW_PAPER_ABSTRACT)) {
        TW_TRY(add_indexed_abstract(papers, record));
    }
    TW_TRY(add_field(papers, either(record, "fos", "concepts")));
    TW_TRY(
        add_each(papers, TW_PAPER_AUTHOR, either(record, "authors", "authorships"), author_paths));
    TW_TRY(add_each(papers, TW_PAPER_REFERENCE, either(record, "references", "referenced_works"),
                    (const char *[]){"", "$oid", "id", NULL}));
    return tw_paper_end(papers);
}

/* A page from OpenAlex's API holds its works under "results". */
static tw_status take_record(void *state, const json_t *record) {
    const json_t *page = json_object_get(record, "results");
    for (size_t i = 0; i < json_array_size(page); i++) {
        TW_TRY(take_paper(state, json_array_get(page, i)));
    }
    return json_is_array(page) ? TW_OK : take_paper(state, record);
}

static tw_status read_records(tw_papers *papers) {
    return tw_json_records_read(papers->context, papers->input, papers->source->encoding,
                                &(tw_json_reader){members, take_record, papers});
}

static tw_status read_json(tw_context *context, tw_input *input, const tw_source *source,
                           tw_builder *builder) {
    return tw_papers_read(context, input, source, builder, read_records);
}

static bool recognizes(const tw_input *input, const char *head, size_t size) {
    (void)input;
    tw_head space;
    const char *at = tw_head_text(&space, head, size);
    at += *at == '[';
    at += strspn(at, " \t\r\n");
    return *at == '{' && at[1 + strspn(at + 1, " \t\r\n")] == '"';
}

const tw_graph_format tw_json_papers_format = {.name = "AMiner or OpenAlex JSON",
                                               .is_dump = true,
                                               .recognizes = recognizes,
                                               .read = read_json};
