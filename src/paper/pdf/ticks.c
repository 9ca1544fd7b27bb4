/* Line numbers: whole numbers in one font that count down a strip of the page in which the paper
 * has no prose. That strip is a margin or the gutter, never a column of a table. */
#include "pdf.h"

#include "refdesk/base/hash.h"

#include <stdlib.h>

constexpr int STRIPS = 256;      /* across a page */
constexpr int STEP_LIMIT = 10;   /* from one number to the next */
constexpr guint LEAST_STEPS = 6; /* in the whole paper; half as many where they count in fives */

typedef struct {
    guint prose[2][STRIPS]; /* how many runs of words cross each strip of even and of odd pages */
    guint most[2];
    int prose_size;
    HashMap steps; /* for each font and step, how often it was seen */
    Font font;
    int step;
    guint count; /* of that font and step, the commonest */
    bool is_ruled[STRIPS];
    /* While a page is filtered: */
    guint position;
    const PdfPage *page;
    GArray *ticks;
} Rulers;

static int strip_at(const PdfPage *page, int x)
{
    return CLAMP(x * STRIPS / page->width, 0, STRIPS - 1);
}

static int strip_of(const PdfPage *page, const FontSpan *span)
{
    return strip_at(page, (span->left + span->right) / 2);
}

static void count_prose(Rulers *rulers, const PdfPage *page, guint parity)
{
    for (guint i = 0; i < page->scraps->len; i++) {
        const FontSpan *span = &pdf_scrap(page, i)->span;
        if (span->right - span->left < page->width / 8)
            continue;
        for (int strip = strip_at(page, span->left); strip <= strip_at(page, span->right);
             strip++) {
            const guint count = ++rulers->prose[parity][strip];
            if (count > rulers->most[parity])
                rulers->prose_size = span->font.size;
            rulers->most[parity] = MAX(rulers->most[parity], count);
        }
    }
}

/* In a narrow gutter the numbers reach into the prose, and only their small font tells them. */
static bool is_clear(const Rulers *rulers, const FontSpan *span)
{
    const guint parity = rulers->position % 2;
    return rulers->prose[parity][strip_of(rulers->page, span)] * 4 < rulers->most[parity] ||
           (rulers->step && font_equal(span->font, rulers->font) &&
            span->font.size * 3 < rulers->prose_size * 2);
}

/* The value of a number that stands clear of the prose, else -1. */
static int value_of(const Rulers *rulers, const Scrap *scrap)
{
    const char *text = scrap->span.text + strspn(scrap->span.text, " ");
    const size_t digits = strspn(text, G_CSET_DIGITS);
    if (digits == 0 || digits > 5 || text[digits + strspn(text + digits, " ")] || scrap->turn ||
        !is_clear(rulers, &scrap->span))
        return -1;
    return (int)strtol(text, nullptr, 10);
}

/* Calls `note` for each number that counts on from the one above it. */
static void follow_counts(Rulers *rulers, const GArray *pages,
                          void (*note)(Rulers *rulers, const FontSpan *span, int step))
{
    for (rulers->position = 0; rulers->position < pages->len; rulers->position++) {
        const PdfPage *page = rulers->page = pdf_page(pages, rulers->position);
        const Scrap *lasts[3] = {}; /* at the left, in the middle and at the right */
        for (guint i = 0; i < page->scraps->len; i++) {
            const Scrap *scrap = pdf_scrap(page, i);
            const int value = value_of(rulers, scrap);
            if (value < 0)
                continue;
            const Scrap **last = &lasts[strip_of(page, &scrap->span) * 3 / STRIPS];
            const int step = *last ? value - value_of(rulers, *last) : 0;
            const int down = *last ? scrap->span.base - (*last)->span.base : 0;
            if (step * down > 0 && ABS(step) <= STEP_LIMIT &&
                font_equal(scrap->span.font, (*last)->span.font) &&
                area_shared_width(span_area(&scrap->span), span_area(&(*last)->span)) > 0)
                note(rulers, &scrap->span, ABS(step));
            *last = scrap;
        }
    }
}

static uint64_t key_of(Font font, int step)
{
    const int parts[] = {(int)font.face, font.size, step};
    return hash_bytes(parts, sizeof parts, 0);
}

static void note_step(Rulers *rulers, const FontSpan *span, int step)
{
    uint32_t *count = hash_map_put(&rulers->steps, key_of(span->font, step));
    *count = (*count == HASH_ABSENT ? 0 : *count) + (step > 1 ? 2 : 1);
    if (*count >= LEAST_STEPS && *count > rulers->count) {
        rulers->count = *count;
        rulers->font = span->font;
        rulers->step = step;
    }
}

