/* The exact rank of each neighbour among all nodes, without sorting or keeping a node's cosines:
 * tile by tile, count the strangers that are at least as near as that neighbour. */
#include "eval/reconstruct.h"

#include "base/number.h"
#include "base/parallel.h"
#include "base/random.h"
#include "eval/features.h"
#include "eval/match.h"
#include "linalg/dense.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A task compares BLOCK nodes with ROWS others, a TILE at a time. */
enum { BLOCK = 256, TILE = 1024, ROWS = 16 * TILE, BLOCKS_A_WORKER = 8, AT_ONCE = 4 };

/* Cosines this close differ by rounding alone. A tie counts against the neighbour. */
static const float tie = 1e-6F;

static const tw_option options[] = {
    {"top", 'k', TW_STRING, offsetof(tw_reconstruct_settings, top), "K,K...", "1,10,100", 0, 0,
     "the k of each precision@k"},
    {"sample", 0, TW_INTEGER, offsetof(tw_reconstruct_settings, sample), "N", "50000", 1, INT32_MAX,
     "score at most this many nodes, drawn at random"},
    {"seed", 0, TW_SEED, offsetof(tw_reconstruct_settings, seed), "N", "1", 0, 0,
     "decides the sample"},
    {"skip-missing", 0, TW_FLAG, offsetof(tw_reconstruct_settings, skip_missing), NULL, NULL, 0, 0,
     "leave out nodes that have no vector"},
    {0}};

const tw_option *tw_reconstruct_options(void) {
    return options;
}

tw_status tw_reconstruct_tops(tw_context *context, const char *list, double tops[TW_MAX_TOPS],
                              int *count) {
    const tw_option item = {.name = "top", .kind = TW_INTEGER, .minimum = 1, .maximum = INT32_MAX};
    return tw_parse_list(context, &item, list, TW_MAX_TOPS, tops, count);
}

typedef struct neighbour {
    int32_t row;
    float cosine;
    int32_t strangers_before;
} neighbour;

typedef struct query {
    int32_t row;
    int32_t degree;
    neighbour *neighbours; /* by ascending row */
    int32_t passed;        /* how many of them lie in earlier tiles */
} query;

typedef struct ranking {
    tw_matrix unit;
    int32_t count;
    query *queries;
    tw_matrix blocks; /* BLOCK rows for each worker */
    tw_matrix tiles;  /* likewise */
    size_t first_query;
    size_t first_row;
    size_t end_row;
} ranking;

/* Lists the neighbours that have a row; `rows` gives each node's, or -1. */
static query make_query(const tw_graph *graph, const int32_t *rows, int32_t node, neighbour *room) {
    query made = {.row = rows[node], .neighbours = room};
    for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
        if (rows[graph->targets[arc]] >= 0) {
            room[made.degree++].row = rows[graph->targets[arc]];
        }
    }
    return made;
}

static tw_status choose_queries(tw_context *context, tw_pool *pool, const tw_graph *graph,
                                const tw_matches *matches, const tw_reconstruct_settings *settings,
                                ranking *work) {
    int32_t *rows = TW_NEW(pool, int32_t, graph->node_count);
    neighbour *room = TW_NEW(pool, neighbour, tw_arc_count(graph));
    work->queries = TW_NEW(pool, query, TW_MIN(matches->count, settings->sample));
    TW_TRY(tw_pool_check(context, pool));
    memset(rows, -1, graph->node_count * sizeof *rows);
    for (int32_t row = 0; row < matches->count; row++) {
        rows[matches->nodes[row]] = row;
    }
    tw_random random = tw_random_stream(settings->seed, 0);
    tw_shuffle(&random, matches->nodes, matches->count);
    for (int32_t i = 0; i < matches->count && work->count < settings->sample; i++) {
        work->queries[work->count] = make_query(graph, rows, matches->nodes[i], room);
        room += work->queries[work->count].degree;
        work->count += work->queries[work->count].degree > 0;
    }
    return work->count > 0 ? TW_OK
                           : TW_FAIL(context, TW_BAD_INPUT, "there are no edges to reconstruct");
}

static void measure_neighbours(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const ranking *work = state;
    for (const query *asked = work->queries + begin; asked < work->queries + end; asked++) {
        for (neighbour *at = asked->neighbours; at < asked->neighbours + asked->degree; at++) {
            at->cosine = tw_dot(tw_row(work->unit, asked->row), tw_row(work->unit, at->row),
                                work->unit.columns);
        }
    }
}

/* Several levels at once, as loading the cosines costs as much as comparing them. */
TW_VECTORIZED static void count_above(const float *cosines, int32_t count,
                                      const float levels[AT_ONCE], int32_t above[AT_ONCE]) {
    int32_t a = 0;
    int32_t b = 0;
    int32_t c = 0;
    int32_t d = 0;
#pragma omp simd reduction(+ : a, b, c, d)
    for (int32_t i = 0; i < count; i++) {
        a += cosines[i] >= levels[0];
        b += cosines[i] >= levels[1];
        c += cosines[i] >= levels[2];
        d += cosines[i] >= levels[3];
    }
    memcpy(above, (int32_t[AT_ONCE]){a, b, c, d}, AT_ONCE * sizeof *above);
}

