/* The settings file: lines of "name = value". */
#pragma once

#include <glib.h>

typedef enum {
    SETTING_LIBRARY,
    SETTING_PAPERS,
    SETTING_COLUMNS,
    SETTING_LAYOUT,
    SETTING_LIST_SIZE,
    SETTING_TEXT_WIDTH,
    SETTING_MOUSE,
    SETTING_MATHS,
    SETTING_VIEWER,
    SETTING_PICTURES,
    SETTING_AS,
    SETTING_SYNC,
    SETTING_COUNT,
} Setting;

/* A line whose meaning lies with a higher layer, such as "key.quit = q". */
typedef struct {
    char *name; /* after the dot */
    char *value;
    int line;
} SettingLine;

typedef struct {
    char *path;
    char *values[SETTING_COUNT]; /* checked; never nullptr */
    int lines[SETTING_COUNT];
    GArray *keys;        /* SettingLine */
    GArray *colours;     /* SettingLine */
    GHashTable *queries; /* name to text */
    GPtrArray *problems; /* "path:line: cause"; such a line is ignored */
} Settings;

/* Never fails: a missing file gives the defaults. */
Settings *settings_load(void);
Settings *settings_parse(const char *path, const char *text, size_t length);
void settings_free(Settings *settings);

/* "path:line: cause". The caller frees it. */
char *settings_problem(const Settings *settings, int line, const char *cause);

const char *setting_default(Setting setting);
bool settings_flag(const Settings *settings, Setting setting);
int settings_number(const Settings *settings, Setting setting);

/* Appends each setting with its help and default, as lines of a valid file. */
void settings_append_defaults(GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)
