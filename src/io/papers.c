#include "io/papers.h"

#include "base/number.h"
#include "io/link.h"

#include <stdlib.h>
#include <string.h>

/* An author's paper is linked to so many of their earlier ones, and an author to so many of those
 * named before them. All pairs would grow with the square of a career or a collaboration. */
enum { CLIQUE_REACH = 50 };
enum { SAMPLE_VENUES = 5 };

tw_status tw_paper_add(tw_papers *papers, tw_paper_part part, const char *text) {
    return text ? tw_fields_add(papers->context, &papers->record, part, text, strlen(text)) : TW_OK;
}

static void count_record(tw_papers *papers) {
    int64_t of[TW_PAPER_PARTS] = {0};
    for (size_t i = 0; i < papers->record.count; i++) {
        of[papers->record.items[i].kind]++;
    }
    tw_dump_counts *counts = &papers->counts;
    counts->records++;
    counts->records_with_title += of[TW_PAPER_TITLE] > 0;
    counts->records_with_abstract += of[TW_PAPER_ABSTRACT] > 0;
    counts->records_without_id += of[TW_PAPER_ID] == 0;
    counts->reference_entries += of[TW_PAPER_REFERENCE];
    counts->author_entries += of[TW_PAPER_AUTHOR];
}

static tw_wanted_venue *wanted_venue(const tw_papers *papers) {
    tw_wanted_venue *wanted = NULL;
    for (size_t i = 0; i < papers->record.count && !wanted; i++) {
        if (papers->record.items[i].kind == TW_PAPER_VENUE) {
            wanted = tw_paper_filter_venue(&papers->filter, tw_field_text(&papers->record, i));
        }
    }
    return wanted;
}

static tw_status add_label(tw_papers *papers, int32_t node, const tw_wanted_venue *wanted) {
    bool by_venue = papers->source->label_from == TW_LABEL_FROM_VENUE;
    const char *label =
        tw_fields_first(&papers->record, by_venue ? TW_PAPER_VENUE : TW_PAPER_FIELD);
    if (!label || papers->source->labels) {
        return TW_OK;
    }
    /* A pattern that was given no label leaves its venues their own names. */
    if (by_venue && wanted && !strchr(wanted->label, '*')) {
        return tw_builder_label(papers->context, papers->builder, node, wanted->label,
                                strlen(wanted->label));
    }
    return tw_builder_label(papers->context, papers->builder, node, label, tw_venue_length(label));
}

static tw_status add_texts(tw_papers *papers, int32_t node, tw_paper_part part) {
    const tw_fields *record = &papers->record;
    for (size_t i = 0; i < record->count && (papers->text_parts >> part & 1); i++) {
        if (record->items[i].kind == (int)part) {
            TW_TRY(tw_builder_text(papers->context, papers->builder, node, tw_field_text(record, i),
                                   record->items[i].length));
        }
    }
    return TW_OK;
}

static tw_status mention(tw_papers *papers, int32_t source, int32_t target) {
    if (target < 0 || !TW_RESERVE(&papers->pool, papers->mentions, papers->mention_capacity,
                                  papers->mention_count + 1)) {
        return tw_out_of_memory(papers->context);
    }
    papers->mentions[papers->mention_count++] = (tw_edge){source, target};
    return TW_OK;
}

static tw_status keep_paper(tw_papers *papers, const char *id, const tw_wanted_venue *wanted) {
    const tw_fields *record = &papers->record;
    int32_t node = 0;
    TW_TRY(tw_builder_node(papers->context, papers->builder, id, strlen(id), &node));
    TW_TRY(add_texts(papers, node, TW_PAPER_TITLE));
    TW_TRY(add_texts(papers, node, TW_PAPER_ABSTRACT));
    int linking = papers->source->edges_from == TW_EDGES_FROM_CITATIONS ? TW_PAPER_REFERENCE
                                                                        : TW_PAPER_AUTHOR;
    for (size_t i = 0; i < record->count; i++) {
        if (record->items[i].kind == linking) {
            TW_TRY(mention(papers, node,
                           tw_names_add(&papers->pool, &papers->targets, tw_field_text(record, i),
                                        record->items[i].length)));
        }
    }
    return add_label(papers, node, wanted);
}

/* Links members that share a group, with a weight of 1 for each group. */
static tw_status link_clique(tw_papers *papers, const tw_edge *members, size_t count) {
    const double weight = 1;
    for (size_t i = 1; i < count; i++) {
        for (size_t j = i - TW_MIN(i, CLIQUE_REACH); j < i; j++) {
            int32_t first = members[i].source;
            int32_t second = members[j].source;
            if (first != second) {
                TW_TRY(tw_add_link(papers->context, papers->builder,
                                   (tw_edge){TW_MIN(first, second), TW_MAX(first, second)}, &weight,
                                   papers->source->directed));
            }
        }
    }
    return TW_OK;
}

/* Authors are the nodes, with their papers' titles as text and all their papers' labels. */
static tw_status keep_authors(tw_papers *papers, const tw_wanted_venue *wanted) {
    const tw_fields *record = &papers->record;
    papers->mention_count = 0;
    for (size_t i = 0; i < record->count; i++) {
        if (record->items[i].kind == TW_PAPER_AUTHOR) {
            int32_t node = 0;
            TW_TRY(tw_builder_node(papers->context, papers->builder, tw_field_text(record, i),
                                   record->items[i].length, &node));
            const char *title = papers->text_parts ? tw_fields_first(record, TW_PAPER_TITLE) : NULL;
            TW_TRY(tw_builder_text(papers->context, papers->builder, node, title,
                                   title ? strlen(title) : 0));
            TW_TRY(add_label(papers, node, wanted));
            TW_TRY(mention(papers, node, 0));
        }
    }
    return link_clique(papers, papers->mentions, papers->mention_count);
}

