/* Where the parts of a paper are printed: its floats, lines and pages. */
#include "refdesk/paper/paper.h"

#include <string.h>

/* A ruler of numbers runs on beside a heading or a formula, where no line has the number. */
constexpr int UNNUMBERED_REACH = 4;

const PaperSheet *paper_sheet(const Paper *paper, int page)
{
    return page >= 1 && (guint)page <= paper->sheets->len
               ? &g_array_index(paper->sheets, PaperSheet, page - 1)
               : nullptr;
}

const char *paper_why_unread(const Paper *paper)
{
    for (guint i = 0; i < paper->blocks->len; i++) {
        if (paper_block(paper, i)->is_unread)
            return paper_block(paper, i)->text;
    }
    return nullptr;
}

const PaperFloat *paper_float_at(const Paper *paper, guint block)
{
    for (guint low = 0, high = paper->floats->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        const PaperFloat *found = &g_array_index(paper->floats, PaperFloat, middle);
        if (block < found->caption)
            high = middle;
        else if (block >= found->end)
            low = middle + 1;
        else
            return found;
    }
    return nullptr;
}

char *paper_whole_text(const Paper *paper, guint block)
{
    const PaperFloat *whole = paper_float_at(paper, block);
    GString *text = g_string_new(paper_block(paper, whole ? whole->caption : block)->text);
    for (guint i = whole ? whole->caption + 1 : 0; whole && i < whole->end; i++)
        g_string_append_printf(text, "\n%s", paper_block(paper, i)->text);
    return g_string_free(text, FALSE);
}

static const PaperLine *line_of(const Paper *paper, guint position)
{
    return &g_array_index(paper->lines, PaperLine, position);
}

/* How many lines start before that byte of the block. */
static guint count_lines_before(const Paper *paper, guint block, size_t offset)
{
    guint low = 0;
    for (guint high = paper->lines->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        const PaperLine *line = line_of(paper, middle);
        if (line->block < block || (line->block == block && line->offset < offset))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const PaperLine *paper_lines_of(const Paper *paper, guint block, guint *count)
{
    const guint first = count_lines_before(paper, block, 0);
    *count = count_lines_before(paper, block + 1, 0) - first;
    return *count ? line_of(paper, first) : nullptr;
}

const PaperLine *paper_line_at(const Paper *paper, guint block, size_t offset)
{
    const guint end = count_lines_before(paper, block, offset + 1);
    return end > 0 && line_of(paper, end - 1)->block == block ? line_of(paper, end - 1) : nullptr;
}

int paper_page_at(const Paper *paper, guint block, size_t offset)
{
    const PaperLine *line = paper_line_at(paper, block, offset);
    return line ? line->box.page : paper_block(paper, block)->page;
}

static bool is_under(PaperBox box, PaperBox next)
{
    return next.page == box.page && next.y > box.y &&
           next.y < box.y + box.height + 2 * next.height && next.x < box.x + box.width &&
           next.x + next.width > box.x;
}

PaperBox paper_whole_box(const Paper *paper, guint block)
{
    const PaperFloat *whole = paper_float_at(paper, block);
    PaperBox box = whole ? whole->box : paper_block(paper, block)->box;
    guint count = 0;
    const PaperLine *lines = paper_lines_of(paper, block, &count);
    if (box.page || count == 0)
        return box;
    box = lines[0].box;
    for (guint i = 1; i < count && is_under(box, lines[i].box); i++) {
        const PaperBox next = lines[i].box;
        const float right = MAX(box.x + box.width, next.x + next.width);
        box.x = MIN(box.x, next.x);
        box.width = right - box.x;
        box.height = MAX(box.height, next.y + next.height - box.y);
    }
    return box;
}

void paper_boxes_of(const Paper *paper, guint block, TextRange words, GArray *boxes)
{
    guint count = 0;
    const PaperLine *lines = paper_lines_of(paper, block, &count);
    const size_t length = strlen(paper_block(paper, block)->text);
    for (guint i = 0; i < count && lines[i].offset < words.end; i++) {
        const size_t start = lines[i].offset;
        const size_t end = i + 1 < count ? lines[i + 1].offset : length;
        if (end <= MAX(words.start, start))
            continue;
        PaperBox box = lines[i].box;
        /* Rows are padded and may be turned, so their bytes say nothing of their width. */
        if (paper_block(paper, block)->kind != PAPER_LINES && box.width > box.height) {
            const float each = box.width / (float)(end - start);
            box.x += each * (float)(MAX(words.start, start) - start);
            box.width = each * (float)(MIN(words.end, end) - MAX(words.start, start));
        }
        g_array_append_val(boxes, box);
    }
}

static const PaperLine *nearest_number(const Paper *paper, int number, int page)
{
    const PaperLine *best = nullptr;
    bool is_repeated = false;
    for (guint i = 0; i < paper->lines->len; i++) {
        const PaperLine *line = line_of(paper, i);
        if (line->number == 0 || (page && line->box.page != page) ||
            ABS(line->number - number) > UNNUMBERED_REACH)
            continue;
        if (!best || ABS(line->number - number) < ABS(best->number - number)) {
            best = line;
            is_repeated = false;
        }
        is_repeated |= line->number == best->number && line->box.page != best->box.page;
    }
    return is_repeated ? nullptr : best;
}

const PaperLine *paper_numbered_line(const Paper *paper, int number, int page)
{
    const PaperLine *line = nearest_number(paper, number, page);
    if (!line || line->number == number)
        return line;
    /* A number past the last is in no line. */
    for (guint i = 0; i < paper->lines->len; i++) {
        if (line_of(paper, i)->number > number && (!page || line_of(paper, i)->box.page == page))
            return line;
    }
    return nullptr;
}

bool paper_has_line_numbers(const Paper *paper)
{
    for (guint i = 0; i < paper->lines->len; i++) {
        if (line_of(paper, i)->number)
            return true;
    }
    return false;
}
