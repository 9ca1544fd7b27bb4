/* What the paper pane tells of itself. */
#include "paper_private.h"
#include "refdesk/maths/display.h"
#include "ui/widget/title.h"

Aim paper_pane_current_aim(const PaperPane *pane)
{
    return pane->aim;
}

bool paper_pane_is_open(const PaperPane *pane)
{
    return pane->aim.mode != AIM_CLOSED;
}

bool paper_pane_shows_paper(const PaperPane *pane)
{
    return pane->shows_paper;
}

bool paper_pane_has_pictures(const PaperPane *pane)
{
    return graphics_are_sharp(&pane->pictures.graphics);
}

/* The last at or above what is being read, or nullptr. */
static const PaperAnchor *anchor_above(const PaperView *shown, bool is_heading)
{
    const GArray *anchors = shown->paper->anchors;
    const guint block = paper_view_reading(shown).block;
    for (guint i = anchors->len; i-- > 0;) {
        const PaperAnchor *anchor = &g_array_index(anchors, PaperAnchor, i);
        if ((anchor->level > 0 || !is_heading) && anchor->block <= block)
            return anchor;
    }
    return nullptr;
}

Aim paper_pane_aim_in_view(const PaperPane *pane)
{
    if (!pane->shows_paper || (!pane->aim.block && paper_view_shows_spot(&pane->main)))
        return pane->aim;
    const PaperAnchor *anchor = anchor_above(&pane->main, false);
    return (Aim){.mode = AIM_PAPER, .place = anchor ? anchor->place : (Place){}};
}

int paper_pane_page(const PaperPane *pane)
{
    return pane->shows_paper && pane->main.paper->pages ? paper_view_reading(&pane->main).page : 0;
}

char *paper_pane_passage(const PaperPane *pane, char page_label[static PAPER_LABEL_SIZE])
{
    if (!pane->shows_paper)
        return nullptr;
    const Paper *paper = pane->main.paper;
    const PaperSpot spot = paper_view_reading(&pane->main);
    const PaperSheet *sheet = paper_sheet(paper, spot.page);
    g_strlcpy(page_label, sheet ? sheet->label : "", PAPER_LABEL_SIZE);
    if (sheet && !*page_label)
        g_snprintf(page_label, PAPER_LABEL_SIZE, "%d", spot.page);
    const char *formula = formulae_sources(pane->formulae)[spot.block];
    if (sheet && paper_block(paper, spot.block)->is_equation)
        return g_strdup(formula ? formula : MATHS_GAP);
    return paper_spot_text(paper, &spot);
}

const Hint *paper_pane_hints(PaperPane *pane)
{
    const Link *link = view_link(&pane->main.view);
    const bool on_margin = link && link->kind == LINK_MARGIN;
    const bool in_passages = !pane->shows_paper;
    const bool in_pages = !in_passages && pane->main.is_printed;
    const bool in_text = !in_passages && !in_pages;
    const bool has_pages = pane->paper && pane->paper->pages && paper_pane_has_pictures(pane);
    const struct {
        bool applies;
        Hint hint;
    } all[] = {
        {link != nullptr,
         {"open", in_passages ? "go there"
                  : on_margin ? "who cites it"
                              : "follow"}},
        {in_passages, {"down", "next"}},
        {in_pages, {"pan-right", "next page"}},
        {true, {"next-comment", "next comment"}},
        {has_pages, {"printed", in_pages ? "text" : "page"}},
        {true, {"back", "back"}},
        {in_text && on_margin, {"to-comment", "comment"}},
        {!in_passages, {"next-target", "next spot"}},
        {!in_passages, {"outline", "outline"}},
        {in_text, {"search", "find"}},
        {in_text, {"next-link", "next link"}},
        {in_text, {"pin", pane->pinned_lines ? "unpin" : "pin"}},
        {!in_passages, {"zoom", "zoom"}},
        {!in_passages, {"open-outside", "viewer"}},
        {true, {"close", "close"}},
        {!pane->file->path && pane->file->has_id, {"fetch", "fetch the paper"}},
    };
    static_assert(G_N_ELEMENTS(all) < HINTS_AT_MOST);
    Hint *hint = pane->hints;
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        if (all[i].applies)
            *hint++ = all[i].hint;
    }
    *hint = (Hint){};
    return pane->hints;
}

static char *main_title(const PaperPane *pane)
{
    if (pane->shows_paper) {
        const PaperAnchor *heading = anchor_above(&pane->main, true);
        return heading ? paper_anchor_name(heading, pane->dossier->maths) : g_strdup("Paper");
    }
    if (!*aim_place(&pane->aim, pane->dossier).key && !aim_spot(&pane->aim, pane->dossier).found)
        return g_strdup("Places cited");
    g_autofree char *name = aim_name(&pane->aim, pane->dossier);
    const guint count = pane->main.view.page->links->len;
    return g_strdup_printf("%s: %u mention%s", name, count, text_plural(count));
}

static void paint_pinned(const PaperPane *pane, Grid *grid, Rect area)
{
    g_autofree char *name = aim_name(&pane->pin, pane->dossier);
    g_autofree char *position = pane->pinned.paper->pages
                                    ? g_strdup_printf("pinned, p. %d", pane->pinned.spot.page)
                                    : g_strdup("pinned");
    title_paint(grid, area, name, position, false);
    view_paint(&pane->pinned.view, grid, false);
}

void paper_pane_paint(const PaperPane *pane, Grid *grid, Rect area, bool focused)
{
    if (area.height == 0)
        return;
    if (pane->pinned_lines)
        paint_pinned(pane, grid, rect_cut_top(&area, pane->pinned_lines));
    const int page = paper_pane_page(pane);
    g_autofree char *position = page ? g_strdup_printf("p. %d of %d", page, pane->main.paper->pages)
                                     : view_position(&pane->main.view);
    g_autofree char *name = main_title(pane);
    title_paint(grid, area, name, position, focused);
    view_paint(&pane->notice, grid, false);
    view_paint(&pane->main.view, grid, focused);
}