static void note_strip(Rulers *rulers, const FontSpan *span, int step)
{
    if (step != rulers->step || !sizes_match(span->font.size, rulers->font.size))
        return;
    for (int strip = strip_at(rulers->page, span->left);
         strip <= strip_at(rulers->page, span->right); strip++)
        rulers->is_ruled[strip] = true;
}

static bool keep_unless_tick(const Scrap *scrap, void *data)
{
    const Rulers *rulers = data;
    const FontSpan *span = &scrap->span;
    const Tick tick = {(int)rulers->position + 1, value_of(rulers, scrap), rulers->step,
                       span_area(span)};
    if (tick.value < 0 || !sizes_match(span->font.size, rulers->font.size) ||
        !rulers->is_ruled[strip_of(rulers->page, span)])
        return true;
    g_array_append_val(rulers->ticks, tick);
    return false;
}

GArray *pdf_take_ticks(GArray *pages)
{
    Rulers rulers = {.ticks = g_array_new(FALSE, FALSE, sizeof(Tick))};
    for (guint i = 0; i < pages->len; i++)
        count_prose(&rulers, pdf_page(pages, i), i % 2);
    follow_counts(&rulers, pages, note_step);
    hash_map_clear(&rulers.steps);
    /* A table or a listing may count too, but not beside a tenth of the prose. */
    const guint lines = rulers.count * (guint)rulers.step / (rulers.step > 1 ? 2 : 1);
    if (rulers.step == 0 || lines * 10 < rulers.most[0] + rulers.most[1])
        return rulers.ticks;
    follow_counts(&rulers, pages, note_strip);
    for (rulers.position = 0; rulers.position < pages->len; rulers.position++) {
        rulers.page = pdf_page(pages, rulers.position);
        pdf_filter_scraps(pdf_page(pages, rulers.position), keep_unless_tick, &rulers);
    }
    return rulers.ticks;
}

/* Where numbers stand to the left of their lines, one in the gutter is the second column's. */
static Line *line_beside(const Layout *layout, guint first, guint end, const Tick *tick,
                         bool stand_left)
{
    const int width = layout_frame(layout, layout_line(layout, first)->frame)->width;
    Line *best = nullptr;
    int least = G_MAXINT;
    for (guint i = first; i < end; i++) {
        Line *line = layout_line(layout, i);
        const int across = -area_shared_width(
            tick->area, (Area){.left = line->column_left, .right = line->column_right});
        const int down = ABS(line->base - (tick->area.bottom * 3 + tick->area.top) / 4);
        const bool is_wrong_side = stand_left != (tick->area.left < line->column_left);
        const int cost = down * 2 + across + (is_wrong_side ? 3 * line->size : 0) +
                         (line->words == 0 ? line->size / 4 : 0);
        if (down * 5 <= layout->leading * 3 && across < width / 4 && cost < least) {
            best = line;
            least = cost;
        }
    }
    return best;
}

static void keep_clear(Frame *frame, const Tick *tick)
{
    if (tick->area.right < frame->width / 3)
        frame->room.left = MAX(frame->room.left, tick->area.right + 2);
    else if (tick->area.left > frame->width * 2 / 3)
        frame->room.right = MIN(frame->room.right, tick->area.left - 2);
}

void pdf_number_lines(Layout *layout, const GArray *ticks)
{
    constexpr guint TICKS_PER_PAGE = 1000;
    const Tick *all = (const Tick *)(const void *)ticks->data;
    bool stand_left = false;
    for (guint i = 0; i < ticks->len; i++)
        stand_left |= all[i].area.right < layout->width / 3;
    layout->number_step = ticks->len ? all->step : 0;
    for (guint first = 0, end = 0, next = 0; first < layout->lines->len && ticks->len;
         first = end) {
        end = layout_frame_end(layout, first);
        Frame *frame = layout_frame(layout, layout_line(layout, first)->frame);
        while (next < ticks->len && all[next].page < frame->page)
            next++;
        for (guint i = next; !frame->turn && i < MIN(ticks->len, next + TICKS_PER_PAGE) &&
                             all[i].page == frame->page;
             i++) {
            keep_clear(frame, &all[i]);
            Line *line = line_beside(layout, first, end, &all[i], stand_left);
            if (line && !line->number)
                line->number = all[i].value;
        }
    }
}
