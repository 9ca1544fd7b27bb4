#include "refdesk/config/settings.h"

#include "refdesk/base/file.h"
#include "refdesk/base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    const char *usual;
    const char *help;
    const char *const *choices; /* nullptr for free text or a number */
    int least;
    int most; /* 0 unless it is a number */
    bool is_path;
} SettingInfo;

static const char *const yes_no[] = {"yes", "no", nullptr};
static const char *const layouts[] = {"auto", "stacked", "beside", nullptr};

static const char *const protocols[] = {"auto", "kitty", "sixel", "iterm2", "no", nullptr};

static const SettingInfo table[SETTING_COUNT] = {
    [SETTING_LIBRARY] = {.name = "library",
                         .usual = "",
                         .is_path = true,
                         .help = "The file or folder of reviews to open when no PATH is given."},
    [SETTING_PAPERS] = {.name = "papers",
                        .usual = "",
                        .is_path = true,
                        .help = "A folder of papers, as for --papers."},
    [SETTING_COLUMNS] =
        {.name = "columns",
         .usual = "auto",
         .help = "The fields that the list shows, or auto. The last takes the room that is left."},
    [SETTING_LAYOUT] = {.name = "layout",
                        .usual = "auto",
                        .choices = layouts,
                        .help =
                            "Where the reader stands: stacked (below the list), beside, or auto."},
    [SETTING_LIST_SIZE] = {.name = "list-size",
                           .usual = "30",
                           .least = 5,
                           .most = 95,
                           .help = "The list's share of the screen, in percent."},
    [SETTING_TEXT_WIDTH] = {.name = "text-width",
                            .usual = "100",
                            .least = 20,
                            .most = 1000,
                            .help = "The most columns that prose may take."},
    [SETTING_PICTURES] =
        {.name = "pictures",
         .usual = "auto",
         .choices = protocols,
         .help = "How pictures are drawn: auto (ask the terminal), kitty, sixel, iterm2 or no."},
    [SETTING_AS] = {.name = "as",
                    .usual = "",
                    .help = "The screener that you are, as for --as. Empty for your login name."},
    [SETTING_SYNC] = {.name = "sync",
                      .usual = "",
                      .is_path = true,
                      .help =
                          "A group's shared folder, through which the browser exchanges marks."},
    [SETTING_MOUSE] = {.name = "mouse",
                       .usual = "yes",
                       .choices = yes_no,
                       .help = "Whether the browser takes the mouse."},
    [SETTING_MATHS] = {.name = "maths",
                       .usual = "yes",
                       .choices = yes_no,
                       .help = "Whether LaTeX is shown as maths or as its source."},
    [SETTING_VIEWER] =
        {.name = "viewer",
         .usual = "",
         .help = "The command that opens a PDF, with %f for the file and %p for the page."},
};

char *settings_problem(const Settings *settings, int line, const char *cause)
{
    g_autofree char *message = g_strdup_printf("%s:%d: %s", settings->path, line, cause);
    return text_line(message, -1);
}

G_GNUC_PRINTF(3, 4) static void complain(Settings *settings, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(settings->problems, settings_problem(settings, line, cause));
}

static bool accepts(Settings *settings, const SettingInfo *info, const char *value, int line)
{
    if (info->choices && !g_strv_contains(info->choices, value)) {
        g_autofree char *choices = text_join(info->choices, ", ");
        complain(settings, line, "%s is one of: %s", info->name, choices);
        return false;
    }
    if (info->most &&
        !g_ascii_string_to_signed(value, 10, info->least, info->most, nullptr, nullptr)) {
        complain(settings, line, "%s is a number from %d to %d", info->name, info->least,
                 info->most);
        return false;
    }
    return true;
}

