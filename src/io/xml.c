#include "io/xml.h"

#include "base/number.h"
#include "io/fields.h"

#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>
#include <libxml/parserInternals.h>
#include <string.h>
#include <sys/stat.h>

enum {
    /* libxml2 compares each attribute of a tag with every other. */
    ATTRIBUTE_LIMIT = 1000,
    NAME_LIMIT = 100000, /* its table of names stops growing, and then slows down */
    DTD_LIMIT = 1 << 20,
    MARKUP_LIMIT = 8 << 20,
    /* Entities may add the allowance, and the factor times the bytes read. Each use also counts
     * for a few bytes, so that empty entities are not free. */
    GROWTH_ALLOWANCE = 1 << 20,
    GROWTH_FACTOR = 5,
    ENTITY_COST = 16
};

struct tw_xml {
    tw_pool pool;
    tw_context *context;
    tw_input *input;
    const tw_xml_reader *reader;
    xmlParserCtxt *parser;
    tw_status status;
    int depth;
    size_t bytes_read;
    size_t bytes_at_last_call;
    size_t entity_bytes;
    const char *element;
    char *attributes; /* name, NUL, value, NUL and so on */
    size_t attribute_size;
    size_t attribute_capacity;
    bool gathering;
    char *text;
    size_t text_size;
    size_t text_capacity;
};

/* Callbacks get libxml2's parser, or the one that it made for an entity's content. */
static tw_xml *xml_of(void *parser) {
    return ((xmlParserCtxt *)parser)->_private;
}

/* Keeps a failure, with its place. */
static void record(tw_xml *xml, tw_status status) {
    xml->status = status;
    if (status != TW_OK) {
        xml->input->line = xml->parser->inputNr > 0 ? xml->parser->inputTab[0]->line : 0;
        tw_input_locate(xml->context, xml->input);
    }
}

/* False, with the parser stopped, once anything has failed. */
static bool proceeds(void *parser) {
    xml_of(parser)->bytes_at_last_call = xml_of(parser)->bytes_read;
    if (xml_of(parser)->status != TW_OK) {
        xmlStopParser(parser);
    }
    return xml_of(parser)->status == TW_OK;
}

static void on_error(void *parser, xmlError *error) {
    tw_xml *xml = xml_of(parser);
    if (xml->status != TW_OK || error->level != XML_ERR_FATAL) {
        return;
    }
    const char *reason = error->message ? error->message : "";
    int length = (int)strcspn(reason, "\n");
    if (error->code == XML_ERR_ENTITY_LOOP) {
        tw_explain(xml->context, "entities grow past the limit, or refer to themselves");
    } else {
        tw_explain(xml->context, "broken XML: %.*s%s", length, reason,
                   strstr(reason, "UTF-8") ? " Use --encoding." : "");
    }
    record(xml, error->code == XML_ERR_NO_MEMORY ? tw_out_of_memory(xml->context) : TW_BAD_INPUT);
}

static tw_status too_many_attributes(tw_xml *xml) {
    return TW_FAIL(xml->context, TW_BAD_INPUT, "a tag is past the limit of %d attributes",
                   ATTRIBUTE_LIMIT);
}

/* Limits on what libxml2 holds between two callbacks. */
static tw_status check_parser(tw_xml *xml) {
    const xmlParserCtxt *parser = xml->parser;
    /* Its array has 5 slots an attribute, and grows by doubling. */
    if (parser->maxatts > 20 * ATTRIBUTE_LIMIT || parser->nsNr > 2 * ATTRIBUTE_LIMIT) {
        return too_many_attributes(xml);
    }
    const char *excess = NULL;
    if (parser->inSubset && xml->bytes_read > DTD_LIMIT) {
        excess = "the DOCTYPE is past the limit of 1 MiB";
    } else if (xml->bytes_read - xml->bytes_at_last_call > MARKUP_LIMIT) {
        excess = "a tag, comment or CDATA section is past the limit of 8 MiB";
    } else if (xmlDictSize(parser->dict) > NAME_LIMIT) {
        excess = "past the limit of 100000 different names of elements and attributes";
    }
    return excess ? TW_FAIL(xml->context, TW_BAD_INPUT, "%s", excess) : TW_OK;
}

