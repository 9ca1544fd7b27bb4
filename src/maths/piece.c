/* Makes each construct a piece: fractions, roots, accents, limits and environments. */
#include "piece.h"

#include "line.h"
#include "refdesk/base/glyph.h"

#include <string.h>

static void clear_piece(void *data)
{
    MathsPiece *piece = data;
    box_clear(&piece->box);
    box_clear(&piece->raised);
    box_clear(&piece->lowered);
}

GArray *pieces_new(void)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(MathsPiece));
    g_array_set_clear_func(pieces, clear_piece);
    return pieces;
}

static TextBox set_list(const MathsNode *list, const char *alignment, bool tight)
{
    g_autoptr(GArray) pieces = pieces_new();
    pieces_add(pieces, list, tight);
    return pieces_set_grid(pieces, alignment, tight, nullptr);
}

static MathsPiece *add(GArray *pieces, MathsPiece piece)
{
    g_array_append_val(pieces, piece);
    return piece_at(pieces, pieces->len - 1);
}

/* Takes the box. */
static MathsPiece *add_box(GArray *pieces, MathsKind kind, TextBox box, bool stands_apart)
{
    return add(pieces, (MathsPiece){.kind = kind,
                                    .box = box,
                                    .stands_apart = stands_apart,
                                    .above = stands_apart ? box.above : 0,
                                    .below = stands_apart ? box_below(&box) : 0});
}

static TextBox rule(int width, const char *sign)
{
    TextBox box = box_of("");
    box_fill(&box, 0, 0, width, sign);
    return box;
}

static void add_fraction(GArray *pieces, const MathsNode *node, bool tight)
{
    g_auto(TextBox) above = set_list(node->parts[0], "c", tight);
    g_auto(TextBox) below = set_list(node->parts[1], "c", tight);
    if (tight && box_is_flat(&above) && box_is_flat(&below)) {
        add(pieces, (MathsPiece){.kind = MATHS_OPERAND, .node = node});
        return;
    }
    /* The longer bar is the one that divides last. */
    const bool is_nested = strstr(box_row(&above, 0), "─") || strstr(box_row(&below, 0), "─");
    TextBox box = rule(MAX(MAX(above.width, below.width), 1) + 2 * is_nested, "─");
    box_stack(&box, &above, true);
    box_stack(&box, &below, false);
    add_box(pieces, MATHS_OPERAND, box, true);
}

static void add_root(GArray *pieces, const MathsNode *node, bool tight)
{
    g_auto(TextBox) inside = set_list(node->parts[0], "c", tight);
    if (box_is_flat(&inside) && (tight || inside.width == 1)) {
        add(pieces, (MathsPiece){.kind = MATHS_OPERAND, .node = node});
        return;
    }
    g_auto(MathsLine) degree = maths_line_of(node->parts[1], true);
    g_auto(MathsLine) sign = maths_line_new(true);
    maths_line_put_script(&sign, &degree, '^');
    const int last = box_below(&inside);
    TextBox box = box_of("");
    box_write(&box, last, 0, g_string_append(sign.text, "√")->str);
    const int column = box.width;
    for (int row = -inside.above; row < last; row++)
        box_write(&box, row, column - 1, "│");
    box_place(&box, 0, column, &inside);
    box_fill(&box, -inside.above - 1, column, inside.width, "_");
    add_box(pieces, MATHS_OPERAND, box, true);
}

/* An accent as a row of its own. */
static TextBox spell_accent(const char *mark, int width)
{
    static const char *const spellings[][3] = {
        {"\u0302", "^", "^"}, {"\u0303", "~", "~"}, {"\u0304", "_", "_"}, {"\u0332", "─", "─"},
        {"\u20D7", "─", "→"}, {"\u0307", "", "."},  {"\u0308", "", ".."}, {"\u20DB", "", "..."},
        {"\u0301", "", "'"},  {"\u0300", "", "`"},  {"\u030A", "", "o"},  {"\u0306", "", "u"},
        {"\u030C", "", "v"},  {"\u20D6", "", "←"}};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (g_str_equal(spellings[i][0], mark)) {
            TextBox box = rule(*spellings[i][1] ? width - 1 : 0, spellings[i][1]);
            box_write(&box, 0, 0, spellings[i][2]);
            return box;
        }
    }
    return box_of("?");
}

