/* Captions and statements. A line that starts "Fig. 4." may be a wrapped mention, so each such
 * line is weighed against the others that name the same place. */
#include "paper/layout/layout.h"

constexpr int ENOUGH = 4;
constexpr int SURE = 7;

/* Some journals put the number first: "2.1. Theorem." */
static bool read_swapped(const Line *line, PlaceRef *ref)
{
    const size_t digits = strspn(line->text, "0123456789.");
    const char *word = line->text + digits + strspn(line->text + digits, " \t");
    const size_t letters = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z);
    if (digits == 0 || digits > 12 || letters > 12 ||
        (word[letters] != '.' && !g_str_has_prefix(word + letters, " (")))
        return false;
    g_autofree char *usual =
        g_strdup_printf("%.*s %.*s", (int)letters, word, (int)digits, line->text);
    if (!locator_read(usual, strlen(usual), ref))
        return false;
    ref->words.end = (size_t)(word - line->text) + letters;
    return place_kind_is_statement(place_kind(&ref->place));
}

static bool read_label(const Line *line, PlaceRef *ref)
{
    if (!g_ascii_isupper(*line->text))
        return read_swapped(line, ref);
    if (!locator_read(line->text, strlen(line->text), ref) || !ref->whole)
        return false;
    const PlaceKind kind = place_kind(&ref->place);
    /* In "Fig. 2 (a) Setup" the letter begins the caption. */
    const char *bracket = g_strrstr_len(line->text, (gssize)ref->words.end, " (");
    Place whole;
    if (place_kind_is_float(kind) && bracket && place_parent(&ref->place, &whole)) {
        ref->place = whole;
        ref->words.end = (size_t)(bracket - line->text);
    }
    return place_kind_is_float(kind) || place_kind_is_statement(kind);
}

static bool is_upper_case(const char *text)
{
    return g_ascii_isupper(text[0]) && g_ascii_isupper(text[1]);
}

/* True where the line may finish a sentence begun before a page break, a float or a formula. */
static bool may_finish_sentence(const Layout *layout, guint position)
{
    for (guint back = 1; back < 60 && back <= position; back++) {
        const Line *line = layout_line(layout, position - back);
        if (line->role == LINE_TEXT && sizes_match(line->size, layout->body.size) &&
            line->words > 3)
            return line->full && !line_ends_sentence(line);
    }
    return false;
}

static int weigh(const Layout *layout, guint position, const PlaceRef *ref)
{
    const Line *line = layout_line(layout, position);
    const char *rest = line->text + ref->words.end;
    const char *title = paper_skip_separator(rest);
    const char mark = rest[strspn(rest, " \t")];
    const Font label_font = line_font(layout, line, 0);
    const Font title_font = line_font(layout, line, (size_t)(title - line->text));
    const bool stands_out = *title && !font_equal(label_font, title_font);
    const bool has_stop = title > rest + strspn(rest, " \t");
    const bool is_marked = (label_font.style & (STYLE_BOLD | STYLE_CAPS)) ||
                           is_upper_case(line->text) ||
                           (stands_out && has_stop && label_font.face != layout->body.face);
    const bool is_aside = mark == '(' || mark == '[';
    if ((mark && strchr(",;)]'", mark)) || line_is_contents(line) ||
        (label_font.style & STYLE_MONO))
        return 0;
    if (!has_stop && g_ascii_islower(*title) && !(is_marked && stands_out) &&
        !(line->spaced && stands_out && place_kind_is_float(place_kind(&ref->place))))
        return 0;
    int weight = (line->starts || (line->spaced && mark == ':') ? 2 : -1) + line->spaced +
                 (is_marked ? 3 : 0) + stands_out;
    const bool is_announced =
        mark == ':' || mark == '|' || (has_stop && (mark & 0x80) && g_ascii_isupper(*title));
    weight += is_announced ? 2 : has_stop || !*title || g_ascii_isupper(*title);
    weight += !sizes_match(line->size, layout->body.size) || label_font.face != layout->body.face;
    weight += line->left - line->column_left > 3 * line->size;
    if (is_aside && !is_marked && !stands_out)
        weight -= strstr(rest, ").") || strstr(rest, "):") ? 0 : 2;
    const bool is_plain = !is_marked && !stands_out && font_equal(label_font, layout->body);
    if (is_plain && mark == '.' && line->left - line->column_left < line->size / 2 &&
        may_finish_sentence(layout, position))
        weight -= 1;
    return layout->is_plain_text && line->starts && (has_stop || is_aside) ? weight + 1 : weight;
}

typedef struct {
    guint line;
    int weight;
    PlaceRef ref;
} CaptionChoice;

static void mark(Layout *layout, const CaptionChoice *choice)
{
    Line *line = layout_line(layout, choice->line);
    line->role =
        place_kind_is_float(place_kind(&choice->ref.place)) ? LINE_CAPTION : LINE_STATEMENT;
    line->place = choice->ref.place;
    line->label = choice->ref.words;
    line->level = 0;
    line->starts = true;
}

/* A picture that was cut from another document may hide that one's caption outside its edge. */
static bool is_hidden_copy(const Layout *layout, const GArray *choices, guint position)
{
    const CaptionChoice *choice = &g_array_index(choices, CaptionChoice, position);
    if (position + 1 == choices->len || !place_equal(&choice->ref.place, &choice[1].ref.place))
        return false;
    const Line *line = layout_line(layout, choice->line);
    const Line *next = layout_line(layout, choice[1].line);
    return !layout->is_plain_text && line->page == next->page &&
           strncmp(line->text, next->text, 30) == 0 && choice[1].weight >= choice->weight - 1;
}

/* A number may rightly stand again: a theorem before its proof, a table that goes on, a supplement
 * that counts from 1. A line is kept where it is sure, or about as weighty as the best. */
void layout_find_captions(Layout *layout)
{
    g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(CaptionChoice));
    g_autoptr(GHashTable) heaviest =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint i = 0; i < layout->lines->len; i++) {
        const Line *line = layout_line(layout, i);
        CaptionChoice choice = {.line = i};
        if (line->role == LINE_VERBATIM || !read_label(line, &choice.ref))
            continue;
        choice.weight = weigh(layout, i, &choice.ref);
        if (choice.weight < ENOUGH)
            continue;
        g_array_append_val(choices, choice);
        const char *key = choice.ref.place.key;
        if (choice.weight > GPOINTER_TO_INT(g_hash_table_lookup(heaviest, key)))
            g_hash_table_insert(heaviest, g_strdup(key), GINT_TO_POINTER(choice.weight));
    }
    for (guint i = 0; i < choices->len; i++) {
        const CaptionChoice *choice = &g_array_index(choices, CaptionChoice, i);
        const int most = GPOINTER_TO_INT(g_hash_table_lookup(heaviest, choice->ref.place.key));
        if (choice->weight >= MIN(SURE, most - 1) && !is_hidden_copy(layout, choices, i))
            mark(layout, choice);
    }
}
