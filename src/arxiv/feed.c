#include "feed.h"

#include "refdesk/base/arxiv_id.h"
#include "refdesk/base/error.h"
#include "refdesk/base/text.h"

#include <libxml/parser.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

static bool is_named(const xmlNode *node, const char *name)
{
    return node && node->type == XML_ELEMENT_NODE && g_str_equal(node->name, name);
}

static xmlNode *find_child(const xmlNode *parent, const char *name)
{
    xmlNode *child = parent->children;
    while (child && !is_named(child, name))
        child = child->next;
    return child;
}

/* Frees libxml2's string, which may be nullptr, and gives it as a clean line. */
static char *take_line(xmlChar *text)
{
    char *line = text_line(text ? (const char *)text : "", -1);
    xmlFree(text);
    return line;
}

static char *child_text(const xmlNode *parent, const char *name)
{
    return take_line(xmlNodeGetContent(find_child(parent, name)));
}

static char *term_of(const xmlNode *category)
{
    return take_line(xmlGetProp(category, (const xmlChar *)"term"));
}

static void append_item(GString *list, const char *item)
{
    if (*item)
        g_string_append(g_string_append(list, list->len ? "; " : ""), item);
}

static CatalogEntry read_entry(const xmlNode *entry, const char *id, const char *title,
                               GStringChunk *strings)
{
    g_autofree char *primary = term_of(find_child(entry, "primary_category"));
    g_autoptr(GString) categories = g_string_new(primary);
    g_autoptr(GString) authors = g_string_new(nullptr);
    for (const xmlNode *node = entry->children; node; node = node->next) {
        if (is_named(node, "author")) {
            g_autofree char *name = child_text(node, "name");
            append_item(authors, name);
        } else if (is_named(node, "category")) {
            g_autofree char *term = term_of(node);
            append_item(categories, g_str_equal(term, primary) ? "" : term);
        }
    }
    return (CatalogEntry){.arxiv_id = g_string_chunk_insert(strings, id),
                          .title = g_string_chunk_insert(strings, title),
                          .authors = g_string_chunk_insert(strings, authors->str),
                          .categories = g_string_chunk_insert(strings, categories->str)};
}

bool atom_read(const char *bytes, size_t length, GArray *entries, GStringChunk *strings,
               GError **error)
{
    const int options = XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING;
    g_autoptr(xmlDoc) document =
        xmlReadMemory(bytes, (int)MIN(length, G_MAXINT), nullptr, "UTF-8", options);
    const xmlNode *feed = xmlDocGetRootElement(document);
    /* Atom has no DTD, and the entities of one could expand without bound. */
    if (!is_named(feed, "feed") || document->intSubset)
        return fail(error, ERROR_FAILED, "the reply is not an Atom feed");
    for (const xmlNode *entry = feed->children; entry; entry = entry->next) {
        if (!is_named(entry, "entry"))
            continue;
        g_autofree char *address = child_text(entry, "id");
        if (strstr(address, "/api/errors")) {
            g_autofree char *summary = child_text(entry, "summary");
            return fail(error, ERROR_USAGE, "arXiv says: %.200s", summary);
        }
        g_autofree char *title = child_text(entry, "title");
        const char *path = strstr(address, "/abs/");
        ArxivId id;
        if (*title && path && arxiv_id_parse(path + strlen("/abs/"), &id)) {
            const CatalogEntry found = read_entry(entry, id.text, title, strings);
            g_array_append_val(entries, found);
        }
    }
    return true;
}
