#include "refdesk/base/xml.h"

#include "refdesk/base/error.h"

#include <dlfcn.h>
#include <libxml/HTMLparser.h>

#define XML_SYMBOLS(EACH)                                                                          \
    EACH(xmlInitParser)                                                                            \
    EACH(xmlReadMemory)                                                                            \
    EACH(htmlReadMemory)                                                                           \
    EACH(xmlFreeDoc)                                                                               \
    EACH(xmlDocGetRootElement)                                                                     \
    EACH(xmlIsBlankNode)                                                                           \
    EACH(xmlNodeGetContent)                                                                        \
    EACH(xmlGetProp)                                                                               \
    EACH(xmlFree)

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a member's name */
#define XML_DECLARE(name) typeof(name) *name;
#define XML_FIND(name) &&(*(void **)&library.name = dlsym(handle, #name))
/* NOLINTEND(bugprone-macro-parentheses) */

static struct {
    XML_SYMBOLS(XML_DECLARE)
} library;

/* Returns why it failed, or nullptr. */
static void *load_library(void *)
{
    void *handle = dlopen(XML_LIBRARY, RTLD_NOW);
    if (!(handle XML_SYMBOLS(XML_FIND)))
        return g_strdup(dlerror());
    library.xmlInitParser();
    return nullptr;
}

static bool need_library(GError **error)
{
    static GOnce once = G_ONCE_INIT;
    const char *failure = g_once(&once, load_library, nullptr);
    return !failure || fail(error, ERROR_FAILED, "needs libxml2: %s", failure);
}

static xmlDoc *keep_rooted(xmlDoc *document, const char *language, GError **error)
{
    if (document && xml_root(document))
        return document;
    xml_free(document);
    fail(error, ERROR_FAILED, "cannot be read as %s", language);
    return nullptr;
}

xmlDoc *xml_parse(const char *bytes, size_t length, GError **error)
{
    constexpr int OPTIONS = XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING;
    if (!need_library(error))
        return nullptr;
    return keep_rooted(
        library.xmlReadMemory(bytes, (int)MIN(length, G_MAXINT), nullptr, "UTF-8", OPTIONS), "XML",
        error);
}

xmlDoc *xml_parse_html(const char *bytes, size_t length, GError **error)
{
    constexpr int OPTIONS = HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                            HTML_PARSE_NONET | HTML_PARSE_COMPACT | HTML_PARSE_IGNORE_ENC;
    if (!need_library(error))
        return nullptr;
    return keep_rooted(
        library.htmlReadMemory(bytes, (int)MIN(length, G_MAXINT), nullptr, "UTF-8", OPTIONS),
        "HTML", error);
}

void xml_free(xmlDoc *document)
{
    if (document)
        library.xmlFreeDoc(document);
}

const xmlNode *xml_root(const xmlDoc *document)
{
    return document ? library.xmlDocGetRootElement(document) : nullptr;
}

bool xml_is_blank(const xmlNode *node)
{
    return library.xmlIsBlankNode(node);
}

static char *take_text(xmlChar *text)
{
    char *copy = g_strdup(text ? (const char *)text : "");
    (*library.xmlFree)(text);
    return copy;
}

char *xml_text(const xmlNode *node)
{
    return take_text(library.xmlNodeGetContent(node));
}

char *xml_attribute(const xmlNode *node, const char *name)
{
    return take_text(library.xmlGetProp(node, (const xmlChar *)name));
}
