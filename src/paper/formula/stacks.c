/* Marks above one another. The thresholds, in sizes of type, follow from TeX's rules for maths. */
#include "ink.h"
#include "refdesk/maths/display.h"

#include <math.h>
#include <string.h>

constexpr int DEPTH_LIMIT = 16;
constexpr double LIMIT_MISFIT = 0.15;
constexpr guint WORD_LIMIT = 12;

const char *inks_spell(FormulaReader *reader, const GArray *inks, guint first, guint end)
{
    if (reader->depth == DEPTH_LIMIT)
        return MATHS_GAP;
    reader->depth++;
    g_autoptr(GArray) part = g_array_new(FALSE, FALSE, sizeof(Ink));
    inks_stack(reader, g_array_append_vals(part, ink_at(inks, first), end - first));
    g_autoptr(GString) tex = g_string_new(nullptr);
    bool has_rows = false;
    for (guint row = 0, next = 0; row < part->len; row = next) {
        next = row_end(reader, part, row, part->len);
        row_append(reader, tex, part, row, next, -INFINITY, INFINITY);
        if (next < part->len && !row_follows(part, row, next, part->len)) {
            g_string_append(tex, MATHS_GAP);
            break;
        }
        has_rows |= next < part->len;
        g_string_append(tex, next < part->len ? "\\\\ " : "");
    }
    reader->depth--;
    return reader_keep(reader, has_rows ? "\\substack{%s}" : "%s", tex->str);
}

/* How many marks that are drawn next to a rule, on one side of it, lie over or under it. */
static guint count_covered(const FormulaReader *reader, const GArray *inks, guint at, int step)
{
    const Ink *rule = ink_at(inks, at);
    const double em = reader->size;
    double edge = step > 0 ? rule->bottom : rule->top;
    guint count = 0;
    for (guint i = at + (guint)step; i < inks->len; i += (guint)step, count++) {
        const Ink *ink = ink_at(inks, i);
        const double distance = step > 0 ? ink->top - edge : edge - ink->bottom;
        const double side = step * ((ink->top + ink->bottom) / 2 - rule->level);
        /* The next line of a system starts afresh, and keeps its distance. */
        const bool starts_afresh = count > 0 && step * (ink->left - ink[-step].left) < 0;
        const bool is_limit = count > 0 && MIN(ink->size, ink[-step].size) < SCRIPT_SHARE * em;
        const double overhang = (ink->kind == INK_RULE ? 0.03 : 0.25) * em;
        if (ink->left < rule->left - overhang || ink->right > rule->right + overhang || side < 0 ||
            distance >
                (starts_afresh && !is_limit && ink->kind != INK_RULE && ink[-step].kind != INK_RULE
                     ? 0.3
                     : 1.2) *
                    em)
            break;
        edge = step > 0 ? MAX(edge, ink->bottom) : MIN(edge, ink->top);
    }
    return count;
}

static bool fills(const Ink *part, const Ink *rule, double em)
{
    return rule->right - rule->left - (part->right - part->left) < 0.7 * em;
}

/* A line over a letter may also have something above it: a superscript, or a row of a matrix. */
static bool is_fraction(const FormulaReader *reader, const GArray *inks, guint first, guint at,
                        guint end)
{
    const Ink *rule = ink_at(inks, at);
    const Ink above = inks_span(inks, first, at);
    const Ink below = inks_span(inks, at + 1, end);
    const double em = reader->size;
    const Ink *base = first > 0 ? ink_at(inks, first - 1) : nullptr;
    if (rule[-1].kind == INK_RULE && rule[-1].level > above.bottom - 0.1 * em)
        return false;
    if (base && above.size < SCRIPT_SHARE * base->size && !base->is_centred &&
        base->left < rule->left && fabs(rule->left - base->right) < 0.03 * em)
        return false;
    if (below.size >= SCRIPT_SHARE * em && !below.is_centred &&
        below.level - rule->level < 0.87 * below.size && below.top - rule->level < 0.17 * em)
        return false;
    return rule->level - above.bottom < 0.8 * em &&
           fabs(ink_middle(&above) - ink_middle(rule)) < 0.3 * em &&
           fabs(ink_middle(&below) - ink_middle(rule)) < 0.3 * em;
}

