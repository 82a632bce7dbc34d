#include "io/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { BLOCK_SIZE = 256 << 10 };

static tw_status cannot_read(tw_context *context, const tw_unpacker *unpacker, int error) {
    char space[128];
    return TW_FAIL(context, TW_IO_FAILED, "cannot read %s: %s", unpacker->name,
                   strerror_r(error, space, sizeof space));
}

static tw_status cannot_unpack(tw_context *context, const tw_unpacker *unpacker) {
    if (unpacker->failure != TW_OK) {
        return unpacker->failure;
    }
    if (archive_errno(unpacker->archive) == ENOMEM) {
        return tw_out_of_memory(context);
    }
    const char *reason = archive_error_string(unpacker->archive);
    return TW_FAIL(context, TW_BAD_INPUT, "cannot unpack %s: %s", unpacker->name,
                   reason ? reason : "it is damaged or cut short");
}

static tw_status report(tw_context *context, const tw_unpacker *unpacker) {
    return tw_report(context, "reading", "bytes", unpacker->packed, unpacker->size);
}

/* Adds to the block; 0 at the end and on failure. libarchive's own reader would go back to waiting
 * after Ctrl-C. */
static size_t read_more(tw_unpacker *unpacker) {
    while (unpacker->failure == TW_OK) {
        ssize_t got = read(unpacker->descriptor, unpacker->block + unpacker->waiting,
                           BLOCK_SIZE - unpacker->waiting);
        if (got >= 0) {
            unpacker->packed += (double)got;
            unpacker->waiting += got;
            return got;
        }
        unpacker->failure = errno == EINTR ? report(unpacker->context, unpacker)
                                           : cannot_read(unpacker->context, unpacker, errno);
    }
    return 0;
}

static size_t take_block(tw_unpacker *unpacker) {
    size_t size = unpacker->waiting > 0 ? unpacker->waiting : read_more(unpacker);
    unpacker->waiting = 0;
    return size;
}

static void refuse_gzip(tw_unpacker *unpacker, const char *reason) {
    if (unpacker->failure == TW_OK) {
        unpacker->failure =
            TW_FAIL(unpacker->context, TW_BAD_INPUT,
                    "cannot unpack %s: it is damaged or cut short (%s)", unpacker->name, reason);
    }
}

/* libarchive ignores gzip's checksums, so zlib unpacks for it. A file may hold several streams,
 * and zeros after any of them. */
static size_t inflate_block(tw_unpacker *unpacker) {
    z_stream *gzip = unpacker->gzip;
    gzip->next_out = unpacker->inflated;
    gzip->avail_out = BLOCK_SIZE;
    while (unpacker->failure == TW_OK && gzip->avail_out > 0) {
        if (gzip->avail_in == 0) {
            gzip->next_in = (Bytef *)unpacker->block;
            gzip->avail_in = (uInt)take_block(unpacker);
        }
        bool between_streams = gzip->total_in == 0;
        if (between_streams && gzip->avail_in == 0) {
            break;
        }
        if (between_streams && *gzip->next_in == 0) {
            gzip->next_in++;
            gzip->avail_in--;
            continue;
        }
        int result = inflate(gzip, Z_NO_FLUSH);
        if (result == Z_STREAM_END) {
            inflateReset(gzip);
        } else if (result == Z_MEM_ERROR) {
            unpacker->failure = tw_out_of_memory(unpacker->context);
        } else if (result != Z_OK) {
            refuse_gzip(unpacker, gzip->msg ? gzip->msg : "unexpected end");
        }
    }
    return unpacker->failure == TW_OK ? BLOCK_SIZE - gzip->avail_out : 0;
}

static la_ssize_t read_block(struct archive *archive, void *state, const void **block) {
    (void)archive;
    tw_unpacker *unpacker = state;
    *block = unpacker->gzip ? (void *)unpacker->inflated : unpacker->block;
    size_t size = unpacker->gzip ? inflate_block(unpacker) : take_block(unpacker);
    return unpacker->failure == TW_OK ? (la_ssize_t)size : ARCHIVE_FATAL;
}

static tw_status look_for_gzip(tw_context *context, tw_unpacker *unpacker) {
    static const char magic[] = {'\x1f', '\x8b'};
    while (unpacker->waiting < sizeof magic && read_more(unpacker) > 0) {
    }
    TW_TRY(unpacker->failure);
    if (memcmp(unpacker->block, magic, sizeof magic) != 0) {
        return TW_OK;
    }
    enum { GZIP_WRAPPER = 16 };
    unpacker->gzip = TW_NEW(&unpacker->pool, z_stream, 1);
    unpacker->inflated = TW_NEW(&unpacker->pool, unsigned char, BLOCK_SIZE);
    TW_TRY(tw_pool_check(context, &unpacker->pool));
    return inflateInit2(unpacker->gzip, MAX_WBITS + GZIP_WRAPPER) == Z_OK
               ? TW_OK
               : tw_out_of_memory(context);
}

static la_int64_t seek(struct archive *archive, void *state, la_int64_t offset, int whence) {
    (void)archive;
    off_t place = lseek(((tw_unpacker *)state)->descriptor, offset, whence);
    return place < 0 ? ARCHIVE_FATAL : place;
}

static tw_status begin(tw_context *context, tw_unpacker *unpacker, const char *name) {
    static int (*const supports[])(struct archive *) = {
        archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
        archive_read_support_filter_xz,   archive_read_support_filter_zstd,
        archive_read_support_format_zip,  archive_read_support_format_tar,
        archive_read_support_format_raw,  archive_read_support_format_empty};
    unpacker->name = name;
    unpacker->context = context;
    unpacker->archive = archive_read_new();
    if (!unpacker->archive) {
        return tw_out_of_memory(context);
    }
    for (size_t i = 0; i < TW_LENGTH(supports); i++) {
        if (supports[i](unpacker->archive) < ARCHIVE_WARN) {
            return cannot_unpack(context, unpacker);
        }
    }
    return TW_OK;
}

