/* Between spots in a paper and ranges of its page. */
#include "refdesk/page/paper_page.h"

#include <string.h>

/* How many seams start before this byte of the block, or at it. */
static guint count_up_to(GArray *seams, guint block, gssize offset)
{
    guint low = 0;
    for (guint high = seams->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        const Seam *seam = &g_array_index(seams, Seam, middle);
        if (seam->block < block || (seam->block == block && (gssize)seam->offset <= offset))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

TextRange seams_range_of_blocks(GArray *seams, BlockRange blocks)
{
    const guint from = count_up_to(seams, blocks.first, -1);
    const guint to = count_up_to(seams, blocks.end, -1);
    if (from >= to)
        return (TextRange){};
    return (TextRange){g_array_index(seams, Seam, from).range.start,
                       g_array_index(seams, Seam, to - 1).range.end};
}

static size_t page_offset_of(GArray *seams, guint block, size_t offset)
{
    const guint count = count_up_to(seams, block, (gssize)offset);
    const Seam *seam = count ? &g_array_index(seams, Seam, count - 1) : nullptr;
    if (!seam || seam->block != block)
        return seam ? seam->range.end : 0;
    return MIN(seam->range.start + offset - seam->offset, seam->range.end);
}

static bool has_words(const PaperSpot *spot)
{
    return spot->more_blocks || spot->words.end > spot->words.start;
}

TextRange seams_range_of_words(GArray *seams, const Paper *paper, const PaperSpot *spot)
{
    if (!has_words(spot) || (!spot->more_blocks && paper_block(paper, spot->block)->is_equation))
        return (TextRange){};
    return (TextRange){page_offset_of(seams, spot->block, spot->words.start),
                       page_offset_of(seams, spot->block + spot->more_blocks, spot->words.end)};
}

PaperSpot seams_spot_at(GArray *seams, const Paper *paper, size_t offset)
{
    if (seams->len == 0)
        return (PaperSpot){};
    const Seam *seam =
        &g_array_index(seams, Seam, MIN(ranges_search(seams, offset), seams->len - 1));
    const size_t at =
        seam->offset + CLAMP(offset, seam->range.start, seam->range.end) - seam->range.start;
    return (PaperSpot){
        .block = seam->block, .page = paper_page_at(paper, seam->block, at), .found = true};
}

BlockRange paper_spot_blocks(const Paper *paper, const PaperSpot *spot)
{
    const PaperFloat *whole = paper_float_at(paper, spot->block);
    return (BlockRange){whole ? whole->caption : spot->block,
                        MAX(whole ? whole->end : 0, spot->block + spot->more_blocks + 1)};
}

/* The part of the spot's words that lies in one of its blocks. */
static TextRange words_in(const Paper *paper, const PaperSpot *spot, guint block)
{
    const size_t length = strlen(paper_block(paper, block)->text);
    const bool is_last = has_words(spot) && block == spot->block + spot->more_blocks;
    return (TextRange){block == spot->block ? MIN(spot->words.start, length) : 0,
                       is_last ? MIN(spot->words.end, length) : length};
}

char *paper_spot_text(const Paper *paper, const PaperSpot *spot)
{
    if (!has_words(spot))
        return paper_whole_text(paper, spot->block);
    GString *text = g_string_new(nullptr);
    for (guint block = spot->block; block <= spot->block + spot->more_blocks; block++) {
        const TextRange words = words_in(paper, spot, block);
        g_string_append(text, text->len ? "\n" : "");
        g_string_append_len(text, paper_block(paper, block)->text + words.start,
                            (gssize)(words.end - words.start));
    }
    return g_string_free(text, FALSE);
}

Clipping paper_spot_on_page(const Paper *paper, const PaperSpot *spot, int page)
{
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(PaperBox));
    for (guint i = 0; has_words(spot) && i <= spot->more_blocks; i++)
        paper_boxes_of(paper, spot->block + i, words_in(paper, spot, spot->block + i), marks);
    if (marks->len == 0 && (spot->found || spot->enclosing) &&
        !paper_block(paper, spot->block)->is_unread) {
        const PaperBox whole = paper_whole_box(paper, spot->block);
        g_array_append_val(marks, whole);
    }
    return clipping_of_page(paper, page, marks);
}

Page *paper_printed_pages(const Paper *paper, const PaperSpot *spot)
{
    Page *page = page_new();
    page->has_margin = true;
    guint block = 0;
    for (int number = 1; number <= paper->pages; number++) {
        const Clipping clipping = paper_spot_on_page(paper, spot, number);
        page_block(page, BLOCK_LINES, true);
        if (clipping.kind != CLIPPING_NONE)
            page_add_clipping(page, &clipping);
        for (; block < paper->blocks->len && paper_block(paper, block)->page <= number; block++) {
            page_add(page, STYLE_PLAIN, paper_block(paper, block)->text, -1);
            page_add(page, STYLE_PLAIN, "\n", -1);
        }
    }
    return page;
}
