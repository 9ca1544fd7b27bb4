/* Sets a tree on one line. An argument is set on a line of its own and then copied into its
 * parent's, so with the depth bounded each byte is copied a bounded number of times. */
#include "line.h"
#include "refdesk/maths/maths.h"

#include <string.h>

static void put_list(MathsLine *line, const MathsNode *list, const char *cell_separator)
{
    for (const MathsNode *node = list; node; node = node->next) {
        if (node->kind != MATHS_CELL)
            maths_line_put_node(line, node);
        else if (*cell_separator == ',')
            maths_line_put(line, MATHS_PUNCTUATION, ",");
        line->wants_space |= node->kind == MATHS_CELL && *cell_separator;
    }
}

MathsLine maths_line_of(const MathsNode *list, bool tight)
{
    MathsLine line = maths_line_new(tight);
    put_list(&line, list, "");
    return line;
}

static void put_accent(MathsLine *line, const MathsNode *accent)
{
    g_auto(MathsLine) base = maths_line_of(accent->parts[0], line->tight);
    if (!maths_line_take_mark(&base, accent->text)) {
        g_string_prepend(g_string_prepend_c(base.text, '('), accent->name);
        g_string_append_c(base.text, ')');
    }
    maths_line_put(line, MATHS_OPERAND, base.text->str);
}

static void put_pattern(MathsLine *line, const MathsNode *node)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    size_t used = 0;
    for (const char *pattern = node->text; *pattern; pattern++) {
        if (*pattern == '#') {
            g_auto(MathsLine) part = maths_line_of(node->parts[used++], line->tight);
            g_string_append(text, part.text->str);
        } else {
            g_string_append_c(text, *pattern);
        }
    }
    maths_line_put(line, MATHS_OPERAND, text->str);
}

static void put_root(MathsLine *line, const MathsNode *node)
{
    g_auto(MathsLine) degree = maths_line_of(node->parts[1], true);
    g_auto(MathsLine) root = maths_line_new(true);
    maths_line_put_script(&root, &degree, '^');
    g_auto(MathsLine) radicand = maths_line_of(node->parts[0], line->tight);
    maths_line_bind(&radicand);
    g_string_append(g_string_append(root.text, "√"), radicand.text->str);
    maths_line_put(line, MATHS_OPERAND, root.text->str);
    line->ends_in_name = !g_str_has_suffix(root.text->str, ")");
}

static void put_environment(MathsLine *line, const MathsNode *node)
{
    const MathsEnvironment *environment = maths_environment(node->name);
    /* On one line, a lone brace would not show how far the cases reach. */
    const bool is_cases = *environment->open == '{' || *environment->close == '}';
    if (is_cases || *environment->open)
        maths_line_put(line, MATHS_OPEN, is_cases ? "{" : environment->open);
    put_list(line, node->parts[0], environment->cell_separator);
    if (is_cases || *environment->close)
        maths_line_put(line, MATHS_CLOSE, is_cases ? "}" : environment->close);
}

/* The kinds whose first part is set apart before it is put. */
static void put_compound(MathsLine *line, const MathsNode *node)
{
    const bool keeps_style = node->kind == MATHS_FRACTION || node->kind == MATHS_BRACE;
    g_auto(MathsLine) first = maths_line_of(node->parts[0], !keeps_style || line->tight);
    if (node->kind == MATHS_FRACTION) {
        g_auto(MathsLine) below = maths_line_of(node->parts[1], line->tight);
        maths_line_put_fraction(line, &first, &below);
    } else if (node->kind == MATHS_BRACE) {
        maths_line_bind(&first);
        maths_line_put(line, MATHS_OPERAND, first.text->str);
    } else if (node->kind == MATHS_OPERATOR_NAME) {
        maths_line_put(line, MATHS_FUNCTION, first.text->str);
    } else if (node->kind == MATHS_NOT) {
        maths_line_put(line, MATHS_RELATION, g_string_append(first.text, "\u0338")->str);
    } else {
        put_list(line, node->parts[1], "");
        maths_line_put_script(line, &first, *node->text);
    }
}

void maths_line_put_node(MathsLine *line, const MathsNode *node)
{
    switch (node->kind) {
    case MATHS_NOTHING:
    case MATHS_DISCARD:
    case MATHS_SWITCH:
    case MATHS_CELL:
        break;
    case MATHS_ROW:
        if (line->last != MATHS_PUNCTUATION)
            maths_line_put(line, MATHS_PUNCTUATION, ";");
        [[fallthrough]];
    case MATHS_SPACE:
        line->wants_space = true;
        break;
    case MATHS_GROUP:
    case MATHS_FONT:
    case MATHS_DELIMITER:
        put_list(line, node->parts[0], "");
        break;
    case MATHS_FRACTION:
    case MATHS_BRACE:
    case MATHS_OPERATOR_NAME:
    case MATHS_NOT:
    case MATHS_STACK:
    case MATHS_SCRIPT:
        put_compound(line, node);
        break;
    case MATHS_ACCENT:
    case MATHS_TEXT_ACCENT:
        put_accent(line, node);
        break;
    case MATHS_PATTERN:
        put_pattern(line, node);
        break;
    case MATHS_ROOT:
        put_root(line, node);
        break;
    case MATHS_ENVIRONMENT:
        put_environment(line, node);
        break;
    case MATHS_INFIX:
    case MATHS_UNKNOWN:
    case MATHS_TEXT_LETTER:
        maths_line_put(line, MATHS_OPERAND, node->kind == MATHS_INFIX ? node->name : node->text);
        line->ends_in_name = node->kind == MATHS_UNKNOWN;
        break;
    default:
        if (node->name)
            maths_line_put(line, node->kind, node->text);
        else
            maths_line_put_character(line, node->kind, node->text,
                                     node->font == FONT_TEXT || node->font == FONT_ROMAN);
    }
}

void maths_append(GString *out, const char *source, size_t length)
{
    g_auto(MathsTree) tree = maths_parse(source, length);
    g_auto(MathsLine) line = maths_line_of(tree.first, false);
    text_append_line(out, line.text->str, (gssize)line.text->len);
}
