/* Marks side by side: which share a baseline, and which are the scripts of those. */
#include "ink.h"
#include "refdesk/maths/display.h"

#include <math.h>
#include <string.h>

typedef struct {
    double size;
    double baseline;
} RowLine;

static RowLine line_of(const GArray *inks, guint first, guint end)
{
    const Ink span = inks_span(inks, first, end);
    return (RowLine){span.size, span.level + (span.is_centred ? AXIS_HEIGHT * span.size : 0)};
}

/* How far below the line's axis a mark lies, in the line's sizes. */
static double drop(const RowLine *line, const Ink *ink)
{
    return (ink_axis(ink) - line->baseline) / line->size + AXIS_HEIGHT;
}

static bool is_gap(const Ink *ink)
{
    return ink->kind == INK_UNKNOWN || ink->kind >= INK_RADICAL;
}

static bool is_small(const RowLine *line, const Ink *ink)
{
    return ink->size < SCRIPT_SHARE * line->size;
}

/* A script's own script may come back to the baseline. */
static bool is_on(const RowLine *line, const Ink *ink, bool follows_script)
{
    if (is_gap(ink))
        return true;
    if (ink->is_centred)
        return fabs(drop(line, ink)) < 0.12;
    return fabs(ink->level - line->baseline) < 0.09 * line->size &&
           !(follows_script && is_small(line, ink));
}

guint row_end(const FormulaReader *reader, const GArray *inks, guint first, guint end)
{
    const RowLine line = line_of(inks, first, end);
    const Ink *base = ink_at(inks, first);
    for (guint i = first + 1; i < end; i++) {
        const Ink *ink = ink_at(inks, i);
        const bool is_lower = drop(&line, ink) > 0.6;
        if (is_lower && (is_gap(ink) ? ink->right : ink->left) < base->left)
            return i;
        if (is_on(&line, ink, base != ink - 1))
            base = ink;
        /* Only in the smallest type is a script as large as its base. */
        else if (!is_small(&line, ink) &&
                 (is_lower || (ink->size >= SCRIPT_SHARE * reader->size &&
                               (!ink->is_centred || ink->kind == INK_OPERAND ||
                                ink->bottom - ink->top > 2 * line.size))))
            return i;
    }
    return end;
}

bool row_follows(const GArray *inks, guint first, guint next, guint end)
{
    const RowLine line = line_of(inks, first, next);
    return line_of(inks, next, end).baseline > line.baseline + 0.6 * line.size &&
           ink_at(inks, next)->left < inks_span(inks, first, next).right + 8 * line.size;
}

static void append_gap(GString *out)
{
    if (!g_str_has_suffix(out->str, MATHS_GAP))
        g_string_append(out, MATHS_GAP);
}

/* Returns where the script that starts at `first` ends. */
static guint append_script(FormulaReader *reader, GString *out, const RowLine *line,
                           const GArray *inks, guint first, guint end)
{
    const Ink *start = ink_at(inks, first);
    const bool is_raised = drop(line, start) < 0;
    guint last = first + 1;
    for (; last < end && !is_on(line, ink_at(inks, last), true); last++) {
        const Ink *ink = ink_at(inks, last);
        if ((drop(line, ink) < 0) != is_raised &&
            (ink->is_centred || ink->size >= SCRIPT_SHARE * start->size))
            break;
    }
    const bool is_near = start->top < line->baseline + 2 * line->size &&
                         start->bottom > line->baseline - 2.5 * line->size;
    if (is_near)
        g_string_append_printf(out, "%c{%s}", is_raised ? '^' : '_',
                               inks_spell(reader, inks, first, last));
    else
        append_gap(out);
    return last;
}

static bool sets_own_space(const Ink *ink)
{
    return ink->kind == INK_BINARY || ink->kind == INK_RELATION;
}

static void append_space(GString *out, const RowLine *line, const Ink *base, double right,
                         const Ink *ink)
{
    const double space = (ink->left - right) / line->size;
    if (space > 0.8 && (space > 1.5 || (base->kind != INK_RELATION && ink->kind != INK_RELATION)))
        g_string_append(out, "\\quad ");
    else if (space > 0.13 && !sets_own_space(base) && !sets_own_space(ink) &&
             base->kind != INK_OPEN && ink->kind != INK_CLOSE && !strchr(",.;", *ink->tex))
        g_string_append(out, "\\,");
}

/* Two glyphs in one spot are a sign that this does not know. */
static bool collides(const Ink *base, const Ink *ink)
{
    return !ink->is_centred && !base->is_centred && ink->size > 0 &&
           ink->left < ink_middle(base) - 0.1 * ink->size && ink->right > base->left;
}

void row_append(FormulaReader *reader, GString *out, const GArray *inks, guint first, guint end,
                double from, double to)
{
    const RowLine line = line_of(inks, first, end);
    while (first < end && ink_at(inks, first)->left < from)
        first++;
    const Ink *base = nullptr;
    double right = from;
    for (guint i = first; i < end && ink_at(inks, i)->left < to;) {
        const Ink *ink = ink_at(inks, i);
        const guint start = i++;
        if (!is_on(&line, ink, false)) {
            /* A script that keeps its distance belongs to what follows, as in ¹⁴C, and a tensor's
             * indices keep their order. */
            const double space = (ink->left - right) / line.size;
            g_string_append(out, !base || space > 0.14             ? "\\,{}"
                                 : base != ink - 1 && space > -0.1 ? "{}"
                                                                   : "");
            i = append_script(reader, out, &line, inks, start, end);
        } else if (is_gap(ink) || (base && collides(base, ink))) {
            append_gap(out);
            base = ink;
        } else {
            if (base)
                append_space(out, &line, base, right, ink);
            g_string_append(out, ink->kind == INK_BAR && ink->is_centred ? "\\big" : "");
            g_string_append(out, ink->tex);
            base = ink;
        }
        right = MAX(right, inks_span(inks, start, i).right);
    }
}