/* Marks [first, end) become `macro` around those of [from, to). */
static guint wrap(FormulaReader *reader, GArray *inks, guint first, guint end, const char *macro,
                  guint from, guint to)
{
    Ink whole = inks_span(inks, from, to);
    whole.tex = reader_keep(reader, "\\%s{%s}", macro, inks_spell(reader, inks, from, to));
    inks_replace(inks, first, end, whole);
    return first;
}

static guint stack_root(FormulaReader *reader, GArray *inks, guint at, guint end)
{
    const Ink *sign = ink_at(inks, at - 1);
    guint first = at - 1;
    while (first > 0 && ink_at(inks, first - 1)->size < SCRIPT_SHARE * sign->size &&
           ink_at(inks, first - 1)->right > sign->left + 0.2 * sign->size &&
           ink_at(inks, first - 1)->right < sign->right &&
           ink_at(inks, first - 1)->bottom > sign->top && ink_at(inks, first - 1)->kind != INK_RULE)
        first--;
    const char *macro =
        first < at - 1 ? reader_keep(reader, "sqrt[%s]", inks_spell(reader, inks, first, at - 1))
                       : "sqrt";
    return wrap(reader, inks, first, end, macro, at + 1, end);
}

/* Each of these returns where the mark now stands. */
static guint stack_rule(FormulaReader *reader, GArray *inks, guint at)
{
    const Ink rule = *ink_at(inks, at);
    const double em = reader->size;
    const guint first = at - count_covered(reader, inks, at, -1);
    const guint end = at + 1 + count_covered(reader, inks, at, 1);
    const bool is_brace = rule.kind == INK_BRACE;
    const Ink *before = at > 0 ? ink_at(inks, at - 1) : &rule;
    if (end > at + 1 && before->kind == INK_RADICAL && fabs(before->right - rule.left) < 0.3 * em)
        return stack_root(reader, inks, at, end);
    if (!is_brace && first < at && end > at + 1 && is_fraction(reader, inks, first, at, end)) {
        const char *above = inks_spell(reader, inks, first, at);
        inks_replace(inks, first, end,
                     (Ink){INK_OPERAND, true, .level = rule.level,
                           .size = inks_span(inks, first, end).size,
                           .tex = reader_keep(reader, "\\frac{%s}{%s}", above,
                                              inks_spell(reader, inks, at + 1, end))});
        return first;
    }
    const Ink below = inks_span(inks, at + (end > at + 1), end);
    if (end > at + 1 && fills(&below, &rule, em) &&
        (is_brace ? *rule.tex == 'o' : below.top - rule.level < 0.3 * em))
        return wrap(reader, inks, at, end, is_brace ? rule.tex : "overline", at + 1, end);
    const Ink above = inks_span(inks, first, at + (first == at));
    if (first < at && fills(&above, &rule, em) &&
        (is_brace ? *rule.tex == 'u' : rule.level - above.bottom < 0.3 * em))
        return wrap(reader, inks, first, at + 1, is_brace ? rule.tex : "underline", first, at);
    return at;
}

/* An accent stands over the middle of its letters, or a little to the right where they lean. */
static guint stack_accent(FormulaReader *reader, GArray *inks, guint at)
{
    const Ink *accent = ink_at(inks, at);
    const double slack = 0.3 * accent->size;
    for (guint end = at + 2; end <= inks->len; end++) {
        const Ink base = inks_span(inks, at + 1, end);
        if (ink_middle(&base) > ink_middle(accent) + slack || base.top < accent->top ||
            base.top > accent->bottom + accent->size)
            break;
        if (ink_middle(&base) > ink_middle(accent) - slack && base.right > accent->right - slack)
            return wrap(reader, inks, at, end, accent->tex, at + 1, end);
    }
    return at;
}

