#include "box.h"

#include "refdesk/base/glyph.h"

#include <string.h>

typedef struct {
    GString *text;
    int width;
} BoxRow;

static void clear_row(void *row)
{
    g_string_free(((BoxRow *)row)->text, TRUE);
}

TextBox box_of(const char *text)
{
    TextBox box = {.rows = g_array_new(FALSE, FALSE, sizeof(BoxRow))};
    g_array_set_clear_func(box.rows, clear_row);
    box_write(&box, 0, 0, text);
    return box;
}

void box_clear(TextBox *box)
{
    g_clear_pointer(&box->rows, g_array_unref);
}

int box_below(const TextBox *box)
{
    return (int)box->rows->len - box->above - 1;
}

bool box_is_flat(const TextBox *box)
{
    return box->rows->len == 1;
}

const char *box_row(const TextBox *box, int row)
{
    return g_array_index(box->rows, BoxRow, box->above + row).text->str;
}

void box_write(TextBox *box, int row, int column, const char *text)
{
    for (; -row > box->above; box->above++)
        g_array_prepend_vals(box->rows, &(BoxRow){.text = g_string_new(nullptr)}, 1);
    while (row > box_below(box))
        g_array_append_vals(box->rows, &(BoxRow){.text = g_string_new(nullptr)}, 1);
    BoxRow *line = &g_array_index(box->rows, BoxRow, box->above + row);
    for (; line->width < column; line->width++)
        g_string_append_c(line->text, ' ');
    g_string_append(line->text, text);
    line->width += glyph_width(text, -1);
    box->width = MAX(box->width, line->width);
}

void box_fill(TextBox *box, int row, int column, int count, const char *sign)
{
    for (int i = 0; i < count; i++)
        box_write(box, row, column + i, sign);
}

void box_place(TextBox *box, int row, int column, const TextBox *part)
{
    for (int i = -part->above; i <= box_below(part); i++)
        box_write(box, row + i, column, box_row(part, i));
}

void box_stack(TextBox *box, const TextBox *part, bool is_over)
{
    const int width = MAX(box->width, part->width);
    TextBox both = box_of("");
    box_place(&both, 0, (width - box->width) / 2, box);
    box_place(&both, is_over ? -box->above - 1 - box_below(part) : box_below(box) + 1 + part->above,
              (width - part->width) / 2, part);
    box_clear(box);
    *box = both;
}

TextBox box_of_bracket(const char *sign, int above, int below)
{
    /* The sign, then its top, its sides, its bottom and what stands on the baseline. */
    static const char *const shapes[][5] = {
        {"(", "⎛", "⎜", "⎝", "⎜"}, {")", "⎞", "⎟", "⎠", "⎟"}, {"[", "⎡", "⎢", "⎣", "⎢"},
        {"]", "⎤", "⎥", "⎦", "⎥"}, {"{", "⎧", "⎪", "⎩", "⎨"}, {"}", "⎫", "⎪", "⎭", "⎬"},
        {"⌊", "⎢", "⎢", "⎣", "⎢"}, {"⌋", "⎥", "⎥", "⎦", "⎥"}, {"⌈", "⎡", "⎢", "⎢", "⎢"},
        {"⌉", "⎤", "⎥", "⎥", "⎥"}, {"|", "│", "│", "│", "│"}, {"‖", "║", "║", "║", "║"},
        {"⟨", "╱", "│", "╲", "⟨"}, {"⟩", "╲", "│", "╱", "⟩"},
    };
    const char *const *shape = nullptr;
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        shape = g_str_equal(shapes[i][0], sign) ? shapes[i] : shape;
    if (!shape || above + below == 0)
        return box_of(sign);
    TextBox box = box_of("");
    for (int row = -above; row <= below; row++) {
        const int piece = row == -above ? 1 : row == below ? 3 : row == 0 ? 4 : 2;
        box_write(&box, row, 0, shape[glyph_locale_is_utf8() ? piece : 0]);
    }
    return box;
}

void box_append(GString *out, const TextBox *box)
{
    for (int row = -box->above; row <= box_below(box); row++) {
        const char *text = box_row(box, row);
        size_t length = strlen(text);
        while (length > 0 && text[length - 1] == ' ')
            length--;
        g_string_append_len(g_string_append(out, row > -box->above ? "\n" : ""), text,
                            (gssize)length);
    }
}