tw_status tw_paper_end(tw_papers *papers) {
    count_record(papers);
    const char *id = tw_fields_first(&papers->record, TW_PAPER_ID);
    tw_wanted_venue *wanted = wanted_venue(papers);
    if (id && (wanted || papers->filter.venue_count == 0) &&
        tw_paper_filter_takes_year(&papers->filter,
                                   tw_fields_first(&papers->record, TW_PAPER_YEAR))) {
        papers->counts.kept++;
        if (wanted) {
            wanted->met = true;
        }
        TW_TRY(papers->source->edges_from == TW_EDGES_FROM_COAUTHORS
                   ? keep_authors(papers, wanted)
                   : keep_paper(papers, id, wanted));
    }
    const char *venue = tw_fields_first(&papers->record, TW_PAPER_VENUE);
    if (venue && papers->sample_venues.count < SAMPLE_VENUES) {
        tw_names_add(&papers->pool, &papers->sample_venues, venue, strlen(venue));
    }
    papers->record.count = 0;
    return tw_pool_check(papers->context, &papers->pool);
}

static tw_status link_citations(tw_papers *papers) {
    tw_builder *builder = papers->builder;
    for (size_t i = 0; i < papers->mention_count; i++) {
        tw_edge citation = papers->mentions[i];
        const char *id = tw_name(&papers->targets, citation.target);
        int32_t cited = tw_names_find(&builder->ids, id, strlen(id));
        if (cited < 0 && papers->source->keep_cited) {
            TW_TRY(tw_builder_node(papers->context, builder, id, strlen(id), &cited));
        }
        if (cited < 0) {
            papers->counts.dropped_references++;
        } else {
            TW_TRY(tw_builder_edge(papers->context, builder, citation.source, cited));
        }
    }
    return TW_OK;
}

static int by_author(const void *first, const void *second) {
    const tw_edge *a = first;
    const tw_edge *b = second;
    return a->target != b->target ? a->target - b->target : a->source - b->source;
}

static tw_status link_shared_authors(tw_papers *papers) {
    tw_edge *mentions = papers->mentions;
    size_t count = papers->mention_count;
    if (count > 0) {
        qsort(mentions, count, sizeof *mentions, by_author);
    }
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && mentions[end].target == mentions[begin].target) {
            end++;
        }
        TW_TRY(link_clique(papers, mentions + begin, end - begin));
    }
    return TW_OK;
}

static tw_status nothing_kept(const tw_papers *papers) {
    tw_context *context = papers->context;
    const tw_dump_counts *counts = &papers->counts;
    tw_explain(context, "%s: none of its %" PRId64 " records %s", papers->input->name,
               counts->records,
               counts->records == counts->records_without_id ? "is a paper with an id"
                                                             : "passes --venues and --years");
    for (int32_t i = 0; i < papers->sample_venues.count && papers->filter.venue_count > 0; i++) {
        tw_explain(context, "%s%s '%.100s'", context->message, i ? "," : ". Its first venues are",
                   tw_name(&papers->sample_venues, i));
    }
    return TW_BAD_INPUT;
}

static void list_unmatched_venues(tw_papers *papers) {
    char *list = papers->counts.unmatched_venues;
    for (int i = 0; i < papers->filter.venue_count; i++) {
        size_t used = strlen(list);
        if (!papers->filter.venues[i].met) {
            tw_format(list + used, sizeof papers->counts.unmatched_venues - used, "%s%s",
                      used ? "," : "", papers->filter.venues[i].pattern);
        }
    }
}

/* A table named by --text or --labels replaces that part, and the column options are its. */
static tw_status choose_text(tw_papers *papers) {
    const tw_source *source = papers->source;
    const char *chosen = source->text_column ? source->text_column : "title,abstract";
    bool both = strcasecmp(chosen, "title,abstract") == 0;
    if (!source->text) {
        papers->text_parts = (both || strcasecmp(chosen, "title") == 0) << TW_PAPER_TITLE |
                             (both || strcasecmp(chosen, "abstract") == 0) << TW_PAPER_ABSTRACT;
    }
    if ((!source->text && !papers->text_parts) || (!source->labels && source->label_column)) {
        return TW_FAIL(papers->context, TW_BAD_ARGUMENT,
                       "for a dump, --text-column is title, abstract or title,abstract, and "
                       "--label-from chooses the label");
    }
    return TW_OK;
}

static tw_status read_and_link(tw_papers *papers, tw_status (*read_records)(tw_papers *papers)) {
    const tw_source *source = papers->source;
    TW_TRY(tw_paper_filter_new(papers->context, &papers->pool, source, &papers->filter));
    TW_TRY(choose_text(papers));
    TW_TRY(read_records(papers));
    if (papers->counts.kept == 0) {
        return nothing_kept(papers);
    }
    if (source->edges_from == TW_EDGES_FROM_CITATIONS) {
        TW_TRY(link_citations(papers));
    } else if (source->edges_from == TW_EDGES_FROM_AUTHORS) {
        TW_TRY(link_shared_authors(papers));
    }
    list_unmatched_venues(papers);
    papers->builder->skipped_records += papers->counts.records - papers->counts.kept;
    if (source->dump_counts) {
        *source->dump_counts = papers->counts;
    }
    return TW_OK;
}

tw_status tw_papers_read(tw_context *context, tw_input *input, const tw_source *source,
                         tw_builder *builder, tw_status (*read_records)(tw_papers *papers)) {
    tw_papers papers = {.context = context, .input = input, .source = source, .builder = builder};
    tw_status status = read_and_link(&papers, read_records);
    tw_pool_free(&papers.pool);
    tw_pool_free(&papers.record.pool);
    return status;
}
