/* Trains two methods at once on one shared network, and checks that each gives the bytes that it
 * gives alone.
 *
 *     cc -pthread together.c $(pkg-config --cflags --libs textwalk) -o together
 *     ./together corpora/example fused diffusion
 */
#include <textwalk/textwalk.h>

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { METHODS = 2 };

/* Calls may run at once if each has its own context. */
typedef struct job {
    tw_context context;
    const tw_network *network;
    const char *method;
    tw_model *model;
} job;

static job make_job(const tw_network *network, const char *method) {
    job made;
    memset(&made, 0, sizeof made);
    made.network = network;
    made.method = method;
    return made;
}

static void *train(void *argument) {
    job *work = (job *)argument;
    tw_context *context = &work->context;
    tw_options *options = NULL;
    if (tw_options_new(context, &options) != TW_OK ||
        tw_options_set(context, options, "method", work->method) != TW_OK ||
        tw_train(context, work->network, options, &work->model) != TW_OK) {
        (void)fprintf(stderr, "together: %s\n", context->message);
    }
    tw_options_free(options);
    return NULL;
}

static bool same_bytes(const tw_model *first, const tw_model *second) {
    const tw_vectors *vectors = tw_model_vectors(first);
    size_t size = sizeof(float) * tw_vectors_count(vectors) * tw_vectors_dimension(vectors);
    return memcmp((const char *)tw_vectors_row(vectors, 0),
                  (const char *)tw_vectors_row(tw_model_vectors(second), 0), size) == 0;
}

static bool compare(const tw_network *network, char **methods) {
    job alone[METHODS];
    job together[METHODS];
    pthread_t threads[METHODS];
    bool started[METHODS];
    for (int i = 0; i < METHODS; i++) {
        alone[i] = together[i] = make_job(network, methods[i]);
        train(&alone[i]);
    }
    for (int i = 0; i < METHODS; i++) {
        started[i] = pthread_create(&threads[i], NULL, train, &together[i]) == 0;
    }
    bool all_same = true;
    for (int i = 0; i < METHODS; i++) {
        bool same = started[i] && pthread_join(threads[i], NULL) == 0 && alone[i].model &&
                    together[i].model && same_bytes(alone[i].model, together[i].model);
        printf("%s: %s\n", methods[i], same ? "the same bytes" : "NOT the same bytes");
        all_same = all_same && same;
        tw_model_free(alone[i].model);
        tw_model_free(together[i].model);
    }
    return all_same;
}

int main(int argc, char **argv) {
    if (argc != 2 + METHODS) {
        (void)fprintf(stderr, "usage: together CORPUS METHOD METHOD\n");
        return 2;
    }
    tw_context context;
    tw_source source;
    memset(&context, 0, sizeof context);
    memset(&source, 0, sizeof source);
    source.corpus = argv[1];
    tw_network *network = NULL;
    if (tw_network_read(&context, &source, &network) != TW_OK) {
        (void)fprintf(stderr, "together: %s\n", context.message);
        return 1;
    }
    bool same = compare(network, argv + 2);
    tw_network_free(network);
    return same ? 0 : 1;
}
