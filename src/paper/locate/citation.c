/* The entry of the bibliography that an author and a year name. */
#include "private.h"

#include "refdesk/place/citation.h"

/* How an entry's authors answer to a citation. */
typedef struct {
    int count;
    int first_at; /* the position among them of the citation's first author, or -1 */
    bool has_second;
} Authors;

static bool is_word(const char *word, size_t length, const char *wanted)
{
    return length == strlen(wanted) && memcmp(word, wanted, length) == 0;
}

static bool is_initials(const char *word, size_t length)
{
    size_t small = 0;
    for (size_t at = 0; at < length; at++)
        small += g_ascii_islower(word[at]) || (word[at] & 0xC0) == 0x80;
    return small == 0 || g_utf8_strlen(word, (gssize)length) == 1;
}

/* The authors end at a digit, a title's quotation mark or the stop after a surname. */
static Authors read_authors(const char *text, const AuthorYear *citation)
{
    Authors authors = {.first_at = -1};
    bool is_named = false; /* the author being read has a name, not initials alone */
    for (const char *at = text;
         *at && !g_ascii_isdigit(*at) && !strchr("(\":", *at) && !g_str_has_prefix(at, "“");) {
        const size_t length = strcspn(at, " ,.;&(:");
        char name[CITATION_NAME_SIZE];
        citation_fold_name(at, length, name);
        const bool is_joint = is_word(at, length, "and") || strchr(",;&", *at);
        if (is_word(at, length, "et")) {
            authors.count += 2;
            break;
        }
        const bool is_name = !is_joint && (!is_initials(at, length) || strlen(name) > 3 ||
                                           (!is_named && g_str_equal(name, citation->first)));
        authors.count += is_name && !is_named;
        is_named = is_name || (is_named && !is_joint);
        if (is_name && authors.first_at < 0 && g_str_equal(name, citation->first))
            authors.first_at = authors.count - 1;
        else if (is_name && g_str_equal(name, citation->second))
            authors.has_second = true;
        if (is_name && at[length] == '.')
            break;
        at += MAX(length, 1);
    }
    return authors;
}

/* 2 for the very year, 1 for "2019a" where "2019" is cited, else 0. */
static int year_fit(const char *text, const char *year)
{
    int fit = 0;
    for (const char *at = text; (at = strstr(at, year)); at++) {
        const char *end = at + strlen(year);
        const bool is_number = g_ascii_isdigit(*end) || (*end == '.' && g_ascii_isdigit(end[1]));
        if ((at == text || !g_ascii_isalnum(at[-1])) && !is_number)
            fit = MAX(fit, g_ascii_islower(*end) ? 1 : 2);
    }
    return fit;
}

static int entry_fit(const char *text, const AuthorYear *citation)
{
    const int year = year_fit(text, citation->year);
    if (year == 0)
        return 0;
    const char *label_end = *text == '[' ? strchr(text, ']') : nullptr;
    text = label_end ? label_end + 1 : text;
    while (*text && !g_unichar_isalpha(g_utf8_get_char(text)))
        text = text_next(text);
    const Authors authors = read_authors(text, citation);
    /* Of "Hall, Ito and Jain (2019)" only the last two are read. */
    if (authors.first_at < 0 || (*citation->second ? !authors.has_second : authors.first_at > 0))
        return 0;
    const bool count_fits =
        citation->has_more ? authors.count > 2 : authors.count == (*citation->second ? 2 : 1);
    return 4 * (authors.first_at == 0) + 2 * count_fits + year;
}

static bool heads_bibliography(const PaperAnchor *anchor)
{
    Place named;
    return place_from_heading(anchor->title, strlen(anchor->title), &named) &&
           g_str_equal(place_number(&named), "references");
}

guint locate_citation(const Paper *paper, const Place *place)
{
    AuthorYear citation;
    if (!citation_of_place(place, &citation))
        return NO_BLOCK;
    guint best = NO_BLOCK;
    int best_fit = 0;
    bool is_tied = false;
    bool in_bibliography = false;
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = anchor_at(paper, i);
        const bool is_entry = place_kind(&anchor->place) == PLACE_REFERENCE;
        if (anchor->level > 0) {
            /* A supplement may list the same work again. */
            if (best_fit > 0)
                break;
            in_bibliography = heads_bibliography(anchor);
        }
        guint end = anchor->block + is_entry;
        if (in_bibliography)
            end = i + 1 < paper->anchors->len ? anchor[1].block : paper->blocks->len;
        for (guint block = anchor->block; block < end; block++) {
            const int fit = entry_fit(paper_block(paper, block)->text, &citation);
            is_tied = fit == best_fit || (is_tied && fit < best_fit);
            best = fit > best_fit ? block : best;
            best_fit = MAX(fit, best_fit);
        }
    }
    return is_tied ? NO_BLOCK : best;
}
