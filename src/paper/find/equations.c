/* Numbered equations: "(4)" set apart at one edge of the column. */
#include "paper/layout/layout.h"

#include <stdlib.h>

/* No paper skips this many numbers, so "(2019)" is not one. */
constexpr long LEAP_LIMIT = 30;
constexpr size_t TAG_LIMIT = 14;

typedef struct {
    guint line;
    PlaceRef ref;
    bool is_sure;
} Tag;

static bool read_tag(const Line *line, size_t at, Tag *tag)
{
    const char *text = line->text + at;
    if (*text != '(' || !locator_read_number(text, strlen(text), PLACE_EQUATION, &tag->ref) ||
        text[tag->ref.words.end - 1] != ')')
        return false;
    tag->ref.words = (TextRange){at, at + tag->ref.words.end};
    return !tag->ref.roman || strchr(place_number(&tag->ref.place), '.');
}

static bool is_formula(const Line *line)
{
    return line && (line->has_maths || line->role == LINE_FORMULA || strpbrk(line->text, "=<>+"));
}

static bool is_near_formula(const Layout *layout, guint position)
{
    return is_formula(layout_line(layout, position)) ||
           is_formula(layout_line(layout, position - 1)) ||
           is_formula(layout_line(layout, position + 1));
}

/* The room before the span that starts at `offset`; 0 where none does. */
static int gap_before(const Layout *layout, const Line *line, size_t offset)
{
    for (guint i = 1; i < line->spans; i++) {
        const FontSpan *span = layout_span(layout, line->first_span + i);
        if (span->offset == offset)
            return span->left - span[-1].right;
    }
    return 0;
}

/* A long formula leaves its number little room or none. It is no mention, as in "by (4)", and no
 * argument, as in "f(4)". */
static bool is_crowded_tag(const Layout *layout, guint position, size_t at)
{
    const Line *line = layout_line(layout, position);
    const Line *next = layout_line(layout, position + 1);
    const bool has_gap = gap_before(layout, line, at) > 0;
    if (!is_formula(line) ||
        (line->text[at - 1] != ' ' && !has_gap && g_ascii_isalpha(line->text[at - 1])))
        return false;
    if (line->words < 4 && line->text[at - 1] == ' ')
        return line->starts || has_gap;
    const bool follows_word = at > 2 && line->text[at - 1] == ' ' &&
                              g_ascii_islower(line->text[at - 2]) &&
                              g_ascii_islower(line->text[at - 3]) && !has_gap;
    return !follows_word && line->spaced && (!next || next->spaced) &&
           strpbrk(line->text, "=<>\xE2");
}

/* An algorithm may number its formulae. */
static bool may_have_tag(const Layout *layout, const Line *line)
{
    return line->role <= LINE_LOOSE ||
           (line->role == LINE_VERBATIM && line->site && !layout->is_plain_text &&
            place_kind_has_steps(layout_site(layout, line->site)->kind));
}

static bool read_right_tag(const Layout *layout, guint position, Tag *tag)
{
    const Line *line = layout_line(layout, position);
    const char *bracket = strrchr(line->text, '(');
    const size_t at = bracket ? (size_t)(bracket - line->text) : 0;
    if (!bracket || strlen(bracket) > TAG_LIMIT || !read_tag(line, at, tag) ||
        line->text[tag->ref.words.end])
        return false;
    /* The head of a table: "(1) (2) (3)". */
    if (at > 3 && bracket[-2] == ')' && g_ascii_isdigit(bracket[-3]) && bracket[-4] == '(' &&
        (at == 4 || bracket[-5] == '\t'))
        return false;
    const int short_of_edge = line->column_right - line->right;
    const bool at_edge = ABS(short_of_edge) < line->size || layout->is_plain_text ||
                         line->right > layout->width * 3 / 4;
    const bool is_alone = at == 0 && (line->left - line->column_left > 4 * line->size ||
                                      (layout->is_plain_text && line->starts));
    const bool is_apart =
        is_alone ||
        (at > 0 && (bracket[-1] == '\t' || gap_before(layout, line, at) > line->size * 2 / 3));
    tag->is_sure = at_edge && is_apart && is_near_formula(layout, position) &&
                   (line->role != LINE_LOOSE || line->has_maths || strchr(line->text, '='));
    return is_apart || (at > 0 && at_edge && is_crowded_tag(layout, position, at));
}

static bool read_left_tag(const Layout *layout, guint position, Tag *tag)
{
    const Line *line = layout_line(layout, position);
    if (!read_tag(line, 0, tag) || line->left - line->column_left > line->size / 2)
        return false;
    const char after = line->text[tag->ref.words.end];
    const bool is_apart = after == '\t' || (!after && line->starts);
    tag->is_sure = is_apart && is_near_formula(layout, position) && line->words < 6;
    return is_apart || (after == ' ' && line->has_maths && line->words < 3 && line->starts);
}

/* True where a number could be the next after `last`, or the first of a new series. */
static bool follows(const char *last, const char *number, long leap)
{
    size_t stem = strlen(number);
    while (stem > 0 && g_ascii_islower(number[stem - 1]))
        stem--;
    while (stem > 0 && g_ascii_isdigit(number[stem - 1]))
        stem--;
    const long value = strtol(number + stem, nullptr, 10);
    const bool same_series = strncmp(last, number, stem) == 0 && g_ascii_isdigit(last[stem]);
    const long before = same_series ? strtol(last + stem, nullptr, 10) : 0;
    return value > 0 && value <= before + leap && (leap > 1 || value >= before);
}

/* Returns how many were sure. */
static int collect(const Layout *layout, bool (*read)(const Layout *, guint, Tag *), GArray *tags)
{
    Place last = {};
    int sure = 0;
    for (guint i = 0; i < layout->lines->len; i++) {
        Tag tag = {.line = i};
        if (!may_have_tag(layout, layout_line(layout, i)) || !read(layout, i, &tag))
            continue;
        const char *number = place_number(&tag.ref.place);
        const bool is_repeat = place_equal(&last, &tag.ref.place);
        if (is_repeat && tag.is_sure && !g_array_index(tags, Tag, tags->len - 1).is_sure)
            g_array_index(tags, Tag, tags->len - 1) = tag;
        if (is_repeat || !follows(place_number(&last), number, tag.is_sure ? LEAP_LIMIT : 1) ||
            (!tag.is_sure && !*last.key && !is_near_formula(layout, i)))
            continue;
        last = tag.ref.place;
        sure += tag.is_sure;
        g_array_append_val(tags, tag);
    }
    return sure;
}

void layout_find_equations(Layout *layout)
{
    g_autoptr(GArray) right = g_array_new(FALSE, FALSE, sizeof(Tag));
    g_autoptr(GArray) left = g_array_new(FALSE, FALSE, sizeof(Tag));
    const int sure_right = collect(layout, read_right_tag, right);
    const GArray *tags = collect(layout, read_left_tag, left) > sure_right ? left : right;
    for (guint i = 0; i < tags->len; i++) {
        const Tag *tag = &g_array_index(tags, Tag, i);
        Line *line = layout_line(layout, tag->line);
        line->role = line->site ? line->role : LINE_FORMULA;
        line->place = tag->ref.place;
        line->label = tag->ref.words;
        /* A number on a line of its own belongs to the formula beside it. */
        Line *beside = layout_line(layout, tags == left ? tag->line + 1 : tag->line - 1);
        const bool is_alone = tag->ref.words.start == 0 && !line->text[tag->ref.words.end];
        if (is_alone && beside && beside->role <= LINE_LOOSE && beside->words < 4)
            beside->role = LINE_FORMULA;
    }
}
