#include "paper_notice.h"
#include "paper_private.h"
#include "pictures.h"
#include "refdesk/maths/display.h"
#include "refdesk/page/tabs.h"
#include "ui/widget/title.h"

#include <string.h>

/* The columns that the text of a pane of this width does not get. */
static int margins(const PaperPane *pane, int width, bool is_printed)
{
    return view_margin_columns(width, pane->has_line_numbers && !is_printed) + 1;
}

static Picture *find_picture(const void *darkroom, const PictureOrder *order)
{
    return darkroom_find(darkroom, order);
}

PaperPane *paper_pane_new(const PaperFile *file, const Keymap *keymap, Waker waker)
{
    PaperPane *pane = g_new(PaperPane, 1);
    Darkroom *darkroom = darkroom_new(waker);
    *pane = (PaperPane){.file = file,
                        .keymap = keymap,
                        .waker = waker,
                        .darkroom = darkroom,
                        .pictures = {.find = find_picture, .data = darkroom},
                        .main.view.pictures = &pane->pictures,
                        .pinned.view.pictures = &pane->pictures};
    return pane;
}

void paper_pane_free(PaperPane *pane)
{
    paper_pane_update(pane, nullptr);
    darkroom_free(pane->darkroom);
    g_free(pane);
}

View *paper_pane_view(PaperPane *pane)
{
    return &pane->main.view;
}

void paper_pane_aim(PaperPane *pane, Aim aim, const ViewSpot *spot)
{
    aim.printed = spot ? aim.printed : pane->aim.printed;
    pane->aim = aim;
    pane->is_aimed_anew = true;
    pane->has_spot = spot != nullptr;
    if (spot)
        pane->spot = *spot;
}

void paper_pane_forget(PaperPane *pane, PaperChange change)
{
    const ViewSpot spot = view_spot(&pane->main.view);
    if (!pane->is_aimed_anew)
        paper_pane_aim(pane, pane->aim, change == ANOTHER_LOOK ? &spot : nullptr);
    if (change == ANOTHER_REVIEW || (change == ANOTHER_PAPER && pane->pin.block))
        pane->pin = (Aim){};
    pane->is_stale = true;
}

void paper_pane_set_graphics(PaperPane *pane, const Graphics *graphics)
{
    Graphics *own = &pane->pictures.graphics;
    if (memcmp(own, graphics, sizeof *own) == 0)
        return;
    /* A page with pictures has other blocks than one without. */
    if (graphics_are_sharp(own) != graphics_are_sharp(graphics))
        paper_pane_aim(pane, pane->aim, nullptr);
    *own = *graphics;
    paper_pane_forget(pane, ANOTHER_LOOK);
}

static Aim aim_at_reading(const PaperPane *pane)
{
    if (!pane->shows_paper || paper_view_shows_spot(&pane->main) ||
        (!aim_is_somewhere(&pane->aim) && paper_view_is_at_landing(&pane->main)))
        return pane->aim;
    return (Aim){.mode = AIM_PAPER, .block = paper_view_reading(&pane->main).block + 1};
}

void paper_pane_toggle_printed(PaperPane *pane)
{
    pane->aim.printed = !pane->aim.printed;
    paper_pane_aim(pane, aim_at_reading(pane), nullptr);
}

bool paper_pane_toggle_pin(PaperPane *pane)
{
    const Aim aim = aim_at_reading(pane);
    pane->pin = pane->pin.mode == AIM_CLOSED && aim_is_somewhere(&aim) ? aim : (Aim){};
    paper_view_show_other(&pane->pinned, nullptr);
    return pane->pin.mode != AIM_CLOSED;
}

void paper_pane_turn_page(PaperPane *pane, int direction)
{
    paper_view_go_to_page(&pane->main, paper_pane_page(pane) + direction);
}

static void close_pane(PaperPane *pane)
{
    pane->aim = pane->pin = (Aim){};
    pane->shows_paper = pane->is_aimed_anew = pane->must_land = false;
    paper_view_show_other(&pane->main, nullptr);
    paper_view_show_other(&pane->pinned, nullptr);
    view_show(&pane->notice, nullptr);
}

static void take_paper(PaperPane *pane, const Paper *paper)
{
    if (paper == pane->paper)
        return;
    paper_view_show_other(&pane->main, nullptr);
    paper_view_show_other(&pane->pinned, nullptr);
    g_clear_pointer(&pane->formulae, formulae_free);
    g_clear_pointer(&pane->paper, paper_free);
    if (!paper)
        return;
    pane->paper = paper_ref(paper);
    pane->formulae = formulae_new(paper, pane->waker);
    pane->has_line_numbers = paper_has_line_numbers(paper);
    darkroom_use(pane->darkroom, paper->path);
}

