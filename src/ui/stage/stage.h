/* The panes and widgets together. None of them knows another: a feature's action changes the ones
 * that it is about and returns an Outcome, and stage_refresh lets the rest follow. */
#pragma once

#include "tiling.h"
#include "ui/pane/columns.h"
#include "ui/pane/paper.h"
#include "ui/pane/review.h"
#include "ui/widget/menu.h"
#include "ui/widget/prompt.h"

typedef struct Feature Feature;

struct Stage {
    const AppOptions *options;
    const Feature *const *features; /* ends with nullptr */
    Desk *desk;
    Lectern *lectern;
    Keymap *keymap;
    List *list;
    Columns *columns;
    ReviewPane *review;
    PaperPane *paper;
    Menu *menu;
    Prompt *prompt;
    Message *message;
    struct Finder *finder;
    GArray *trail;
    GPtrArray *settings_problems; /* char * */
    GHashTable *states;           /* see stage_state */

    Tiling tiling;
    unsigned desk_changes; /* how many refreshes have had STALE_DESK */
    bool maths;
    bool mouse;
    bool touched;   /* a key has been pressed, so loading may no longer move the cursor */
    bool all_armed; /* the next action applies to every listed review */
    bool for_all;   /* this one does */
};

/* One thing that the browser can do: its actions and, where it has them, its state and its share
 * of the event loop, the header and the hints. Every function may be nullptr. */
struct Feature {
    const char *heading;   /* in help */
    const Action *actions; /* ends with one that has no name */
    size_t state_size;
    void (*clear)(void *state);
    /* Once for each turn of the loop, so it returns at once. */
    Outcome (*work)(Stage *stage);
    /* True while background work is under way that will wake the host. */
    bool (*is_busy)(Stage *stage);
    /* False, with a message, where the user should first learn of something. */
    bool (*may_quit)(Stage *stage);
    /* Adds short words (char *) to the header. */
    void (*add_status)(Stage *stage, GPtrArray *words);
    /* Hints that go before the pane's own just now, or nullptr. */
    const Hint *(*hints)(Stage *stage);
    /* Esc: true where it had something to stop or clear. */
    bool (*cancel)(Stage *stage);
};

/* The feature's own state, which starts as zeros. */
void *stage_state(Stage *stage, const Feature *feature);

/* The one place where a pane is brought up to date with another. It is called after every action;
 * one that goes on from the result, such as from another row's review, calls it in between. */
void stage_refresh(Stage *stage, Outcome outcome);

[[nodiscard]] Outcome stage_run(Stage *stage, const Action *action);
[[nodiscard]] Outcome stage_run_named(Stage *stage, const char *name);

/* As list_select, but a mistake is told and REFUSED. */
Outcome stage_query(Stage *stage, const char *query, Row preferred);
/* After a view, which may be nullptr, has scrolled or its link has moved. */
Outcome stage_view_moved(Stage *stage, const View *view, bool by_link);

/* The view that movement keys act on; nullptr for the list. */
View *stage_focused_view(Stage *stage);
/* Moves the focus, which can change the panes' sizes. */
void stage_focus(Stage *stage, Pane pane);
/* Closes the uppermost thing: menu, zoom, paper, review. False where the list is on top. */
bool stage_close_one(Stage *stage);

/* Where the review leads: its selected link, else its current comment; else AIM_CLOSED. */
Aim stage_review_aim(const Stage *stage);
/* The room that the paper pane would get for this aim. */
Rect stage_paper_area_for(const Stage *stage, const Aim *aim);

/* The open review's, or nullptr. */
Dossier *stage_dossier(const Stage *stage);
Waker stage_waker(const Stage *stage);
/* False, with a message, while the list may still gain rows. */
bool stage_list_is_whole(Stage *stage);
