#include "refdesk/desk/export.h"
#include "refdesk/base/file.h"
#include "ui/feature/features.h"
#include "ui/feature/saving.h"

#include <string.h>

/* Terminals refuse or cut a longer text. */
constexpr size_t CLIPBOARD_PAPERS = 100;

typedef enum { SCOPE_LISTED, SCOPE_KEPT, SCOPE_WEEK, SCOPE_CURRENT, SCOPE_COUNT } ExportScope;

typedef struct {
    ExportScope scope;
    bool scope_was_chosen;
    size_t way; /* in `ways` */
    char *path;
    char *notice; /* the first of the export that is running */
} Exporting;

static Exporting *exporting_of(Stage *stage)
{
    return stage_state(stage, &export_menu);
}

static void clear(void *state)
{
    g_free(((Exporting *)state)->path);
}

/* A variant stands on the line of the way before it. A way without an extension copies. */
static const struct {
    char key;
    ExportFormat format;
    const char *stem;
    const char *extension;
    const char *variant;
    bool crops;
} ways[] = {
    {'d', EXPORT_DIGEST, "digest", "md", nullptr, false},
    {'D', EXPORT_DIGEST, "digest", "html", "html", false},
    {'y', EXPORT_DIGEST, nullptr, nullptr, "copy", false},
    {'c', EXPORT_CSV, nullptr, "csv", nullptr, false},
    {'t', EXPORT_TSV, nullptr, "tsv", "tsv", false},
    {'m', EXPORT_MARKDOWN, nullptr, "md", nullptr, false},
    {'h', EXPORT_HTML, nullptr, "html", nullptr, false},
    {'H', EXPORT_HTML, nullptr, "html", "with pictures", true},
    {'b', EXPORT_BIBTEX, nullptr, "bib", nullptr, false},
    {'R', EXPORT_RIS, nullptr, "ris", "ris", false},
    {'J', EXPORT_JSONL, nullptr, "jsonl", nullptr, false},
    {'r', EXPORT_RESPONSE, "response", "md", nullptr, false},
    {'L', EXPORT_RESPONSE_LATEX, "response", "tex", "latex", false},
};

constexpr int VARIANT_COLUMN = 62;
constexpr int WAY_COUNT = G_N_ELEMENTS(ways);

static const struct {
    char key;
    const char *name;
    const char *file_stem;
    const char *query;
} scopes[SCOPE_COUNT] = {
    [SCOPE_LISTED] = {'l', "listed", "reviews", nullptr},
    [SCOPE_KEPT] = {'+', "kept", "shortlist", "mark:keep"},
    [SCOPE_WEEK] = {'w', "kept this week", "week", "decided:>-7d mark:keep"},
    [SCOPE_CURRENT] = {'.', "this one", "review", nullptr},
};

static const char *unit_name(Stage *stage)
{
    return desk_is_by_paper(stage->desk) ? "paper" : "review";
}

static GArray *rows_in(Stage *stage, ExportScope scope)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    const Row row = list_row(stage->list);
    if (scope == SCOPE_CURRENT)
        return g_array_append_vals(rows, &row, row != ROW_NONE);
    g_autoptr(Query) query =
        scopes[scope].query ? desk_compile(stage->desk, scopes[scope].query, nullptr) : nullptr;
    g_autoptr(Selection) kept =
        query ? selection_new(stage->desk, query, list_sort(stage->list), nullptr) : nullptr;
    const Selection *selection = kept ? kept : list_selection(stage->list);
    return g_array_append_vals(rows, selection_rows(selection), (guint)selection_count(selection));
}

static void build(void *owner, Menu *menu, Page *page)
{
    Stage *stage = owner;
    page_heading(page, "Format");
    for (int i = 0; i < WAY_COUNT; i++) {
        const ExportInfo *info = export_info(ways[i].format);
        const MenuEntry entry = {.key = (Key)ways[i].key, .number = i};
        if (!ways[i].variant) {
            menu_add_line(menu, page, entry, info->name, info->help);
            continue;
        }
        page_pad(page, VARIANT_COLUMN);
        page_addf(page, STYLE_KEY, " %c ", ways[i].key);
        const size_t start = page->text->len;
        page_add(page, STYLE_STRONG, ways[i].variant, -1);
        menu_link(menu, page, start, entry);
    }
    page_heading(page, "Which reviews");
    for (int scope = 0; scope < SCOPE_COUNT; scope++) {
        g_autoptr(GArray) rows = rows_in(stage, (ExportScope)scope);
        g_autofree char *help =
            g_strdup_printf("%u %s%s%s", rows->len, unit_name(stage), text_plural(rows->len),
                            scope == (int)exporting_of(stage)->scope ? "  ✓ chosen" : "");
        menu_add_line(menu, page,
                      (MenuEntry){.key = (Key)scopes[scope].key, .number = WAY_COUNT + scope},
                      scopes[scope].name, help);
    }
}