static void add_accent(GArray *pieces, const MathsNode *node, bool tight)
{
    TextBox box = set_list(node->parts[0], "c", tight);
    g_auto(MathsLine) line = maths_line_of(node->parts[0], tight);
    /* Without UTF-8 a combining mark would vanish, and a second one is lost in the first. */
    const bool is_bare = !node->parts[0] || node->parts[0]->kind != MATHS_ACCENT;
    if (glyph_locale_is_utf8() && is_bare && box_is_flat(&box) &&
        maths_line_take_mark(&line, node->text)) {
        add(pieces, (MathsPiece){.kind = MATHS_OPERAND, .node = node});
        box_clear(&box);
        return;
    }
    g_auto(TextBox) accent = spell_accent(node->text, box.width);
    box_stack(&box, &accent, !g_str_equal(node->text, "\u0332"));
    add_box(pieces, MATHS_OPERAND, box, false);
}

static void add_brace(GArray *pieces, const MathsNode *node, bool tight)
{
    const bool is_over = *node->text == '^';
    TextBox box = set_list(node->parts[0], "c", tight);
    g_auto(TextBox) brace = box_of(is_over ? "┌" : "└");
    box_fill(&brace, 0, 1, box.width - 2, "─");
    box_write(&brace, 0, 0, is_over ? "┐" : "┘");
    box_stack(&box, &brace, is_over);
    add_box(pieces, MATHS_OPERAND, box, true)->takes_limits = true;
}

static void add_script(GArray *pieces, const MathsNode *list, char position)
{
    while (pieces->len > 0 && piece_at(pieces, pieces->len - 1)->kind == MATHS_SPACE)
        g_array_remove_index(pieces, pieces->len - 1);
    MathsPiece *piece = pieces->len ? piece_at(pieces, pieces->len - 1) : nullptr;
    if (!piece || piece->kind > MATHS_PUNCTUATION ||
        (position == '^' ? piece->raised : piece->lowered).rows)
        piece = add_box(pieces, MATHS_OPERAND, box_of(""), false);
    TextBox script = set_list(list, "c", true);
    if (piece->takes_limits) {
        box_stack(&piece->box, &script, position == '^');
        box_clear(&script);
        piece->stands_apart = true;
        piece->above = piece->box.above;
        piece->below = box_below(&piece->box);
        return;
    }
    if (piece->kind == MATHS_LARGE)
        piece->above = piece->below = 1;
    g_auto(MathsLine) line = maths_line_of(list, true);
    piece->has_word_script |= line.has_word;
    *(position == '^' ? &piece->raised : &piece->lowered) = script;
}

static void add_stack(GArray *pieces, const MathsNode *node, bool tight)
{
    const MathsNode *base = node->parts[1];
    const MathsKind kind =
        base && !base->next && base->kind == MATHS_RELATION ? MATHS_RELATION : MATHS_OPERAND;
    add_box(pieces, kind, set_list(base, "c", tight), false)->takes_limits = true;
    add_script(pieces, node->parts[0], *node->text);
}

static void add_bracket(GArray *pieces, MathsKind kind, const char *sign)
{
    add_box(pieces, kind, box_of(sign), false)->is_sized = true;
}

static void add_environment(GArray *pieces, const MathsNode *node, bool tight)
{
    const MathsEnvironment *environment = maths_environment(node->name);
    add_bracket(pieces, MATHS_OPEN, environment->open);
    TextBox grid = set_list(node->parts[0], environment->alignment, tight);
    add_box(pieces, MATHS_OPERAND, grid, true);
    add_bracket(pieces, MATHS_CLOSE, environment->close);
}

