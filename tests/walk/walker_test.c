/* Whole walks against their exact probabilities, worked out from the definitions. */
#include "support/statistics.h"
#include "support/support.h"

#include "walk/walker.h"

#include <math.h>

enum { NODES = 5, LENGTH = 4, PATHS = (NODES + 1) * (NODES + 1) * (NODES + 1) };

static const tw_edge edges[] = {{0, 1}, {0, 2}, {1, 2}, {1, 3}, {2, 3}, {2, 4}, {3, 0}, {3, 4}};
static const float weights[] = {1, 3, 2, 0.5F, 1, 1.5F, 2, 1};

static const tw_walk_settings settings[] = {
    {TW_PLAIN_WALK, .length = LENGTH},
    {TW_SELF_AVOIDING_WALK, .length = LENGTH},
    {TW_NODE2VEC_WALK, LENGTH, .p = 0.25, .q = 4},
    {TW_NODE2VEC_WALK, LENGTH, .p = 4, .q = 0.25},
    {TW_NODE2VEC_WALK, LENGTH, .p = 0.1, .q = 0.5},
    {TW_NODE2VEC_WALK, LENGTH, .p = 30, .q = 30},
    {TW_BIASED_WALK, LENGTH, .bias = TW_DEPTH_FIRST, .decay = 1},
    {TW_BIASED_WALK, LENGTH, .bias = TW_DEPTH_FIRST, .decay = 0.3},
    {TW_BIASED_WALK, LENGTH, .bias = TW_BREADTH_FIRST, .decay = 1},
    {TW_BIASED_WALK, LENGTH, .bias = TW_BREADTH_FIRST, .decay = 0.3}};

static double weight(const tw_graph *graph, int32_t source, int32_t target) {
    for (int64_t arc = graph->offsets[source]; arc < graph->offsets[source + 1]; arc++) {
        if (graph->targets[arc] == target) {
            return tw_arc_weight(graph, arc);
        }
    }
    return 0;
}

static double preference(const tw_graph *graph, const tw_walk_settings *how, const int32_t *path,
                         int length, int32_t next) {
    double plain = weight(graph, path[length - 1], next);
    double score = 0;
    for (int step = 0; step < length; step++) {
        score += weight(graph, path[step], next) > 0 ? pow(how->decay, step) : 0;
        plain *= how->kind != TW_SELF_AVOIDING_WALK || path[step] != next;
    }
    if (how->kind == TW_NODE2VEC_WALK && length > 1) {
        int32_t previous = path[length - 2];
        return plain / (next == previous ? how->p : weight(graph, previous, next) > 0 ? 1 : how->q);
    }
    if (how->kind == TW_BIASED_WALK && plain > 0) {
        return how->bias == TW_DEPTH_FIRST ? plain / score : plain * score;
    }
    return plain;
}

static int path_number(const int32_t *path, int length) {
    int number = 0;
    for (int step = 1; step < LENGTH; step++) {
        number = number * (NODES + 1) + (step < length ? path[step] : NODES);
    }
    return number;
}

static void expect(const tw_graph *graph, const tw_walk_settings *how, int32_t *path, int length,
                   double count, double *expected) {
    double total = 0;
    for (int32_t next = 0; next < NODES && length < LENGTH; next++) {
        total += preference(graph, how, path, length, next);
    }
    expected[path_number(path, length)] += total > 0 ? 0 : count;
    for (int32_t next = 0; next < NODES && total > 0; next++) {
        double share = preference(graph, how, path, length, next) / total;
        path[length] = next;
        if (share > 0) {
            expect(graph, how, path, length + 1, count * share, expected);
        }
    }
}

