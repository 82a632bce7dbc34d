/* The approximate search: an inverted file over cells of similar rows. */
#include "explore/neighbours.h"

#include "base/parallel.h"
#include "base/random.h"
#include "explore/scan.h"

#include <math.h>
#include <string.h>

enum { EXACT_UP_TO = 20000, REFINEMENTS = 3, SAMPLE_A_CELL = 32, BLOCK = 1024 };

typedef struct cell_search {
    tw_matrix rows;
    tw_matrix centres;
    int probes;
    tw_hit *probed;   /* for each row, its nearest cells; the first is its home */
    int32_t *starts;  /* where each cell's members begin, and the last one's end */
    int32_t *members; /* the rows, cell by cell */
    tw_matrix sorted; /* their values */
    int top;
    tw_hit *hits;
    tw_scan *scans;
    uint8_t *visits; /* for each worker and cell, a bit for each query of a block */
} cell_search;

/* A few rounds of spherical k-means on a sample. Rough cells serve as well as good ones. */
static tw_status find_centres(tw_context *context, tw_matrix rows, tw_matrix centres) {
    TW_SCRATCH(scratch);
    int32_t count = (int32_t)TW_MIN((int64_t)centres.rows * SAMPLE_A_CELL, rows.rows);
    tw_matrix sample = tw_matrix_new(&scratch, count, rows.columns);
    tw_hit *homes = TW_NEW(&scratch, tw_hit, count);
    TW_TRY(tw_pool_check(context, &scratch));
    tw_random random = {0};
    for (int32_t i = 0; i < count; i++) {
        int64_t row = tw_random_below(&random, rows.rows);
        tw_matrix_copy(tw_rows(rows, row, row + 1), tw_rows(sample, i, i + 1));
    }
    tw_matrix_copy(tw_rows(sample, 0, centres.rows), centres);
    for (int round = 0; round < REFINEMENTS; round++) {
        TW_TRY(tw_nearest(context, centres, sample, 1, homes));
        for (int32_t i = 0; i < count; i++) {
            tw_add_scaled(tw_row(centres, homes[i].row), 1, tw_row(sample, i), rows.columns);
        }
        tw_normalise_rows(context, centres);
    }
    return TW_OK;
}

static void fill_cells(const cell_search *job) {
    for (size_t row = 0; row < (size_t)job->rows.rows; row++) {
        job->starts[job->probed[row * job->probes].row]++;
    }
    for (int32_t cell = 1; cell <= job->centres.rows; cell++) {
        job->starts[cell] += job->starts[cell - 1];
    }
    for (size_t row = job->rows.rows; row-- > 0;) {
        int32_t place = --job->starts[job->probed[row * job->probes].row];
        job->members[place] = (int32_t)row;
        tw_matrix_copy(tw_rows(job->rows, row, row + 1), tw_rows(job->sorted, place, place + 1));
    }
}

/* Compares a cell with the queries whose bits are set, counted from `begin`, and clears them. */
static void visit(const cell_search *job, int32_t cell, size_t begin, uint8_t *bits,
                  tw_scan *scan) {
    /* Only a heap of equal rows makes a cell this large, and some of them stand for all. */
    int64_t most = job->top + 1 + (int64_t)job->rows.rows * job->probes / job->centres.rows;
    int32_t first = job->starts[cell];
    tw_matrix candidates = tw_rows(job->sorted, first, TW_MIN(job->starts[cell + 1], first + most));
    for (size_t byte = 0; byte < BLOCK / 8; byte++) {
        for (; bits[byte] != 0; bits[byte] &= (uint8_t)(bits[byte] - 1)) {
            size_t place = begin + 8 * byte + __builtin_ctz(bits[byte]);
            int32_t row = job->members[place];
            tw_scan_add(scan, tw_row(job->sorted, place), row, job->hits + (size_t)row * job->top);
            if (scan->count == TW_TILE_QUERIES) {
                tw_scan_run(scan, candidates, job->members + first);
            }
        }
    }
    tw_scan_run(scan, candidates, job->members + first);
}

