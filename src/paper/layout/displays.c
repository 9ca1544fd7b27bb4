/* Display equations. Limits, matrices and tall brackets cut a display into many lines, some with no
 * sign of maths, and a fraction may cut a line of prose; each scrap goes with what it touches. */
#include "draft.h"

static bool is_free(const Line *line)
{
    return line && line->role <= LINE_LOOSE && !*line->place.key;
}

/* "• It holds", "(ii) It holds" */
static bool is_item(const Line *line)
{
    const size_t label = *line->text == '(' ? strspn(line->text + 1, "abcdeivx") : 0;
    return line_starts_item(line) ||
           (label > 0 && g_str_has_prefix(line->text + 1 + label, ") ") && line->words > 0);
}

static bool is_symbolic(const Line *line)
{
    return line->words < 4 && !line_is_wordy(line) && !line_starts_with_word(line);
}

static bool is_flush(const Line *line)
{
    return line->left - line->column_left < line->size / 2;
}

/* True where the line takes up, at the same height, a line of prose that ends just before it. */
static bool takes_up(const Line *last, const Line *line)
{
    const int size = MAX(last->size, line->size);
    return last->frame == line->frame && ABS(line->base - last->base) < size &&
           line->left > last->right - 4 * size && line->left < last->right + size &&
           line->left > last->left && line->right < last->column_right + size;
}

static void mend_prose(const Layout *layout)
{
    for (guint i = 1, whole = 0; i < layout->lines->len; i++) {
        Line *line = layout_line(layout, i);
        Line *start = layout_line(layout, whole);
        Line *last = line - 1;
        const bool is_prose = start->role != LINE_FORMULA && start->role != LINE_LOOSE &&
                              !start->site && start->words > 0 &&
                              start->left - start->column_left < 4 * start->size;
        if (!is_prose || !is_free(line) || !takes_up(last, line) ||
            !(line->has_maths || last->has_maths || line->words == 0)) {
            /* The line after a mended one goes on from it. */
            if (whole < i - 1 && line->role == LINE_TEXT && line->frame == last->frame &&
                is_flush(line) && last->right > last->column_right - line->size &&
                line->top - last->bottom < line->size)
                line->starts = false;
            whole = i;
            continue;
        }
        line->role = LINE_TEXT;
        line->starts = line->spaced = false;
        last->full = true;
    }
}

/* Words or wide gaps do not keep a line with a relation from being a formula, where it is centred
 * and stands apart. A formula of few words need not be centred. */
static bool is_display(const Layout *layout, const Line *line, const Line *next)
{
    const int indent = line->left - line->column_left;
    const int off_centre = line->left + line->right - line->column_left - line->column_right;
    if (!sizes_match(line->size, layout->body.size) || !line->starts || !line_has_relation(line) ||
        is_item(line) || (line_font(layout, line, 0).style & STYLE_MONO))
        return false;
    /* Some journals indent their displays, a little further than a paragraph. */
    if (line->has_maths && indent > line->size * 9 / 5 && line->words < 4 &&
        !line_starts_with_word(line) && line->column_right - line->right > 2 * line->size &&
        line_count_cells(line) < 4 && next && is_flush(next) && next->words > 2)
        return true;
    if (next && !next->starts)
        return false;
    if (ABS(off_centre) < line->size && indent > line->size * (line->spaced ? 3 : 8) / 2)
        return line->has_maths || line->words < 3;
    const bool is_apart = line->spaced && (!next || next->spaced || next->role == LINE_FORMULA);
    const bool is_inset =
        indent > 5 * line->size && line->column_right - line->right > 3 * line->size;
    return line->has_maths && is_apart && line_count_cells(line) < 4 &&
           (is_inset || (indent > line->size / 4 && is_symbolic(line)));
}

/* `display` is the ink of the formula and of those that it is joined to. */
static bool joins(const Layout *layout, const Line *line, const Line *formula, Area display)
{
    if (!is_free(line) || line->role == LINE_FORMULA || !formula || formula->role != LINE_FORMULA ||
        formula->frame != line->frame)
        return false;
    const int size = layout->body.size;
    const int gap = -area_shared_height(line_ink(layout, line), display);
    const int indent = line->left - line->column_left;
    const bool is_inset = indent > size * 5 / 2 && line->column_left >= formula->column_left - size;
    if (!line->starts && line->role == LINE_TEXT && line[-1].role != LINE_FORMULA)
        return false;
    /* What ends a paragraph at the margin is prose, whatever it holds. */
    if (is_flush(line) && line < formula && line > layout_line(layout, 0) &&
        line[-1].role == LINE_TEXT && line[-1].full && !line_ends_sentence(line - 1) && gap > 0)
        return false;
    if (line->words == 0 && (line->has_maths || indent > size / 2) && !is_item(line))
        return gap < (line->has_maths ? size : size / 2) &&
               !(is_flush(line) && line->full && line > formula && gap > size / 2);
    if (!is_inset)
        return indent > size / 2 && line->has_maths && is_symbolic(line) && !is_item(line) &&
               gap < size / 2;
    return gap < 0 || (line->has_maths && gap < size * 2 / 3 && !line->full && !is_item(line));
}

