#include <textwalk/option.h>
#include <textwalk/similar.h>

#include "explore/neighbours.h"

#include <string.h>

static tw_status prepare(tw_context *context, tw_pool *pool, const tw_vectors *vectors, int top,
                         tw_matrix *unit) {
    if (top < 0) {
        return TW_FAIL(context, TW_BAD_ARGUMENT, "cannot find %d neighbours", top);
    }
    return tw_unit_rows(context, pool, vectors, unit);
}

tw_status tw_similar_to_rows(tw_context *context, const tw_vectors *vectors, const int32_t *rows,
                             int32_t count, int top, tw_hit *hits) {
    for (int32_t i = 0; i < count; i++) {
        if (rows[i] < 0 || rows[i] >= tw_vectors_count(vectors)) {
            return TW_FAIL(context, TW_BAD_ARGUMENT, "there is no row %d", rows[i]);
        }
    }
    TW_SCRATCH(scratch);
    tw_matrix unit;
    TW_TRY(prepare(context, &scratch, vectors, top, &unit));
    return tw_nearest_others(context, unit, rows, TW_MAX(count, 0), top, hits);
}

tw_status tw_similar_to_vector(tw_context *context, const tw_vectors *vectors, const float *vector,
                               int top, tw_hit *hits) {
    TW_SCRATCH(scratch);
    tw_matrix unit;
    float *query = tw_pool_copy(&scratch, vector, tw_vectors_dimension(vectors), sizeof *vector);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(prepare(context, &scratch, vectors, top, &unit));
    tw_normalise(query, unit.columns);
    return tw_nearest(context, unit, tw_matrix_of(query, 1, unit.columns), top, hits);
}

tw_status tw_similar_all(tw_context *context, const tw_vectors *vectors, int top, bool exact,
                         tw_hit *hits) {
    TW_SCRATCH(scratch);
    tw_matrix unit;
    TW_TRY(prepare(context, &scratch, vectors, top, &unit));
    return exact ? tw_nearest_others(context, unit, NULL, unit.rows, top, hits)
                 : tw_nearest_all(context, unit, top, hits);
}

enum { SUGGESTIONS = 3 };

typedef struct spelling {
    const char *id;
    int distance;
} spelling;

/* In half edits, or more than `limit`. An id that holds the whole of `wanted` counts as close. */
static int distance_within(const char *wanted, const char *id, int limit) {
    int excess = (int)strnlen(id, 1000) - (int)strnlen(wanted, 1000);
    int distance = 2 * TW_MAX(excess, -excess);
    if (distance <= limit) {
        distance = 2 * tw_spelling_distance(wanted, id);
    }
    return strlen(wanted) >= 3 && strcasestr(id, wanted) ? TW_MIN(distance, 3) : distance;
}

static void find_spellings(const tw_vectors *vectors, const char *wanted,
                           spelling closest[SUGGESTIONS]) {
    int limit = 2 * TW_MIN(2 + (int)strnlen(wanted, 100) / 4, 8);
    for (int32_t row = 0; row < tw_vectors_count(vectors); row++) {
        const char *id = tw_vectors_id(vectors, row);
        spelling found = {id, distance_within(wanted, id, limit)};
        for (int i = 0; i < SUGGESTIONS && found.id && found.distance <= limit; i++) {
            if (!closest[i].id || found.distance < closest[i].distance) {
                spelling displaced = closest[i];
                closest[i] = found;
                found = displaced;
            }
        }
    }
}

tw_status tw_vectors_lookup(tw_context *context, const tw_vectors *vectors, const char *id,
                            int32_t *row) {
    TW_TRY(tw_vectors_match(context, vectors, id, row));
    if (*row >= 0) {
        return TW_OK;
    }
    spelling closest[SUGGESTIONS] = {0};
    find_spellings(vectors, id, closest);
    tw_explain(context, "no node has the id '%.200s'", id);
    if (!closest[0].id && tw_vectors_count(vectors) > 0) {
        tw_explain(context, "%s; ids look like '%.200s'", context->message,
                   tw_vectors_id(vectors, 0));
    }
    for (int i = 0; i < SUGGESTIONS && closest[i].id; i++) {
        tw_explain(context, "%s%s '%.200s'", context->message, i == 0 ? "; closest:" : ",",
                   closest[i].id);
    }
    return TW_BAD_INPUT;
}
