/* Lines that could be numbered headings, and how much they look it. */
#include "headings.h"

#include <stdlib.h>

bool heading_is_upper_case(const char *text)
{
    int upper = 0;
    int lower = 0;
    for (; *text; text++) {
        upper += g_ascii_isupper(*text);
        lower += g_ascii_islower(*text);
    }
    return upper >= 4 && upper > 3 * lower;
}

int heading_emphasis(const Layout *layout, Font font, const char *title)
{
    if (font.size * 100 < layout->body.size * 72 || (font.style & STYLE_MONO))
        return 0;
    const bool is_larger =
        font.size > layout->body.size && !sizes_match(font.size, layout->body.size);
    const bool is_strong = (font.style & (STYLE_BOLD | STYLE_CAPS)) || heading_is_upper_case(title);
    return (is_strong ? 3 : font.face != layout->body.face ? 2 : 0) + (is_larger ? 2 : 0);
}

size_t heading_run_in_end(const Layout *layout, const Line *line, size_t title, Font font)
{
    if (font.face == layout->body.face && font.style == layout->body.style)
        return 0;
    for (guint i = 0; i < line->spans; i++) {
        const FontSpan *span = layout_span(layout, line->first_span + i);
        if (span->offset <= title ||
            (span->font.face == font.face && span->font.style == font.style))
            continue;
        const char *before = line->text + span->offset - 1;
        before -= before > line->text && g_ascii_isspace(*before);
        const bool is_body = span->font.face == layout->body.face && !span->font.style;
        const bool is_statement = (font.style & STYLE_BOLD) && span->font.style == STYLE_ITALIC;
        const bool after_stop = strchr(".:?", *before) && (is_body || is_statement || line->full);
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
        heading->parts[heading->depth++] = (int)strtol(digits, nullptr, 10);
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
        heading->parts[heading->depth++] = (int)strtol(place_number(&ref.place), nullptr, 10);
        *at += length;
        if (strchr("-.", **at) && **at && g_ascii_isupper((*at)[1]) && !g_ascii_isalpha((*at)[2])) {
            heading->parts[heading->depth++] = (*at)[1] - 'A' + 1;
            *at += 2;
        }
    } else if (heading->numeral == NUMERAL_LETTER) {
        if (!g_ascii_isupper(*text))
            return false;
        heading->parts[heading->depth++] = *(*at)++ - 'A' + 1;
        if (text[1] == '-' && g_ascii_isupper(text[2]) && !g_ascii_isalpha(text[3])) {
            heading->parts[heading->depth++] = text[2] - 'A' + 1;
            *at += 2;
        }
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
    heading->has_stop = has_stop;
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
        return HEADING_CERTAIN;
    const size_t run_in = heading_run_in_end(layout, line, offset, heading->font);
    /* A title may start with a name in some other font, so a bold number speaks for it. */
    const Font number_font = layout_span(layout, line->first_span)->font;
    if ((number_font.style & STYLE_BOLD) && line->role == LINE_TEXT && !strchr(title, '\t') &&
        heading->font.face != layout->body.face &&
        sizes_match(number_font.size, heading->font.size))
        heading->font = number_font;
    const char *words = line->text + offset;
    const int strength = heading_emphasis(layout, heading->font, words);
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

void heading_add_candidates(const Layout *layout, const Numbered *site, GArray *candidates)
{
    const Line *line = layout_line(layout, site->line);
    if (*line->place.key || (line->role > LINE_LOOSE && line->role != LINE_HEADING))
        return;
    for (Numeral numeral = NUMERAL_ARABIC; numeral <= NUMERAL_S; numeral++) {
        Numbered heading = *site;
        heading.numeral = numeral;
        if (read_label(line, &heading) && (heading.weight = weigh(layout, line, &heading)) > 0)
            g_array_append_val(candidates, heading);
    }
}
