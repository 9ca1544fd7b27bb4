#include "parts.h"

enum { NAME_COLUMNS = 21, WORK_MICROSECONDS = 1500 };

static void clear_entry(void *data)
{
    MenuEntry *entry = data;
    g_free(entry->value);
    g_free(entry->second_value);
}

GArray *menu_entries_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(MenuEntry));
    g_array_set_clear_func(entries, clear_entry);
    return entries;
}

void menu_open(App *app, const MenuKind *kind)
{
    const bool was_open = app->menu.kind == kind;
    menu_close(app);
    if (was_open)
        return;
    app->menu.kind = kind;
    layout_update(app);
    menu_rebuild(app);
}

void menu_close(App *app)
{
    app->menu.kind = nullptr;
    app->menu.working = false;
    view_show(&app->menu.view, nullptr);
    layout_update(app);
}

static const MenuEntry *entry_at(const GArray *entries, int index)
{
    return (guint)index < entries->len ? &g_array_index(entries, MenuEntry, index) : nullptr;
}

static bool same_entry(const MenuEntry *a, const MenuEntry *b)
{
    return a->number == b->number && a->field == b->field && g_strcmp0(a->value, b->value) == 0 &&
           g_strcmp0(a->second_value, b->second_value) == 0;
}

static void show_page(App *app)
{
    Menu *menu = &app->menu;
    ViewSpot spot = view_spot(&menu->view);
    g_autoptr(GArray) former = menu->entries;
    menu->entries = menu_entries_new();
    Page *page = page_new();
    menu->kind->build(app, page);
    page->is_menu = page->links->len > 0;
    view_show(&menu->view, page);
    /* Entries come and go as counts change; the selection stays with its own. */
    const MenuEntry *selected = spot.has_link ? entry_at(former, spot.link.value) : nullptr;
    for (int i = 0; selected && entry_at(menu->entries, i); i++) {
        if (same_entry(selected, entry_at(menu->entries, i)))
            spot.link.value = i;
    }
    view_restore(&menu->view, &spot);
    find_mark_hits(app, &menu->view);
}

static void advance(App *app, bool afresh)
{
    Menu *menu = &app->menu;
    const int64_t deadline = g_get_monotonic_time() + WORK_MICROSECONDS;
    menu->working = menu->kind->work && menu->kind->work(app, afresh);
    while (menu->working && g_get_monotonic_time() < deadline)
        menu->working = menu->kind->work(app, false);
    show_page(app);
}

void menu_advance(App *app)
{
    if (app->menu.working)
        advance(app, false);
}

void menu_rebuild(App *app)
{
    if (app->menu.kind)
        advance(app, true);
}

void menu_link(App *app, Page *page, size_t start, MenuEntry entry)
{
    page_link(page, start, LINK_CHOICE, (int)app->menu.entries->len, nullptr);
    g_array_append_val(app->menu.entries, entry);
}

void menu_add_line(App *app, Page *page, MenuEntry entry, const char *name, const char *help)
{
    page_block(page, BLOCK_LINES, false)->hang = NAME_COLUMNS;
    page_addf(page, STYLE_KEY, "%c  ", entry.key ? (char)entry.key : ' ');
    const size_t start = page->text->len;
    page_add(page, STYLE_STRONG, name, -1);
    menu_link(app, page, start, entry);
    page_pad(page, NAME_COLUMNS);
    page_add(page, STYLE_PLAIN, help, -1);
}

void menu_choose(App *app, int entry)
{
    /* Choosing may rebuild the menu, which would free the entry. */
    g_autoptr(GArray) entries = g_array_ref(app->menu.entries);
    app->menu.kind->choose(app, entry_at(entries, entry));
}

bool menu_take_key(App *app, Key key)
{
    for (int i = 0; app->menu.kind && key && entry_at(app->menu.entries, i); i++) {
        if (entry_at(app->menu.entries, i)->key == key) {
            menu_choose(app, i);
            return true;
        }
    }
    return false;
}
