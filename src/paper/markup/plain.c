/* Plain text and Markdown as lines in one font, on which the steps for a PDF then work. */
#include "paper/layout/layout.h"

#include "html.h"
#include "markdown.h"
#include "tabular.h"

#include "refdesk/base/error.h"

constexpr int SIZE = 30;
constexpr int TYPICAL_WIDTH = 72;

typedef struct {
    Layout *layout;
    bool markdown;
    int page;
    bool after_blank;
    const char *fence; /* what ends the code or formula that is open, or nullptr */
    GString *formula;  /* or the table in HTML that is open */
    GArray *cells;     /* of the pipe table that is open */
    guint rows;
} PlainReader;

static Line *last_line(const PlainReader *reader)
{
    return layout_line(reader->layout, reader->layout->lines->len - 1);
}

static Line *add_line(PlainReader *reader, const char *text, LineRole role, unsigned style)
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
    const FontSpan span = {.font = {0, style, SIZE}, .base = line.base, .text = line.text};
    g_array_append_val(layout->spans, span);
    g_array_append_val(layout->lines, line);
    reader->after_blank = false;
    return last_line(reader);
}

/* Gives the line that was added last a span for each Emphasis. */
static void set_emphases(PlainReader *reader, const GArray *emphases)
{
    Line *line = last_line(reader);
    const size_t length = strlen(line->text);
    for (guint i = 0; i < emphases->len; i++) {
        const Emphasis *run = &g_array_index(emphases, Emphasis, i);
        if (run->offset >= length)
            break;
        const size_t end = i + 1 < emphases->len ? MIN(run[1].offset, length) : length;
        const FontSpan span = {.font = {0, run->style, SIZE},
                               .base = line->base,
                               .text = g_string_chunk_insert_len(reader->layout->strings,
                                                                 line->text + run->offset,
                                                                 (gssize)(end - run->offset)),
                               .offset = run->offset};
        g_array_set_size(reader->layout->spans, line->first_span + i);
        g_array_append_val(reader->layout->spans, span);
        line->spans = i + 1;
    }
}

static void add_table(PlainReader *reader, const GArray *cells)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(GArray) bold = g_array_new(FALSE, FALSE, sizeof(TextRange));
    g_autoptr(GArray) emphases = g_array_new(FALSE, FALSE, sizeof(Emphasis));
    tabular_append(cells, text, bold);
    reader->after_blank = true;
    guint next = 0;
    for (size_t start = 0, end = 0; start < text->len; start = end + 1) {
        end = start + strcspn(text->str + start, "\n");
        text->str[end] = '\0';
        g_array_append_vals(g_array_set_size(emphases, 0), &(Emphasis){}, 1);
        for (; next < bold->len && g_array_index(bold, TextRange, next).start < end; next++) {
            const TextRange cell = g_array_index(bold, TextRange, next);
            const Emphasis runs[] = {{cell.start - start, STYLE_BOLD}, {cell.end - start, 0}};
            g_array_append_vals(cell.start == start ? g_array_set_size(emphases, 0) : emphases,
                                runs, 2);
        }
        add_line(reader, text->str + start, LINE_VERBATIM, 0);
        set_emphases(reader, emphases);
    }
    reader->after_blank = true;
}

static void close_pipe_table(PlainReader *reader)
{
    if (reader->cells->len > 0)
        add_table(reader, reader->cells);
    g_array_set_size(reader->cells, 0);
}

/* One line of a display, with its \tag or else the number `after` it at the end. */
static void add_formula(PlainReader *reader, const char *source, size_t length, const char *after)
{
    g_autoptr(GString) formula = g_string_new_len(source, (gssize)length);
    g_autofree char *number = g_strstrip(g_strdup(after));
    const char *tag = strstr(formula->str, "\\tag");
    const char *open = tag ? tag + strlen("\\tag") + strspn(tag + strlen("\\tag"), "* ") : "";
    const char *close = *open == '{' ? strchr(open, '}') : nullptr;
    if (close) {
        g_free(number);
        number =
            g_strdup_printf(open[1] == '(' ? "%.*s" : "(%.*s)", (int)(close - open - 1), open + 1);
        g_string_erase(formula, tag - formula->str, close + 1 - tag);
    }
    if (!*g_strstrip(formula->str))
        return;
    g_autofree char *text = g_strdup_printf("$%s$%s%s", formula->str, *number ? "\t" : "", number);
    add_line(reader, text, LINE_FORMULA, STYLE_MATHS);
}

/* The lines of a system part at each \\ that no brace or inner environment holds. */
static void close_formula(PlainReader *reader, const char *after)
{
    static const char *const systems[] = {"equation", "align", "gather", "eqnarray", "multline"};
    GString *formula = reader->formula;
    for (size_t i = 0; i < 4 * G_N_ELEMENTS(systems); i++) {
        g_autofree char *edge = g_strdup_printf("\\%s{%s%s}", i % 2 ? "end" : "begin",
                                                systems[i / 4], i & 2 ? "*" : "");
        g_string_replace(formula, edge, "", 0);
    }
    int depth = 0;
    size_t start = 0;
    for (size_t at = 0; at < formula->len; at++) {
        char *here = formula->str + at;
        depth += (*here == '{') - (*here == '}') + g_str_has_prefix(here, "\\begin{") -
                 g_str_has_prefix(here, "\\end{");
        if (depth == 0 && *here == '&')
            *here = ' ';
        if (depth == 0 && g_str_has_prefix(here, "\\\\")) {
            add_formula(reader, formula->str + start, at - start, "");
            start = at + 2;
        }
        at += *here == '\\' && here[1];
    }
    add_formula(reader, formula->str + start, formula->len - start, after);
    g_string_truncate(formula, 0);
    reader->fence = nullptr;
}

