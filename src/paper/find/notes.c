/* Entries of the bibliography, and footnotes. */
#include "paper/layout/layout.h"

#include "supplement.h"

#include <stdlib.h>

constexpr guint ENTRY_REACH = 150;
constexpr guint RAISED_REACH = 12;
constexpr long FOOTNOTE_LEAP = 3;
/* Lines of text between the heading and its first entry. */
constexpr int HEADING_REACH = 30;
constexpr guint ENTRY_LINES = 6;

static void set_place(Line *line, LineRole role, PlaceKind kind, long number, size_t label_end)
{
    char digits[24];
    g_snprintf(digits, sizeof digits, "%ld", number);
    line->role = role;
    line->place = place_make(kind, digits);
    line->label = (TextRange){0, label_end};
    line->starts = true;
}

/* The raised number that starts the line, else 0. */
static long raised_number(const Line *line, size_t *label_end)
{
    long number = 0;
    const char *at = line->text;
    for (; *at & 0x80 && number < 100; at = text_next(at)) {
        gunichar plain[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
        g_unichar_fully_decompose(g_utf8_get_char(at), TRUE, plain, G_N_ELEMENTS(plain));
        if (plain[0] < '0' || plain[0] > '9')
            break;
        number = number * 10 + plain[0] - '0';
    }
    *label_end = (size_t)(at - line->text);
    return number;
}

/* The number of "[12] Smith" or "¹²Smith", or under a heading "12. Smith"; else 0. */
static long entry_number(const Line *line, bool under_heading, size_t *label_end)
{
    const size_t bullet = under_heading && g_str_has_prefix(line->text, "- ") ? 2 : 0;
    const char *text = line->text + bullet;
    const bool bracketed = *text == '[' || (under_heading && *text == '(');
    if (line->role <= LINE_LOOSE && line->page > 1 && (*line->text & 0x80))
        return raised_number(line, label_end);
    if (line->role > LINE_LOOSE || !g_ascii_isdigit(text[bracketed]) ||
        (!bracketed && !under_heading))
        return 0;
    char *end = nullptr;
    const long number = strtol(text + bracketed, &end, 10);
    /* Some journals print the number bare, before a gap. */
    const bool is_bare = !bracketed && *end == '\t' && g_ascii_isupper(end[1]);
    if (!is_bare && (!*end || !strchr(bracketed ? "])" : ".", *end) || !g_ascii_isspace(end[1])))
        return 0;
    *label_end = (size_t)(end - line->text) + bracketed;
    return number;
}

static bool has_year(const Layout *layout, guint first)
{
    for (guint i = first; i < MIN(first + ENTRY_LINES, layout->lines->len); i++) {
        const char *text = layout_line(layout, i)->text;
        for (const char *at = text; *at; at += MAX(strspn(at, "0123456789"), 1)) {
            if (strspn(at, "0123456789") == 4 && strcmp(at, "18") > 0 && strcmp(at, "21") < 0)
                return true;
        }
    }
    return false;
}

/* Follows the entries that count on from the first, and returns how many there are. Unless it is
 * to `mark` them, only those with a year count. */
static long follow_entries(Layout *layout, guint first, bool under_heading, bool mark)
{
    const Line *model = layout_line(layout, first);
    long count = 0;
    long dated = 0;
    /* Raised numbers that stand further apart are footnotes. */
    const guint reach = *model->text & 0x80 ? RAISED_REACH : ENTRY_REACH;
    for (guint i = first, last = first; i < layout->lines->len && i - last < reach; i++) {
        Line *line = layout_line(layout, i);
        size_t label_end = 0;
        const long number = entry_number(line, under_heading, &label_end);
        if (number == 1 && count > 0)
            break;
        if (number != count + 1 || !sizes_match(line->size, model->size))
            continue;
        count++;
        dated += has_year(layout, i);
        last = i;
        if (mark)
            set_place(line, LINE_ENTRY, PLACE_REFERENCE, number, label_end);
    }
    return mark ? count : dated;
}

static bool heads_bibliography(const Line *line)
{
    Place named;
    const char *title = line->text + line->label.end;
    return line->role == LINE_HEADING && place_from_heading(title, strlen(title), &named) &&
           g_str_has_prefix(place_number(&named), "references");
}

static bool is_indented_under(const Line *line, const Line *next)
{
    const int indent = next->left - line->left;
    return next->page == line->page && next->base > line->base &&
           next->base - line->base < 2 * line->size && indent > line->size / 2 &&
           indent < 4 * line->size;
}

/* Entries without numbers start where their first line hangs out to the left. */
static void find_hanging_entries(Layout *layout, guint first, guint end)
{
    int hanging = 0;
    for (guint i = first; i + 1 < end; i++) {
        const Line *line = layout_line(layout, i);
        if (is_indented_under(line, line + 1))
            hanging += line->right + 2 * line->size > line[1].right ? 1 : -1;
    }
    for (guint i = first; hanging > 0 && i + 1 < end; i++) {
        const Line *model = layout_line(layout, i);
        if (model->role > LINE_LOOSE || !is_indented_under(model, model + 1))
            continue;
        /* Its neighbours in the column may be entries of one line. */
        for (guint near = MAX(i, first + ENTRY_REACH) - ENTRY_REACH;
             near < MIN(end, i + ENTRY_REACH); near++) {
            Line *line = layout_line(layout, near);
            if (line->role <= LINE_LOOSE && line->page == model->page && line->words > 0 &&
                ABS(line->left - model->left) < line->size / 4 &&
                sizes_match(line->size, model->size)) {
                line->role = LINE_ENTRY;
                line->starts = true;
            }
        }
    }
}

static void find_listed(Layout *layout, guint heading)
{
    guint end = heading + 1;
    int skipped = 0;
    for (const Line *line;
         (line = layout_line(layout, end)) && !(line->role == LINE_HEADING && line->starts);
         end++) {
        size_t label_end = 0;
        if (skipped < HEADING_REACH && entry_number(line, true, &label_end) == 1 &&
            (!(*line->text & 0x80) || follow_entries(layout, end, false, false) > 1)) {
            follow_entries(layout, end, true, true);
            return;
        }
        skipped += line->role == LINE_TEXT;
    }
    if (!layout->is_plain_text)
        find_hanging_entries(layout, heading + 1, end);
}

/* Some journals print no heading, and there the list must be long and dated to be believed. */
static void find_entries(Layout *layout)
{
    guint limit = layout->lines->len; /* where the supplement starts, which has its own list */
    bool is_headed = false;
    for (guint i = 0; i < layout->lines->len; i++) {
        const Line *line = layout_line(layout, i);
        if (supplement_is_named(&line->place))
            limit = MIN(limit, i);
        if (heads_bibliography(line)) {
            is_headed |= i < limit;
            find_listed(layout, i);
        }
    }
    for (guint i = 0; !is_headed && i < limit; i++) {
        const Line *line = layout_line(layout, i);
        size_t label_end = 0;
        if (line->starts && entry_number(line, false, &label_end) == 1 &&
            follow_entries(layout, i, false, false) >= (*line->text == '[' ? 3 : 8)) {
            follow_entries(layout, i, false, true);
            return;
        }
    }
}

static bool is_affiliation(const Line *line)
{
    static const char *const signs[] = {"Univers",   "Department", "Institut", "Laborator",
                                        "School",    "Correspond", "@",        "Equal",
                                        " is with ", " are with "};
    for (size_t i = 0; line->page == 1 && i < G_N_ELEMENTS(signs); i++) {
        if (strstr(line->text, signs[i]))
            return true;
    }
    return false;
}

/* True where only small print follows in the column. */
static bool is_at_foot(const Layout *layout, guint position)
{
    const Line *line = layout_line(layout, position);
    for (guint i = position + 1; i < layout->lines->len && i < position + ENTRY_REACH; i++) {
        const Line *below = layout_line(layout, i);
        if (below->page != line->page || below->base < line->base - line->size)
            return true;
        if (below->size >= layout->body.size && below->words > 2)
            return false;
    }
    return true;
}

static void find_footnotes(Layout *layout)
{
    long last = 0;
    for (guint i = 0; i < layout->lines->len; i++) {
        Line *line = layout_line(layout, i);
        size_t label_end = 0;
        const long number = raised_number(line, &label_end);
        if (line->role > LINE_LOOSE || *line->place.key || number <= last ||
            number > last + FOOTNOTE_LEAP || line->size >= layout->body.size || line->words == 0 ||
            is_affiliation(line) || !is_at_foot(layout, i))
            continue;
        set_place(line, LINE_FOOTNOTE, PLACE_FOOTNOTE, number, label_end);
        last = number;
    }
}

void layout_find_notes(Layout *layout)
{
    find_entries(layout);
    find_footnotes(layout);
}
