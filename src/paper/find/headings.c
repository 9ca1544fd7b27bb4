/* Finds the title, the abstract and the headings, with or without numbers. */
#include "headings.h"

#include "supplement.h"

constexpr size_t HEADING_BYTES = 200;
constexpr int ABSTRACT_PAGES = 3;
constexpr int SPILL_LINES = 2;
/* A display counts as so many words, since a section may hold little else. */
constexpr int FORMULA_WORDS = 6;

static bool is_one_of(const Place *place, const char *const *names)
{
    return g_strv_contains(names, place_number(place));
}

static bool ends_main_text(const Place *place)
{
    return is_one_of(
        place, (const char *const[]){"references", "appendix", "supplementary-material", nullptr});
}

static bool is_usual_name(const Place *place)
{
    return ends_main_text(place) ||
           is_one_of(place, (const char *const[]){"introduction", "conclusion", "acknowledgments",
                                                  "discussion", "contents", nullptr});
}

/* These head the columns of tables too, so they must have prose after them. */
static bool is_common_name(const Place *place)
{
    return is_one_of(place,
                     (const char *const[]){"background", "related-work", "methods", "results",
                                           "results-and-discussion", "experiments", "limitations",
                                           "future-work", "summary", nullptr});
}

static bool is_followed_by_prose(const Layout *layout, guint position)
{
    for (guint i = position + 1; i <= position + 1 + SPILL_LINES && i < layout->lines->len; i++) {
        const Line *line = layout_line(layout, i);
        if (line->role != LINE_TEXT && line->role != LINE_HEADING && line->role != LINE_STATEMENT)
            return false;
        if (line->words > 3 && (line->full || layout->is_plain_text) &&
            sizes_match(line->size, layout->body.size))
            return true;
    }
    return false;
}

static bool is_named_heading(const Layout *layout, guint position, bool in_front, Place *place)
{
    const Line *line = layout_line(layout, position);
    if (line->role == LINE_HEADING)
        return place_from_heading(line->text, strlen(line->text), place);
    if (line->role != LINE_TEXT || !line->starts || !g_ascii_isupper(*line->text) ||
        line->words == 0 || line->words > HEADING_WORDS || strchr(line->text, '\t') ||
        strlen(line->text) > HEADING_BYTES || line_is_contents(line) ||
        !place_from_heading(line->text, strlen(line->text), place))
        return false;
    const Font font = line_font(layout, line, 0);
    const int strength = heading_emphasis(layout, font, line->text);
    if (is_usual_name(place))
        return strength > 0 || (line->spaced && !line_ends_sentence(line)) ||
               (layout->is_plain_text && !line_ends_sentence(line));
    return !in_front && strength >= (is_common_name(place) ? 2 : 3) && line->spaced &&
           !line_ends_sentence(line) && font.size * 100 > layout->body.size * 85 &&
           (!line->full || strength > 3) && !heading_run_in_end(layout, line, 0, font) &&
           is_followed_by_prose(layout, position);
}

/* Letters have no sections, but start a paragraph "Conclusions.—" in another font. */
static bool is_run_in_name(const Layout *layout, const Line *line, Place *place)
{
    if (line->role != LINE_TEXT || !line->starts || !g_ascii_isupper(*line->text))
        return false;
    const size_t end = heading_run_in_end(layout, line, 0, line_font(layout, line, 0));
    return end > 0 &&
           (paper_skip_separator(line->text + end) > line->text + end ||
            !g_ascii_islower(line->text[end])) &&
           place_from_heading(line->text, end, place) &&
           (is_usual_name(place) || is_common_name(place));
}

/* Cuts the line at `offset`, and returns the rest as a line. */
static Line split_line(Layout *layout, Line *line, size_t offset)
{
    Line rest = *line;
    rest.text = paper_skip_separator(line->text + offset);
    rest.role = LINE_TEXT;
    rest.place = (Place){{0}};
    rest.level = 0;
    rest.starts = true;
    rest.spans = 1;
    rest.first_span = layout->spans->len;
    const FontSpan span = {.font = layout->body,
                           .left = line->left,
                           .right = line->right,
                           .base = line->base,
                           .text = rest.text};
    g_array_append_val(layout->spans, span);
    line->text = g_string_chunk_insert_len(layout->strings, line->text, (gssize)offset);
    return rest;
}

