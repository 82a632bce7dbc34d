/* The formats of a map, and the simplest of them: the table. */
#include "figure/map.h"

#include "io/table_output.h"

static tw_status write_table(tw_context *context, const tw_map *map, const char *path) {
    TW_OUTPUT(output);
    TW_TRY(tw_output_open(context, &output, path));
    tw_output_text(&output, "id\tx\ty\tpagerank\n");
    for (int32_t row = 0; row < map->count; row++) {
        tw_write_cell(&output, map->ids[row], '\t');
        tw_output_printf(&output, "%.9g\t%.9g\t%.9g\n", map->points[row].x, map->points[row].y,
                         map->pageranks[row]);
    }
    return tw_output_commit(context, &output);
}

typedef struct map_format {
    const char *extension;
    tw_status (*write)(tw_context *context, const tw_map *map, const char *path);
} map_format;

static const map_format formats[] = {
    {".html", tw_map_write_page},      {".svg", tw_map_write_figure}, {".png", tw_map_write_figure},
    {".pdf", tw_map_write_figure},     {".tsv", write_table},         {".gexf", tw_map_write_gexf},
    {".graphml", tw_map_write_graphml}};

static tw_status find_format(tw_context *context, const char *path, const map_format **format) {
    for (*format = formats; *format < formats + TW_LENGTH(formats); ++*format) {
        if (tw_has_extension(path, (*format)->extension)) {
            return TW_OK;
        }
    }
    tw_explain(context, "%s: a map ends in one of", path);
    for (size_t i = 0; i < TW_LENGTH(formats); i++) {
        tw_explain(context, "%s %s", context->message, formats[i].extension);
    }
    return TW_BAD_ARGUMENT;
}

tw_status tw_map_check_format(tw_context *context, const char *path) {
    const map_format *format = NULL;
    return find_format(context, path, &format);
}

tw_status tw_map_write(tw_context *context, const tw_map *map, const char *path) {
    const map_format *format = NULL;
    TW_TRY(find_format(context, path, &format));
    return format->write(context, map, path);
}
