/* Drawing code asks for a style; the theme turns it into colours and attributes. */
#pragma once

#include "refdesk/config/settings.h"

typedef enum {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_EMPHASIS,
    STYLE_HEADING,
    STYLE_LABEL,
    STYLE_LINK,
    STYLE_MATHS,
    STYLE_GOOD,
    STYLE_FAIR,
    STYLE_BAD,
    STYLE_NOTE,
    STYLE_KEY,
    STYLE_RULE,
    STYLE_FOCUS,
    STYLE_HEADER,
    STYLE_CURSOR,
    STYLE_HIT,
    STYLE_COUNT,
} Style;

enum { LOOK_BOLD = 1, LOOK_UNDERLINE = 2, LOOK_REVERSE = 4, LOOK_ITALIC = 8 };

/* Colours are palette numbers, and -1 for the terminal's own. */
typedef struct {
    short foreground;
    short background;
    unsigned attributes;
} Look;

typedef struct {
    Look looks[STYLE_COUNT];
} Theme;

/* For a terminal with this many colours, 0 for none. Mistakes go to `problems`, if given. */
void theme_init(Theme *theme, const Settings *settings, int colours, GPtrArray *problems);

/* True where the user has set NO_COLOR. */
bool theme_colour_is_refused(void);

/* Appends each style's default, as lines of a settings file. */
void theme_append_defaults(GString *out);

const char *theme_style_name(Style style);

/* The style of a verdict, risk, recommendation, mark or comment state. */
Style theme_style_of_label(const char *label);
