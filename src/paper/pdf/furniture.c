/* Removes what belongs to the page and not to the text: running heads and page numbers. They are
 * the lines at a page's edge that have their like on other pages. */
#include "pdf.h"

#include <stdlib.h>

constexpr int EDGE_ROWS = 3;
constexpr int ROW_SLACK = 6;
constexpr int ROMAN_LIMIT = 39;

typedef struct {
    int pages;
    int last_page;
} Recurrence;

/* A page's number. */
typedef struct {
    int value;
    bool is_roman;
} Folio;

/* A line in the outermost rows of its page. */
typedef struct {
    guint line;
    bool is_top;
    const Recurrence *words; /* of lines with its letters at its height; or nullptr */
    Folio folio;             /* the number in it that keeps step with the pages best */
    const Recurrence *step;  /* of numbers as far from their page's as that one; or nullptr */
} Edge;

static void write_folio(Folio folio, char label[PAPER_LABEL_SIZE])
{
    static const char *const ones[] = {"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"};
    if (folio.is_roman)
        g_snprintf(label, PAPER_LABEL_SIZE, "%.*s%s", folio.value / 10, "xxx",
                   ones[folio.value % 10]);
    else
        g_snprintf(label, PAPER_LABEL_SIZE, "%d", folio.value);
}

static bool read_folio(const char *word, size_t length, Folio *folio)
{
    if (length > 0 && length < 6 && strspn(word, G_CSET_DIGITS) >= length) {
        *folio = (Folio){(int)strtol(word, nullptr, 10), false};
        return folio->value > 0;
    }
    for (int value = 1; length > 0 && strspn(word, "ivx") >= length && value <= ROMAN_LIMIT;
         value++) {
        char label[PAPER_LABEL_SIZE];
        write_folio(*folio = (Folio){value, true}, label);
        if (strlen(label) == length && strncmp(label, word, length) == 0)
            return true;
    }
    return false;
}

static const Recurrence *count(GHashTable *tallies, char *key, int page)
{
    Recurrence *tally = g_hash_table_lookup(tallies, key);
    if (tally)
        g_free(key);
    else
        g_hash_table_insert(tallies, key, tally = g_new0(Recurrence, 1));
    tally->pages += tally->last_page != page;
    tally->last_page = page;
    return tally;
}

/* A section's number stands closer to its title than a page's does to the running head. */
static bool starts_apart(const Layout *layout, const Line *line)
{
    const FontSpan *first = layout_span(layout, line->first_span);
    return line->spans > 1 && first[1].left - first->right > 3 * line->size;
}

/* The word that could be the page's number: "7", "– 7 –", "Page 7 of 9", "012003-7", or one that
 * stands apart at an end of the line. */
static bool find_folio(const Layout *layout, const Line *line, Folio *folio)
{
    const char *last_cell = strrchr(line->text, '\t');
    for (const char *cell = last_cell ? last_cell + 1 : line->text;; cell = line->text) {
        const char *word = paper_skip_separator(cell);
        const bool says_page = g_ascii_strncasecmp(word, "page ", strlen("page ")) == 0;
        word += says_page ? strlen("page ") : 0;
        if (strspn(word, G_CSET_DIGITS) == 6 && strchr("-:", word[6]) && word[6])
            word += strlen("012003-");
        const size_t length = strcspn(word, " \t/");
        const char *rest = word + length;
        const bool ends = !*paper_skip_separator(rest) ||
                          (*rest == '\t' && starts_apart(layout, line)) ||
                          ((g_str_has_prefix(rest, " of ") || *rest == '/') && strlen(rest) < 9);
        if ((ends || says_page) && read_folio(word, length, folio))
            return true;
        if (cell == line->text)
            return false;
    }
}

/* The line's height and letters; nullptr where it could not be a running head. */
static char *likeness(const Line *line)
{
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

/* Adds the lines of the frame's outermost rows at one edge: 1 for the top, -1 for the bottom. */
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
            const Line *line = layout_line(layout, i);
            const Edge edge = {
                .line = i, .is_top = 2 * line->base < layout_frame(layout, line->frame)->height};
            if (side * line->base >= outermost && side * line->base <= outermost + ROW_SLACK &&
                edge.is_top == (side > 0) && line_count_cells(line) < 5)
                g_array_append_val(edges, edge);
        }
        passed = outermost + ROW_SLACK;
    }
}