/* The length of "Abstract" or "A B S T R A C T" where it heads the abstract, else 0. */
static size_t abstract_label(const Line *line)
{
    const char *at = line->text;
    for (const char *letter = "abstract"; *letter; letter++) {
        at += *at == ' ';
        if (g_ascii_tolower(*at++) != *letter)
            return 0;
    }
    const char *rest = paper_skip_separator(at);
    const bool is_label = !*rest || rest > at + 1 || (rest > at && !g_ascii_islower(*rest));
    return *line->text == 'A' || !*rest ? (is_label ? (size_t)(at - line->text) : 0) : 0;
}

/* Returns the position of the first line after the title and the authors. */
static guint find_abstract(Layout *layout)
{
    for (guint i = 0; i < layout->lines->len && layout_line(layout, i)->page <= ABSTRACT_PAGES;
         i++) {
        Line *line = layout_line(layout, i);
        const size_t label_end = line->role == LINE_VERBATIM ? 0 : abstract_label(line);
        if (label_end > 0 && !line_is_contents(line)) {
            line->role = LINE_HEADING;
            line->starts = true;
            line->level = 1;
            line->place = place_make(PLACE_ABSTRACT, "");
            line->label.end = label_end;
            return i;
        }
    }
    for (guint i = 0; i + 2 < layout->lines->len; i++) {
        const Line *line = layout_line(layout, i);
        if (line->page > 1 || (line->words > 5 && !line[1].starts && !line[2].starts))
            return i;
    }
    return 0;
}

/* The title is the largest text before the abstract. It is a heading, but no place. */
static void find_title(Layout *layout, guint front_end)
{
    int size = layout->body.size * 11 / 10;
    guint first = front_end;
    for (guint i = 0; i < front_end; i++) {
        const Line *line = layout_line(layout, i);
        if (line->size > size && line->words > 1 && line->role <= LINE_LOOSE) {
            size = line->size;
            first = i;
        }
    }
    for (guint i = first; i < front_end && sizes_match(layout_line(layout, i)->size, size) &&
                          !*layout_line(layout, i)->place.key;
         i++) {
        layout_line(layout, i)->role = LINE_TITLE;
        layout_line(layout, i)->starts = i == first;
    }
}

/* A long heading goes on in its own font, and "APPENDIX A" has its title below. */
static bool continues_heading(const Layout *layout, const Line *last, const Line *line, Font font)
{
    const bool lacks_title = *last->place.key && last->label.end > 0 &&
                             !*paper_skip_separator(last->text + last->label.end);
    if (line->role > LINE_LOOSE || line_has_place(last, PLACE_ABSTRACT) || layout->is_plain_text ||
        line->page != last->page || line->base <= last->base ||
        line->base - last->base > MAX(layout->leading * 3 / 2, last->size * 2))
        return false;
    const Font next = line_font(layout, line, 0);
    const bool is_wide =
        5 * (last->right - last->left) > 3 * (last->column_right - last->column_left);
    if (font.face == layout->body.face && font.size <= layout->body.size)
        return heading_is_upper_case(last->text) && heading_is_upper_case(line->text);
    return lacks_title ? heading_emphasis(layout, next, line->text) >= 3
                       : font_equal(font, next) && !line_ends_sentence(last) && is_wide;
}

