/* Writing a model or vectors to each -o, by its extension. */
#include "cli/cli.h"

#include <string.h>
#include <strings.h>

bool cli_is_model_path(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && strcasecmp(extension, ".tw") == 0;
}

tw_status cli_check_formats(cli_call *call, bool models, const tw_network *network) {
    for (int i = 0; i < call->output_count; i++) {
        if (!models || !cli_is_model_path(call->outputs[i])) {
            CLI_TRY(tw_vectors_check_format(&call->context, call->outputs[i], network));
        }
    }
    return TW_OK;
}

tw_status cli_write_results(cli_call *call, const tw_model *model, const tw_vectors *vectors) {
    for (int i = 0; i < call->output_count; i++) {
        const char *path = call->outputs[i];
        CLI_TRY(cli_is_model_path(path) ? tw_model_write(&call->context, model, path)
                                        : tw_vectors_write(&call->context, vectors, path));
    }
    return TW_OK;
}