static void close_html_table(PlainReader *reader)
{
    g_autoptr(GArray) cells = html_cells_of_source(reader->formula->str);
    add_table(reader, cells);
    g_string_truncate(reader->formula, 0);
    reader->fence = nullptr;
}

static void read_fenced(PlainReader *reader, const char *row)
{
    const char *end = strstr(row, reader->fence);
    if (*reader->fence == '<') {
        g_string_append_printf(reader->formula, "%s ", row);
        if (end)
            close_html_table(reader);
    } else if (g_str_has_prefix(reader->fence, "\\end")) {
        g_string_append_printf(reader->formula, "%s ", row);
        if (end || !*row)
            close_formula(reader, "");
    } else if (strchr("$\\", *reader->fence)) {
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

static bool open_fence(PlainReader *reader, const char *text)
{
    static const char *const fences[][2] = {{"```", "```"},
                                            {"~~~", "~~~"},
                                            {"$$", "$$"},
                                            {"\\[", "\\]"},
                                            {"\\begin{equation", "\\end{equation"},
                                            {"\\begin{align", "\\end{align"},
                                            {"\\begin{gather", "\\end{gather"},
                                            {"<table", "</table>"},
                                            {"<html><body><table", "</table>"}};
    for (size_t i = 0; i < G_N_ELEMENTS(fences); i++) {
        /* "\[1\]" is Markdown for a reference's number. */
        const bool is_entry = *text == '\\' && text[1] == '[' && g_ascii_isdigit(text[2]);
        if (is_entry || !g_str_has_prefix(text, fences[i][0]))
            continue;
        reader->fence = fences[i][1];
        reader->after_blank = true;
        if (strchr("$\\<", *text))
            read_fenced(reader, strlen(fences[i][0]) > 2 ? text : text + 2);
        return true;
    }
    return false;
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

static void read_words(PlainReader *reader, const char *row, const char *start)
{
    const size_t hashes = strspn(start, "#");
    const bool is_heading = hashes > 0 && hashes <= 6 && start[hashes] == ' ' && reader->markdown;
    if (is_heading || (reader->markdown && *start == '>'))
        start += strspn(start, is_heading ? "# " : "> ");
    const char *name = is_heading && g_str_has_suffix(start, "}") ? strstr(start, " {#") : nullptr;
    g_autoptr(GString) source = g_string_new_len(start, name ? name - start : -1);
    const int gaps = mark_gaps(source);
    g_autoptr(GString) text = g_string_new(reader->markdown ? nullptr : source->str);
    g_autoptr(GArray) emphases = g_array_new(FALSE, FALSE, sizeof(Emphasis));
    if (reader->markdown)
        markdown_append_words(text, source->str, emphases);
    if (!*g_strchomp(text->str))
        return;
    const bool is_formula =
        g_str_has_suffix(text->str, ")") && strpbrk(text->str, "=<>") && gaps > 0;
    if (is_heading) {
        add_line(reader, text->str, LINE_HEADING, STYLE_BOLD)->level = (int)hashes;
    } else if (*start == '|' || (gaps > 1 && !is_formula)) {
        add_line(reader, row, LINE_VERBATIM, 0);
    } else {
        add_line(reader, text->str, is_formula ? LINE_FORMULA : LINE_TEXT, 0);
        set_emphases(reader, emphases);
    }
}

static void read_row(PlainReader *reader, const char *row)
{
    const char *start = row + strspn(row, " ");
    const bool is_rule = strlen(start) >= 3 && !start[strspn(start, *start == '=' ? "=" : "-")];
    const bool is_cells = reader->markdown && !reader->fence && *start == '|';
    if (!is_cells)
        close_pipe_table(reader);
    Line *last = last_line(reader);
    if (is_cells) {
        markdown_add_cells(reader->cells, reader->rows++, start);
    } else if (reader->fence) {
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
    g_autoptr(GArray) cells = tabular_new();
    PlainReader reader = {&layout, markdown, 0, true, nullptr, formula, cells, 0};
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
            if (layout.lines->len + reader.rows > PAPER_LINE_LIMIT)
                return fail(error, ERROR_FAILED, "longer than the limit of %d lines",
                            PAPER_LINE_LIMIT);
        }
    }
    close_pipe_table(&reader);
    if (formula->len > 0 && reader.fence && *reader.fence == '<')
        close_html_table(&reader);
    else if (formula->len > 0)
        close_formula(&reader, "");
    find_title(&layout);
    layout_flow(&layout, paper);
    return true;
}
