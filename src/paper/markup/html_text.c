#include "html.h"

#include "tabular.h"

#include <stdlib.h>

static bool has_word(const char *words, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = words; length > 0 && (at = strstr(at, word)); at += length) {
        if ((at == words || g_ascii_isspace(at[-1])) &&
            (!at[length] || g_ascii_isspace(at[length])))
            return true;
    }
    return false;
}

static const char *attribute(const xmlNode *node, const char *name)
{
    for (const xmlAttr *each = node->type == XML_ELEMENT_NODE ? node->properties : nullptr; each;
         each = each->next) {
        if (g_str_equal(each->name, name) && each->children && each->children->content)
            return (const char *)each->children->content;
    }
    return "";
}

bool html_is(const xmlNode *node, const char *names)
{
    return node->type == XML_ELEMENT_NODE && has_word(names, (const char *)node->name);
}

bool html_has_class(const xmlNode *node, const char *name)
{
    return has_word(attribute(node, "class"), name);
}

bool html_is_furniture(const xmlNode *node)
{
    return html_is(node, "head script style nav footer button form svg noscript template "
                         "annotation annotation-xml") ||
           html_has_class(node, "ltx_listing_data") || html_has_class(node, "ltx_bib_cited") ||
           html_has_class(node, "ltx_rdf") || html_has_class(node, "ltx_ERROR") ||
           html_has_class(node, "ltx_TOC");
}

static const xmlNode *find_under(const xmlNode *node, const char *name, int depth)
{
    if (html_has_class(node, name))
        return node;
    /* A footnote's tag is not that of the heading it hangs from. */
    if (node->type != XML_ELEMENT_NODE || depth > HTML_DEPTH_LIMIT || html_is(node, "math") ||
        (depth > 0 && html_has_class(node, "ltx_note")))
        return nullptr;
    const xmlNode *found = nullptr;
    for (const xmlNode *child = node->children; child && !found; child = child->next)
        found = find_under(child, name, depth + 1);
    return found;
}

const xmlNode *html_find(const xmlNode *node, const char *name)
{
    return find_under(node, name, 0);
}

int html_span(const xmlNode *cell, const char *name)
{
    const long span = strtol(attribute(cell, name), nullptr, 10);
    return (int)CLAMP(span, 1, TABULAR_COLUMN_LIMIT);
}

static void add_rows(GPtrArray *rows, const xmlNode *parent, bool is_table)
{
    for (xmlNode *child = parent->children; child; child = child->next) {
        if (html_is(child, "tr") || html_has_class(child, "ltx_tr") ||
            html_has_class(child, "ltx_eqn_row"))
            g_ptr_array_add(rows, child);
        else if (is_table && child->type == XML_ELEMENT_NODE)
            add_rows(rows, child, false);
    }
}

GPtrArray *html_rows(const xmlNode *table)
{
    GPtrArray *rows = g_ptr_array_new();
    add_rows(rows, table, true);
    if (rows->len == 0 && table->children)
        g_ptr_array_add(rows, table->children->parent);
    return rows;
}

/* LaTeXML breaks long sources with a comment sign and a newline. A dollar sign inside would
 * end the formula. */
static void append_formula(GString *out, const char *source)
{
    g_autoptr(GString) joined = g_string_new(nullptr);
    for (const char *at = source; *at; at++) {
        if (at[0] == '%' && at[1] == '\n' && (at == source || at[-1] != '\\'))
            at++;
        else if (g_str_has_prefix(at, "\\displaystyle"))
            at += strlen("\\displaystyle") - 1;
        else if (*at != '$' || (at > source && at[-1] == '\\'))
            g_string_append_c(joined, *at);
    }
    g_autofree char *formula = text_line(joined->str, -1);
    if (*formula)
        g_string_append_printf(
            out, out->len > 0 && out->str[out->len - 1] == '$' ? " $%s$" : "$%s$", formula);
}