static void count_strangers(query *asked, float *cosines, int32_t first, int32_t count) {
    if (asked->row >= first && asked->row - first < count) {
        cosines[asked->row - first] = -INFINITY;
    }
    while (asked->passed < asked->degree && asked->neighbours[asked->passed].row - first < count) {
        cosines[asked->neighbours[asked->passed++].row - first] = -INFINITY;
    }
    for (int32_t done = 0; done < asked->degree; done += AT_ONCE) {
        neighbour *next = asked->neighbours + done;
        int taken = TW_MIN(AT_ONCE, asked->degree - done);
        float levels[AT_ONCE] = {0};
        int32_t nearer[AT_ONCE];
        for (int i = 0; i < taken; i++) {
            levels[i] = next[i].cosine - tie;
        }
        count_above(cosines, count, levels, nearer);
        for (int i = 0; i < taken; i++) {
            next[i].strangers_before += nearer[i];
        }
    }
}

static void rank_block(void *state, size_t begin, size_t end, int worker) {
    const ranking *work = state;
    query *queries = work->queries + work->first_query + begin;
    size_t mine = (size_t)worker * BLOCK;
    tw_matrix block = tw_rows(work->blocks, mine, mine + end - begin);
    for (int32_t i = 0; i < block.rows; i++) {
        memcpy(tw_row(block, i), tw_row(work->unit, queries[i].row), block.columns * sizeof(float));
    }
    for (size_t first = work->first_row; first < work->end_row; first += TILE) {
        tw_matrix others = tw_rows(work->unit, first, TW_MIN(first + TILE, work->end_row));
        tw_matrix tile = tw_columns(tw_rows(work->tiles, mine, mine + end - begin), 0, others.rows);
        tw_gemm(TW_ABT, 1, block, others, 0, tile);
        for (int32_t i = 0; i < block.rows; i++) {
            count_strangers(&queries[i], tw_row(tile, i), (int32_t)first, others.rows);
        }
    }
}

static tw_status rank_all(tw_context *context, ranking *work) {
    TW_SCRATCH(scratch);
    int32_t room = tw_worker_count(context) * BLOCK;
    size_t batch = (size_t)room * BLOCKS_A_WORKER;
    size_t rows = work->unit.rows;
    size_t count = work->count;
    work->blocks = tw_matrix_new(&scratch, room, work->unit.columns);
    work->tiles = tw_matrix_new(&scratch, room, TILE);
    TW_TRY(tw_pool_check(context, &scratch));
    tw_parallel_for(context, count, BLOCK, measure_neighbours, work);
    for (; work->first_query < count; work->first_query += batch) {
        for (work->first_row = 0; work->first_row < rows; work->first_row += ROWS) {
            TW_TRY(tw_report(context, "ranking", "nodes", (double)work->first_query, work->count));
            work->end_row = TW_MIN(work->first_row + ROWS, rows);
            tw_parallel_for(context, TW_MIN(batch, count - work->first_query), BLOCK, rank_block,
                            work);
        }
    }
    return TW_OK;
}

static int nearer_first(const void *first, const void *second) {
    return ((const neighbour *)first)->strangers_before -
           ((const neighbour *)second)->strangers_before;
}

static void add_scores(const ranking *work, const query *asked, const double *tops,
                       tw_scores *record) {
    qsort(asked->neighbours, asked->degree, sizeof(neighbour), nearer_first);
    for (int32_t found = 1; found <= asked->degree; found++) {
        double rank = found + asked->neighbours[found - 1].strangers_before;
        record->of[0].samples[0] += found / rank / asked->degree / work->count;
        for (int i = 1; i < record->count; i++) {
            double top = TW_MIN(tops[i - 1], work->unit.rows - 1);
            record->of[i].samples[0] += rank <= top ? 1 / top / work->count : 0;
        }
    }
}

static tw_status report_scores(tw_context *context, const ranking *work, const double *tops,
                               int top_count, tw_scores **scores) {
    TW_SCORES(list);
    char spaces[TW_MAX_TOPS][TW_WORD_SIZE];
    const char *names[TW_MAX_SCORES] = {"map"};
    for (int i = 0; i < top_count; i++) {
        tw_format(spaces[i], TW_WORD_SIZE, "precision_at_%.0f", tops[i]);
        names[1 + i] = spaces[i];
    }
    tw_scores *record = NULL;
    TW_TRY(tw_scores_append(context, &list, (tw_fact[]){{"nodes", work->count}, {0}}, names,
                            1 + top_count, 1, &record));
    for (int32_t i = 0; i < work->count; i++) {
        add_scores(work, &work->queries[i], tops, record);
    }
    *scores = tw_scores_finish(&list);
    return TW_OK;
}

tw_status tw_reconstruct(tw_context *context, const tw_vectors *vectors, const tw_network *network,
                         const tw_reconstruct_settings *settings, tw_scores **scores) {
    TW_SCRATCH(scratch);
    double tops[TW_MAX_TOPS];
    int top_count = 0;
    tw_matches matches;
    tw_features unit;
    TW_TRY(tw_option_check(context, options, settings));
    TW_TRY(tw_reconstruct_tops(context, settings->top, tops, &top_count));
    TW_TRY(tw_match(context, &scratch, vectors, network, TW_EVERY_NODE, settings->skip_missing,
                    &matches));
    TW_TRY(tw_features_of(context, &scratch, vectors, matches.rows, matches.count, &unit));
    ranking work = {.unit = {unit.values, unit.count, unit.dimension, (int32_t)unit.width}};
    TW_TRY(choose_queries(context, &scratch, &network->graph, &matches, settings, &work));
    TW_TRY(rank_all(context, &work));
    return report_scores(context, &work, tops, top_count, scores);
}