tw_status tw_unpacker_open(tw_context *context, tw_unpacker *unpacker, const char *name,
                           const char *path) {
    TW_TRY(begin(context, unpacker, name));
    unpacker->block = TW_NEW(&unpacker->pool, char, BLOCK_SIZE);
    TW_TRY(tw_pool_check(context, &unpacker->pool));
    bool standard = strcmp(path, "-") == 0;
    unpacker->descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    unpacker->owns_descriptor = !standard && unpacker->descriptor >= 0;
    struct stat file;
    if (unpacker->descriptor < 0 || fstat(unpacker->descriptor, &file) != 0) {
        return cannot_read(context, unpacker, errno);
    }
    bool seekable = S_ISREG(file.st_mode) && lseek(unpacker->descriptor, 0, SEEK_CUR) == 0;
    unpacker->size = seekable ? (double)file.st_size : 0;
    TW_TRY(look_for_gzip(context, unpacker));
    if (seekable && !unpacker->gzip) {
        archive_read_set_seek_callback(unpacker->archive, seek);
    }
    return archive_read_open(unpacker->archive, unpacker, NULL, read_block, NULL) == ARCHIVE_OK
               ? TW_OK
               : cannot_unpack(context, unpacker);
}

tw_status tw_unpacker_open_memory(tw_context *context, tw_unpacker *unpacker, const char *name,
                                  const void *bytes, size_t size) {
    TW_TRY(begin(context, unpacker, name));
    unpacker->packed = (double)size;
    return archive_read_open_memory(unpacker->archive, size > 0 ? bytes : "", size) == ARCHIVE_OK
               ? TW_OK
               : cannot_unpack(context, unpacker);
}

void tw_unpacker_close(tw_unpacker *unpacker) {
    archive_read_free(unpacker->archive);
    if (unpacker->gzip) {
        inflateEnd(unpacker->gzip);
    }
    if (unpacker->owns_descriptor) {
        close(unpacker->descriptor);
    }
    tw_pool_free(&unpacker->pool);
    *unpacker = (tw_unpacker){0};
}

static tw_status count_unpacked(tw_context *context, tw_unpacker *unpacker, size_t count) {
    unpacker->unpacked += (double)count;
    if (unpacker->unpacked > TW_GROWTH_ALLOWANCE &&
        unpacker->unpacked > TW_GROWTH_LIMIT * unpacker->packed) {
        return TW_FAIL(context, TW_BAD_INPUT,
                       "%s unpacks to more than %d times its size, which is the limit; if that is "
                       "right, unpack it first",
                       unpacker->name, TW_GROWTH_LIMIT);
    }
    return report(context, unpacker);
}

tw_status tw_unpacker_read(tw_context *context, tw_unpacker *unpacker, void *bytes, size_t wanted,
                           size_t *got) {
    unpacker->context = context;
    la_ssize_t count = archive_read_data(unpacker->archive, bytes, wanted);
    if (count < 0 || unpacker->failure != TW_OK) {
        return cannot_unpack(context, unpacker);
    }
    *got = (size_t)count;
    return count_unpacked(context, unpacker, *got);
}

tw_status tw_unpacker_finish(tw_context *context, tw_unpacker *unpacker) {
    unpacker->context = context;
    for (size_t got = 1; unpacker->gzip && got > 0;) {
        got = inflate_block(unpacker);
        TW_TRY(unpacker->failure);
        TW_TRY(count_unpacked(context, unpacker, got));
    }
    return TW_OK;
}

bool tw_is_hidden(const char *path) {
    return path[0] == '.' || strstr(path, "/.") || strstr(path, "__MACOSX/");
}

static int format_of(const tw_unpacker *unpacker) {
    return archive_format(unpacker->archive) & ARCHIVE_FORMAT_BASE_MASK;
}

/* A tar file must be unpacked to get past a member, so the limit on growth has to see that too. */
static tw_status pass_member(tw_context *context, tw_unpacker *unpacker) {
    char discarded[16 << 10];
    for (size_t got = 1; got > 0 && format_of(unpacker) == ARCHIVE_FORMAT_TAR;) {
        TW_TRY(tw_unpacker_read(context, unpacker, discarded, sizeof discarded, &got));
    }
    return TW_OK;
}

static const char *path_of(struct archive_entry *entry) {
    const char *path = archive_entry_pathname(entry);
    path = path ? path : archive_entry_pathname_utf8(entry);
    if (!path || !*path) {
        return "unnamed";
    }
    return strncmp(path, "./", 2) == 0 ? path + 2 : path;
}

tw_status tw_unpacker_next(tw_context *context, tw_unpacker *unpacker, const char **member) {
    unpacker->context = context;
    for (*member = NULL; !*member;) {
        TW_TRY(pass_member(context, unpacker));
        struct archive_entry *entry = NULL;
        int result = archive_read_next_header(unpacker->archive, &entry);
        if (result == ARCHIVE_EOF) {
            return unpacker->failure;
        }
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN) {
            return cannot_unpack(context, unpacker);
        }
        if (format_of(unpacker) == ARCHIVE_FORMAT_RAW) {
            *member = "";
        } else if (archive_entry_filetype(entry) == AE_IFREG && !tw_is_hidden(path_of(entry))) {
            *member = path_of(entry);
        }
    }
    return TW_OK;
}
