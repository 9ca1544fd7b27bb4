#include "actions.h"
#include "parts.h"

#include <string.h>

char *reader_empty_advice(App *app)
{
    const IndexProgress progress = desk_progress(app->desk);
    g_autofree char *search = keymap_hint(app, "search");
    g_autofree char *cancel = keymap_hint(app, "cancel");
    g_autofree char *problems = keymap_hint(app, "problems");
    if (progress.loading)
        return g_strdup("Loading…\nReviews appear as they are read.");
    if (progress.reviews == 0)
        return g_strdup_printf("No reviews were found.\nPress %s to see why. To see what reviews "
                               "look like, run: refdesk --demo",
                               problems);
    if (selection_is_partial(app->list.selection))
        return g_strdup("Searching…\nMatches appear as they are found.");
    /* A mistyped label passes while reviews are loading, since one of them might have it. */
    g_autoptr(GError) mistake = nullptr;
    query_free(desk_compile(app->desk, app->list.query_text, &mistake));
    return g_strdup_printf("%s%s\nPress %s to change the query, or %s to clear it.",
                           mistake ? "In the query, " : "No review matches.",
                           mistake ? mistake->message : "", search, cancel);
}

static Page *build_page(App *app)
{
    ReviewPane *reader = &app->reader;
    Dossier *dossier = reader->dossier;
    if (dossier) {
        if (reader->tab == TAB_PLACES)
            paper_file_read(app, 0);
        dossier->entry = desk_catalog_entry(app->desk, reader->row);
        dossier->maths = app->maths;
        return tab_page(dossier, reader->tab);
    }
    Page *page = page_new();
    g_autofree char *advice = reader_empty_advice(app);
    page_paragraph(page, reader->failure ? reader->failure : strchr(advice, '\n') + 1);
    return page;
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

static void show_page(App *app, const ViewSpot *spot)
{
    ReviewPane *reader = &app->reader;
    view_show(&reader->view, build_page(app));
    view_restore(&reader->view, spot);
    reader->view.target = comment_range(reader->view.page, reader->comment);
    find_mark_hits(app, &reader->view);
}

/* The review to compare with: the one that was judged, else the one before, else the one after. */
static void load_other_review(App *app)
{
    ReviewPane *reader = &app->reader;
    g_autoptr(GArray) rows = desk_reviews_of_paper(app->desk, reader->row);
    const PaperMarks *marks = desk_paper_marks(app->desk, reader->row);
    Row other = ROW_NONE;
    if (marks->decision != DECISION_NONE && *marks->judged.id && rows->len > 2)
        other = desk_find(app->desk, marks->judged.id);
    for (guint i = 0; i < rows->len && rows->len > 1 && (other == ROW_NONE || other == reader->row);
         i++) {
        if (g_array_index(rows, Row, i) == reader->row)
            other = g_array_index(rows, Row, i ? i - 1 : 1);
    }
    if (other == reader->other_row)
        return;
    reader->other_row = other;
    review_free(reader->dossier->other);
    reader->dossier->other = other == ROW_NONE ? nullptr : desk_review(app->desk, other, nullptr);
}

static void load_review(App *app)
{
    ReviewPane *reader = &app->reader;
    g_autoptr(GError) error = nullptr;
    Review *review = desk_review(app->desk, reader->row, &error);
    if (!review) {
        reader->failure = text_line(error->message, -1);
        return;
    }
    reader->dossier = dossier_new(review);
    reader->dossier->marks = desk_marks(app->desk);
    reader->dossier->offers_folds = true;
    reader->dossier->confidential = app->options.confidential;
    reader->place_count = places_count(reader->dossier);
    reader->comment = review->comments->len ? 0 : -1;
    load_other_review(app);
}

void reader_follow_list(App *app)
{
    ReviewPane *reader = &app->reader;
    const uint64_t stamp = desk_record_stamp(app->desk, app->list.row);
    if (reader->row == app->list.row && reader->stamp == stamp && reader->dossier)
        return;
    paper_file_forget(app);
    dossier_free(reader->dossier);
    g_free(reader->failure);
    *reader = (ReviewPane){.row = app->list.row,
                           .stamp = stamp,
                           .other_row = ROW_NONE,
                           .tab = reader->tab,
                           .view = reader->view,
                           .comment = -1};
    if (reader->row != ROW_NONE)
        load_review(app);
    show_page(app, &(ViewSpot){0});
    if (reader->dossier && reader->tab == TAB_COMMENTS)
        reader_go_to_comment(app, reader->comment);
    if (!reader->dossier)
        side_close(app);
    else if (app->side.aim.mode != SIDE_CLOSED && !side_follow_reader(app))
        side_open(app, (SideAim){.mode = SIDE_PAPER});
}

void reader_rebuild(App *app)
{
    ReviewPane *reader = &app->reader;
    const ViewSpot spot = view_spot(&reader->view);
    const int hit = reader->view.hit;
    if (reader->dossier)
        load_other_review(app);
    show_page(app, &spot);
    reader->view.hit = (guint)hit < reader->view.hits->len ? hit : -1;
    if (reader->tab == TAB_COMMENTS && !spot.has_link)
        reader->view.link = -1;
}

void reader_set_tab(App *app, Tab tab)
{
    ReviewPane *reader = &app->reader;
    if (tab == reader->tab)
        return;
    reader->spots[reader->tab] = view_spot(&reader->view);
    reader->tab = tab;
    show_page(app, &reader->spots[tab]);
    if (tab == TAB_COMMENTS && !reader->spots[tab].has_link && reader->spots[tab].block == 0)
        reader_go_to_comment(app, reader->comment);
}

void reader_go_to_comment(App *app, int comment)
{
    ReviewPane *reader = &app->reader;
    reader_set_tab(app, TAB_COMMENTS);
    reader->comment = comment;
    if (comment >= 0)
        view_aim(&reader->view, comment_range(reader->view.page, comment), 0);
}

void reader_go_to_mention(App *app, int index)
{
    ReviewPane *reader = &app->reader;
    View *view = &reader->view;
    const Mention *mention = dossier_mention(reader->dossier, index);
    const Passage *passage = review_passage(reader->dossier->review, mention->passage);
    reader_set_tab(app, tab_of_role(passage->role));
    for (guint i = 0; i < view->page->blocks->len; i++) {
        if (page_block_of(view->page, i)->passage == mention->passage)
            view_aim(view, page_block_of(view->page, i)->range, 1);
    }
    if (reader->tab == TAB_COMMENTS)
        reader_go_to_comment(app, passage->item);
    /* The places inside a range share the link of its first. */
    int found = -1;
    const Link *link = nullptr;
    for (int i = 0; (link = page_link_of(view->page, i)); i++) {
        if (link->kind == LINK_PLACE && link->value <= index &&
            dossier_mention(reader->dossier, link->value)->passage == mention->passage)
            found = i;
    }
    if (found >= 0)
        view_select(view, found);
}

void reader_moved(App *app, bool by_link)
{
    ReviewPane *reader = &app->reader;
    View *view = &reader->view;
    if (reader->tab != TAB_COMMENTS || reader->comment < 0)
        return;
    const size_t top = view_line(view, view_top_line(view))->range.start;
    const bool in_sight = view_shows(view, view->target.start) ||
                          (view->target.start < top && view->target.end > top);
    if (by_link && view_link(view))
        reader->comment = view_block_at(view, view_link(view)->range.start)->comment;
    else if (!in_sight)
        reader->comment = view_block_at(view, top)->comment;
    view->target = comment_range(view->page, reader->comment);
}

bool reader_has_review(App *app)
{
    if (!app->reader.dossier)
        message_say(app, STYLE_PLAIN, "No review is open.");
    return app->reader.dossier != nullptr;
}
