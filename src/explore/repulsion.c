#include "explore/repulsion.h"

#include "base/parallel.h"

#include <math.h>
#include <string.h>

enum { LEAF = 16, LEAVES_A_TASK = 16, LIST = 1024 };

/* A cell acts as one mass if diagonal² < OPENING × (gap² + SMOOTH). The kernel is flat at short
 * range, so SMOOTH lets a heap of points count as one even from within. */
#define OPENING 0.5F
#define SMOOTH 0.05F

typedef struct box {
    tw_point low;
    tw_point high;
} box;

/* The tree halves ranges of leaves, so its shape depends on the count alone. Cells are in preorder:
 * a cell's first child follows it, and a cell of k leaves spans 2k − 1 places. */
typedef struct cell {
    tw_point centre;
    float mass;
    float reach; /* the squared gap below which the cell must be opened */
    int32_t first_leaf;
    int32_t leaves;
    box bounds;
} cell;

typedef struct member {
    tw_point at;
    int32_t point;
} member;

struct tw_repulsion {
    int32_t count;
    int32_t leaves;
    cell *cells;
    member *members;     /* the points in the order of the leaves */
    float *x, *y, *mass; /* the same, padded with weightless points to whole leaves */
    double *leaf_sums;
    tw_point *pushes;
    int32_t *level; /* the cells being split, and room for their children */
};

static int32_t span(const cell *root) {
    return 2 * root->leaves - 1;
}

static void lay_out(cell *root, int32_t first_leaf, int32_t leaves) {
    *root = (cell){.first_leaf = first_leaf, .leaves = leaves};
    if (leaves > 1) {
        lay_out(root + 1, first_leaf, leaves / 2);
        lay_out(root + 1 + span(root + 1), first_leaf + leaves / 2, leaves - leaves / 2);
    }
}

tw_repulsion *tw_repulsion_new(tw_pool *pool, int32_t count) {
    size_t leaves = ((size_t)count + LEAF - 1) / LEAF;
    tw_repulsion made = {.count = count,
                         .leaves = (int32_t)leaves,
                         .cells = TW_NEW(pool, cell, 2 * leaves),
                         .members = TW_NEW(pool, member, count),
                         .x = TW_NEW(pool, float, LEAF *leaves),
                         .y = TW_NEW(pool, float, LEAF *leaves),
                         .mass = TW_NEW(pool, float, LEAF *leaves),
                         .leaf_sums = TW_NEW(pool, double, leaves),
                         .level = TW_NEW(pool, int32_t, leaves)};
    if (pool->failed) {
        return NULL;
    }
    lay_out(made.cells, 0, made.leaves);
    for (int32_t i = 0; i < count; i++) {
        made.members[i].point = i;
        made.mass[i] = 1;
    }
    return tw_pool_copy(pool, &made, 1, sizeof made);
}

static box joined(box a, box b) {
    return (box){{TW_MIN(a.low.x, b.low.x), TW_MIN(a.low.y, b.low.y)},
                 {TW_MAX(a.high.x, b.high.x), TW_MAX(a.high.y, b.high.y)}};
}

static box bounds_of(const member *members, int64_t count) {
    box bounds = {members->at, members->at};
    for (int64_t i = 1; i < count; i++) {
        bounds = joined(bounds, (box){members[i].at, members[i].at});
    }
    return bounds;
}

static float key(const member *item, bool by_x) {
    return by_x ? item->at.x : item->at.y;
}

/* Hoare's selection: moves the `wanted` members with the lowest keys to the front. */
static void select_lowest(member *members, int64_t count, int64_t wanted, bool by_x) {
    for (int64_t low = 0, high = count - 1; low < high;) {
        float pivot = key(members + wanted, by_x);
        int64_t i = low;
        int64_t j = high;
        while (i <= j) {
            while (key(members + i, by_x) < pivot) {
                i++;
            }
            while (key(members + j, by_x) > pivot) {
                j--;
            }
            if (i <= j) {
                member swapped = members[i];
                members[i++] = members[j];
                members[j--] = swapped;
            }
        }
        low = j < wanted ? i : low;
        high = wanted < i ? j : high;
    }
}

static int64_t members_in(const tw_repulsion *tree, const cell *root) {
    return TW_MIN((int64_t)root->leaves * LEAF, tree->count - (int64_t)root->first_leaf * LEAF);
}

static void split_cells(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    const tw_repulsion *tree = state;
    for (size_t i = begin; i < end; i++) {
        const cell *parent = tree->cells + tree->level[i];
        member *members = tree->members + (size_t)parent->first_leaf * LEAF;
        box bounds = bounds_of(members, members_in(tree, parent));
        select_lowest(members, members_in(tree, parent), members_in(tree, parent + 1),
                      bounds.high.x - bounds.low.x > bounds.high.y - bounds.low.y);
    }
}

void tw_repulsion_regroup(const tw_context *context, tw_repulsion *tree, const tw_point *points) {
    for (int32_t i = 0; i < tree->count; i++) {
        tree->members[i].at = points[tree->members[i].point];
    }
    /* `level` is a queue of the inner cells, breadth first; each pass takes one depth. */
    tw_repulsion pass = *tree;
    int32_t *tail = tree->level;
    if (tree->leaves > 1) {
        *tail++ = 0;
    }
    while (pass.level < tail) {
        size_t count = (size_t)(tail - pass.level);
        tw_parallel_for(context, count, 1 + count / 64, split_cells, &pass);
        for (; count > 0; count--) {
            int32_t first = *pass.level++ + 1;
            const int32_t children[] = {first, first + span(tree->cells + first)};
            for (int i = 0; i < 2; i++) {
                if (tree->cells[children[i]].leaves > 1) {
                    *tail++ = children[i];
                }
            }
        }
    }
}

