/* Sections that go by a name. Most names are ordinary words too, so their company decides. */
#include "private.h"

#define JOINTS ",|;|/|+|&|and|or|vs|vs.|versus|→"
#define PARTS "section|sections|paragraph|paragraphs|subsection"

constexpr size_t QUOTE_LIMIT = 160;

static size_t add_name(Scan *scan, TextRange name, TextRange words)
{
    PlaceRef ref = {.words = words, .whole = true};
    if (place_from_heading(scan->text + name.start, name.end - name.start, &ref.place))
        g_array_append_val(scan->refs, ref);
    return words.end;
}

static bool is_capitalised(const Scan *scan, size_t at)
{
    return g_ascii_isupper(scan_byte(scan, at));
}

/* True for the first word of a longer title, as in "Discussion Forums". */
static bool title_goes_on(const Scan *scan, size_t end)
{
    const size_t next = scan_skip_spaces(scan, end);
    PlaceRef ref;
    if (scan_byte(scan, end) == '-' && g_ascii_isalpha(scan_byte(scan, end + 1)))
        return true;
    return is_capitalised(scan, next) && !scan_precedes(scan, next, PARTS "|line|lines") &&
           !locator_read(scan->text + next, scan->length - next, &ref);
}

static bool is_quoted(const Scan *scan, size_t at)
{
    for (size_t back = at; back > 0 && at - back < QUOTE_LIMIT; back--) {
        size_t before = back;
        if (scan_take_back(scan, &before, "”|;"))
            return false;
        if (scan_take_back(scan, &before, OPENING_QUOTES))
            return before == 0 || strchr(" (", scan->text[before - 1]);
    }
    return false;
}

/* True for the words that follow a section's number and only repeat its title. */
static bool is_title_of_last(const Scan *scan, size_t at)
{
    const PlaceRef *last = scan_last(scan);
    const PlaceKind kind = last ? place_kind(&last->place) : PLACE_KINDS;
    if (!last || (kind != PLACE_SECTION && kind != PLACE_APPENDIX) ||
        at - last->words.end > QUOTE_LIMIT)
        return false;
    size_t gap = scan_skip_spaces(scan, last->words.end);
    if (scan_take(scan, &gap, "("))
        return !memchr(scan->text + gap, ')', at - gap) && !scan_precedes(scan, gap, "and|also");
    if (scan_take(scan, &gap, ","))
        return last->words.start == 0 && scan_skip_spaces(scan, gap) == at &&
               is_capitalised(scan, at);
    if (scan_precedes(scan, gap, JOINTS))
        return false;
    return !memchr(scan->text + gap, ';', at - gap) && !memchr(scan->text + gap, ',', at - gap);
}

static bool ends_phrase(const Scan *scan, size_t end)
{
    return !g_ascii_isalpha(scan_byte(scan, scan_skip_spaces(scan, end))) ||
           scan_precedes(scan, end, JOINTS "|" PARTS);
}

static bool is_named_in_label(const Scan *scan, TextRange name, bool is_plain_name)
{
    if (is_quoted(scan, name.start) || (title_goes_on(scan, name.end) && !is_plain_name))
        return false;
    if (scan_precedes(scan, name.start, "abstract"))
        return true;
    if (is_title_of_last(scan, name.start) || scan_precedes(scan, name.end, "of|to|for|on"))
        return false;
    if (scan_skip_spaces(scan, 0) == name.start)
        return is_capitalised(scan, name.start) || ends_phrase(scan, name.end);
    if (is_capitalised(scan, name.start))
        return scan_follows(scan, name.start, JOINTS "|(|.|:|the|in|of|also|to|with|online");
    const PlaceRef *last = scan_last(scan);
    const bool among_names = last && place_kind(&last->place) != PLACE_SECTION &&
                             place_is_section(&last->place) && name.start - last->words.end < 8;
    if (!is_plain_name && !among_names && !scan_precedes(scan, name.end, "section|sections"))
        return false;
    return scan_follows(scan, name.start, JOINTS "|the|in|of") && ends_phrase(scan, name.end);
}

