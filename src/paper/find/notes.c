/* Entries of the bibliography, and footnotes. */
#include "paper/layout/layout.h"

#include <stdlib.h>

enum { ENTRY_REACH = 150, RAISED_REACH = 12, FOOTNOTE_LEAP = 3 };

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
    const bool bracketed = *line->text == '[';
    if (line->role <= LINE_LOOSE && line->page > 1 && (*line->text & 0x80))
        return raised_number(line, label_end);
    if (line->role > LINE_LOOSE || !g_ascii_isdigit(line->text[bracketed]) ||
        (!bracketed && !under_heading))
        return 0;
    char *end = nullptr;
    const long number = strtol(line->text + bracketed, &end, 10);
    if (*end != (bracketed ? ']' : '.') || !g_ascii_isspace(end[1]))
        return 0;
    *label_end = (size_t)(end - line->text) + bracketed;
    return number;
}

/* Follows the entries that count on from the first, and returns how many there are. */
static long follow_entries(Layout *layout, guint first, bool under_heading, bool mark)
{
    const Line *model = layout_line(layout, first);
    long count = 0;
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
        last = i;
        if (mark)
            set_place(line, LINE_ENTRY, PLACE_REFERENCE, number, label_end);
    }
    return count;
}

/* Some journals print no heading, and there the list must be long to be believed. */
static void find_entries(Layout *layout)
{
    bool under_heading = false;
    for (guint i = 0; i < layout->lines->len; i++) {
        const Line *line = layout_line(layout, i);
        if (line->role == LINE_HEADING && *line->place.key) {
            Place named;
            const char *title = line->text + line->label.end;
            under_heading = place_from_heading(title, strlen(title), &named) &&
                            g_str_has_prefix(place_number(&named), "references");
        }
        size_t label_end = 0;
        if (entry_number(line, under_heading, &label_end) == 1 &&
            ((under_heading && !(*line->text & 0x80)) ||
             (line->starts &&
              follow_entries(layout, i, false, false) >= (*line->text == '[' ? 4 : 10)))) {
            follow_entries(layout, i, under_heading, true);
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
