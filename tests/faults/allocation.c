/* Fails each allocation of a call in turn. Each time the call must say that memory ran out, keep
 * no block and no descriptor, and leave the earlier file as it was. */
#include "support/support.h"

#include <textwalk/evaluate.h>
#include <textwalk/experiment.h>
#include <textwalk/generate.h>
#include <textwalk/keyphrases.h>
#include <textwalk/map.h>
#include <textwalk/model_file.h>
#include <textwalk/similar.h>

#include "faults/allocator.h"
#include "method/method.h"

#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

/* What the calls below work on, made before any allocation is failed. */
static struct {
    tw_network *network;
    tw_network *additions;
    tw_model *model;
    const tw_vectors *vectors;
    tw_options options;
    tw_map *map;
    tw_keyphraser *keyphraser;
    tw_experiment *experiment;
    const char *path;
} given;

typedef tw_status attempt(void);

static int next_descriptor(void) {
    int descriptor = open("/dev/null", O_RDONLY | O_CLOEXEC);
    close(descriptor);
    return descriptor;
}

static void assert_no_partial_file(const char *pattern) {
    glob_t found;
    ck_assert_msg(glob(pattern, 0, NULL, &found) == GLOB_NOMATCH, "a partial file is left");
    globfree(&found);
}

/* `earlier`, if not NULL, is a file that a failed call must not touch. */
static void fail_each_allocation(attempt *call, const char *earlier) {
    const char *partial_files = temporary_path(".*.part");
    const char *content = earlier ? file_content(earlier, NULL) : NULL;
    int descriptor = next_descriptor();
    ctx->threads = 1;
    for (long doomed = 1;; doomed++) {
        ctx->message[0] = '\0';
        allocator_arm(doomed);
        tw_status status = call();
        bool failed_one = allocator_disarm() >= doomed;
        ck_assert_msg(failed_one ? status == TW_NO_MEMORY && strstr(ctx->message, "memory")
                                 : status == TW_OK && doomed > 1,
                      "%s, request %ld: status %d, %s", given.path ? given.path : "", doomed,
                      status, ctx->message);
        ck_assert_msg(allocator_live_blocks() == 0, "request %ld: a leak", doomed);
        ck_assert_msg(next_descriptor() == descriptor, "request %ld: an open file", doomed);
        assert_no_partial_file(partial_files);
        if (!failed_one) {
            return;
        }
        if (earlier) {
            ck_assert_str_eq(file_content(earlier, NULL), content);
        }
    }
}

/* The least work that still passes through every stage of the method. */
static void prepare(const char *method) {
    static const char *const little[][2] = {
        {"dimension", "4"},   {"iterations", "2"}, {"walks", "2"},       {"walk-length", "5"},
        {"text-passes", "1"}, {"epochs", "1"},     {"hidden-units", "4"}};
    given.network = planted_network(24, 3, 2, 5, 1);
    given.additions = planted_network(27, 3, 1, 5, 2);
    given.options = tw_options_initial();
    assert_ok(tw_options_set(ctx, &given.options, "method", method));
    for (size_t i = 0; i < TW_LENGTH(little); i++) {
        if (tw_method_takes(method, little[i][0])) {
            assert_ok(tw_options_set(ctx, &given.options, little[i][0], little[i][1]));
        }
    }
    assert_ok(tw_train(ctx, given.network, &given.options, &given.model));
    given.vectors = tw_model_vectors(given.model);
}

/* Defines an attempt: `call` hands out `made`, a `type` that `release` frees. */
#define ATTEMPT(name, type, release, call)                                                         \
    static tw_status name(void) {                                                                  \
        __typeof__(type) *made = NULL;                                                             \
        tw_status status = (call);                                                                 \
        if (status == TW_OK) {                                                                     \
            release(made);                                                                         \
        }                                                                                          \
        return status;                                                                             \
    }

static void *with_defaults(const tw_option *table, void *settings) {
    tw_option_defaults(table, settings);
    return settings;
}

static const tw_keyphrase_settings few_walks = {
    .language = "english", .window = 3, .max_words = 3, .dimension = 4, .walks = 1};

#define DEFAULTS(task) with_defaults(tw_##task##_options(), &(tw_##task##_settings){0})