static void set_value(Settings *settings, const char *name, const char *value, int line)
{
    const char *names[SETTING_COUNT + 1] = {0};
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        const SettingInfo *info = &table[setting];
        names[setting] = info->name;
        if (strcmp(name, info->name) != 0)
            continue;
        /* People quote a path that has spaces. */
        const bool quoted = info->is_path && (*value == '"' || *value == '\'');
        g_autofree char *unquoted = quoted ? g_shell_unquote(value, nullptr) : nullptr;
        if (accepts(settings, info, value, line)) {
            g_free(settings->values[setting]);
            settings->values[setting] =
                info->is_path ? file_expand_home(unquoted ? unquoted : value) : g_strdup(value);
            settings->lines[setting] = line;
        }
        return;
    }
    g_autofree char *complaint = text_unknown("setting", name, names);
    complain(settings, line, "%s", complaint);
}

static void add_line(GArray *lines, const char *name, const char *value, int line)
{
    const SettingLine entry = {g_strdup(strchr(name, '.') + 1), g_strdup(value), line};
    g_array_append_val(lines, entry);
}

static void read_line(Settings *settings, char *text, int line)
{
    char *name = g_strstrip(text);
    if (!*name || *name == '#')
        return;
    char *equals = strchr(name, '=');
    if (!equals) {
        complain(settings, line, "expected \"name = value\"");
        return;
    }
    *equals = '\0';
    const char *value = g_strstrip(equals + 1);
    g_strchomp(name);
    if (g_str_has_prefix(name, "key."))
        add_line(settings->keys, name, value, line);
    else if (g_str_has_prefix(name, "colour.") || g_str_has_prefix(name, "color."))
        add_line(settings->colours, name, value, line);
    else if (g_str_has_prefix(name, "query."))
        g_hash_table_insert(settings->queries, g_strdup(strchr(name, '.') + 1), g_strdup(value));
    else
        set_value(settings, name, value, line);
}

static void clear_line(void *data)
{
    SettingLine *line = data;
    g_free(line->name);
    g_free(line->value);
}

static GArray *new_lines(void)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(SettingLine));
    g_array_set_clear_func(lines, clear_line);
    return lines;
}

Settings *settings_parse(const char *path, const char *text, size_t length)
{
    Settings *settings = g_new0(Settings, 1);
    settings->path = g_strdup(path);
    settings->keys = new_lines();
    settings->colours = new_lines();
    settings->queries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    settings->problems = g_ptr_array_new_with_free_func(g_free);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        settings->values[setting] = g_strdup(table[setting].usual);

    g_autofree char *clean = text_clean(text, (gssize)length);
    g_auto(GStrv) lines = g_strsplit_set(clean, "\n", -1);
    for (int i = 0; lines[i]; i++)
        read_line(settings, lines[i], i + 1);
    return settings;
}

Settings *settings_load(void)
{
    g_autofree char *path = file_home_path(HOME_CONFIG, "config");
    g_autofree char *text = nullptr;
    g_autoptr(GError) error = nullptr;
    size_t length = 0;
    g_file_get_contents(path, &text, &length, &error);
    Settings *settings = settings_parse(path, text ? text : "", length);
    if (error && error->code != G_FILE_ERROR_NOENT && error->code != G_FILE_ERROR_NOTDIR)
        g_ptr_array_add(settings->problems, text_line(error->message, -1));
    return settings;
}

void settings_free(Settings *settings)
{
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        g_free(settings->values[setting]);
    g_free(settings->path);
    g_array_unref(settings->keys);
    g_array_unref(settings->colours);
    g_hash_table_unref(settings->queries);
    g_ptr_array_unref(settings->problems);
    g_free(settings);
}

const char *setting_default(Setting setting)
{
    return table[setting].usual;
}

bool settings_flag(const Settings *settings, Setting setting)
{
    return strcmp(settings->values[setting], "yes") == 0;
}

int settings_number(const Settings *settings, Setting setting)
{
    return (int)strtol(settings->values[setting], nullptr, 10);
}

void settings_append_defaults(GString *out)
{
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        const SettingInfo *info = &table[setting];
        g_string_append_printf(out, "# %s\n%s =%s%s\n\n", info->help, info->name,
                               *info->usual ? " " : "", info->usual);
    }
    g_string_append(out, "# A saved query, used as @shaky.\n"
                         "# query.shaky = is:disputed risk:high\n\n");
}
