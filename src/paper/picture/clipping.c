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

/* By the lowest of its lines that is no mere sign. */
static float small_type_of(const Paper *paper, const PaperFloat *table)
{
    constexpr float smallest = 6;
    float size = CLIPPING_TEXT_POINTS;
    for (guint block = table->caption + 1; block < table->end; block++) {
        guint count = 0;
        const PaperLine *lines = paper_lines_of(paper, block, &count);
        for (guint i = 0; i < count; i++) {
            const PaperBox *box = &lines[i].box;
            if (MAX(box->width, box->height) > 4 * CLIPPING_TEXT_POINTS)
                size = MIN(size, MIN(box->width, box->height));
        }
    }
    return size < CLIPPING_TEXT_POINTS ? MAX(size, smallest) : 0;
}

bool clipping_runs_on(const Paper *paper, guint block)
{
    const PaperFloat *whole = paper_float_at(paper, block);
    const PaperBox *own = &paper_block(paper, block)->box;
    if (!whole || whole->kind == PLACE_FIGURE || block <= whole->caption + 1 || !own->page)
        return false;
    const float x = own->x + own->width / 2 - whole->box.x;
    const float y = own->y + own->height / 2 - whole->box.y;
    return own->page != whole->box.page || x < 0 || x > whole->box.width || y < 0 ||
           y > whole->box.height;
}

static Clipping clipping_of_float(const Paper *paper, const PaperFloat *whole, PaperBox box)
{
    const bool is_figure = whole->kind == PLACE_FIGURE;
    Clipping clipping =
        clipping_of_box(paper, is_figure ? CLIPPING_FIGURE : CLIPPING_TABLE, box, whole->turn);
    clipping.type_size = is_figure ? 0 : small_type_of(paper, whole);
    return clipping;
}

Clipping clipping_of_block(const Paper *paper, guint block)
{
    const PaperFloat *whole = paper_float_at(paper, block);
    const PaperBlock *own = paper_block(paper, block);
    if (whole)
        return clipping_of_float(paper, whole,
                                 clipping_runs_on(paper, block) ? own->box : whole->body);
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