static GArray *find_edges(const Layout *layout, GHashTable *tallies)
{
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (guint first = 0, end = 0; first < layout->lines->len; first = end) {
        end = layout_frame_end(layout, first);
        collect_edge(layout, first, end, 1, edges);
        collect_edge(layout, first, end, -1, edges);
    }
    for (guint i = 0; i < edges->len; i++) {
        Edge *edge = &g_array_index(edges, Edge, i);
        const Line *line = layout_line(layout, edge->line);
        char *key = likeness(line);
        edge->words = key ? count(tallies, key, line->page) : nullptr;
        if (find_folio(layout, line, &edge->folio))
            edge->step = count(tallies,
                               g_strdup_printf("%c%d", edge->folio.is_roman ? 'i' : '#',
                                               edge->folio.value - line->page),
                               line->page);
    }
    return edges;
}

static bool keeps_step(const Edge *edge, int pages)
{
    return edge->step && edge->step->pages >= (pages <= 6 || edge->folio.is_roman ? 2 : 3);
}

/* The heads of tables also repeat, but only where other pages have their prose. */
static Area find_prose(const Layout *layout, const GArray *edges)
{
    g_autofree bool *repeats = g_new0(bool, layout->lines->len);
    for (guint i = 0; i < edges->len; i++) {
        const Edge *edge = &g_array_index(edges, Edge, i);
        repeats[edge->line] = edge->step || (edge->words && edge->words->pages > 1);
    }
    Area prose = {};
    for (guint i = 1; i < layout->lines->len; i++) {
        const Line *line = layout_line(layout, i);
        if (!repeats[i] && !repeats[i - 1] && line->page > 1 && line->words > 4 &&
            line[-1].words > 4 && line->base > line[-1].base &&
            line->base - line[-1].base < 2 * line->size && !layout_frame(layout, line->frame)->turn)
            prose = area_join(prose, area_join(line_area(line), line_area(line - 1)));
    }
    return prose;
}

static bool is_furniture(const Line *line, const Edge *edge, Area prose, int pages)
{
    const bool is_inside = line->base > prose.top && line->base < prose.bottom;
    const int repeats = edge->words ? edge->words->pages : 0;
    if (keeps_step(edge, pages))
        return !is_inside || repeats * 3 > pages || line_count_cells(line) == 1;
    return repeats >= (pages <= 6 ? 2 : 3) && (!is_inside || repeats * 3 > pages);
}

/* A page with no number of its own, such as a first page, counts on from its neighbour. */
static void label_sheets(Folio *folios, GArray *sheets)
{
    for (guint i = sheets->len; i-- > 1;) {
        if (!folios[i - 1].value && folios[i].value > 1)
            folios[i - 1] = (Folio){folios[i].value - 1, folios[i].is_roman};
    }
    for (guint i = 0; i < sheets->len; i++) {
        if (folios[i].value)
            write_folio(folios[i], g_array_index(sheets, PaperSheet, i).label);
    }
}

void pdf_drop_furniture(Layout *layout, GArray *sheets)
{
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) edges = find_edges(layout, tallies);
    const Area prose = find_prose(layout, edges);
    g_autofree bool *goes = g_new0(bool, layout->lines->len);
    g_autofree Folio *folios = g_new0(Folio, sheets->len);
    g_autofree int *support = g_new0(int, sheets->len);
    for (guint i = 0; i < edges->len; i++) {
        const Edge *edge = &g_array_index(edges, Edge, i);
        const Line *line = layout_line(layout, edge->line);
        if (!is_furniture(line, edge, prose, (int)sheets->len))
            continue;
        goes[edge->line] = true;
        /* A rule may run between it and the text. */
        Area *room = &layout_frame(layout, line->frame)->room;
        if (edge->is_top)
            room->top = MAX(room->top, line->bottom + line->size * 3 / 4);
        else
            room->bottom = MIN(room->bottom, line->top - line->size / 2);
        if (edge->step && edge->step->pages > MAX(support[line->page - 1], 1)) {
            support[line->page - 1] = edge->step->pages;
            folios[line->page - 1] = edge->folio;
        }
    }
    label_sheets(folios, sheets);
    layout_remove_lines(layout, goes);
}
