/* The exact search. */
#include "explore/neighbours.h"

#include "explore/scan.h"

tw_status tw_unit_rows(tw_context *context, tw_pool *pool, const tw_vectors *vectors,
                       tw_matrix *unit) {
    *unit = tw_matrix_new(pool, tw_vectors_count(vectors), tw_vectors_dimension(vectors));
    TW_TRY(tw_pool_check(context, pool));
    tw_matrix_copy(tw_matrix_of(tw_vectors_row(vectors, 0), unit->rows, unit->columns), *unit);
    tw_normalise_rows(context, *unit);
    return TW_OK;
}

typedef struct search {
    tw_matrix rows;
    tw_matrix queries;
    bool among_rows; /* the queries are rows, and must not find themselves */
    const int32_t *chosen;
    int top;
    tw_hit *hits;
    tw_scan *scans;
} search;

static void search_tile(void *state, size_t begin, size_t end, int worker) {
    const search *job = state;
    tw_hits_clear(job->hits + begin * job->top, (end - begin) * job->top);
    for (size_t i = begin; i < end; i++) {
        int32_t query = job->chosen ? job->chosen[i] : (int32_t)i;
        tw_scan_add(job->scans + worker, tw_row(job->queries, query), job->among_rows ? query : -1,
                    job->hits + i * job->top);
    }
    tw_scan_run(job->scans + worker, job->rows, NULL);
    for (size_t i = begin; i < end; i++) {
        tw_hits_sort(job->hits + i * job->top, job->top);
    }
}

static tw_status run(tw_context *context, search job, int32_t count) {
    TW_SCRATCH(scratch);
    job.scans = tw_scans_new(context, &scratch, job.rows.columns, job.top);
    TW_TRY(tw_pool_check(context, &scratch));
    return tw_search_for(context, job.top > 0 ? count : 0, TW_TILE_QUERIES, search_tile, &job);
}

tw_status tw_nearest(tw_context *context, tw_matrix rows, tw_matrix queries, int top,
                     tw_hit *hits) {
    return run(context, (search){rows, queries, false, NULL, top, hits, NULL}, queries.rows);
}

tw_status tw_nearest_others(tw_context *context, tw_matrix rows, const int32_t *chosen,
                            int32_t count, int top, tw_hit *hits) {
    return run(context, (search){rows, rows, true, chosen, top, hits, NULL}, count);
}
