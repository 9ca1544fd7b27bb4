#include "writing.h"

#include <string.h>

typedef struct {
    GString *out;
    const char *continuation; /* what keeps a later line inside the block */
    bool has_digits;
    bool at_start; /* only digits so far on this line, so a marker would still count */
} MarkdownLine;

/* Nothing in the text may become markup: no emphasis, link, image, HTML, list or heading. */
static void append_escaped(MarkdownLine *line, const char *text, const char *end)
{
    static const bool is_markup[256] = {['\\'] = true, ['`'] = true, ['*'] = true, ['_'] = true,
                                        ['['] = true,  [']'] = true, ['<'] = true, ['>'] = true,
                                        ['&'] = true,  ['|'] = true, ['~'] = true, ['#'] = true,
                                        ['$'] = true};
    for (; text < end; text++) {
        const char *plain = text;
        while (!line->at_start && text + 1 < end && *text != '\n' && !is_markup[(guchar)*text])
            text++;
        g_string_append_len(line->out, plain, text - plain);
        if (*text == '\n') {
            const bool paragraph = text + 1 < end && text[1] == '\n';
            g_string_append_printf(line->out, "%s\n%s", paragraph ? "" : "  ", line->continuation);
            line->at_start = true;
            line->has_digits = false;
            continue;
        }
        /* An indent would make code, but the space after a number is part of the text. */
        if (line->at_start && *text == ' ' && !line->has_digits)
            continue;
        if (is_markup[(guchar)*text] || (line->at_start && strchr("-+=.)", *text)))
            g_string_append_c(line->out, '\\');
        g_string_append_c(line->out, *text);
        line->at_start = line->at_start && g_ascii_isdigit(*text);
        line->has_digits = line->at_start;
    }
}

/* Markdown reads ** only around whole words of one line. */
static bool can_emphasise(const char *text, TextRange words, TextRange block)
{
    return text[words.start] != ' ' && text[words.end - 1] != ' ' &&
           (words.start == block.start || text[words.start - 1] == ' ') &&
           (words.end == block.end || text[words.end] == ' ') &&
           !memchr(text + words.start, '\n', words.end - words.start);
}

/* A reader without maths takes a formula for text, in which these would start HTML or a link. */
static void append_formula(GString *out, const char *text, const Formula *formula)
{
    const char *fence =
        g_str_has_prefix(text + formula->whole.start, "$$") || text[formula->whole.start + 1] == '['
            ? "$$"
            : "$";
    g_autofree char *source = text_line(text + formula->source.start,
                                        (gssize)(formula->source.end - formula->source.start));
    g_string_append(out, fence);
    for (const char *at = source; *at; at++) {
        g_string_append_c(out, *at);
        if ((*at == '<' && at[1] != ' ' && !g_ascii_isdigit(at[1])) || (*at == ']' && at[1] == '('))
            g_string_append_c(out, ' ');
    }
    g_string_append(out, fence);
}

static void append_with_tex(MarkdownLine *line, const char *text, size_t length)
{
    size_t at = 0;
    for (Formula formula; maths_find(text, length, at, &formula); at = formula.whole.end) {
        append_escaped(line, text + at, text + formula.whole.start);
        g_autoptr(GString) shown = g_string_new(nullptr);
        if (formula.is_text)
            maths_append(shown, text + formula.source.start,
                         formula.source.end - formula.source.start);
        else
            append_formula(line->out, text, &formula);
        line->at_start &= formula.is_text;
        append_escaped(line, shown->str, shown->str + shown->len);
    }
    append_escaped(line, text + at, text + length);
}

/* The fence is longer than any that the lines could hold. */
static void append_lines(GString *out, const char *text, size_t length)
{
    size_t longest = 2;
    for (size_t i = 0, run = 0; i < length; i++) {
        run = text[i] == '`' ? run + 1 : 0;
        longest = MAX(longest, run);
    }
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    g_string_append_printf(out, "%s\n%.*s\n%s", fence, (int)length, text, fence);
}

static void append_runs(GString *out, const Writing *writing, const Block *block)
{
    const char *continuation = block->kind == BLOCK_ITEM    ? "  "
                               : block->kind == BLOCK_QUOTE ? "> "
                                                            : "";
    if (writing_level(block))
        g_string_append_printf(out, "%.*s ", writing_level(block), "###");
    g_string_append(out, block->kind == BLOCK_ITEM ? "- " : continuation);
    MarkdownLine line = {out, continuation, .at_start = !writing_level(block)};
    const char *text = writing->page->text->str;
    for (size_t at = block->range.start; at < block->range.end;) {
        const PageRun run = page_run(writing->page, at, block->range.end);
        const char *address = writing_address(writing, &run);
        const char *stress = run.style == STYLE_STRONG     ? "**"
                             : run.style == STYLE_EMPHASIS ? "*"
                                                           : "";
        if (*stress && !can_emphasise(text, run.range, block->range))
            stress = "";
        g_string_append(out, address ? "[" : stress);
        if (writing->has_tex)
            append_with_tex(&line, text + at, run.range.end - at);
        else
            append_escaped(&line, text + at, text + run.range.end);
        if (address)
            g_string_append_printf(out, "](%s)", address);
        else
            g_string_append(out, stress);
        at = run.range.end;
    }
}

void markdown_append_blocks(GString *out, const Writing *writing, guint first, guint end)
{
    const Page *page = writing->page;
    for (guint i = first; i < end; i++) {
        const Block *block = page_block_of(page, i);
        if (block->kind == BLOCK_LINES)
            append_lines(out, page->text->str + block->range.start,
                         block->range.end - block->range.start);
        else
            append_runs(out, writing, block);
        const bool goes_on = i + 1 < end && page_block_of(page, i + 1)->kind == block->kind;
        g_string_append(out, goes_on && block->kind == BLOCK_ITEM    ? "\n"
                             : goes_on && block->kind == BLOCK_QUOTE ? "\n>\n"
                                                                     : "\n\n");
    }
}