ATTEMPT(train, tw_model, tw_model_free, tw_train(ctx, given.network, &given.options, &made))
ATTEMPT(infer, tw_vectors, tw_vectors_free,
        tw_infer(ctx, given.model, given.additions, &made, NULL))
ATTEMPT(update, tw_model, tw_model_free, tw_update(ctx, given.model, given.additions, &made))
ATTEMPT(read_model, tw_model, tw_model_free, tw_model_read(ctx, given.path, &made))
ATTEMPT(read_vectors, tw_vectors, tw_vectors_free, tw_vectors_read(ctx, given.path, &made))
ATTEMPT(read_network, tw_network, tw_network_free,
        tw_network_read(ctx, &(tw_source){.corpus = given.path}, &made))
ATTEMPT(generate, tw_network, tw_network_free, tw_generate(ctx, DEFAULTS(generate), &made))
ATTEMPT(classify, tw_scores, tw_scores_free,
        tw_classify(ctx, given.vectors, given.network,
                    &(tw_classify_settings){.ratios = "0.4,0.6", .repeats = 2}, &made))
ATTEMPT(links, tw_scores, tw_scores_free,
        tw_links(ctx, given.network, &given.options, DEFAULTS(links), &made))
ATTEMPT(reconstruct, tw_scores, tw_scores_free,
        tw_reconstruct(ctx, given.vectors, given.network, DEFAULTS(reconstruct), &made))
ATTEMPT(cluster, tw_scores, tw_scores_free,
        tw_cluster(ctx, given.vectors, given.network, DEFAULTS(cluster), NULL, &made))
ATTEMPT(make_map, tw_map, tw_map_free,
        tw_map_new(ctx, given.vectors, given.network, given.network, DEFAULTS(map), &made))

ATTEMPT(word_graph, tw_network, tw_network_free,
        tw_word_graph(ctx, given.network, DEFAULTS(word_graph), &made))
ATTEMPT(train_keyphraser, tw_keyphraser, tw_keyphraser_free,
        tw_keyphraser_train(ctx, given.network, &few_walks, &made))
ATTEMPT(read_keyphraser, tw_keyphraser, tw_keyphraser_free,
        tw_keyphraser_read(ctx, given.path, &made))
ATTEMPT(read_experiment, tw_experiment, tw_experiment_free,
        tw_experiment_read(ctx, given.path, &made))
ATTEMPT(run_experiment, tw_results, tw_results_free,
        tw_experiment_run(ctx, given.experiment, &(tw_experiment_settings){given.path}, given.path,
                          &made))

static tw_status score_keyphrases(void) {
    tw_keyphrase_score scores[TW_KEYPHRASE_RANKERS];
    return tw_keyphrases_score(ctx, given.keyphraser, given.network,
                               &(tw_keyphrase_selection){.top = 3}, scores);
}

static tw_status write_keyphraser(void) {
    return tw_keyphraser_write(ctx, given.keyphraser, given.path);
}

static tw_status write_walks(void) {
    return tw_walks_write(ctx, given.network, &given.options, given.path);
}

static tw_status similar(void) {
    tw_hit hits[24 * 3];
    return tw_similar_all(ctx, given.vectors, 3, false, hits);
}

static tw_status write_model(void) {
    return tw_model_write(ctx, given.model, given.path);
}

static tw_status write_vectors(void) {
    return tw_vectors_write(ctx, given.vectors, given.path);
}

static tw_status write_map(void) {
    return tw_map_write(ctx, given.map, given.path);
}

static tw_status write_folder(void) {
    return tw_network_write_folder(ctx, given.network, given.path);
}

START_TEST(each_method)
{
    const tw_method *method = tw_method_at(_i);
    prepare(method->name);
    fail_each_allocation(train, NULL);
    if (method->infer) {
        fail_each_allocation(infer, NULL);
    }
    if (method->update) {
        fail_each_allocation(update, NULL);
    }
}
END_TEST

static attempt *const analyses[] = {generate, classify, links,    reconstruct,
                                    cluster,  similar,  make_map, word_graph};

START_TEST(each_analysis)
{
    prepare("diffusion");
    fail_each_allocation(analyses[_i], NULL);
}
END_TEST

