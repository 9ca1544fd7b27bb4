#include "refdesk/page/wrap.h"

#include "refdesk/base/glyph.h"

static constexpr size_t SHORT_PLACE_BYTES = 16;

/* Where the line that starts at `text` ends: after the last whole word that fits, or inside a
 * word that is wider than the line. Wide characters need no space to break after. */
static const char *find_break(const char *text, const char *end, int width)
{
    const char *word_end = nullptr;
    bool after_word = false;
    int used = 0;
    for (const char *at = text; at < end;) {
        if (*at == '\n')
            return at;
        if (*at == ' ' && after_word)
            word_end = at;
        after_word = *at != ' ';
        Glyph glyph;
        const char *next = glyph_next(at, end, &glyph);
        used += glyph.width;
        if (used > width && at > text)
            return word_end ? word_end : at;
        if (glyph.width == 2 && (guchar)glyph.bytes[0] >= 0x80)
            word_end = next;
        at = next;
    }
    return end;
}

/* A sign is a span of one character with the space before it, and stays with its words. */
static const char *keep_sign(const Page *page, const char *line, const char *stop)
{
    const size_t at = (size_t)(stop - page->text->str);
    const guint index = *stop == ' ' ? ranges_search(page->spans, at) : page->spans->len;
    const Span *span =
        index < page->spans->len ? &g_array_index(page->spans, Span, index) : nullptr;
    if (!span || span->range.start != at || !stop[1] ||
        page->text->str + span->range.end != text_next(stop + 1))
        return stop;
    const char *before = stop - (stop > line);
    while (before > line && *before != ' ')
        before--;
    return before > line ? before : stop;
}

/* Moves a break that would split a short place, such as "Eq. (4)", to the space before it. */
static const char *keep_place_whole(const Page *page, const char *line, const char *stop)
{
    const char *text = page->text->str;
    stop = keep_sign(page, line, stop);
    const size_t at = (size_t)(stop - text);
    const Link *link =
        *stop == ' ' ? page_link_of(page, (int)ranges_search(page->links, at)) : nullptr;
    if (!link || (link->kind != LINK_PLACE && link->kind != LINK_PAPER) || link->range.start > at ||
        link->range.end - link->range.start > SHORT_PLACE_BYTES)
        return stop;
    const char *before = text + link->range.start;
    while (before > line && *before != ' ')
        before--;
    return before > line ? before : stop;
}

static void wrap_block(const Page *page, guint index, int width, GArray *lines)
{
    const Block *block = page_block_of(page, index);
    const char *text = page->text->str;
    const char *end = text + block->range.end;
    /* Deep indents would leave a narrow pane no room for words. */
    const int deepest = width / 2;
    ScreenLine line = {.block = index, .indent = MIN(block->indent, deepest)};
    line.bullet = block->kind == BLOCK_ITEM && line.indent >= 2;
    const char *at = text + block->range.start;
    do {
        const char *stop = keep_place_whole(
            page, at, find_break(at, end, block->unbroken ? G_MAXINT : width - line.indent));
        line.is_cut = block->clipped && stop < end;
        if (line.is_cut)
            stop = keep_place_whole(page, at, find_break(at, end, width - line.indent - 1));
        line.range = (TextRange){(size_t)(at - text), (size_t)(stop - text)};
        g_array_append_val(lines, line);
        for (at = stop; at < end && *at == ' ';)
            at++;
        at += at < end && *at == '\n';
        line.indent = block->indent + block->hang;
        line.indent = line.indent <= deepest ? line.indent : MIN(block->indent + 2, deepest);
        line.bullet = false;
    } while (at < end && !block->clipped);
}

static void wrap_picture(const Page *page, guint index, const WrapPictures *pictures, GArray *lines)
{
    const Block *block = page_block_of(page, index);
    const Clipping *clipping = page_clipping_of(page, block);
    const int rows = pictures->rows(clipping, pictures->data);
    guint kept = lines->len;
    if (clipping->kind == CLIPPING_TABLE &&
        (rows < 0 || ranges_touch(pictures->sought, block->range)))
        wrap_block(page, index, G_MAXINT, lines);
    for (guint i = kept; i < lines->len; i++) {
        const ScreenLine line = g_array_index(lines, ScreenLine, i);
        if (rows < 0 || ranges_touch(pictures->sought, line.range))
            g_array_index(lines, ScreenLine, kept++) = line;
    }
    g_array_set_size(lines, kept);
    for (int row = 1; row <= MAX(rows, 1); row++) {
        const ScreenLine line = {{block->range.end, block->range.end}, index, .picture_row = row};
        g_array_append_val(lines, line);
    }
}

GArray *wrap_page(const Page *page, int width, int prose_width)
{
    return wrap_page_with(page, width, prose_width, nullptr);
}

GArray *wrap_page_with(const Page *page, int width, int prose_width, const WrapPictures *pictures)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(ScreenLine));
    for (guint i = 0; i < page->blocks->len; i++) {
        const Block *block = page_block_of(page, i);
        if (block->gap) {
            const ScreenLine gap = {.range = {block->range.start - 1, block->range.start - 1},
                                    .block = i};
            g_array_append_val(lines, gap);
        }
        if (pictures && block->clipping >= 0)
            wrap_picture(page, i, pictures, lines);
        else
            wrap_block(page, i,
                       MAX(block->kind == BLOCK_LINES ? width : MIN(width, prose_width), 1), lines);
    }
    return lines;
}

guint wrap_line_at(GArray *lines, size_t offset)
{
    const guint line = ranges_search(lines, offset);
    return line < lines->len || line == 0 ? line : line - 1;
}