static void fit_leaf(tw_repulsion *tree, cell *leaf, const tw_point *points) {
    size_t first = (size_t)leaf->first_leaf * LEAF;
    int64_t count = members_in(tree, leaf);
    tw_point sum = {0, 0};
    for (size_t i = first; i < first + count; i++) {
        tw_point at = tree->members[i].at = points[tree->members[i].point];
        sum.x += tree->x[i] = at.x;
        sum.y += tree->y[i] = at.y;
    }
    leaf->mass = (float)count;
    leaf->centre = (tw_point){sum.x / leaf->mass, sum.y / leaf->mass};
    leaf->bounds = bounds_of(tree->members + first, count);
}

static void fit_parent(cell *parent) {
    const cell *a = parent + 1;
    const cell *b = a + span(a);
    parent->mass = a->mass + b->mass;
    float share = b->mass / parent->mass;
    parent->centre = (tw_point){a->centre.x + share * (b->centre.x - a->centre.x),
                                a->centre.y + share * (b->centre.y - a->centre.y)};
    parent->bounds = joined(a->bounds, b->bounds);
}

static void fit_cells(tw_repulsion *tree, const tw_point *points) {
    for (cell *at = tree->cells + span(tree->cells); at-- > tree->cells;) {
        if (at->leaves == 1) {
            fit_leaf(tree, at, points);
        } else {
            fit_parent(at);
        }
        float width = at->bounds.high.x - at->bounds.low.x;
        float height = at->bounds.high.y - at->bounds.low.y;
        at->reach = (width * width + height * height) / OPENING - SMOOTH;
    }
}

/* The masses that act on one leaf, and their effect so far on each of its points. */
typedef struct sources {
    _Alignas(64) float x[LIST];
    float y[LIST];
    float mass[LIST];
    float push_x[LEAF];
    float push_y[LEAF];
    float kernel[LEAF];
} sources;

TW_VECTORIZED static void apply(sources *list, int count, const float *x, const float *y) {
    for (int j = 0; j < count; j++) {
#pragma omp simd
        for (int i = 0; i < LEAF; i++) {
            float dx = x[i] - list->x[j];
            float dy = y[i] - list->y[j];
            float w = 1 / (1 + dx * dx + dy * dy);
            float weighted = w * list->mass[j];
            list->kernel[i] += weighted;
            list->push_x[i] += weighted * w * dx;
            list->push_y[i] += weighted * w * dy;
        }
    }
}

static float squared_gap(const box *bounds, tw_point at) {
    float dx = at.x - TW_MIN(TW_MAX(at.x, bounds->low.x), bounds->high.x);
    float dy = at.y - TW_MIN(TW_MAX(at.y, bounds->low.y), bounds->high.y);
    return dx * dx + dy * dy;
}

static void push_leaf(const tw_repulsion *tree, size_t leaf, sources *list) {
    size_t first = leaf * LEAF;
    int64_t members = TW_MIN(LEAF, tree->count - (int64_t)first);
    box bounds = bounds_of(tree->members + first, members);
    int count = 0;
    const cell *end = tree->cells + span(tree->cells);
    for (const cell *at = tree->cells; at < end;) {
        if (squared_gap(&bounds, at->centre) > at->reach) {
            list->x[count] = at->centre.x;
            list->y[count] = at->centre.y;
            list->mass[count++] = at->mass;
            at += span(at);
        } else if (at++->leaves == 1) {
            size_t from = (size_t)at[-1].first_leaf * LEAF;
            memcpy(list->x + count, tree->x + from, sizeof(float[LEAF]));
            memcpy(list->y + count, tree->y + from, sizeof(float[LEAF]));
            memcpy(list->mass + count, tree->mass + from, sizeof(float[LEAF]));
            count += LEAF;
        }
        if (count > LIST - LEAF || at == end) {
            apply(list, count, tree->x + first, tree->y + first);
            count = 0;
        }
    }
    double sum = 0;
    for (int i = 0; i < members; i++) {
        tree->pushes[tree->members[first + i].point] = (tw_point){list->push_x[i], list->push_y[i]};
        sum += list->kernel[i] - 1; /* the point met itself too */
        list->push_x[i] = list->push_y[i] = list->kernel[i] = 0;
    }
    tree->leaf_sums[leaf] = sum;
}

static void push_leaves(void *state, size_t begin, size_t end, int worker) {
    (void)worker;
    sources list = {0};
    for (size_t leaf = begin; leaf < end; leaf++) {
        push_leaf(state, leaf, &list);
    }
}

double tw_repulsion_sum(const tw_context *context, tw_repulsion *tree, const tw_point *points,
                        tw_point *pushes) {
    fit_cells(tree, points);
    tree->pushes = pushes;
    tw_parallel_for(context, tree->leaves, LEAVES_A_TASK, push_leaves, tree);
    double sum = 0;
    for (int32_t leaf = 0; leaf < tree->leaves; leaf++) {
        sum += tree->leaf_sums[leaf];
    }
    return sum;
}