/* Queries that follow each other share a home, and so most of their cells: the tiles are large.
 * The nearest cells go first, because early good hits spare the lists most later offers. */
static void search_block(void *state, size_t begin, size_t end, int worker) {
    const cell_search *job = state;
    uint8_t *visits = job->visits + (size_t)worker * job->centres.rows * (BLOCK / 8);
    const int rounds[] = {0, (job->probes + 7) / 8, job->probes};
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < end - begin; i++) {
            const tw_hit *cells = job->probed + (size_t)job->members[begin + i] * job->probes;
            for (int probe = rounds[round]; probe < rounds[round + 1]; probe++) {
                visits[(size_t)cells[probe].row * (BLOCK / 8) + i / 8] |= (uint8_t)(1 << i % 8);
            }
        }
        for (int32_t cell = 0; cell < job->centres.rows; cell++) {
            visit(job, cell, begin, visits + (size_t)cell * (BLOCK / 8), job->scans + worker);
        }
    }
    for (size_t place = begin; place < end; place++) {
        tw_hits_sort(job->hits + (size_t)job->members[place] * job->top, job->top);
    }
}

/* A row whose cells held too few others is searched exactly. */
static tw_status complete_lists(tw_context *context, tw_matrix rows, int top, tw_hit *hits) {
    TW_SCRATCH(scratch);
    int32_t *lacking = TW_NEW(&scratch, int32_t, rows.rows);
    TW_TRY(tw_pool_check(context, &scratch));
    int32_t count = 0;
    for (int32_t row = 0; row < rows.rows; row++) {
        if (hits[((size_t)row + 1) * top - 1].row < 0) {
            lacking[count++] = row;
        }
    }
    tw_hit *found = TW_NEW(&scratch, tw_hit, (size_t)top * count);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_nearest_others(context, rows, lacking, count, top, found));
    for (size_t i = 0; i < (size_t)count; i++) {
        memcpy(hits + (size_t)lacking[i] * top, found + i * top, top * sizeof *hits);
    }
    return TW_OK;
}

tw_status tw_nearest_in_cells(tw_context *context, tw_matrix rows, int32_t cell_count, int probes,
                              int top, tw_hit *hits) {
    TW_SCRATCH(scratch);
    size_t visit_bytes = (size_t)tw_worker_count(context) * cell_count * (BLOCK / 8);
    cell_search job = {.rows = rows,
                       .centres = tw_matrix_new(&scratch, cell_count, rows.columns),
                       .probes = probes,
                       .probed = TW_NEW(&scratch, tw_hit, (size_t)probes * rows.rows),
                       .starts = TW_NEW(&scratch, int32_t, cell_count + 1),
                       .members = TW_NEW(&scratch, int32_t, rows.rows),
                       .sorted = tw_matrix_new(&scratch, rows.rows, rows.columns),
                       .top = top,
                       .hits = hits,
                       .scans = tw_scans_new(context, &scratch, rows.columns, top),
                       .visits = TW_NEW(&scratch, uint8_t, visit_bytes)};
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(find_centres(context, rows, job.centres));
    TW_TRY(tw_nearest(context, job.centres, rows, probes, job.probed));
    fill_cells(&job);
    tw_hits_clear(hits, (size_t)rows.rows * top);
    TW_TRY(tw_search_for(context, rows.rows, BLOCK, search_block, &job));
    return complete_lists(context, rows, top, hits);
}

bool tw_similar_all_approximates(int32_t rows, int top) {
    return rows > EXACT_UP_TO && top > 0 && top <= 2 * sqrt(rows);
}

tw_status tw_nearest_all(tw_context *context, tw_matrix rows, int top, tw_hit *hits) {
    enum { PROBES = 64 };
    if (tw_similar_all_approximates(rows.rows, top)) {
        return tw_nearest_in_cells(context, rows, (int32_t)(2 * sqrt(rows.rows)), PROBES, top,
                                   hits);
    }
    return tw_nearest_others(context, rows, NULL, rows.rows, top, hits);
}
