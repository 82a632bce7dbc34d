#include "io/output.h"

#include "base/number.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static tw_status cannot_write(tw_context *context, const tw_output *output, int error) {
    char space[128];
    return TW_FAIL(context, error == ENOMEM ? TW_NO_MEMORY : TW_IO_FAILED, "cannot write %s: %s",
                   output->path, strerror_r(error, space, sizeof space));
}

/* A descriptor, or -1 with errno set. `existing` is the file to be replaced, or NULL. */
static int create_temporary(tw_output *output, const struct stat *existing) {
    char resolved[PATH_MAX];
    if (existing && (access(output->path, W_OK) != 0 || !realpath(output->path, resolved))) {
        return -1;
    }
    output->target = tw_pool_string(&output->pool, existing ? resolved : output->path);
    errno = ENOMEM;
    for (int attempt = 0; output->target && (attempt == 0 || errno == EEXIST); attempt++) {
        int folder_length = (int)(basename(output->target) - output->target);
        const char *name = tw_pool_format(&output->pool, "%.*s.textwalk-%ld-%d.part", folder_length,
                                          output->target, (long)getpid(), attempt);
        errno = ENOMEM;
        mode_t mode = existing ? existing->st_mode & 0777 : 0666;
        int descriptor = name ? open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode) : -1;
        if (descriptor >= 0) {
            output->temporary = name;
            output->replaces = existing != NULL;
            if (existing) {
                /* The umask must not narrow what the old file allowed. */
                (void)fchmod(descriptor, mode);
            }
            return descriptor;
        }
    }
    return -1;
}

tw_status tw_output_open(tw_context *context, tw_output *output, const char *path) {
    bool standard = strcmp(path, "-") == 0;
    output->path = tw_pool_string(&output->pool, standard ? "standard output" : path);
    TW_TRY(tw_pool_check(context, &output->pool));
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    int descriptor = -1;
    if (standard) {
        descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    } else if (exists && !S_ISREG(existing.st_mode)) {
        descriptor = open(path, O_WRONLY | O_CLOEXEC);
    } else if (exists || (errno == ENOENT && *path != '\0')) {
        descriptor = create_temporary(output, exists ? &existing : NULL);
    }
    output->file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (!output->file) {
        int error = errno;
        if (descriptor >= 0) {
            close(descriptor);
        }
        return cannot_write(context, output, error);
    }
    return TW_OK;
}

void tw_output_write(tw_output *output, const void *bytes, size_t size) {
    if (output->error == 0 && size > 0 && fwrite_unlocked(bytes, 1, size, output->file) != size) {
        output->error = errno;
    }
}

void tw_output_text(tw_output *output, const char *text) {
    tw_output_write(output, text, strlen(text));
}

void tw_output_printf(tw_output *output, const char *format, ...) {
    TW_SCRATCH(scratch);
    char space[512];
    char *text = space;
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)tw_vformat(space, sizeof space, format, arguments);
    va_end(arguments);
    if (length >= sizeof space) {
        text = TW_NEW(&scratch, char, length + 1);
        if (!text) {
            output->error = ENOMEM;
            return;
        }
        va_start(arguments, format);
        tw_vformat(text, length + 1, format, arguments);
        va_end(arguments);
    }
    tw_output_write(output, text, length);
}

tw_status tw_output_flush(tw_context *context, tw_output *output) {
    if (output->error == 0 && fflush(output->file) != 0) {
        output->error = errno;
    }
    return output->error == 0 ? TW_OK : cannot_write(context, output, output->error);
}

tw_status tw_output_commit(tw_context *context, tw_output *output) {
    TW_TRY(tw_output_flush(context, output));
    /* Or a power cut after the rename could leave neither the old content nor the new. */
    if (output->replaces && fdatasync(fileno(output->file)) != 0 && errno != EINVAL) {
        return cannot_write(context, output, errno);
    }
    FILE *file = output->file;
    output->file = NULL;
    if (fclose(file) != 0 ||
        (output->temporary && rename(output->temporary, output->target) != 0)) {
        return cannot_write(context, output, errno);
    }
    output->temporary = NULL;
    return TW_OK;
}

void tw_output_discard(tw_output *output) {
    if (output->file) {
        (void)fclose(output->file);
    }
    if (output->temporary) {
        unlink(output->temporary);
    }
    tw_pool_free(&output->pool);
    *output = (tw_output){0};
}

bool tw_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path);
    size_t wanted = strlen(extension);
    return length >= wanted && strcasecmp(path + length - wanted, extension) == 0;
}
