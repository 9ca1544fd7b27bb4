/* A page of choices that stands in the reader's place. */
#pragma once

#include "outcome.h"
#include "refdesk/ui/key.h"
#include "view.h"

/* What the number and the values mean is up to the kind. They tell entries apart. */
typedef struct {
    Key key; /* that chooses it at once, or 0 */
    int number;
    char *value;
    char *second_value;
} MenuEntry;

typedef struct Menu Menu;

typedef struct {
    const char *title;
    const char *choose_hint;
    bool fills_screen;
    void (*build)(void *owner, Menu *menu, Page *page);
    Outcome (*choose)(void *owner, const MenuEntry *entry);
    /* Does some of the slow work behind the page. False once all is done. May be nullptr. */
    bool (*work)(void *owner, bool afresh);
} MenuKind;

Menu *menu_new(void);
void menu_free(Menu *menu);

/* Opening the kind that is open closes it. `owner` goes to the kind's functions, and must outlast
 * the menu. Returns STALE_MENU. */
[[nodiscard]] Outcome menu_open(Menu *menu, const MenuKind *kind, void *owner);
void menu_close(Menu *menu);
/* nullptr while it is closed. */
const MenuKind *menu_kind(const Menu *menu);
View *menu_view(Menu *menu);

void menu_rebuild(Menu *menu);
/* Carries on the slow work for a few milliseconds. */
void menu_advance(Menu *menu);
bool menu_is_working(const Menu *menu);

/* Makes the page's text from `start` an entry. The menu takes the entry's strings. */
void menu_link(Menu *menu, Page *page, size_t start, MenuEntry entry);
/* A line "k  name  help" that is an entry. */
void menu_add_line(Menu *menu, Page *page, MenuEntry entry, const char *name, const char *help);

/* The position of the entry that the key chooses, or -1. */
int menu_entry_of_key(const Menu *menu, Key key);
[[nodiscard]] Outcome menu_choose(Menu *menu, int entry);

void menu_paint(const Menu *menu, Grid *grid, Rect area);
