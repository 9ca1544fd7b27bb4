#include "refdesk/export/plain.h"

#include "refdesk/page/wrap.h"

static void append_colour(GString *out, int base, int colour)
{
    if (colour >= 8)
        g_string_append_printf(out, ";%d;5;%d", base + 8, colour);
    else if (colour >= 0)
        g_string_append_printf(out, ";%d", base + colour);
}

static void append_look(GString *out, const Look *look)
{
    static const struct {
        unsigned attribute;
        const char *code;
    } codes[] = {
        {LOOK_BOLD, ";1"}, {LOOK_ITALIC, ";3"}, {LOOK_UNDERLINE, ";4"}, {LOOK_REVERSE, ";7"}};
    g_string_append(out, "\033[0");
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
        g_string_append(out, look->attributes & codes[i].attribute ? codes[i].code : "");
    append_colour(out, 30, look->foreground);
    append_colour(out, 40, look->background);
    g_string_append_c(out, 'm');
}

void plain_append_page(GString *out, const Page *page, int width, const Theme *theme)
{
    g_autoptr(GArray) lines = wrap_page(page, width, width);
    for (guint i = 0; i < lines->len; i++) {
        const ScreenLine *line = &g_array_index(lines, ScreenLine, i);
        if (line->range.start < line->range.end)
            g_string_append_printf(out, "%*s%s", line->indent - (line->bullet ? 2 : 0), "",
                                   line->bullet ? "• " : "");
        for (size_t at = line->range.start; at < line->range.end;) {
            const PageRun run = page_run(page, at, line->range.end);
            const bool styled = theme && run.style != STYLE_PLAIN;
            if (styled)
                append_look(out, &theme->looks[run.style]);
            g_string_append_len(out, page->text->str + at, (gssize)(run.range.end - at));
            g_string_append(out, styled ? "\033[0m" : "");
            at = run.range.end;
        }
        g_string_append_c(out, '\n');
    }
}
