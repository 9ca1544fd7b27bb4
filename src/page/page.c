#include "refdesk/page/page.h"

#include "refdesk/base/glyph.h"

#include <string.h>

Page *page_new(void)
{
    Page *page = g_new0(Page, 1);
    page->text = g_string_sized_new(4096);
    page->blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    page->spans = g_array_new(FALSE, FALSE, sizeof(Span));
    page->links = g_array_new(FALSE, FALSE, sizeof(Link));
    return page;
}

void page_free(Page *page)
{
    if (!page)
        return;
    g_string_free(page->text, TRUE);
    g_array_unref(page->blocks);
    g_array_unref(page->spans);
    g_array_unref(page->links);
    g_clear_pointer(&page->clippings, g_array_unref);
    g_clear_pointer(&page->numbers, g_array_unref);
    g_clear_pointer(&page->notes, g_array_unref);
    g_free(page);
}

static Block *last_block(const Page *page)
{
    return &g_array_index(page->blocks, Block, page->blocks->len - 1);
}

Block *page_block(Page *page, BlockKind kind, bool gap)
{
    const bool is_first = page->blocks->len == 0;
    if (!is_first)
        g_string_append(page->text, gap ? "\n\n" : "\n");
    const Block block = {.range = {page->text->len, page->text->len},
                         .kind = kind,
                         .gap = gap && !is_first,
                         .indent = kind == BLOCK_ITEM || kind == BLOCK_QUOTE ? 2 : 0,
                         .passage = -1,
                         .comment = -1,
                         .clipping = -1};
    g_array_append_val(page->blocks, block);
    return last_block(page);
}

/* Takes what was appended to the text since `start` into the last block. */
static void close_span(Page *page, size_t start, Style style)
{
    const Span span = {{start, page->text->len}, style};
    if (style != STYLE_PLAIN && start < page->text->len)
        g_array_append_val(page->spans, span);
    last_block(page)->range.end = page->text->len;
}

void page_add(Page *page, Style style, const char *text, gssize length)
{
    const size_t start = page->text->len;
    g_string_append_len(page->text, text, length);
    close_span(page, start, style);
}

void page_addf(Page *page, Style style, const char *format, ...)
{
    const size_t start = page->text->len;
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(page->text, format, arguments);
    va_end(arguments);
    close_span(page, start, style);
}

void page_add_formula(Page *page, Style style, const char *text, const Formula *formula)
{
    const size_t start = page->text->len;
    maths_append(page->text, text + formula->source.start,
                 formula->source.end - formula->source.start);
    close_span(page, start, style == STYLE_PLAIN && !formula->is_text ? STYLE_MATHS : style);
}

void page_add_prose(Page *page, Style style, const char *text, size_t length, bool maths)
{
    size_t at = 0;
    for (Formula formula; maths && maths_find(text, length, at, &formula); at = formula.whole.end) {
        page_add(page, style, text + at, (gssize)(formula.whole.start - at));
        page_add_formula(page, style, text, &formula);
    }
    page_add(page, style, text + at, (gssize)(length - at));
}

void page_pad(Page *page, int column)
{
    const int width = glyph_width(page->text->str + last_block(page)->range.start, -1);
    page_addf(page, STYLE_PLAIN, "%*s", MAX(column - width, 1), "");
}

void page_heading(Page *page, const char *text)
{
    page_block(page, BLOCK_HEADING, true);
    page_add(page, STYLE_HEADING, text, -1);
}

void page_paragraph(Page *page, const char *text)
{
    page_block(page, BLOCK_TEXT, true);
    page_add(page, STYLE_PLAIN, text, -1);
}

void page_link(Page *page, size_t start, LinkKind kind, int value, const Place *place)
{
    Link link = {.range = {start, page->text->len}, .kind = kind, .value = value};
    if (place)
        link.place = *place;
    g_array_append_val(page->links, link);
}

void page_add_clipping(Page *page, const Clipping *clipping)
{
    if (!page->clippings)
        page->clippings = g_array_new(FALSE, FALSE, sizeof(Clipping));
    last_block(page)->clipping = (int)page->clippings->len;
    g_array_append_vals(page->clippings, clipping, 1);
}

void page_add_note(GArray **notes, size_t offset, const char *text)
{
    Note note = {.range = {offset, offset}};
    g_utf8_strncpy(note.text, text, (size_t)g_utf8_strlen(text, sizeof note.text - 1));
    if (!*notes)
        *notes = g_array_new(FALSE, FALSE, sizeof(Note));
    g_array_append_val(*notes, note);
}

const Clipping *page_clipping_of(const Page *page, const Block *block)
{
    return block->clipping < 0 ? nullptr
                               : &g_array_index(page->clippings, Clipping, block->clipping);
}

const Block *page_block_of(const Page *page, guint index)
{
    return &g_array_index(page->blocks, Block, index);
}

const Link *page_link_of(const Page *page, int index)
{
    return (guint)index < page->links->len ? &g_array_index(page->links, Link, index) : nullptr;
}

guint ranges_search(GArray *items, size_t offset)
{
    const size_t size = g_array_get_element_size(items);
    guint low = 0;
    for (guint high = items->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        const TextRange *range = (const void *)(items->data + middle * size);
        if (range->end > offset || range->start >= offset)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

bool ranges_touch(GArray *items, TextRange range)
{
    const guint first = items ? ranges_search(items, range.start) : 0;
    if (!items || first == items->len)
        return false;
    const TextRange *item = (const void *)(items->data + first * g_array_get_element_size(items));
    return item->start < range.end;
}

bool range_clip(TextRange *run, const TextRange *layer)
{
    const bool inside = layer->start <= run->start;
    run->end = MIN(run->end, inside ? layer->end : layer->start);
    return inside;
}

PageRun page_run(const Page *page, size_t start, size_t end)
{
    PageRun run = {.range = {start, end}, .style = STYLE_PLAIN, .link = -1};
    const guint span = ranges_search(page->spans, start);
    if (span < page->spans->len &&
        range_clip(&run.range, &g_array_index(page->spans, Span, span).range))
        run.style = g_array_index(page->spans, Span, span).style;
    const int index = (int)ranges_search(page->links, start);
    const Link *link = page_link_of(page, index);
    if (link && link->range.start < link->range.end && range_clip(&run.range, &link->range))
        run.link = index;
    return run;
}