/* Tells "the abstract overstates" from "the abstract model". */
static bool abstract_is_noun(const Scan *scan, size_t end)
{
    const size_t next = scan_skip_spaces(scan, end);
    const size_t next_end = scan_word_end(scan, next);
    if (ends_phrase(scan, end) ||
        scan_precedes(scan, next,
                      "is|was|has|and|but|to|as|in|at|of|for|with|that|which|should|must|could|"
                      "would|can|cannot|may|will|also|itself|alone|only|never|still|then|claim|"
                      "said|did|do|mentions"))
        return true;
    if (scan_follows(scan, next_end,
                     "concepts|models|features|objects|rules|spaces|terms|ideas|goals|tasks|"
                     "nodes|graphs|results|structures|symbols|types|classes|domains|levels"))
        return false;
    const char *ending = scan->text + next_end - 3;
    if (next_end - next < 4 || !memcmp(ending, "ons", 3) || !memcmp(ending, "ics", 3))
        return false;
    return (ending[2] == 's' && !strchr("siu", ending[1])) || !memcmp(ending + 1, "ed", 2) ||
           !memcmp(ending + 1, "ly", 2);
}

static bool is_named_in_prose(const Scan *scan, TextRange name, bool is_plain_name)
{
    const bool capitalised = is_capitalised(scan, name.start);
    const bool says_section = scan_precedes(scan, name.end, "section");
    if ((!is_plain_name && !capitalised && !says_section) || title_goes_on(scan, name.end))
        return false;
    const bool has_article = scan_follows(scan, name.start, "the|its|paper's|paper’s|own");
    if (says_section)
        return has_article || capitalised;
    const PlaceRef *last = scan_last(scan);
    const bool in_list = last && name.start - last->words.end < sizeof ", and the " &&
                         place_is_section(&last->place) &&
                         scan_follows(scan, name.start, ",|/|and|or|and the");
    if (scan_precedes(scan, name.start, "abstract"))
        return (has_article || in_list ||
                (capitalised && scan_follows(scan, name.start, "(|in"))) &&
               abstract_is_noun(scan, name.end);
    if (scan_precedes(scan, name.end, "of|that|about|drawn"))
        return false;
    if (in_list)
        return capitalised || place_kind(&last->place) != PLACE_SECTION;
    if (capitalised)
        return has_article || scan_follows(scan, name.start, "in|see|(");
    if (scan_precedes(scan, name.start, "introduction"))
        return has_article;
    return scan_follows(scan, name.start, "in the") && !scan_precedes(scan, name.end, "for|on");
}

size_t names_read(Scan *scan, size_t at)
{
    /* These are seldom anything but a section. */
    const bool is_plain_name =
        scan_precedes(scan, at, "abstract|introduction|conclusion|conclusions");
    const bool in_prose = scan->mode == LOCATOR_PROSE;
    TextRange name = {at, at};
    if (!scan_take(scan, &name.end, NAMES))
        return at;
    const bool is_named = in_prose ? is_named_in_prose(scan, name, is_plain_name)
                                   : is_named_in_label(scan, name, is_plain_name);
    return is_named ? add_name(scan, name, name) : at;
}

size_t names_read_quoted(Scan *scan, size_t start, size_t at)
{
    TextRange name = {at, at};
    if (!scan_take(scan, &name.start, OPENING_QUOTES) || !is_capitalised(scan, name.start))
        return at;
    for (name.end = name.start; name.end < MIN(at + QUOTE_LIMIT, scan->length); name.end++) {
        size_t end = name.end;
        if (scan_take(scan, &end, "\"|”|’|''|'") && !g_ascii_isalpha(scan_byte(scan, end)))
            return add_name(scan, name, (TextRange){start, end});
    }
    return at;
}

void names_read_fallback(Scan *scan)
{
    TextRange name = {0, 0};
    if (scan_take(scan, &name.end,
                  "appendix|appendices|supplementary materials|supplementary material|"
                  "supplemental material|supplementary information|supplement") &&
        ends_phrase(scan, name.end))
        add_name(scan, name, name);
}
