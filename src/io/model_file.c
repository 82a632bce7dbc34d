/* A model as sections, and back. docs/model-file.md describes each section. */
#include <textwalk/model_file.h>

#include "base/number.h"
#include "io/sections.h"
#include "method/model.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <unicode/utf8.h>

/* In the order of the file. The method's arrays follow. */
enum {
    OPTIONS,
    IDS,
    TEXTS,
    GRAPH,
    ARC_OFFSETS,
    ARC_TARGETS,
    ARC_WEIGHTS,
    CLASSES,
    LABEL_OFFSETS,
    LABELS,
    WORDS,
    VECTORS,
    FIRST_ARRAY
};

_Static_assert(FIRST_ARRAY + TW_MAX_ARRAYS <= TW_MAX_SECTIONS, "every array needs a section");

typedef struct graph_facts {
    int64_t directed;
    int64_t self_loops;
} graph_facts;

/* A width of 0 depends on the model. */
static const tw_section layout[FIRST_ARRAY] = {
    [OPTIONS] = {"options", .width = 1},
    [IDS] = {"ids", .width = 1},
    [TEXTS] = {"texts", .width = 1},
    [GRAPH] = {"graph", .width = sizeof(graph_facts)},
    [ARC_OFFSETS] = {"arc-offsets", .width = sizeof(int64_t)},
    [ARC_TARGETS] = {"arc-targets", .width = sizeof(int32_t)},
    [ARC_WEIGHTS] = {"arc-weights", .width = sizeof(float)},
    [CLASSES] = {"classes", .width = 1},
    [LABEL_OFFSETS] = {"label-offsets", .width = sizeof(int64_t)},
    [LABELS] = {"labels", .width = sizeof(int32_t)},
    [WORDS] = {"words", .width = 1},
    [VECTORS] = {"vectors", .width = 0}};

static void fill(tw_sections *sections, int place, void *bytes, int64_t rows) {
    sections->of[place] = layout[place];
    sections->of[place].bytes = bytes;
    sections->of[place].rows = rows;
}

static void fill_names(tw_sections *sections, int place, const tw_names *names) {
    fill(sections, place, names->bytes, names->count > 0 ? names->starts[names->count] : 0);
}

static void fill_texts(tw_pool *pool, tw_sections *sections, const tw_texts *texts) {
    int64_t size = 0;
    for (int32_t node = 0; node < texts->count; node++) {
        size += (int64_t)strlen(texts->of[node]) + 1;
    }
    char *end = TW_NEW(pool, char, size);
    fill(sections, TEXTS, end, size);
    for (int32_t node = 0; end && node < texts->count; node++) {
        end = stpcpy(end, texts->of[node]) + 1;
    }
}

static void fill_network(tw_pool *pool, tw_sections *sections, const tw_network *network) {
    const tw_graph *graph = &network->graph;
    int64_t nodes = graph->node_count;
    graph_facts facts = {graph->directed, network->self_loops};
    fill_names(sections, IDS, &network->ids);
    fill_texts(pool, sections, &network->texts);
    fill(sections, GRAPH, tw_pool_copy(pool, &facts, 1, sizeof facts), 1);
    fill(sections, ARC_OFFSETS, graph->offsets, nodes + 1);
    fill(sections, ARC_TARGETS, graph->targets, tw_arc_count(graph));
    fill(sections, ARC_WEIGHTS, graph->weights, graph->weights ? tw_arc_count(graph) : 0);
    fill_names(sections, CLASSES, &network->labels.classes);
    fill(sections, LABEL_OFFSETS, network->labels.offsets, nodes + 1);
    fill(sections, LABELS, network->labels.of, network->labels.offsets[nodes]);
}

tw_status tw_model_write(tw_context *context, const tw_model *model, const char *path) {
    TW_SCRATCH(scratch);
    const tw_embedding *embedding = &model->embedding;
    tw_sections sections = {.count = FIRST_ARRAY};
    char *options = tw_options_describe(&scratch, &embedding->options);
    fill_network(&scratch, &sections, model->network);
    TW_TRY(tw_pool_check(context, &scratch));
    fill(&sections, OPTIONS, options, (int64_t)strlen(options) + 1);
    fill_names(&sections, WORDS, &embedding->vocabulary);
    fill(&sections, VECTORS, embedding->vectors, embedding->graph->node_count);
    sections.of[VECTORS].width = embedding->options.dimension * (int64_t)sizeof(float);
    for (int i = 0; i < embedding->array_count; i++) {
        const tw_array *array = &embedding->arrays[i];
        tw_section *section = &sections.of[sections.count++];
        tw_format(section->name, sizeof section->name, "%s", array->name);
        section->rows = array->rows;
        section->width = array->columns * (int64_t)sizeof(float);
        section->bytes = array->values;
    }
    return tw_sections_write(context, &sections, path);
}

