/* Puts pieces side by side and in tables. The baseline is a MathsLine, which does the spacing. */
#include "line.h"
#include "piece.h"
#include "refdesk/base/glyph.h"

#include <string.h>

constexpr int COLUMN_GAP = 2;

typedef struct {
    MathsLine line;
    TextBox box;     /* the rows above and below the line */
    size_t measured; /* bytes of the line */
    int width;       /* of those */
} Arrangement;

static const char *sign_of(const MathsPiece *piece)
{
    return !piece->node                            ? box_row(&piece->box, 0)
           : piece->node->kind > MATHS_PUNCTUATION ? ""
                                                   : piece->node->text;
}

static bool is_bar(const MathsPiece *piece)
{
    const char *sign = sign_of(piece);
    return piece->kind != MATHS_OPEN && piece->kind != MATHS_CLOSE &&
           (g_str_equal(sign, "|") || g_str_equal(sign, "‖"));
}

/* A bracket that waits for its partner, and the height of what has followed it. */
typedef struct {
    MathsPiece *open;
    int above;
    int below;
} OpenBracket;

static void stretch(MathsPiece *bracket, const OpenBracket *inside)
{
    if (!bracket || inside->above + inside->below == 0)
        return;
    const TextBox box = box_of_bracket(sign_of(bracket), inside->above, inside->below);
    box_clear(&bracket->box);
    bracket->box = box;
    bracket->node = nullptr;
}

static OpenBracket *innermost(GArray *stack)
{
    return &g_array_index(stack, OpenBracket, stack->len - 1);
}

static void enclose(GArray *stack, int above, int below)
{
    OpenBracket *outer = innermost(stack);
    outer->above = MAX(outer->above, above);
    outer->below = MAX(outer->below, below);
}

/* `close` may be nullptr. A bar without a partner, as in P(a | b), is as tall as its pair. */
static void close_bracket(GArray *stack, MathsPiece *close, bool closes_bar)
{
    OpenBracket inside = *innermost(stack);
    if (stack->len > 1) {
        g_array_set_size(stack, stack->len - 1);
        enclose(stack, inside.above, inside.below);
    }
    if (inside.open && is_bar(inside.open) && !closes_bar) {
        const OpenBracket whole = *innermost(stack);
        stretch(inside.open->is_sized ? inside.open : nullptr, &whole);
        return;
    }
    if (closes_bar && inside.above + inside.below > 0) {
        inside.open->kind = MATHS_OPEN;
        close->kind = MATHS_CLOSE;
    }
    stretch(inside.open, &inside);
    stretch(close, &inside);
}

void pieces_stretch(GArray *pieces, guint first, guint end)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, TRUE, sizeof(OpenBracket));
    g_array_set_size(stack, 1);
    int depth = 0;
    for (guint i = first; i < end; i++) {
        MathsPiece *piece = piece_at(pieces, i);
        const MathsPiece *open = innermost(stack)->open;
        piece->depth = depth;
        if (piece->kind == MATHS_CLOSE) {
            while (innermost(stack)->open && is_bar(innermost(stack)->open))
                close_bracket(stack, nullptr, false);
            close_bracket(stack, piece, false);
            depth -= depth > 0;
        } else if (is_bar(piece) && open && is_bar(open) &&
                   g_str_equal(sign_of(open), sign_of(piece))) {
            close_bracket(stack, piece, true);
        } else if (piece->kind == MATHS_OPEN || is_bar(piece)) {
            g_array_append_vals(stack, &(OpenBracket){.open = piece}, 1);
            depth += piece->kind == MATHS_OPEN;
        } else {
            enclose(stack, piece->above, piece->below);
        }
    }
    while (stack->len > 1)
        close_bracket(stack, nullptr, false);
}

/* The line's width. Only a fraction on one line changes what was put before. */
static int measure(Arrangement *row)
{
    const GString *text = row->line.text;
    if (row->line.tight)
        return glyph_width(text->str, -1);
    row->width += glyph_width(text->str + row->measured, -1);
    row->measured = text->len;
    return row->width;
}

static void pad(Arrangement *row, int column)
{
    for (int width = measure(row); width < column; width++)
        g_string_append_c(row->line.text, ' ');
}

static void put_box(Arrangement *row, const MathsPiece *piece)
{
    const TextBox *box = &piece->box;
    const char *middle = box_row(box, 0);
    /* Behind \left. and \right. there is no bracket to hug. */
    if (box->width == 0 && piece->is_sized) {
        row->line.wants_space = piece->kind == MATHS_CLOSE;
        return;
    }
    row->line.wants_space |= piece->stands_apart && row->line.text->len > 0;
    maths_line_put(&row->line, piece->kind, middle);
    const int column = measure(row) - glyph_width(middle, -1);
    for (int i = -box->above; i <= box_below(box); i++) {
        if (i != 0)
            box_write(&row->box, i, column, box_row(box, i));
    }
    pad(row, column + box->width);
    row->line.wants_space = piece->stands_apart;
}

/* Appends a script in small letters. True also where there is no script. */
static bool spell_small(GString *out, const TextBox *script, char position)
{
    return !script->rows ||
           (box_is_flat(script) && maths_append_script(out, box_row(script, 0), position));
}

