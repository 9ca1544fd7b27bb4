/* "Not found in the paper" is said only where the paper was read well enough to know. */
#include "private.h"

/* Appendices, the supplement and the main text each number on their own. */
static bool is_in_series(const Place *a, const Place *b)
{
    const char first = *place_number(a);
    const char second = *place_number(b);
    return place_kind(a) == place_kind(b) &&
           (first == second || (g_ascii_isdigit(first) && g_ascii_isdigit(second)));
}

/* True where the paper has "(9)" and "(11)" for "(10)": the fault is then in its reading. */
static bool is_skipped(const Paper *paper, const Place *place)
{
    const char *number = place_number(place);
    size_t stem = strlen(number);
    while (stem > 0 && g_ascii_isdigit(number[stem - 1]))
        stem--;
    if (!number[stem])
        return false;
    Place next = *place;
    const size_t at = (size_t)(number - place->key) + stem;
    g_snprintf(next.key + at, sizeof next.key - at, "%" G_GINT64_FORMAT,
               MIN(g_ascii_strtoll(number + stem, nullptr, 10), G_MAXINT) + 1);
    return paper_locate(paper, &next).found;
}

static bool has_series(const Paper *paper, const Place *place)
{
    for (guint i = 0; i < paper->anchors->len; i++) {
        if (is_in_series(&g_array_index(paper->anchors, PaperAnchor, i).place, place))
            return true;
    }
    return false;
}

static bool lacks_appendix(const Paper *paper, const Place *place)
{
    const Place appendix = place_make(PLACE_NAME, "appendix");
    const bool is_lettered = g_ascii_isupper(*place_number(place));
    return (is_lettered || place_kind(place) == PLACE_APPENDIX || place_equal(place, &appendix)) &&
           !paper_locate(paper, &appendix).found && !has_series(paper, place);
}

Finding finding_of_words(const Paper *paper)
{
    return paper_why_unread(paper) ? FINDING_UNREAD : FINDING_UNFOUND;
}

Finding finding_of_place(const Concordance *concordance, const Place *place)
{
    const Paper *paper = concordance->paper;
    const PlaceKind kind = place_kind(place);
    if (paper_lacks_supplement(paper, place) || lacks_appendix(paper, place))
        return FINDING_NOT_ATTACHED;
    /* Referees name parts in their own words, and count what the paper does not number. */
    if (kind == PLACE_NAME || kind == PLACE_ABSTRACT)
        return FINDING_EXCUSED;
    if (kind == PLACE_PAGE)
        return paper->pages ? FINDING_UNFOUND : FINDING_UNCHECKED;
    const bool may_be_counted = kind == PLACE_SECTION || kind == PLACE_FOOTNOTE ||
                                kind == PLACE_REFERENCE || kind == PLACE_QUESTION ||
                                kind == PLACE_CLAIM || kind == PLACE_PROBLEM;
    if (may_be_counted && !has_series(paper, place))
        return FINDING_UNCHECKED;
    Place whole = *place;
    if (!place_kind_is_float(kind) || !place_parent(place, &whole))
        whole = *place;
    /* Statements of several kinds may share one count. */
    if (g_hash_table_contains(concordance->named, whole.key) ||
        g_hash_table_contains(concordance->named, place->key) ||
        (!place_kind_is_statement(kind) && is_skipped(paper, &whole)))
        return FINDING_UNREAD;
    return finding_of_words(paper);
}

Finding finding_of_line(const Paper *paper, int number)
{
    int last = 0;
    for (guint i = 0; i < paper->lines->len; i++)
        last = MAX(last, g_array_index(paper->lines, PaperLine, i).number);
    return last > 0 && number > last ? finding_of_words(paper) : FINDING_UNCHECKED;
}

const char *finding_words(Finding finding)
{
    static const char *const words[] = {
        [FINDING_REWORDED] = "worded differently in the paper",
        [FINDING_UNFOUND] = "not found in the paper",
        [FINDING_UNREAD] = "perhaps in a part of the paper that could not be read",
        [FINDING_NOT_ATTACHED] = "in a supplement or appendix that this file lacks",
        [FINDING_OTHER_VERSION] = "not in this file, which is another version of the paper",
    };
    return words[finding];
}