/* A checksum that holds says nothing of who wrote the file, so all that follows trusts nothing. */
static tw_status require(tw_context *context, bool sound, const tw_section *section) {
    return sound ? TW_OK
                 : TW_FAIL(context, TW_BAD_INPUT, "the model's section '%s' is malformed",
                           section->name);
}

static tw_status check_layout(tw_context *context, const tw_sections *sections) {
    for (int i = 0; i < FIRST_ARRAY; i++) {
        const tw_section *section = &sections->of[i];
        TW_TRY(require(context,
                       i < sections->count && strcmp(section->name, layout[i].name) == 0 &&
                           (section->width == layout[i].width || layout[i].width == 0),
                       &layout[i]));
    }
    return TW_OK;
}

/* How many UTF-8 strings, each ended by a NUL, make up the section; -1 if it is something else. */
static int64_t count_strings(const tw_section *section) {
    const uint8_t *bytes = section->bytes;
    int64_t count = 0;
    UChar32 character = 0;
    for (int64_t at = 0; at < section->rows && character >= 0;) {
        U8_NEXT(bytes, at, section->rows, character);
        count += character == 0;
    }
    return character == 0 && count <= INT32_MAX ? count : -1;
}

/* Frees the section's bytes, which are a block of `pool`. */
static tw_status load_names(tw_context *context, tw_pool *pool, const tw_section *section,
                            tw_names *names) {
    int64_t count = count_strings(section);
    const char *name = section->bytes;
    for (int64_t i = 0; i < count && !pool->failed; i++, name += strlen(name) + 1) {
        tw_names_add(pool, names, name, strlen(name));
    }
    tw_pool_release(pool, section->bytes);
    TW_TRY(tw_pool_check(context, pool));
    return require(context, names->count == count, section);
}

static tw_status load_texts(tw_context *context, tw_network *network, const tw_section *section) {
    int32_t count = network->ids.count;
    TW_TRY(require(context, count_strings(section) == count, section));
    network->texts = (tw_texts){count, TW_NEW(&network->pool, const char *, count)};
    TW_TRY(tw_pool_check(context, &network->pool));
    const char *text = section->bytes;
    for (int32_t node = 0; node < count; node++, text += strlen(text) + 1) {
        network->texts.of[node] = text;
    }
    return TW_OK;
}

/* Whether the two sections are `count` compressed rows, each ascending and below `bound`. */
static bool are_rows(const tw_section *starts, const tw_section *items, int64_t count,
                     int32_t bound) {
    const int64_t *offsets = starts->bytes;
    const int32_t *item = items->bytes;
    bool sound = starts->rows == count + 1 && offsets[0] == 0 && offsets[count] == items->rows;
    for (int64_t row = 0; sound && row < count; row++) {
        sound = offsets[row] <= offsets[row + 1] && offsets[row + 1] <= items->rows;
        int32_t previous = -1;
        for (int64_t at = offsets[row]; sound && at < offsets[row + 1]; previous = item[at++]) {
            sound = item[at] > previous && item[at] < bound;
        }
    }
    return sound;
}

/* No self-loops, sound weights, and a twin for each undirected arc. Rows ascend, so the twins of a
 * row's arcs turn up in that row's order; `unmatched` is each row's next one. */
static bool are_arcs(const tw_graph *graph, int64_t *unmatched) {
    for (int32_t node = 0; node < graph->node_count; node++) {
        for (int64_t arc = graph->offsets[node]; arc < graph->offsets[node + 1]; arc++) {
            int32_t target = graph->targets[arc];
            float weight = tw_arc_weight(graph, arc);
            int64_t twin = unmatched[target]++;
            if (target == node || !(weight > 0 && weight <= FLT_MAX) ||
                (!graph->directed &&
                 (twin >= graph->offsets[target + 1] || graph->targets[twin] != node))) {
                return false;
            }
        }
    }
    return true;
}

static tw_status load_graph(tw_context *context, tw_network *network, const tw_section *of) {
    int32_t nodes = network->ids.count;
    const graph_facts *facts = of[GRAPH].bytes;
    bool weighted = of[ARC_WEIGHTS].rows > 0;
    TW_TRY(require(context, of[GRAPH].rows == 1 && facts->self_loops >= 0, &of[GRAPH]));
    TW_TRY(require(context, are_rows(&of[ARC_OFFSETS], &of[ARC_TARGETS], nodes, nodes),
                   &of[ARC_TARGETS]));
    TW_TRY(require(context, !weighted || of[ARC_WEIGHTS].rows == of[ARC_TARGETS].rows,
                   &of[ARC_WEIGHTS]));
    network->self_loops = facts->self_loops;
    network->graph = (tw_graph){.node_count = nodes,
                                .directed = facts->directed != 0,
                                .offsets = of[ARC_OFFSETS].bytes,
                                .targets = of[ARC_TARGETS].bytes,
                                .weights = weighted ? of[ARC_WEIGHTS].bytes : NULL};
    TW_SCRATCH(scratch);
    int64_t *unmatched = tw_pool_copy(&scratch, network->graph.offsets, nodes, sizeof(int64_t));
    TW_TRY(tw_pool_check(context, &scratch));
    return require(context, are_arcs(&network->graph, unmatched), &of[GRAPH]);
}