static Page *passages_page(const Aim *aim, const Dossier *dossier)
{
    const Place place = aim_place(aim, dossier);
    const PaperSpot spot = aim_spot(aim, dossier);
    if (spot.found && (aim->block || !*place.key)) {
        const BlockRange blocks = paper_spot_blocks(dossier->paper, &spot);
        return places_block_page(dossier, blocks.first, blocks.end);
    }
    return *place.key ? places_passages_page(dossier, &place) : tab_page(dossier, TAB_PLACES);
}

void paper_pane_update(PaperPane *pane, const Dossier *dossier)
{
    Aim *aim = &pane->aim;
    pane->dossier = dossier;
    take_paper(pane, dossier ? dossier->paper : nullptr);
    if (!dossier || !paper_pane_is_open(pane))
        close_pane(pane);
    if (!dossier || !pane->is_aimed_anew)
        return;
    const Paper *paper = pane->paper;
    const PaperSpot spot = aim_spot(aim, dossier);
    if (paper)
        aim->printed &= paper->pages > 0 && paper_pane_has_pictures(pane);
    pane->shows_paper = aim->mode == AIM_PAPER && paper && paper->blocks->len &&
                        (spot.found || spot.enclosing || !*aim->place.key || aim->printed);
    view_show(&pane->notice, paper_notice(pane->file, dossier, aim, pane->keymap));
    if (!pane->shows_paper)
        paper_view_show_other(&pane->main, passages_page(aim, dossier));
    pane->is_aimed_anew = false;
    pane->must_land = true;
}

int paper_pane_columns_for(const PaperPane *pane, const Aim *aim)
{
    if (!pane->paper || aim->mode != AIM_PAPER)
        return 0;
    const Paper *paper = pane->paper;
    const Graphics *graphics = &pane->pictures.graphics;
    const PaperSpot spot = aim_spot(aim, pane->dossier);
    const PaperSpot pinned = aim_spot(&pane->pin, pane->dossier);
    const int columns = pictures_columns_for(paper, &spot, graphics, pane->aim.printed);
    const int pinned_columns = pictures_columns_for(paper, &pinned, graphics, false);
    const int most = MAX(columns, pinned_columns);
    return most + margins(pane, most + margins(pane, 0, false), pane->aim.printed);
}

static void reflow(const PaperPane *pane, PaperView *shown, BlockRange blocks)
{
    g_autofree char *advice = g_strdup_printf(MATHS_GAP " is not rebuilt: %s opens the page",
                                              keymap_hint(pane->keymap, "open-outside"));
    const int width = shown->view.area.width;
    paper_view_reflow(shown, pane->dossier,
                      &(PaperLook){.graphics = &pane->pictures.graphics,
                                   .formulae = formulae_sources(pane->formulae),
                                   .columns = width - margins(pane, width, false),
                                   .gap_advice = advice,
                                   .blocks = blocks});
}

/* It takes at most half of the area, and no more lines than it has. */
static void place_pinned(PaperPane *pane, Rect *area, int prose_width)
{
    PaperView *pinned = &pane->pinned;
    const PaperSpot spot = pane->dossier ? aim_spot(&pane->pin, pane->dossier) : (PaperSpot){};
    const Rect half = rect_below_title((Rect){area->x, area->y, area->width, area->height / 2});
    pane->pinned_lines = 0;
    if (!spot.found || area->height < 4) {
        paper_view_show_other(pinned, nullptr);
        return;
    }
    const bool is_stale = pane->is_stale || !pinned->paper || half.width != pinned->view.area.width;
    view_place(&pinned->view, half, prose_width);
    if (is_stale) {
        BlockRange blocks = paper_spot_blocks(pane->paper, &spot);
        if (spot.anchor)
            blocks.end = MAX(blocks.end, paper_spot_end(pane->paper, &spot));
        reflow(pane, pinned, blocks);
    }
    paper_view_land(pinned, &spot);
    pinned->view.target = (TextRange){};
    pane->pinned_lines =
        rect_cut_top(area, MIN((int)pinned->view.lines->len, half.height) + 1).height;
}

/* Equations that are set as text are broken to fit. */
static bool depends_on_width(const PaperPane *pane)
{
    const Paper *paper = pane->main.paper;
    bool has_equation = false;
    for (guint i = 0; !has_equation && i < paper->blocks->len; i++)
        has_equation = paper_block(paper, i)->is_equation;
    return has_equation && !(paper->pages && paper_pane_has_pictures(pane));
}

