/* A whole display: its rows aligned, broken where they are too wide, and numbered. */
#include "refdesk/maths/display.h"

#include "piece.h"
#include "refdesk/base/glyph.h"
#include "refdesk/base/text.h"

#include <string.h>

/* Setting takes time in the square of these, and no printed display comes near them. */
constexpr size_t SOURCE_LIMIT = 16 << 10;
constexpr guint PIECE_LIMIT = 4000;
constexpr int NUMBER_GAP = 3;
constexpr int CONTINUATION_INDENT = 2;

typedef struct {
    GArray *trees; /* MathsTree, which the pieces point into */
    GArray *pieces;
    GPtrArray *numbers; /* for each row; nullptr for none */
} Display;

static void clear_tree(void *tree)
{
    maths_tree_clear(tree);
}

static void add_mark(Display *display, MathsKind kind)
{
    g_array_append_vals(display->pieces, &(MathsPiece){.kind = kind}, 1);
}

static void add_formula(Display *display, const char *source, size_t length)
{
    const MathsTree tree = maths_parse(source, length);
    g_array_append_val(display->trees, tree);
    /* The rows of a lone `aligned` are the display's own, so that they too can be broken. */
    const MathsNode *list = tree.first;
    while (list && (list->kind == MATHS_DISCARD || list->kind == MATHS_SPACE))
        list = list->next;
    if (list && !list->next && list->kind == MATHS_ENVIRONMENT &&
        !*maths_environment(list->name)->name)
        list = list->parts[0];
    pieces_add(display->pieces, list, false);
}

static void add_words(Display *display, const char *words)
{
    g_autofree char *spaced = g_strconcat(" ", words, " ", nullptr);
    g_array_append_vals(display->pieces,
                        &(MathsPiece){.kind = MATHS_OPERAND, .box = box_of(spaced)}, 1);
}

/* The dollar sign that closes a formula, which may hold others inside braces. */
static const char *find_formula_end(const char *at)
{
    for (int depth = 0; *at && (*at != '$' || depth > 0); at++) {
        depth += (*at == '{') - (*at == '}');
        at += at[0] == '\\' && at[1];
    }
    return at;
}

/* Returns where the next line starts. */
static const char *read_line(Display *display, const char *at)
{
    const guint first = display->pieces->len;
    char *number = nullptr;
    for (bool follows_formula = false; *at && *at != '\n';) {
        const size_t length = strcspn(at, "$\n");
        g_autofree char *words = text_line(at, (gssize)length);
        at += length;
        if (*words && *at != '$' && follows_formula && words[0] == '(')
            number = g_steal_pointer(&words);
        else if (*words)
            add_words(display, words);
        else if (follows_formula && *at == '$')
            add_mark(display, MATHS_CELL);
        if (*at != '$')
            break;
        const size_t fence = at[1] == '$' && at[2] && !g_ascii_isspace(at[2]) ? 2 : 1;
        const char *end = find_formula_end(at + fence);
        add_formula(display, at + fence, (size_t)(end - at) - fence);
        at = end + MIN(strspn(end, "$"), fence);
        follows_formula = true;
    }
    for (guint i = first; i < display->pieces->len; i++) {
        if (piece_at(display->pieces, i)->kind == MATHS_ROW)
            g_ptr_array_add(display->numbers, nullptr);
    }
    g_ptr_array_add(display->numbers, number);
    return at + (*at == '\n');
}

/* Lower is a better place to break before the piece; G_MAXINT is none. */
static int break_cost(const GArray *pieces, guint position)
{
    const MathsPiece *piece = piece_at(pieces, position);
    const MathsKind before = piece_at(pieces, position - 1)->kind;
    if (before == MATHS_OPEN || before == MATHS_BINARY || before == MATHS_RELATION ||
        before == MATHS_PREFIX || piece->kind == MATHS_CLOSE || piece->kind == MATHS_PUNCTUATION)
        return G_MAXINT;
    const int cost = piece->kind == MATHS_RELATION || before == MATHS_SPACE       ? 0
                     : piece->kind == MATHS_BINARY || before == MATHS_PUNCTUATION ? 1
                     : piece->stands_apart || before == MATHS_CLOSE               ? 3
                                                                                  : 8;
    return cost + 3 * piece->depth;
}

