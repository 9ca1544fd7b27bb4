/* All of the browser's state. Actions change it, and painting only reads it, apart from caches. */
#pragma once

#include "line_edit.h"
#include "refdesk/base/arxiv_id.h"
#include "refdesk/base/task.h"
#include "refdesk/desk/export.h"
#include "refdesk/desk/facets.h"
#include "refdesk/page/tabs.h"
#include "refdesk/ui/app.h"
#include "view.h"

typedef enum { PANE_LIST, PANE_READER, PANE_SIDE, PANE_COUNT } Pane;

typedef struct {
    Field field;
    int width; /* only grows, so that columns hold still while scrolling */
} Column;

/* The current row need not match the query: undo or a link can lead anywhere. It is then a
 * guest, listed above the matches until the cursor leaves it. */
typedef struct {
    char *query_text;
    char *sort;
    Query *query;
    Selection *selection;
    bool confirming; /* the selection has work left */
    Row row;         /* or ROW_NONE */
    gssize position; /* of the row in the selection; -1 for a guest */
    gssize fallback; /* where the cursor goes if confirming ends without the row; -1 keeps it */
    size_t top;
    GArray *columns;
    GHashTable *snippets; /* Row to Snippet, for the query */
    Triage triage;
    bool triage_is_stale;
} List;

typedef struct {
    Row row;
    uint64_t stamp;   /* of the record when it was read */
    Dossier *dossier; /* nullptr where there is no row or it cannot be read */
    char *failure;
    Row other_row; /* of the dossier's other review */
    guint place_count;
    Tab tab;
    View view;
    ViewSpot spots[TAB_COUNT]; /* of the tabs that are not shown */
    int comment;               /* the current one, or -1 */
} ReviewPane;

/* The current review's paper file, read in the background on first need. */
typedef struct {
    bool has_id;
    ArxivId id;
    char *path; /* or nullptr */
    int version;
    Paper *paper;
    char *failure;
    Task *task;
    GPtrArray *abandoned; /* cancelled jobs that are still ending */
} PaperFile;

typedef enum { SIDE_CLOSED, SIDE_PAPER, SIDE_PASSAGES } SideMode;

/* What the second reader is asked to show. Without the paper it shows passages in either mode. */
typedef struct {
    SideMode mode;
    Place place;  /* an empty key for the paper's start */
    guint anchor; /* from 1, to choose among headings of the same words; else 0 */
} SideAim;

typedef struct {
    SideAim aim;
    bool shows_paper;
    View view;
    View notice; /* above the view, and not scrolled */
} Side;

typedef struct {
    Key key; /* that chooses it at once, or 0 */
    int number;
    Field field;
    char *value;
    char *second_value;
} MenuEntry;

typedef struct {
    const char *title;
    const char *choose_hint;
    bool fills_screen;
    void (*build)(App *app, Page *page);
    void (*choose)(App *app, const MenuEntry *entry);
    /* Does some of the slow work behind the page. False once all is done. May be nullptr. */
    bool (*work)(App *app, bool afresh);
} MenuKind;

typedef struct {
    const MenuKind *kind; /* nullptr while closed */
    View view;
    GArray *entries;
    bool working; /* the page still shows some counts from before the last change */
} Menu;

enum { FACETS_LISTED = 6 };

/* Counted a facet at a time, so that no key waits for them all. Each is empty until then. */
typedef struct {
    FacetGrid grid;
    GArray *lists[FACETS_LISTED];
    bool partial;
    guint step;
    Query *base_query;
    Selection *base; /* that the step counts; nullptr for the list's own */
} Facets;

typedef struct {
    const char *hints;
    bool is_question; /* answered with one key: y accepts */
    bool has_history;
    bool takes_editor;
    /* False keeps the prompt open with its text. The other three may be nullptr. */
    bool (*accept)(App *app, const char *text);
    void (*change)(App *app, const char *text);
    void (*cancel)(App *app);
    GPtrArray *(*complete)(App *app, const char *text, size_t cursor, size_t *start);
} PromptKind;

typedef struct {
    const PromptKind *kind; /* nullptr while closed */
    char *label;
    char *initial;
    Row row; /* the current one when it opened */
    LineEdit edit;
    bool changed; /* and the kind has not been told yet */
    GPtrArray *completions;
    guint completion;
    size_t completion_start;
    GPtrArray *history;
    guint history_position;
    char *draft; /* what was typed before going into the history */
} Prompt;

/* A change of marks on its way through a prompt or a question. */
typedef struct {
    bool armed; /* the next action applies to every listed review */
    bool for_all;
    EditKind kind;
    int value;
    char *text;
    char *comment;
    GArray *rows; /* that the question is about */
} Marking;

typedef enum { EXPORT_LISTED, EXPORT_KEPT, EXPORT_CURRENT, EXPORT_SCOPES } ExportScope;

typedef struct {
    ExportScope scope;
    bool scope_was_chosen;
    Format format;
    char *path;
} Exporting;

typedef struct {
    Rect header;
    Rect panes[PANE_COUNT]; /* empty where hidden */
    Rect tab_line;
    Rect menu;
    Rect footer;
    Rect list_divider;
    Rect side_divider;
    bool beside;
} Layout;

typedef enum { DRAG_NONE, DRAG_LIST, DRAG_SIDE } Drag;

struct App {
    AppOptions options;
    Desk *desk;
    GArray *bindings;
    List list;
    ReviewPane reader;
    PaperFile paper;
    Side side;
    Menu menu;
    Facets facets;
    Prompt prompt;
    Marking marking;
    Exporting exporting;
    GArray *trail; /* where Backspace goes */
    Task *fetch;
    char *fetch_progress;
    View message;
    GPtrArray *settings_problems;
    guint problems_told;
    char *find;
    Query *find_words;
    char *resume_id; /* the review to go to once it has loaded */

    Rect screen;
    Layout layout;
    Rect tab_areas[TAB_COUNT]; /* as last painted */
    Pane focus;
    bool zoomed;
    int list_percent[2]; /* stacked, and beside; 0 until it is dragged */
    int side_percent;
    Drag drag;
    bool maths;
    bool mouse;
    bool touched;    /* a key has been pressed, so loading may no longer move the cursor */
    bool key_is_new; /* and its frame comes before any slow work */
    bool quit;
};
