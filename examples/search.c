/* Builds a network in memory, trains on it with a progress callback, and searches it.
 *
 *     cc search.c $(pkg-config --cflags --libs textwalk) -o search && ./search "cold planets"
 */
#include <textwalk/similar.h>
#include <textwalk/textwalk.h>

#include <stdio.h>
#include <string.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

enum { DIMENSION = 8, TOP = 3 };

static const char *const papers[][2] = {
    {"transit", "A planet passes in front of its star"},
    {"orbit", "The orbit of a cold planet"},
    {"wobble", "A star wobbles as planets orbit it"},
    {"yeast", "Genes that repair DNA in yeast cells"},
    {"editing", "Editing genes in stem cells"},
    {"breaks", "How cells repair broken DNA"},
};

static const char *const citations[][2] = {
    {"transit", "orbit"}, {"wobble", "orbit"}, {"wobble", "transit"},
    {"editing", "yeast"}, {"breaks", "yeast"}, {"breaks", "editing"},
};

/* Returning false would cancel the call. */
static bool show_stage(void *user, const tw_progress *progress) {
    char *shown = (char *)user;
    if (strncmp(shown, progress->stage, TW_WORD_SIZE - 1) != 0) {
        (void)snprintf(shown, TW_WORD_SIZE, "%s", progress->stage);
        (void)fprintf(stderr, "%s...\n", progress->stage);
    }
    return true;
}

static tw_status build(tw_context *context, tw_network **network) {
    tw_builder *builder = NULL;
    tw_status status = tw_builder_new(context, &builder);
    for (size_t i = 0; status == TW_OK && i < LENGTH(papers); i++) {
        status = tw_builder_add_text(context, builder, papers[i][0], papers[i][1]);
    }
    for (size_t i = 0; status == TW_OK && i < LENGTH(citations); i++) {
        status = tw_builder_add_edge(context, builder, citations[i][0], citations[i][1]);
    }
    if (status == TW_OK) {
        status = tw_builder_finish(context, builder, false, network);
    }
    tw_builder_free(builder);
    return status;
}

static tw_status train(tw_context *context, const tw_network *network, tw_model **model) {
    char dimension[16];
    (void)snprintf(dimension, sizeof dimension, "%d", DIMENSION);
    tw_options *options = NULL;
    tw_status status = tw_options_new(context, &options);
    if (status == TW_OK) {
        status = tw_options_set(context, options, "dimension", dimension);
    }
    if (status == TW_OK) {
        status = tw_train(context, network, options, model);
    }
    tw_options_free(options);
    return status;
}

static tw_status search(tw_context *context, const tw_model *model, const char *query) {
    float vector[DIMENSION];
    tw_hit hits[TOP];
    tw_status status = tw_infer_text(context, model, query, vector);
    if (status == TW_OK) {
        status = tw_similar_to_vector(context, tw_model_vectors(model), vector, TOP, hits);
    }
    const tw_network *network = tw_model_network(model);
    for (int i = 0; status == TW_OK && i < TOP; i++) {
        printf("%-8s %.3f  %s\n", tw_network_id(network, hits[i].row), hits[i].score,
               tw_network_text(network, hits[i].row));
    }
    return status;
}

int main(int argc, char **argv) {
    char stage[TW_WORD_SIZE] = "";
    tw_context context;
    memset(&context, 0, sizeof context);
    context.on_progress = show_stage;
    context.user = stage;

    tw_network *network = NULL;
    tw_model *model = NULL;
    tw_status status = build(&context, &network);
    if (status == TW_OK) {
        status = train(&context, network, &model);
    }
    if (status == TW_OK) {
        status = search(&context, model, argc > 1 ? argv[1] : "repairing DNA");
    }
    if (status != TW_OK) {
        (void)fprintf(stderr, "search: %s\n", context.message);
    }
    tw_model_free(model);
    tw_network_free(network);
    return status == TW_OK ? 0 : 1;
}
