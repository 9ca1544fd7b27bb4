#include "refdesk/page/theme.h"

#include "refdesk/base/text.h"

#include <string.h>

/* The numbered colours are mid-tones, readable on dark and light backgrounds alike. */
static const struct {
    const char *name;
    const char *usual;
} styles[STYLE_COUNT] = {
    [STYLE_PLAIN] = {"plain", "default"},
    [STYLE_STRONG] = {"strong", "bold"},
    [STYLE_EMPHASIS] = {"emphasis", "italic"},
    [STYLE_HEADING] = {"heading", "bold magenta 133"},
    [STYLE_LABEL] = {"label", "30"},
    [STYLE_LINK] = {"link", "underline 32"},
    [STYLE_MATHS] = {"maths", "default"},
    [STYLE_GOOD] = {"good", "green 28"},
    [STYLE_FAIR] = {"fair", "136"},
    [STYLE_BAD] = {"bad", "bold red 167"},
    [STYLE_NOTE] = {"note", "italic 166"},
    [STYLE_KEY] = {"key", "bold 32"},
    [STYLE_RULE] = {"rule", "244"},
    [STYLE_FOCUS] = {"focus", "bold 32"},
    [STYLE_HEADER] = {"header", "reverse"},
    [STYLE_CURSOR] = {"cursor", "bold white 231 on blue 25"},
    [STYLE_HIT] = {"hit", "underline black 16 on yellow 221"},
};

static int position_in(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++) {
        if (g_ascii_strcasecmp(words[i], word) == 0)
            return i;
    }
    return -1;
}

/* Of several colours, the last that the terminal has is used. */
static bool parse_look(const char *text, int colours, Look *look)
{
    static const char *const attributes[] = {"bold", "underline", "reverse", "italic", nullptr};
    static const char *const names[] = {"default", "black",   "red",  "green", "yellow",
                                        "blue",    "magenta", "cyan", "white", nullptr};
    Look parsed = {.foreground = -1, .background = -1};
    short *slot = &parsed.foreground;
    g_auto(GStrv) words = g_strsplit_set(text, " ", -1);
    for (char **word = words; *word; word++) {
        const int attribute = position_in(attributes, *word);
        gint64 colour = position_in(names, *word) - 1;
        if (attribute >= 0)
            parsed.attributes |= 1U << attribute;
        else if (strcmp(*word, "on") == 0)
            slot = &parsed.background;
        else if (colour >= -1 || g_ascii_string_to_signed(*word, 10, 0, 255, &colour, nullptr))
            *slot = colour < colours ? (short)colour : *slot;
        else if (**word)
            return false;
    }
    if (slot == &parsed.background && colours == 0)
        parsed.attributes |= LOOK_REVERSE;
    *look = parsed;
    return true;
}

void theme_init(Theme *theme, const Settings *settings, int colours, GPtrArray *problems)
{
    const char *names[STYLE_COUNT + 1] = {0};
    for (Style style = 0; style < STYLE_COUNT; style++) {
        names[style] = styles[style].name;
        parse_look(styles[style].usual, colours, &theme->looks[style]);
    }
    for (guint i = 0; i < settings->colours->len; i++) {
        const SettingLine *line = &g_array_index(settings->colours, SettingLine, i);
        const int style = position_in(names, line->name);
        g_autofree char *complaint = nullptr;
        if (style < 0)
            complaint = text_unknown("style", line->name, names);
        else if (!parse_look(line->value, colours, &theme->looks[style]))
            complaint = g_strdup("expected colours and attributes, such as \"bold red on white\"");
        if (complaint && problems)
            g_ptr_array_add(problems, settings_problem(settings, line->line, complaint));
    }
}

void theme_append_defaults(GString *out)
{
    g_string_append(
        out, "# Colours are names or numbers to 255; the last one that the terminal has is used.\n"
             "# Those after \"on\" are the background. Also: bold, underline, reverse, italic.\n");
    for (Style style = 0; style < STYLE_COUNT; style++)
        g_string_append_printf(out, "colour.%s = %s\n", styles[style].name, styles[style].usual);
}

const char *theme_style_name(Style style)
{
    return styles[style].name;
}

Style theme_style_of_label(const char *label)
{
    static const char *const good[] = {"accept", "minor_revision", "keep", "done", nullptr};
    static const char *const fair[] = {"conditional", "major_revision", "maybe", nullptr};
    static const char *const bad[] = {"reject", "drop", "disputed", nullptr};
    if (position_in(good, label) >= 0)
        return STYLE_GOOD;
    if (position_in(fair, label) >= 0)
        return STYLE_FAIR;
    return position_in(bad, label) >= 0 ? STYLE_BAD : STYLE_PLAIN;
}

bool theme_colour_is_refused(void)
{
    const char *refused = g_getenv("NO_COLOR");
    return refused && *refused;
}
