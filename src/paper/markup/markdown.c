#include "markdown.h"

#include "paper/layout/layout.h"
#include "tabular.h"

/* A mark that is not closed this soon is text. It keeps a long line's cost linear. */
constexpr gssize MARK_REACH = 1000;

typedef struct {
    GString *out;
    GArray *emphases;
    unsigned style;
    const char *link_close; /* the "]" of the link that is open, or nullptr */
    const char *link_end;
} Inline;

static void set_style(Inline *line, unsigned style)
{
    GArray *emphases = line->emphases;
    if (emphases->len > 0 &&
        g_array_index(emphases, Emphasis, emphases->len - 1).offset == line->out->len)
        g_array_set_size(emphases, emphases->len - 1);
    const Emphasis next = {line->out->len, style};
    g_array_append_val(emphases, next);
    line->style = style;
}

/* Each of these returns where the line goes on, or nullptr where its mark is plain text. */

static const char *read_tag(Inline *line, const char *at)
{
    static const char *const names[] = {"span", "a", "sup",    "sub",  "br", "img",
                                        "div",  "p", "u",      "em",   "i",  "strong",
                                        "b",    "!", "center", nullptr};
    const char *name = at + 1 + (at[1] == '/');
    g_autofree char *word = g_strndup(name, *name == '!' ? 1 : MIN(strspn(name, G_CSET_a_2_z), 8));
    const char *end = g_strv_contains(names, word) && strchr(" />-", name[strlen(word)])
                          ? g_strstr_len(at, MARK_REACH, *name == '!' ? "-->" : ">")
                          : nullptr;
    if (!end)
        return nullptr;
    const bool opens = name == at + 1;
    if (g_str_equal(word, "b") || g_str_equal(word, "strong"))
        set_style(line, opens ? line->style | STYLE_BOLD : line->style & ~(unsigned)STYLE_BOLD);
    else if (g_str_equal(word, "br"))
        g_string_append_c(line->out, ' ');
    else if (opens && g_str_has_prefix(word, "su"))
        g_string_append_c(line->out, word[2] == 'p' ? '^' : '_');
    return strchr(end, '>') + 1;
}

static const char *read_link(Inline *line, const char *at)
{
    const char *text = at + 1 + (*at == '!');
    const char *close = text;
    for (int depth = 0; *close && close < text + MARK_REACH && (*close != ']' || depth-- > 0);
         close++) {
        depth += *close == '[';
        close += *close == '\\' && close[1];
    }
    if (text[-1] != '[' || line->link_close || !g_str_has_prefix(close, "]("))
        return nullptr;
    const char *end = g_strstr_len(close, MARK_REACH, ")");
    /* "[2](2019)" is no link. */
    if (!end || strcspn(close, "#/.)") == (size_t)(end - close))
        return nullptr;
    line->link_close = close;
    line->link_end = end + 1;
    return text;
}

static const char *read_emphasis(Inline *line, const char *at, char before)
{
    const size_t length = at[1] == *at ? 2 : 1;
    const unsigned style = length == 2 ? STYLE_BOLD : STYLE_ITALIC;
    const char mark[] = {*at, length == 2 ? *at : '\0', '\0'};
    const bool is_inside = g_ascii_isalnum(before) && g_ascii_isalnum(at[length]);
    const bool opens = at[length] && at[length] != ' ' &&
                       (g_str_equal(mark, "**") || (!g_ascii_isalnum(before) && !(before & 0x80) &&
                                                    g_strstr_len(at + length, MARK_REACH, mark)));
    if ((line->style & style) ? is_inside && *at == '_' : !opens && !g_str_equal(mark, "**"))
        return nullptr;
    if ((line->style & style) || opens)
        set_style(line, line->style ^ style);
    return at + length;
}

static const char *read_entity(Inline *line, const char *at)
{
    static const char *const entities[][2] = {
        {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&nbsp;", " "}};
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++) {
        if (g_str_has_prefix(at, entities[i][0])) {
            g_string_append(line->out, entities[i][1]);
            return at + strlen(entities[i][0]);
        }
    }
    return nullptr;
}

static const char *read_verbatim(Inline *line, const char *at)
{
    const bool is_escape = *at == '\\' && at[1] && strchr("[]*_#|.<>-", at[1]);
    const char *close = *at == '$'                    ? g_strstr_len(at + 1, MARK_REACH, "$")
                        : g_str_has_prefix(at, "\\(") ? g_strstr_len(at, MARK_REACH, "\\)")
                                                      : nullptr;
    if (!is_escape && (!close || (*at == '$' && g_ascii_isdigit(close[1]))))
        return nullptr;
    const char *end = is_escape ? at + 2 : close + 1 + (*close == '\\');
    g_string_append_len(line->out, at + is_escape, end - at - is_escape);
    return end;
}

void markdown_append_words(GString *out, const char *line, GArray *emphases)
{
    Inline state = {.out = out, .emphases = emphases};
    set_style(&state, 0);
    for (const char *at = line; *at;) {
        const char *next = nullptr;
        if (state.link_close && at >= state.link_close) {
            next = MAX(at, state.link_end);
            state.link_close = nullptr;
        } else if (*at == '<') {
            next = read_tag(&state, at);
        } else if (*at == '[' || (*at == '!' && at[1] == '[')) {
            next = read_link(&state, at);
        } else if (*at == '*' || *at == '_') {
            next = read_emphasis(&state, at, at > line ? at[-1] : ' ');
        } else if (*at == '&') {
            next = read_entity(&state, at);
        } else if (*at == '\\' || *at == '$') {
            next = read_verbatim(&state, at);
        }
        if (!next && (*at != ' ' || out->len > 0))
            g_string_append_c(out, *at);
        at = next ? next : at + 1;
    }
}

static void add_cell(GArray *cells, guint row, int column, const char *source, size_t length)
{
    g_autofree char *cell = g_strstrip(g_strndup(source, length));
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(GString) bold = g_string_new(nullptr);
    g_autoptr(GArray) emphases = g_array_new(FALSE, FALSE, sizeof(Emphasis));
    markdown_append_words(text, cell, emphases);
    for (guint i = 0; i < emphases->len; i++) {
        const Emphasis *run = &g_array_index(emphases, Emphasis, i);
        const size_t end = i + 1 < emphases->len ? run[1].offset : text->len;
        if (run->style & STYLE_BOLD)
            g_string_append_len(bold, text->str + run->offset, (gssize)(end - run->offset));
    }
    tabular_add(cells, row, column, 1, text->str, bold->str);
}

void markdown_add_cells(GArray *cells, guint row, const char *line)
{
    if (!line[strspn(line, "|:- ")])
        return;
    int column = 0;
    for (const char *start = line + (*line == '|'); *start;) {
        const char *end = start;
        while (*end && (*end != '|' || (end > start && end[-1] == '\\')))
            end++;
        add_cell(cells, row, column++, start, (size_t)(end - start));
        start = end + (*end == '|');
    }
}