static tw_status load_network(tw_context *context, tw_network *network, const tw_section *of) {
    tw_labels *labels = &network->labels;
    TW_TRY(load_names(context, &network->pool, &of[IDS], &network->ids));
    TW_TRY(require(context, network->ids.count > 0, &of[IDS]));
    TW_TRY(load_texts(context, network, &of[TEXTS]));
    TW_TRY(load_graph(context, network, of));
    TW_TRY(load_names(context, &network->pool, &of[CLASSES], &labels->classes));
    labels->offsets = of[LABEL_OFFSETS].bytes;
    labels->of = of[LABELS].bytes;
    return require(
        context,
        are_rows(&of[LABEL_OFFSETS], &of[LABELS], network->ids.count, labels->classes.count),
        &of[LABELS]);
}

static tw_status load_options(tw_context *context, const tw_section *section,
                              tw_options *resolved) {
    tw_options options = tw_options_initial();
    TW_TRY(require(context, count_strings(section) == 1, section));
    TW_TRY(tw_options_set_all(context, &options, section->bytes));
    return tw_options_resolve(context, &options, options.method, resolved);
}

static bool are_vectors(const tw_section *section, int32_t count, int dimension) {
    if (section->rows != count || section->width != dimension * (int64_t)sizeof(float)) {
        return false;
    }
    const float *values = section->bytes;
    int finite = 1;
#pragma omp simd reduction(& : finite)
    for (size_t i = 0; i < (size_t)count * dimension; i++) {
        finite &= fabsf(values[i]) <= FLT_MAX;
    }
    return finite;
}

static tw_status load_arrays(tw_context *context, tw_embedding *embedding,
                             const tw_sections *sections) {
    for (int i = FIRST_ARRAY; i < sections->count; i++) {
        const tw_section *section = &sections->of[i];
        TW_TRY(require(context,
                       embedding->array_count < TW_MAX_ARRAYS &&
                           strlen(section->name) < TW_WORD_SIZE &&
                           section->width % sizeof(float) == 0 && section->width <= INT32_MAX &&
                           (section->width > 0 || section->rows <= INT32_MAX),
                       section));
        tw_array *array = &embedding->arrays[embedding->array_count++];
        *array = (tw_array){.rows = section->rows,
                            .columns = section->width / (int64_t)sizeof(float),
                            .values = section->bytes};
        tw_format(array->name, sizeof array->name, "%s", section->name);
    }
    return TW_OK;
}

/* The sections stay in the network's pool until the model, which keeps the network, is freed. */
static tw_status load_model(tw_context *context, tw_network *network, const tw_sections *sections,
                            tw_model **model) {
    const tw_section *of = sections->of;
    tw_options options;
    TW_TRY(check_layout(context, sections));
    TW_TRY(load_options(context, &of[OPTIONS], &options));
    TW_TRY(load_network(context, network, of));
    TW_TRY(require(context, are_vectors(&of[VECTORS], network->ids.count, options.dimension),
                   &of[VECTORS]));
    TW_TRY(tw_model_new(context, network, &options, model));
    tw_embedding *embedding = &(*model)->embedding;
    tw_pool_release(&embedding->pool, embedding->vectors);
    embedding->vectors = (*model)->vectors.values = of[VECTORS].bytes;
    TW_TRY(load_names(context, &network->pool, &of[WORDS], &embedding->vocabulary));
    return load_arrays(context, embedding, sections);
}

tw_status tw_model_read(tw_context *context, const char *path, tw_model **model) {
    TW_SCRATCH(pool);
    tw_sections sections = {0};
    TW_TRY(tw_sections_read(context, &pool, path, &sections));
    tw_network *network = TW_NEW(&pool, tw_network, 1);
    TW_TRY(tw_pool_check(context, &pool));
    atomic_init(&network->references, 1);
    tw_pool_adopt(&network->pool, &pool);
    tw_model *made = NULL;
    tw_status status = load_model(context, network, &sections, &made);
    tw_network_free(network);
    if (status != TW_OK) {
        tw_model_free(made);
        return TW_FAIL(context, status == TW_BAD_ARGUMENT ? TW_BAD_INPUT : status, "%s: %s", path,
                       context->message);
    }
    *model = made;
    return TW_OK;
}
