#include "typesetter.h"

#include <string.h>

constexpr size_t LONGEST_LINK_TEXT = 300;
constexpr size_t LONG_QUOTE = 60;

static const Accent *accent_ahead(Typesetter *setter, size_t at)
{
    const GArray *accents = setter->rich->accents;
    for (; accents && setter->next_accent < accents->len; setter->next_accent++) {
        const Accent *accent = &g_array_index(accents, Accent, setter->next_accent);
        if (accent->words.end > at)
            return accent;
    }
    return nullptr;
}

/* A link ends with its block, though its accent may go on in the next. */
static void close_link(Typesetter *setter, const Accent *accent)
{
    if (target_is_link(accent->target) && setter->link_start < setter->page->text->len)
        page_link(setter->page, setter->link_start, LINK_PLACE, accent->index,
                  &accent->target->mention.place);
    setter->link_start = SIZE_MAX;
}

/* Closes the open accent where its words end by `at`. */
static void reach(Typesetter *setter, size_t at)
{
    if (setter->link_start == SIZE_MAX)
        return;
    const GArray *accents = setter->rich->accents;
    const Accent *accent = &g_array_index(accents, Accent, setter->next_accent);
    if (accent->words.end > at)
        return;
    close_link(setter, accent);
    page_add_sign(setter->page, accent->sign);
    while (setter->next_accent < accents->len &&
           g_array_index(accents, Accent, setter->next_accent).words.start < accent->words.end)
        setter->next_accent++;
}

/* Returns the style of the words. A long quotation reads better without a line under it. */
static Style enter_accent(Typesetter *setter, const Accent *accent, Style style)
{
    setter->link_start = MIN(setter->link_start, setter->page->text->len);
    const bool is_long =
        accent->target->how == HOW_QUOTE && accent->words.end - accent->words.start > LONG_QUOTE;
    return target_is_link(accent->target) && !is_long ? STYLE_LINK : style;
}

/* Shortens a run to lie inside or outside an accent, and returns the style that it then has. */
static Style begin_run(Typesetter *setter, TextRange *run, Style style)
{
    reach(setter, run->start);
    const Accent *accent = accent_ahead(setter, run->start);
    return accent && range_clip(run, &accent->words) ? enter_accent(setter, accent, style) : style;
}

static void add_words(Typesetter *setter, TextRange range, Style style)
{
    GString *text = setter->page->text;
    while (range.start < range.end) {
        TextRange run = range;
        const Style shown = begin_run(setter, &run, style);
        const size_t start = text->len;
        page_add(setter->page, shown, setter->rich->text + run.start,
                 (gssize)(run.end - run.start));
        if (setter->rich->limit)
            g_strdelimit(text->str + start, "\n", ' ');
        reach(setter, run.end);
        range.start = run.end;
    }
}

static void end_block(Typesetter *setter, size_t at)
{
    reach(setter, at);
    if (setter->link_start != SIZE_MAX)
        close_link(setter, &g_array_index(setter->rich->accents, Accent, setter->next_accent));
}

void typesetter_add_verbatim(Typesetter *setter, TextRange range, Style style)
{
    add_words(setter, range, style);
    end_block(setter, range.end);
}

/* The formula that holds a byte or is the next after it; or nullptr. */
static const Formula *formula_from(const Typesetter *setter, size_t at)
{
    const guint index = ranges_search(setter->formulae, at);
    return index < setter->formulae->len ? &g_array_index(setter->formulae, Formula, index)
                                         : nullptr;
}

size_t typesetter_find(const Typesetter *setter, TextRange range, char byte)
{
    const char *text = setter->rich->text;
    for (const char *found; range.start < range.end &&
                            (found = memchr(text + range.start, byte, range.end - range.start));) {
        const size_t at = (size_t)(found - text);
        const Formula *formula = formula_from(setter, at);
        if (!formula || formula->whole.start > at)
            return at;
        range.start = formula->whole.end;
    }
    return range.end;
}

static void add_formula(Typesetter *setter, const Formula *formula, Style style)
{
    if (!setter->rich->maths) {
        add_words(setter, formula->whole, style);
        return;
    }
    /* An accent that starts inside a formula takes all of it. */
    reach(setter, formula->whole.start);
    const Accent *accent = accent_ahead(setter, formula->whole.start);
    if (accent && accent->words.start < formula->whole.end)
        style = enter_accent(setter, accent, style);
    page_add_formula(setter->page, style, setter->rich->text, formula);
    reach(setter, formula->whole.end);
}

/* What is open within one block. Each is the position of the mark that closes it, or 0. */
typedef struct {
    TextRange range;
    size_t emphasis[2]; /* by one mark, and by two or three */
    size_t link;
    bool is_unclosed[2][3]; /* no run of so many stars or underscores closes any more */
} Markup;

static size_t run_length(const Typesetter *setter, size_t at, size_t end)
{
    const char *text = setter->rich->text;
    size_t length = 1;
    while (at + length < end && text[at + length] == text[at])
        length++;
    return length;
}

static bool is_wordy(char byte)
{
    return g_ascii_isalnum(byte) || (guchar)byte >= 0xC3;
}