/* Where the line that starts at `first` should end. */
static guint find_break(const GArray *pieces, guint first, guint end, int columns)
{
    g_autofree int *ends = g_new(int, end - first + 1);
    g_auto(TextBox) whole = pieces_set(pieces, first, end, false, false, ends);
    guint best = end;
    int best_cost = G_MAXINT;
    for (guint i = first + 1; i < end && whole.width > columns; i++) {
        const int slack = columns - ends[i - first - 1];
        if (slack < 0 && best < end)
            break;
        const int cost = break_cost(pieces, i);
        const int total = cost == G_MAXINT ? cost : cost * columns / 6 + MAX(slack, 0);
        if (total < best_cost) {
            best = i;
            best_cost = total;
        }
    }
    return best;
}

/* Sets each row by itself, in as many lines as it needs. */
static TextBox set_broken(GArray *pieces, int columns, GArray *baselines)
{
    static const MathsNode space = {.kind = MATHS_SPACE};
    TextBox box = box_of("");
    int top = 0;
    for (guint first = 0, end = 0; end < pieces->len; first = ++end) {
        for (; end < pieces->len && piece_at(pieces, end)->kind != MATHS_ROW; end++) {
            if (piece_at(pieces, end)->kind == MATHS_CELL)
                *piece_at(pieces, end) = (MathsPiece){.kind = MATHS_SPACE, .node = &space};
        }
        while (first < end && piece_at(pieces, first)->kind == MATHS_SPACE)
            first++;
        int baseline = top;
        for (int indent = 0; first < end; indent = CONTINUATION_INDENT) {
            const guint last = find_break(pieces, first, end, columns - indent - 1);
            g_auto(TextBox) line = pieces_set(
                pieces, first, last, false,
                top > 0 && (indent > 0 || piece_at(pieces, first)->kind == MATHS_BINARY), nullptr);
            baseline = top + line.above;
            box_place(&box, baseline, indent, &line);
            top = baseline + box_below(&line) + 2;
            first = last;
        }
        g_array_append_val(baselines, baseline);
    }
    return box;
}

/* A number stands beside its row, or under it where there is no room. */
static void append_numbered(GString *out, TextBox *box, const GArray *baselines,
                            const GPtrArray *numbers, int columns)
{
    const int width = box->width;
    box->above = 0;
    g_auto(TextBox) numbered = box_of("");
    for (int row = 0, next = 0, shift = 0; row <= box_below(box); row++) {
        box_write(&numbered, row + shift, 0, box_row(box, row));
        const bool is_last =
            row == box_below(box) || !box_row(box, row + 1)[strspn(box_row(box, row + 1), " ")];
        for (; next < (int)baselines->len && g_array_index(baselines, int, next) <= row; next++) {
            const char *number = numbers->pdata[next];
            const int room = number ? columns - glyph_width(number, -1) : 0;
            const int baseline = g_array_index(baselines, int, next);
            if (number && baseline == row &&
                glyph_width(box_row(box, row), -1) + NUMBER_GAP <= room)
                box_write(&numbered, row + shift, MIN(width + NUMBER_GAP, room), number);
            else if (number && is_last)
                box_write(&numbered, row + ++shift, MAX(room, 0), number);
            else if (number)
                break;
        }
    }
    box_append(out, &numbered);
}

void maths_append_display(GString *out, const char *text, int columns)
{
    g_autoptr(GArray) trees = g_array_new(FALSE, FALSE, sizeof(MathsTree));
    g_array_set_clear_func(trees, clear_tree);
    g_autoptr(GArray) pieces = pieces_new();
    g_autoptr(GPtrArray) numbers = g_ptr_array_new_with_free_func(g_free);
    Display display = {trees, pieces, numbers};
    const bool is_short = strlen(text) <= SOURCE_LIMIT;
    for (const char *at = text; is_short && *at;) {
        if (at > text)
            add_mark(&display, MATHS_ROW);
        at = read_line(&display, at);
    }
    if (!is_short || pieces->len > PIECE_LIMIT || !*text) {
        g_string_append(out, MATHS_GAP);
        return;
    }
    columns = CLAMP(columns, 1, G_MAXINT16);
    g_autoptr(GArray) baselines = g_array_new(FALSE, FALSE, sizeof(int));
    g_auto(TextBox) box = pieces_set_grid(pieces, "rl", false, baselines);
    if (box.width > columns) {
        box_clear(&box);
        box = set_broken(pieces, columns, g_array_set_size(baselines, 0));
    }
    append_numbered(out, &box, baselines, numbers, columns);
}