/* Gives each heading exactly its own words: no paragraph runs in, and no line is left out. */
static void trim_headings(Layout *layout)
{
    GArray *lines = g_array_sized_new(FALSE, FALSE, sizeof(Line), layout->lines->len);
    Font font = layout->body;
    int spill = 0;
    for (guint i = 0; i < layout->lines->len; i++) {
        Line *line = layout_line(layout, i);
        const bool is_abstract = line_has_place(line, PLACE_ABSTRACT);
        size_t title = 0;
        if (line->role == LINE_HEADING) {
            title = (size_t)(paper_skip_separator(line->text + line->label.end) - line->text);
            font = line_font(layout, line, line->text[title] ? title : 0);
            spill = SPILL_LINES;
        } else if (spill > 0 && continues_heading(layout, line - 1, line, font)) {
            line->role = LINE_HEADING;
            line->starts = false;
            spill--;
        } else {
            line->starts |= i > 0 && line[-1].role == LINE_HEADING && !line[-1].full;
            spill = 0;
        }
        const size_t end = is_abstract ? title
                           : line->role == LINE_HEADING && !layout->is_plain_text
                               ? heading_run_in_end(layout, line, title, font)
                               : 0;
        if (end == 0 || !*paper_skip_separator(line->text + end)) {
            g_array_append_val(lines, *line);
            continue;
        }
        const Line rest = split_line(layout, line, end);
        if (is_abstract)
            line->text =
                g_string_chunk_insert_len(layout->strings, line->text, (gssize)line->label.end);
        g_array_append_val(lines, *line);
        g_array_append_val(lines, rest);
        spill = 0;
    }
    g_array_unref(layout->lines);
    layout->lines = lines;
}

/* Among numbered sections, a heading without a number is a minor one. */
static void find_names(Layout *layout, guint front_end)
{
    bool is_numbered = false;
    for (guint i = 0; i < layout->lines->len; i++) {
        Line *line = layout_line(layout, i);
        Place place;
        is_numbered |= line_has_place(line, PLACE_SECTION);
        const bool is_spill = i > 0 && line[-1].role == LINE_HEADING &&
                              continues_heading(layout, line - 1, line,
                                                line_font(layout, line - 1, line[-1].label.end));
        if (*line->place.key || is_spill)
            continue;
        const bool is_own_line = is_named_heading(layout, i, i <= front_end, &place);
        if (!is_own_line && (i <= front_end || !is_run_in_name(layout, line, &place)))
            continue;
        line->role = LINE_HEADING;
        line->place = place;
        if (line->level == 0)
            line->level = is_numbered && !(is_own_line && is_usual_name(&place)) ? 3 : 1;
    }
}

/* The title of a supplement is often the paper's own with a few words added, on several lines. */
static bool heads_supplement(const Layout *layout, guint position)
{
    const Line *line = layout_line(layout, position);
    if ((line->role > LINE_LOOSE && line->role != LINE_HEADING) || *line->place.key ||
        position <= layout->lines->len / 16 || line_is_contents(line) ||
        g_ascii_isdigit(*line->text) || !supplement_is_title(line->text))
        return false;
    const Font font = line_font(layout, line, 0);
    if (layout->is_plain_text)
        return line->role == LINE_HEADING || (line->starts && !line_ends_sentence(line));
    return heading_emphasis(layout, font, line->text) >= 2 &&
           (font.size > layout->body.size || !heading_run_in_end(layout, line, 0, font)) &&
           (font.size > layout->body.size || !(font.style & STYLE_ITALIC));
}

void layout_find_headings(Layout *layout)
{
    const guint front_end = find_abstract(layout);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Numbered));
    for (Numbered site = {0}; site.line < layout->lines->len; site.line++) {
        Line *line = layout_line(layout, site.line);
        Place place;
        if (heads_supplement(layout, site.line)) {
            site.in_supplement = site.after_end = true;
            line->role = LINE_HEADING;
            line->place = place_make(PLACE_NAME, "supplementary-material");
            line->level = 1;
            line->starts = true;
        }
        site.after_end |= is_named_heading(layout, site.line, true, &place) &&
                          ends_main_text(&place) && site.line > layout->lines->len / 8;
        heading_add_candidates(layout, &site, candidates);
        if (line->role != LINE_LOOSE && sizes_match(line->size, layout->body.size))
            site.prose += MAX(line->words, line->role == LINE_FORMULA ? FORMULA_WORDS : 0);
    }
    layout_number_headings(layout, candidates);
    find_title(layout, front_end);
    find_names(layout, front_end);
    trim_headings(layout);
    heading_find_run_ins(layout, front_end);
}
