/* Times one call of the C API, for benchmark.py. Loading the call's input is not counted.
 *
 *     api_time TASK THREADS PATH [PATH] [--option value]...
 */
#include <textwalk/evaluate.h>
#include <textwalk/generate.h>
#include <textwalk/map.h>
#include <textwalk/model_file.h>
#include <textwalk/similar.h>
#include <textwalk/textwalk.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The process ends right after the call, so results are left for it to free. */
static tw_context context;
static char **paths;
static char **option_words;
static tw_network *network;
static tw_vectors *vectors;
static tw_model *model;
static tw_scores *scores;
static double began;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void must(tw_status status) {
    if (status != TW_OK) {
        (void)fprintf(stderr, "api_time: %s\n", context.message);
        exit(EXIT_FAILURE);
    }
}

#define TIMED(call) (began = now(), must(call))

static const tw_option *option_named(const tw_option *table, const char *word) {
    for (const tw_option *option = table; option->name; option++) {
        if (word[1] == '-' ? strcmp(word + 2, option->name) == 0 : word[1] == option->letter) {
            return option;
        }
    }
    (void)fprintf(stderr, "api_time: there is no option %s\n", word);
    exit(EXIT_FAILURE);
}

static void *filled(const tw_option *table, void *settings) {
    tw_option_defaults(table, settings);
    for (char **word = option_words; word[0] && word[1]; word += 2) {
        must(tw_option_parse(&context, option_named(table, word[0]), word[1], settings));
    }
    return settings;
}

static const tw_options *training_options(void) {
    static tw_options *options;
    must(tw_options_new(&context, &options));
    for (char **word = option_words; word[0] && word[1]; word += 2) {
        const char *name = option_named(tw_options_table(), word[0])->name;
        must(tw_options_set(&context, options, name, word[1]));
    }
    return options;
}

static void read_network(const char *path) {
    TIMED(tw_network_read(&context, &(tw_source){.corpus = path}, &network));
}

static void read_task(void) {
    read_network(paths[0]);
}

static void import_task(void) {
    read_network(paths[0]);
    must(tw_network_write_folder(&context, network, paths[1]));
}

static void generate_task(void) {
    tw_generate_settings settings = {0};
    TIMED(tw_generate(&context, filled(tw_generate_options(), &settings), &network));
    must(tw_network_write_folder(&context, network, paths[0]));
}

static void train_task(void) {
    read_network(paths[0]);
    TIMED(tw_train(&context, network, training_options(), &model));
}

static void walks_task(void) {
    read_network(paths[0]);
    TIMED(tw_walks_write(&context, network, training_options(), paths[1]));
}

static void links_task(void) {
    tw_links_settings settings = {0};
    tw_option_defaults(tw_links_options(), &settings);
    read_network(paths[0]);
    TIMED(tw_links(&context, network, training_options(), &settings, &scores));
}

static void read_scored(void) {
    must(tw_vectors_read(&context, paths[0], &vectors));
    read_network(paths[1]);
}

static void classify_task(void) {
    tw_classify_settings settings = {0};
    read_scored();
    TIMED(
        tw_classify(&context, vectors, network, filled(tw_classify_options(), &settings), &scores));
}

static void cluster_task(void) {
    tw_cluster_settings settings = {0};
    read_scored();
    TIMED(tw_cluster(&context, vectors, network, filled(tw_cluster_options(), &settings), NULL,
                     &scores));
}

static void reconstruct_task(void) {
    tw_reconstruct_settings settings = {0};
    read_scored();
    TIMED(tw_reconstruct(&context, vectors, network, filled(tw_reconstruct_options(), &settings),
                         &scores));
}

static void similar_task(void) {
    enum { TOP = 10 };
    must(tw_vectors_read(&context, paths[0], &vectors));
    tw_hit *hits = calloc(tw_vectors_count(vectors), TOP * sizeof *hits);
    TIMED(hits ? tw_similar_all(&context, vectors, TOP, false, hits) : TW_NO_MEMORY);
    free(hits);
}

static void plot_task(void) {
    static tw_map *map;
    tw_map_settings settings = {0};
    must(tw_vectors_read(&context, paths[0], &vectors));
    TIMED(tw_map_new(&context, vectors, NULL, NULL, filled(tw_map_options(), &settings), &map));
}

static void infer_task(void) {
    must(tw_model_read(&context, paths[0], &model));
    read_network(paths[1]);
    TIMED(tw_infer(&context, model, network, &vectors, NULL));
}

static void update_task(void) {
    static tw_model *updated;
    must(tw_model_read(&context, paths[0], &model));
    read_network(paths[1]);
    TIMED(tw_update(&context, model, network, &updated));
}

static const struct {
    const char *name;
    int path_count;
    void (*run)(void);
} tasks[] = {{"read", 1, read_task},         {"import", 2, import_task},
             {"generate", 1, generate_task}, {"train", 1, train_task},
             {"links", 1, links_task},       {"classify", 2, classify_task},
             {"cluster", 2, cluster_task},   {"reconstruct", 2, reconstruct_task},
             {"similar", 1, similar_task},   {"plot", 1, plot_task},
             {"walks", 2, walks_task},       {"infer", 2, infer_task},
             {"update", 2, update_task}};

int main(int argc, char **argv) {
    for (size_t i = 0; i < sizeof tasks / sizeof *tasks; i++) {
        if (argc >= 3 + tasks[i].path_count && strcmp(argv[1], tasks[i].name) == 0) {
            context.threads = (int)strtol(argv[2], NULL, 10);
            paths = argv + 3;
            option_words = paths + tasks[i].path_count;
            tasks[i].run();
            printf("{\"seconds\": %.6f}\n", now() - began);
            return EXIT_SUCCESS;
        }
    }
    (void)fprintf(stderr, "usage: api_time TASK THREADS PATH [PATH] [--option value]...\n");
    return 2;
}
