#include "markup.h"

#include <string.h>

typedef struct {
    GString *out;
    const char *continuation; /* what keeps a later line inside the block */
    bool at_start;            /* only digits so far on this line, so a marker would still count */
} Writer;

/* Nothing in the text may become markup: no emphasis, link, image, HTML, list or heading. */
static void append_escaped(Writer *writer, const char *text, const char *end)
{
    static const bool is_markup[256] = {['\\'] = true, ['`'] = true, ['*'] = true, ['_'] = true,
                                        ['['] = true,  [']'] = true, ['<'] = true, ['>'] = true,
                                        ['&'] = true,  ['|'] = true, ['~'] = true, ['#'] = true,
                                        ['$'] = true};
    for (; text < end; text++) {
        const char *plain = text;
        while (!writer->at_start && text + 1 < end && *text != '\n' && !is_markup[(guchar)*text])
            text++;
        g_string_append_len(writer->out, plain, text - plain);
        if (*text == '\n') {
            const bool paragraph = text + 1 < end && text[1] == '\n';
            g_string_append_printf(writer->out, "%s\n%s", paragraph ? "" : "  ",
                                   writer->continuation);
            writer->at_start = true;
            continue;
        }
        if (writer->at_start && *text == ' ')
            continue;
        if (is_markup[(guchar)*text] || (writer->at_start && strchr("-+=.)", *text)))
            g_string_append_c(writer->out, '\\');
        g_string_append_c(writer->out, *text);
        writer->at_start = writer->at_start && g_ascii_isdigit(*text);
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

static void append_block(GString *out, const Page *page, const Block *block)
{
    static const char *const prefixes[][2] = {
        [BLOCK_TITLE] = {"# ", ""},  [BLOCK_HEADING] = {"## ", ""}, [BLOCK_TEXT] = {"", ""},
        [BLOCK_ITEM] = {"- ", "  "}, [BLOCK_QUOTE] = {"> ", "> "},  [BLOCK_LINES] = {"", ""},
    };
    Writer writer = {g_string_append(out, prefixes[block->kind][0]), prefixes[block->kind][1],
                     true};
    const char *text = page->text->str;
    for (size_t at = block->range.start; at < block->range.end;) {
        const PageRun run = page_run(page, at, block->range.end);
        const bool strong =
            run.style == STYLE_STRONG && can_emphasise(text, run.range, block->range);
        g_string_append(out, strong ? "**" : "");
        append_escaped(&writer, text + at, text + run.range.end);
        g_string_append(out, strong ? "**" : "");
        at = run.range.end;
    }
    g_string_append_c(out, '\n');
}

void markdown_append_page(GString *out, const Page *page)
{
    for (guint i = 0; i < page->blocks->len; i++) {
        const Block *block = page_block_of(page, i);
        if (i > 0 && (block->kind != BLOCK_ITEM || page_block_of(page, i - 1)->kind != BLOCK_ITEM))
            g_string_append_c(out, '\n');
        append_block(out, page, block);
    }
}
