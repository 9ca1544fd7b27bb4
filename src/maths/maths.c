/* Reads LaTeX in one pass. An argument is set on a line of its own and then copied into its
 * parent's, so with the depth bounded each byte is copied a bounded number of times. */
#include "refdesk/maths/maths.h"

#include "line.h"

#include <string.h>

enum { DEPTH_LIMIT = 64 };

typedef struct {
    const char *at; /* valid UTF-8 that ends with NUL */
    int depth;
    MathsFont font;
    const char *cell_separator;
} Reader;

typedef struct {
    const char *name;
    const char *open;
    const char *cell_separator;
    const char *close;
} Environment;

static void read_item(Reader *reader, MathsLine *line);

static bool take(Reader *reader, char byte)
{
    const bool is_next = *reader->at == byte;
    reader->at += is_next;
    return is_next;
}

static void skip_space(Reader *reader)
{
    reader->at += strspn(reader->at, " \n");
}

/* Passes over the group that starts here, if one does. */
static void skip_group(Reader *reader, char open, char close)
{
    for (size_t depth = take(reader, open); depth > 0 && *reader->at; reader->at++) {
        depth += *reader->at == open;
        depth -= *reader->at == close;
    }
}

static void read_until(Reader *reader, MathsLine *line, char close)
{
    const MathsFont font = reader->font;
    while (*reader->at && !take(reader, close))
        read_item(reader, line);
    reader->font = font;
}

static void read_argument(Reader *reader, MathsLine *line)
{
    skip_space(reader);
    if (*reader->at && *reader->at != '}')
        read_item(reader, line);
}

static MathsLine argument(Reader *reader, bool tight)
{
    MathsLine line = maths_line_new(tight);
    read_argument(reader, &line);
    return line;
}

static void read_in_font(Reader *reader, MathsLine *line, MathsFont font)
{
    const MathsFont outer = reader->font;
    reader->font = font;
    read_argument(reader, line);
    reader->font = outer;
}

static void read_operator_name(Reader *reader, MathsLine *line)
{
    g_auto(MathsLine) name = maths_line_new(true);
    take(reader, '*');
    read_in_font(reader, &name, FONT_TEXT);
    maths_line_put(line, MATHS_FUNCTION, name.text->str);
}

static void read_accent(Reader *reader, MathsLine *line, const MathsSymbol *accent)
{
    g_auto(MathsLine) base = argument(reader, line->tight);
    g_string_replace(base.text, "ı", "i", 1);
    const char *text = base.text->str;
    if (*text && base.factors == 1 && !base.has_word && strspn(text, G_CSET_DIGITS ".") < 2) {
        g_string_insert(base.text, text_next(text) - text, accent->text);
    } else {
        g_string_prepend(g_string_prepend_c(base.text, '('), accent->name);
        g_string_append_c(base.text, ')');
    }
    maths_line_put(line, MATHS_OPERAND, base.text->str);
}

static void read_negation(Reader *reader, MathsLine *line)
{
    g_auto(MathsLine) relation = argument(reader, true);
    maths_line_put(line, MATHS_RELATION, g_string_append(relation.text, "\u0338")->str);
}

static void read_pattern(Reader *reader, MathsLine *line, const char *pattern)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    for (; *pattern; pattern++) {
        if (*pattern == '#') {
            g_auto(MathsLine) part = argument(reader, line->tight);
            g_string_append(text, part.text->str);
        } else {
            g_string_append_c(text, *pattern);
        }
    }
    maths_line_put(line, MATHS_OPERAND, text->str);
}

static void read_stack(Reader *reader, MathsLine *line, char position)
{
    g_auto(MathsLine) script = argument(reader, true);
    read_argument(reader, line);
    maths_line_put_script(line, &script, position);
}

static void read_fraction(Reader *reader, MathsLine *line)
{
    g_auto(MathsLine) above = argument(reader, line->tight);
    g_auto(MathsLine) below = argument(reader, line->tight);
    maths_line_put_fraction(line, &above, &below);
}

static void read_root(Reader *reader, MathsLine *line)
{
    g_auto(MathsLine) degree = maths_line_new(true);
    if (take(reader, '['))
        read_until(reader, &degree, ']');
    g_auto(MathsLine) root = maths_line_new(true);
    maths_line_put_script(&root, &degree, '^');
    g_auto(MathsLine) radicand = argument(reader, line->tight);
    maths_line_bind(&radicand);
    g_string_append(g_string_append(root.text, "√"), radicand.text->str);
    maths_line_put(line, MATHS_OPERAND, root.text->str);
    line->ends_in_name = !g_str_has_suffix(root.text->str, ")");
}

