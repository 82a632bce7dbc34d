#include "cli/subject.h"

#include <textwalk/similar.h>

#include <stdlib.h>
#include <string.h>

typedef struct similar_settings {
    const char *query;
    const char *ids;
    bool all;
    bool exact;
    int top;
    const char *corpus;
} similar_settings;

static const tw_option *options(void) {
    static const tw_option table[] = {
        {"top", 'k', TW_INTEGER, offsetof(similar_settings, top), "N", "10", 1, INT32_MAX,
         "how many neighbours to list"},
        {"query", 0, TW_STRING, offsetof(similar_settings, query), "TEXT", NULL, 0, 0,
         "search by free text; needs a .tw model"},
        {"ids", 0, TW_STRING, offsetof(similar_settings, ids), "FILE", NULL, 0, 0,
         "search for each id in a file, one a line"},
        {"all", 0, TW_FLAG, offsetof(similar_settings, all), NULL, NULL, 0, 0,
         "search for every node; approximate past 20,000 nodes"},
        {"exact", 0, TW_FLAG, offsetof(similar_settings, exact), NULL, NULL, 0, 0,
         "keep --all exact, in time quadratic in the nodes"},
        {"corpus", 0, TW_STRING, offsetof(similar_settings, corpus), "CORPUS", NULL, 0, 0,
         "where to find the hits' text, if VECTORS is no .tw model"},
        {0}};
    return table;
}

typedef struct search {
    cli_subject subject;
    const char **texts; /* by row; NULL where the corpus lacks the id */
    bool shows_text;
    int32_t count; /* of queries */
    int top;
    int32_t *rows;
    float *vector;
    tw_hit *hits;
} search;

static tw_status find_texts(cli_call *call, search *job) {
    const tw_vectors *vectors = job->subject.vectors;
    const tw_network *network = job->subject.network;
    job->texts = (const char **)calloc((size_t)tw_vectors_count(vectors) + 1, sizeof *job->texts);
    if (!job->texts) {
        return cli_fail(call, TW_NO_MEMORY, "out of memory");
    }
    for (int32_t node = 0; network && node < tw_network_node_count(network); node++) {
        const char *id = tw_network_id(network, node);
        int32_t row = -1;
        CLI_TRY(tw_vectors_match(&call->context, vectors, id, &row));
        if (row >= 0 && (!job->texts[row] || strcmp(id, tw_vectors_id(vectors, row)) == 0)) {
            const char *text = tw_network_text(network, node);
            job->texts[row] = text;
            job->shows_text |= *text && (call->json || strcmp(text, id) != 0);
        }
    }
    const similar_settings *settings = call->settings;
    if (!job->shows_text && (settings->corpus || call->source.text)) {
        cli_note(call, "the corpus adds no text to any id of the vectors");
    }
    return TW_OK;
}

static const char *text_of(const search *job, int32_t row) {
    return job->texts[row] ? job->texts[row] : "";
}

static tw_status choose_rows(cli_call *call, search *job) {
    const similar_settings *settings = call->settings;
    const tw_vectors *vectors = job->subject.vectors;
    job->rows = calloc((size_t)tw_vectors_count(vectors) + call->argument_count, sizeof *job->rows);
    if (!job->rows) {
        return cli_fail(call, TW_NO_MEMORY, "out of memory");
    }
    if (settings->ids) {
        return tw_vectors_lookup_file(&call->context, vectors, settings->ids, call->source.encoding,
                                      job->rows, &job->count);
    }
    job->count = settings->all ? tw_vectors_count(vectors) : call->argument_count - 1;
    for (int32_t i = 0; i < job->count; i++) {
        job->rows[i] = i;
        if (!settings->all) {
            CLI_TRY(
                tw_vectors_lookup(&call->context, vectors, call->arguments[i + 1], job->rows + i));
        }
    }
    return TW_OK;
}

static tw_status embed_query(cli_call *call, search *job, const char *query) {
    if (!call->model) {
        return cli_fail(call, TW_BAD_ARGUMENT, "--query needs a .tw model, which knows the words");
    }
    job->count = 1;
    job->vector = calloc(tw_vectors_dimension(job->subject.vectors), sizeof *job->vector);
    return job->vector ? tw_infer_text(&call->context, call->model, query, job->vector)
                       : cli_fail(call, TW_NO_MEMORY, "out of memory");
}

static tw_status find_hits(cli_call *call, search *job) {
    const similar_settings *settings = call->settings;
    const tw_vectors *vectors = job->subject.vectors;
    CLI_TRY(settings->query ? embed_query(call, job, settings->query) : choose_rows(call, job));
    int32_t others = tw_vectors_count(vectors) - !settings->query;
    job->top = settings->top < others ? settings->top : others;
    job->hits = calloc((size_t)job->count * job->top + 1, sizeof *job->hits);
    if (!job->hits) {
        return cli_fail(call, TW_NO_MEMORY, "out of memory for %d hits each of %d nodes", job->top,
                        job->count);
    }
    if (settings->query) {
        return tw_similar_to_vector(&call->context, vectors, job->vector, job->top, job->hits);
    }
    if (!settings->all) {
        return tw_similar_to_rows(&call->context, vectors, job->rows, job->count, job->top,
                                  job->hits);
    }
    if (!settings->exact && tw_similar_all_approximates(job->count, job->top)) {
        cli_note(call, "searching approximately; --exact misses no neighbour, but takes longer");
    }
    return tw_similar_all(&call->context, vectors, job->top, settings->exact, job->hits);
}

