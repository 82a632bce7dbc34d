#include "io/sections.h"

#include "io/input.h"
#include "io/output.h"

#include <string.h>
#include <xxhash.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the file's numbers are little-endian");

/* As in PNG, the odd bytes show up a copy made in text mode. */
#define MAGIC "\x89TWM\r\n\x1a\n"

typedef struct file_header {
    char magic[8];
    uint32_t version;
    uint32_t section_count;
} file_header;

enum { PIECE = 16 << 20, SECTION_HEADER_SIZE = offsetof(tw_section, bytes) };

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
    for (size_t at = 0; at < size; at += PIECE) {
        size_t piece = TW_MIN(size - at, PIECE);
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
    tw_input *input;
    uint64_t checksum;
} reader;

static tw_status cut_short(const reader *in) {
    return TW_FAIL(in->context, TW_BAD_INPUT, "%s: the model is cut short or damaged",
                   in->input->name);
}

static tw_status take(reader *in, void *bytes, size_t size) {
    size_t got = 0;
    TW_TRY(tw_input_read(in->context, in->input, bytes, size, &got));
    return got == size ? TW_OK : cut_short(in);
}

static tw_status read_header(reader *in, int *section_count) {
    file_header header = {0};
    size_t got = 0;
    TW_TRY(tw_input_read(in->context, in->input, &header, sizeof header, &got));
    if (memcmp(header.magic, MAGIC, TW_MIN(sizeof header.magic, got)) != 0) {
        return TW_FAIL(in->context, TW_BAD_INPUT, "%s is not a textwalk model", in->input->name);
    }
    if (header.version > TW_FORMAT_VERSION) {
        return TW_FAIL(in->context, TW_BAD_INPUT,
                       "%s is in format version %u, and textwalk %s reads version %d; it needs a "
                       "newer textwalk",
                       in->input->name, header.version, tw_version(), TW_FORMAT_VERSION);
    }
    if (header.version == 0 || header.section_count > TW_MAX_SECTIONS) {
        return cut_short(in);
    }
    in->checksum = XXH3_64bits_withSeed(&header, sizeof header, 0);
    *section_count = (int)header.section_count;
    return TW_OK;
}

/* Memory is taken as bytes arrive, so a false size costs nothing. */
static tw_status read_section(reader *in, tw_pool *pool, tw_section *section) {
    TW_TRY(take(in, section, SECTION_HEADER_SIZE));
    size_t size = 0;
    if (section->rows < 0 || section->width < 0 || section->name[TW_SECTION_NAME_SIZE - 1] != 0 ||
        __builtin_mul_overflow(section->rows, section->width, &size)) {
        return cut_short(in);
    }
    size_t capacity = TW_MIN(size, PIECE);
    char *bytes = TW_NEW(pool, char, capacity);
    for (size_t at = 0; at < size && !pool->failed; at += PIECE) {
        size_t piece = TW_MIN(size - at, PIECE);
        if (TW_RESERVE(pool, bytes, capacity, at + piece)) {
            TW_TRY(take(in, bytes + at, piece));
        }
    }
    TW_TRY(tw_pool_check(in->context, pool));
    section->bytes = bytes;
    in->checksum = XXH3_64bits_withSeed(section, SECTION_HEADER_SIZE, in->checksum);
    in->checksum = XXH3_64bits_withSeed(bytes, size, in->checksum);
    return TW_OK;
}

static tw_status read_end(reader *in) {
    uint64_t stored = 0;
    size_t extra = 0;
    TW_TRY(take(in, &stored, sizeof stored));
    TW_TRY(tw_input_read(in->context, in->input, &(char){0}, 1, &extra));
    if (stored != in->checksum || extra > 0) {
        return TW_FAIL(in->context, TW_BAD_INPUT, "%s: the model is damaged: %s", in->input->name,
                       stored != in->checksum ? "its checksum does not match"
                                              : "bytes follow its end");
    }
    return TW_OK;
}

tw_status tw_sections_read(tw_context *context, tw_pool *pool, const char *path,
                           tw_sections *sections) {
    TW_INPUT(input);
    TW_TRY(tw_input_open(context, &input, path));
    reader in = {.context = context, .input = &input};
    TW_TRY(read_header(&in, &sections->count));
    for (int i = 0; i < sections->count; i++) {
        TW_TRY(read_section(&in, pool, &sections->of[i]));
    }
    return read_end(&in);
}