static const struct {
    const char *name;
    attempt *write;
    attempt *read; /* may be NULL */
} files[] = {{"a.tw", write_model, read_model},
             {"b.tw", write_model, read_vectors},
             {"a.npy", write_vectors, read_vectors},
             {"a.tsv", write_vectors, read_vectors},
             {"a.vec", write_vectors, read_vectors},
             {"a.bin", write_vectors, read_vectors},
             {"a.graphml", write_map, read_network},
             {"a.gexf", write_map, read_network},
             {"a.html", write_map, NULL},
             {"a.svg", write_map, NULL},
             {"map.tsv", write_map, NULL}};

START_TEST(each_file)
{
    prepare("diffusion");
    assert_ok(
        tw_map_new(ctx, given.vectors, given.network, given.network, DEFAULTS(map), &given.map));
    /* Fontconfig and Pango open files on first use, and keep them. */
    given.path = temporary_path(files[_i].name);
    assert_ok(files[_i].write());
    fail_each_allocation(files[_i].write, temporary_file(files[_i].name, "earlier"));
    if (files[_i].read) {
        fail_each_allocation(files[_i].read, NULL);
    }
}
END_TEST

START_TEST(a_corpus_folder)
{
    prepare("diffusion");
    given.path = temporary_path("");
    fail_each_allocation(write_folder, temporary_file("edges.tsv", "earlier"));
    fail_each_allocation(read_network, NULL);
}
END_TEST

START_TEST(walks)
{
    prepare("biasedwalk");
    given.options.given[TW_OPTION_dimension] = given.options.given[TW_OPTION_epochs] = false;
    given.path = temporary_file("walks.txt", "earlier");
    fail_each_allocation(write_walks, given.path);
}
END_TEST

START_TEST(keyphrases)
{
    tw_source source = {.text = source_path("tests/keyphrase/english.tsv"),
                        .label_column = "keyphrases"};
    assert_ok(tw_network_read(ctx, &source, &given.network));
    fail_each_allocation(train_keyphraser, NULL);
    assert_ok(tw_keyphraser_train(ctx, given.network, &few_walks, &given.keyphraser));
    fail_each_allocation(score_keyphrases, NULL);
    given.path = temporary_file("phrases.model", "earlier");
    fail_each_allocation(write_keyphraser, given.path);
    fail_each_allocation(read_keyphraser, NULL);
}
END_TEST

START_TEST(an_experiment)
{
    prepare("diffusion");
    assert_ok(tw_network_write_folder(ctx, given.network, temporary_path("corpus")));
    given.path = temporary_file(
        "a.exp",
        "corpora = corpus\nmethods = tfidf\nratios = 0.5\nrepeats = 2\nscores = macro_f1\n");
    fail_each_allocation(read_experiment, NULL);
    assert_ok(tw_experiment_read(ctx, given.path, &given.experiment));
    given.path = temporary_path("");
    fail_each_allocation(run_experiment, NULL);
}
END_TEST

/* The fuzzers' seeds cover every input format. */
START_TEST(each_readable_seed)
{
    glob_t seeds;
    int readable = 0;
    ck_assert_int_eq(glob(source_path("tests/fuzz/seeds/*/*"), 0, NULL, &seeds), 0);
    for (size_t i = 0; i < seeds.gl_pathc; i++) {
        given.path = seeds.gl_pathv[i];
        if (read_network() == TW_OK) {
            fail_each_allocation(read_network, NULL);
            readable++;
        }
    }
    globfree(&seeds);
    ck_assert_int_gt(readable, 0);
}
END_TEST

void allocation_tests(TCase *tests) {
    for (int i = 0; tw_method_name(i); i++) {
        tcase_add_loop_test(tests, each_method, i, i + 1);
    }
    tcase_add_loop_test(tests, each_analysis, 0, TW_LENGTH(analyses));
    tcase_add_loop_test(tests, each_file, 0, TW_LENGTH(files));
    tcase_add_test(tests, a_corpus_folder);
    tcase_add_test(tests, walks);
    tcase_add_test(tests, keyphrases);
    tcase_add_test(tests, an_experiment);
    tcase_add_test(tests, each_readable_seed);
}
