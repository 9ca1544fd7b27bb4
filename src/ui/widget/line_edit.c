#include "line_edit.h"

#include "refdesk/base/text.h"

#include <string.h>

void line_edit_set(LineEdit *edit, const char *text)
{
    g_string_truncate(edit->text, 0);
    edit->cursor = 0;
    line_edit_insert(edit, text);
}

void line_edit_insert(LineEdit *edit, const char *text)
{
    g_autofree char *clean = text_clean(text, -1);
    const size_t former = edit->text->len;
    g_string_insert(edit->text, (gssize)edit->cursor, clean);
    edit->cursor += edit->text->len - former;
}

static size_t character_before(const LineEdit *edit, size_t at)
{
    const char *text = edit->text->str;
    const char *before = text + at;
    while (before > text &&
           g_unichar_iszerowidth(g_utf8_get_char(before = g_utf8_prev_char(before))))
        continue;
    return (size_t)(before - text);
}

static size_t character_after(const LineEdit *edit, size_t at)
{
    const char *text = edit->text->str;
    Glyph glyph;
    return at < edit->text->len
               ? (size_t)(glyph_next(text + at, text + edit->text->len, &glyph) - text)
               : at;
}

static size_t word_before(const LineEdit *edit)
{
    size_t at = edit->cursor;
    while (at > 0 && g_ascii_isspace(edit->text->str[at - 1]))
        at--;
    while (at > 0 && !g_ascii_isspace(edit->text->str[at - 1]))
        at--;
    return at;
}

static size_t word_after(const LineEdit *edit)
{
    const char *text = edit->text->str;
    const size_t start = edit->cursor + strspn(text + edit->cursor, " \n");
    return start + strcspn(text + start, " \n");
}

static void erase(LineEdit *edit, size_t start, size_t end)
{
    g_string_erase(edit->text, (gssize)start, (gssize)(end - start));
    edit->cursor = start;
}

bool line_edit_key(LineEdit *edit, Key key)
{
    const size_t at = edit->cursor;
    char typed[8] = {0};
    if (key == PRESS_LEFT || key == CONTROL('b'))
        edit->cursor = character_before(edit, at);
    else if (key == PRESS_RIGHT || key == CONTROL('f'))
        edit->cursor = character_after(edit, at);
    else if (key == PRESS_WORD_LEFT)
        edit->cursor = word_before(edit);
    else if (key == PRESS_WORD_RIGHT)
        edit->cursor = word_after(edit);
    else if (key == PRESS_HOME || key == CONTROL('a'))
        edit->cursor = 0;
    else if (key == PRESS_END || key == CONTROL('e'))
        edit->cursor = edit->text->len;
    else if (key == PRESS_BACKSPACE)
        erase(edit, character_before(edit, at), at);
    else if (key == PRESS_DELETE || key == CONTROL('d'))
        erase(edit, at, character_after(edit, at));
    else if (key == CONTROL('w'))
        erase(edit, word_before(edit), at);
    else if (key == CONTROL('u'))
        erase(edit, 0, at);
    else if (key == CONTROL('k'))
        erase(edit, at, edit->text->len);
    else if (key >= ' ' && key < PRESS_UP && g_unichar_to_utf8(key, typed))
        line_edit_insert(edit, typed);
    else
        return false;
    return true;
}

/* Where the line after the one at `start` begins; past the text's end after the last. A column is
 * left for the cursor. */
static size_t next_line(const LineEdit *edit, size_t start, int width)
{
    const char *text = edit->text->str;
    size_t word = start;
    for (size_t at = start, next = 0; at < edit->text->len; at = next) {
        next = character_after(edit, at);
        if (text[at] == '\n')
            return next;
        width -= glyph_width(text + at, (gssize)(next - at));
        if (width <= 0 && at > start)
            return word > start ? word : at;
        word = text[at] == ' ' ? next : word;
    }
    return edit->text->len + 1;
}

static int lines_up_to(const LineEdit *edit, size_t end, int width)
{
    int count = 0;
    for (size_t at = 0; at <= end; at = next_line(edit, at, width))
        count++;
    return count;
}

int line_edit_height(const LineEdit *edit, int width)
{
    return lines_up_to(edit, edit->text->len, width);
}

static void paint_part(const LineEdit *edit, Pen pen, size_t at, size_t end)
{
    const char *text = edit->text->str;
    for (size_t next = 0; at < end && pen.x < pen.end; at = next) {
        if (at == edit->cursor || (at > edit->cursor && pen.grid->cursor_x < 0)) {
            pen.grid->cursor_x = pen.x;
            pen.grid->cursor_y = pen.y;
        }
        if (at >= edit->text->len)
            break;
        next = character_after(edit, at);
        if (text[at] == '\n')
            pen_write(&pen, STYLE_LABEL, "·", -1);
        else
            pen_write(&pen, STYLE_PLAIN, text + at, (gssize)(next - at));
    }
}

static size_t start_that_shows_cursor(const LineEdit *edit, int width)
{
    size_t at = edit->cursor;
    for (int room = width - 1; at > 0;) {
        const size_t before = character_before(edit, at);
        room -= glyph_width(edit->text->str + before, (gssize)(at - before));
        if (room < 0)
            break;
        at = before;
    }
    return at;
}

void line_edit_paint(const LineEdit *edit, Grid *grid, Rect area)
{
    if (area.height == 1) {
        paint_part(edit, grid_pen(grid, area, 0), start_that_shows_cursor(edit, area.width),
                   SIZE_MAX);
        return;
    }
    int line = MIN(area.height - lines_up_to(edit, edit->cursor, area.width), 0);
    for (size_t at = 0, end = 0; line < area.height && at <= edit->text->len; at = end, line++) {
        end = next_line(edit, at, area.width);
        if (line >= 0)
            paint_part(edit, grid_pen(grid, area, line), at, end);
    }
}
