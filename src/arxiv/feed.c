#include "feed.h"

#include "refdesk/base/arxiv_id.h"
#include "refdesk/base/error.h"
#include "refdesk/base/text.h"
#include "refdesk/base/xml.h"

#include <string.h>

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

static char *child_text(const xmlNode *parent, const char *name)
{
    g_autofree char *text = xml_text(find_child(parent, name));
    return text_line(text, -1);
}

static char *term_of(const xmlNode *category)
{
    g_autofree char *term = xml_attribute(category, "term");
    return text_line(term, -1);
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
    g_autoptr(xmlDoc) document = xml_parse(bytes, length, error);
    if (!document) {
        g_prefix_error(error, "the reply ");
        return false;
    }
    const xmlNode *feed = xml_root(document);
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
