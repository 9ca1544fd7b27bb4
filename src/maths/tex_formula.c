/* Writes a tree back as LaTeX. Only what the parser understood is written, so nothing else runs. */
#include "refdesk/maths/tex.h"

#include "line.h"

#include <string.h>

constexpr size_t COLUMN_LIMIT = 40;

static void write_list(GString *out, const MathsNode *list);

/* A space keeps a letter from joining the name of the macro before it. */
static void write_token(GString *out, const char *tex)
{
    size_t start = out->len;
    while (start > 0 && out->len - start < 32 && g_ascii_isalpha(out->str[start - 1]))
        start--;
    if (g_ascii_isalpha(*tex) && start > 0 && start < out->len && out->str[start - 1] == '\\')
        g_string_append_c(out, ' ');
    g_string_append(out, tex);
}

static void write_macro(GString *out, const char *name)
{
    /* Braces that BibTeX would count, and names that packages define in different ways. */
    static const char *const synonyms[][2] = {
        {"{", "lbrace"}, {"}", "rbrace"}, {"\n", " "}, {"Box", "square"}, {"mod", "bmod"}};
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++)
        name = g_str_equal(name, synonyms[i][0]) ? synonyms[i][1] : name;
    g_string_append(g_string_append_c(out, '\\'), name);
}

static void write_group(GString *out, const MathsNode *list)
{
    write_list(g_string_append_c(out, '{'), list);
    g_string_append_c(out, '}');
}

static void write_words(GString *out, const char *command, const char *text)
{
    tex_append_text(g_string_append(out, command), text, strlen(text));
    g_string_append_c(out, '}');
}

static void write_as_words(GString *out, const MathsNode *node)
{
    g_auto(MathsLine) line = maths_line_new(true);
    maths_line_put_node(&line, node);
    g_autofree char *composed = g_utf8_normalize(line.text->str, -1, G_NORMALIZE_NFC);
    write_words(out, "\\mbox{", composed);
}

static void write_character(GString *out, const char *character)
{
    MathsKind kind = MATHS_NOTHING;
    const MathsSymbol *symbol = maths_symbol_shown_as(character, &kind);
    if ((guchar)*character < 0x80 && !strchr("\\{}%#&$^_~\"`@", *character))
        write_token(out, character);
    else if (symbol)
        write_macro(out, symbol->name);
    else
        write_words(out, "\\mbox{", character);
}

static bool is_word_node(const MathsNode *node)
{
    return node && node->font == FONT_TEXT && !node->name &&
           (node->kind == MATHS_OPERAND || node->kind == MATHS_SPACE);
}

/* Writes a run of text, and returns its last node. */
static const MathsNode *write_run(GString *out, const MathsNode *node, const char *command)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    for (;; node = node->next) {
        g_string_append(text, node->kind == MATHS_SPACE ? " " : node->character);
        if (!node->next || !is_word_node(node->next))
            break;
    }
    g_autofree char *opening = g_strconcat("\\", command, "{", nullptr);
    write_words(out, opening, text->str);
    return node;
}

static bool can_stretch(const MathsNode *sign)
{
    return !sign || (!sign->next && sign->kind <= MATHS_PUNCTUATION && sign->font != FONT_TEXT &&
                     g_utf8_strlen(sign->text, -1) == 1 && g_strcmp0(sign->name, "mid") != 0 &&
                     strstr("()[]{}|‖⟨⟩⌊⌋⌈⌉/", sign->text) &&
                     (sign->name || strchr("()[]|/", *sign->character)));
}

static bool is_macro(const MathsNode *node, const char *name)
{
    return g_strcmp0(node->name, name) == 0;
}

static bool ends_cell(const MathsNode *node)
{
    return !node || node->kind == MATHS_CELL || node->kind == MATHS_ROW;
}

/* \left and \right must pair up within a cell, and `open` counts those that have not yet. */
static void write_delimiter(GString *out, const MathsNode *node, int *open)
{
    const bool is_stretched = can_stretch(node->parts[0]);
    const bool is_paired = is_macro(node, "right") || is_macro(node, "middle");
    if (is_stretched && (!is_paired || *open > 0)) {
        *open += is_macro(node, "left") - is_macro(node, "right");
        write_macro(out, node->name);
        g_string_append(out, node->parts[0] ? "" : ".");
    }
    (is_stretched ? write_list : write_group)(out, node->parts[0]);
}

static void write_script(GString *out, const MathsNode *node)
{
    const MathsNode *only = node->parts[0] && !node->parts[0]->next ? node->parts[0] : nullptr;
    const bool is_token =
        only && only->kind == MATHS_OPERAND && only->font != FONT_TEXT &&
        (only->name ? !strstr(only->name, "dot") && !is_macro(only, "Box") &&
                          !maths_stand_in(only->name) && g_ascii_isalpha(only->name[1])
                    : g_ascii_isalnum(*only->character));
    g_string_append(out, node->text);
    (is_token ? write_list : write_group)(out, node->parts[0]);
}

static void write_cells(GString *out, const MathsNode *list, bool is_table);

static void write_table(GString *out, const MathsNode *list, const MathsEnvironment *environment)
{
    size_t columns = 1;
    size_t column = 1;
    for (const MathsNode *node = list; node; node = node->next) {
        column = node->kind == MATHS_ROW ? 1 : column + (node->kind == MATHS_CELL);
        columns = MAX(columns, column);
    }
    const char *const sides[][2] = {{"\\left", environment->open}, {"\\right", environment->close}};
    for (size_t i = 0; i < 2; i++) {
        write_token(out, sides[i][0]);
        write_character(out, *sides[i][1] ? sides[i][1] : ".");
        if (i > 0)
            break;
        g_string_append(out, "\\begin{array}{");
        for (size_t j = 0; j < MIN(columns, COLUMN_LIMIT); j++)
            g_string_append_c(out, environment->alignment[j % strlen(environment->alignment)]);
        write_cells(g_string_append_c(out, '}'), list, columns <= COLUMN_LIMIT);
        g_string_append(out, "\\end{array}");
    }
}

