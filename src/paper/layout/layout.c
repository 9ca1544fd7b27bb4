#include "layout.h"

void layout_init(Layout *layout)
{
    *layout = (Layout){.lines = g_array_new(FALSE, FALSE, sizeof(Line)),
                       .spans = g_array_new(FALSE, FALSE, sizeof(FontSpan)),
                       .frames = g_array_new(FALSE, FALSE, sizeof(Frame)),
                       .sites = g_array_new(FALSE, FALSE, sizeof(FloatSite)),
                       .strings = g_string_chunk_new(1 << 16)};
}

void layout_clear(Layout *layout)
{
    g_array_unref(layout->lines);
    g_array_unref(layout->spans);
    g_array_unref(layout->frames);
    g_array_unref(layout->sites);
    g_string_chunk_free(layout->strings);
}

void layout_remove_lines(const Layout *layout, const bool *goes)
{
    guint kept = 0;
    for (guint i = 0; i < layout->lines->len; i++) {
        if (!goes[i])
            *layout_line(layout, kept++) = *layout_line(layout, i);
    }
    g_array_set_size(layout->lines, kept);
}

guint layout_frame_end(const Layout *layout, guint first)
{
    guint end = first;
    while (end < layout->lines->len &&
           layout_line(layout, end)->frame == layout_line(layout, first)->frame)
        end++;
    return end;
}

/* Small capitals are often faked with capitals of a smaller size. */
static Font seen_font(const Line *line, const FontSpan *span)
{
    Font font = span->font;
    if (font.size < line->size && !strpbrk(span->text, G_CSET_a_2_z))
        font.size = line->size;
    return font;
}

Font line_font(const Layout *layout, const Line *line, size_t offset)
{
    const FontSpan *span = layout_span(layout, line->first_span);
    for (const FontSpan *last = span + line->spans - 1; span < last; span++) {
        for (size_t at = MAX(offset, span->offset); at < span[1].offset; at++) {
            if (g_ascii_isalpha(line->text[at]) && !(span->font.style & STYLE_MATHS))
                return seen_font(line, span);
        }
    }
    return span->font;
}

bool line_has_place(const Line *line, PlaceKind kind)
{
    return line && *line->place.key && place_kind(&line->place) == kind;
}

int line_count_cells(const Line *line)
{
    int cells = 1;
    for (const char *at = line->text; (at = strchr(at, '\t')); at++)
        cells++;
    return cells;
}

bool word_is_value(const char *text, size_t length)
{
    return length > 0 && strspn(text, G_CSET_DIGITS ".%-*") >= length &&
           !(length == 1 && !g_ascii_isdigit(*text)) && text[length - 1] != '.';
}

int line_count_columns(const Line *line)
{
    int columns = 1;
    bool follows_value = false;
    for (const char *at = line->text; *at; at += *at != '\0') {
        const size_t length = strcspn(at, " \t");
        const bool is_value = word_is_value(at, length);
        columns += at > line->text && (at[-1] == '\t' || (is_value && follows_value));
        follows_value = is_value && (line->words < 4 || columns > 1);
        at += length;
    }
    return columns;
}

/* A tall symbol hangs from its top, and is centred on its formula. */
Area line_ink(const Layout *layout, const Line *line)
{
    Area area = line_area(line);
    for (guint i = 0; i < line->spans; i++) {
        const FontSpan *span = layout_span(layout, line->first_span + i);
        if (!span_is_large_symbol(span))
            continue;
        const int top = span->base - span->font.size / 3;
        const int axis = line->base - line->size / 4;
        area.top = MIN(area.top, top);
        area.bottom = MAX(area.bottom, CLAMP(2 * axis - top, top + span->font.size * 2 / 3,
                                             top + 3 * span->font.size));
    }
    return area;
}

bool line_has_relation(const Line *line)
{
    static const char *const signs[] = {"=", "≤", "≥", "<", ">", "≈", "→", "∈", "∼", "⊂", "≡", "←"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (strstr(line->text, signs[i]))
            return true;
    }
    return false;
}

int line_widest_gap(const Layout *layout, const Line *line)
{
    int widest = 0;
    int right = line->left;
    for (guint i = 0; i < line->spans; i++) {
        const FontSpan *span = layout_span(layout, line->first_span + i);
        widest = MAX(widest, span->left - right);
        right = MAX(right, span->right);
    }
    return widest;
}

bool line_ends_sentence(const Line *line)
{
    const char *at = line->text + strlen(line->text);
    /* Closing marks and footnote signs may follow the stop. */
    for (int back = 0; back < 8 && at > line->text; back++) {
        at--;
        if (strchr(".?!:", *at))
            return true;
        if (!strchr(")\"'* ", *at) && !(*at & 0x80))
            break;
    }
    return false;
}

bool line_is_contents(const Line *line)
{
    if (strstr(line->text, ". . . . .") || strstr(line->text, "......"))
        return true;
    const char *last = strrchr(line->text, '\t');
    return last && last[1] && !last[1 + strspn(last + 1, "0123456789")];
}

bool line_is_wordy(const Line *line)
{
    return (size_t)line->words * 11 > strlen(line->text);
}

bool line_starts_with_word(const Line *line)
{
    const size_t length = strspn(line->text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".:");
    return length > 1 && line->text[length] == ' ' && line->text[length + 1] != '=';
}

bool line_starts_item(const Line *line)
{
    static const char *const bullets[] = {"•", "◦", "▪", "●", "– ", "- ", "* "};
    for (size_t i = 0; i < G_N_ELEMENTS(bullets); i++) {
        if (g_str_has_prefix(line->text, bullets[i]))
            return true;
    }
    return false;
}

static bool is_operator(const char *three_letters)
{
    static const char names[][4] = {"log", "exp", "sin", "cos", "tan", "max",
                                    "min", "sup", "inf", "lim", "arg", "det"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (memcmp(names[i], three_letters, 3) == 0)
            return true;
    }
    return false;
}

int count_words(const char *text)
{
    int words = 0;
    while (*text) {
        size_t letters = 0;
        while (g_ascii_isalpha(text[letters]))
            letters++;
        words += letters > 3 || (letters == 3 && !is_operator(text));
        text += MAX(letters, 1);
    }
    return words;
}

bool sizes_match(int a, int b)
{
    return ABS(a - b) * 16 <= MAX(a, b);
}

int compare_lengths(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

bool font_equal(Font a, Font b)
{
    return a.face == b.face && a.style == b.style && sizes_match(a.size, b.size);
}
