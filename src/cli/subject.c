#include "cli/subject.h"

#include <textwalk/model_file.h>

#include <string.h>
#include <strings.h>

const char *cli_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : "";
}

tw_status cli_read_subject(cli_call *call, const char *corpus, cli_subject *subject) {
    const char *path = call->arguments[0];
    if (strcasecmp(cli_extension(path), ".tw") == 0 || strcasestr(path, ".tw.")) {
        CLI_TRY(tw_model_read(&call->context, path, &call->model));
        const tw_network *own = tw_model_network(call->model);
        *subject = (cli_subject){tw_model_vectors(call->model), own, own};
    } else {
        CLI_TRY(tw_vectors_read(&call->context, path, &call->vectors));
        *subject = (cli_subject){.vectors = call->vectors};
    }
    bool replaces = corpus || call->source.edges || call->source.adjacency || call->source.text;
    if (replaces || call->source.labels) {
        CLI_TRY(cli_read_corpus(call, corpus));
        subject->labelled = call->network;
        subject->network = replaces || !call->model ? call->network : subject->network;
    }
    return TW_OK;
}

tw_status cli_write_maps(cli_call *call, const cli_subject *subject, const char *const *paths,
                         int count) {
    tw_map *map = NULL;
    CLI_TRY(tw_map_new(&call->context, subject->vectors, subject->network, subject->labelled,
                       call->settings, &map));
    if (tw_map_left_out(map) > 0) {
        cli_note(call, "left out the corpus's nodes that have no vector: %d", tw_map_left_out(map));
    }
    tw_status status = TW_OK;
    for (int i = 0; i < count && status == TW_OK; i++) {
        status = tw_map_write(&call->context, map, paths[i]);
    }
    tw_map_free(map);
    return status;
}
