/* Removes what belongs to the page and not to the text: running heads, page and line numbers. */
#include "paper/layout/layout.h"

#include <stdlib.h>

enum { NUMBERED_LINES = 20, EDGE_ROWS = 3 };

static bool read_whole_number(const char *text, long *value)
{
    char *end = nullptr;
    *value = strtol(text, &end, 10);
    return g_ascii_isdigit(*text) && end - text < 6 && (!*end || *end == '\t' || !strcmp(end, " "));
}

static bool is_line_number(const Layout *layout, const Span *span, long *value)
{
    const bool in_margin = span->right < layout->width / 6 || span->left > layout->width * 5 / 6;
    return in_margin && read_whole_number(span->text, value);
}

void pdf_drop_line_numbers(Layout *layout, guint first)
{
    int in_sequence = 0;
    Font font = {0};
    long last = 0;
    long value = 0;
    for (guint i = first; i < layout->spans->len; i++) {
        if (is_line_number(layout, layout_span(layout, i), &value)) {
            in_sequence += value == last + 1;
            font = in_sequence <= NUMBERED_LINES ? layout_span(layout, i)->font : font;
            last = value;
        }
    }
    if (in_sequence < NUMBERED_LINES)
        return;
    guint kept = first;
    for (guint i = first; i < layout->spans->len; i++) {
        if (!font_equal(font, layout_span(layout, i)->font) ||
            !is_line_number(layout, layout_span(layout, i), &value))
            *layout_span(layout, kept++) = *layout_span(layout, i);
    }
    g_array_set_size(layout->spans, kept);
}

/* A section's number stands closer to its title than a page's does to the running head. */
static bool starts_apart(const Layout *layout, const Line *line)
{
    const Span *first = layout_span(layout, line->first_span);
    return line->spans == 1 || first[1].left - first->right > 3 * line->size;
}

/* What the line has in common with its fellows on other pages: its height and either its
 * letters or how far its number is from the page's. nullptr where it could not be furniture. */
static char *likeness(const Layout *layout, const Line *line)
{
    const char *last_cell = strrchr(line->text, '\t');
    long number = 0;
    if ((last_cell && read_whole_number(last_cell + 1, &number)) ||
        (read_whole_number(line->text, &number) && starts_apart(layout, line)))
        return g_strdup_printf("%d %ld", last_cell ? line->base / 8 : 0, number - line->page);
    PlaceRef ref;
    const bool is_place =
        locator_read(line->text, strlen(line->text), &ref) && place_kind(&ref.place) != PLACE_PAGE;
    if (is_place || (line->words == 0 && (line->has_maths || *line->text == '(')))
        return nullptr;
    GString *key = g_string_new(nullptr);
    g_string_printf(key, "%d:", line->base / 8);
    for (const char *at = line->text; *at; at++) {
        if (!g_ascii_isdigit(*at) && !g_ascii_isspace(*at))
            g_string_append_c(key, *at);
    }
    return g_string_free(key, FALSE);
}

/* Adds the lines of the page's outermost rows at one edge: 1 for the top, -1 for the bottom. */
static void collect_edge(const Layout *layout, guint first, guint end, int side, GArray *edges)
{
    int passed = G_MININT;
    for (int row = 0; row < EDGE_ROWS; row++) {
        int outermost = G_MAXINT;
        for (guint i = first; i < end; i++) {
            const int depth = side * layout_line(layout, i)->base;
            outermost = depth > passed ? MIN(outermost, depth) : outermost;
        }
        if (outermost == G_MAXINT)
            return;
        for (guint i = first; i < end; i++) {
            const int depth = side * layout_line(layout, i)->base;
            if (depth >= outermost && depth <= outermost + 6)
                g_array_append_val(edges, i);
        }
        passed = outermost + 6;
    }
}

typedef struct {
    int pages;
    int last_page;
} Tally;

void pdf_drop_furniture(Layout *layout, int pages)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint first = 0, end = 0; first < layout->lines->len; first = end) {
        while (end < layout->lines->len &&
               layout_line(layout, end)->page == layout_line(layout, first)->page)
            end++;
        collect_edge(layout, first, end, 1, edges);
        collect_edge(layout, first, end, -1, edges);
    }
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree const Tally **line_tallies = g_new0(const Tally *, layout->lines->len + 1);
    for (guint i = 0; i < edges->len; i++) {
        const guint position = g_array_index(edges, guint, i);
        const Line *line = layout_line(layout, position);
        g_autofree char *key = likeness(layout, line);
        if (!key)
            continue;
        Tally *tally = g_hash_table_lookup(tallies, key);
        if (!tally) {
            tally = g_new0(Tally, 1);
            g_hash_table_insert(tallies, g_steal_pointer(&key), tally);
        }
        tally->pages += tally->last_page != line->page;
        tally->last_page = line->page;
        line_tallies[position] = tally;
    }
    const int enough = pages <= 6 ? 2 : 3;
    guint kept = 0;
    for (guint i = 0; i < layout->lines->len; i++) {
        if (!line_tallies[i] || line_tallies[i]->pages < enough)
            *layout_line(layout, kept++) = *layout_line(layout, i);
    }
    g_array_set_size(layout->lines, kept);
}