static bool show_progress(size_t done, size_t total, void *data)
{
    Stage *stage = data;
    message_say(stage->message, STYLE_PLAIN, "Exporting %zu of %zu. Esc stops.", done, total);
    return stage->options->host.keep_going(stage->options->host.data);
}

static void keep_notice(const char *message, void *data)
{
    Exporting *exporting = exporting_of(data);
    if (!exporting->notice)
        exporting->notice = g_strdup(message);
}

/* Writes to the path that was typed, or else to the clipboard. */
static Outcome deliver(void *owner, const char *)
{
    Stage *stage = owner;
    Exporting *exporting = exporting_of(stage);
    g_autoptr(GArray) rows = rows_in(stage, exporting->scope);
    g_autoptr(GString) copy = ways[exporting->way].extension ? nullptr : g_string_new(nullptr);
    const ExportRequest request = {.format = ways[exporting->way].format,
                                   .rows = (const Row *)(void *)rows->data,
                                   .count = rows->len,
                                   .path = copy ? nullptr : exporting->path,
                                   .into = copy,
                                   .confidential = stage->options->confidential,
                                   .crops = ways[exporting->way].crops,
                                   .keeps_superseded = exporting->scope == SCOPE_CURRENT ||
                                                       !desk_is_by_paper(stage->desk),
                                   .progress = show_progress,
                                   .notice = keep_notice,
                                   .data = stage};
    g_autoptr(GError) error = nullptr;
    const bool is_done = desk_export(stage->desk, &request, &error);
    g_autofree char *notice = g_steal_pointer(&exporting->notice);
    if (!is_done)
        return message_refuse(stage->message, "Nothing was written: %s", error->message);
    if (copy)
        stage->options->host.copy(stage->options->host.data, copy->str);
    if (notice)
        return message_say(stage->message, STYLE_FAIR, "Wrote %s; %s", exporting->path, notice);
    return message_say(stage->message, STYLE_PLAIN, "%s %u %s%s to %s.", copy ? "Copied" : "Wrote",
                       rows->len, unit_name(stage), text_plural(rows->len),
                       copy ? "the clipboard" : exporting->path);
}

static Outcome accept_path(void *owner, const char *typed)
{
    Stage *stage = owner;
    static const PromptKind overwrite = {
        .hints = "y overwrite  Esc cancel", .is_question = true, .accept = deliver};
    g_autoptr(GError) error = nullptr;
    g_free(exporting_of(stage)->path);
    char *path = exporting_of(stage)->path = file_expand_home(typed);
    if (!*path || !export_check_path(stage->desk, path, &error)) {
        message_say(stage->message, STYLE_BAD, "%s", error ? error->message : "Type a file name.");
        return REFUSED;
    }
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return deliver(stage, "");
    g_autofree char *question = g_strdup_printf("Overwrite %s? (y/n) ", path);
    return prompt_open(stage->prompt, &overwrite, stage, question, "");
}

static Outcome start(Stage *stage)
{
    static const PromptKind path = {.hints = "Enter write  ^U clear  Esc cancel",
                                    .accept = accept_path};
    const Exporting *exporting = exporting_of(stage);
    const char *stem = ways[exporting->way].stem;
    const char *extension = ways[exporting->way].extension;
    g_autoptr(GArray) rows = rows_in(stage, exporting->scope);
    if (rows->len == 0)
        return message_say(stage->message, STYLE_FAIR,
                           "There is nothing to export: choose other reviews.");
    if (!extension && rows->len > CLIPBOARD_PAPERS)
        return message_say(stage->message, STYLE_FAIR,
                           "The clipboard takes %zu papers at most: choose fewer, or a file.",
                           CLIPBOARD_PAPERS);
    menu_close(stage->menu);
    if (!extension)
        return deliver(stage, "");
    g_autofree char *name =
        g_strconcat(stem ? stem : scopes[exporting->scope].file_stem, ".", extension, nullptr);
    g_autofree char *label =
        g_strdup_printf("Write %u %s%s to: ", rows->len, unit_name(stage), text_plural(rows->len));
    return prompt_open(stage->prompt, &path, stage, label, name);
}

static Outcome choose(void *owner, const MenuEntry *entry)
{
    Stage *stage = owner;
    Exporting *exporting = exporting_of(stage);
    if (entry->number >= WAY_COUNT) {
        exporting->scope = (ExportScope)(entry->number - WAY_COUNT);
        exporting->scope_was_chosen = true;
        return STALE_MENU;
    }
    exporting->way = (size_t)entry->number;
    const ExportFormat format = ways[exporting->way].format;
    /* A letter answers one paper's reviews, unless the user says otherwise. */
    if ((format == EXPORT_RESPONSE || format == EXPORT_RESPONSE_LATEX) &&
        !exporting->scope_was_chosen)
        exporting->scope = SCOPE_CURRENT;
    return exporting->scope == SCOPE_CURRENT || stage_list_is_whole(stage) ? start(stage) : DONE;
}

static Outcome show_exports(Stage *stage, int)
{
    static const MenuKind menu = {
        .title = "Export", .choose_hint = "choose", .build = build, .choose = choose};
    saving_catch_up(stage);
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
