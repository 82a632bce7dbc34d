#include "io/corpus_files.h"

#include "io/input.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define TABLE "?(.tsv|.csv|.txt|.tab|.dat)"

/* The first pattern that matches decides. */
static const struct {
    const char *pattern;
    tw_part part;
} namings[] = {{"*.@(graphml|gexf|mtx)", TW_WHOLE},
               {"*.@(adj|adjlist)", TW_ADJACENCY},
               {"*.@(cites|edges|edgelist|ncol)", TW_EDGES},
               {"*.content", TW_NODES},
               {"*.labels", TW_LABELS},
               {"out.!(*.*|tsv|csv|txt|log)", TW_EDGES},
               {"?(*[!a-z])edge?(s|list)?([!a-z]*)", TW_EDGES},
               {"?(*[!a-z])adj?(acency|list|edges|acencylist)?([!a-z]*)", TW_ADJACENCY},
               {"?(*[!a-z])label?(s)?([!a-z]*)", TW_LABELS},
               {"?(*[!a-z])@(text|texts|docs|documents)" TABLE, TW_TEXT},
               {"?(*[!a-z])@(node|nodes|nodelist|vertices)?([!a-z]*)", TW_NODES},
               {"?(*[!a-z])@(links|citations)" TABLE, TW_EDGES},
               {"graph" TABLE, TW_EDGES},
               {"group.txt", TW_LABELS}};

/* Results and notes, which may lie beside the parts. */
static const char not_input[] =
    "@(*.@(npy|vec|bin|tw|ids.txt|md|pdf|png|svg|html|py|r|sh|ipynb|log|dtd|bib|cff|xlsx|bak)|*~|"
    "@(readme|license|licence|meta.)*)";

static bool matches(const char *pattern, const char *kind) {
    return fnmatch(pattern, kind, FNM_EXTMATCH) == 0;
}

tw_part tw_part_of(const char *kind) {
    for (size_t i = 0; i < TW_LENGTH(namings); i++) {
        if (matches(namings[i].pattern, kind)) {
            return namings[i].part;
        }
    }
    return TW_PART_COUNT;
}

typedef struct listing {
    tw_pool *pool;
    const char *folder;
    const char **paths;
    size_t count;
    size_t capacity;
} listing;

static const char *path_in(const listing *list, const char *name) {
    bool has_slash = list->folder[strlen(list->folder) - 1] == '/';
    return tw_pool_format(list->pool, "%s%s%s", list->folder, has_slash ? "" : "/", name);
}

static void add(listing *list, const char *path) {
    if (path && TW_RESERVE(list->pool, list->paths, list->capacity, list->count + 1)) {
        list->paths[list->count++] = path;
    }
}

static tw_status list_folder(tw_context *context, listing *list) {
    DIR *folder = opendir(list->folder);
    if (!folder) {
        char space[128];
        return TW_FAIL(context, TW_IO_FAILED, "cannot read %s: %s", list->folder,
                       strerror_r(errno, space, sizeof space));
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        const char *path = tw_is_hidden(entry->d_name) ? NULL : path_in(list, entry->d_name);
        struct stat file;
        if (path && (stat(path, &file) != 0 || !S_ISDIR(file.st_mode))) {
            add(list, path);
        }
    }
    closedir(folder);
    return tw_pool_check(context, list->pool);
}

/* Lists nothing for a file that is no archive. */
static tw_status list_archive(tw_context *context, listing *list) {
    __attribute__((cleanup(tw_unpacker_close))) tw_unpacker unpacker = {0};
    TW_TRY(tw_unpacker_open(context, &unpacker, list->folder, list->folder));
    for (;;) {
        const char *member = NULL;
        TW_TRY(tw_unpacker_next(context, &unpacker, &member));
        if (!member || !*member) {
            return tw_pool_check(context, list->pool);
        }
        add(list, path_in(list, member));
    }
}

