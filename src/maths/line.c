#include "line.h"

#include "refdesk/base/text.h"

#include <string.h>

MathsLine maths_line_new(bool tight)
{
    return (MathsLine){.text = g_string_new(nullptr), .tight = tight};
}

void maths_line_clear(MathsLine *line)
{
    g_string_free(line->text, TRUE);
}

static char last_byte(const MathsLine *line)
{
    return line->text->len > 0 ? line->text->str[line->text->len - 1] : '\0';
}

static void bracket_from(GString *text, size_t start)
{
    g_string_append_c(g_string_insert_c(text, (gssize)start, '('), ')');
}

static void bracket_fraction(MathsLine *line)
{
    if (line->ends_in_fraction)
        bracket_from(line->text, line->fraction_start);
    line->ends_in_fraction = false;
}

static bool ends_in_value(const MathsLine *line)
{
    return line->last == MATHS_OPERAND || line->last == MATHS_CLOSE;
}

static bool starts_value(MathsKind kind)
{
    return kind == MATHS_OPERAND || kind == MATHS_PREFIX || kind == MATHS_FUNCTION ||
           kind == MATHS_LARGE || kind == MATHS_OPEN;
}

static bool needs_space(const MathsLine *line, MathsKind kind, const char *text)
{
    const bool is_operator = kind == MATHS_BINARY || kind == MATHS_RELATION;
    if (line->last == MATHS_OPEN || kind == MATHS_CLOSE)
        return false;
    if (line->last == MATHS_NOTHING)
        return line->wants_space;
    if (kind == MATHS_PUNCTUATION)
        return line->wants_space && !strchr(",;", *text);
    if (line->last == MATHS_RELATION && kind == MATHS_RELATION)
        return false;
    if (is_operator || line->last == MATHS_BINARY || line->last == MATHS_RELATION)
        return !line->tight;
    if (line->wants_space || line->last == MATHS_LARGE)
        return true;
    if (line->last == MATHS_FUNCTION)
        return kind != MATHS_OPEN;
    if (kind == MATHS_FUNCTION || kind == MATHS_LARGE)
        return ends_in_value(line) || line->ends_in_name;
    return line->ends_in_name && (kind == MATHS_PREFIX || g_unichar_isalnum(g_utf8_get_char(text)));
}

static void count_atom(MathsLine *line, MathsKind kind)
{
    if (line->open_brackets == 0) {
        line->factors += kind != MATHS_PREFIX;
        line->has_operator |= kind == MATHS_BINARY || kind == MATHS_RELATION ||
                              kind == MATHS_LARGE || kind == MATHS_PUNCTUATION ||
                              (line->last == MATHS_FUNCTION && kind != MATHS_OPEN);
    }
    if (kind == MATHS_OPEN)
        line->open_brackets++;
    else if (kind == MATHS_CLOSE && line->open_brackets > 0)
        line->open_brackets--;
    if (line->open_brackets < line->bar_depth)
        line->bar_depth = 0;
}

/* A bar opens where a value is due, closes the one before it, or else means "given". */
static MathsKind bar_kind(MathsLine *line)
{
    if (line->bar_depth == 0 && !ends_in_value(line)) {
        line->bar_depth = line->open_brackets + 1;
        return MATHS_OPEN;
    }
    const bool closes = line->bar_depth > 0 && line->bar_depth == line->open_brackets;
    return closes ? MATHS_CLOSE : MATHS_OPERAND;
}

void maths_line_put(MathsLine *line, MathsKind kind, const char *text)
{
    if (kind == MATHS_OPERAND && (strcmp(text, "|") == 0 || strcmp(text, "‖") == 0))
        kind = bar_kind(line);
    const bool is_sign = kind == MATHS_BINARY && !ends_in_value(line);
    if (is_sign) {
        line->factors += line->open_brackets == 0;
        kind = MATHS_PREFIX;
    }
    if ((starts_value(kind) && *text != '.') || *text == '/')
        bracket_fraction(line);
    if (needs_space(line, kind, text))
        g_string_append_c(line->text, ' ');
    g_string_append(line->text, text);
    count_atom(line, kind);
    line->last = kind;
    line->wants_space = line->ends_in_name = line->ends_in_fraction = false;
}

void maths_line_put_character(MathsLine *line, MathsKind kind, const char *text, bool in_word)
{
    const char before = line->wants_space ? ' ' : last_byte(line);
    const bool extends_word = in_word && g_ascii_isalpha(before) && g_ascii_isalpha(*text);
    const bool extends_number =
        (g_ascii_isdigit(before) || before == '.') && (g_ascii_isdigit(*text) || *text == '.');
    const size_t factors = line->factors;
    maths_line_put(line, kind, text);
    line->has_word |= extends_word;
    if (extends_word || extends_number)
        line->factors = factors;
}

bool maths_line_take_mark(MathsLine *line, const char *mark)
{
    if (!line->text->len || line->factors != 1 || line->has_word ||
        strspn(line->text->str, G_CSET_DIGITS ".") >= 2)
        return false;
    g_string_replace(line->text, "ı", "i", 1);
    g_string_insert(line->text, text_next(line->text->str) - line->text->str, mark);
    return true;
}

void maths_line_end_factor(MathsLine *line)
{
    bracket_fraction(line);
    if (line->last == MATHS_NOTHING)
        line->last = MATHS_OPERAND;
}

void maths_line_bind(MathsLine *line)
{
    if (line->factors > 1 || line->has_operator)
        bracket_from(line->text, 0);
}

void maths_line_put_fraction(MathsLine *line, MathsLine *above, MathsLine *below)
{
    const bool is_factor = (ends_in_value(line) && !line->wants_space) ||
                           line->last == MATHS_FUNCTION || last_byte(line) == '/';
    if (above->has_operator)
        maths_line_bind(above);
    maths_line_bind(below);
    g_string_append(g_string_append_c(above->text, '/'), below->text->str);
    if (is_factor)
        bracket_from(above->text, 0);
    maths_line_put(line, MATHS_OPERAND, above->text->str);
    line->has_operator |= line->open_brackets == 0;
    line->ends_in_fraction = !is_factor;
    line->fraction_start = line->text->len - above->text->len;
}

void maths_line_put_script(MathsLine *line, MathsLine *script, char position)
{
    const char *text = script->text->str;
    const bool is_letters = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z) == script->text->len;
    /* Few words can be spelt in small letters, so none is: U_att should look like U_rep. */
    const bool is_word = script->has_word || (is_letters && script->text->len > 3);
    maths_line_end_factor(line);
    /* After a plain script, a small one would seem to belong to it. */
    const bool may_be_small = !is_word && (!line->ends_in_name || strspn(text, "′*†") > 0);
    line->wants_space = line->ends_in_name = false;
    if (!*text || (may_be_small && maths_append_script(line->text, text, position)))
        return;
    if (!is_letters || position == '^')
        maths_line_bind(script);
    g_string_append(g_string_append_c(line->text, position), script->text->str);
    line->ends_in_name = last_byte(line) != ')';
}