static void append_under(GString *out, const xmlNode *node, GPtrArray *notes, int depth)
{
    if (node->type == XML_TEXT_NODE)
        g_string_append(out, (const char *)node->content);
    if (node->type != XML_ELEMENT_NODE || depth > HTML_DEPTH_LIMIT || html_is_furniture(node))
        return;
    if (html_is(node, "math") && *attribute(node, "alttext")) {
        append_formula(out, attribute(node, "alttext"));
        return;
    }
    if (html_has_class(node, "ltx_note")) {
        const xmlNode *mark = html_find(node, "ltx_note_mark");
        if (mark && mark != node && notes && !html_has_class(node, "ltx_note_frontmatter")) {
            g_string_append_c(out, '^');
            append_under(out, mark, nullptr, depth + 1);
            g_ptr_array_add(notes, node->children->parent);
        }
        return;
    }
    const bool is_note = html_has_class(node, "ltx_note_content");
    for (const xmlNode *child = node->children; child; child = child->next) {
        if (!is_note ||
            !(html_has_class(child, "ltx_note_mark") || html_has_class(child, "ltx_tag")))
            append_under(out, child, notes, depth + 1);
    }
    if (html_is(node, "br p div td th"))
        g_string_append_c(out, ' ');
}

void html_append(GString *out, const xmlNode *node, GPtrArray *notes)
{
    append_under(out, node, notes, 0);
}

char *html_text(const xmlNode *node, GPtrArray *notes)
{
    g_autoptr(GString) raw = g_string_new(nullptr);
    html_append(raw, node, notes);
    /* TeX's ties and quads are plain spaces here. */
    size_t kept = 0;
    for (size_t at = 0, size = 0; at < raw->len; at += size) {
        gunichar character = 0;
        size = text_decode(raw->str + at, raw->len - at, &character);
        const bool is_space = g_unichar_isspace(character);
        memmove(raw->str + kept, is_space ? " " : raw->str + at, is_space ? 1 : size);
        kept += is_space ? 1 : size;
    }
    return text_line(raw->str, (gssize)kept);
}

bool html_is_bold(const xmlNode *node)
{
    return html_is(node, "b strong") || html_has_class(node, "ltx_font_bold");
}

static const xmlNode *find_bold(const xmlNode *node, int depth)
{
    if (html_is_bold(node))
        return node;
    const xmlNode *found = nullptr;
    for (const xmlNode *child = node->type == XML_ELEMENT_NODE ? node->children : nullptr;
         child && !found && depth < HTML_DEPTH_LIMIT; child = child->next)
        found = find_bold(child, depth + 1);
    return found;
}

GArray *html_cells(const xmlNode *table, GPtrArray *notes)
{
    g_autoptr(GPtrArray) rows = html_rows(table);
    GArray *cells = tabular_new();
    guint taken_until[TABULAR_COLUMN_LIMIT] = {}; /* the row, by a cell from above */
    for (guint row = 0; row < rows->len; row++) {
        int column = 0;
        for (const xmlNode *node = ((const xmlNode *)rows->pdata[row])->children; node;
             node = node->next) {
            if (node->type != XML_ELEMENT_NODE || html_is_caption(node))
                continue;
            while (column < TABULAR_COLUMN_LIMIT - 1 && taken_until[column] > row)
                column++;
            const xmlNode *strong = find_bold(node, 0);
            g_autofree char *text = html_text(node, notes);
            g_autofree char *bold = strong ? html_text(strong, nullptr) : nullptr;
            const int span = html_span(node, "colspan");
            tabular_add(cells, row, column, span, text, bold ? bold : "");
            for (int i = 0; i < span && column < TABULAR_COLUMN_LIMIT - 1; i++)
                taken_until[column++] = row + (guint)html_span(node, "rowspan");
        }
    }
    return cells;
}

GArray *html_cells_of_source(const char *source)
{
    g_autoptr(xmlDoc) document = xml_parse_html(source, strlen(source), nullptr);
    const xmlNode *node = xml_root(document);
    while (node && !html_is(node, "table"))
        node = node->type == XML_ELEMENT_NODE ? node->children : node->next;
    return node ? html_cells(node, nullptr) : tabular_new();
}

void html_append_listing(GString *out, const xmlNode *listing)
{
    for (const xmlNode *child = listing->children; child; child = child->next) {
        if (!html_has_class(child, "ltx_listingline")) {
            if (html_is(listing, "pre"))
                html_append(out, child, nullptr);
            continue;
        }
        g_autoptr(GString) line = g_string_new(nullptr);
        html_append(line, child, nullptr);
        g_strchomp(g_strdelimit(line->str + strspn(line->str, "\n"), "\n", ' '));
        g_string_append_printf(out, "%s\n", line->str + strspn(line->str, "\n"));
    }
}
