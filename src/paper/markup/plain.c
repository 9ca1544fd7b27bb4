/* Plain text and Markdown as lines in one font, on which the steps for a PDF then work. */
#include "paper/layout/layout.h"

#include "refdesk/base/error.h"

enum { SIZE = 30, TYPICAL_WIDTH = 72 };

typedef struct {
    Layout *layout;
    bool markdown;
    int page;

    bool after_blank;
    const char *fence; /* what ends the code or formula that is open, or nullptr */
    GString *formula;
} Reader;

static Line *last_line(const Reader *reader)
{
    return layout_line(reader->layout, reader->layout->lines->len - 1);
}

static Line *add_line(Reader *reader, const char *text, LineRole role, unsigned style)
{
    Layout *layout = reader->layout;
    const Line *last = last_line(reader);
    const int length = (int)MIN(strlen(text), 1000);
    Line line = {.text = g_string_chunk_insert(layout->strings, text),
                 .first_span = layout->spans->len,
                 .spans = 1,
                 .page = reader->page,
                 .base = (int)layout->lines->len * SIZE,
                 .size = SIZE,
                 .words = count_words(text),
                 .has_maths = role == LINE_FORMULA,
                 .spaced = reader->after_blank,
                 .full = !reader->markdown && length * 10 > TYPICAL_WIDTH * 7 &&
                         length < 2 * TYPICAL_WIDTH,
                 .role = role};
    const bool is_numbered = g_ascii_isdigit(*text) && strspn(text, "0123456789.)") < 4 && last &&
                             (line_ends_sentence(last) || g_ascii_isdigit(*last->text));
    line.starts = !last || reader->after_blank || last->role != role || role == LINE_HEADING;
    if (!line.starts && role == LINE_TEXT)
        line.starts = line_starts_item(&line) || is_numbered ||
                      (!reader->markdown && !last->full && !g_ascii_islower(*text));
    const Span span = {.font = {0, style, SIZE}, .base = line.base, .text = line.text};
    g_array_append_val(layout->spans, span);
    g_array_append_val(layout->lines, line);
    reader->after_blank = false;
    return last_line(reader);
}

/* A display formula is one line, with its \tag or the number after it at the end. */
static void close_formula(Reader *reader, const char *after)
{
    GString *formula = reader->formula;
    g_autofree char *number = g_strstrip(g_strdup(after));
    const char *tag = strstr(formula->str, "\\tag{");
    const char *tag_end = tag ? strchr(tag, '}') : nullptr;
    if (tag_end) {
        g_free(number);
        number = g_strdup_printf("(%.*s)", (int)(tag_end - tag - 5), tag + 5);
        g_string_erase(formula, tag - formula->str, tag_end + 1 - tag);
    }
    g_autofree char *text =
        g_strdup_printf("$%s$%s%s", g_strstrip(formula->str), *number ? "\t" : "", number);
    add_line(reader, text, LINE_FORMULA, STYLE_MATHS);
    g_string_truncate(formula, 0);
    reader->fence = nullptr;
}

static void read_fenced(Reader *reader, const char *row)
{
    const char *end = strstr(row, reader->fence);
    if (strchr("$\\", *reader->fence)) {
        g_string_append_len(reader->formula, row, end ? end - row : -1);
        g_string_append_c(reader->formula, ' ');
        if (end || (!*row && reader->formula->len > 1))
            close_formula(reader, end ? end + strlen(reader->fence) : "");
    } else if (end == row + strspn(row, " ")) {
        reader->fence = nullptr;
        reader->after_blank = true;
    } else {
        add_line(reader, *row ? row : " ", LINE_VERBATIM, STYLE_MONO);
    }
}

static bool open_fence(Reader *reader, const char *text)
{
    static const char *const fences[][2] = {
        {"```", "```"}, {"~~~", "~~~"}, {"$$", "$$"}, {"\\[", "\\]"}};
    for (size_t i = 0; i < G_N_ELEMENTS(fences); i++) {
        /* "\[1\]" is Markdown for a reference's number. */
        const bool is_entry = *text == '\\' && text[1] == '[' && g_ascii_isdigit(text[2]);
        if (is_entry || !g_str_has_prefix(text, fences[i][0]))
            continue;
        reader->fence = fences[i][1];
        reader->after_blank = true;
        if (strchr("$\\", *text))
            read_fenced(reader, text + 2);
        return true;
    }
    return false;
}

/* Removes the marks of emphasis, and returns the style that the line starts in. */
static unsigned strip_emphasis(GString *text)
{
    const bool is_bold = g_str_has_prefix(text->str, "**") || g_str_has_prefix(text->str, "__");
    const char mark = text->str[0];
    const char *close = (mark == '*' || mark == '_') && text->str[1] != ' '
                            ? strchr(text->str + 1 + is_bold, mark)
                            : nullptr;
    if (close) {
        g_string_erase(text, close - text->str, 1 + (is_bold && close[1] == mark));
        g_string_erase(text, 0, 1 + is_bold);
    }
    size_t kept = 0;
    for (size_t at = 0; at < text->len; at++) {
        if (text->str[at] == '*' && text->str[at + 1] == '*')
            at++;
        else
            text->str[kept++] = text->str[at];
    }
    g_string_truncate(text, kept);
    return !close ? 0 : is_bold ? STYLE_BOLD : STYLE_ITALIC;
}

