#include "actions.h"
#include "parts.h"

/* Small inputs are whole on the first screen; large ones do not hold it up. */
enum { FIRST_ROWS_WAIT_MS = 4, FIRST_ROWS = 30 };

static void read_settings(const Settings *settings, GPtrArray *problems, GArray **bindings,
                          GArray **columns)
{
    Theme theme;
    for (guint i = 0; i < settings->problems->len; i++)
        g_ptr_array_add(problems, g_strdup(settings->problems->pdata[i]));
    theme_init(&theme, settings, 0, problems);
    *bindings = keymap_new(settings, problems);
    *columns = list_columns_new(settings, problems);
}

void app_check_settings(const Settings *settings, GPtrArray *problems)
{
    g_autoptr(GArray) bindings = nullptr;
    g_autoptr(GArray) columns = nullptr;
    read_settings(settings, problems, &bindings, &columns);
}

static bool start_list(App *app, GError **error)
{
    const AppOptions *options = &app->options;
    g_auto(Session) session = session_load(options);
    /* A remembered query that no longer compiles must not keep the browser shut. */
    if (!options->query && !options->sort && session.id &&
        list_init(app, session.query, session.sort, nullptr)) {
        app->resume_id = g_steal_pointer(&session.id);
        return true;
    }
    return list_init(app, options->query, options->sort, error);
}

App *app_new(const AppOptions *options, GError **error)
{
    const Settings *settings = options->settings;
    App *app = g_new0(App, 1);
    app->options = *options;
    app->desk = desk_open(&(DeskOptions){.paths = options->paths,
                                         .marks_path = options->marks_path,
                                         .papers_folder = options->papers_folder,
                                         .saved_queries = settings->queries,
                                         .live = true,
                                         .wake = options->host.wake,
                                         .wake_data = options->host.data});
    app->settings_problems = g_ptr_array_new_with_free_func(g_free);
    read_settings(settings, app->settings_problems, &app->bindings, &app->list.columns);
    app->list.snippets = list_snippets_new();
    app->reader.row = ROW_NONE;
    app->paper.abandoned = g_ptr_array_new_with_free_func((GDestroyNotify)task_free);
    app->menu.entries = menu_entries_new();
    app->prompt.edit.text = g_string_new(nullptr);
    app->trail = trail_new();
    app->marking.rows = g_array_new(FALSE, FALSE, sizeof(Row));
    app->maths = settings_flag(settings, SETTING_MATHS);
    app->mouse = settings_flag(settings, SETTING_MOUSE);
    app->side_percent = 50;

    for (int waited = 0;
         waited < FIRST_ROWS_WAIT_MS && desk_progress(app->desk).reviews < FIRST_ROWS; waited++)
        desk_wait(app->desk, false, 1);
    if (!start_list(app, error)) {
        app_free(app);
        return nullptr;
    }
    app_refresh(app);
    return app;
}

void app_free(App *app)
{
    if (app->list.selection)
        session_save(app);
    g_clear_pointer(&app->fetch, task_free);
    paper_file_forget(app);
    g_ptr_array_unref(app->paper.abandoned);
    View *const views[] = {&app->reader.view, &app->side.view, &app->side.notice, &app->menu.view,
                           &app->message};
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
        view_show(views[i], nullptr);
    dossier_free(app->reader.dossier);
    g_free(app->reader.failure);
    list_clear(&app->list);
    facets_menu_forget(&app->facets);
    prompt_clear(&app->prompt);
    g_clear_pointer(&app->find_words, query_free);
    g_array_unref(app->menu.entries);
    g_array_unref(app->trail);
    g_array_unref(app->bindings);
    g_ptr_array_unref(app->settings_problems);
    g_array_unref(app->marking.rows);
    g_free(app->marking.text);
    g_free(app->marking.comment);
    g_free(app->exporting.path);
    g_free(app->find);
    g_free(app->fetch_progress);
    g_free(app->resume_id);
    desk_free(app->desk);
    g_free(app);
}

static void resume_position(App *app)
{
    const Row row = desk_find(app->desk, app->resume_id);
    if (row == ROW_NONE)
        return;
    list_go_to_row(app, row);
    if (app->list.position < 0 && !selection_is_partial(app->list.selection))
        list_move_to(app, 1);
}

