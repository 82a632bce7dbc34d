#include "io/table_output.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char no_break_space[] = "\xc2\xa0";
static const char byte_order_mark[] = "\xef\xbb\xbf";

static bool begins(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool tw_needs_exact_table(const char *text) {
    return strchr(text, '\t') || begins(text, " ") || begins(text, no_break_space) ||
           tw_has_extension(text, " ") || tw_has_extension(text, no_break_space);
}

void tw_write_cell(tw_output *output, const char *text, char after) {
    bool quoted = text[0] == '"' || strpbrk(text, "\r\n") || tw_needs_exact_table(text) ||
                  begins(text, byte_order_mark);
    tw_output_write(output, "\"", quoted);
    for (const char *quote = NULL; quoted && (quote = strchr(text, '"')); text = quote + 1) {
        tw_output_write(output, text, quote + 1 - text);
        tw_output_text(output, "\"");
    }
    tw_output_text(output, text);
    tw_output_write(output, "\"", quoted);
    tw_output_write(output, &after, 1);
}

static void discard_all(tw_output (*outputs)[TW_MOST_FOLDER_FILES]) {
    for (int i = 0; i < TW_MOST_FOLDER_FILES; i++) {
        tw_output_discard(&(*outputs)[i]);
    }
}

static tw_status write_files(tw_context *context, const char *folder, const tw_folder_file *files,
                             const void *state) {
    TW_SCRATCH(scratch);
    __attribute__((cleanup(discard_all))) tw_output outputs[TW_MOST_FOLDER_FILES] = {0};
    for (int i = 0; files[i].name; i++) {
        const char *path = tw_pool_format(&scratch, "%s/%s", folder, files[i].name);
        TW_TRY(tw_pool_check(context, &scratch));
        TW_TRY(tw_output_open(context, &outputs[i], path));
        TW_TRY(files[i].write(context, &outputs[i], state));
        TW_TRY(tw_output_flush(context, &outputs[i]));
    }
    for (int i = 0; files[i].name; i++) {
        TW_TRY(tw_output_commit(context, &outputs[i]));
    }
    return TW_OK;
}

tw_status tw_write_folder(tw_context *context, const char *folder, const tw_folder_file *files,
                          const void *state) {
    bool made = mkdir(folder, 0777) == 0;
    if (!made && errno != EEXIST) {
        char space[128];
        return TW_FAIL(context, TW_IO_FAILED, "cannot make the folder %s: %s", folder,
                       strerror_r(errno, space, sizeof space));
    }
    tw_status status = write_files(context, folder, files, state);
    if (status != TW_OK && made) {
        rmdir(folder);
    }
    return status;
}
