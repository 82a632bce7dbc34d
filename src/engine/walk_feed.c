#include "engine/walk_feed.h"

#include "base/parallel.h"
#include "engine/examples.h"

#include <stdatomic.h>

typedef struct census {
    const tw_walk_feed *feed;
    uint64_t seed;
    const int32_t *starts;
    atomic_llong *counts;
} census;

static void count_visits(void *state, size_t begin, size_t end, int worker) {
    const census *job = state;
    int count = (int)(end - begin);
    const tw_walk *walks =
        tw_walker_walk(&job->feed->walker, worker, job->seed, job->starts + begin, count);
    for (const tw_walk *walk = walks; walk < walks + count; walk++) {
        for (int step = 0; step < walk->length; step++) {
            atomic_fetch_add_explicit(&job->counts[walk->nodes[step]], 1, memory_order_relaxed);
        }
    }
}

/* From the first few rounds of walks, which works for any strategy. */
static tw_status estimate_visits(tw_context *context, tw_walk_feed *feed) {
    enum { STARTS_PER_REPORT = 8192 };
    TW_SCRATCH(scratch);
    const tw_graph *graph = feed->walker.graph;
    atomic_llong *counts = TW_NEW(&scratch, atomic_llong, graph->node_count);
    TW_TRY(tw_pool_check(context, &scratch));
    int rounds = TW_MIN(4, 1 + feed->plan.walks / 16);
    for (int round = 0; round < rounds; round++) {
        for (int64_t first = 0; first < feed->start_count; first += STARTS_PER_REPORT) {
            census job = {feed, tw_walk_round_seed(feed->plan.seed, round), feed->starts + first,
                          counts};
            tw_parallel_for(context, TW_MIN(STARTS_PER_REPORT, feed->start_count - first),
                            TW_WALK_GROUP, count_visits, &job);
            TW_TRY(tw_report(context, "sampling walks", "walks",
                             (double)round * feed->start_count + (double)first,
                             (double)rounds * feed->start_count));
        }
    }
    float scale = (float)feed->plan.walks * (float)feed->plan.epochs / (float)rounds;
    for (int32_t node = 0; node < graph->node_count; node++) {
        feed->visits[node] = scale * (float)counts[node];
    }
    /* A sink starts no walk, and the sample may have missed it. */
    for (int64_t arc = 0; graph->directed && arc < tw_arc_count(graph); arc++) {
        feed->visits[graph->targets[arc]] = TW_MAX(feed->visits[graph->targets[arc]], scale / 2);
    }
    return TW_OK;
}

static tw_status prepare_walker(tw_context *context, tw_pool *pool, const tw_graph *graph,
                                tw_walk_feed *feed) {
    int32_t count = 0;
    TW_TRY(tw_walker_init(context, pool, graph, &feed->plan.settings, &feed->walker));
    feed->starts = tw_walker_starts(pool, &feed->walker, &count);
    TW_TRY(tw_pool_check(context, pool));
    for (int32_t i = 0; i < count; i++) {
        if (!feed->plan.chosen || feed->plan.chosen[feed->starts[i]]) {
            feed->starts[feed->start_count++] = feed->starts[i];
        }
    }
    return estimate_visits(context, feed);
}

tw_status tw_walk_feed_init(tw_context *context, tw_pool *pool, const tw_graph *graph,
                            const tw_walk_plan *plan, tw_walk_feed *feed) {
    *feed = (tw_walk_feed){.plan = *plan, .visits = TW_NEW(pool, float, graph->node_count)};
    TW_TRY(tw_pool_check(context, pool));
    if (!plan->store) {
        TW_TRY(prepare_walker(context, pool, graph, feed));
    }
    for (int32_t node = 0; node < graph->node_count; node++) {
        if (plan->store) {
            feed->visits[node] = (float)(plan->store->visits[node] * plan->epochs);
        }
        feed->tokens += feed->visits[node];
    }
    return TW_OK;
}

/* A stretch of one round, in which each start has one walk. */
typedef struct stretch {
    const tw_walk_feed *feed;
    int64_t round;
    int64_t first;
} stretch;

static void fill(const tw_pass *pass, tw_batch *batch, int64_t first, int64_t end, int worker) {
    const stretch *source = pass->source;
    const tw_walk_feed *feed = source->feed;
    uint64_t order = tw_subseed(feed->plan.seed, ~source->round);
    uint64_t seed = tw_walk_round_seed(feed->plan.seed, source->round % feed->plan.walks);
    for (; first < end; first += TW_WALK_GROUP) {
        int32_t starts[TW_WALK_GROUP];
        int count = (int)TW_MIN(TW_WALK_GROUP, end - first);
        for (int i = 0; i < count; i++) {
            starts[i] =
                feed->starts[tw_shuffled(order, source->first + first + i, feed->start_count)];
        }
        const tw_walk *walks = tw_walker_walk(&feed->walker, worker, seed, starts, count);
        for (int i = 0; i < count; i++) {
            tw_add_sequence(batch, &(tw_sequence){walks[i].nodes, walks[i].length, TW_NO_ANCHOR});
        }
    }
}

/* Where part number `part` of `parts` starts, without overflow. */
static int64_t part_start(int64_t total, int part, int parts) {
    return total / parts * part + total % parts * part / parts;
}

static tw_status run_stored(tw_engine *engine, const tw_walk_feed *feed, const tw_task *task,
                            int part, int parts, tw_rates rates) {
    const tw_walk_store *store = feed->plan.store;
    /* Each chunk is cut into as many slices as there are parts, so that every part gets some. */
    int64_t per_part = store->chunk_count * feed->plan.epochs;
    for (int64_t slice = per_part * part; slice < per_part * (part + 1); slice++) {
        TW_SCRATCH(scratch);
        tw_documents walks;
        tw_document_feed pieces;
        int64_t chunk =
            tw_shuffled(feed->plan.seed, slice / parts % store->chunk_count, store->chunk_count);
        TW_TRY(store->read(engine->context, store, chunk, &walks));
        int64_t first = part_start(walks.count, (int)(slice % parts), parts);
        walks.offsets += first;
        walks.count = (int32_t)(part_start(walks.count, (int)(slice % parts) + 1, parts) - first);
        TW_TRY(tw_document_feed_init(engine->context, &scratch, &walks, NULL, &pieces));
        TW_TRY(tw_document_feed_run(engine, &pieces, task, tw_subseed(feed->plan.seed, slice),
                                    tw_rates_part(rates, slice, per_part * parts)));
    }
    return TW_OK;
}

tw_status tw_walk_feed_run(tw_engine *engine, const tw_walk_feed *feed, const tw_task *task,
                           int part, int parts, tw_rates rates) {
    if (feed->plan.store) {
        return run_stored(engine, feed, task, part, parts, rates);
    }
    int64_t total = (int64_t)feed->plan.walks * feed->plan.epochs * feed->start_count;
    int64_t end = part_start(total, part + 1, parts);
    for (int64_t done = part_start(total, part, parts), count = 0; done < end; done += count) {
        stretch source = {feed, done / feed->start_count, done % feed->start_count};
        count = TW_MIN(end - done, feed->start_count - source.first);
        tw_pass pass = {.task = task,
                        .seed = tw_subseed(feed->plan.seed, done),
                        .units = count,
                        .tokens = feed->tokens * (double)count / (double)total,
                        .fill = fill,
                        .source = &source,
                        .rates = {tw_rate_at(rates, (double)done / (double)total),
                                  tw_rate_at(rates, (double)(done + count) / (double)total)}};
        TW_TRY(tw_engine_run(engine, &pass));
    }
    return TW_OK;
}
