#include "refdesk/ui/app.h"

#include "frame.h"
#include "mouse.h"
#include "session.h"
#include "ui/feature/features.h"
#include "ui/stage/finder.h"
#include "ui/stage/trail.h"

/* Small inputs are whole on the first screen; large ones do not hold it up. */
constexpr int FIRST_ROWS_WAIT_MS = 4;
constexpr int FIRST_MARKS_WAIT_MS = 2;
constexpr size_t FIRST_ROWS = 30;

/* In the order of help. */
static const Feature *const features[] = {
    &moving_feature,   &reading_feature, &following_feature,
    &paper_feature,    &outline_menu,    &fetching_feature,
    &choosing_feature, &finding_feature, &filtering_feature,
    &triage_feature,   &facets_menu,     &sort_menu,
    &similar_menu,     &marking_feature, &replying_feature,
    &undoing_feature,  &group_feature,   &saving_feature,
    &export_menu,      &problems_menu,   &help_menu,
    &general_feature,  nullptr,
};

struct App {
    AppOptions options;
    Stage stage;
    Finder finder;
    Header header;
    Drag drag;
    char *resume_id; /* the review to go to once it has loaded */
    bool key_is_new; /* and its frame comes before any slow work */
    bool quit;
};

static Keymap *default_keymap(void)
{
    Keymap *keymap = keymap_new();
    for (const Feature *const *feature = features; *feature; feature++)
        keymap_add(keymap, (*feature)->heading, (*feature)->actions);
    return keymap;
}

static void read_settings(Stage *stage, const Settings *settings, GPtrArray *problems)
{
    Theme theme;
    for (guint i = 0; i < settings->problems->len; i++)
        g_ptr_array_add(problems, g_strdup(settings->problems->pdata[i]));
    theme_init(&theme, settings, 0, problems);
    stage->keymap = default_keymap();
    keymap_read_settings(stage->keymap, settings, problems);
    stage->columns = columns_new(settings, problems);
    stage->maths = settings_flag(settings, SETTING_MATHS);
    stage->mouse = settings_flag(settings, SETTING_MOUSE);
}

void app_check_settings(const Settings *settings, GPtrArray *problems)
{
    Stage stage = {};
    read_settings(&stage, settings, problems);
    keymap_free(stage.keymap);
    columns_free(stage.columns);
}

void app_append_default_keys(GString *out)
{
    g_string_append(
        out,
        "\n# An action's keys, between spaces: a character, ^X, F1 to F12, or a name as below.\n");
    g_autoptr(Keymap) keymap = default_keymap();
    const char *heading = nullptr;
    const Action *action = nullptr;
    for (guint i = 0; (action = keymap_action_at(keymap, i, &heading)); i++) {
        if (heading)
            g_string_append_printf(out, "\n# %s\n", heading);
        g_string_append_printf(out, "key.%s = %s\n", action->name, action->keys);
    }
}

static void resume_position(App *app)
{
    List *list = app->stage.list;
    const Row row = desk_find(app->stage.desk, app->resume_id);
    if (row == ROW_NONE)
        return;
    list_go_to_row(list, row);
    if (list_position(list) < 0 && !selection_is_partial(list_selection(list)))
        list_move_to(list, 1);
    stage_refresh(&app->stage, DONE);
}

static bool may_quit(Stage *stage)
{
    for (const Feature *const *feature = features; *feature; feature++) {
        if ((*feature)->may_quit && !(*feature)->may_quit(stage))
            return false;
    }
    return true;
}

static void settle(App *app, Outcome outcome)
{
    app->quit |= (outcome & QUIT) && may_quit(&app->stage);
    stage_refresh(&app->stage, outcome);
    if ((outcome & STALE_DESK) && !app->stage.touched && app->resume_id)
        resume_position(app);
}

static bool start_list(App *app, GError **error)
{
    const AppOptions *options = &app->options;
    g_auto(Session) session = session_load(options->paths);
    /* A remembered query that no longer compiles must not keep the browser shut. */
    if (!options->query && !options->sort && session.id &&
        list_select(app->stage.list, session.query, session.sort, ROW_NONE, nullptr)) {
        app->resume_id = g_steal_pointer(&session.id);
        return true;
    }
    return list_select(app->stage.list, options->query, options->sort, ROW_NONE, error);
}

App *app_new(const AppOptions *options, GError **error)
{
    const Settings *settings = options->settings;
    App *app = g_new0(App, 1);
    app->options = *options;
    Desk *desk = desk_open(&(DeskOptions){
        .paths = options->paths,
        .marks_path = options->marks_path,
        .screener = options->screener,
        .sync_folder = *settings->values[SETTING_SYNC] ? settings->values[SETTING_SYNC] : nullptr,
        .papers_folder = options->papers_folder,
        .saved_queries = settings->queries,
        .live = true,
        .by_paper = true,
        .wake = options->host.wake,
        .wake_data = options->host.data});
    Stage *stage = &app->stage;
    *stage = (Stage){.options = &app->options,
                     .features = features,
                     .desk = desk,
                     .list = list_new(desk),
                     .review = review_pane_new(desk, options->confidential),
                     .menu = menu_new(),
                     .message = message_new(),
                     .finder = &app->finder,
                     .trail = trail_new(),
                     .settings_problems = g_ptr_array_new_with_free_func(g_free),
                     .states = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free)};
    read_settings(stage, settings, stage->settings_problems);
    stage->lectern = lectern_new(desk, stage_waker(stage));
    stage->paper = paper_pane_new(lectern_file(stage->lectern), stage->keymap, stage_waker(stage));
    stage->prompt = prompt_new(stage->message, &app->options.host);

    for (int waited = 0; waited < FIRST_ROWS_WAIT_MS && desk_progress(desk).reviews < FIRST_ROWS;
         waited++)
        desk_wait(desk, false, 1);
    if (!start_list(app, error)) {
        app_free(app);
        return nullptr;
    }
    desk_go_ahead_of_marks(desk, FIRST_MARKS_WAIT_MS);
    settle(app, STALE_DESK);
    return app;
}