static int by_path(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static bool is_replaced(const tw_source *source, tw_part part) {
    return (part == TW_TEXT && source->text) || (part == TW_LABELS && source->labels) ||
           ((part == TW_EDGES || part == TW_ADJACENCY) && (source->edges || source->adjacency));
}

static tw_status assign(tw_context *context, const tw_source *source, tw_part part,
                        const char *path, tw_corpus_files *files) {
    static const char *const options[TW_PART_COUNT] = {[TW_NODES] = "--text",
                                                       [TW_TEXT] = "--text",
                                                       [TW_EDGES] = "--edges",
                                                       [TW_ADJACENCY] = "--adjacency",
                                                       [TW_LABELS] = "--labels"};
    if (is_replaced(source, part) || (part == TW_NODES && source->text && files->paths[part])) {
        return TW_OK;
    }
    if (files->paths[part]) {
        return TW_FAIL(context, TW_BAD_INPUT, "both %s and %s could be meant; choose one with %s",
                       files->paths[part], path, options[part]);
    }
    files->paths[part] = path;
    return TW_OK;
}

static tw_status pick_parts(tw_context *context, const tw_source *source, const listing *list,
                            tw_corpus_files *files) {
    const char *numbered_text = NULL;
    const char *last_of[2] = {0}; /* files of unknown use, and graph files */
    int count_of[2] = {0};
    bool cane = false;
    bool any = false;
    for (size_t i = 0; i < list->count; i++) {
        const char *kind = tw_file_kind(list->pool, list->paths[i]);
        TW_TRY(tw_pool_check(context, list->pool));
        tw_part part = tw_part_of(kind);
        cane |= strcmp(kind, "graph.txt") == 0;
        numbered_text = strcmp(kind, "data.txt") == 0 ? list->paths[i] : numbered_text;
        if (matches(not_input, kind)) {
            continue;
        }
        if (part == TW_WHOLE || part == TW_PART_COUNT) {
            last_of[part == TW_WHOLE] = list->paths[i];
            count_of[part == TW_WHOLE]++;
        } else {
            TW_TRY(assign(context, source, part, list->paths[i], files));
            any = true;
        }
    }
    if (cane && numbered_text && !files->paths[TW_TEXT]) {
        files->paths[TW_TEXT] = numbered_text;
    }
    bool has_edges =
        files->paths[TW_EDGES] || files->paths[TW_ADJACENCY] || is_replaced(source, TW_EDGES);
    if (!has_edges && count_of[true] == 1) {
        files->paths[TW_WHOLE] = last_of[true];
    } else if (!any && count_of[true] == 0 && count_of[false] == 1) {
        files->paths[TW_WHOLE] = last_of[false];
    } else if (!any) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "%s holds no edges.tsv, text.tsv or other known part of a corpus; name one "
                       "file, or the parts with --edges, --text and --labels",
                       list->folder);
    }
    return TW_OK;
}

tw_status tw_find_corpus_files(tw_context *context, tw_pool *pool, const tw_source *source,
                               tw_corpus_files *files) {
    *files = (tw_corpus_files){{[TW_TEXT] = source->text,
                                [TW_EDGES] = source->edges,
                                [TW_ADJACENCY] = source->adjacency,
                                [TW_LABELS] = source->labels}};
    listing list = {.pool = pool, .folder = source->corpus};
    struct stat file = {0};
    if (source->corpus && strcmp(source->corpus, "-") != 0 && stat(source->corpus, &file) == 0) {
        if (S_ISDIR(file.st_mode)) {
            TW_TRY(list_folder(context, &list));
        } else if (S_ISREG(file.st_mode)) {
            TW_TRY(list_archive(context, &list));
        }
    }
    if (!S_ISDIR(file.st_mode) && list.count <= 1) {
        files->paths[TW_WHOLE] = source->corpus;
        return TW_OK;
    }
    if (list.count > 0) {
        qsort((void *)list.paths, list.count, sizeof *list.paths, by_path);
    }
    return pick_parts(context, source, &list, files);
}
