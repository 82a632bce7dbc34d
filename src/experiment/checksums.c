#include "experiment/study.h"

#include "base/number.h"

#include <dirent.h>
#include <glib.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

static void absorb(XXH128_hash_t *hash, const void *bytes, size_t size) {
    const XXH128_hash_t pair[] = {*hash, XXH3_128bits(bytes, size)};
    *hash = XXH3_128bits(pair, sizeof pair);
}

static tw_digest digest_of(XXH128_hash_t hash) {
    tw_digest digest;
    tw_format(digest.text, sizeof digest.text, "%016" PRIx64 "%016" PRIx64, hash.high64,
              hash.low64);
    return digest;
}

tw_digest tw_digest_of_text(const char *text) {
    return digest_of(XXH3_128bits(text, strlen(text)));
}

/* Hashes the object's code and constants, and stops the search if this function is among them. */
static int hash_object(struct dl_phdr_info *object, size_t size, void *hash) {
    (void)size;
    bool is_ours = false;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        is_ours |= segment->p_type == PT_LOAD &&
                   (uintptr_t)hash_object - object->dlpi_addr - segment->p_vaddr < segment->p_memsz;
    }
    for (int i = 0; is_ours && i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && (segment->p_flags & (PF_R | PF_W)) == PF_R) {
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers */
            absorb(hash, (const void *)(object->dlpi_addr + segment->p_vaddr), segment->p_filesz);
        }
    }
    return is_ours;
}

tw_digest tw_digest_of_build(void) {
    XXH128_hash_t hash = {0};
    dl_iterate_phdr(hash_object, &hash);
    return digest_of(hash);
}

static void absorb_network(XXH128_hash_t *hash, const tw_network *network) {
    const tw_graph *graph = &network->graph;
    size_t nodes = graph->node_count;
    size_t arcs = tw_arc_count(graph);
    absorb(hash, network->ids.bytes, network->ids.starts[nodes]);
    absorb(hash, &graph->directed, sizeof graph->directed);
    absorb(hash, graph->offsets, (nodes + 1) * sizeof *graph->offsets);
    absorb(hash, graph->targets, arcs * sizeof *graph->targets);
    absorb(hash, graph->weights, graph->weights ? arcs * sizeof *graph->weights : 0);
    absorb(hash, network->labels.offsets, (nodes + 1) * sizeof *network->labels.offsets);
    absorb(hash, network->labels.of, network->labels.offsets[nodes] * sizeof *network->labels.of);
    for (size_t node = 0; node < nodes; node++) {
        absorb(hash, network->texts.of[node], strlen(network->texts.of[node]));
    }
}

static tw_status add_bytes(tw_context *context, FILE *file, GChecksum *checksum) {
    unsigned char bytes[1 << 16];
    double done = 0;
    for (size_t got = 0; (got = fread(bytes, 1, sizeof bytes, file)) > 0; done += (double)got) {
        TW_TRY(tw_report(context, "taking checksums", "bytes", done, 0));
        g_checksum_update(checksum, bytes, (gssize)got);
    }
    return TW_OK;
}

/* What is not a readable file, such as a folder within the folder, is passed over: the network's
 * own hash covers all that was read. */
static tw_status add_file(tw_context *context, const char *path, json_t *files,
                          XXH128_hash_t *hash) {
    struct stat kind;
    FILE *file = stat(path, &kind) == 0 && S_ISREG(kind.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file) {
        return TW_OK;
    }
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    tw_status status = add_bytes(context, file, checksum);
    (void)fclose(file);
    TW_TRY(status);
    const char *sum = g_checksum_get_string(checksum);
    absorb(hash, sum, strlen(sum));
    g_autofree char *name = g_utf8_make_valid(basename(path), -1);
    return json_object_set_new(files, name, json_string(sum)) ? tw_out_of_memory(context) : TW_OK;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int by_bytes(const struct dirent **first, const struct dirent **second) {
    return strcmp((*first)->d_name, (*second)->d_name);
}

tw_status tw_checksum_corpus(tw_context *context, const tw_network *network,
                             tw_study_corpus *corpus) {
    TW_SCRATCH(scratch);
    XXH128_hash_t hash = {0};
    absorb_network(&hash, network);
    corpus->files = json_object();
    tw_status status = add_file(context, corpus->path, corpus->files, &hash);
    struct dirent **entries = NULL;
    int count = scandir(corpus->path, &entries, is_visible, by_bytes);
    for (int i = 0; i < count; i++) {
        const char *path = tw_pool_format(&scratch, "%s/%s", corpus->path, entries[i]->d_name);
        if (status == TW_OK) {
            status =
                path ? add_file(context, path, corpus->files, &hash) : tw_out_of_memory(context);
        }
        free(entries[i]);
    }
    free(entries);
    corpus->checksum = digest_of(hash);
    return status;
}
