#include "menu.h"

#include "title.h"

enum { NAME_COLUMNS = 21, WORK_MICROSECONDS = 1500 };

struct Menu {
    const MenuKind *kind;
    void *owner;
    View view;
    GArray *entries;
    bool working; /* the page still shows some results from before the last change */
};

static void clear_entry(void *data)
{
    MenuEntry *entry = data;
    g_free(entry->value);
    g_free(entry->second_value);
}

static GArray *menu_entries_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(MenuEntry));
    g_array_set_clear_func(entries, clear_entry);
    return entries;
}

Menu *menu_new(void)
{
    return g_memdup2(&(Menu){.entries = menu_entries_new()}, sizeof(Menu));
}

void menu_free(Menu *menu)
{
    menu_close(menu);
    g_array_unref(menu->entries);
    g_free(menu);
}

Outcome menu_open(Menu *menu, const MenuKind *kind, void *owner)
{
    const bool was_open = menu->kind == kind;
    menu_close(menu);
    menu->kind = was_open ? nullptr : kind;
    menu->owner = owner;
    return STALE_MENU;
}

void menu_close(Menu *menu)
{
    menu->kind = nullptr;
    menu->working = false;
    view_show(&menu->view, nullptr);
}

const MenuKind *menu_kind(const Menu *menu)
{
    return menu->kind;
}

View *menu_view(Menu *menu)
{
    return &menu->view;
}

bool menu_is_working(const Menu *menu)
{
    return menu->working;
}

static const MenuEntry *entry_at(const GArray *entries, int index)
{
    return (guint)index < entries->len ? &g_array_index(entries, MenuEntry, index) : nullptr;
}

static bool same_entry(const MenuEntry *a, const MenuEntry *b)
{
    return a->number == b->number && g_strcmp0(a->value, b->value) == 0 &&
           g_strcmp0(a->second_value, b->second_value) == 0;
}

static void show_page(Menu *menu)
{
    ViewSpot spot = view_spot(&menu->view);
    g_autoptr(GArray) former = menu->entries;
    menu->entries = menu_entries_new();
    Page *page = page_new();
    menu->kind->build(menu->owner, menu, page);
    page->is_menu = page->links->len > 0;
    view_show(&menu->view, page);
    /* Entries come and go as counts change; the selection stays with its own. */
    const MenuEntry *selected = spot.has_link ? entry_at(former, spot.link.value) : nullptr;
    for (int i = 0; selected && entry_at(menu->entries, i); i++) {
        if (same_entry(selected, entry_at(menu->entries, i)))
            spot.link.value = i;
    }
    view_restore(&menu->view, &spot);
}

static void advance(Menu *menu, bool afresh)
{
    const int64_t deadline = g_get_monotonic_time() + WORK_MICROSECONDS;
    menu->working = menu->kind->work && menu->kind->work(menu->owner, afresh);
    while (menu->working && g_get_monotonic_time() < deadline)
        menu->working = menu->kind->work(menu->owner, false);
    show_page(menu);
}

void menu_advance(Menu *menu)
{
    if (menu->working)
        advance(menu, false);
}

void menu_rebuild(Menu *menu)
{
    if (menu->kind)
        advance(menu, true);
}

void menu_link(Menu *menu, Page *page, size_t start, MenuEntry entry)
{
    page_link(page, start, LINK_CHOICE, (int)menu->entries->len, nullptr);
    g_array_append_val(menu->entries, entry);
}

void menu_add_line(Menu *menu, Page *page, MenuEntry entry, const char *name, const char *help)
{
    page_block(page, BLOCK_LINES, false)->hang = NAME_COLUMNS;
    page_addf(page, STYLE_KEY, "%c  ", entry.key ? (char)entry.key : ' ');
    const size_t start = page->text->len;
    page_add(page, STYLE_STRONG, name, -1);
    menu_link(menu, page, start, entry);
    page_pad(page, NAME_COLUMNS);
    page_add(page, STYLE_PLAIN, help, -1);
}

Outcome menu_choose(Menu *menu, int entry)
{
    /* Choosing may rebuild the menu, which would free the entry. */
    g_autoptr(GArray) entries = g_array_ref(menu->entries);
    return menu->kind->choose(menu->owner, entry_at(entries, entry));
}

int menu_entry_of_key(const Menu *menu, Key key)
{
    for (int i = 0; menu->kind && key && entry_at(menu->entries, i); i++) {
        if (entry_at(menu->entries, i)->key == key)
            return i;
    }
    return -1;
}

void menu_paint(const Menu *menu, Grid *grid, Rect area)
{
    g_autofree char *position = view_position(&menu->view);
    title_paint(grid, area, menu->kind->title, position, true);
    view_paint(&menu->view, grid, true);
}
