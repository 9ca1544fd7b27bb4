/* Tells the paper's running text from what could stand in a float. */
#include "float.h"

static bool is_flush_left(const Line *line)
{
    return ABS(line->left - line->column_left) <= line->size / 4;
}

static bool is_flush_right(const Line *line)
{
    return ABS(line->right - line->column_right) <= line->size / 4;
}

static bool is_centred(const Line *line)
{
    return ABS(line->left + line->right - line->column_left - line->column_right) < line->size;
}

static bool is_body_size(const Layout *layout, const Line *line)
{
    return sizes_match(line->size, layout->body.size) && line->size >= layout->body.size - 1;
}

/* It has no gap wider than a justified line or a run-in heading may have. */
static bool is_unbroken(const Layout *layout, const Line *line)
{
    return line_count_cells(line) <= 2 + line->words / 3 &&
           line_widest_gap(layout, line) < line->size * 9 / 5;
}

static bool starts_panel(const Line *line)
{
    return *line->text == '(' && g_ascii_isalpha(line->text[1]) && line->text[2] == ')';
}

static bool is_next_line(const Layout *layout, const Line *upper, const Line *lower)
{
    const int step = lower->base - upper->base;
    const int leading = MAX(layout->leading * lower->size / layout->body.size, lower->size * 6 / 5);
    return upper->frame == lower->frame && step > lower->size / 2 &&
           (step * 100 < leading * 122 || lower->top - upper->bottom < lower->size / 3) &&
           sizes_match(upper->size, lower->size) &&
           area_shared_width(line_area(upper), line_area(lower)) > 0;
}

/* The widest row of a table may have no wider gaps than justified prose. */
static bool runs_on_in_cell(const Layout *layout, guint position)
{
    const Line *line = layout_line(layout, position);
    const Line *next = layout_line(layout, position + 1);
    if (!next || position == 0 || next->role == LINE_FORMULA || !is_next_line(layout, line, next) ||
        next->left - line->left < 6 * line->size || !is_next_line(layout, line - 1, line))
        return false;
    return ABS(line[-1].left - next->left) <= line->size / 4 || !is_unbroken(layout, line - 1);
}

/* The further lines of a paragraph that starts in the last cell of a table's row. */
static bool continues_cell(const Layout *layout, guint position)
{
    constexpr guint LONGEST_CELL = 24;
    const Line *line = layout_line(layout, position);
    for (guint i = position; i > 0 && position - i < LONGEST_CELL; i--) {
        const Line *upper = layout_line(layout, i - 1);
        if (!is_next_line(layout, upper, upper + 1) ||
            ABS(upper->right - line->right) > line->size / 4)
            return false;
        if (ABS(upper->left - line->left) > line->size / 4)
            return upper->left < line->left &&
                   (!is_unbroken(layout, upper) || runs_on_in_cell(layout, i - 1));
    }
    return false;
}

/* Prose that runs round a float has a narrower measure, which it keeps for several lines. */
static bool keeps_own_measure(const Layout *layout, guint position)
{
    const Line *line = layout_line(layout, position);
    for (guint i = position + 1; i < position + 4; i++) {
        const Line *next = layout_line(layout, i);
        if (!next || next->words < 3 || ABS(next->left - line->left) > line->size / 4 ||
            ABS(next->right - line->right) > line->size / 4 ||
            !is_next_line(layout, next - 1, next))
            return false;
    }
    return (is_flush_left(line) || is_flush_right(line)) &&
           line->right - line->left > 12 * line->size && !continues_cell(layout, position);
}

static Wall prose_wall(const Layout *layout, guint position)
{
    const Line *line = layout_line(layout, position);
    const int indent = line->left - line->column_left;
    const int measure = line->column_right - line->column_left;
    if (line->words < 3 || line->size * 10 < layout->body.size * 7 || !is_unbroken(layout, line) ||
        (line_font(layout, line, 0).style & STYLE_MONO))
        return WALL_NONE;
    const bool is_justified =
        is_flush_right(line) && indent > -line->size && indent < 4 * line->size;
    const bool is_ragged = is_flush_left(line) && line->words > 5 && !strchr(line->text, '\t') &&
                           (line->right - line->left) * 4 > measure * 3;
    if (!is_body_size(layout, line))
        return (is_justified || is_ragged) && !starts_panel(line) ? WALL_LOW : WALL_NONE;
    return is_justified || is_ragged || keeps_own_measure(layout, position) ? WALL_HIGH : WALL_NONE;
}

static bool has_equation_number(const Layout *layout, const Line *line)
{
    const char *last = strrchr(line->text, '(');
    const char *tag = is_flush_right(line) && last ? last : is_flush_left(line) ? line->text : "";
    PlaceRef ref;
    if (*tag != '(' || !g_ascii_isalnum(tag[1]) || line_count_cells(line) > 4 ||
        !is_body_size(layout, line) || starts_panel(line) ||
        !locator_read_number(tag, strlen(tag), PLACE_EQUATION, &ref))
        return false;
    const char after = tag[ref.words.end];
    return tag == line->text ? !after || (after == '\t' && line->has_maths)
                             : !after && tag[-1] == '\t';
}

/* "3.1 Data", "B. Proofs", "IV. RESULTS" */
static bool starts_with_number(const Line *line)
{
    const size_t length = strspn(line->text, G_CSET_DIGITS G_CSET_A_2_Z ".");
    return length > 0 && length < 9 && g_ascii_isspace(line->text[length]) &&
           g_ascii_isupper(line->text[length + 1]) &&
           (length == 1 || memchr(line->text, '.', length) || g_ascii_isdigit(*line->text));
}