/* Stars also multiply, and underscores join names. */
static size_t find_closing(const Typesetter *setter, Markup *markup, size_t at, size_t length)
{
    const char *text = setter->rich->text;
    const size_t end = markup->range.end;
    const bool is_strict = length == 1 || text[at] == '_';
    bool *is_unclosed = &markup->is_unclosed[text[at] == '_'][length - 1];
    if (*is_unclosed || at + length >= end || (is_strict && text[at + length] == ' ') ||
        (is_strict && at > markup->range.start && !strchr(" \n([\"'*_", text[at - 1])))
        return 0;
    for (size_t close = at + length;
         (close = typesetter_find(setter, (TextRange){close, end}, text[at])) < end;) {
        const size_t run = run_length(setter, close, end);
        if (run == length && (!is_strict || (text[close - 1] != ' ' &&
                                             (close + run == end || !is_wordy(text[close + run])))))
            return close;
        close += run;
    }
    *is_unclosed = true;
    return 0;
}

static Style style_within(const Markup *markup, Style style)
{
    return style != STYLE_PLAIN  ? style
           : markup->emphasis[1] ? STYLE_STRONG
           : markup->emphasis[0] ? STYLE_EMPHASIS
                                 : STYLE_PLAIN;
}

static size_t take_emphasis(Typesetter *setter, Markup *markup, size_t at, Style style)
{
    const size_t length = run_length(setter, at, markup->range.end);
    size_t *closing = &markup->emphasis[length > 1];
    const size_t before = *closing;
    if (before)
        *closing = before == at ? 0 : before;
    else if (length <= 3)
        *closing = find_closing(setter, markup, at, length);
    if (*closing == before)
        add_words(setter, (TextRange){at, at + length}, style);
    return at + length;
}

static size_t take_code(Typesetter *setter, const Markup *markup, size_t at, Style style)
{
    const char *text = setter->rich->text;
    const size_t start = at + run_length(setter, at, markup->range.end);
    const char *close = memchr(text + start, '`', markup->range.end - start);
    const size_t end = close ? (size_t)(close - text) : start;
    /* LaTeX opens a quotation with two of these, and never closes them. */
    if (!close || start > at + 1 || memchr(text + start, '\'', end - start)) {
        add_words(setter, (TextRange){at, start}, style);
        return start;
    }
    add_words(setter, (TextRange){start, end}, style == STYLE_PLAIN ? STYLE_MATHS : style);
    return end + 1;
}

/* "[words](address)" is set as "words (address)". */
static bool take_bracket(Typesetter *setter, Markup *markup, size_t at)
{
    const char *text = setter->rich->text;
    if (text[at] == ']' && markup->link && markup->link == at) {
        page_add(setter->page, STYLE_PLAIN, " ", -1);
        return true;
    }
    const char *close = text[at] == '['
                            ? memchr(text + at, ']', MIN(markup->range.end - at, LONGEST_LINK_TEXT))
                            : nullptr;
    if (!close || markup->link > at || !g_str_has_prefix(close, "](http"))
        return false;
    markup->link = (size_t)(close - text);
    return true;
}

static size_t take_html(Typesetter *setter, const Markup *markup, size_t at, Style style)
{
    static const char *const stand_ins[][2] = {
        {"&nbsp;", " "}, {"&amp;", "&"}, {"&lt;", "<"},   {"&gt;", ">"}, {"&quot;", "\""},
        {"<br>", " "},   {"<br/>", " "}, {"<br />", " "}, {"<u>", ""},   {"</u>", ""},
        {"<sup>", "^"},  {"</sup>", ""}, {"<sub>", "_"},  {"</sub>", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(stand_ins); i++) {
        const size_t end = at + strlen(stand_ins[i][0]);
        if (end <= markup->range.end &&
            g_str_has_prefix(setter->rich->text + at, stand_ins[i][0])) {
            page_add(setter->page, style, stand_ins[i][1], -1);
            return end;
        }
    }
    add_words(setter, (TextRange){at, at + 1}, style);
    return at + 1;
}

/* Returns where the text goes on. */
static size_t take_mark(Typesetter *setter, Markup *markup, size_t at, Style style)
{
    const char *text = setter->rich->text;
    if (text[at] == '*' || text[at] == '_')
        return take_emphasis(setter, markup, at, style);
    if (text[at] == '`')
        return take_code(setter, markup, at, style);
    if (text[at] == '&' || text[at] == '<')
        return take_html(setter, markup, at, style);
    if (take_bracket(setter, markup, at))
        return at + 1;
    at += text[at] == '\\' && at + 1 < markup->range.end && strchr("*_`[]|#<>.-", text[at + 1]);
    add_words(setter, (TextRange){at, at + 1}, style);
    return at + 1;
}

void typesetter_add(Typesetter *setter, TextRange range, Style style)
{
    static const bool is_mark[256] = {['*'] = true, ['_'] = true, ['`'] = true, ['['] = true,
                                      [']'] = true, ['&'] = true, ['<'] = true, ['\\'] = true};
    const RichText *rich = setter->rich;
    Markup markup = {.range = range};
    for (size_t at = range.start; at < range.end;) {
        const Formula *formula = formula_from(setter, at);
        const bool is_whole = formula && formula->whole.start >= at;
        const size_t stop =
            !formula ? range.end
                     : MIN(is_whole ? formula->whole.start : formula->whole.end, range.end);
        const Style shown = style_within(&markup, style);
        size_t end = rich->markdown ? at : stop;
        while (end < stop && !is_mark[(guchar)rich->text[end]])
            end++;
        if (end > at) {
            add_words(setter, (TextRange){at, end}, shown);
            at = end;
        } else if (at == stop) {
            add_formula(setter, formula, shown);
            at = formula->whole.end;
        } else {
            at = take_mark(setter, &markup, at, shown);
        }
    }
    end_block(setter, range.end);
}
