/* What LaTeX's macros mean, and Unicode's special alphabets. */
#pragma once

#include <glib.h>

typedef enum {
    /* Atoms, which differ in the space around them. */
    MATHS_NOTHING,
    MATHS_OPERAND,
    MATHS_PREFIX, /* binds to what follows, as the ∂ of ∂x */
    MATHS_FUNCTION,
    MATHS_LARGE,
    MATHS_BINARY,
    MATHS_RELATION,
    MATHS_OPEN,
    MATHS_CLOSE,
    MATHS_PUNCTUATION,
    /* Macros that act. */
    MATHS_SPACE,
    MATHS_DELIMITER, /* \left and its kin; text: l, r, or empty where it may be either */
    MATHS_DISCARD,   /* text: a letter for each argument to drop */
    MATHS_FONT,      /* text: the font's letter */
    MATHS_SWITCH,    /* the same, up to the end of the group */
    MATHS_OPERATOR_NAME,
    MATHS_ACCENT,      /* text: the combining mark */
    MATHS_TEXT_ACCENT, /* the same, outside formulae */
    MATHS_TEXT_LETTER,
    MATHS_PATTERN, /* text: # stands for each argument */
    MATHS_STACK,   /* text: ^ or _, where the first argument goes on the second */
    MATHS_FRACTION,
    MATHS_ROOT,
    MATHS_NOT,
    MATHS_NUMBER, /* text: empty to drop the number that follows, else it is a character code */
    MATHS_ROW,
    MATHS_BRACE,       /* text: ^ or _ */
    MATHS_INFIX,       /* text: the macro that takes the same parts as arguments */
    MATHS_ENVIRONMENT, /* text: not empty where its rows are its argument */
    /* Nodes that are no known macro. */
    MATHS_UNKNOWN,
    MATHS_GROUP,
    MATHS_SCRIPT, /* text: ^ or _ */
    MATHS_CELL,
} MathsKind;

/* Bold and italic letters stay plain: few terminal fonts have Unicode's own. */
typedef enum {
    FONT_PLAIN = 'p',
    FONT_ROMAN = 'r',
    FONT_TEXT = 't',
    FONT_BLACKBOARD = 'b',
    FONT_SCRIPT = 's',
    FONT_FRAKTUR = 'f',
} MathsFont;

typedef struct {
    const char *name;
    const char *text;
} MathsSymbol;

/* Finds a macro by its name, without the backslash. nullptr if it is unknown. */
const MathsSymbol *maths_symbol(const char *name, size_t length, MathsKind *kind);

/* The first symbol of that kind that is shown as `text`, or nullptr. MATHS_NOTHING asks for any
 * atom, and is replaced by its kind. */
const MathsSymbol *maths_symbol_shown_as(const char *text, MathsKind *kind);

/* What follows \providecommand{\name} where the macro needs a package, else nullptr. After "=" it
 * is the default of a text command. */
const char *maths_stand_in(const char *name);

MathsKind maths_character_kind(gunichar character);
gunichar maths_letter(gunichar letter, MathsFont font);

/* ^ or _ for a small raised or lowered character, else 0. */
char maths_script_position(gunichar character);
/* Appends `text` raised (`^`) or lowered (`_`), unless Unicode lacks one of its characters. */
bool maths_append_script(GString *out, const char *text, char position);
