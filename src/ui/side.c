#include "actions.h"
#include "parts.h"
#include "refdesk/page/paper_page.h"
#include "refdesk/paper/locate.h"

#include <string.h>

/* As the referee wrote it, where the review cites it. */
static char *place_name(const App *app, const Place *place)
{
    const Dossier *dossier = app->reader.dossier;
    const Link *link = view_link(&app->reader.view);
    const Mention *mention =
        link && link->kind == LINK_PLACE ? dossier_mention(dossier, link->value) : nullptr;
    for (int i = 0; !mention || !place_equal(&mention->place, place); i++) {
        if (!(mention = dossier_mention(dossier, i)))
            return place_title(place);
    }
    return mention_wording(dossier->review, mention);
}

static bool has_place(const App *app)
{
    return *app->side.aim.place.key;
}

static PaperSpot aimed_at(const App *app)
{
    const Paper *paper = app->paper.paper;
    const SideAim *aim = &app->side.aim;
    if (!paper || !has_place(app))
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

static void explain_no_paper(const App *app, Page *notice)
{
    const PaperFile *file = &app->paper;
    g_autofree char *fetch = keymap_hint(app, "fetch");
    if (file->task)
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

static void explain_absence(const App *app, const PaperSpot *target, Page *notice)
{
    g_autofree char *name = place_name(app, &app->side.aim.place);
    if (target->enclosing)
        add_notice(notice, "%s is not in this paper. This is the enclosing section.", name);
    else
        add_notice(notice, "%s was not found in this paper.", name);
}

static Page *passages_page(const App *app)
{
    const Dossier *dossier = app->reader.dossier;
    return has_place(app) ? places_passages_page(dossier, &app->side.aim.place)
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

void side_open(App *app, SideAim aim)
{
    Side *side = &app->side;
    if (aim.mode == SIDE_CLOSED || !app->reader.dossier) {
        side_close(app);
        return;
    }
    side->aim = aim;
    paper_file_read(app, 0);
    const Paper *paper = app->paper.paper;
    const PaperSpot target = aimed_at(app);
    const bool shows_paper =
        aim.mode == SIDE_PAPER && paper && (!has_place(app) || target.found || target.enclosing);
    Page *notice = page_new();
    if (aim.mode == SIDE_PAPER && !paper)
        explain_no_paper(app, notice);
    if (aim.mode == SIDE_PAPER && paper && has_place(app) && !target.found)
        explain_absence(app, &target, notice);
    if (aim.mode == SIDE_PAPER && paper)
        explain_version(&app->paper, notice);
    view_show(&side->notice, notice);

    /* Stepping from comment to comment keeps the paper's page and its wrapping. */
    if (!shows_paper || !side->shows_paper)
        view_show(&side->view, shows_paper ? paper_page(app->reader.dossier) : passages_page(app));
    side->shows_paper = shows_paper;
    layout_update(app);
    find_mark_hits(app, &side->view);
    if (shows_paper && has_place(app))
        view_aim(&side->view, page_block_of(side->view.page, target.block)->range,
                 lines_above(&side->view, paper, target.block));
}

void side_close(App *app)
{
    app->side.aim = (SideAim){.mode = SIDE_CLOSED};
    app->side.shows_paper = false;
    view_show(&app->side.view, nullptr);
    view_show(&app->side.notice, nullptr);
    if (app->focus == PANE_SIDE)
        app->focus = PANE_READER;
}

void side_rebuild(App *app)
{
    const ViewSpot spot = view_spot(&app->side.view);
    app->side.shows_paper = false;
    side_open(app, app->side.aim);
    view_restore(&app->side.view, &spot);
}

bool side_follow_reader(App *app)
{
    const Link *link = view_link(&app->reader.view);
    if (app->side.aim.mode == SIDE_CLOSED || !link || !*link->place.key)
        return false;
    side_open(app, (SideAim){.mode = SIDE_PAPER, .place = link->place});
    return true;
}

/* The block that the reader is looking at: the target while that is in sight. */
static guint block_in_view(const View *view)
{
    const bool aimed = view->target.end > 0 && view_shows(view, view->target.start);
    const guint line = aimed ? wrap_line_at(view->lines, view->target.start) : view_top_line(view);
    return view_line(view, line)->block;
}

int side_paper_page(const App *app)
{
    const Side *side = &app->side;
    const Paper *paper = app->paper.paper;
    if (!side->shows_paper || paper->pages == 0)
        return 0;
    const guint block = block_in_view(&side->view);
    const PaperSpot target = aimed_at(app);
    return target.found && target.block == block
               ? target.page
               : g_array_index(paper->blocks, PaperBlock, block).page;
}

static char *title(const App *app)
{
    if (!app->side.shows_paper) {
        g_autofree char *name = has_place(app) ? place_name(app, &app->side.aim.place) : nullptr;
        const guint count = app->side.view.page->links->len;
        return name ? g_strdup_printf("%s: %u mention%s", name, count, text_plural(count))
                    : g_strdup("Places cited");
    }
    const GArray *anchors = app->paper.paper->anchors;
    const guint block = block_in_view(&app->side.view);
    for (guint i = anchors->len; i-- > 0;) {
        const PaperAnchor *anchor = &g_array_index(anchors, PaperAnchor, i);
        if (anchor->level > 0 && anchor->block <= block)
            return paper_anchor_name(anchor, app->maths);
    }
    return g_strdup("Paper");
}

void side_paint(App *app, Grid *grid)
{
    const Rect area = app->layout.panes[PANE_SIDE];
    if (area.height == 0)
        return;
    const bool focused = app->focus == PANE_SIDE;
    const int page = side_paper_page(app);
    g_autofree char *scrolled = view_position(&app->side.view);
    g_autofree char *position =
        page ? g_strdup_printf("p. %d of %d", page, app->paper.paper->pages) : g_strdup(scrolled);
    g_autofree char *name = title(app);
    if (area.height > 1) {
        Pen pen = chrome_start_title(grid, area, focused);
        pen_fit(&pen, STYLE_STRONG, name, pen.end - (int)strlen(position) - 4);
        pen_write(&pen, STYLE_PLAIN, " ", -1);
        chrome_finish_title(&pen, position, focused);
    }
    view_paint(&app->side.notice, grid, false);
    view_paint(&app->side.view, grid, focused);
}
