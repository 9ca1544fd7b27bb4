/* Lines that look like headings. sequence.c decides among the numbered ones. */
#include "layout.h"

#include <stdlib.h>

enum { HEADING_WORDS = 14, HEADING_BYTES = 200, ABSTRACT_PAGES = 3, SPILL_LINES = 2 };

static bool is_upper_case(const char *text)
{
    int upper = 0;
    int lower = 0;
    for (; *text; text++) {
        upper += g_ascii_isupper(*text);
        lower += g_ascii_islower(*text);
    }
    return upper >= 4 && upper > 3 * lower;
}

/* How far a font is from the body's, in the ways that headings are. */
static int emphasis(const Layout *layout, Font font, const char *title)
{
    if (font.size * 100 < layout->body.size * 72 || (font.style & STYLE_MONO))
        return 0;
    const bool is_larger =
        font.size > layout->body.size && !sizes_match(font.size, layout->body.size);
    const bool is_strong = (font.style & (STYLE_BOLD | STYLE_CAPS)) || is_upper_case(title);
    return (is_strong ? 3 : font.face != layout->body.face ? 2 : 0) + (is_larger ? 2 : 0);
}

/* Where a heading that runs into its paragraph ends, or 0. */
static size_t run_in_end(const Layout *layout, const Line *line, size_t title, Font font)
{
    if (font.face == layout->body.face && font.style == layout->body.style)
        return 0;
    for (guint i = 0; i < line->spans; i++) {
        const Span *span = layout_span(layout, line->first_span + i);
        if (span->offset <= title ||
            (span->font.face == font.face && span->font.style == font.style))
            continue;
        const char *before = line->text + span->offset - 1;
        before -= before > line->text && g_ascii_isspace(*before);
        const bool is_body = span->font.face == layout->body.face && !span->font.style;
        const bool after_stop = strchr(".:?", *before) && (is_body || line->full);
        if (after_stop || (is_body && count_words(span->text) > 0))
            return span->offset;
    }
    return 0;
}

static bool read_parts(const char **at, Numbered *heading)
{
    while (heading->depth < HEADING_DEPTH) {
        const char *digits = *at + (heading->depth > 0 && **at == '.');
        const size_t count = strspn(digits, "0123456789");
        if (count == 0 || count > 2)
            break;
        heading->parts[heading->depth++] = (int)strtol(digits, NULL, 10);
        *at = digits + count;
    }
    return heading->depth > 0;
}

/* Reads the first part as one kind of numeral, then any dotted parts. */
static bool read_numeral(const char **at, Numbered *heading)
{
    const char *text = *at;
    PlaceRef ref;
    if (heading->numeral == NUMERAL_ROMAN) {
        const size_t length = strspn(text, "IVX");
        if (!locator_read_number(text, length, PLACE_TABLE, &ref) || !ref.roman)
            return false;
        heading->parts[heading->depth++] = (int)strtol(place_number(&ref.place), NULL, 10);
        *at += length;
        if (strchr("-.", **at) && **at && g_ascii_isupper((*at)[1]) && !g_ascii_isalpha((*at)[2])) {
            heading->parts[heading->depth++] = (*at)[1] - 'A' + 1;
            *at += 2;
        }
    } else if (heading->numeral == NUMERAL_LETTER) {
        if (!g_ascii_isupper(*text))
            return false;
        heading->parts[heading->depth++] = *(*at)++ - 'A' + 1;
    } else if (heading->numeral == NUMERAL_S) {
        if (*text != 'S')
            return false;
        *at += text[1] == '.' ? 2 : 1;
    }
    return read_parts(at, heading);
}

static bool read_label(const Line *line, Numbered *heading)
{
    const char *at = line->text;
    heading->says_appendix = g_ascii_strncasecmp(at, "appendix ", strlen("appendix ")) == 0;
    if (heading->says_appendix)
        at += strlen("appendix ");
    else if (g_str_has_prefix(at, "§"))
        at += strlen("§") + (at[strlen("§")] == ' ');
    if (!read_numeral(&at, heading))
        return false;
    heading->label.end = (size_t)(at - line->text);
    heading->is_item = *at == ')';
    const bool has_stop =
        *at &&
        strchr(heading->numeral == NUMERAL_ARABIC && !heading->says_appendix ? ".)" : ".):", *at);
    if (!at[has_stop])
        return heading->says_appendix;
    return g_ascii_isspace(at[has_stop]) ||
           (has_stop && g_ascii_isupper(at[1]) && g_ascii_isalpha(at[2])) ||
           (heading->says_appendix && paper_skip_separator(at) > at);
}

/* "A. Smith, B. Jones" is not appendix A. */
static bool lists_people(const char *text)
{
    for (const char *at = text; (at = strstr(at, ", ")); at++) {
        if (g_ascii_isupper(at[2]) && at[3] == '.')
            return true;
    }
    return false;
}

static int weigh(const Layout *layout, const Line *line, Numbered *heading)
{
    const char *title = paper_skip_separator(line->text + heading->label.end + heading->is_item);
    const size_t offset = *title ? (size_t)(title - line->text) : 0;
    heading->font = line_font(layout, line, offset);
    if (line->role == LINE_HEADING)
        return 8;
    const size_t run_in = run_in_end(layout, line, offset, heading->font);
    const char *words = line->text + offset;
    const int strength = emphasis(layout, heading->font, words);
    const bool is_formula = count_words(words) == 0 && strength < 3;
    if (is_formula || lists_people(words) || line_is_contents(line) ||
        (strchr(words, '\t') && !run_in && !(line->full && strength > 2)) ||
        (g_ascii_islower(*words) && strength < 3) ||
        heading->font.size * 100 < layout->body.size * 72)
        return 0;
    if (strength == 0) {
        /* In the body's font, only a short line standing apart will do. */
        const bool is_apart = line->starts && line->words <= HEADING_WORDS &&
                              !line_ends_sentence(line) && (layout->is_plain_text || !line->full);
        const bool is_telling = heading->depth > 1 || heading->numeral == NUMERAL_ROMAN ||
                                heading->says_appendix || layout->is_plain_text;
        return is_apart && is_telling && (line->spaced || layout->is_plain_text) ? 2 + line->spaced
                                                                                 : 0;
    }
    if (!line->starts && strength < 3 && !(heading->is_item && run_in))
        return 0;
    return strength + line->spaced + (line->starts ? 1 : -2) +
           (run_in && heading->depth == 1 ? -2 : 0);
}

