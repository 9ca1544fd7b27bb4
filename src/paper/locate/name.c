/* Sections that are cited by their words. */
#include "private.h"

static bool words_name(const char *words, size_t length, const Place *place)
{
    Place named;
    return place_from_heading(words, length, &named) && place_equal(&named, place);
}

typedef enum { FIT_NONE, FIT_LAST_WORD, FIT_PART, FIT_WHOLE } Fit;

/* "Conclusions and Future Work" answers to both of its parts, "Proposed Method" to its end. */
static Fit heading_fit(const PaperAnchor *anchor, const Place *place)
{
    if (place_equal(&anchor->place, place) ||
        words_name(anchor->title, strlen(anchor->title), place))
        return FIT_WHOLE;
    g_autofree char *lower = g_ascii_strdown(anchor->title, -1);
    g_autoptr(GString) title = g_string_new(lower);
    g_string_replace(title, " and ", ",", 0);
    g_auto(GStrv) parts = g_strsplit_set(title->str, ",:&", -1);
    for (char **part = parts; *part; part++) {
        if (words_name(*part, strlen(*part), place))
            return FIT_PART;
    }
    const char *last = strrchr(lower, ' ');
    return anchor->level == 1 && last && words_name(last, strlen(last), place) ? FIT_LAST_WORD
                                                                               : FIT_NONE;
}

/* The highest heading wins, so that "Results" is the section and not a paragraph in another. */
const PaperAnchor *locate_name(const Paper *paper, const Place *place)
{
    const bool wants_appendix = g_str_equal(place_number(place), "appendix");
    const PaperAnchor *best = nullptr;
    const PaperAnchor *run_in = nullptr;
    Fit best_fit = FIT_NONE;
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = anchor_at(paper, i);
        const PlaceKind kind = place_kind(&anchor->place);
        if (anchor->level == 0 && !run_in && place_equal(&anchor->place, place))
            run_in = anchor;
        if (anchor->level == 0 || kind == PLACE_ABSTRACT)
            continue;
        const Fit fit =
            wants_appendix && kind == PLACE_APPENDIX ? FIT_WHOLE : heading_fit(anchor, place);
        if (fit != FIT_NONE && (!best || anchor->level < best->level ||
                                (anchor->level == best->level && fit > best_fit))) {
            best = anchor;
            best_fit = fit;
        }
    }
    return best ? best : run_in;
}