static bool is_limit_of(const Ink *ink, const Ink *sign, bool is_over)
{
    const double distance = is_over ? sign->top - ink->bottom : ink->top - sign->bottom;
    return ink->size > 0 && ink->size < SCRIPT_SHARE * sign->size &&
           distance > -0.05 * sign->size && distance < (is_over ? 1.2 : 3) * sign->size;
}

/* How far the middles of a sign and its limit lie apart, in sizes; INFINITY where they do not
 * touch. */
static double misfit(const GArray *inks, guint first, guint border, guint end, double em)
{
    const Ink one = inks_span(inks, first, border);
    const Ink other = inks_span(inks, border, end);
    return MAX(other.top - one.bottom, one.top - other.bottom) < 0.65 * em
               ? fabs(ink_middle(&one) - ink_middle(&other)) / em
               : INFINITY;
}

static guint set_limit(FormulaReader *reader, GArray *inks, guint first, guint border, guint end,
                       bool is_over)
{
    const guint from = is_over ? border : first;
    const guint to = is_over ? end : border;
    Ink whole = to - from == 1 ? *ink_at(inks, from) : inks_span(inks, from, to);
    const char *limit =
        is_over ? inks_spell(reader, inks, first, border) : inks_spell(reader, inks, border, end);
    whole.tex = reader_keep(reader, "\\%s{%s}{%s}", is_over ? "overset" : "underset", limit,
                            inks_spell(reader, inks, from, to));
    inks_replace(inks, first, end, whole);
    return first;
}

/* A lower limit may belong to a word, or to several as in "arg max". */
static guint stack_lower_limit(FormulaReader *reader, GArray *inks, guint at)
{
    const Ink *sign = ink_at(inks, at);
    guint end = at + 1;
    while (end < inks->len && is_limit_of(ink_at(inks, end), sign, false))
        end++;
    if (end == at + 1 || sign[1].left > sign->right - 0.25 * sign->size)
        return at;
    guint best = at + 1;
    double least = LIMIT_MISFIT;
    for (guint first = at; first <= at && at - first < WORD_LIMIT; first--) {
        if (first < at && (sign->is_centred ||
                           fabs(ink_at(inks, first)->level - sign->level) > 0.05 * sign->size))
            break;
        const double distance = misfit(inks, first, at + 1, end, sign->size);
        best = distance < least ? first : best;
        least = MIN(least, distance);
    }
    return best <= at ? set_limit(reader, inks, best, at + 1, end, false) : at;
}

static guint stack_upper_limit(FormulaReader *reader, GArray *inks, guint at)
{
    const Ink *sign = ink_at(inks, at);
    guint first = at;
    while (first > 0 && is_limit_of(ink_at(inks, first - 1), sign, true))
        first--;
    /* The earliest of them may be the superscript of what came before. */
    for (; first < at; first++) {
        if (misfit(inks, first, at, at + 1, sign->size) < LIMIT_MISFIT)
            return set_limit(reader, inks, first, at, at + 1, true);
    }
    return at;
}

void inks_stack(FormulaReader *reader, GArray *inks)
{
    /* From the end, so that a bar is met before the bars and accents of its numerator. */
    for (guint at = inks->len; at-- > 0;) {
        const InkKind kind = ink_at(inks, at)->kind;
        if (kind == INK_RULE || kind == INK_BRACE)
            at = stack_rule(reader, inks, at);
        else if (kind == INK_ACCENT)
            at = stack_accent(reader, inks, at);
    }
    for (guint at = 0; at < inks->len; at++) {
        if (ink_at(inks, at)->kind != INK_UNKNOWN && ink_at(inks, at)->kind < INK_RADICAL)
            at = stack_upper_limit(reader, inks, stack_lower_limit(reader, inks, at));
    }
    for (guint at = inks->len; at-- > 0;)
        stack_grid(reader, inks, at);
}
