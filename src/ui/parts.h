/* What each file of the browser offers the others. Actions are in actions.h. */
#pragma once

#include "state.h"

/* app.c */
/* Takes in what the desk has changed, after an update or an edit. */
void app_refresh(App *app);
/* The view that movement keys act on; nullptr for the list. */
View *app_focused_view(App *app);

/* message.c: shown above the hints until the next key. */
void message_say(App *app, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* An empty message to add text to. Call message_end after. */
Page *message_begin(void);
void message_end(App *app, Page *page);
void message_clear(App *app);
void message_paint(App *app, Grid *grid, int below);

/* layout.c */
/* Works out every rectangle from the state, and rewraps what needs it. */
void layout_update(App *app);
/* The list without its heading. */
Rect layout_list_rows(const App *app);

/* list.c */
/* How long one turn of the event loop may spend confirming phrases. */
enum { CONFIRM_MICROSECONDS = 3000 };

bool list_init(App *app, const char *query, const char *sort, GError **error);
void list_clear(List *list);
/* The cursor stays on `preferred` if that matches, and otherwise goes to the top. */
bool list_set_query(App *app, const char *text, Row preferred, GError **error);
bool list_set_sort(App *app, const char *sort, GError **error);
void list_reselect(App *app);
/* Carries on confirming a phrase for a few milliseconds. */
void list_advance(App *app);
/* These three count a guest. */
size_t list_length(const List *list);
size_t list_cursor(const List *list);
Row list_row_at(const List *list, size_t index);
void list_move_to(App *app, gssize index);
void list_go_to_row(App *app, Row row);
/* False, with a message, while the list may still gain rows. */
bool list_is_whole(App *app);

/* list_paint.c */
GArray *list_columns_new(const Settings *settings, GPtrArray *problems);
GHashTable *list_snippets_new(void);
/* A field as the list shows it, written into `cell`: the summary stands in for a missing title. */
const char *list_cell_text(const App *app, Row row, Field field, GString *cell);
/* As app_paint. */
bool list_paint(App *app, Grid *grid);

/* reader.c */
/* Shows the list's current row, if that is another. */
void reader_follow_list(App *app);
/* Builds the tab again in place, after its content has changed. */
void reader_rebuild(App *app);
void reader_set_tab(App *app, Tab tab);
void reader_go_to_comment(App *app, int comment);
void reader_go_to_mention(App *app, int index);
/* Keeps the current comment with the view, after the view has moved. */
void reader_moved(App *app, bool by_link);
/* Why the list is empty, and on a second line what to do. The caller frees it. */
char *reader_empty_advice(App *app);
/* False, with a message, where no review is shown. */
bool reader_has_review(App *app);

/* paper_file.c */
void paper_file_find(App *app);
/* Starts to read the file, unless that has been done. True where it ended within the wait. */
bool paper_file_read(App *app, int wait_milliseconds);
/* True where a reading has just ended. */
bool paper_file_collect(App *app);
/* Shows a paper that has just been read, wherever it belongs. */
void paper_file_show(App *app);
/* Waits for the reading, unless the user stops that. */
void paper_file_finish(App *app);
void paper_file_forget(App *app);

/* side.c */
void side_open(App *app, SideAim aim);
void side_close(App *app);
void side_rebuild(App *app);
/* If open, turns to the place that is selected in the reader. False where there is none. */
bool side_follow_reader(App *app);
/* The page of the paper that is on screen, or 0. */
int side_paper_page(const App *app);
void side_paint(App *app, Grid *grid);

/* following.c */
/* Closes the uppermost thing: menu, zoom, side pane, reader. False where the list is on top. */
bool close_one(App *app);

/* trail.c */
GArray *trail_new(void);
/* Remembers the position, before a jump. */
void trail_push(App *app);

/* filtering.c */
/* A selection to count from, apart from the list, or nullptr. The caller frees it, then the query.
 */
Selection *filtering_select(App *app, const char *text, Query **query);

/* facets_menu.c */
void facets_menu_forget(Facets *facets);

/* find.c */
/* Marks what is being looked for: the find text, else the query's words. */
void find_mark_hits(App *app, View *view);
void find_ask(App *app);
void find_clear(App *app);

/* menu.c */
GArray *menu_entries_new(void);
void menu_open(App *app, const MenuKind *kind);
void menu_close(App *app);
void menu_rebuild(App *app);
/* Carries on the menu's slow work for a few milliseconds. */
void menu_advance(App *app);
/* Makes the page's text from `start` an entry. The menu takes the entry's strings. */
void menu_link(App *app, Page *page, size_t start, MenuEntry entry);
/* A line "k  name  help" that is an entry. */
void menu_add_line(App *app, Page *page, MenuEntry entry, const char *name, const char *help);
void menu_choose(App *app, int entry);
/* True where the key chose an entry. */
bool menu_take_key(App *app, Key key);

/* prompt.c */
void prompt_open(App *app, const PromptKind *kind, const char *label, const char *text);
void prompt_key(App *app, Key key);
void prompt_paste(App *app, const char *text);
/* Hands the text to the editor, and accepts what comes back. */
void prompt_use_editor(App *app);
/* Tells the prompt's kind of the typing so far; a burst of keys costs one query. */
void prompt_flush(App *app);
void prompt_clear(Prompt *prompt);
void prompt_paint(App *app, Grid *grid, int y);
/* Adds the candidates that begin with `typed` to a new array. */
GPtrArray *prompt_candidates(const char *const *words, const char *typed);

/* marking.c */
/* An edit as a command, such as "keep". The caller frees it. */
char *marking_describe(const MarkEdit *edit);

/* outside.c */
/* The text after the user's editor has had it; nullptr, with a message, on failure. */
char *outside_edit(App *app, const char *text);

/* fetching.c */
void fetching_collect(App *app);

/* problems.c */
guint problems_count(App *app);
void problems_tell_new(App *app);

/* session.c */
typedef struct {
    char *query;
    char *sort;
    char *id;
} Session;

Session session_load(const AppOptions *options);
void session_save(App *app);
void session_clear(Session *session);
GPtrArray *history_load(void);
void history_add(GPtrArray *history, const char *line);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

/* chrome.c */
void chrome_paint_header(App *app, Grid *grid);
void chrome_paint_tabs(App *app, Grid *grid);
/* Ends a pane's title line with a rule and then `position`. */
void chrome_finish_title(Pen *pen, const char *position, bool focused);
Pen chrome_start_title(Grid *grid, Rect pane, bool focused);

/* hints.c */
void hints_paint(App *app, Grid *grid);
