#include "review.h"

#include "ui/widget/title.h"

struct ReviewPane {
    Desk *desk;
    bool confidential;
    Tab tab;
    View view;
    Rect tab_areas[TAB_COUNT];

    /* The rest is of the row. */
    Row row;
    Row review; /* the one that is wanted */
    uint64_t stamp;
    uint64_t dossier_stamp;
    bool was_read;
    Dossier *dossier;
    char *failure;
    guint place_count;
    ViewSpot spots[TAB_COUNT]; /* of the tabs that are not shown */
    int comment;
};

ReviewPane *review_pane_new(Desk *desk, bool confidential)
{
    const ReviewPane pane = {.desk = desk, .confidential = confidential, .row = ROW_NONE};
    return g_memdup2(&pane, sizeof pane);
}

void review_pane_free(ReviewPane *pane)
{
    review_pane_turn_to(pane, ROW_NONE);
    view_show(&pane->view, nullptr);
    g_free(pane);
}

Row review_pane_row(const ReviewPane *pane)
{
    return pane->row;
}

uint64_t review_pane_stamp(const ReviewPane *pane)
{
    return pane->stamp;
}

Dossier *review_pane_dossier(const ReviewPane *pane)
{
    return pane->dossier;
}

View *review_pane_view(ReviewPane *pane)
{
    return &pane->view;
}

Tab review_pane_tab(const ReviewPane *pane)
{
    return pane->tab;
}

int review_pane_comment(const ReviewPane *pane)
{
    return pane->dossier ? pane->comment : -1;
}

void review_pane_choose_review(ReviewPane *pane, Row review)
{
    pane->review = review;
}

Row review_pane_review(const ReviewPane *pane)
{
    return pane->review;
}

bool review_pane_turn_to(ReviewPane *pane, Row row)
{
    const uint64_t stamp = desk_record_stamp(pane->desk, row);
    const bool stays = pane->row == row && desk_record_stamp(pane->desk, pane->review);
    pane->review = stays ? pane->review : row;
    const uint64_t dossier_stamp = desk_dossier_stamp(pane->desk, pane->review);
    if (row != ROW_NONE && pane->row == row && pane->stamp == stamp &&
        pane->dossier_stamp == dossier_stamp)
        return false;
    view_show(&pane->view, nullptr);
    dossier_free(pane->dossier);
    g_free(pane->failure);
    g_autoptr(GError) error = nullptr;
    Dossier *dossier = row == ROW_NONE ? nullptr : desk_dossier(pane->desk, pane->review, &error);
    pane->was_read &= stays;
    pane->dossier_stamp = dossier_stamp;
    pane->row = row;
    pane->stamp = stamp;
    pane->dossier = dossier;
    pane->failure = error ? text_line(error->message, -1) : nullptr;
    const bool has_comments =
        dossier && (dossier->review->comments->len || critique_index(dossier->review) >= 0);
    pane->comment = has_comments ? 0 : -1;
    memset(pane->spots, 0, sizeof pane->spots);
    if (dossier) {
        dossier->offers_folds = true;
        dossier->confidential = pane->confidential;
        pane->place_count = places_count(dossier);
    }
    return true;
}

/* Empty where the page does not show the comment. */
static TextRange comment_range(const Page *page, int comment)
{
    TextRange range = {0};
    bool found = false;
    for (guint i = 0; i < page->blocks->len && comment >= 0; i++) {
        const Block *block = page_block_of(page, i);
        if (block->comment == comment) {
            range = (TextRange){found ? range.start : block->range.start, block->range.end};
            found = true;
        }
    }
    return range;
}

static void show_page(ReviewPane *pane, const ViewSpot *spot)
{
    if (!pane->dossier)
        return;
    view_show(&pane->view, tab_page(pane->dossier, pane->tab));
    view_restore(&pane->view, spot);
    pane->view.target = comment_range(pane->view.page, pane->comment);
}

void review_pane_build(ReviewPane *pane, const char *advice)
{
    View *view = &pane->view;
    if (!pane->dossier) {
        Page *page = page_new();
        page_paragraph(page, pane->failure ? pane->failure : advice);
        view_show(view, page);
        return;
    }
    const bool is_first = !view->page;
    const ViewSpot spot = view_spot(view);
    const int hit = view->hit;
    const TextRange card = view->target;
    const bool shows_end = !is_first && pane->tab == TAB_COMMENTS && card.end > card.start &&
                           view_shows(view, card.end - 1);
    desk_renew_dossier(pane->desk, pane->review, pane->dossier);
    show_page(pane, &spot);
    /* A reply that has just been added to the card is not left below the fold. */
    if (shows_end && view->target.end - view->target.start > card.end - card.start)
        view_reveal(view, (TextRange){view->target.end - 1, view->target.end});
    view->hit = hit;
    if (pane->tab == TAB_COMMENTS && is_first)
        review_pane_go_to_comment(pane, pane->comment);
    else if (pane->tab == TAB_COMMENTS && !spot.has_link)
        view->link = -1;
}