START_TEST(walks_follow_their_exact_distribution)
{
    enum { WALKS = 100000 };
    TW_SCRATCH(pool);
    const tw_walk_settings *how = &settings[_i / 4];
    tw_graph graph;
    tw_walker walker;
    assert_ok(tw_graph_build(ctx, &pool, NODES, _i & 1, edges, _i & 2 ? weights : NULL,
                             TW_LENGTH(edges), &graph));
    assert_ok(tw_walker_init(ctx, &pool, &graph, how, &walker));
    double expected[PATHS] = {0};
    double seen[PATHS] = {0};
    expect(&graph, how, (int32_t[LENGTH]){0}, 1, WALKS, expected);
    for (int seed = 0; seed < WALKS; seed++) {
        const tw_walk *walks = tw_walker_walk(&walker, 0, seed, (int32_t[]){3, 0}, 2);
        seen[path_number(walks[1].nodes, walks[1].length)]++;
    }
    ck_assert_double_gt(chi_squared_p(seen, expected, PATHS), 1e-4);
}

/* Node 0 is a hub, whose gifts are looked up instead of handed out. Leaves 1 and 2 are linked, and
 * 1 has a further neighbour, the last node, which the hub does not reach. */
START_TEST(biased_walks_count_what_a_hub_gave)
{
    enum { LAST = 5000, WALKS = 30000 };
    TW_SCRATCH(pool);
    tw_edge *star = TW_NEW(&pool, tw_edge, LAST + 1);
    float *heavy = TW_NEW(&pool, float, LAST + 1);
    for (int32_t i = 0; i <= LAST; i++) {
        star[i] = i < LAST - 1 ? (tw_edge){0, i + 1} : (tw_edge){1, i == LAST ? 2 : LAST};
        heavy[i] = i == 0 || i >= LAST - 1 ? 1 : 1e-9F;
    }
    tw_graph graph;
    tw_walker walker;
    tw_walk_settings how = {TW_BIASED_WALK, 3, .bias = (tw_walk_bias)_i, .decay = 1};
    assert_ok(tw_graph_build(ctx, &pool, LAST + 1, false, star, heavy, LAST + 1, &graph));
    assert_ok(tw_walker_init(ctx, &pool, &graph, &how, &walker));
    double seen[2] = {0};
    for (int seed = 0; seed < WALKS; seed++) {
        seen[tw_walker_walk(&walker, 0, seed, (int32_t[]){0}, 1)->nodes[2] == 2]++;
    }
    double share = how.bias == TW_DEPTH_FIRST ? 0.5 / 2.5 : 2.0 / 4;
    ck_assert_double_gt(chi_squared_p(seen, (double[]){WALKS * (1 - share), WALKS * share}, 2),
                        1e-4);
}

START_TEST(a_tiny_decay_does_not_end_long_walks)
{
    TW_SCRATCH(pool);
    tw_graph graph;
    tw_walker walker;
    tw_walk_settings how = {TW_BIASED_WALK, 500, .bias = (tw_walk_bias)_i, .decay = 1e-6};
    assert_ok(tw_graph_build(ctx, &pool, NODES, false, edges, weights, TW_LENGTH(edges), &graph));
    assert_ok(tw_walker_init(ctx, &pool, &graph, &how, &walker));
    ck_assert_int_eq(tw_walker_walk(&walker, 0, 1, (int32_t[]){0}, 1)->length, 500);
}

START_TEST(an_unstored_shuffle_takes_each_item_once)
{
    int64_t count = 1 + (int64_t)_i * _i * 7;
    bool taken[1000] = {0};
    int64_t distinct = 0;
    for (int64_t index = 0; index < count; index++) {
        int64_t item = tw_shuffled(tw_subseed(1, _i), index, count);
        distinct += item < count && !taken[item];
        taken[item] = true;
    }
    ck_assert_int_eq(distinct, count);
}

void walker_tests(TCase *tests) {
    tcase_add_loop_test(tests, walks_follow_their_exact_distribution, 0, 4 * TW_LENGTH(settings));
    tcase_add_loop_test(tests, biased_walks_count_what_a_hub_gave, 0, 2);
    tcase_add_loop_test(tests, a_tiny_decay_does_not_end_long_walks, 0, 2);
    tcase_add_loop_test(tests, an_unstored_shuffle_takes_each_item_once, 0, 12);
}
