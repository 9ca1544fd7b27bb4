#include "private.h"

#include "paper/find/supplement.h"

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

const PaperAnchor *locate_exactly(const Paper *paper, const Place *place)
{
    for (guint i = 0; i < paper->anchors->len; i++) {
        if (is_same_number(anchor_at(paper, i)->place.key, place->key))
            return anchor_at(paper, i);
    }
    return nullptr;
}

static const PaperAnchor *find_numbered(const Paper *paper, const Place *place)
{
    const PlaceKind kind = place_kind(place);
    const PaperAnchor *anchor = locate_exactly(paper, place);
    Place near = *place;
    /* A panel is in its figure, and equation (5) starts at (5a). */
    if (!anchor && place_kind_is_float(kind) && place_parent(place, &near))
        return locate_exactly(paper, &near);
    if (!anchor && kind == PLACE_EQUATION) {
        g_strlcat(near.key, "a", sizeof near.key);
        return locate_exactly(paper, &near);
    }
    return anchor;
}

static const PaperAnchor *find(const Paper *paper, const Place *place)
{
    const bool is_name = place_kind(place) == PLACE_NAME;
    const PaperAnchor *anchor = is_name ? locate_name(paper, place) : find_numbered(paper, place);
    Place plain;
    if (anchor)
        return anchor;
    /* Conferences call the appendix the supplement, and its numbers may count on. */
    if (supplement_is_named(place))
        return supplement_or_appendix(paper);
    if (!place_out_of_supplement(place, &plain))
        return nullptr;
    const PaperAnchor *start = supplement_or_appendix(paper);
    anchor = start ? find_numbered(paper, &plain) : nullptr;
    return anchor && anchor->block >= start->block ? anchor : nullptr;
}

/* Section 3 would hold Section 3.7, Theorem 3.7 and equation (3.7). */
static const PaperAnchor *find_enclosing(const Paper *paper, const Place *place)
{
    const char *number = place_number(place);
    Place inner = *place;
    const bool is_lettered = !g_ascii_isdigit(*number) && *number != 'S';
    if (!place_is_section(place))
        inner = place_make(is_lettered ? PLACE_APPENDIX : PLACE_SECTION, number);
    if (!place_is_section(place) && !strchr(number, '.'))
        return nullptr;
    for (Place outer; place_parent(&inner, &outer); inner = outer) {
        const PaperAnchor *anchor = locate_exactly(paper, &outer);
        if (anchor)
            return anchor;
    }
    return nullptr;
}

static PaperSpot spot_at(const Paper *paper, guint block)
{
    if (block == NO_BLOCK)
        return (PaperSpot){};
    return (PaperSpot){.block = block, .page = paper_block(paper, block)->page, .found = true};
}

PaperSpot paper_locate(const Paper *paper, const Place *place)
{
    const PlaceKind kind = place_kind(place);
    if (kind == PLACE_PAGE)
        return locate_page(paper, place);
    if (kind == PLACE_CITATION)
        return spot_at(paper, locate_citation(paper, place));
    if (kind == PLACE_PROOF) {
        const Place statement = place_proved(place);
        return spot_at(paper, locate_proof(paper, &statement));
    }
    const PaperAnchor *found = find(paper, place);
    const PaperAnchor *anchor = found ? found : find_enclosing(paper, place);
    if (!anchor)
        return (PaperSpot){};
    return (PaperSpot){.anchor = anchor,
                       .block = anchor->block,
                       .page = anchor->page,
                       .found = found != nullptr,
                       .enclosing = !found};
}

bool paper_lacks_supplement(const Paper *paper, const Place *place)
{
    Place plain;
    if (!supplement_is_named(place) && !place_out_of_supplement(place, &plain))
        return false;
    for (guint i = 0; i < paper->anchors->len; i++) {
        if (place_out_of_supplement(&anchor_at(paper, i)->place, &plain))
            return false;
    }
    return !supplement_heading(paper);
}

static guint next_anchored(const Paper *paper, guint block, int level)
{
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = anchor_at(paper, i);
        const bool ends = anchor->level > 0
                              ? level == 0 || anchor->level <= level
                              : level == 0 && place_kind(&anchor->place) != PLACE_EQUATION;
        if (anchor->block > block && ends)
            return anchor->block;
    }
    return paper->blocks->len;
}

guint paper_spot_end(const Paper *paper, const PaperSpot *spot)
{
    const PaperFloat *whole = paper_float_at(paper, spot->block);
    if (whole)
        return whole->end;
    guint end = spot->block + 1 + spot->more_blocks;
    if (!spot->anchor)
        return end;
    const PlaceKind kind = place_kind(&spot->anchor->place);
    const guint limit = next_anchored(paper, spot->block, spot->anchor->level);
    if (kind == PLACE_ABSTRACT && paper_block(paper, spot->block)->kind != PAPER_HEADING)
        return end;
    if (spot->anchor->level > 0)
        return limit;
    /* A statement runs on through its displays and the clauses after them. */
    while (
        place_kind_is_statement(kind) && end < limit &&
        (paper_block(paper, end)->is_equation || !g_ascii_isupper(*paper_block(paper, end)->text)))
        end++;
    return end;
}

guint paper_place_end(const Paper *paper, const Place *place, const PaperSpot *spot)
{
    guint end = paper_spot_end(paper, spot);
    while (place_kind(place) == PLACE_PAGE && end < paper->blocks->len &&
           paper_block(paper, end)->page <= spot->page)
        end++;
    return end;
}
