#include "actions.h"
#include "parts.h"
#include "refdesk/base/file.h"

#include <string.h>

static const struct {
    char key;
    Format format;
} formats[] = {
    {'c', FORMAT_CSV},   {'m', FORMAT_MARKDOWN}, {'h', FORMAT_HTML},     {'b', FORMAT_BIBTEX},
    {'J', FORMAT_JSONL}, {'t', FORMAT_TSV},      {'r', FORMAT_RESPONSE},
};

static const struct {
    char key;
    const char *name;
    const char *file_stem;
} scopes[EXPORT_SCOPES] = {
    [EXPORT_LISTED] = {'l', "listed", "reviews"},
    [EXPORT_KEPT] = {'+', "kept", "shortlist"},
    [EXPORT_CURRENT] = {'.', "this one", "review"},
};

static GArray *rows_in(App *app, ExportScope scope)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    if (scope == EXPORT_CURRENT)
        return g_array_append_vals(rows, &app->list.row, app->list.row != ROW_NONE);
    g_autoptr(Query) query =
        scope == EXPORT_KEPT ? desk_compile(app->desk, "mark:keep", nullptr) : nullptr;
    g_autoptr(Selection) kept =
        query ? selection_new(app->desk, query, app->list.sort, nullptr) : nullptr;
    const Selection *selection = kept ? kept : app->list.selection;
    return g_array_append_vals(rows, selection_rows(selection), (guint)selection_count(selection));
}

static void build(App *app, Page *page)
{
    page_heading(page, "Format");
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        const FormatInfo *info = format_info(formats[i].format);
        menu_add_line(app, page,
                      (MenuEntry){.key = (Key)formats[i].key, .number = (int)formats[i].format},
                      info->name, info->help);
    }
    page_heading(page, "Which reviews");
    for (int scope = 0; scope < EXPORT_SCOPES; scope++) {
        g_autoptr(GArray) rows = rows_in(app, (ExportScope)scope);
        g_autofree char *help =
            g_strdup_printf("%u review%s%s", rows->len, text_plural(rows->len),
                            scope == (int)app->exporting.scope ? "  ✓ chosen" : "");
        menu_add_line(app, page,
                      (MenuEntry){.key = (Key)scopes[scope].key, .number = FORMAT_COUNT + scope},
                      scopes[scope].name, help);
    }
}

static bool show_progress(size_t done, size_t total, void *data)
{
    App *app = data;
    message_say(app, STYLE_PLAIN, "Exporting %zu of %zu. Esc stops.", done, total);
    return app->options.host.keep_going(app->options.host.data);
}

static bool write_file(App *app, const char *answer G_GNUC_UNUSED)
{
    const Exporting *exporting = &app->exporting;
    g_autoptr(GArray) rows = rows_in(app, exporting->scope);
    const ExportRequest request = {.format = exporting->format,
                                   .rows = (const Row *)(void *)rows->data,
                                   .count = rows->len,
                                   .path = exporting->path,
                                   .confidential = app->options.confidential,
                                   .progress = show_progress,
                                   .data = app};
    g_autoptr(GError) error = nullptr;
    if (desk_export(app->desk, &request, &error))
        message_say(app, STYLE_PLAIN, "Wrote %u review%s to %s.", rows->len, text_plural(rows->len),
                    exporting->path);
    else
        message_say(app, STYLE_BAD, "Nothing was written: %s", error->message);
    return !error;
}

static bool accept_path(App *app, const char *typed)
{
    static const PromptKind overwrite = {
        .hints = "y overwrite  Esc cancel", .is_question = true, .accept = write_file};
    g_autoptr(GError) error = nullptr;
    g_free(app->exporting.path);
    char *path = app->exporting.path = file_expand_home(typed);
    if (!*path || !export_check_path(app->desk, path, &error)) {
        message_say(app, STYLE_BAD, "%s", error ? error->message : "Type a file name.");
        return false;
    }
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return write_file(app, "");
    g_autofree char *question = g_strdup_printf("Overwrite %s? (y/n) ", path);
    prompt_open(app, &overwrite, question, "");
    return true;
}

static void ask_path(App *app)
{
    static const PromptKind path = {.hints = "Enter write  ^U clear  Esc cancel",
                                    .accept = accept_path};
    const Exporting *exporting = &app->exporting;
    g_autoptr(GArray) rows = rows_in(app, exporting->scope);
    if (rows->len == 0) {
        message_say(app, STYLE_FAIR, "There is nothing to export: choose other reviews.");
        return;
    }
    menu_close(app);
    const char *stem =
        exporting->format == FORMAT_RESPONSE ? "response" : scopes[exporting->scope].file_stem;
    g_autofree char *name =
        g_strconcat(stem, ".", format_info(exporting->format)->extension, nullptr);
    g_autofree char *label =
        g_strdup_printf("Write %u review%s to: ", rows->len, text_plural(rows->len));
    prompt_open(app, &path, label, name);
}

static void choose(App *app, const MenuEntry *entry)
{
    Exporting *exporting = &app->exporting;
    if (entry->number >= FORMAT_COUNT) {
        exporting->scope = (ExportScope)(entry->number - FORMAT_COUNT);
        exporting->scope_was_chosen = true;
        menu_rebuild(app);
        return;
    }
    exporting->format = (Format)entry->number;
    /* A letter answers one review, unless the user says otherwise. */
    if (exporting->format == FORMAT_RESPONSE && !exporting->scope_was_chosen)
        exporting->scope = EXPORT_CURRENT;
    if (exporting->scope == EXPORT_CURRENT || list_is_whole(app))
        ask_path(app);
}

void show_exports(App *app)
{
    static const MenuKind menu = {
        .title = "Export", .choose_hint = "choose", .build = build, .choose = choose};
    app->exporting.scope = EXPORT_LISTED;
    app->exporting.scope_was_chosen = false;
    menu_open(app, &menu);
}
