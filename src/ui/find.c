#include "actions.h"
#include "parts.h"

#include <string.h>

static void add_literal_hits(const GString *text, const char *wanted, GArray *hits)
{
    g_autofree char *lower = g_ascii_strdown(text->str, (gssize)text->len);
    g_autofree char *needle = g_ascii_strdown(wanted, -1);
    const size_t length = strlen(needle);
    for (const char *at = lower; (at = strstr(at, needle)); at += length) {
        const TextRange hit = {(size_t)(at - lower), (size_t)(at - lower) + length};
        g_array_append_val(hits, hit);
    }
}

/* A word that the query narrows to one part is a hit only in that part's passages. */
static void add_query_hits(const App *app, const Page *page, GArray *hits)
{
    for (guint i = 0; i < page->blocks->len; i++) {
        const Block *block = page_block_of(page, i);
        const Passage *passage = review_passage(app->reader.dossier->review, block->passage);
        const guint first = hits->len;
        if (!passage && app->reader.tab != TAB_RAW && app->reader.tab != TAB_PLACES)
            continue;
        query_find_hits(app->list.query, passage ? role_info(passage->role)->part : PART_COUNT,
                        page->text->str + block->range.start, block->range.end - block->range.start,
                        hits);
        for (guint hit = first; hit < hits->len; hit++) {
            g_array_index(hits, TextRange, hit).start += block->range.start;
            g_array_index(hits, TextRange, hit).end += block->range.start;
        }
    }
}

static GArray *hits_in(const App *app, const Page *page, bool is_review)
{
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(TextRange));
    if (app->find) {
        if (app->find_words)
            query_find_hits(app->find_words, PART_COUNT, page->text->str, page->text->len, hits);
        add_literal_hits(page->text, app->find, hits);
        text_merge_ranges(hits);
    } else if (is_review && app->reader.dossier && app->list.query &&
               query_needs_words(app->list.query)) {
        add_query_hits(app, page, hits);
    }
    return hits;
}

void find_mark_hits(App *app, View *view)
{
    g_clear_pointer(&view->hits, g_array_unref);
    view->hit = -1;
    if (view->page)
        view->hits = hits_in(app, view->page, view == &app->reader.view);
}

/* The text is found as typed, and as words under the query's rules, so that tau finds τ. */
static void set_find(App *app, const char *text)
{
    g_clear_pointer(&app->find, g_free);
    g_clear_pointer(&app->find_words, query_free);
    if (*text) {
        app->find = g_strdup(text);
        g_autofree char *words = g_ascii_strdown(text + (*text == '\\'), -1);
        g_autofree char *phrase = g_strconcat("\"", words, "\"", nullptr);
        if (!strpbrk(words, "\"():@-$\\[]{}.,"))
            app->find_words = desk_compile(app->desk, strchr(words, ' ') ? phrase : words, nullptr);
    }
    find_mark_hits(app, &app->reader.view);
    find_mark_hits(app, &app->side.view);
    find_mark_hits(app, &app->menu.view);
}

void find_clear(App *app)
{
    set_find(app, "");
}

static void change_find(App *app, const char *text)
{
    View *view = app_focused_view(app);
    set_find(app, text);
    if (view && !view_step_hit(view, 1) && view->hits->len)
        view_go_to_hit(view, 0);
    reader_moved(app, false);
}

static void tell_hit(App *app, const View *view)
{
    message_say(app, STYLE_PLAIN, "Hit %d of %u%s%s.", view->hit + 1, view->hits->len,
                view == &app->reader.view ? " in " : "",
                view == &app->reader.view ? tab_name(app->reader.tab) : "");
}

static bool accept_find(App *app, const char *text)
{
    const View *view = app_focused_view(app);
    if (view && view->hit >= 0)
        tell_hit(app, view);
    else if (*text)
        move_hit(app, 1);
    return true;
}

void find_ask(App *app)
{
    static const PromptKind find = {.hints = "Enter find  Esc cancel",
                                    .accept = accept_find,
                                    .change = change_find,
                                    .cancel = find_clear};
    prompt_open(app, &find, "Find: ", "");
}

/* Places and Raw repeat the other tabs, so a search leaves them out unless it starts there. */
static void turn_to_tab_with_hits(App *app, int direction)
{
    const Tab from = app->reader.tab;
    if (!app->reader.dossier ||
        (app->reader.view.hits->len && (from == TAB_PLACES || from == TAB_RAW)))
        return;
    for (int step = 1; step < TAB_COUNT; step++) {
        const Tab tab = (Tab)(((int)from + direction * step + TAB_COUNT) % TAB_COUNT);
        if (tab == TAB_PLACES || tab == TAB_RAW)
            continue;
        g_autoptr(Page) page = tab_page(app->reader.dossier, tab);
        g_autoptr(GArray) hits = hits_in(app, page, true);
        if (hits->len) {
            reader_set_tab(app, tab);
            return;
        }
    }
}

void move_hit(App *app, int direction)
{
    if (!app_focused_view(app)) {
        app->focus = PANE_READER;
        layout_update(app);
    }
    View *view = app_focused_view(app);
    if (!view_step_hit(view, direction)) {
        if (view == &app->reader.view)
            turn_to_tab_with_hits(app, direction);
        if (view->hits->len == 0) {
            g_autofree char *search = keymap_hint(app, "search");
            if (app->find)
                message_say(app, STYLE_FAIR, "\"%s\" is not here.", app->find);
            else
                message_say(app, STYLE_PLAIN, "There are no hits here. %s finds text.", search);
            return;
        }
        view_go_to_hit(view, direction > 0 ? 0 : (int)view->hits->len - 1);
    }
    reader_moved(app, false);
    tell_hit(app, view);
}