static void write_with_parts(GString *out, const MathsNode *node, size_t count)
{
    write_macro(out, node->name);
    if (node->kind == MATHS_ROOT && node->parts[1]) {
        write_group(g_string_append_c(out, '['), node->parts[1]);
        g_string_append_c(out, ']');
    }
    for (size_t i = 0; i < count; i++)
        write_group(out, node->parts[i]);
}

static void write_font(GString *out, const MathsNode *node)
{
    if (*node->text != FONT_TEXT) {
        write_with_parts(out, node, 1);
        return;
    }
    const MathsNode *last = node->parts[0];
    while (is_word_node(last) && last->next)
        last = last->next;
    if (is_word_node(last))
        write_run(out, node->parts[0], node->name);
    else
        write_group(out, node->parts[0]);
}

static void write_node(GString *out, const MathsNode *node)
{
    switch (node->kind) {
    case MATHS_NOTHING:
    case MATHS_DISCARD:
    case MATHS_INFIX:
        break;
    case MATHS_SPACE:
        if (node->name)
            write_macro(out, node->name);
        else
            g_string_append(out, *node->text ? "~" : " ");
        break;
    case MATHS_SWITCH:
        g_string_append(out, strchr("es", *node->name) ? "" : "\\");
        g_string_append(out, strchr("es", *node->name) ? "" : node->name);
        break;
    case MATHS_GROUP:
        write_group(out, node->parts[0]);
        break;
    case MATHS_FONT:
        write_font(out, node);
        break;
    case MATHS_OPERATOR_NAME:
        write_as_words(g_string_append(out, "\\mathop{"), node);
        g_string_append(out, *node->text ? "}" : "}\\nolimits");
        break;
    case MATHS_NOT:
        g_string_append(out, "\\not");
        (node->parts[0] && node->parts[0]->kind == MATHS_RELATION && !node->parts[0]->next
             ? write_list
             : write_group)(out, node->parts[0]);
        break;
    case MATHS_ACCENT:
    case MATHS_BRACE:
    case MATHS_ROOT:
        write_with_parts(out, node, 1);
        break;
    case MATHS_FRACTION:
    case MATHS_STACK:
        write_with_parts(out, node, 2);
        break;
    case MATHS_PATTERN:
        if (is_macro(node, "tag"))
            write_as_words(out, node);
        else
            write_with_parts(out, node, g_str_has_suffix(node->name, "binom") ? 2 : 1);
        break;
    case MATHS_ENVIRONMENT:
        write_table(out, node->parts[0], maths_environment(node->name));
        break;
    case MATHS_UNKNOWN:
    case MATHS_TEXT_ACCENT:
    case MATHS_TEXT_LETTER:
        write_as_words(out, node);
        break;
    default:
        if (node->name)
            write_macro(out, node->name);
        else
            write_character(out, node->character);
    }
}

/* Whether nothing is written for the node that a script could attach to. */
static bool is_transparent(const MathsNode *node)
{
    return node->kind == MATHS_NOTHING || node->kind == MATHS_DISCARD ||
           node->kind == MATHS_INFIX || node->kind == MATHS_SPACE || node->kind == MATHS_SWITCH ||
           node->kind == MATHS_DELIMITER;
}

static void write_cells(GString *out, const MathsNode *list, bool is_table)
{
    int open = 0;
    bool has_script[2] = {};
    for (const MathsNode *node = list;; node = node->next) {
        for (; ends_cell(node) && open > 0; open--)
            write_token(out, "\\right.");
        if (!node)
            return;
        const bool is_prime = *node->character == '\'' && node->font != FONT_TEXT;
        const bool is_raised = is_prime || (node->kind == MATHS_SCRIPT && *node->text == '^');
        if (is_prime || node->kind == MATHS_SCRIPT) {
            /* TeX takes primes and then one superscript, and no other script twice. */
            if (has_script[is_raised] &&
                !(is_raised && g_str_has_suffix(out->str + out->len - 1, "'"))) {
                g_string_append(out, "{}");
                has_script[!is_raised] = false;
            }
            has_script[is_raised] = true;
        } else if (!is_transparent(node)) {
            has_script[0] = has_script[1] = false;
        }
        if (ends_cell(node))
            g_string_append(out, !is_table ? "\\;" : node->kind == MATHS_CELL ? "&{}" : "\\\\{}");
        else if (node->kind == MATHS_SCRIPT)
            write_script(out, node);
        else if (node->kind == MATHS_DELIMITER)
            write_delimiter(out, node, &open);
        else if (is_word_node(node))
            node = write_run(out, node, "mbox");
        else
            write_node(out, node);
    }
}

static void write_list(GString *out, const MathsNode *list)
{
    write_cells(out, list, false);
}

void tex_append_formula(GString *out, const char *source, size_t length)
{
    g_auto(MathsTree) tree = maths_parse(source, length);
    const size_t start = out->len;
    const MathsNode *row_end = tree.first;
    while (row_end && row_end->kind != MATHS_ROW)
        row_end = row_end->next;
    if (row_end)
        write_table(out, tree.first, maths_environment("aligned"));
    else
        write_list(out, tree.first);
    /* Two dollar signs together would open a display. */
    g_string_append(out, out->len == start ? "{}" : "");
}
