#include "io/sections.h"

#include "io/output.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the file's numbers are little-endian");

/* As in PNG, the odd bytes show up a copy made in text mode. */
#define MAGIC "\x89TWM\r\n\x1a\n"

typedef struct file_header {
    char magic[8];
    uint32_t version;
    uint32_t section_count;
} file_header;

enum { BYTES_BETWEEN_REPORTS = 16 << 20, SECTION_HEADER_SIZE = offsetof(tw_section, bytes) };

static size_t section_size(const tw_section *section) {
    return (size_t)section->rows * section->width;
}

typedef struct writer {
    tw_context *context;
    tw_output *output;
    uint64_t checksum;
    size_t done;
} writer;

static tw_status put(writer *out, const void *bytes, size_t size) {
    out->checksum = XXH3_64bits_withSeed(bytes, size, out->checksum);
    for (size_t at = 0; at < size; at += BYTES_BETWEEN_REPORTS) {
        size_t piece = TW_MIN(size - at, BYTES_BETWEEN_REPORTS);
        TW_TRY(tw_report(out->context, "writing the model", "bytes", (double)out->done, 0));
        tw_output_write(out->output, (const char *)bytes + at, piece);
        out->done += piece;
    }
    return TW_OK;
}

tw_status tw_sections_write(tw_context *context, const tw_sections *sections, const char *path) {
    TW_OUTPUT(output);
    TW_TRY(tw_output_open(context, &output, path));
    writer out = {.context = context, .output = &output};
    file_header header = {MAGIC, TW_FORMAT_VERSION, sections->count};
    TW_TRY(put(&out, &header, sizeof header));
    for (int i = 0; i < sections->count; i++) {
        TW_TRY(put(&out, &sections->of[i], SECTION_HEADER_SIZE));
        TW_TRY(put(&out, sections->of[i].bytes, section_size(&sections->of[i])));
    }
    tw_output_write(&output, &out.checksum, sizeof out.checksum);
    return tw_output_commit(context, &output);
}

typedef struct reader {
    tw_context *context;
    const char *path;
    FILE *file;
    int64_t size;
    int64_t left;
    uint64_t checksum;
} reader;

static void close_reader(reader *in) {
    if (in->file) {
        (void)fclose(in->file);
    }
}

static tw_status cannot_read(const reader *in) {
    char space[128];
    return TW_FAIL(in->context, TW_IO_FAILED, "cannot read %s: %s", in->path,
                   strerror_r(errno, space, sizeof space));
}

static tw_status cut_short(const reader *in) {
    return TW_FAIL(in->context, TW_BAD_INPUT, "%s: the model is cut short or damaged", in->path);
}

static tw_status open_reader(reader *in) {
    struct stat status;
    in->file = fopen(in->path, "rbe");
    if (!in->file || fstat(fileno(in->file), &status) != 0) {
        return cannot_read(in);
    }
    if (!S_ISREG(status.st_mode)) {
        return TW_FAIL(in->context, TW_BAD_INPUT, "%s: a model must be a plain file", in->path);
    }
    in->size = in->left = status.st_size;
    return TW_OK;
}

static tw_status take(reader *in, void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += BYTES_BETWEEN_REPORTS) {
        size_t piece = TW_MIN(size - at, BYTES_BETWEEN_REPORTS);
        TW_TRY(tw_report(in->context, "reading the model", "bytes", (double)(in->size - in->left),
                         (double)in->size));
        if (fread((char *)bytes + at, 1, piece, in->file) != piece) {
            return ferror(in->file) ? cannot_read(in) : cut_short(in);
        }
        in->left -= (int64_t)piece;
    }
    in->checksum = XXH3_64bits_withSeed(bytes, size, in->checksum);
    return TW_OK;
}

static tw_status read_header(reader *in, int *section_count) {
    file_header header = {0};
    TW_TRY(take(in, &header, TW_MIN(sizeof header, (size_t)in->size)));
    if (memcmp(header.magic, MAGIC, TW_MIN(sizeof header.magic, (size_t)in->size)) != 0) {
        return TW_FAIL(in->context, TW_BAD_INPUT, "%s is not a textwalk model", in->path);
    }
    if (header.version > TW_FORMAT_VERSION) {
        return TW_FAIL(in->context, TW_BAD_INPUT,
                       "%s is in format version %u, and textwalk %s reads version %d; it needs a "
                       "newer textwalk",
                       in->path, header.version, tw_version(), TW_FORMAT_VERSION);
    }
    if (header.version == 0 || header.section_count > TW_MAX_SECTIONS) {
        return cut_short(in);
    }
    *section_count = (int)header.section_count;
    return TW_OK;
}

static tw_status read_section(reader *in, tw_pool *pool, tw_section *section) {
    TW_TRY(take(in, section, SECTION_HEADER_SIZE));
    int64_t size = 0;
    if (section->rows < 0 || section->width < 0 || section->name[TW_SECTION_NAME_SIZE - 1] != 0 ||
        __builtin_mul_overflow(section->rows, section->width, &size) || size > in->left) {
        return cut_short(in);
    }
    section->bytes = TW_NEW(pool, char, size);
    TW_TRY(tw_pool_check(in->context, pool));
    return take(in, section->bytes, size);
}

tw_status tw_sections_read(tw_context *context, tw_pool *pool, const char *path,
                           tw_sections *sections) {
    __attribute__((cleanup(close_reader))) reader in = {.context = context, .path = path};
    TW_TRY(open_reader(&in));
    TW_TRY(read_header(&in, &sections->count));
    for (int i = 0; i < sections->count; i++) {
        TW_TRY(read_section(&in, pool, &sections->of[i]));
    }
    uint64_t computed = in.checksum;
    uint64_t stored = 0;
    TW_TRY(take(&in, &stored, sizeof stored));
    if (stored != computed || in.left != 0) {
        return TW_FAIL(context, TW_BAD_INPUT, "%s: the model is damaged: %s", path,
                       stored != computed ? "its checksum does not match" : "bytes follow its end");
    }
    return TW_OK;
}