/* A run of spaces becomes the tab that marks a wide gap. */
static int mark_gaps(GString *text)
{
    int gaps = 0;
    size_t kept = 0;
    for (size_t at = 0; at < text->len; at++) {
        const size_t spaces = strspn(text->str + at, " ");
        gaps += spaces > 2;
        text->str[kept++] = spaces > 2 ? '\t' : text->str[at];
        at += spaces > 0 ? spaces - 1 : 0;
    }
    g_string_truncate(text, kept);
    return gaps;
}

static void read_words(Reader *reader, const char *row, const char *start)
{
    const size_t hashes = strspn(start, "#");
    const bool is_heading = hashes > 0 && hashes <= 6 && start[hashes] == ' ' && reader->markdown;
    if (is_heading || (reader->markdown && *start == '>'))
        start += strspn(start, is_heading ? "# " : "> ");
    const char *image_end = g_str_has_prefix(start, "![") ? strstr(start, "](") : nullptr;
    g_autoptr(GString) text =
        image_end ? g_string_new_len(start + 2, image_end - start - 2) : g_string_new(start);
    const unsigned style = reader->markdown ? strip_emphasis(text) : 0;
    const int gaps = mark_gaps(text);
    if (!text->str[strspn(text->str, " \t")])
        return;
    const bool is_formula =
        g_str_has_suffix(text->str, ")") && strpbrk(text->str, "=<>") && gaps > 0;
    if (is_heading)
        add_line(reader, text->str, LINE_HEADING, STYLE_BOLD)->level = (int)hashes;
    else if (*start == '|' || (gaps > 1 && !is_formula))
        add_line(reader, row, LINE_VERBATIM, 0);
    else
        add_line(reader, text->str, is_formula ? LINE_FORMULA : LINE_TEXT, style);
}

static void read_row(Reader *reader, const char *row)
{
    const char *start = row + strspn(row, " ");
    const bool is_rule = strlen(start) >= 3 && !start[strspn(start, *start == '=' ? "=" : "-")];
    Line *last = last_line(reader);
    if (reader->fence) {
        read_fenced(reader, row);
    } else if (is_rule && last && !reader->after_blank && last->starts && last->role == LINE_TEXT) {
        last->role = LINE_HEADING;
        layout_span(reader->layout, last->first_span)->font.style = STYLE_BOLD;
    } else if (is_rule || !*start) {
        reader->after_blank = true;
    } else if (!open_fence(reader, start)) {
        read_words(reader, row, start);
    }
}

/* A first line that is the only top heading is the title, and the sections are one level down. */
static void find_title(Layout *layout)
{
    for (guint i = 0; i < layout->lines->len; i++) {
        if ((layout_line(layout, i)->level == 1) != (i == 0))
            return;
    }
    for (guint i = 0; i < layout->lines->len; i++) {
        Line *line = layout_line(layout, i);
        line->level -= line->level > 0;
        line->role = i == 0 ? LINE_TITLE : line->role;
    }
}

bool plain_read(Paper *paper, const char *bytes, size_t length, bool markdown, GError **error)
{
    g_auto(Layout) layout;
    layout_init(&layout);
    layout.body.size = layout.leading = SIZE;
    layout.is_plain_text = true;
    g_autoptr(GString) formula = g_string_new(nullptr);
    g_autoptr(GString) page = g_string_new(nullptr);
    Reader reader = {&layout, markdown, 0, true, nullptr, formula};
    for (const char *end = bytes + length; bytes < end;) {
        const char *feed = memchr(bytes, '\f', (size_t)(end - bytes));
        text_append_clean(g_string_truncate(page, 0), bytes, (feed ? feed : end) - bytes);
        bytes = feed ? feed + 1 : end;
        reader.page++;
        paper->pages = feed || paper->pages ? reader.page : 0;
        for (char *row = page->str, *next = nullptr; row; row = next) {
            next = strchr(row, '\n');
            if (next)
                *next++ = '\0';
            if (!paper->version && reader.page == 1)
                paper->version = paper_stamp_version(row);
            read_row(&reader, g_strchomp(row));
            if (layout.lines->len > PAPER_LINE_LIMIT)
                return fail(error, ERROR_FAILED, "longer than the limit of %d lines",
                            PAPER_LINE_LIMIT);
        }
    }
    if (formula->len > 0)
        close_formula(&reader, "");
    find_title(&layout);
    layout_flow(&layout, paper);
    return true;
}
