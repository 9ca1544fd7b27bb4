/* libxml2's trees. The library is loaded by the first parse, because with the ICU that it brings
 * it would double the time that every command takes to start. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

/* Both take UTF-8 and never use the network. They fail for what has no root element. */
[[nodiscard]] xmlDoc *xml_parse(const char *bytes, size_t length, GError **error);
[[nodiscard]] xmlDoc *xml_parse_html(const char *bytes, size_t length, GError **error);
void xml_free(xmlDoc *document);

const xmlNode *xml_root(const xmlDoc *document);
bool xml_is_blank(const xmlNode *node);
/* Both give "" for a node or an attribute that is not there, and are not cleaned. The caller frees
 * them. */
char *xml_text(const xmlNode *node);
char *xml_attribute(const xmlNode *node, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xml_free)
