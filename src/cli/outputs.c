/* Checking a command's outputs before it does any work. */
#include "cli/cli.h"

#include <string.h>

tw_status cli_check_outputs(cli_call *call) {
    if (call->output_count == 0) {
        return TW_OK;
    }
    const char *outputs[CLI_MAX_OUTPUTS + 1] = {0};
    memcpy(outputs, call->outputs, call->output_count * sizeof *outputs);
    CLI_TRY(tw_check_outputs(&call->context, outputs, call->arguments, &call->source));
    /* The command's own options may name inputs too. */
    const tw_option *option = call->command->options ? call->command->options() : NULL;
    for (; option && option->name; option++) {
        if (option->kind == TW_STRING) {
            char unused[TW_OPTION_TEXT_SIZE];
            const char *inputs[] = {tw_option_format(option, call->settings, unused), NULL};
            CLI_TRY(tw_check_outputs(&call->context, outputs, inputs, &call->source));
        }
    }
    return TW_OK;
}