static void remember_position(const App *app)
{
    const Stage *stage = &app->stage;
    /* Leaving before the remembered review has loaded must not forget it. */
    if (!list_selection(stage->list) || (!stage->touched && app->resume_id))
        return;
    g_autoptr(GString) id = g_string_new(nullptr);
    desk_append_field(stage->desk, list_row(stage->list), FIELD_ID, id);
    if (id->len == 0)
        desk_append_field(stage->desk, list_row(stage->list), FIELD_PAPER, id);
    session_save(app->options.paths, list_query_text(stage->list), list_sort(stage->list), id->str);
}

void app_free(App *app)
{
    Stage *stage = &app->stage;
    remember_position(app);
    for (const Feature *const *feature = features; *feature; feature++) {
        if ((*feature)->clear)
            (*feature)->clear(stage_state(stage, *feature));
    }
    g_hash_table_unref(stage->states);
    g_ptr_array_unref(stage->settings_problems);
    g_array_unref(stage->trail);
    finder_set(stage->finder, stage->desk, "");
    prompt_free(stage->prompt);
    message_free(stage->message);
    menu_free(stage->menu);
    paper_pane_free(stage->paper);
    review_pane_free(stage->review);
    lectern_free(stage->lectern);
    columns_free(stage->columns);
    list_free(stage->list);
    keymap_free(stage->keymap);
    desk_free(stage->desk);
    g_free(app->resume_id);
    g_free(app);
}

static Outcome take_key(Stage *stage, Key key)
{
    if (prompt_kind(stage->prompt))
        return prompt_key(stage->prompt, key);
    const int entry = menu_entry_of_key(stage->menu, key);
    if (entry >= 0)
        return menu_choose(stage->menu, entry);
    const Action *action = keymap_action_of_key(stage->keymap, key);
    stage->all_armed &= action != nullptr;
    return action ? stage_run(stage, action) : DONE;
}

/* What the user does must build on the marks that there are. */
static void await_marks(App *app)
{
    if (desk_await_marks(app->stage.desk))
        settle(app, STALE_DESK);
}

void app_key(App *app, Key key)
{
    await_marks(app);
    app->stage.touched = app->key_is_new = true;
    message_show(app->stage.message, nullptr);
    settle(app, take_key(&app->stage, key));
}

void app_paste(App *app, const char *text)
{
    const PromptKind *kind = prompt_kind(app->stage.prompt);
    if (kind && !kind->is_question)
        prompt_paste(app->stage.prompt, text);
    else
        message_say(app->stage.message, STYLE_PLAIN,
                    "The pasted text was ignored. Open a prompt to paste into it.");
}

void app_mouse(App *app, MouseAction action, int x, int y)
{
    await_marks(app);
    if (!prompt_kind(app->stage.prompt) && app->stage.mouse)
        settle(app, mouse_take(&app->stage, &app->drag, action, x, y));
}

void app_resize(App *app, int width, int height)
{
    app->stage.tiling.screen = (Rect){0, 0, width, height};
    settle(app, DONE);
}

void app_set_graphics(App *app, const Graphics *graphics)
{
    paper_pane_set_graphics(app->stage.paper, graphics);
}

bool app_work(App *app)
{
    Stage *stage = &app->stage;
    Outcome outcome = prompt_flush(stage->prompt);
    if (desk_update(stage->desk)) {
        outcome |= STALE_DESK;
    } else if (list_is_confirming(stage->list) && !app->key_is_new) {
        list_advance(stage->list);
        outcome |= list_is_confirming(stage->list) ? DONE : STALE_MENU;
    } else if (!app->key_is_new) {
        menu_advance(stage->menu);
    }
    app->key_is_new = false;
    settle(app, outcome);
    for (const Feature *const *feature = features; *feature; feature++) {
        outcome = (*feature)->work ? (*feature)->work(stage) : DONE;
        if (outcome)
            settle(app, outcome);
    }
    return list_is_confirming(stage->list) || menu_is_working(stage->menu);
}

bool app_is_busy(App *app)
{
    const IndexProgress progress = desk_progress(app->stage.desk);
    for (const Feature *const *feature = features; *feature; feature++) {
        if ((*feature)->is_busy && (*feature)->is_busy(&app->stage))
            return true;
    }
    return progress.loading || progress.indexing;
}

bool app_paint(App *app, Grid *grid)
{
    app->header.is_busy = app_is_busy(app);
    return frame_paint(&app->header, &app->stage, grid);
}

bool app_has_quit(const App *app)
{
    return app->quit;
}

bool app_wants_mouse(const App *app)
{
    return app->stage.mouse;
}