/* A failure is given to libxml2 as the end of the file, as it would print an I/O error. */
static int on_read(void *state, char *buffer, int wanted) {
    tw_xml *xml = state;
    if (xml->status == TW_OK) {
        record(xml, check_parser(xml));
    }
    size_t got = 0;
    if (xml->status == TW_OK) {
        xml->status = tw_input_read(xml->context, xml->input, buffer, wanted, &got);
    }
    xml->bytes_read += got;
    return xml->status == TW_OK ? (int)got : 0;
}

static tw_status append(tw_xml *xml, char **bytes, size_t *size, size_t *capacity,
                        const xmlChar *added, size_t length) {
    if (*size + length > TW_RECORD_LIMIT) {
        return tw_record_too_long(xml->context);
    }
    if (!TW_RESERVE(&xml->pool, *bytes, *capacity, *size + length + 1)) {
        return tw_out_of_memory(xml->context);
    }
    memcpy(*bytes + *size, added, length);
    *size += length;
    (*bytes)[*size] = '\0';
    return TW_OK;
}

static tw_status keep_string(tw_xml *xml, const xmlChar *text, size_t length) {
    TW_TRY(append(xml, &xml->attributes, &xml->attribute_size, &xml->attribute_capacity, text,
                  length));
    xml->attribute_size++;
    return TW_OK;
}

/* Each attribute is its name, prefix, namespace, and the start and end of its value. */
static tw_status open_element(tw_xml *xml, const char *name, int count, const xmlChar **attribute) {
    if (++xml->depth > TW_XML_DEPTH_LIMIT) {
        return TW_FAIL(xml->context, TW_BAD_INPUT, "elements nest past the limit of %d levels",
                       TW_XML_DEPTH_LIMIT);
    }
    if (count > ATTRIBUTE_LIMIT) {
        return too_many_attributes(xml);
    }
    xml->element = name;
    xml->attribute_size = 0;
    for (int i = 0; i < count; i++, attribute += 5) {
        if (!attribute[1]) {
            TW_TRY(keep_string(xml, attribute[0], strlen((const char *)attribute[0])));
            TW_TRY(keep_string(xml, attribute[3], attribute[4] - attribute[3]));
        }
    }
    return xml->reader->open(xml->reader->state, xml, name);
}

static void on_open(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                    int namespace_count, const xmlChar **namespaces, int count, int defaulted,
                    const xmlChar **attributes) {
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces;
    tw_xml *xml = xml_of(parser);
    if (proceeds(parser)) {
        record(xml, open_element(xml, (const char *)name, count - defaulted, attributes));
    }
}

static void on_close(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)prefix, (void)uri;
    tw_xml *xml = xml_of(parser);
    if (proceeds(parser)) {
        record(xml, xml->reader->close(xml->reader->state, xml, (const char *)name));
        xml->depth--;
    }
}

static void on_text(void *parser, const xmlChar *text, int length) {
    tw_xml *xml = xml_of(parser);
    xml->bytes_at_last_call = xml->bytes_read;
    if (xml->status == TW_OK && xml->gathering) {
        record(xml, append(xml, &xml->text, &xml->text_size, &xml->text_capacity, text, length));
    }
}

/* Every use of an entity passes here, at any depth. */
static xmlEntity *admit(void *parser, const xmlChar *name, xmlEntity *entity) {
    tw_xml *xml = xml_of(parser);
    if (!proceeds(parser)) {
        return NULL;
    }
    xml->entity_bytes += entity ? ENTITY_COST + entity->length : 0;
    if (!entity) {
        record(xml, TW_FAIL(xml->context, TW_BAD_INPUT, "the entity '%.80s' is not defined%s", name,
                            xml->reader->is_dblp ? "; put the dump's DTD beside it" : ""));
    } else if (entity->SystemID) {
        record(xml, TW_FAIL(xml->context, TW_BAD_INPUT,
                            "the entity '%.80s' is external, and those are never loaded", name));
    } else if (xml->entity_bytes > GROWTH_ALLOWANCE + GROWTH_FACTOR * xml->bytes_read) {
        record(xml, TW_FAIL(xml->context, TW_BAD_INPUT,
                            "entities grow past the limit of 1 MiB and %d times the file's size",
                            GROWTH_FACTOR));
    }
    return proceeds(parser) ? entity : NULL;
}

