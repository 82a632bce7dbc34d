/* Checking, before any work, that outputs can be written and replace nothing that is needed. */
#include "io/corpus_files.h"
#include "io/table_output.h"
#include "io/vector_files.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file by its inode, or one that is not there yet by its folder's inode and its own name. */
typedef struct place {
    const char *path;
    const char *new_name;
    struct stat file;
} place;

typedef struct places {
    tw_pool *pool;
    place *items;
    size_t count;
    size_t capacity;
} places;

static void add(places *list, place added) {
    if (TW_RESERVE(list->pool, list->items, list->capacity, list->count + 1)) {
        list->items[list->count++] = added;
    }
}

static void add_if_present(places *list, const char *path) {
    place found = {.path = path, .new_name = ""};
    if (path &&
        (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &found.file) : stat(path, &found.file)) ==
            0 &&
        S_ISREG(found.file.st_mode)) {
        add(list, found);
    }
}

static tw_status add_corpus(tw_context *context, places *list, const tw_source *source) {
    struct stat file;
    if (source->corpus && stat(source->corpus, &file) == 0 && S_ISDIR(file.st_mode)) {
        tw_corpus_files files;
        /* A folder that is no corpus is left for its reader to judge. */
        if (tw_find_corpus_files(context, list->pool, source, &files) == TW_NO_MEMORY) {
            return TW_NO_MEMORY;
        }
        for (tw_part part = 0; part < TW_PART_COUNT; part++) {
            add_if_present(list, files.paths[part]);
        }
    }
    const char *named[] = {source->corpus, source->edges, source->adjacency, source->text};
    for (size_t i = 0; i < TW_LENGTH(named); i++) {
        add_if_present(list, named[i]);
    }
    if (source->corpus && strcasestr(source->corpus, ".npy")) {
        add_if_present(list, tw_ids_path(list->pool, source->corpus));
    }
    return TW_OK;
}

static tw_status cannot_write(tw_context *context, const char *path, int error) {
    char space[128];
    return TW_FAIL(context, TW_IO_FAILED, "cannot write %s: %s", path,
                   strerror_r(error, space, sizeof space));
}

static void add_folder_files(places *list, const char *folder) {
    const tw_folder_file *const layouts[] = {tw_corpus_folder, tw_projector_folder};
    for (size_t i = 0; i < TW_LENGTH(layouts); i++) {
        for (const tw_folder_file *file = layouts[i]; file->name; file++) {
            add_if_present(list, tw_pool_format(list->pool, "%s/%s", folder, file->name));
        }
    }
}

static tw_status add_output(tw_context *context, places *list, const char *path) {
    place target = {.path = path, .new_name = ""};
    char *file = tw_pool_string(list->pool, path);
    char *folder = tw_pool_string(list->pool, path);
    TW_TRY(tw_pool_check(context, list->pool));
    if (stat(path, &target.file) != 0) {
        if (errno != ENOENT || *path == '\0' || stat(dirname(folder), &target.file) != 0) {
            return cannot_write(context, path, errno);
        }
        target.new_name = basename(file); /* which also drops the slash of "new/" */
    } else if (access(path, W_OK) != 0) {
        return cannot_write(context, path, errno);
    } else if (S_ISDIR(target.file.st_mode)) {
        add_folder_files(list, path);
        return TW_OK;
    } else if (!S_ISREG(target.file.st_mode)) {
        return TW_OK;
    }
    add(list, target);
    /* Only a trial shows that the file beside the target can be made. */
    TW_OUTPUT(trial);
    return tw_output_open(context, &trial, file);
}

static const place *find(const places *list, size_t count, const place *wanted) {
    for (size_t i = 0; i < count; i++) {
        const place *item = &list->items[i];
        if (item->file.st_dev == wanted->file.st_dev && item->file.st_ino == wanted->file.st_ino &&
            strcmp(item->new_name, wanted->new_name) == 0) {
            return item;
        }
    }
    return NULL;
}

tw_status tw_check_outputs(tw_context *context, const char *const *outputs,
                           const char *const *inputs, const tw_source *source) {
    TW_SCRATCH(scratch);
    places read = {.pool = &scratch};
    places written = {.pool = &scratch};
    TW_TRY(add_corpus(context, &read, source));
    TW_TRY(add_corpus(context, &read, &(tw_source){.corpus = source->labels}));
    for (; *inputs; inputs++) {
        tw_source with_input = *source;
        with_input.corpus = *inputs;
        TW_TRY(add_corpus(context, &read, &with_input));
    }
    for (; *outputs; outputs++) {
        if (strcmp(*outputs, "-") != 0) {
            TW_TRY(add_output(context, &written, *outputs));
        }
        if (tw_has_extension(*outputs, tw_npy_vectors.extension)) {
            const char *ids = tw_ids_path(&scratch, *outputs);
            TW_TRY(ids ? add_output(context, &written, ids) : tw_out_of_memory(context));
        }
    }
    TW_TRY(tw_pool_check(context, &scratch));
    for (size_t i = 0; i < written.count; i++) {
        const place *output = &written.items[i];
        const place *input = find(&read, read.count, output);
        if (input) {
            return TW_FAIL(context, TW_BAD_INPUT, "writing %s would replace the input %s",
                           output->path, input->path);
        }
        if (find(&written, i, output)) {
            return TW_FAIL(context, TW_BAD_ARGUMENT, "%s would be written twice", output->path);
        }
    }
    return TW_OK;
}