static void put_scripts(Arrangement *row, const MathsPiece *piece)
{
    const int above = piece->node ? 0 : piece->box.above;
    const int below = piece->node ? 0 : box_below(&piece->box);
    g_autoptr(GString) small = g_string_new(nullptr);
    maths_line_end_factor(&row->line);
    if (above + below == 0 && !piece->has_word_script && piece->kind != MATHS_LARGE &&
        spell_small(small, &piece->lowered, '_') && spell_small(small, &piece->raised, '^')) {
        g_string_append(row->line.text, small->str);
        return;
    }
    const int column = measure(row);
    /* Beside something tall, a script stands level with its end. */
    if (piece->raised.rows)
        box_place(&row->box, -MAX(above, 1) - box_below(&piece->raised), column, &piece->raised);
    if (piece->lowered.rows)
        box_place(&row->box, MAX(below, 1) + piece->lowered.above, column, &piece->lowered);
    pad(row, column + MAX(piece->raised.width, piece->lowered.width));
}

TextBox pieces_set(const GArray *pieces, guint first, guint end, bool tight, bool continues,
                   int *ends)
{
    Arrangement row = {.line = maths_line_new(tight), .box = box_of("")};
    row.line.last = continues ? MATHS_OPERAND : MATHS_NOTHING;
    for (guint i = first; i < end; i++) {
        const MathsPiece *piece = piece_at(pieces, i);
        if (piece->node)
            maths_line_put_node(&row.line, piece->node);
        else
            put_box(&row, piece);
        if (piece->raised.rows || piece->lowered.rows)
            put_scripts(&row, piece);
        const char *name = piece->kind == MATHS_SPACE && piece->node ? piece->node->name : nullptr;
        if (name && g_str_has_suffix(name, "quad") && i > first && i + 1 < end)
            pad(&row, measure(&row) + COLUMN_GAP);
        row.line.wants_space |=
            piece->kind == MATHS_PUNCTUATION && !tight && *sign_of(piece) != '/';
        if (ends)
            ends[i - first] = measure(&row);
    }
    box_write(&row.box, 0, 0, row.line.text->str);
    maths_line_clear(&row.line);
    return row.box;
}

typedef struct {
    TextBox box;
    guint column;
} GridCell;

static void clear_cell(void *cell)
{
    box_clear(&((GridCell *)cell)->box);
}

static GArray *set_cells(GArray *pieces, bool tight, bool is_aligned, GArray *widths)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(GridCell));
    g_array_set_clear_func(cells, clear_cell);
    for (guint i = 0, first = 0, column = 0; i <= pieces->len; i++) {
        const MathsKind kind = i < pieces->len ? piece_at(pieces, i)->kind : MATHS_ROW;
        if (kind != MATHS_ROW && kind != MATHS_CELL)
            continue;
        pieces_stretch(pieces, first, i);
        const bool continues = is_aligned && column % 2 == 1;
        const GridCell cell = {pieces_set(pieces, first, i, tight, continues, nullptr), column};
        g_array_append_val(cells, cell);
        g_array_set_size(widths, MAX(widths->len, column + 1));
        int *width = &g_array_index(widths, int, column);
        *width = MAX(*width, cell.box.width);
        column = kind == MATHS_ROW ? 0 : column + 1;
        first = i + 1;
    }
    return cells;
}

/* Sets the row that starts at cell `*next`, and moves on to the row after it. */
static TextBox set_row(const GArray *cells, guint *next, const GArray *widths,
                       const char *alignment)
{
    TextBox row = box_of("");
    int left = 0;
    do {
        const GridCell *cell = &g_array_index(cells, GridCell, *next);
        const int width = g_array_index(widths, int, cell->column);
        const char side = alignment[cell->column % strlen(alignment)];
        const int slack = side == 'l' ? 0 : width - cell->box.width;
        box_place(&row, 0, left + (side == 'c' ? slack / 2 : slack), &cell->box);
        left += width + (side == 'r' ? 0 : COLUMN_GAP);
    } while (++*next < cells->len && g_array_index(cells, GridCell, *next).column > 0);
    return row;
}

TextBox pieces_set_grid(GArray *pieces, const char *alignment, bool tight, GArray *baselines)
{
    const bool is_aligned = g_str_equal(alignment, "rl");
    g_autoptr(GArray) widths = g_array_new(FALSE, TRUE, sizeof(int));
    g_autoptr(GArray) cells = set_cells(pieces, tight, is_aligned, widths);
    /* A blank line keeps one row's scripts and denominators from the next row's. */
    bool has_gaps = false;
    for (guint i = 0; i < cells->len; i++)
        has_gaps |= !tight && !box_is_flat(&g_array_index(cells, GridCell, i).box);
    TextBox grid = box_of("");
    int rows = 0;
    int baseline = 0;
    for (guint next = 0; next < cells->len; rows++) {
        g_auto(TextBox) row =
            set_row(cells, &next, widths, is_aligned && widths->len == 1 ? "l" : alignment);
        baseline = row.above + (rows ? (int)grid.rows->len + has_gaps : 0);
        box_place(&grid, baseline, 0, &row);
        if (baselines)
            g_array_append_val(baselines, baseline);
    }
    grid.above = rows == 1 ? baseline : ((int)grid.rows->len - 1) / 2;
    return grid;
}
