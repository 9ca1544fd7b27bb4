/* Reads the output of pdftohtml, which has one element a line and is not always well-formed. */
#include "pdf.h"

#include <stdlib.h>

constexpr int COORDINATE_LIMIT = 1 << 15;

typedef struct {
    Font font;
    TexFont tex;
    bool is_faint;
} FontSpec;

typedef struct {
    GArray *pages;
    GArray *fonts; /* FontSpec, by id */
    GStringChunk *strings;
    GString *text;
} XmlReader;

static const char *attribute(const char *element, const char *name)
{
    const char *at = strstr(element, name);
    return at ? at + strlen(name) : "";
}

static int number_attribute(const char *element, const char *name)
{
    const long value = strtol(attribute(element, name), nullptr, 10);
    return (int)CLAMP(value, -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

static void read_font(const XmlReader *reader, const char *element)
{
    const char *name = attribute(element, " family=\"");
    g_autofree char *family = g_strndup(name, strcspn(name, "\""));
    const int size = number_attribute(element, " size=\"");
    const unsigned long colour = strtoul(attribute(element, " color=\"#"), nullptr, 16);
    const unsigned long light = (colour >> 16 & 0xFF) + (colour >> 8 & 0xFF) + (colour & 0xFF);
    const FontSpec spec = {pdf_font(family, MAX(size, 1)), pdf_tex_font(family), light > 3 * 0xA0};
    g_array_append_val(reader->fonts, spec);
}

static void add_scrap(const XmlReader *reader, Scrap scrap)
{
    const char *text = reader->text->str;
    if (!text[strspn(text, " ")])
        return;
    scrap.span.text = g_string_chunk_insert(reader->strings, text);
    /* Poppler gives some families one name for all their faces. */
    scrap.span.font.face += scrap.span.font.style & (STYLE_BOLD | STYLE_ITALIC);
    const PdfPage *page = pdf_page(reader->pages, reader->pages->len - 1);
    /* TeX's root sign hangs from its top, so it is set on the base of what it holds. */
    FontSpan *root = page->scraps->len ? &pdf_scrap(page, page->scraps->len - 1)->span : nullptr;
    if (root && strcmp(root->text, "√") == 0 && !span_is_large_symbol(root) &&
        ABS(scrap.span.left - root->right) < root->font.size / 3 &&
        ABS(scrap.span.base - root->base) < root->font.size * 6 / 5)
        root->base = scrap.span.base;
    g_array_append_val(page->scraps, scrap);
}

/* The next <b>, <i> or closing tag of either, else `end`. */
static const char *find_style_tag(const char *at, const char *end)
{
    for (; (at = memchr(at, '<', (size_t)(end - at))); at++) {
        const char *name = at + 1 + (at[1] == '/');
        if ((*name == 'b' || *name == 'i') && name[1] == '>')
            return at;
    }
    return end;
}

static int count_visible(const char *at, const char *end)
{
    int count = 0;
    for (bool in_tag = false; at < end; at++) {
        in_tag |= *at == '<';
        count += !in_tag;
        in_tag &= *at != '>';
    }
    return count;
}

/* One element may change to bold or italic part-way. Its width is shared out by length.
 * Text that runs up or down has no width, and is placed by the point at which it starts. */
static void read_text(const XmlReader *reader, const char *element)
{
    const guint id = (guint)number_attribute(element, " font=\"");
    const char *at = strchr(element, '>');
    const char *end = at ? strstr(++at, "</text>") : nullptr;
    if (id >= reader->fonts->len || !end || reader->pages->len == 0)
        return;
    const FontSpec *spec = &g_array_index(reader->fonts, FontSpec, id);
    const int left = number_attribute(element, " left=\"");
    const int base =
        number_attribute(element, " top=\"") + number_attribute(element, " height=\"") * 77 / 100;
    const int advance = number_attribute(element, " width=\"");
    const gint64 width = abs(advance);
    const int total = count_visible(at, end);
    Scrap scrap = {.span = {.font = spec->font, .right = left, .base = base},
                   .turn = advance > 0   ? 0
                           : advance < 0 ? 180
                                         : 90,
                   .is_faint = spec->is_faint};
    FontSpan *span = &scrap.span;
    for (int done = 0;;) {
        const char *tag = spec->font.style & STYLE_MATHS ? end : find_style_tag(at, end);
        done += count_visible(at, tag);
        span->left = span->right;
        span->right = left + (int)(total > 0 && done < total ? width * done / total : width);
        pdf_read_glyphs(reader->text, at, tag, spec->tex);

        add_scrap(reader, scrap);
        if (tag == end)
            break;
        const bool closes = tag[1] == '/';
        const unsigned style = tag[1 + closes] == 'b' ? STYLE_BOLD : STYLE_ITALIC;
        span->font.style =
            spec->font.style | (closes ? span->font.style & ~style : span->font.style | style);
        at = tag + strlen("<b>") + closes;
    }
}

static void read_element(const XmlReader *reader, const char *element)
{
    /* Progress notes may stand before it. */
    element += strcspn(element, "<");
    if (g_str_has_prefix(element, "<text ")) {
        read_text(reader, element);
    } else if (g_str_has_prefix(element, "<fontspec ")) {
        read_font(reader, element);
    } else if (g_str_has_prefix(element, "<page ")) {
        const int width = MAX(number_attribute(element, " width=\""), 1);
        const int height = MAX(number_attribute(element, " height=\""), 1);
        const PdfPage page = {
            width, height, {0, 0, width, height}, g_array_new(FALSE, FALSE, sizeof(Scrap))};
        g_array_append_val(reader->pages, page);
    }
}

static void clear_page(void *data)
{
    g_array_unref(((PdfPage *)data)->scraps);
}

GArray *pdf_read_pages(const char *xml, size_t length, GStringChunk *strings)
{
    g_autoptr(GArray) fonts = g_array_new(FALSE, FALSE, sizeof(FontSpec));
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(GString) element = g_string_new(nullptr);
    const XmlReader reader = {g_array_new(FALSE, FALSE, sizeof(PdfPage)), fonts, strings, text};
    g_array_set_clear_func(reader.pages, clear_page);
    for (const char *end = xml + length; xml < end;) {
        const char *newline = memchr(xml, '\n', (size_t)(end - xml));
        const char *next = newline ? newline + 1 : end;
        g_string_append_len(g_string_truncate(element, 0), xml, next - xml);
        xml = next;
        read_element(&reader, element->str);
    }
    return reader.pages;
}

void pdf_filter_scraps(PdfPage *page, bool (*keeps)(const Scrap *scrap, void *data), void *data)
{
    guint kept = 0;
    for (guint i = 0; i < page->scraps->len; i++) {
        if (keeps(pdf_scrap(page, i), data))
            *pdf_scrap(page, kept++) = *pdf_scrap(page, i);
    }
    g_array_set_size(page->scraps, kept);
}
