/* Runs pdftohtml, which costs what pdftotext does but gives fonts and positions. It writes one
 * element a line, and not always well-formed XML. */
#include "paper/layout/layout.h"

#include "refdesk/base/error.h"
#include "refdesk/base/process.h"

#include <stdlib.h>

enum { OUTPUT_LIMIT = 128 << 20, COORDINATE_LIMIT = 1 << 15, WORDS_PER_PAGE = 5 };

typedef struct {
    Font font;
    const char *family;
} FontSpec;

typedef struct {
    Layout *layout;
    Paper *paper;
    GArray *fonts;   /* FontSpec, by id */
    GArray *turned;  /* Span: the page's sideways text, as if the page were turned */
    guint page_span; /* the page's first span */
    int page_height;
    GString *text;
} Reader;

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

static void read_font(Reader *reader, const char *element)
{
    const char *name = attribute(element, " family=\"");
    const char *family =
        g_string_chunk_insert_len(reader->layout->strings, name, (gssize)strcspn(name, "\""));
    const int size = number_attribute(element, " size=\"");
    const FontSpec spec = {pdf_font(family, MAX(size, 1)), family};
    g_array_append_val(reader->fonts, spec);
}

/* Sideways text has no width. Its box is turned, as the reader would turn the page. */
static void add_span(Reader *reader, Span span, int top, int height)
{
    const char *text = reader->text->str;
    if (!text[strspn(text, " ")])
        return;
    const bool is_turned =
        span.right == span.left && reader->text->len > 1 && !(span.font.style & STYLE_MATHS);
    const int version = is_turned && reader->paper->pages == 1 ? paper_stamp_version(text) : 0;
    span.text = g_string_chunk_insert(reader->layout->strings, text);
    /* Poppler gives some families one name for all their faces. */
    span.font.face += span.font.style & (STYLE_BOLD | STYLE_ITALIC);
    if (version) {
        reader->paper->version = version;
    } else if (is_turned) {
        span.base = span.left;
        span.left = reader->page_height - top;
        span.right = span.left + (int)MIN(reader->text->len, 200) * span.font.size * 2 / 5;
        g_array_append_val(reader->turned, span);
    } else {
        span.base = top + height * 77 / 100;
        g_array_append_val(reader->layout->spans, span);
    }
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

/* One element may change to bold or italic part-way. Its width is shared out by length. */
static void read_text(Reader *reader, const char *element)
{
    const guint id = (guint)number_attribute(element, " font=\"");
    const char *at = strchr(element, '>');
    const char *end = at ? strstr(++at, "</text>") : nullptr;
    if (id >= reader->fonts->len || !end)
        return;
    const FontSpec *spec = &g_array_index(reader->fonts, FontSpec, id);
    const int top = number_attribute(element, " top=\"");
    const int left = number_attribute(element, " left=\"");
    const int height = number_attribute(element, " height=\"");
    const gint64 width = abs(number_attribute(element, " width=\""));
    const int total = count_visible(at, end);
    Span span = {.font = spec->font, .right = left};
    for (int done = 0;;) {
        const char *tag = spec->font.style & STYLE_MATHS ? end : find_style_tag(at, end);
        done += count_visible(at, tag);
        span.left = span.right;
        span.right = left + (int)(done < total ? width * done / total : width);
        pdf_read_glyphs(reader->text, at, tag, spec->family);
        add_span(reader, span, top, height);
        if (tag == end)
            break;
        const bool closes = tag[1] == '/';
        const unsigned style = tag[1 + closes] == 'b' ? STYLE_BOLD : STYLE_ITALIC;
        span.font.style =
            spec->font.style | (closes ? span.font.style & ~style : span.font.style | style);
        at = tag + strlen("<b>") + closes;
    }
}

/* Sideways text is an axis or a stamp, unless it has a caption. */
static bool has_turned_caption(const Reader *reader)
{
    for (guint i = 0; i < reader->turned->len; i++) {
        const char *text = g_array_index(reader->turned, Span, i).text;
        PlaceRef ref;
        if (locator_read(text, strlen(text), &ref) && place_kind(&ref.place) <= PLACE_FIGURE)
            return true;
    }
    return false;
}

static void end_page(Reader *reader)
{
    Layout *layout = reader->layout;
    pdf_drop_line_numbers(layout, reader->page_span);
    if (has_turned_caption(reader))
        g_array_append_vals(layout->spans, reader->turned->data, reader->turned->len);
    g_array_set_size(reader->turned, 0);
    pdf_make_lines(layout, reader->page_span, MAX(reader->paper->pages, 1));
    reader->page_span = layout->spans->len;
}

static void read_element(Reader *reader, const char *element)
{
    /* Progress notes may stand before it. */
    element += strcspn(element, "<");
    if (g_str_has_prefix(element, "<text ")) {
        read_text(reader, element);
    } else if (g_str_has_prefix(element, "<fontspec ")) {
        read_font(reader, element);
    } else if (g_str_has_prefix(element, "</page>")) {
        end_page(reader);
    } else if (g_str_has_prefix(element, "<page ")) {
        reader->page_height = number_attribute(element, " height=\"");
        if (reader->paper->pages++ == 0)
            reader->layout->width = number_attribute(element, " width=\"");
    }
}

static void read_elements(Layout *layout, Paper *paper, const char *xml, size_t length)
{
    g_autoptr(GArray) fonts = g_array_new(FALSE, FALSE, sizeof(FontSpec));
    g_autoptr(GArray) turned = g_array_new(FALSE, FALSE, sizeof(Span));
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(GString) element = g_string_new(nullptr);
    Reader reader = {layout, paper, fonts, turned, .text = text};
    for (const char *end = xml + length; xml < end;) {
        const char *newline = memchr(xml, '\n', (size_t)(end - xml));
        const char *next = newline ? newline + 1 : end;
        g_string_append_len(g_string_truncate(element, 0), xml, next - xml);
        xml = next;
        read_element(&reader, element->str);
    }
}

/* Poppler reads the glyph names of bitmap fonts as those of dingbats, U+2700 to U+277F. */
static bool is_mostly_dingbats(const Layout *layout)
{
    gssize balance = 0;
    for (guint i = 0; i < layout->lines->len; i++) {
        for (const char *at = layout_line(layout, i)->text; *at; at++)
            balance +=
                at[0] == '\xE2' && (at[1] == '\x9C' || at[1] == '\x9D') ? 1 : -g_ascii_isalpha(*at);
    }
    return balance > 0;
}

bool pdf_read_xml(Paper *paper, const char *xml, size_t length, GError **error)
{
    g_auto(Layout) layout;
    layout_init(&layout);
    read_elements(&layout, paper, xml, length);
    if (paper->pages > PAPER_PAGE_LIMIT)
        return fail(error, ERROR_FAILED, "longer than the limit of %d pages", PAPER_PAGE_LIMIT);
    pdf_drop_furniture(&layout, paper->pages);
    int words = 0;
    for (guint i = 0; i < layout.lines->len; i++)
        words += (int)MIN(strlen(layout_line(&layout, i)->text), 200) / 6 + 1;
    if (words == 0 || words < WORDS_PER_PAGE * (paper->pages - 1))
        return fail(error, ERROR_FAILED,
                    "this PDF has no text, as in a scan; OCR, such as ocrmypdf, can add it");
    if (is_mostly_dingbats(&layout))
        return fail(error, ERROR_FAILED,
                    "this PDF's fonts do not say which letters they draw; OCR, such as ocrmypdf "
                    "--force-ocr, can add the text");
    pdf_measure(&layout);
    layout_flow(&layout, paper);
    return true;
}

bool pdf_read(Paper *paper, const char *path, const Stop *stop, GError **error)
{

    /* An absolute path cannot be taken for an option or an address. */
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *absolute =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, nullptr);
    const char *const argv[] = {"pdftohtml", "-xml",   "-stdout", "-i",
                                "-hidden",   "-nodrm", "-zoom",   "3",
                                "-enc",      "UTF-8",  "-l",      G_STRINGIFY(PAPER_PAGE_LIMIT) "0",
                                absolute,    nullptr};
    const ProcessRequest request = {
        .argv = argv, .seconds = PAPER_SECONDS, .output_limit = OUTPUT_LIMIT, .stop = stop};
    g_auto(ProcessResult) result = {0};
    g_autoptr(GError) cause = nullptr;
    if (!process_run(&request, &result, &cause))
        return cause->code == ERROR_NOT_FOUND
                   ? fail(error, ERROR_FAILED,
                          "reading a PDF needs pdftohtml; install poppler-utils")
                   : fail(error, (ErrorCode)cause->code, "%s", cause->message);
    if (result.status == 0 && strstr(result.output->str, "<page "))
        return pdf_read_xml(paper, result.output->str, result.output->len, error);
    if (strstr(result.messages->str, "password"))
        return fail(error, ERROR_FAILED, "this PDF is encrypted; save a copy without the password");

    return fail(error, ERROR_FAILED, "this PDF is damaged or cut short; download it again");
}
