/* XML as a stream of elements, through libxml2, which builds no tree, opens nothing and prints
 * nothing. Its global loaders and handlers are left as they are. */
#ifndef TW_IO_XML_H
#define TW_IO_XML_H

#include "io/input.h"

#include <string.h>

enum { TW_XML_DEPTH_LIMIT = 256 };

typedef struct tw_xml tw_xml;

/* Names come without their namespace. The file and line are added to a callback's failure. */
typedef struct tw_xml_reader {
    tw_status (*open)(void *state, tw_xml *xml, const char *name);
    tw_status (*close)(void *state, tw_xml *xml, const char *name);
    void *state;
    /* Takes entities from the DTD beside the file, and those that it lacks from HTML. */
    bool is_dblp;
} tw_xml_reader;

/* `encoding`, if not NULL, overrules the one that the file declares. */
tw_status tw_xml_read(tw_context *context, tw_input *input, const char *encoding,
                      const tw_xml_reader *reader);

/* For names and attributes' values. `text` may be NULL. */
static inline bool tw_xml_is(const char *text, const char *word) {
    return text && strcmp(text, word) == 0;
}

/* 1 in the root's callbacks. */
int tw_xml_depth(const tw_xml *xml);
/* During `open`: the attribute's value, or NULL. */
const char *tw_xml_attribute(const tw_xml *xml, const char *name);
/* The same, for one that the element must have. */
tw_status tw_xml_required(tw_xml *xml, const char *name, const char **value);

/* Starts to gather text, that of inner elements included. */
void tw_xml_gather(tw_xml *xml);
/* Stops, and gives the text, which lasts until the next tw_xml_gather. */
const char *tw_xml_gathered(tw_xml *xml);

#endif