/* JSON has the whole text; a table has as much as fits a line. */
static json_t *shown_text(const cli_call *call, const char *text) {
    enum { LINE = 100 };
    int length = (int)strnlen(text, LINE);
    if (call->json || text[length] == '\0') {
        return json_string(text);
    }
    while ((text[length] & 0xc0) == 0x80) {
        length--;
    }
    return json_sprintf("%.*s…", length, text);
}

/* NULL if memory ran out. */
static json_t *record_of(const cli_call *call, const search *job, size_t index, bool many) {
    const tw_vectors *vectors = job->subject.vectors;
    tw_hit hit = job->hits[index];
    const char *query = many ? tw_vectors_id(vectors, job->rows[index / job->top]) : NULL;
    return json_pack("{s:s*, s:s, s:f, s:o*}", "query", query, "id",
                     tw_vectors_id(vectors, hit.row), "score", hit.score, "text",
                     job->shows_text ? shown_text(call, text_of(job, hit.row)) : NULL);
}

static tw_status report_one(cli_call *call, const search *job) {
    json_t *records = json_array();
    for (int i = 0; i < job->top; i++) {
        if (json_array_append_new(records, record_of(call, job, i, false)) != 0) {
            json_decref(records);
            return cli_report(call, NULL);
        }
    }
    return cli_report(call, records);
}

static void print_cells(json_t *record, bool as_header) {
    const char *key = NULL;
    json_t *value = NULL;
    size_t left = json_object_size(record);
    json_object_foreach(record, key, value) {
        const char *text = as_header ? key : json_string_value(value);
        if (!text) {
            printf("%.4f", json_real_value(value));
        }
        for (; text && *text; text++) {
            putchar_unlocked((unsigned char)*text < ' ' || *text == 0x7f ? ' ' : *text);
        }
        putchar_unlocked(--left > 0 ? '\t' : '\n');
    }
}

/* Millions of records are for programs: they go out one by one, between tabs or as JSON. */
static tw_status report_many(cli_call *call, const search *job) {
    cli_clear_progress();
    (void)fputs(call->json ? "[" : "", stdout);
    size_t total = (size_t)job->count * job->top;
    for (size_t i = 0; i < total && !ferror(stdout) && !cli_stop_signal(); i++) {
        json_t *record = record_of(call, job, i, true);
        if (!record) {
            return cli_report(call, NULL);
        }
        if (call->json) {
            (void)fputs(i > 0 ? ",\n" : "\n", stdout);
            json_dumpf(record, stdout, JSON_REAL_PRECISION(7));
        } else {
            if (i == 0) {
                print_cells(record, true);
            }
            print_cells(record, false);
        }
        json_decref(record);
    }
    if (cli_stop_signal()) {
        return cli_fail(call, TW_CANCELLED, "stopped while printing");
    }
    (void)fputs(call->json ? "\n]\n" : "", stdout);
    return TW_OK;
}

static tw_status run(cli_call *call) {
    const similar_settings *settings = call->settings;
    if ((call->argument_count > 1) + !!settings->query + !!settings->ids + settings->all != 1) {
        return cli_fail(call, TW_BAD_ARGUMENT, "similar takes one of ID, --query, --ids and --all");
    }
    search job = {0};
    CLI_TRY(cli_read_subject(call, settings->corpus, &job.subject));
    tw_status status = find_texts(call, &job);
    if (status == TW_OK) {
        status = find_hits(call, &job);
    }
    if (status == TW_OK) {
        bool many = settings->all || settings->ids || job.count > 1;
        status = many ? report_many(call, &job) : report_one(call, &job);
    }
    free((void *)job.texts);
    free(job.rows);
    free(job.vector);
    free(job.hits);
    return status;
}

const cli_command cli_similar_command = {
    .name = "similar",
    .summary = "list the nodes nearest to a node or a text",
    .usage = "VECTORS ID... | --query TEXT | --ids FILE | --all",
    .description = "Lists the nearest nodes by cosine, each with its id, its score and any text. "
                   "With several ids, --ids or --all, each record also names its query, and the "
                   "columns are split by tabs.",
    .example = "textwalk similar example.tw --query \"ocean currents\" --top 5",
    .min_arguments = 1,
    .max_arguments = INT32_MAX,
    .groups = CLI_READS | CLI_REPORTS,
    .options = options,
    .settings_size = sizeof(similar_settings),
    .run = run};
