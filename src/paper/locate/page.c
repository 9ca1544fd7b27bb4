/* A page is cited by the number that is printed on it, and failing that by its count. */
#include "private.h"

#include "paper/find/supplement.h"

#include <stdlib.h>

static const char *label_of(const Paper *paper, int page)
{
    const PaperSheet *sheet = paper_sheet(paper, page);
    return sheet ? sheet->label : "";
}

/* The first page from `first` on with this number, or 0. An opening page often prints none. */
static int find_printed(const Paper *paper, const char *number, int first)
{
    const long value = strtol(number, nullptr, 10);
    for (int page = first; page <= paper->pages; page++) {
        const char *label = label_of(paper, page);
        if (g_str_equal(label, number) ||
            (!*label && value > 0 && strtol(label_of(paper, page + 1), nullptr, 10) == value + 1))
            return page;
    }
    return 0;
}

static int find_page(const Paper *paper, const Place *place)
{
    int page = find_printed(paper, place_number(place), 1);
    int first = 1;
    Place plain = *place;
    if (page == 0 && place_out_of_supplement(place, &plain)) {
        const PaperAnchor *heading = supplement_or_appendix(paper);
        if (!heading)
            return 0;
        first = heading->page;
        page = find_printed(paper, place_number(&plain), first);
    }
    const int count = (int)strtol(place_number(&plain), nullptr, 10);
    return page > 0 || count < 1 ? page : first + count - 1;
}

PaperSpot locate_page(const Paper *paper, const Place *place)
{
    PaperSpot spot = {.page = find_page(paper, place), .found = true};
    if (spot.page < 1 || spot.page > paper->pages)
        return (PaperSpot){};
    /* Where no block starts on the page, the one that runs on to it stands for it. */
    for (guint i = 0; i < paper->blocks->len; i++) {
        const int start = paper_block(paper, i)->page;
        if (start <= spot.page)
            spot.block = i;
        if (start == spot.page)
            break;
    }
    return spot;
}
