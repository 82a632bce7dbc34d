/* A map as one HTML file: the page of page/, with the data as JSON inside it. */
#include "figure/map.h"

#include <textwalk/similar.h>

#include "io/output.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static const unsigned char page_bytes[] = {
#include "figure/map_page.inc"
    0};

enum { NEAREST = 10, LONGEST_TEXT = 2000, GRID = 99999 };

/* Writes JSON as it goes, since a tree of it would be many times the size of the page. */
typedef struct page {
    const tw_map *map;
    tw_output *output;
    double scale; /* from the map's units to the page's whole numbers */
    bool failed;
} page;

/* Without a `<`, no text can end the script element or open a comment in it. */
static int write_inert(const char *bytes, size_t size, void *output) {
    for (const char *found; (found = memchr(bytes, '<', size));) {
        tw_output_write(output, bytes, (size_t)(found - bytes));
        tw_output_text(output, "\\u003c");
        size -= (size_t)(found + 1 - bytes);
        bytes = found + 1;
    }
    tw_output_write(output, bytes, size);
    return 0;
}

static void write_string(page *out, const char *before, const char *text, size_t length) {
    json_t *string = json_stringn(text, length);
    tw_output_text(out->output, before);
    out->failed |= json_dump_callback(string, write_inert, out->output, JSON_ENCODE_ANY) != 0;
    json_decref(string);
}

static const char *comma(int64_t index) {
    return index > 0 ? "," : "";
}

static void write_strings(page *out, const char *name, const char **strings, size_t longest) {
    tw_output_printf(out->output, ",\n\"%s\":[", name);
    for (int32_t row = 0; row < out->map->count; row++) {
        write_string(out, comma(row), strings[row], tw_leading_bytes(strings[row], longest));
    }
    tw_output_text(out->output, "]");
}

/* Writes the member `name`: an array of the whole number `value` for each `i` below `count`. */
#define WRITE_NUMBERS(out, name, count, value)                                                     \
    do {                                                                                           \
        tw_output_text((out)->output, ",\n\"" name "\":[");                                        \
        for (int64_t i = 0; i < (count); i++) {                                                    \
            tw_output_printf((out)->output, "%s%d", comma(i), (int)(value));                       \
        }                                                                                          \
        tw_output_text((out)->output, "]");                                                        \
    } while (0)

static int page_x(const page *out, tw_point point) {
    return (int)lround(out->scale * ((double)point.x - out->map->low.x));
}

static int page_y(const page *out, tw_point point) {
    return (int)lround(out->scale * ((double)out->map->high.y - point.y));
}

static void write_grouping(page *out, const tw_grouping *grouping) {
    tw_output_printf(out->output, "{\"name\":\"%s\",\"groups\":[", grouping->name);
    for (int32_t i = 0; i < grouping->count; i++) {
        const tw_group *group = grouping->groups + i;
        write_string(out, i > 0 ? ",{\"name\":" : "{\"name\":", group->name, strlen(group->name));
        tw_output_printf(out->output, ",\"size\":%d,\"colour\":\"#%06x\",", group->size,
                         group->colour);
        if (i >= grouping->coloured) {
            tw_output_text(out->output, "\"muted\":true}");
        } else {
            tw_output_printf(out->output, "\"x\":%d,\"y\":%d}", page_x(out, group->heart),
                             page_y(out, group->heart));
        }
    }
    tw_output_text(out->output, "]");
    WRITE_NUMBERS(out, "of", out->map->count, grouping->of[i]);
    tw_output_text(out->output, "}");
}

static void write_colourings(page *out) {
    const tw_map *map = out->map;
    const tw_grouping *first = tw_map_colouring(map);
    tw_output_text(out->output, ",\n\"colourings\":[");
    write_grouping(out, first);
    if (map->labels) {
        tw_output_text(out->output, ",");
        write_grouping(out, first == &map->by_label ? &map->by_cluster : &map->by_label);
    }
    tw_output_text(out->output, "]");
}

static void write_data(page *out, const tw_hit *hits, int top) {
    const tw_map *map = out->map;
    write_string(out, "{\"title\":", map->settings.title, strlen(map->settings.title));
    write_string(out, ",\"summary\":", map->summary, strlen(map->summary));
    tw_output_printf(
        out->output, ",\"width\":%d,\"height\":%d,\"named\":%d,\"top\":%d,\"directed\":%d",
        page_x(out, map->high), page_y(out, map->low), map->settings.names, top, map->directed);
    write_strings(out, "ids", map->ids, SIZE_MAX);
    write_strings(out, "texts", map->texts, LONGEST_TEXT);
    write_colourings(out);
    WRITE_NUMBERS(out, "byText", map->count, tw_map_name(map, (int32_t)i) != map->ids[i]);
    WRITE_NUMBERS(out, "x", map->count, page_x(out, map->points[i]));
    WRITE_NUMBERS(out, "y", map->count, page_y(out, map->points[i]));
    WRITE_NUMBERS(out, "order", map->count, map->by_rank[i]);
    WRITE_NUMBERS(out, "nearest", (int64_t)map->count * top, hits[i].row);
    WRITE_NUMBERS(out, "percents", (int64_t)map->count * top, lroundf(100 * hits[i].score));
    WRITE_NUMBERS(out, "sources", map->link_count, map->links[i].source);
    WRITE_NUMBERS(out, "targets", map->link_count, map->links[i].target);
    tw_output_text(out->output, "}");
}

tw_status tw_map_write_page(tw_context *context, const tw_map *map, const char *path) {
    static const char mark[] = "\"DATA\"";
    TW_SCRATCH(scratch);
    TW_OUTPUT(output);
    int top = TW_MIN(NEAREST, map->count - 1);
    tw_hit *hits = TW_NEW(&scratch, tw_hit, (size_t)top * map->count);
    TW_TRY(tw_pool_check(context, &scratch));
    TW_TRY(tw_similar_all(context, map->vectors, top, false, hits));
    TW_TRY(tw_output_open(context, &output, path));
    page out = {map, &output,
                GRID / fmax((double)map->high.x - map->low.x, (double)map->high.y - map->low.y),
                false};
    const char *html = (const char *)page_bytes;
    const char *gap = strstr(html, mark);
    tw_output_write(&output, html, (size_t)(gap - html));
    write_data(&out, hits, top);
    tw_output_text(&output, gap + strlen(mark));
    if (out.failed) {
        return TW_FAIL(context, TW_BAD_INPUT, "cannot write %s: the title or an id is not UTF-8",
                       path);
    }
    return tw_output_commit(context, &output);
}