static xmlEntity *on_entity(void *parser, const xmlChar *name) {
    tw_xml *xml = xml_of(parser);
    xmlDoc *document = xml->parser->myDoc;
    xmlEntity *entity = xmlGetDocEntity(document, name);
    const htmlEntityDesc *html = !entity && xml->reader->is_dblp ? htmlEntityLookup(name) : NULL;
    if (html && document) {
        char reference[16];
        tw_format(reference, sizeof reference, "&#%u;", html->value);
        if (document->intSubset || xmlCreateIntSubset(document, BAD_CAST "dblp", NULL, NULL)) {
            entity = xmlAddDocEntity(document, name, XML_INTERNAL_GENERAL_ENTITY, NULL, NULL,
                                     BAD_CAST reference);
        }
    }
    return admit(parser, name, entity);
}

static xmlEntity *on_parameter_entity(void *parser, const xmlChar *name) {
    return admit(parser, name, xmlSAX2GetParameterEntity(parser, name));
}

/* libxml2 would print its complaint about a second definition of &lt; and the like. */
static void on_entity_declaration(void *parser, const xmlChar *name, int type,
                                  const xmlChar *public_id, const xmlChar *system_id,
                                  xmlChar *content) {
    if (!xmlGetPredefinedEntity(name)) {
        xmlSAX2EntityDecl(parser, name, type, public_id, system_id, content);
    }
}

/* The value of the XML declaration's encoding, or NULL. */
static const char *declared_encoding(tw_pool *pool, const char *head) {
    const char *end = strncmp(head, "<?xml", 5) == 0 ? strstr(head, "?>") : NULL;
    const char *word = end ? strstr(head, "encoding") : NULL;
    if (!word || word > end) {
        return NULL;
    }
    word += strcspn(word, "\"'?");
    const char *name = tw_pool_format(pool, "%.*s", (int)strcspn(word + 1, "\"'?"), word + 1);
    /* A declaration that could be read as ASCII is not in UTF-16, whatever it says. */
    return name && strncasecmp(name, "utf", 3) != 0 ? name : NULL;
}

/* libxml2 sees only UTF-8, as it prints what it cannot decode. */
static tw_status decode(tw_xml *xml, tw_input *input, const char *encoding) {
    const char *head = NULL;
    size_t size = 0;
    TW_TRY(tw_input_peek(xml->context, input, 256, &head, &size));
    const char *declared = encoding ? NULL : declared_encoding(&xml->pool, head);
    tw_status status = tw_input_decode(xml->context, input, declared ? declared : encoding);
    if (status == TW_BAD_ARGUMENT && declared) {
        return TW_INPUT_FAIL(xml->context, input, "the encoding '%.40s' is unknown; use --encoding",
                             declared);
    }
    TW_TRY(status);
    TW_TRY(tw_input_peek(xml->context, input, 4, &head, &size));
    if (size >= 4 && (strlen(head) < 4 || (*head != '<' && !tw_is_blank(*head)))) {
        return TW_INPUT_FAIL(xml->context, input, "this does not start as XML does");
    }
    return tw_pool_check(xml->context, &xml->pool);
}

static tw_status load_dtd(tw_xml *xml, const char *path, xmlParserInput **loaded) {
    TW_INPUT(dtd);
    const char *bytes = NULL;
    size_t size = 0;
    TW_TRY(tw_input_open(xml->context, &dtd, path));
    TW_TRY(decode(xml, &dtd, NULL));
    TW_TRY(tw_input_peek(xml->context, &dtd, DTD_LIMIT + 1, &bytes, &size));
    if (size > DTD_LIMIT) {
        return TW_INPUT_FAIL(xml->context, &dtd, "the DTD is past the limit of 1 MiB");
    }
    const char *copy = tw_pool_string(&xml->pool, bytes);
    *loaded = copy ? xmlNewStringInputStream(xml->parser, BAD_CAST copy) : NULL;
    return *loaded ? TW_OK : tw_out_of_memory(xml->context);
}

