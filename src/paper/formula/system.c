/* One display: its rows, where they line up, and their numbers. */
#include "ink.h"
#include "refdesk/maths/display.h"

#include <math.h>
#include <string.h>

constexpr guint NUMBER_LENGTH = 10;

bool box_holds(const PaperBox *box, double x, double y, double across, double down)
{
    return x > box->x - across && x < box->x + box->width + across && y > box->y - down &&
           y < box->y + box->height + down;
}

/* Where the "(2.1a)" that starts at `first` ends, or 0 where it is no equation's number. */
static guint find_number_end(const GArray *inks, guint first, const PaperBox *box)
{
    const Ink *open = ink_at(inks, first);
    if (g_strcmp0(open->tex, "(") != 0 || !box_holds(box, ink_middle(open), ink_axis(open), 1, 1))
        return 0;
    guint last = first + 1;
    while (last < MIN(inks->len, first + NUMBER_LENGTH) && ink_at(inks, last)->kind == INK_OPERAND)
        last++;
    if (last == inks->len || g_strcmp0(ink_at(inks, last)->tex, ")") != 0)
        return 0;
    const Ink *close = ink_at(inks, last);
    const double em = open->size;
    const bool starts_apart =
        first == 0 || fabs(open->left - open[-1].right) > 0.45 * em || open->top > open[-1].bottom;
    const bool ends_apart = last + 1 == inks->len || fabs(close[1].left - close->right) > em ||
                            close[1].top > close->bottom;
    const bool is_at_edge = close->right > box->x + box->width - em || open->left < box->x + em;
    const bool ends_row = first > 0 && open->left > open[-1].right + em &&
                          (last + 1 == inks->len || close[1].left < close->left);
    return starts_apart && ends_apart && (is_at_edge || ends_row) ? last + 1 : 0;
}

GArray *system_take_numbers(FormulaReader *reader, GArray *inks, const PaperBox *box)
{
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(Ink));
    for (guint first = 0; first < inks->len; first++) {
        const guint end = find_number_end(inks, first, box);
        if (!end)
            continue;
        g_autoptr(GString) text = g_string_new(nullptr);
        for (guint i = first; i < end; i++)
            g_string_append(
                text, g_str_equal(ink_at(inks, i)->tex, "\\text{-}") ? "-" : ink_at(inks, i)->tex);
        if (!strpbrk(text->str, G_CSET_DIGITS) || strpbrk(text->str, "\\,"))
            continue;
        Ink number = inks_span(inks, first, end);
        number.tex = reader_keep(reader, "%s", text->str);
        g_array_append_val(numbers, number);
        g_array_remove_range(inks, first, end - first);
    }
    return numbers;
}

/* Where the rows of a system line up: at a relation of the first, which no other row runs past
 * without one. INFINITY where they do not. */
static double find_alignment(const GArray *inks, const GArray *starts)
{
    const guint *start = (const guint *)(void *)starts->data;
    for (guint i = 0; starts->len > 2 && i < start[1]; i++) {
        const double x = ink_at(inks, i)->left - 0.1 * ink_at(inks, i)->size;
        bool is_shared = ink_at(inks, i)->kind == INK_RELATION;
        for (guint row = 1; is_shared && row + 1 < starts->len; row++) {
            guint j = start[row];
            while (j + 1 < start[row + 1] && ink_at(inks, j)->left < x)
                j++;
            const Ink *ink = ink_at(inks, j);
            is_shared =
                ink->left >= x &&
                (j == start[row] || (ink->kind == INK_RELATION && ink->left < x + 0.4 * ink->size));
        }
        if (is_shared)
            return x;
    }
    return INFINITY;
}

/* A number belongs to the nearest row. */
static void append_numbers(GString *out, const GArray *numbers, const GArray *inks,
                           const GArray *starts, guint row)
{
    const guint *start = (const guint *)(void *)starts->data;
    for (guint i = 0; i < numbers->len; i++) {
        guint nearest = 0;
        double least = INFINITY;
        for (guint other = 0; other + 1 < starts->len; other++) {
            const double distance = fabs(inks_span(inks, start[other], start[other + 1]).level -
                                         ink_at(numbers, i)->level);
            nearest = distance < least ? other : nearest;
            least = MIN(least, distance);
        }
        if (nearest == row)
            g_string_append_printf(out, " %s", ink_at(numbers, i)->tex);
    }
}

static char *spell_display(FormulaReader *reader, const GArray *inks, const GArray *numbers)
{
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint first = 0; first < inks->len; first = row_end(reader, inks, first, inks->len))
        g_array_append_val(starts, first);
    g_array_append_val(starts, inks->len);
    const guint *start = (const guint *)(void *)starts->data;
    /* What stands beside several rows cannot be said to belong to one of them. */
    for (guint row = 1; row + 1 < starts->len; row++) {
        if (!row_follows(inks, start[row - 1], start[row], start[row + 1]))
            return nullptr;
    }
    const double x = find_alignment(inks, starts);
    GString *out = g_string_new(nullptr);
    for (guint row = 0; row + 1 < starts->len; row++) {
        g_string_append(out, row ? "\n$" : "$");
        row_append(reader, out, inks, start[row], start[row + 1], -INFINITY, x);
        if (!isinf(x))
            row_append(reader, g_string_append(out, "&"), inks, start[row], start[row + 1], x,
                       INFINITY);
        append_numbers(g_string_append(out, "$"), numbers, inks, starts, row);
    }
    return g_string_free(out, FALSE);
}

static bool is_inside(const Ink *ink, const PaperBox *box, double across)
{
    const double y = ink->size > 0 ? ink_axis(ink) : (ink->top + ink->bottom) / 2;
    return box_holds(box, ink_middle(ink), y, (ink->right - ink->left) / 2 + across, 1);
}

/* The box comes from the text, and may stop short of a row's end or of a tall bracket. */
static GArray *gather(const FormulaReader *reader, const GArray *page, const PaperBox *box)
{
    g_autofree bool *is_taken = g_new0(bool, page->len + 1);
    for (guint i = 0; i < page->len; i++)
        is_taken[i] = is_inside(ink_at(page, i), box, 1);
    for (int step = -1; step <= 1; step += 2) {
        for (guint n = 1; n < page->len; n++) {
            const guint i = step > 0 ? n : page->len - 1 - n;
            const Ink *ink = ink_at(page, i);
            const Ink *other = ink - step;
            is_taken[i] |=
                is_taken[i - (guint)step] && is_inside(ink, box, INFINITY) &&
                MAX(ink->left - other->right, other->left - ink->right) < 0.7 * reader->size;
        }
    }
    GArray *inks = g_array_new(FALSE, FALSE, sizeof(Ink));
    for (guint i = 0; i < page->len; i++)
        g_array_append_vals(inks, ink_at(page, i), is_taken[i]);
    return inks;
}

char *system_spell(FormulaReader *reader, const GArray *page, const PaperBox *box,
                   const GArray *numbers)
{
    g_autoptr(GArray) inks = gather(reader, page, box);
    guint unknown = 0;
    for (guint i = 0; i < inks->len; i++)
        unknown += ink_at(inks, i)->kind == INK_UNKNOWN;
    char *source = 3 * unknown < inks->len ? spell_display(reader, inks, numbers) : nullptr;
    return source ? source
                  : g_strconcat("$" MATHS_GAP "$ ", numbers->len ? ink_at(numbers, 0)->tex : "",
                                nullptr);
}
