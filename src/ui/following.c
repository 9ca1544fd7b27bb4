#include "actions.h"
#include "parts.h"
#include "refdesk/page/paper_page.h"

/* Long enough for a paper that is in the cache, which then shows with no frame between. */
enum { CACHED_PAPER_WAIT_MS = 8 };

static void aim_side(App *app, SideAim aim)
{
    trail_push(app);
    if (paper_file_read(app, CACHED_PAPER_WAIT_MS))
        reader_rebuild(app);
    app->focus = PANE_SIDE;
    side_open(app, aim);
    /* The reader has just become narrower. */
    View *reader = &app->reader.view;
    if (view_link(reader))
        view_reveal(reader, view_link(reader)->range);
}

static void open_side(App *app, SideMode mode, Place place)
{
    aim_side(app, (SideAim){.mode = mode, .place = place});
}

static void follow(App *app, Link link)
{
    if (link.kind == LINK_CHOICE) {
        menu_choose(app, link.value);
    } else if (link.kind == LINK_FOLD) {
        toggle_confidential(app);
    } else if (link.kind == LINK_PLACE || link.kind == LINK_MARGIN) {
        open_side(app, link.kind == LINK_PLACE ? SIDE_PAPER : SIDE_PASSAGES, link.place);
    } else if (link.kind == LINK_OTHER_REVIEW) {
        trail_push(app);
        list_go_to_row(app, app->reader.other_row);
    } else {
        trail_push(app);
        app->focus = PANE_READER;
        layout_update(app);
        if (link.kind == LINK_PASSAGE)
            reader_go_to_mention(app, link.value);
        else
            reader_go_to_comment(app, link.value);
        if (app->paper.paper && link.kind == LINK_PASSAGE && app->side.aim.mode != SIDE_CLOSED)
            side_open(app, (SideAim){.mode = SIDE_PAPER, .place = link.place});
    }
}

void follow_link(App *app)
{
    const View *view = app_focused_view(app);
    g_autofree char *next = keymap_hint(app, "next-link");
    if (!view) {
        trail_push(app);
        app->focus = PANE_READER;
    } else if (view_link(view)) {
        follow(app, *view_link(view));
    } else if (app->menu.kind) {
        menu_close(app);
    } else if (app->focus == PANE_SIDE && app->side.shows_paper && *app->side.aim.place.key) {
        open_side(app, SIDE_PASSAGES, app->side.aim.place);
    } else {
        message_say(app, STYLE_PLAIN, "No link is selected. %s goes to the next one.", next);
    }
}

/* An empty key where the user is at no place. */
static Place current_place(App *app)
{
    const Link *link = view_link(app->focus == PANE_SIDE ? &app->side.view : &app->reader.view);
    if (app->focus != PANE_LIST && link && *link->place.key)
        return link->place;
    return app->side.aim.place;
}

void show_paper(App *app)
{
    if (app->side.aim.mode == SIDE_PAPER)
        side_close(app);
    else if (reader_has_review(app))
        open_side(app, SIDE_PAPER, current_place(app));
}

void show_passages(App *app)
{
    if (reader_has_review(app))
        open_side(app, SIDE_PASSAGES, current_place(app));
}

static void build_outline(App *app, Page *page)
{
    const Paper *paper = app->paper.paper;
    guint listed = G_MAXUINT;
    for (guint i = 0; paper && i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, i);
        if (anchor->level == 0 || anchor->block == listed)
            continue;
        listed = anchor->block;
        page_block(page, BLOCK_TEXT, false)->indent = 2 * (anchor->level - 1);
        g_autofree char *name = paper_anchor_name(anchor, app->maths);
        const size_t start = page->text->len;
        page_add(page, anchor->level == 1 ? STYLE_STRONG : STYLE_PLAIN, name, -1);
        menu_link(app, page, start,
                  (MenuEntry){.number = (int)i + 1, .value = g_strdup(anchor->place.key)});
        if (paper->pages)
            page_addf(page, STYLE_LABEL, "  p. %d", anchor->page);
    }
    if (page->blocks->len == 0)
        page_paragraph(page, app->paper.task      ? "Reading the paper…"
                             : app->paper.failure ? app->paper.failure
                                                  : "No headings were found in this paper.");
}

static void choose_heading(App *app, const MenuEntry *entry)
{
    SideAim aim = {.mode = SIDE_PAPER, .anchor = (guint)entry->number};
    g_strlcpy(aim.place.key, entry->value, sizeof aim.place.key);
    menu_close(app);
    aim_side(app, aim);
}

void show_outline(App *app)
{
    static const MenuKind outline = {.title = "Outline",
                                     .choose_hint = "go there",
                                     .build = build_outline,
                                     .choose = choose_heading};
    if (!reader_has_review(app))
        return;
    paper_file_read(app, 0);
    if (app->paper.path)
        menu_open(app, &outline);
    else
        open_side(app, SIDE_PAPER, (Place){0});
}

bool close_one(App *app)
{
    if (app->menu.kind)
        menu_close(app);
    else if (app->zoomed)
        app->zoomed = false;
    else if (app->side.aim.mode != SIDE_CLOSED)
        side_close(app);
    else if (app->focus != PANE_LIST)
        app->focus = PANE_LIST;
    else
        return false;
    return true;
}

void close_top(App *app)
{
    app->quit = !close_one(app);
}

void cancel_top(App *app)
{
    if (app->fetch && !stop_is_raised(task_stop(app->fetch)))
        task_cancel(app->fetch);
    else if (app->find)
        find_clear(app);
    else if (!close_one(app))
        list_set_query(app, "", app->list.row, nullptr);
}

void quit_now(App *app)
{
    app->quit = true;
}
