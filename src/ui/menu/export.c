#include "refdesk/desk/export.h"
#include "refdesk/base/file.h"
#include "ui/feature/features.h"

#include <string.h>

typedef enum { SCOPE_LISTED, SCOPE_KEPT, SCOPE_CURRENT, SCOPE_COUNT } ExportScope;

typedef struct {
    ExportScope scope;
    bool scope_was_chosen;
    ExportFormat format;
    char *path;
} Exporting;

static Exporting *exporting_of(Stage *stage)
{
    return stage_state(stage, &export_menu);
}

static void clear(void *state)
{
    g_free(((Exporting *)state)->path);
}

static const struct {
    char key;
    ExportFormat format;
} formats[] = {
    {'c', EXPORT_CSV}, {'m', EXPORT_MARKDOWN}, {'h', EXPORT_HTML}, {'b', EXPORT_BIBTEX},
    {'R', EXPORT_RIS}, {'J', EXPORT_JSONL},    {'t', EXPORT_TSV},  {'r', EXPORT_RESPONSE},
};

static const struct {
    char key;
    const char *name;
    const char *file_stem;
} scopes[SCOPE_COUNT] = {
    [SCOPE_LISTED] = {'l', "listed", "reviews"},
    [SCOPE_KEPT] = {'+', "kept", "shortlist"},
    [SCOPE_CURRENT] = {'.', "this one", "review"},
};

static GArray *rows_in(Stage *stage, ExportScope scope)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    const Row row = list_row(stage->list);
    if (scope == SCOPE_CURRENT)
        return g_array_append_vals(rows, &row, row != ROW_NONE);
    g_autoptr(Query) query =
        scope == SCOPE_KEPT ? desk_compile(stage->desk, "mark:keep", nullptr) : nullptr;
    g_autoptr(Selection) kept =
        query ? selection_new(stage->desk, query, list_sort(stage->list), nullptr) : nullptr;
    const Selection *selection = kept ? kept : list_selection(stage->list);
    return g_array_append_vals(rows, selection_rows(selection), (guint)selection_count(selection));
}

static void build(void *owner, Menu *menu, Page *page)
{
    Stage *stage = owner;
    page_heading(page, "Format");
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        const ExportInfo *info = export_info(formats[i].format);
        menu_add_line(menu, page,
                      (MenuEntry){.key = (Key)formats[i].key, .number = (int)formats[i].format},
                      info->name, info->help);
    }
    page_heading(page, "Which reviews");
    for (int scope = 0; scope < SCOPE_COUNT; scope++) {
        g_autoptr(GArray) rows = rows_in(stage, (ExportScope)scope);
        g_autofree char *help =
            g_strdup_printf("%u review%s%s", rows->len, text_plural(rows->len),
                            scope == (int)exporting_of(stage)->scope ? "  ✓ chosen" : "");
        menu_add_line(menu, page,
                      (MenuEntry){.key = (Key)scopes[scope].key, .number = EXPORT_FORMATS + scope},
                      scopes[scope].name, help);
    }
}

static bool show_progress(size_t done, size_t total, void *data)
{
    Stage *stage = data;
    message_say(stage->message, STYLE_PLAIN, "Exporting %zu of %zu. Esc stops.", done, total);
    return stage->options->host.keep_going(stage->options->host.data);
}

static Outcome write_file(void *owner, const char *)
{
    Stage *stage = owner;
    const Exporting *exporting = exporting_of(stage);
    g_autoptr(GArray) rows = rows_in(stage, exporting->scope);
    const ExportRequest request = {.format = exporting->format,
                                   .rows = (const Row *)(void *)rows->data,
                                   .count = rows->len,
                                   .path = exporting->path,
                                   .confidential = stage->options->confidential,
                                   .keeps_superseded = exporting->scope == SCOPE_CURRENT,
                                   .progress = show_progress,
                                   .data = stage};
    g_autoptr(GError) error = nullptr;
    if (desk_export(stage->desk, &request, &error))
        message_say(stage->message, STYLE_PLAIN, "Wrote %u review%s to %s.", rows->len,
                    text_plural(rows->len), exporting->path);
    else
        message_say(stage->message, STYLE_BAD, "Nothing was written: %s", error->message);
    return error ? REFUSED : DONE;
}

static Outcome accept_path(void *owner, const char *typed)
{
    Stage *stage = owner;
    static const PromptKind overwrite = {
        .hints = "y overwrite  Esc cancel", .is_question = true, .accept = write_file};
    g_autoptr(GError) error = nullptr;
    g_free(exporting_of(stage)->path);
    char *path = exporting_of(stage)->path = file_expand_home(typed);
    if (!*path || !export_check_path(stage->desk, path, &error)) {
        message_say(stage->message, STYLE_BAD, "%s", error ? error->message : "Type a file name.");
        return REFUSED;
    }
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return write_file(stage, "");
    g_autofree char *question = g_strdup_printf("Overwrite %s? (y/n) ", path);
    return prompt_open(stage->prompt, &overwrite, stage, question, "");
}

static void ask_path(Stage *stage)
{
    static const PromptKind path = {.hints = "Enter write  ^U clear  Esc cancel",
                                    .accept = accept_path};
    const Exporting *exporting = exporting_of(stage);
    g_autoptr(GArray) rows = rows_in(stage, exporting->scope);
    if (rows->len == 0) {
        message_say(stage->message, STYLE_FAIR,
                    "There is nothing to export: choose other reviews.");
        return;
    }
    menu_close(stage->menu);
    const char *stem =
        exporting->format == EXPORT_RESPONSE ? "response" : scopes[exporting->scope].file_stem;
    g_autofree char *name =
        g_strconcat(stem, ".", export_info(exporting->format)->extension, nullptr);
    g_autofree char *label =
        g_strdup_printf("Write %u review%s to: ", rows->len, text_plural(rows->len));
    prompt_open(stage->prompt, &path, stage, label, name);
}

static Outcome choose(void *owner, const MenuEntry *entry)
{
    Stage *stage = owner;
    Exporting *exporting = exporting_of(stage);
    if (entry->number >= EXPORT_FORMATS) {
        exporting->scope = (ExportScope)(entry->number - EXPORT_FORMATS);
        exporting->scope_was_chosen = true;
        return STALE_MENU;
    }
    exporting->format = (ExportFormat)entry->number;
    /* A letter answers one review, unless the user says otherwise. */
    if (exporting->format == EXPORT_RESPONSE && !exporting->scope_was_chosen)
        exporting->scope = SCOPE_CURRENT;
    if (exporting->scope == SCOPE_CURRENT || stage_list_is_whole(stage))
        ask_path(stage);
    return DONE;
}

static Outcome show_exports(Stage *stage, int)
{
    static const MenuKind menu = {
        .title = "Export", .choose_hint = "choose", .build = build, .choose = choose};
    exporting_of(stage)->scope = SCOPE_LISTED;
    exporting_of(stage)->scope_was_chosen = false;
    return menu_open(stage->menu, &menu, stage);
}

static const Action actions[] = {
    {"export", "e", "Export", show_exports, 0, 0},
    {},
};

const Feature export_menu = {
    .heading = "Other", .actions = actions, .state_size = sizeof(Exporting), .clear = clear};