static bool is_one_of(const Place *place, const char *const *names)
{
    return g_strv_contains(names, place_number(place));
}

static bool ends_main_text(const Place *place)
{
    return is_one_of(
        place, (const char *const[]){"references", "appendix", "supplementary-material", NULL});
}

static bool is_usual_name(const Place *place)
{
    return ends_main_text(place) ||
           is_one_of(place, (const char *const[]){"introduction", "conclusion", "acknowledgments",
                                                  "discussion", "contents", NULL});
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
    const int strength = emphasis(layout, font, line->text);
    if (is_usual_name(place))
        return strength > 0 || (line->spaced && !line_ends_sentence(line)) ||
               (layout->is_plain_text && !line_ends_sentence(line));
    return !in_front && strength >= 3 && line->spaced && !line_ends_sentence(line) &&
           font.size * 100 > layout->body.size * 85 && (!line->full || strength > 3) &&
           !run_in_end(layout, line, 0, font) && is_followed_by_prose(layout, position);
}

/* Makes a line of the text from `offset` on, after the one at `position`. */
static Line split_line(Layout *layout, Line *line, size_t offset)
{
    Line rest = *line;
    rest.text += offset;
    rest.role = LINE_TEXT;
    rest.place = (Place){{0}};
    rest.level = 0;
    rest.starts = true;
    rest.spans = 1;
    rest.first_span = layout->spans->len;
    const Span span = {layout->body, line->left, line->right, line->base, rest.text, 0};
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

static void add_candidates(const Layout *layout, guint position, bool after_end, GArray *candidates)
{
    const Line *line = layout_line(layout, position);
    if (*line->place.key || (line->role > LINE_LOOSE && line->role != LINE_HEADING))
        return;
    for (Numeral numeral = NUMERAL_ARABIC; numeral <= NUMERAL_S; numeral++) {
        Numbered heading = {.line = position, .numeral = numeral, .after_end = after_end};
        if (read_label(line, &heading) && (heading.weight = weigh(layout, line, &heading)) > 0)
            g_array_append_val(candidates, heading);
    }
}

/* A long heading goes on in its own font, and "APPENDIX A" has its title below. */
static bool continues_heading(const Layout *layout, const Line *last, const Line *line, Font font)
{
    const bool lacks_title = *last->place.key && last->label.end > 0 &&
                             !*paper_skip_separator(last->text + last->label.end);
    if (line->role > LINE_LOOSE || layout->is_plain_text || line->page != last->page ||
        line->base <= last->base ||
        line->base - last->base > MAX(layout->leading * 3 / 2, last->size * 2))
        return false;
    const Font next = line_font(layout, line, 0);
    if (font.face == layout->body.face && font.size <= layout->body.size)
        return is_upper_case(last->text) && is_upper_case(line->text);
    return lacks_title ? emphasis(layout, next, line->text) >= 3
                       : font_equal(font, next) && !line_ends_sentence(last);
}

/* Gives each heading exactly its own words: no paragraph runs in, and no line is left out. */
static void trim_headings(Layout *layout)
{
    GArray *lines = g_array_sized_new(FALSE, FALSE, sizeof(Line), layout->lines->len);
    Font font = layout->body;
    int spill = 0;
    for (guint i = 0; i < layout->lines->len; i++) {
        Line *line = layout_line(layout, i);
        const bool is_abstract = *line->place.key && place_kind(&line->place) == PLACE_ABSTRACT;
        size_t title = 0;
        if (line->role == LINE_HEADING) {
            title = (size_t)(paper_skip_separator(line->text + line->label.end) - line->text);
            font = line_font(layout, line, line->text[title] ? title : 0);
            spill = is_abstract ? 0 : SPILL_LINES;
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
                               ? run_in_end(layout, line, title, font)
                               : 0;
        if (end == 0 || !line->text[end]) {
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

void layout_find_headings(Layout *layout)
{
    const guint front_end = find_abstract(layout);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Numbered));
    bool after_end = false;
    for (guint i = 0; i < layout->lines->len; i++) {
        Place place;
        after_end |= is_named_heading(layout, i, true, &place) && ends_main_text(&place) &&
                     i > layout->lines->len / 8;
        add_candidates(layout, i, after_end, candidates);
    }
    layout_number_headings(layout, candidates);
    find_title(layout, front_end);
    trim_headings(layout);
    bool is_numbered = false;
    for (guint i = 0; i < layout->lines->len; i++) {
        Line *line = layout_line(layout, i);
        Place place;
        is_numbered |= *line->place.key && place_kind(&line->place) == PLACE_SECTION;
        if (*line->place.key || !line->starts ||
            !is_named_heading(layout, i, i <= front_end, &place))
            continue;
        line->role = LINE_HEADING;
        line->place = place;
        if (line->level == 0)
            line->level = is_numbered && !is_usual_name(&place) ? 3 : 1;
    }
}
