#include "refdesk/paper/locate.h"

#include <stdlib.h>
#include <string.h>

static const PaperAnchor *anchor_at(const Paper *paper, guint position)
{
    return &g_array_index(paper->anchors, PaperAnchor, position);
}

/* Referees write "A3" for the paper's "A.3", and the other way round. */
static bool is_same_number(const char *a, const char *b)
{
    for (char last = '\0'; *a || *b; last = *a, a++, b++) {
        if (g_ascii_isupper(last)) {
            a += *a == '.';
            b += *b == '.';
        }
        if (*a != *b || !*a)
            return *a == *b;
    }
    return true;
}

static const PaperAnchor *find_exactly(const Paper *paper, const Place *place)
{
    for (guint i = 0; i < paper->anchors->len; i++) {
        if (is_same_number(anchor_at(paper, i)->place.key, place->key))
            return anchor_at(paper, i);
    }
    return nullptr;
}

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
static const PaperAnchor *find_named(const Paper *paper, const Place *place)
{
    const bool wants_appendix = g_str_equal(place_number(place), "appendix");
    const PaperAnchor *best = nullptr;
    Fit best_fit = FIT_NONE;
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = anchor_at(paper, i);
        const PlaceKind kind = place_kind(&anchor->place);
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
    return best;
}

static const PaperAnchor *find(const Paper *paper, const Place *place)
{
    const PlaceKind kind = place_kind(place);
    if (kind == PLACE_NAME)
        return find_named(paper, place);
    const PaperAnchor *anchor = find_exactly(paper, place);
    Place near = *place;
    /* A panel is in its figure, and equation (5) starts at (5a). */
    if (!anchor && (kind == PLACE_FIGURE || kind == PLACE_TABLE) && place_parent(place, &near))
        return find_exactly(paper, &near);
    if (!anchor && kind == PLACE_EQUATION) {
        g_strlcat(near.key, "a", sizeof near.key);
        return find_exactly(paper, &near);
    }
    return anchor;
}

/* Section 3 would hold Section 3.7, Theorem 3.7 and equation (3.7). */
static const PaperAnchor *find_enclosing(const Paper *paper, const Place *place)
{
    const char *number = place_number(place);
    Place inner = *place;
    if (!place_is_section(place))
        inner = place_make(g_ascii_isdigit(*number) ? PLACE_SECTION : PLACE_APPENDIX, number);
    if (!place_is_section(place) && !strchr(number, '.'))
        return nullptr;
    for (Place outer; place_parent(&inner, &outer); inner = outer) {
        const PaperAnchor *anchor = find_exactly(paper, &outer);
        if (anchor)
            return anchor;
    }
    return nullptr;
}

/* Where no block starts on the page, the one that runs on to it stands for it. */
static PaperSpot find_page(const Paper *paper, long page)
{
    PaperSpot target = {0};
    if (page < 1 || page > paper->pages)
        return target;
    for (guint i = 0; i < paper->blocks->len; i++) {
        const int start = g_array_index(paper->blocks, PaperBlock, i).page;
        if (start <= page)
            target.block = i;
        if (start >= page)
            break;
    }
    target.page = (int)page;
    target.found = true;
    return target;
}

PaperSpot paper_locate(const Paper *paper, const Place *place)
{
    if (place_kind(place) == PLACE_PAGE)
        return find_page(paper, strtol(place_number(place), nullptr, 10));
    const PaperAnchor *found = find(paper, place);
    const PaperAnchor *anchor = found ? found : find_enclosing(paper, place);
    if (!anchor)
        return (PaperSpot){0};
    return (PaperSpot){.anchor = anchor,
                       .block = anchor->block,
                       .page = anchor->page,
                       .found = found != nullptr,
                       .enclosing = !found};
}
