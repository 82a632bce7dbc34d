#include "io/given_walks.h"

#include "io/table.h"
#include "network/builder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

/* Walks are shuffled within a chunk, and chunks among themselves. */
enum { CHUNK_TOKENS = 1 << 20 };

typedef struct tw_spooled_chunk {
    off_t start;
    int32_t walk_count;
    int64_t token_count;
} spooled_chunk;

static tw_status spool_failed(tw_context *context) {
    char space[128];
    return TW_FAIL(context, TW_IO_FAILED, "cannot keep the walks in a temporary file: %s",
                   strerror_r(errno, space, sizeof space));
}

/* tmpfile would ignore TMPDIR, and /tmp may be small or held in memory. */
static tw_status open_spool(tw_context *context, tw_given_walks *given) {
    const char *folder = getenv("TMPDIR");
    char *path =
        tw_pool_format(&given->pool, "%s/textwalk-XXXXXX", folder && *folder ? folder : P_tmpdir);
    TW_TRY(tw_pool_check(context, &given->pool));
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor < 0) {
        return spool_failed(context);
    }
    unlink(path);
    given->spool = fdopen(descriptor, "w+b");
    if (!given->spool) {
        close(descriptor);
        return tw_out_of_memory(context);
    }
    return TW_OK;
}

static tw_status spool_chunk(tw_context *context, tw_given_walks *given) {
    tw_documents *walks = &given->walks;
    if (walks->count == 0) {
        return TW_OK;
    }
    if (!TW_RESERVE(&given->pool, given->chunks, given->chunk_capacity,
                    given->store.chunk_count + 1)) {
        return tw_out_of_memory(context);
    }
    size_t offsets = ((size_t)walks->count + 1) * sizeof *walks->offsets;
    size_t tokens = walks->offsets[walks->count] * sizeof *walks->words;
    given->chunks[given->store.chunk_count++] =
        (spooled_chunk){ftello(given->spool), walks->count, walks->offsets[walks->count]};
    given->fingerprint = XXH3_64bits_withSeed(walks->offsets, offsets, given->fingerprint);
    given->fingerprint = XXH3_64bits_withSeed(walks->words, tokens, given->fingerprint);
    walks->count = 0;
    bool written = fwrite(walks->offsets, offsets, 1, given->spool) == 1 &&
                   fwrite(walks->words, tokens, 1, given->spool) == 1 && fflush(given->spool) == 0;
    return written ? TW_OK : spool_failed(context);
}

static tw_status read_chunk(tw_context *context, const tw_walk_store *store, int64_t number,
                            tw_documents *walks) {
    const tw_given_walks *given = store->state;
    spooled_chunk chunk = given->chunks[number];
    *walks = given->walks;
    walks->count = chunk.walk_count;
    bool whole =
        fseeko(given->spool, chunk.start, SEEK_SET) == 0 &&
        fread(walks->offsets, ((size_t)chunk.walk_count + 1) * sizeof(int64_t), 1, given->spool) &&
        fread(walks->words, chunk.token_count * sizeof(int32_t), 1, given->spool);
    return whole ? TW_OK : spool_failed(context);
}

/* Gives the builder's nodes from `first` on no visits yet. */
static tw_status cover_new_nodes(tw_context *context, tw_given_walks *given,
                                 const tw_builder *builder, int32_t first) {
    if (!TW_RESERVE(&given->pool, given->visits, given->visit_capacity, builder->ids.count)) {
        return tw_out_of_memory(context);
    }
    for (int32_t node = first; node < builder->ids.count; node++) {
        given->visits[node] = 0;
    }
    return TW_OK;
}

static tw_status add_walk(tw_context *context, tw_given_walks *given, tw_builder *builder,
                          const tw_table_row *row) {
    tw_documents *walks = &given->walks;
    int64_t start = walks->count > 0 ? walks->offsets[walks->count] : 0;
    int64_t end = start;
    int32_t known = builder->ids.count;
    if (!TW_RESERVE(&given->pool, walks->offsets, given->offset_capacity, walks->count + 2) ||
        !TW_RESERVE(&given->pool, walks->words, given->token_capacity, start + row->count)) {
        return tw_out_of_memory(context);
    }
    for (const tw_cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        if (cell->length > 0) {
            TW_TRY(
                tw_builder_node(context, builder, cell->text, cell->length, &walks->words[end++]));
        }
    }
    TW_TRY(cover_new_nodes(context, given, builder, known));
    if (end - start < 2) {
        return TW_OK;
    }
    for (int64_t at = start; at < end; at++) {
        given->visits[walks->words[at]]++;
    }
    walks->offsets[walks->count++] = start;
    walks->offsets[walks->count] = end;
    return end >= CHUNK_TOKENS ? spool_chunk(context, given) : TW_OK;
}

static tw_status spool_walks(tw_context *context, const char *path, tw_builder *builder,
                             tw_given_walks *given) {
    TW_INPUT(input);
    TW_TABLE(table);
    TW_TRY(tw_input_open(context, &input, path));
    TW_TRY(tw_table_open(context, &table, &input, &(tw_source){.header = TW_HEADER_ABSENT},
                         &(tw_table_hints){.ids_only = true}));
    TW_TRY(open_spool(context, given));
    for (;;) {
        TW_TRY(tw_table_next(context, &table));
        if (table.row.count == 0) {
            break;
        }
        TW_TRY(add_walk(context, given, builder, &table.row));
    }
    TW_TRY(spool_chunk(context, given));
    if (given->store.chunk_count == 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "%s holds no walk of two ids or more", input.name);
    }
    return TW_OK;
}

tw_status tw_given_walks_read(tw_context *context, const char *path, const tw_network *base,
                              tw_given_walks *given) {
    TW_BUILDER(builder);
    TW_TRY(tw_builder_new(context, &builder));
    int32_t base_count = base ? base->ids.count : 0;
    for (int32_t node = 0; node < base_count; node++) {
        TW_TRY(tw_builder_add_node(context, builder, tw_name(&base->ids, node)));
    }
    TW_TRY(cover_new_nodes(context, given, builder, 0));
    TW_TRY(spool_walks(context, path, builder, given));
    int32_t first_visited = 0;
    while (given->visits[first_visited] == 0) {
        first_visited++;
    }
    if (base && first_visited >= base_count) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "the walks share no id with the corpus: they have '%.80s', it has '%.80s'",
                       tw_name(&builder->ids, first_visited), tw_name(&base->ids, 0));
    }
    given->store.visits = given->visits;
    given->store.read = read_chunk;
    given->store.state = given;
    tw_network *walked = NULL;
    TW_TRY(tw_builder_finish(context, builder, false, base ? &walked : &given->network));
    tw_status status = base ? tw_network_merge(context, base, walked, &given->network) : TW_OK;
    tw_network_free(walked);
    return status;
}

void tw_given_walks_free(tw_given_walks *given) {
    if (given->spool) {
        (void)fclose(given->spool);
    }
    tw_network_free(given->network);
    tw_pool_free(&given->pool);
}