void app_refresh(App *app)
{
    const Row shown = app->reader.row;
    const uint64_t stamp = desk_record_stamp(app->desk, shown);
    if (shown != ROW_NONE && stamp != app->reader.stamp)
        message_say(app, STYLE_FAIR, "The input has changed, and the review that was open %s.",
                    stamp ? "has been read again" : "is no longer in it");
    list_reselect(app);
    if (!app->touched && app->resume_id)
        resume_position(app);
    if (app->reader.row == shown)
        reader_rebuild(app);
    menu_rebuild(app);
    layout_update(app);
}

View *app_focused_view(App *app)
{
    if (app->menu.kind)
        return &app->menu.view;
    if (app->focus == PANE_LIST)
        return nullptr;
    return app->focus == PANE_SIDE ? &app->side.view : &app->reader.view;
}

void app_key(App *app, Key key)
{
    app->touched = app->key_is_new = true;
    message_clear(app);
    if (app->prompt.kind) {
        prompt_key(app, key);
    } else if (!menu_take_key(app, key)) {
        const Action *action = keymap_action(app->bindings, key);
        if (action)
            action_run(app, action);
        else
            app->marking.armed = false;
    }
    layout_update(app);
}

void app_paste(App *app, const char *text)
{
    if (app->prompt.kind && !app->prompt.kind->is_question)
        prompt_paste(app, text);
    else
        message_say(app, STYLE_PLAIN,
                    "The pasted text was ignored. Open a prompt to paste into it.");
}

void app_resize(App *app, int width, int height)
{
    app->screen = (Rect){0, 0, width, height};
    layout_update(app);
}

bool app_work(App *app)
{
    prompt_flush(app);
    if (desk_update(app->desk)) {
        app_refresh(app);
    } else if (app->list.confirming && !app->key_is_new) {
        list_advance(app);
        if (!app->list.confirming)
            menu_rebuild(app);
    } else if (!app->key_is_new) {
        menu_advance(app);
    }
    app->key_is_new = false;
    if (paper_file_collect(app))
        paper_file_show(app);
    fetching_collect(app);
    problems_tell_new(app);
    layout_update(app);
    return app->list.confirming || app->menu.working;
}

bool app_is_busy(const App *app)
{
    const IndexProgress progress = desk_progress(app->desk);
    return progress.loading || progress.indexing || app->paper.task || app->fetch;
}

static void paint_divider(Grid *grid, Rect area)
{
    for (int line = 0; line < area.height; line++) {
        Pen pen = grid_pen(grid, area, line);
        pen_fill(&pen, STYLE_RULE, area.width == 1 ? "│" : "─", pen.end);
    }
}

static void paint_menu(App *app, Grid *grid)
{
    g_autofree char *position = view_position(&app->menu.view);
    Pen pen = chrome_start_title(grid, app->layout.menu, true);
    pen_printf(&pen, STYLE_STRONG, "%s ", app->menu.kind->title);
    chrome_finish_title(&pen, position, true);
    view_paint(&app->menu.view, grid, true);
}

bool app_paint(App *app, Grid *grid)
{
    grid_reset(grid, app->screen.width, app->screen.height);
    chrome_paint_header(app, grid);
    const bool unfinished = list_paint(app, grid);
    if (app->layout.beside)
        paint_divider(grid, app->layout.list_divider);
    if (app->menu.kind) {
        paint_menu(app, grid);
    } else {
        chrome_paint_tabs(app, grid);
        view_paint(&app->reader.view, grid, app->focus == PANE_READER);
        if (app->layout.side_divider.width == 1)
            paint_divider(grid, app->layout.side_divider);
        side_paint(app, grid);
    }
    int below = app->layout.footer.y;
    if (app->prompt.kind) {
        below = MAX(below - 1, 0);
        prompt_paint(app, grid, below);
    }
    message_paint(app, grid, below);
    if (!app->prompt.kind || below < app->layout.footer.y)
        hints_paint(app, grid);
    return unfinished;
}

bool app_has_quit(const App *app)
{
    return app->quit;
}

bool app_wants_mouse(const App *app)
{
    return app->mouse;
}