/* While the reader has not scrolled, the spot stays in view whatever changes around it. */
static void settle_paper(PaperPane *pane, bool stays_at_spot, bool has_new_width)
{
    PaperView *shown = &pane->main;
    const Paper *paper = pane->paper;
    const bool is_printed = pane->aim.printed;
    const bool must_set = pane->is_stale || !shown->paper || shown->is_printed != is_printed ||
                          (is_printed ? pane->must_land : has_new_width && depends_on_width(pane));
    if (!must_set && !pane->must_land && !stays_at_spot)
        return;
    const ViewSpot former = view_spot(&shown->view);
    const int link = shown->view.link;
    const int hit = shown->view.hit;
    const int pan = shown->view.pan;
    const PaperSpot spot = aim_spot(&pane->aim, pane->dossier);
    /* Stepping from comment to comment keeps the reflowed page and its wrapping. */
    if (must_set && is_printed)
        paper_view_print(shown, paper, &spot);
    else if (must_set)
        reflow(pane, shown, (BlockRange){0, paper->blocks->len});
    paper_view_land(shown, &spot);
    if (pane->must_land)
        return;
    if (!stays_at_spot)
        view_restore(&shown->view, &former);
    const Link *chosen = page_link_of(shown->view.page, link);
    if (chosen && view_shows(&shown->view, chosen->range.start))
        shown->view.link = link;
    shown->view.hit = hit;
    shown->view.pan = pan;
}

void paper_pane_place(PaperPane *pane, Rect area, int prose_width)
{
    View *view = &pane->main.view;
    const Rect former = view->area;
    const bool was_at_spot = paper_view_is_at_landing(&pane->main) && view->hit < 0;
    const bool has_pictures = darkroom_collect(pane->darkroom);
    if (pane->formulae && formulae_collect(pane->formulae) && !paper_pane_has_pictures(pane))
        pane->is_stale = true;
    if (has_pictures) {
        view_rewrap(view);
        view_rewrap(&pane->pinned.view);
    }
    place_pinned(pane, &area, prose_width);
    Rect rest = rect_below_title(area);
    view_place(&pane->notice, rest, prose_width);
    const int notice_lines = pane->notice.page ? (int)pane->notice.lines->len : 0;
    view_place(&pane->notice, rect_cut_top(&rest, MIN(notice_lines, rest.height / 2)), prose_width);
    view_place(view, rest, prose_width);
    const bool has_new_width = view->area.width != former.width;
    const bool has_moved =
        has_pictures || has_new_width || view->area.height != former.height || pane->is_stale;
    if (pane->shows_paper)
        settle_paper(pane, was_at_spot && has_moved, has_new_width);
    if (pane->must_land && pane->has_spot)
        view_restore(view, &pane->spot);
    pane->must_land = pane->is_stale = false;
}

/* The pictures that an aim would show in the area. */
static void list_ahead(const PaperPane *pane, const Aim *aim, Rect area, GArray *orders)
{
    const PaperSpot spot = aim_spot(aim, pane->dossier);
    const int columns = area.width - margins(pane, area.width, pane->aim.printed);
    if (!spot.found || columns <= 0)
        return;
    g_autoptr(Page) notice = paper_notice(pane->file, pane->dossier, aim, pane->keymap);
    g_autoptr(GArray) lines = wrap_page(notice, area.width - 2, pane->notice.prose_width);
    const PictureOrder room = {.graphics = pane->pictures.graphics,
                               .columns = columns,
                               .rows = area.height - pane->pinned_lines - 1 - (int)lines->len};
    pictures_at(pane->paper, &spot, pane->aim.printed, room, orders);
}

/* Behind pictures, an equation is needed only to be copied. */
static void want_formulae(const PaperPane *pane, const Aim *next)
{
    const PaperSpot spot = pane->shows_paper ? paper_view_reading(&pane->main) : (PaperSpot){};
    if (paper_pane_has_pictures(pane)) {
        if (spot.page && paper_block(pane->paper, spot.block)->is_equation)
            formulae_want(pane->formulae, spot.page);
        return;
    }
    const int pages[] = {spot.page,
                         pane->pinned.spot.page,
                         aim_spot(next, pane->dossier).page,
                         spot.page ? spot.page + 1 : 0,
                         spot.page - 1,
                         spot.page ? spot.page + 2 : 0};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        formulae_want(pane->formulae, pages[i]);
}

void paper_pane_prepare(PaperPane *pane, const Aim *next, Rect area)
{
    g_autoptr(GArray) orders = g_array_new(FALSE, FALSE, sizeof(PictureOrder));
    pictures_in_sight(&pane->main, orders);
    pictures_in_sight(&pane->pinned, orders);
    if (pane->paper)
        list_ahead(pane, next, area, orders);
    pictures_nearby(&pane->main, orders);
    darkroom_want(pane->darkroom, (void *)orders->data, orders->len);
    if (pane->paper && !(paper_pane_has_pictures(pane) && darkroom_is_busy(pane->darkroom)))
        want_formulae(pane, next);
}

bool paper_pane_is_busy(const PaperPane *pane)
{
    return darkroom_is_busy(pane->darkroom) ||
           (pane->formulae && formulae_are_busy(pane->formulae));
}
