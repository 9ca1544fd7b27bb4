#include "aligned.h"

#include "refdesk/base/glyph.h"
#include "refdesk/base/text.h"

#include <string.h>

enum {
    MEASURED_ROWS = 1000,
    GAP = 2,
    LEAST_FLEXIBLE_WIDTH = 10,
    PADDED_WIDTH_LIMIT = 100, /* one huge cell must not pad every other row to its size */
};

struct Aligned {
    const RowLayout *layout;
    GString *cells; /* of the rows held back, each ending in NUL */
    size_t held;
    int *widths;
    bool is_fixed;
};

static int width_of(const char *text, size_t length)
{
    return text_plain_length(text, length) == length ? (int)MIN(length, G_MAXINT)
                                                     : glyph_width(text, (gssize)length);
}

Aligned *aligned_new(const RowLayout *layout)
{
    Aligned *table = g_new(Aligned, 1);
    *table = (Aligned){.layout = layout,
                       .cells = g_string_new(nullptr),
                       .widths = g_new0(int, layout->column_count)};
    for (size_t i = 0; i < layout->column_count; i++) {
        text_append_line(table->cells, layout->columns[i].heading, -1);
        g_string_append_c(table->cells, '\0');
    }
    return table;
}

void aligned_free(Aligned *table)
{
    g_string_free(table->cells, TRUE);
    g_free(table->widths);
    g_free(table);
}

/* Only prose is ever cut short: half an id or a number would mislead. */
static bool is_flexible(const Aligned *table, size_t column)
{
    const FieldType type = table->layout->columns[column].type;
    return table->layout->width > 0 && (type == TYPE_TEXT || type == TYPE_LIST);
}

static void fix_widths(Aligned *table)
{
    const size_t count = table->layout->column_count;
    int *widths = table->widths;
    const int limit = MAX(table->layout->width, PADDED_WIDTH_LIMIT);
    for (size_t at = 0, cell = 0; at < table->cells->len; cell++) {
        const size_t length = strlen(table->cells->str + at);
        const int width = width_of(table->cells->str + at, length);
        widths[cell % count] = CLAMP(width, widths[cell % count], limit);
        at += length + 1;
    }
    int total = -GAP;
    for (size_t i = 0; i < count; i++)
        total += widths[i] + GAP;
    for (; total > table->layout->width; total--) {
        int *widest = nullptr;
        for (size_t i = 0; i < count; i++) {
            if (is_flexible(table, i) && widths[i] > (widest ? *widest : LEAST_FLEXIBLE_WIDTH))
                widest = &widths[i];
        }
        if (!widest)
            break;
        --*widest;
    }
    if (is_flexible(table, count - 1) && total < table->layout->width)
        widths[count - 1] += table->layout->width - total;
    table->is_fixed = true;
}

static void append_spaces(GString *out, int count)
{
    for (; count > 0; count--)
        g_string_append_c(out, ' ');
}

/* Returns the next row's cells. Padding is owed until text follows it. */
static const char *append_row(const Aligned *table, const char *cells, GString *out)
{
    int owed = 0;
    for (size_t i = 0; i < table->layout->column_count; i++) {
        const size_t length = strlen(cells);
        const int room = table->widths[i];
        const bool is_number = table->layout->columns[i].type == TYPE_NUMBER;
        int used = 0;
        if (length > 0) {
            const int lead = is_number ? MAX(room - width_of(cells, length), 0) : 0;
            append_spaces(out, owed + lead);
            owed = 0;
            used = lead + glyph_append(out, cells, (gssize)length,
                                       is_flexible(table, i) ? room : G_MAXINT);
        }
        owed += MAX(room - used, 0) + GAP;
        cells += length + 1;
    }
    return cells;
}

static void release(Aligned *table, GString *out)
{
    const char *cells = table->cells->str;
    if (!table->is_fixed) {
        fix_widths(table);
        const bool colour = table->layout->colour;
        cells = append_row(table, cells, g_string_append(out, colour ? "\033[1m" : ""));
        g_string_append(out, colour ? "\033[0m\n" : "\n");
    }
    for (; table->held > 0; table->held--) {
        cells = append_row(table, cells, out);
        g_string_append_c(out, '\n');
    }
    g_string_truncate(table->cells, 0);
}

void aligned_add(Aligned *table, GString *out)
{
    for (size_t i = 0; i < table->layout->column_count; i++) {
        table->layout->append_line(table->layout->data, i, table->cells);
        g_string_append_c(table->cells, '\0');
    }
    if (++table->held == MEASURED_ROWS || table->is_fixed)
        release(table, out);
}

void aligned_end(Aligned *table, GString *out)
{
    if (table->held > 0)
        release(table, out);
}