/* The text of \left is "l", of \right "r", and of one that may be either "". */
static void add_delimiter(GArray *pieces, const MathsNode *node)
{
    g_auto(MathsLine) sign = maths_line_of(node->parts[0], true);
    const MathsKind own = node->parts[0] ? node->parts[0]->kind : MATHS_OPERAND;
    const MathsKind kind = *node->text == 'l'        ? MATHS_OPEN
                           : *node->text == 'r'      ? MATHS_CLOSE
                           : own > MATHS_PUNCTUATION ? MATHS_OPERAND
                                                     : own;
    add_bracket(pieces, kind, sign.text->str);
}

static void add_pattern(GArray *pieces, const MathsNode *node, bool tight)
{
    if (g_str_has_suffix(node->name, "binom") && !tight) {
        TextBox both = box_of("");
        for (size_t i = 0; i < 2; i++) {
            g_auto(TextBox) part = set_list(node->parts[i], "c", false);
            box_stack(&both, &part, i == 0);
        }
        add_bracket(pieces, MATHS_OPEN, "(");
        add_box(pieces, MATHS_OPERAND, both, true);
        add_bracket(pieces, MATHS_CLOSE, ")");
        return;
    }
    add(pieces, (MathsPiece){.kind = MATHS_OPERAND, .node = node});
}

static bool takes_limits(const MathsNode *node)
{
    static const char *const names[] = {"lim", "liminf", "limsup", "max",    "min",
                                        "sup", "inf",    "argmax", "argmin", nullptr};
    if (node->kind == MATHS_LARGE)
        return !strstr("∫∬∭∮", node->text);
    return node->kind == MATHS_OPERATOR_NAME
               ? *node->text == '*'
               : node->kind == MATHS_FUNCTION && g_strv_contains(names, node->name);
}

static void add_atom(GArray *pieces, const MathsNode *node, bool tight)
{
    const MathsKind kind = node->kind == MATHS_OPERATOR_NAME ? MATHS_FUNCTION
                           : node->kind == MATHS_NOT         ? MATHS_RELATION
                           : node->kind > MATHS_PUNCTUATION  ? MATHS_OPERAND
                                                             : node->kind;
    if (tight || !takes_limits(node)) {
        add(pieces, (MathsPiece){.kind = kind, .node = node});
        return;
    }
    g_auto(MathsLine) name = maths_line_new(true);
    maths_line_put_node(&name, node);
    add_box(pieces, kind, box_of(name.text->str), false)->takes_limits = true;
}

void pieces_add(GArray *pieces, const MathsNode *list, bool tight)
{
    for (const MathsNode *node = list; node; node = node->next) {
        switch (node->kind) {
        case MATHS_NOTHING:
        case MATHS_DISCARD:
        case MATHS_SWITCH:
            break;
        case MATHS_SPACE:
            /* As in TeX, a typed space counts only in text. */
            if (node->name || *node->text || node->font == FONT_TEXT)
                add(pieces, (MathsPiece){.kind = MATHS_SPACE, .node = node});
            break;
        case MATHS_CELL:
        case MATHS_ROW:
            add(pieces, (MathsPiece){.kind = node->kind, .node = node});
            break;
        case MATHS_GROUP:
        case MATHS_FONT:
            if (!node->parts[0] && node->next && node->next->kind == MATHS_SCRIPT)
                add_box(pieces, MATHS_OPERAND, box_of(""), false);
            pieces_add(pieces, node->parts[0], tight);
            break;
        case MATHS_SCRIPT:
            add_script(pieces, node->parts[0], *node->text);
            break;
        case MATHS_DELIMITER:
            add_delimiter(pieces, node);
            break;
        case MATHS_FRACTION:
            add_fraction(pieces, node, tight);
            break;
        case MATHS_ROOT:
            add_root(pieces, node, tight);
            break;
        case MATHS_ACCENT:
            add_accent(pieces, node, tight);
            break;
        case MATHS_BRACE:
            add_brace(pieces, node, tight);
            break;
        case MATHS_STACK:
            add_stack(pieces, node, tight);
            break;
        case MATHS_PATTERN:
            add_pattern(pieces, node, tight);
            break;
        case MATHS_ENVIRONMENT:
            add_environment(pieces, node, tight);
            break;
        default:
            add_atom(pieces, node, tight);
        }
    }
}
