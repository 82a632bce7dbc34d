#include "eval/match.h"

tw_status tw_match(tw_context *context, tw_pool *pool, const tw_vectors *vectors,
                   const tw_network *network, tw_node_kind kind, bool skip_missing,
                   tw_matches *matches) {
    int32_t node_count = network->ids.count;
    *matches = (tw_matches){.nodes = TW_NEW(pool, int32_t, node_count),
                            .rows = TW_NEW(pool, int32_t, node_count)};
    TW_TRY(tw_pool_check(context, pool));
    const int64_t *labels = network->labels.offsets;
    const char *example = NULL;
    int32_t wanted = 0;
    for (int32_t node = 0; node < node_count; node++) {
        if (kind == TW_LABELLED_NODES && labels[node] == labels[node + 1]) {
            continue;
        }
        wanted++;
        int32_t row = node;
        if (vectors) {
            TW_TRY(tw_vectors_match(context, vectors, tw_name(&network->ids, node), &row));
        }
        if (row >= 0) {
            matches->nodes[matches->count] = node;
            matches->rows[matches->count++] = row;
        } else if (!example) {
            example = tw_name(&network->ids, node);
        }
    }
    const char *what = kind == TW_LABELLED_NODES ? "labelled nodes" : "nodes";
    if (wanted == 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "there are no %s to score", what);
    }
    if (matches->count == 0) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "the %s share no id with the vectors: the nodes have ids such as '%.80s', "
                       "the vectors such as '%.80s'",
                       what, example, tw_vectors_id(vectors, 0));
    }
    if (example && !skip_missing) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "no vector for %d of the %d %s, such as '%.80s'; --skip-missing scores the "
                       "rest",
                       wanted - matches->count, wanted, what, example);
    }
    return TW_OK;
}