static bool is_emphatic(const Layout *layout, const Line *line)
{
    const Font font = line_font(layout, line, 0);
    return line->size * 100 >= layout->body.size * 78 && line->words > 0 &&
           line_widest_gap(layout, line) < 2 * line->size &&
           line_count_columns(line) <= 1 + starts_with_number(line) &&
           ((font.style & (STYLE_BOLD | STYLE_CAPS | STYLE_ITALIC)) ||
            line->size > layout->body.size || !strpbrk(line->text, G_CSET_a_2_z));
}

/* A table that was scaled to its column may have larger type than the headings. */
static bool is_amid_rows(const Layout *layout, guint position)
{
    const Line *line = layout_line(layout, position);
    for (guint i = position - 1; i != position + 3; i += 2) {
        const Line *row = layout_line(layout, i);
        if (row && row->frame == line->frame && row->size == line->size &&
            ABS(row->base - line->base) < 3 * line->size && line_count_columns(row) > 2)
            return line->size != layout->body.size || line_count_cells(line) > 2;
    }
    return false;
}

static Wall own_wall(const Layout *layout, guint position)
{
    const Line *line = layout_line(layout, position);
    if (line->role == LINE_STATEMENT || has_equation_number(layout, line))
        return WALL_HIGH;
    if (is_amid_rows(layout, position) || runs_on_in_cell(layout, position))
        return WALL_NONE;
    const Wall prose = prose_wall(layout, position);
    if (prose != WALL_NONE)
        return prose;
    const Font font = line_font(layout, line, 0);
    /* A label in a wide figure may start just where the second column does. */
    const bool is_plain_label =
        font.style == 0 && line->column_left > layout->width / 3 && !starts_with_number(line);
    if (is_emphatic(layout, line) && line->size >= layout->body.size - 1 && is_flush_left(line) &&
        !is_plain_label)
        return starts_with_number(line) || line->size > layout->body.size + 1 ? WALL_HIGH
                                                                              : WALL_LOW;
    const int indent = line->left - line->column_left;
    const bool is_placed = is_flush_left(line) ||
                           (indent > 0 && indent < 3 * line->size &&
                            ((line->starts && line_ends_sentence(line)) || line_starts_item(line)));
    return is_placed && is_body_size(layout, line) && line->words > 0 && !starts_panel(line) &&
                   is_unbroken(layout, line) &&
                   (font.face == layout->body.face || (font.style & STYLE_MONO))
               ? WALL_LOW
               : WALL_NONE;
}

/* A wall goes on to the rest of its paragraph, and to the formula that follows it. */
static Wall wall_below(const Layout *layout, const Line *upper, Wall wall, const Line *line)
{
    if (upper->frame != line->frame || wall == WALL_NONE)
        return WALL_NONE;
    if (is_next_line(layout, upper, line) && is_unbroken(layout, line) &&
        (ABS(line->left - upper->left) <= line->size / 4 || is_flush_left(line)))
        return wall;
    const bool is_near = line->top - upper->bottom < line->size * 3 / 2 &&
                         line->bottom > upper->top && line->column_left == upper->column_left;
    return is_near && line->role == LINE_FORMULA && line->size * 10 >= layout->body.size * 7 &&
                   (is_body_size(layout, line) || upper->role == LINE_FORMULA)
               ? WALL_LOW
               : WALL_NONE;
}

/* And back to the start of its paragraph, and to the heading above that. */
static Wall wall_above(const Layout *layout, const Line *line, const Line *lower, Wall wall)
{
    if (line->frame != lower->frame || wall != WALL_HIGH || line->base >= lower->base ||
        line->column_left != lower->column_left)
        return WALL_NONE;
    const int indent = line->left - lower->left;
    if (is_next_line(layout, line, lower) && is_unbroken(layout, line) && line->words > 1 &&
        indent > -line->size * 3 && indent < line->size * 3)
        return WALL_HIGH;
    const bool is_placed = is_flush_left(line) || (is_centred(line) && starts_with_number(line)) ||
                           (is_centred(line) && line->size > layout->body.size);
    return is_emphatic(layout, line) && is_placed &&
                   lower->top - line->bottom < 2 * layout->leading &&
                   (line->size >= layout->body.size - 1 || starts_with_number(line))
               ? WALL_HIGH
               : WALL_NONE;
}

/* The title and the authors are the centred lines with which the paper starts. */
static void wall_title(const Layout *layout, Wall *walls)
{
    int bottom = 0;
    for (guint i = 0; i < layout->lines->len && layout_line(layout, i)->page == 1; i++) {
        const Line *line = layout_line(layout, i);
        if (line->site || (bottom && line->top - bottom > 3 * layout->leading))
            return;
        if (line->size * 100 < layout->body.size * 78)
            continue;
        bottom = MAX(bottom, line->bottom);
        if (line_count_cells(line) == 1 || line->size > layout->body.size)
            walls[i] = MAX(walls[i], WALL_LOW);
    }
}

Wall *float_find_walls(const Layout *layout)
{
    const guint count = layout->lines->len;
    Wall *walls = g_new0(Wall, count);
    for (guint i = 0; i < count; i++) {
        const Line *line = layout_line(layout, i);
        if (line->site)
            continue;
        walls[i] = own_wall(layout, i);
        if (i > 0)
            walls[i] = MAX(walls[i], wall_below(layout, line - 1, walls[i - 1], line));
    }
    for (guint i = count; i-- > 1;) {
        const Line *line = layout_line(layout, i - 1);
        if (!line->site)
            walls[i - 1] = MAX(walls[i - 1], wall_above(layout, line, line + 1, walls[i]));
    }
    wall_title(layout, walls);
    return walls;
}
