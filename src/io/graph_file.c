#include "io/graph_file.h"

#include "base/number.h"
#include "io/link.h"

#include <string.h>

enum { WEIGHT, LABEL, FIRST_TEXT, ROLE_COUNT = FIRST_TEXT + TW_MAX_TEXT_ATTRIBUTES };
enum { DECLARATION_LIMIT = 10000, DEFAULT_LIMIT = 1000 };

tw_status tw_graph_file_declare(tw_graph_file *file, const char *key, tw_attribute attribute) {
    if (file->keys.count == DECLARATION_LIMIT) {
        return TW_FAIL(file->context, TW_BAD_INPUT, "past the limit of %d declared attributes",
                       DECLARATION_LIMIT);
    }
    int32_t known = file->keys.count;
    int32_t index = tw_names_add(&file->pool, &file->keys, key, strlen(key));
    if (index < 0 ||
        !TW_RESERVE(&file->pool, file->attributes, file->attribute_capacity, index + 1)) {
        return tw_out_of_memory(file->context);
    }
    if (index == known) {
        attribute.name = tw_pool_string(&file->pool, attribute.name);
        file->attributes[index] = attribute;
        file->roles_are_current = false;
    }
    file->attributes[index].owners |= attribute.owners;
    file->last_declared = index;
    return tw_pool_check(file->context, &file->pool);
}

tw_status tw_graph_file_default(tw_graph_file *file, const char *value) {
    if (file->keys.count > 0) {
        tw_attribute *attribute = &file->attributes[file->last_declared];
        tw_pool_release(&file->pool, (char *)attribute->fallback);
        attribute->fallback = tw_pool_string(&file->pool, value);
    }
    return tw_pool_check(file->context, &file->pool);
}

