#include "paper.h"

#include "refdesk/page/paper_page.h"
#include "refdesk/page/tabs.h"
#include "refdesk/paper/locate.h"
#include "ui/widget/title.h"

struct PaperPane {
    const PaperFile *file;
    const Keymap *keymap;
    const Dossier *dossier;
    Aim aim;
    bool must_build;
    bool must_land; /* once it has its room, since that depends on how the lines wrap */
    bool has_spot;
    ViewSpot spot;
    bool shows_paper;
    View view;
    View notice; /* above the view, and not scrolled */
};

Aim aim_of_link(const Link *link)
{
    return (Aim){.mode = AIM_PAPER,
                 .place = link->place,
                 .mention = link->kind == LINK_PLACE ? link->value + 1 : 0};
}

PaperPane *paper_pane_new(const PaperFile *file, const Keymap *keymap)
{
    return g_memdup2(&(PaperPane){.file = file, .keymap = keymap}, sizeof(PaperPane));
}

void paper_pane_free(PaperPane *pane)
{
    paper_pane_update(pane, nullptr);
    g_free(pane);
}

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

View *paper_pane_view(PaperPane *pane)
{
    return &pane->view;
}

/* As the referee wrote it, where the review cites it. */
static char *place_name(const PaperPane *pane, const Place *place)
{
    const Dossier *dossier = pane->dossier;
    const Mention *mention = dossier_mention(dossier, pane->aim.mention - 1);
    for (int i = 0; !mention || !place_equal(&mention->place, place); i++) {
        if (!(mention = dossier_mention(dossier, i)))
            return place_title(place);
    }
    return mention_wording(dossier->review, mention);
}

static bool has_place(const PaperPane *pane)
{
    return *pane->aim.place.key;
}

static PaperSpot aimed_at(const PaperPane *pane)
{
    const Paper *paper = pane->file->paper;
    const Aim *aim = &pane->aim;
    if (!paper || !has_place(pane))
        return (PaperSpot){0};
    if (aim->anchor == 0 || aim->anchor > paper->anchors->len)
        return paper_locate(paper, &aim->place);
    const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, aim->anchor - 1);
    return (PaperSpot){
        .anchor = anchor, .block = anchor->block, .page = anchor->page, .found = true};
}

G_GNUC_PRINTF(2, 3) static void add_notice(Page *notice, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = text_line(text, -1);
    page_block(notice, BLOCK_TEXT, false);
    page_add(notice, STYLE_FAIR, line, -1);
}

static void explain_no_paper(const PaperPane *pane, Page *notice)
{
    const PaperFile *file = pane->file;
    const char *fetch = keymap_hint(pane->keymap, "fetch");
    if (file->is_reading)
        add_notice(notice, "Reading the paper…");
    else if (file->failure)
        add_notice(notice, "%s", file->failure);
    else if (file->has_id)
        add_notice(notice, "No paper file. %s fetches it from arXiv; --papers names a folder.",
                   fetch);
    else
        add_notice(notice, "No paper: the review has no valid arXiv id.");
}

/* Numbering moves between versions. */
static void explain_version(const PaperFile *file, Page *notice)
{
    const int reviewed = file->id.version;
    const int found = file->paper->version ? file->paper->version : file->version;
    if (reviewed && found && found != reviewed)
        add_notice(notice, "This file is v%d and the review is of v%d: numbering may differ.",
                   found, reviewed);
    else if (!reviewed || !found)
        add_notice(notice, "This file may not be the reviewed version: numbering may differ.");
}

static void explain_absence(const PaperPane *pane, const PaperSpot *target, Page *notice)
{
    g_autofree char *name = place_name(pane, &pane->aim.place);
    if (target->enclosing)
        add_notice(notice, "%s is not in this paper. This is the enclosing section.", name);
    else
        add_notice(notice, "%s was not found in this paper.", name);
}

static Page *passages_page(const PaperPane *pane)
{
    const Dossier *dossier = pane->dossier;
    return has_place(pane) ? places_passages_page(dossier, &pane->aim.place)
                           : tab_page(dossier, TAB_PLACES);
}

static bool is_kind(const Paper *paper, guint block, PaperBlockKind kind)
{
    return block < paper->blocks->len &&
           g_array_index(paper->blocks, PaperBlock, block).kind == kind;
}

/* An equation needs the words that lead to it, and a caption the table that it stands under. */
static int lines_above(const View *view, const Paper *paper, guint block)
{
    if (is_kind(paper, block, PAPER_LINES))
        return view->area.height / 3;
    if (!is_kind(paper, block, PAPER_CAPTION) || is_kind(paper, block + 1, PAPER_LINES))
        return 0;
    guint first = block;
    while (is_kind(paper, first - 1, PAPER_LINES))
        first--;
    const guint lines = wrap_line_at(view->lines, page_block_of(view->page, block)->range.start) -
                        wrap_line_at(view->lines, page_block_of(view->page, first)->range.start);
    return MIN((int)lines, view->area.height * 2 / 3);
}

/* The block that the reader is looking at: the target while that is in sight. */
static guint block_in_view(const View *view)
{
    const bool aimed = view->target.end > 0 && view_shows(view, view->target.start);
    const guint line = aimed ? wrap_line_at(view->lines, view->target.start) : view_top_line(view);
    return view_line(view, line)->block;
}