/* Whatever folder or address the DOCTYPE gives, only its last part counts. */
static xmlParserInput *on_dtd(void *parser, const xmlChar *public_id, const xmlChar *system_id) {
    (void)public_id;
    tw_xml *xml = xml_of(parser);
    const char *dump = xml->input->path;
    const char *name = system_id ? basename((const char *)system_id) : "";
    const char *extension = strrchr(name, '.');
    if (xml->status != TW_OK || !dump || !extension || strcmp(extension, ".dtd") != 0) {
        return NULL;
    }
    const char *path =
        tw_pool_format(&xml->pool, "%.*s%s", (int)(basename(dump) - dump), dump, name);
    struct stat file;
    xmlParserInput *loaded = NULL;
    if (path && stat(path, &file) == 0 && S_ISREG(file.st_mode)) {
        xml->status = load_dtd(xml, path, &loaded);
    }
    return loaded;
}

static tw_status parse(tw_xml *xml, const char *encoding) {
    TW_TRY(decode(xml, xml->input, encoding));
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startDocument = xmlSAX2StartDocument, /* which holds the entities */
                             .internalSubset = xmlSAX2InternalSubset,
                             .externalSubset = xml->reader->is_dblp ? xmlSAX2ExternalSubset : NULL,
                             .resolveEntity = on_dtd,
                             .entityDecl = on_entity_declaration,
                             .getEntity = on_entity,
                             .getParameterEntity = on_parameter_entity,
                             .startElementNs = on_open,
                             .endElementNs = on_close,
                             .characters = on_text,
                             .ignorableWhitespace = on_text,
                             .cdataBlock = on_text,
                             .serror = (xmlStructuredErrorFunc)on_error};
    xmlInitParser();
    xml->parser = xmlCreateIOParserCtxt(&handler, NULL, on_read, NULL, xml, XML_CHAR_ENCODING_NONE);
    if (!xml->parser) {
        return tw_out_of_memory(xml->context);
    }
    xml->parser->_private = xml;
    xmlCtxtUseOptions(xml->parser,
                      XML_PARSE_NOENT | XML_PARSE_DTDLOAD | XML_PARSE_NONET | XML_PARSE_IGNORE_ENC);
    if (xmlParseDocument(xml->parser) != 0 && xml->status == TW_OK) {
        record(xml, TW_FAIL(xml->context, TW_BAD_INPUT, "broken XML"));
    }
    xmlFreeDoc(xml->parser->myDoc);
    xmlFreeParserCtxt(xml->parser);
    TW_TRY(tw_pool_check(xml->context, &xml->pool));
    return xml->status;
}

tw_status tw_xml_read(tw_context *context, tw_input *input, const char *encoding,
                      const tw_xml_reader *reader) {
    tw_xml xml = {.context = context, .input = input, .reader = reader};
    tw_status status = parse(&xml, encoding);
    tw_pool_free(&xml.pool);
    return status;
}

int tw_xml_depth(const tw_xml *xml) {
    return xml->depth;
}

const char *tw_xml_attribute(const tw_xml *xml, const char *name) {
    for (size_t at = 0; at < xml->attribute_size;) {
        const char *value = strchr(xml->attributes + at, '\0') + 1;
        if (strcmp(xml->attributes + at, name) == 0) {
            return value;
        }
        at = strchr(value, '\0') + 1 - xml->attributes;
    }
    return NULL;
}

tw_status tw_xml_required(tw_xml *xml, const char *name, const char **value) {
    *value = tw_xml_attribute(xml, name);
    return *value ? TW_OK
                  : TW_FAIL(xml->context, TW_BAD_INPUT, "<%s> has no %s", xml->element, name);
}

void tw_xml_gather(tw_xml *xml) {
    xml->gathering = true;
    xml->text_size = 0;
}

const char *tw_xml_gathered(tw_xml *xml) {
    bool any = xml->gathering && xml->text_size > 0;
    xml->gathering = false;
    return any ? xml->text : "";
}