static void read_number(Reader *reader, MathsLine *line, bool is_character)
{
    const guint64 number =
        g_ascii_isdigit(*reader->at) ? g_ascii_strtoull(reader->at, nullptr, 10) : 0;
    reader->at += strspn(reader->at, "-" G_CSET_DIGITS);
    if (is_character && number >= ' ' && number <= '~')
        maths_line_put_character(line, MATHS_OPERAND, (gunichar)number, false);
    else if (is_character)
        maths_line_put(line, MATHS_OPERAND, "\\char");
}

static void read_row_end(Reader *reader, MathsLine *line)
{
    if (*reader->at == '[') {
        const char *unit = reader->at + 1 + strspn(reader->at + 1, "-." G_CSET_DIGITS);
        if (g_ascii_isalpha(unit[0]) && g_ascii_isalpha(unit[1]) && unit[2] == ']')
            reader->at = unit + 3;
    }
    skip_space(reader);
    if (!*reader->at || g_str_has_prefix(reader->at, "\\end"))
        return;
    if (line->last != MATHS_PUNCTUATION)
        maths_line_put(line, MATHS_PUNCTUATION, ";");
    line->wants_space = true;
}

static const Environment *read_environment(Reader *reader)
{
    static const Environment environments[] = {
        {"{cases", "{", " ", "}"},
        {"{dcases", "{", " ", "}"},
        {"{pmatrix", "(", ", ", ")"},
        {"{bmatrix", "[", ", ", "]"},
        {"{Bmatrix", "{", ", ", "}"},
        {"{vmatrix", "|", ", ", "|"},
        {"{Vmatrix", "‖", ", ", "‖"},
        {"{matrix", "", ", ", ""},
        {"{smallmatrix", "", ", ", ""},
        {"{array", "", " ", ""},
        {"", "", "", ""},
    };
    const Environment *environment = environments;
    while (strncmp(reader->at, environment->name, strlen(environment->name)) != 0)
        environment++;
    skip_group(reader, '{', '}');
    return environment;
}

static void read_begin(Reader *reader, MathsLine *line)
{
    const Environment *environment = read_environment(reader);
    if (strcmp(environment->name, "{array") == 0) {
        skip_group(reader, '[', ']');
        skip_group(reader, '{', '}');
    }
    reader->cell_separator = environment->cell_separator;
    if (*environment->open)
        maths_line_put(line, MATHS_OPEN, environment->open);
}

static void read_end(Reader *reader, MathsLine *line)
{
    const Environment *environment = read_environment(reader);
    reader->cell_separator = "";
    if (*environment->close)
        maths_line_put(line, MATHS_CLOSE, environment->close);
}

static void discard_arguments(Reader *reader, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        take(reader, '*');
        skip_group(reader, '[', ']');
        skip_group(reader, '{', '}');
    }
}

/* An operator with nothing after it, as in 5\times, is a suffix. */
static MathsKind kind_here(const Reader *reader, MathsKind kind)
{
    return kind == MATHS_BINARY && !*reader->at ? MATHS_OPERAND : kind;
}

static void run_macro(Reader *reader, MathsLine *line, MathsKind kind, const MathsSymbol *symbol)
{
    switch (kind) {
    case MATHS_SPACE:
        line->wants_space = true;
        break;
    case MATHS_DELIMITER:
        take(reader, '.');
        break;
    case MATHS_DISCARD:
        discard_arguments(reader, strlen(symbol->text));
        break;
    case MATHS_FONT:
        read_in_font(reader, line, (MathsFont)*symbol->text);
        break;
    case MATHS_SWITCH:
        reader->font = (MathsFont)*symbol->text;
        break;
    case MATHS_OPERATOR_NAME:
        read_operator_name(reader, line);
        break;
    case MATHS_TEXT_LETTER:
        maths_line_put(line, MATHS_OPERAND, symbol->text);
        break;
    case MATHS_TEXT_ACCENT:
    case MATHS_ACCENT:
        read_accent(reader, line, symbol);
        break;
    case MATHS_PATTERN:
        read_pattern(reader, line, symbol->text);
        break;
    case MATHS_STACK:
        read_stack(reader, line, *symbol->text);
        break;
    case MATHS_FRACTION:
        read_fraction(reader, line);
        break;
    case MATHS_ROOT:
        read_root(reader, line);
        break;
    case MATHS_NOT:
        read_negation(reader, line);
        break;
    case MATHS_NUMBER:
        read_number(reader, line, *symbol->text);
        break;
    case MATHS_ROW:
        read_row_end(reader, line);
        break;
    case MATHS_BEGIN:
        read_begin(reader, line);
        break;
    case MATHS_END:
        read_end(reader, line);
        break;
    default:
        maths_line_put(line, kind_here(reader, kind), symbol->text);
    }
}

