/* Writing walks: made in parallel a chunk at a time, and written in order. */
#include <textwalk/training.h>

#include "base/parallel.h"
#include "io/table_output.h"
#include "method/sides.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNK_TOKENS = 1 << 18, BUFFER_BYTES = 1 << 16 };

/* Each id as a cell with a tab after it, so that quoting is decided once for each node. */
typedef struct cells {
    char *bytes;
    size_t *starts;
} cells;

static tw_status render_cells(tw_context *context, tw_pool *pool, const tw_names *ids,
                              cells *made) {
    made->starts = TW_NEW(pool, size_t, (size_t)ids->count + 1);
    size_t most = 2 * (size_t)ids->starts[ids->count] + 2 * (size_t)ids->count;
    made->bytes = TW_NEW(pool, char, most);
    TW_TRY(tw_pool_check(context, pool));
    TW_OUTPUT(memory);
    memory.file = fmemopen(made->bytes, most, "w");
    memory.path = "the ids";
    if (!memory.file) {
        return tw_out_of_memory(context);
    }
    for (int32_t node = 0; node < ids->count; node++) {
        tw_write_cell(&memory, tw_name(ids, node), '\t');
        made->starts[node + 1] = (size_t)ftello(memory.file);
    }
    return tw_output_commit(context, &memory);
}

typedef struct chunk {
    const tw_walker *walker;
    uint64_t seed;
    const int32_t *starts;
    int32_t *lengths;
    int32_t *nodes;
} chunk;

static void make_walks(void *state, size_t begin, size_t end, int worker) {
    const chunk *job = state;
    const tw_walk *walk =
        tw_walker_walk(job->walker, worker, job->seed, job->starts + begin, (int)(end - begin));
    for (size_t i = begin; i < end; i++, walk++) {
        job->lengths[i] = walk->length;
        memcpy(job->nodes + i * job->walker->settings.length, walk->nodes,
               walk->length * sizeof(int32_t));
    }
}

static void write_chunk(tw_output *output, const cells *ids, const chunk *job, size_t count) {
    char buffer[BUFFER_BYTES];
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t *nodes = job->nodes + i * job->walker->settings.length;
        for (int32_t step = 0; step < job->lengths[i]; step++) {
            const char *cell = ids->bytes + ids->starts[nodes[step]];
            size_t size = ids->starts[nodes[step] + 1] - ids->starts[nodes[step]];
            if (used + size > sizeof buffer) {
                tw_output_write(output, buffer, used);
                tw_output_write(output, cell, size - 1);
                used = 1;
            } else {
                memcpy(buffer + used, cell, size);
                used += size;
            }
            buffer[used - 1] = step + 1 < job->lengths[i] ? '\t' : '\n';
        }
    }
    tw_output_write(output, buffer, used);
}

static tw_status walk_options(tw_context *context, const tw_options *options,
                              tw_options *resolved) {
    const char *method = options->method[0] ? options->method : "deepwalk";
    TW_TRY(tw_options_resolve(context, options, method, resolved));
    if (!tw_method_takes(method, "walks")) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "the method %s makes no walks", method);
    }
    for (const tw_option *option = tw_options_table(); option->name; option++) {
        if (tw_options_given(options, option->name) &&
            !tw_list_mentions("method seed" TW_WALK_OPTIONS, option->name)) {
            return TW_FAIL(context, TW_BAD_ARGUMENT, "--%s has no effect on the walks",
                           option->name);
        }
    }
    return TW_OK;
}

tw_status tw_walks_write(tw_context *context, const tw_network *network, const tw_options *options,
                         const char *path) {
    TW_SCRATCH(scratch);
    TW_OUTPUT(output);
    tw_options resolved;
    TW_TRY(walk_options(context, options, &resolved));
    if (tw_arc_count(&network->graph) == 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "walks need edges, and this network has none");
    }
    tw_walk_settings settings = tw_walk_settings_of(&resolved);
    tw_walker walker;
    cells ids;
    int32_t start_count = 0;
    int64_t most = TW_MAX(CHUNK_TOKENS / settings.length, TW_WALK_GROUP);
    TW_TRY(tw_walker_init(context, &scratch, &network->graph, &settings, &walker));
    const int32_t *starts = tw_walker_starts(&scratch, &walker, &start_count);
    chunk job = {.walker = &walker,
                 .lengths = TW_NEW(&scratch, int32_t, most),
                 .nodes = TW_NEW(&scratch, int32_t, most * settings.length)};
    TW_TRY(render_cells(context, &scratch, &network->ids, &ids));
    TW_TRY(tw_output_open(context, &output, path));
    for (int round = 0; round < resolved.walks; round++) {
        job.seed = tw_walk_round_seed(resolved.seed, round);
        for (int64_t first = 0; first < start_count; first += most) {
            size_t count = TW_MIN(most, start_count - first);
            job.starts = starts + first;
            tw_parallel_for(context, count, TW_WALK_GROUP, make_walks, &job);
            write_chunk(&output, &ids, &job, count);
            TW_TRY(tw_output_flush(context, &output));
            TW_TRY(tw_report(context, "walking", "walks",
                             (double)round * start_count + (double)first,
                             (double)resolved.walks * start_count));
        }
    }
    return tw_output_commit(context, &output);
}