void review_pane_set_tab(ReviewPane *pane, Tab tab)
{
    if (tab == pane->tab)
        return;
    pane->spots[pane->tab] = view_spot(&pane->view);
    pane->tab = tab;
    show_page(pane, &pane->spots[tab]);
    if (tab == TAB_COMMENTS && !pane->spots[tab].has_link && pane->spots[tab].block == 0)
        review_pane_go_to_comment(pane, pane->comment);
}

void review_pane_go_to_comment(ReviewPane *pane, int comment)
{
    review_pane_set_tab(pane, TAB_COMMENTS);
    pane->comment = comment;
    if (comment >= 0)
        view_aim(&pane->view, comment_range(pane->view.page, comment), 0);
}

void review_pane_go_to_mention(ReviewPane *pane, int index)
{
    View *view = &pane->view;
    const Mention *mention = dossier_mention(pane->dossier, index);
    const Passage *passage = review_passage(pane->dossier->review, mention->passage);
    review_pane_set_tab(pane, tab_of_role(passage->role));
    for (guint i = 0; i < view->page->blocks->len; i++) {
        if (page_block_of(view->page, i)->passage == mention->passage)
            view_aim(view, page_block_of(view->page, i)->range, 1);
    }
    if (pane->tab == TAB_COMMENTS)
        review_pane_go_to_comment(pane, passage->item);
    /* The places inside a range share the link of its first. */
    int found = -1;
    const Link *link = nullptr;
    for (int i = 0; (link = page_link_of(view->page, i)); i++) {
        if (link->kind == LINK_PLACE && link->value <= index &&
            dossier_mention(pane->dossier, link->value)->passage == mention->passage)
            found = i;
    }
    if (found >= 0)
        view_select(view, found);
}

void review_pane_moved(ReviewPane *pane, bool by_link)
{
    View *view = &pane->view;
    if (pane->tab != TAB_COMMENTS || pane->comment < 0)
        return;
    const size_t top = view_line(view, view_top_line(view))->range.start;
    const bool in_sight = view_shows(view, view->target.start) ||
                          (view->target.start < top && view->target.end > top);
    if (by_link && view_link(view))
        pane->comment = view_block_at(view, view_link(view)->range.start)->comment;
    else if (!in_sight)
        pane->comment = view_block_at(view, top)->comment;
    view->target = comment_range(view->page, pane->comment);
}

static bool shows_end(const ReviewPane *pane)
{
    const View *view = &pane->view;
    if (!pane->dossier || !view->page || !view_shows(view, view->page->text->len - 1))
        return false;
    return pane->tab == TAB_COMMENTS ? pane->comment >= 0
                                     : pane->tab == TAB_OVERVIEW && view_top_line(view) > 0;
}

bool review_pane_take_read(ReviewPane *pane)
{
    const bool is_news = !pane->was_read && shows_end(pane);
    pane->was_read |= is_news;
    return is_news;
}

static char *tab_label(const ReviewPane *pane, Tab tab, bool named)
{
    GString *label = g_string_new(nullptr);
    g_string_printf(label, "%d", (int)tab + 1);
    if (named || tab == pane->tab)
        g_string_append_printf(label, " %s", tab_name(tab));
    const Dossier *dossier = named ? pane->dossier : nullptr;
    const int majors =
        dossier && tab == TAB_COMMENTS ? dossier_count_comments(dossier, -1, true) : 0;
    if (majors)
        g_string_append_printf(label, " %d major", majors);
    if (dossier && tab == TAB_PLACES && pane->place_count)
        g_string_append_printf(label, " %u", pane->place_count);
    return g_string_free(label, FALSE);
}

void review_pane_paint(ReviewPane *pane, Grid *grid, Rect tab_line, bool focused)
{
    enum { NAMED_FROM_COLUMNS = 78 };
    Pen pen = title_start(grid, tab_line, focused);
    pen.x--;
    for (Tab tab = 0; tab < TAB_COUNT; tab++) {
        pane->tab_areas[tab] = (Rect){};
        if (tab != pane->tab && pane->dossier && !tab_has_content(pane->dossier, tab))
            continue;
        g_autofree char *label = tab_label(pane, tab, tab_line.width >= NAMED_FROM_COLUMNS);
        const int start = pen.x;
        if (tab == pane->tab)
            pen_printf(&pen, focused ? STYLE_CURSOR : STYLE_STRONG, "[%s]", label);
        else
            pen_printf(&pen, STYLE_PLAIN, " %s ", label);
        pane->tab_areas[tab] = (Rect){start, tab_line.y, pen.x - start, tab_line.height};
    }
    g_autofree char *position = view_position(&pane->view);
    title_finish(&pen, position, focused);
    view_paint(&pane->view, grid, focused);
}

Tab review_pane_tab_at(const ReviewPane *pane, int x, int y)
{
    Tab tab = 0;
    while (tab < TAB_COUNT && !rect_holds(pane->tab_areas[tab], x, y))
        tab++;
    return tab;
}