int paper_pane_page(const PaperPane *pane)
{
    const Paper *paper = pane->file->paper;
    if (!pane->shows_paper || paper->pages == 0)
        return 0;
    const guint block = block_in_view(&pane->view);
    const PaperSpot target = aimed_at(pane);
    return target.found && target.block == block
               ? target.page
               : g_array_index(paper->blocks, PaperBlock, block).page;
}

static char *title(const PaperPane *pane)
{
    if (!pane->shows_paper) {
        g_autofree char *name = has_place(pane) ? place_name(pane, &pane->aim.place) : nullptr;
        const guint count = pane->view.page->links->len;
        return name ? g_strdup_printf("%s: %u mention%s", name, count, text_plural(count))
                    : g_strdup("Places cited");
    }
    const GArray *anchors = pane->file->paper->anchors;
    const guint block = block_in_view(&pane->view);
    for (guint i = anchors->len; i-- > 0;) {
        const PaperAnchor *anchor = &g_array_index(anchors, PaperAnchor, i);
        if (anchor->level > 0 && anchor->block <= block)
            return paper_anchor_name(anchor, pane->dossier->maths);
    }
    return g_strdup("Paper");
}

void paper_pane_aim(PaperPane *pane, Aim aim, const ViewSpot *spot)
{
    pane->aim = aim;
    pane->must_build = true;
    pane->has_spot = spot != nullptr;
    if (spot)
        pane->spot = *spot;
}

void paper_pane_forget(PaperPane *pane, bool in_place)
{
    const ViewSpot spot = view_spot(&pane->view);
    if (!pane->must_build)
        paper_pane_aim(pane, pane->aim, in_place ? &spot : nullptr);
    pane->shows_paper = false;
}

void paper_pane_update(PaperPane *pane, const Dossier *dossier)
{
    pane->dossier = dossier;
    if (!dossier || !paper_pane_is_open(pane)) {
        pane->aim = (Aim){.mode = AIM_CLOSED};
        pane->shows_paper = pane->must_build = pane->must_land = false;
        view_show(&pane->view, nullptr);
        view_show(&pane->notice, nullptr);
    }
    if (!pane->must_build)
        return;
    const bool wants_paper = pane->aim.mode == AIM_PAPER;
    const Paper *paper = pane->file->paper;
    const PaperSpot target = aimed_at(pane);
    const bool shows_paper =
        wants_paper && paper && (!has_place(pane) || target.found || target.enclosing);
    Page *notice = page_new();
    if (wants_paper && !paper)
        explain_no_paper(pane, notice);
    if (wants_paper && paper && has_place(pane) && !target.found)
        explain_absence(pane, &target, notice);
    if (wants_paper && paper)
        explain_version(pane->file, notice);
    view_show(&pane->notice, notice);

    /* Stepping from comment to comment keeps the paper's page and its wrapping. */
    if (!shows_paper || !pane->shows_paper)
        view_show(&pane->view, shows_paper ? paper_page(dossier) : passages_page(pane));
    pane->shows_paper = shows_paper;
    pane->must_build = false;
    pane->must_land = true;
}

void paper_pane_place(PaperPane *pane, Rect area, int prose_width)
{
    Rect rest = rect_below_title(area);
    view_place(&pane->notice, rest, prose_width);
    const int notice_lines = pane->notice.page ? (int)pane->notice.lines->len : 0;
    view_place(&pane->notice, rect_cut_top(&rest, MIN(notice_lines, rest.height / 2)), prose_width);
    view_place(&pane->view, rest, prose_width);
    if (pane->must_land && pane->shows_paper && has_place(pane)) {
        const guint block = aimed_at(pane).block;
        view_aim(&pane->view, page_block_of(pane->view.page, block)->range,
                 lines_above(&pane->view, pane->file->paper, block));
    }
    if (pane->must_land && pane->has_spot)
        view_restore(&pane->view, &pane->spot);
    pane->must_land = false;
}

static const Hint in_paper[] = {
    {"open", "who cites it"},
    {"next-comment", "next comment"},
    {"back", "back"},
    {"outline", "outline"},
    {"search", "find"},
    {"next-link", "next cited"},
    {"zoom", "zoom"},
    {"open-outside", "viewer"},
    {"reply", "reply"},
    {"close", "close"},
    {0},
};

static const Hint in_passages[] = {
    {"open", "go there"},
    {"down", "next"},
    {"next-comment", "next comment"},
    {"back", "back"},
    {"close", "close"},
    {"fetch", "fetch the paper"},
    {0},
};

const Hint *paper_pane_hints(const PaperPane *pane)
{
    return pane->shows_paper ? in_paper : in_passages;
}

void paper_pane_paint(const PaperPane *pane, Grid *grid, Rect area, bool focused)
{
    if (area.height == 0)
        return;
    const int page = paper_pane_page(pane);
    g_autofree char *position = page
                                    ? g_strdup_printf("p. %d of %d", page, pane->file->paper->pages)
                                    : view_position(&pane->view);
    g_autofree char *name = title(pane);
    title_paint(grid, area, name, position, focused);
    view_paint(&pane->notice, grid, false);
    view_paint(&pane->view, grid, focused);
}