/* The first attribute after `after` with that name, in any letter case, or -1. */
static int32_t find_after(const tw_graph_file *file, int owners, const char *name, int32_t after) {
    for (int32_t i = after + 1; i < file->keys.count; i++) {
        if ((file->attributes[i].owners & owners) &&
            strcasecmp(file->attributes[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

/* A format's own attributes come first; one that the file declares under the same name wins. */
static int32_t find(const tw_graph_file *file, int owners, const char *name) {
    int32_t first = find_after(file, owners, name, -1);
    return first < 0 ? first : TW_MAX(first, find_after(file, owners, name, first));
}

static int32_t find_any(const tw_graph_file *file, int owners, const char *const *names) {
    int32_t found = -1;
    for (; *names && found < 0; names++) {
        found = find(file, owners, *names);
    }
    return found;
}

/* The attribute that an option names, by its name or else its key. */
static tw_status find_chosen(tw_graph_file *file, int owners, const char *option, const char *name,
                             int32_t *found) {
    *found = find(file, owners, name);
    if (*found < 0) {
        *found = tw_names_find(&file->keys, name, strlen(name));
    }
    if (*found >= 0 && (file->attributes[*found].owners & owners)) {
        return TW_OK;
    }
    tw_context *context = file->context;
    tw_explain(context, "--%s: no attribute is named '%.80s'. There are:", option, name);
    for (int32_t i = 0; i < file->keys.count; i++) {
        if (file->attributes[i].owners & owners) {
            tw_explain(context, "%s '%.40s'", context->message, file->attributes[i].name);
        }
    }
    return TW_BAD_INPUT;
}

static tw_status choose_named_texts(tw_graph_file *file, const char *list) {
    int32_t *texts = file->roles + FIRST_TEXT;
    /* A name may itself hold commas. */
    if (find(file, TW_ON_NODES, list) >= 0) {
        return find_chosen(file, TW_ON_NODES, "text-column", list, texts);
    }
    for (int i = 0; *list; i++) {
        if (i == TW_MAX_TEXT_ATTRIBUTES) {
            return TW_FAIL(file->context, TW_BAD_ARGUMENT, "--text-column takes up to %d names", i);
        }
        char name[256];
        tw_format(name, sizeof name, "%.*s", (int)strcspn(list, ","), list);
        TW_TRY(find_chosen(file, TW_ON_NODES, "text-column", name, &texts[i]));
        list += strcspn(list, ",");
        list += strspn(list, ", ");
    }
    return TW_OK;
}

/* Drawing programs keep a node's caption under "label". Only beside a "text" is it a class. */
static void guess_texts(tw_graph_file *file) {
    static const char *const names[] = {"label", "NodeLabel", "name",    "title",      "abstract",
                                        "text",  "content",   "summary", "description"};
    enum { CAPTIONS = 3 };
    int role = FIRST_TEXT;
    size_t first = find(file, TW_ON_NODES, "text") >= 0 ? CAPTIONS : 0;
    for (size_t i = first; i < TW_LENGTH(names); i++) {
        for (int32_t found = find_after(file, TW_ON_NODES, names[i], -1);
             found >= 0 && role < ROLE_COUNT;
             found = find_after(file, TW_ON_NODES, names[i], found)) {
            if (found != file->roles[LABEL]) {
                file->roles[role++] = found;
            }
        }
    }
}

static int32_t guess_label(const tw_graph_file *file) {
    int32_t found = find_any(file, TW_ON_NODES,
                             (const char *[]){"class", "classes", "category", "labels", NULL});
    if (found < 0 && find(file, TW_ON_NODES, "text") >= 0) {
        found = find(file, TW_ON_NODES, "label");
    }
    return found >= 0 && tw_name(&file->keys, found)[0] == TW_OWN_KEY[0] ? -1 : found;
}

static tw_status choose_roles(tw_graph_file *file) {
    const tw_source *source = file->source;
    memset(file->roles, -1, sizeof file->roles);
    file->roles_are_current = true;
    /* A table named by --labels or --text replaces that part, and the column options are its. */
    if (!source->labels && source->label_column) {
        TW_TRY(find_chosen(file, TW_ON_NODES, "label-column", source->label_column,
                           &file->roles[LABEL]));
    } else if (!source->labels) {
        file->roles[LABEL] = guess_label(file);
    }
    if (!source->text && source->text_column) {
        TW_TRY(choose_named_texts(file, source->text_column));
    } else if (!source->text) {
        guess_texts(file);
    }
    return TW_OK;
}

/* Apart from the nodes' roles, as GEXF may declare its edges' attributes after its nodes. */
static tw_status choose_weight(tw_graph_file *file) {
    const char *name = file->source->weight_column;
    if (!name) {
        file->roles[WEIGHT] = find(file, TW_ON_EDGES, "weight");
    } else if (strcmp(name, "none") != 0) {
        TW_TRY(find_chosen(file, TW_ON_EDGES, "weight-column", name, &file->roles[WEIGHT]));
    }
    return TW_OK;
}

static tw_status node_named_by(tw_graph_file *file, tw_xml *xml, const char *attribute,
                               int32_t *node) {
    const char *id = NULL;
    TW_TRY(tw_xml_required(xml, attribute, &id));
    return tw_builder_node(file->context, file->builder, id, strlen(id), node);
}

static tw_status open_item(tw_graph_file *file, tw_edge ends, bool directed) {
    if (!file->roles_are_current) {
        TW_TRY(choose_roles(file));
        file->weight_is_current = false;
    }
    if (ends.target >= 0 && !file->weight_is_current) {
        TW_TRY(choose_weight(file));
        file->weight_is_current = true;
    }
    file->open[file->open_count++] = (tw_open_item){ends, directed, file->values.count, 0};
    return TW_OK;
}

tw_status tw_graph_file_open_node(tw_graph_file *file, tw_xml *xml) {
    tw_edge ends = {0, -1};
    TW_TRY(node_named_by(file, xml, "id", &ends.source));
    return open_item(file, ends, false);
}

tw_status tw_graph_file_open_edge(tw_graph_file *file, tw_xml *xml, bool directed) {
    tw_edge ends = {0};
    TW_TRY(node_named_by(file, xml, "source", &ends.source));
    TW_TRY(node_named_by(file, xml, "target", &ends.target));
    return open_item(file, ends, directed);
}

/* `textwalk export` writes a node's second label as class_2, and so on. */
static bool is_further_label(const tw_graph_file *file, int32_t attribute) {
    const char *name = file->attributes[attribute].name;
    return strncmp(name, "class_", 6) == 0 && name[6] &&
           !name[6 + strspn(name + 6, "0123456789")] && file->roles[LABEL] >= 0 &&
           strcmp(file->attributes[file->roles[LABEL]].name, "class") == 0;
}

/* A bit for each role that the key's values play in the innermost item. */
static uint32_t roles_of(const tw_graph_file *file, const char *key) {
    int32_t attribute = tw_names_find(&file->keys, key, strlen(key));
    if (file->open_count == 0 || attribute < 0) {
        return 0;
    }
    if (file->open[file->open_count - 1].ends.target >= 0) {
        /* GEXF gives weights both as XML attributes and as declared ones. */
        int32_t weight = file->roles[WEIGHT];
        return weight >= 0 &&
               strcasecmp(file->attributes[weight].name, file->attributes[attribute].name) == 0;
    }
    uint32_t roles = is_further_label(file, attribute) << LABEL;
    for (int role = LABEL; role < ROLE_COUNT; role++) {
        roles |= (uint32_t)(file->roles[role] == attribute) << role;
    }
    return roles;
}

bool tw_graph_file_wants(const tw_graph_file *file, const char *key) {
    return roles_of(file, key) != 0;
}

/* A list is written a|b, or in GEXF 1.3 [a, b]. */
static tw_status keep_value(tw_graph_file *file, int role, const char *value) {
    size_t length = strlen(value);
    if (role == LABEL && file->attributes[file->roles[LABEL]].is_list) {
        bool bracketed = *value == '[' && value[length - 1] == ']';
        return tw_fields_split(file->context, &file->values, role, value,
                               bracketed ? "[],\"" : "|");
    }
    return tw_fields_add(file->context, &file->values, role, value, length);
}

tw_status tw_graph_file_value(tw_graph_file *file, const char *key, const char *value) {
    for (uint32_t roles = value ? roles_of(file, key) : 0; roles; roles &= roles - 1) {
        int role = __builtin_ctz(roles);
        file->open[file->open_count - 1].given |= 1U << role;
        TW_TRY(keep_value(file, role, value));
    }
    return TW_OK;
}

static tw_status keep_default(tw_graph_file *file, const tw_open_item *item, int role) {
    const char *fallback = file->attributes[file->roles[role]].fallback;
    if (!fallback || (item->given >> role & 1)) {
        return TW_OK;
    }
    /* Each node gets its own copy of a text, so a long default could fill any memory. */
    if (strlen(fallback) > DEFAULT_LIMIT) {
        return TW_FAIL(file->context, TW_BAD_INPUT, "a default is past the limit of %d bytes",
                       DEFAULT_LIMIT);
    }
    return keep_value(file, role, fallback);
}

static tw_status finish_node(tw_graph_file *file, const tw_open_item *item) {
    const tw_fields *values = &file->values;
    for (int role = LABEL; role < ROLE_COUNT; role++) {
        if (file->roles[role] < 0) {
            continue;
        }
        TW_TRY(keep_default(file, item, role));
        for (size_t i = item->first_value; i < values->count; i++) {
            if (values->items[i].kind == role) {
                TW_TRY((role == LABEL ? tw_builder_label : tw_builder_text)(
                    file->context, file->builder, item->ends.source, tw_field_text(values, i),
                    values->items[i].length));
            }
        }
    }
    return TW_OK;
}

static tw_status finish_edge(tw_graph_file *file, const tw_open_item *item) {
    if (file->roles[WEIGHT] >= 0) {
        TW_TRY(keep_default(file, item, WEIGHT));
    }
    size_t count = file->values.count;
    const char *text = count > item->first_value ? tw_field_text(&file->values, count - 1) : NULL;
    double weight = 1;
    if (text && !tw_parse_real(text, &weight)) {
        return TW_FAIL(file->context, TW_BAD_INPUT, "the weight '%.80s' is not a number", text);
    }
    return tw_add_link(file->context, file->builder, item->ends, text ? &weight : NULL,
                       file->source->directed && !item->directed);
}

tw_status tw_graph_file_close_item(tw_graph_file *file) {
    const tw_open_item *item = &file->open[--file->open_count];
    TW_TRY(item->ends.target < 0 ? finish_node(file, item) : finish_edge(file, item));
    file->values.count = item->first_value;
    return TW_OK;
}

tw_status tw_graph_file_read(tw_context *context, tw_input *input, const tw_source *source,
                             tw_builder *builder, tw_graph_file *file,
                             const tw_xml_reader *reader) {
    *file = (tw_graph_file){.context = context, .source = source, .builder = builder};
    tw_status status = tw_xml_read(context, input, source->encoding, reader);
    tw_pool_free(&file->pool);
    tw_pool_free(&file->values.pool);
    return status;
}
