#include "refdesk/paper/picture/clipping.h"

#include <math.h>

Clipping clipping_of_box(const Paper *paper, ClippingKind kind, PaperBox box, int turn)
{
    const PaperSheet *sheet = paper_sheet(paper, box.page);
    if (!sheet)
        return (Clipping){};
    const PaperBox *seen = &sheet->visible;
    const float left = MAX(MAX(box.x, seen->x), 0);
    const float top = MAX(MAX(box.y, seen->y), 0);
    const float right = MIN(box.x + box.width, seen->x + seen->width);
    const float bottom = MIN(box.y + box.height, seen->y + seen->height);
    if (!(right - left >= 1 && bottom - top >= 1))
        return (Clipping){};
    return (Clipping){
        .kind = kind, .box = {box.page, left, top, right - left, bottom - top}, .turn = turn};
}

Clipping clipping_of_block(const Paper *paper, guint block)
{
    const PaperFloat *whole = paper_float_at(paper, block);
    const PaperBlock *own = paper_block(paper, block);
    if (whole)
        return clipping_of_box(paper,
                               whole->kind == PLACE_FIGURE ? CLIPPING_FIGURE : CLIPPING_TABLE,
                               whole->body, whole->turn);
    if (own->is_unread)
        return clipping_of_page(paper, own->page, nullptr);
    return own->is_equation ? clipping_of_box(paper, CLIPPING_EQUATION, own->box, 0) : (Clipping){};
}

static PaperBox around(PaperBox a, PaperBox b)
{
    const float x = MIN(a.x, b.x);
    const float y = MIN(a.y, b.y);
    return (PaperBox){a.page, x, y, MAX(a.x + a.width, b.x + b.width) - x,
                      MAX(a.y + a.height, b.y + b.height) - y};
}

/* Full lines of one column. */
static bool stack(PaperBox upper, PaperBox lower)
{
    constexpr float slack = 12;
    return fabsf(upper.x - lower.x) < slack && fabsf(upper.width - lower.width) < 2 * slack &&
           fabsf(upper.y + upper.height - lower.y) < slack;
}

Clipping clipping_of_page(const Paper *paper, int page, const GArray *marks)
{
    const PaperBox all = {page, 0, 0, G_MAXFLOAT, G_MAXFLOAT};
    Clipping clipping = clipping_of_box(paper, CLIPPING_PAGE, all, 0);
    int count = 0;
    for (guint i = 0; marks && i < marks->len; i++) {
        const PaperBox mark = g_array_index(marks, PaperBox, i);
        if (mark.page != page)
            continue;
        if (count == CLIPPING_MARKS || (count && stack(clipping.marks[count - 1], mark)))
            clipping.marks[count - 1] = around(clipping.marks[count - 1], mark);
        else
            clipping.marks[count++] = mark;
    }
    return clipping;
}