/* Spreads each formula over the lines that follow it, or with a `step` of -1 that precede it. */
static void spread(const Layout *layout, int step)
{
    Area display = {};
    const Line *last = nullptr;
    for (guint done = 0; done < layout->lines->len; done++) {
        Line *line = layout_line(layout, step > 0 ? done : layout->lines->len - 1 - done);
        if (joins(layout, line, last, display))
            line->role = LINE_FORMULA;
        const Area ink = line_ink(layout, line);
        const bool goes_on = last && last->role == LINE_FORMULA && last->frame == line->frame &&
                             area_shared_height(display, ink) > -2 * layout->body.size;
        display = goes_on ? area_join(display, ink) : ink;
        last = line;
    }
}

void layout_find_displays(Layout *layout)
{
    if (layout->is_plain_text)
        return;
    mend_prose(layout);
    for (guint i = 0; i < layout->lines->len; i++) {
        Line *line = layout_line(layout, i);
        if (is_free(line) && is_display(layout, line, layout_line(layout, i + 1)))
            line->role = LINE_FORMULA;
    }
    spread(layout, 1);
    spread(layout, -1);
}

bool line_is_bare_tag(const Line *line)
{
    return *line->place.key && line->label.start == 0 && !line->text[line->label.end];
}

static bool starts_equation(const Line *line)
{
    return g_unichar_isalpha(g_utf8_get_char(line->text)) && strchr(line->text, '=');
}

/* Each numbered equation is a block, with the unnumbered lines that lead up to its number. A line
 * that is level with it, or that only carries it on, is its own too. */
guint display_end(const Layout *layout, guint first)
{
    const Line *opening = layout_line(layout, first);
    const Line *numbered = nullptr;
    Area area = {};
    guint end = first;
    for (const Line *line; (line = layout_line(layout, end)) && line->role == LINE_FORMULA; end++) {
        const bool is_numbered = *line->place.key;
        const Area own = layout->is_plain_text ? (Area){} : line_ink(layout, line);
        const int shared = area_shared_height(area, own);
        /* A number at the left comes first, and is centred on all the lines that it names. */
        const bool is_level =
            shared * 2 > own.bottom - own.top ||
            (numbered == opening && line_is_bare_tag(opening) && !layout->is_plain_text &&
             (end == first + 1 ||
              own.top + own.bottom < 2 * (opening->top + opening->bottom - area.top)));
        if (end > first && (line->page != opening->page || line->frame != opening->frame ||
                            shared < -3 * layout->body.size))
            break;
        if (numbered && (is_numbered || (!is_level && starts_equation(line)))) {
            /* What was drawn before the next number and is level with it belongs to that. */
            while (is_numbered && !layout->is_plain_text &&
                   layout_line(layout, end - 1) > numbered &&
                   area_shared_height(line_ink(layout, layout_line(layout, end - 1)), own) >
                       area_shared_height(line_ink(layout, layout_line(layout, end - 1)),
                                          line_ink(layout, numbered)))
                end--;
            break;
        }
        numbered = is_numbered ? line : numbered;
        area = area_join(area, own);
    }
    return end;
}

Area display_area(const Layout *layout, guint first, guint end)
{
    constexpr guint NEIGHBOURS = 12;
    const int size = layout->body.size;
    Area core = {};
    Area text = {};
    for (guint i = first; i < end; i++) {
        core = area_join(core, line_ink(layout, layout_line(layout, i)));
        text = area_join(text, line_area(layout_line(layout, i)));
    }
    /* Poppler loses some tall brackets, which may stand at either end. */
    const Line *opening = layout_line(layout, first);
    Area area = {MAX(core.left - size * 3 / 2, MIN(core.left, opening->column_left) - size / 4),
                 core.top - size / 2,
                 MIN(core.right + size * 3 / 2, MAX(core.right, opening->column_right) + size / 4),
                 core.bottom + size / 2};
    for (guint i = first - MIN(first, NEIGHBOURS); i < MIN(end + NEIGHBOURS, layout->lines->len);
         i++) {
        const Line *line = layout_line(layout, i);
        const Area other = line->role == LINE_FORMULA ? line_ink(layout, line) : line_area(line);
        if ((i >= first && i < end) || line->frame != opening->frame ||
            area_shared_width(other, area) <= 0)
            continue;
        /* Two equations share the white between them. */
        const bool is_formula = line->role == LINE_FORMULA;
        if (other.top + other.bottom < 2 * text.top + size / 2)
            area.top = MAX(area.top, MIN(text.top, is_formula ? (other.bottom + core.top) / 2
                                                              : other.bottom + 1));
        else if (other.top + other.bottom > 2 * text.bottom - size / 2)
            area.bottom =
                MIN(area.bottom,
                    MAX(text.bottom, is_formula ? (other.top + core.bottom) / 2 : other.top - 2));
    }
    return area;
}