static void read_macro(Reader *reader, MathsLine *line)
{
    const char *name = reader->at;
    while (g_ascii_isalpha(*reader->at) || *reader->at == '@')
        reader->at++;
    const bool is_word = reader->at > name;
    if (!is_word && *name)
        reader->at = text_next(name);
    MathsKind kind = MATHS_NOTHING;
    const MathsSymbol *symbol = maths_symbol(name, (size_t)(reader->at - name), &kind);
    if (symbol) {
        if (is_word)
            skip_space(reader);
        run_macro(reader, line, kind, symbol);
        return;
    }
    while (*reader->at == '{')
        skip_group(reader, '{', '}');
    g_autofree char *written = g_strndup(name - 1, (size_t)(reader->at - name) + 1);
    maths_line_put(line, MATHS_OPERAND, written);
    line->ends_in_name = true;
}

/* Whether the sign just read is that of 1e-3. */
static bool is_in_number(const Reader *reader, const MathsLine *line)
{
    const char *end = line->text->str + line->text->len;
    return line->text->len >= 2 && g_ascii_isdigit(end[-2]) && end[-1] == 'e' &&
           !line->wants_space && g_ascii_isdigit(*reader->at);
}

static void read_character(Reader *reader, MathsLine *line, gunichar character)
{
    const bool is_text = reader->font == FONT_TEXT;
    MathsKind kind = is_text ? MATHS_OPERAND : kind_here(reader, maths_character_kind(character));
    if (character == '\'' && !is_text)
        character = 0x2032;
    if (kind == MATHS_BINARY && is_in_number(reader, line))
        kind = MATHS_OPERAND;
    if (character == ':' && !is_text && *reader->at == '=')
        kind = MATHS_RELATION;
    maths_line_put_character(line, kind, maths_letter(character, reader->font),
                             is_text || reader->font == FONT_ROMAN);
}

static void read_token(Reader *reader, MathsLine *line)
{
    const gunichar character = g_utf8_get_char(reader->at);
    const bool is_text = reader->font == FONT_TEXT;
    reader->at = text_next(reader->at);
    if (character == '\\') {
        read_macro(reader, line);
    } else if (character == '{') {
        read_until(reader, line, '}');
    } else if (character == '$') {
        reader->font = is_text ? FONT_PLAIN : FONT_TEXT;
    } else if (character == '~' || g_unichar_isspace(character)) {
        line->wants_space = true;
    } else if ((character == '^' || character == '_') && !is_text) {
        g_auto(MathsLine) script = argument(reader, true);
        maths_line_put_script(line, &script, (char)character);
    } else if (character == '&' && !is_text) {
        if (*reader->cell_separator == ',')
            maths_line_put(line, MATHS_PUNCTUATION, ",");
        line->wants_space |= *reader->cell_separator != '\0';
    } else {
        read_character(reader, line, character);
    }
}

/* Past the depth limit, the rest of the formula stays as written. */
static void read_item(Reader *reader, MathsLine *line)
{
    if (reader->depth == DEPTH_LIMIT) {
        maths_line_put(line, MATHS_OPERAND, reader->at);
        reader->at += strlen(reader->at);
        return;
    }
    reader->depth++;
    read_token(reader, line);
    reader->depth--;
}

/* LaTeXML breaks long lines with an empty comment. Any other % is taken for a percent sign. */
static void join_broken_lines(char *source)
{
    char *kept = source;
    for (const char *at = source; *at; at++) {
        if (at[0] == '\\' && at[1]) {
            *kept++ = *at++;
        } else if (at[0] == '%' && at[1] == '\n') {
            at++;
            continue;
        }
        *kept++ = *at;
    }
    *kept = '\0';
}

void maths_append(GString *out, const char *source, size_t length)
{
    g_autofree char *clean = text_clean(source, (gssize)length);
    join_broken_lines(clean);
    Reader reader = {.at = clean, .font = FONT_PLAIN, .cell_separator = ""};
    g_auto(MathsLine) line = maths_line_new(false);
    read_until(&reader, &line, '\0');
    text_append_line(out, line.text->str, (gssize)line.text->len);
}
