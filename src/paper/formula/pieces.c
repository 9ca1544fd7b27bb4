#include "ink.h"

#include <math.h>
#include <string.h>

const char *reader_keep(FormulaReader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(reader->strings, text);
}

/* Tall signs come in one size of type whatever stands around them. */
static double size_of(const Ink *ink)
{
    return ink->is_centred && ink->kind != INK_OPERAND ? 0 : ink->size;
}

Ink inks_span(const GArray *inks, guint first, guint end)
{
    Ink span = *ink_at(inks, first);
    double size = 0;
    for (guint i = first; i < end; i++) {
        const Ink *ink = ink_at(inks, i);
        span.left = MIN(span.left, ink->left);
        span.right = MAX(span.right, ink->right);
        span.top = MIN(span.top, ink->top);
        span.bottom = MAX(span.bottom, ink->bottom);
        size = MAX(size, size_of(ink));
    }
    for (guint i = end; i-- > first;) {
        const Ink *ink = ink_at(inks, i);
        if (ink->kind != INK_UNKNOWN && ink->kind < INK_RULE &&
            (ink->is_centred || ink->size >= SCRIPT_SHARE * size)) {
            span.level = ink->level;
            span.is_centred = ink->is_centred;
        }
    }
    span.kind = INK_OPERAND;
    span.size = size > 0 ? size : span.size;
    return span;
}

void inks_replace(GArray *inks, guint first, guint end, Ink ink)
{
    const Ink span = inks_span(inks, first, end);
    ink.left = span.left;
    ink.right = span.right;
    ink.top = span.top;
    ink.bottom = span.bottom;
    *ink_at(inks, first) = ink;
    g_array_remove_range(inks, first + 1, end - first - 1);
}

static bool is(const Ink *ink, const char *tex)
{
    return ink->tex && g_str_equal(ink->tex, tex);
}

static bool join_tall(GArray *inks, guint at)
{
    const Ink *upper = ink_at(inks, at);
    const Ink *lower = ink_at(inks, at + 1);
    if (upper->kind < INK_OPEN || upper->kind > INK_RADICAL ||
        !(is(lower, upper->tex) || is(lower, "")) ||
        fabs(upper->left - lower->left) > 0.05 * upper->size ||
        lower->top > upper->bottom + 0.05 * upper->size)
        return false;
    Ink tall = *upper;
    tall.is_centred = true;
    tall.level = (MIN(upper->top, lower->top) + MAX(upper->bottom, lower->bottom)) / 2;
    inks_replace(inks, at, at + 2, tall);
    return true;
}

/* Signs that are printed over one another. */
static bool join_overlap(FormulaReader *reader, GArray *inks, guint at)
{
    static const char *const overlaps[][3] = {
        {"−", "−", "−"}, {"−", "→", "→"}, {"←", "−", "←"}, {"←", "→", "↔"}, {"=", "=", "="},
        {"=", "⇒", "⇒"}, {"⇐", "=", "⇐"}, {"⇐", "⇒", "⇔"}, {"↦", "→", "↦"}, {"↦", "−", "↦"},
        {"↪", "→", "↪"}, {"|", "=", "⊨"}, {"∼", "=", "≅"}, {"/", "∈", "∉"}, {"∈", "/", "∉"}};
    const Ink *first = ink_at(inks, at);
    Ink joined = *ink_at(inks, at + 1);
    if (!first->tex || !joined.tex || joined.right < first->left ||
        joined.left > first->right - 0.08 * first->size ||
        fabs(first->level - joined.level) > 0.4 * first->size)
        return false;
    const char *tex = is(first, "\\not") ? reader_keep(reader, "\\not{%s}", joined.tex) : nullptr;
    for (size_t i = 0; i < G_N_ELEMENTS(overlaps); i++)
        tex = is(first, overlaps[i][0]) && is(&joined, overlaps[i][1]) ? overlaps[i][2] : tex;
    /* Bold is sometimes the same glyph thrice, a little apart. */
    const bool is_repeat = is(first, joined.tex) &&
                           fabs(first->left - joined.left) < 0.08 * first->size &&
                           fabs(first->level - joined.level) < 0.08 * first->size;
    if (!tex && !is_repeat)
        return false;
    joined.kind = is_repeat ? joined.kind : INK_RELATION;
    joined.tex = is_repeat ? joined.tex : tex;
    inks_replace(inks, at, at + 2, joined);
    return true;
}

static bool join_definition(GArray *inks, guint at)
{
    Ink sign = *ink_at(inks, at + 1);
    if (!is(ink_at(inks, at), ":") || !is(&sign, "=") ||
        fabs(sign.left - ink_at(inks, at)->right) > 0.1 * sign.size)
        return false;
    sign.tex = "\\coloneqq ";
    inks_replace(inks, at, at + 2, sign);
    return true;
}

static bool join_dots(GArray *inks, guint at)
{
    const Ink *dot = ink_at(inks, at);
    if (at + 2 >= inks->len || !(is(dot, ".") || is(dot, "·")) || !is(dot + 1, dot->tex) ||
        !is(dot + 2, dot->tex))
        return false;
    const double across = dot[2].left - dot->left;
    const double down = dot[2].level - dot->level;
    if (down < -0.1 * dot->size || MAX(fabs(across), down) > 1.2 * dot->size)
        return false;
    Ink dots = dot[2];
    const bool is_level = down < 0.1 * dot->size;
    const bool is_diagonal = !is_level && across > 0.1 * dot->size;
    dots.kind = INK_OPERAND;
    dots.tex = is_diagonal ? "⋱" : !is_level ? "⋮" : is(dot, ".") ? "…" : "⋯";
    dots.level += is_diagonal ? 0.1 * dot->size : 0;
    inks_replace(inks, at, at + 3, dots);
    return true;
}

/* A brace that lies on its side is four tips with rules between them. */
static bool join_brace(GArray *inks, guint at)
{
    Ink brace = *ink_at(inks, at);
    guint end = at;
    int tips = 0;
    for (; brace.kind == INK_BRACE_TIP && end < inks->len && tips < 4; end++) {
        if (ink_at(inks, end)->kind != INK_BRACE_TIP && ink_at(inks, end)->size > 0)
            return false;
        tips += ink_at(inks, end)->kind == INK_BRACE_TIP;
    }
    if (tips < 4 || !*brace.tex)
        return false;
    brace.kind = INK_BRACE;
    inks_replace(inks, at, end, brace);
    return true;
}

void inks_join_pieces(FormulaReader *reader, GArray *inks)
{
    for (guint at = 0; at + 1 < inks->len;) {
        if (!join_tall(inks, at) && !join_overlap(reader, inks, at) && !join_dots(inks, at) &&
            !join_definition(inks, at) && !join_brace(inks, at))
            at++;
    }
}
