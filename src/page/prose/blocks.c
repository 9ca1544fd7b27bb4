/* Reviewers' Markdown is loose, and is full of TeX that a strict reader would take for emphasis.
 * So each line is a block, and whatever is not plainly markup stays as it was written. */
#include "refdesk/base/glyph.h"
#include "typesetter.h"

#include <string.h>

constexpr int TABLE_COLUMNS = 24;
/* The cells of a wider table are not lined up. */
constexpr int WIDEST_TABLE = 120;
constexpr int CELL_GAP = 2;

typedef struct {
    Typesetter setter;
    Block outer; /* the block that was open at the start */
    bool has_begun;
    bool gap;
} BlockSetter;

static Block *last_block(const Page *page)
{
    return &g_array_index(page->blocks, Block, page->blocks->len - 1);
}

static Block *open_block(BlockSetter *blocks, BlockKind kind, int indent)
{
    Page *page = blocks->setter.page;
    const Block *outer = &blocks->outer;
    Block *block = last_block(page);
    const bool is_first = !blocks->has_begun;
    blocks->has_begun = true;
    if (is_first && kind == BLOCK_TEXT)
        return block;
    if (!is_first || outer->range.start < outer->range.end)
        block = page_block(page, kind, blocks->gap);
    blocks->gap = false;
    block->kind = outer->kind == BLOCK_QUOTE && kind != BLOCK_LINES ? BLOCK_QUOTE : kind;
    block->indent = outer->indent + indent;
    block->passage = outer->passage;
    block->comment = outer->comment;
    if (kind == BLOCK_ITEM && block->kind != kind)
        page_add(page, STYLE_PLAIN, "• ", -1);
    return block;
}

static TextRange line_from(const Typesetter *setter, size_t start)
{
    const size_t length = setter->rich->length;
    start = MIN(start, length);
    return (TextRange){start, typesetter_find(setter, (TextRange){start, length}, '\n')};
}

static TextRange trim(const Typesetter *setter, TextRange range, const char *bytes)
{
    const char *text = setter->rich->text;
    while (range.start < range.end && strchr(bytes, text[range.start]))
        range.start++;
    while (range.end > range.start && strchr(bytes, text[range.end - 1]))
        range.end--;
    return range;
}

static bool is_made_of(const Typesetter *setter, TextRange line, const char *bytes)
{
    const TextRange rest = trim(setter, line, bytes);
    return rest.start == rest.end;
}

static bool is_row(const Typesetter *setter, TextRange line)
{
    line = trim(setter, line, " ");
    return line.end - line.start > 2 && setter->rich->text[line.start] == '|' &&
           setter->rich->text[line.end - 1] == '|';
}

/* Moves on to the row's next cell. `cell` starts empty, at the row's first bar. */
static bool next_cell(const Typesetter *setter, TextRange row, TextRange *cell)
{
    if (cell->end + 1 >= row.end)
        return false;
    *cell = (TextRange){cell->end + 1,
                        typesetter_find(setter, (TextRange){cell->end + 1, row.end}, '|')};
    return true;
}

static int add_cell(Typesetter *setter, TextRange cell, Style style)
{
    const size_t start = setter->page->text->len;
    typesetter_add(setter, trim(setter, cell, " "), style);
    return glyph_width(setter->page->text->str + start, -1);
}

/* Returns the table's end. Without `widths`, bars part the cells. With `measures`, they grow. */
static size_t add_rows(Typesetter *setter, size_t start, int *widths, bool measures)
{
    size_t end = start;
    for (TextRange line = line_from(setter, start); is_row(setter, line);
         line = line_from(setter, line.end + 1)) {
        end = line.end;
        if (line.start > start && is_made_of(setter, line, "|-: "))
            continue;
        page_add(setter->page, STYLE_PLAIN, line.start > start ? "\n" : "", -1);
        const TextRange row = trim(setter, line, " ");
        int column = 0;
        int lacking = 0;
        for (TextRange cell = {row.start, row.start}; next_cell(setter, row, &cell); column++) {
            if (column > 0)
                page_addf(setter->page, STYLE_RULE, "%*s", lacking, widths ? "" : " | ");
            const int width =
                add_cell(setter, cell, line.start > start ? setter->rich->style : STYLE_STRONG);
            int *widest = widths ? &widths[MIN(column, TABLE_COLUMNS - 1)] : nullptr;
            if (widest && measures)
                *widest = MAX(*widest, width);
            lacking = widest && !measures ? MAX(*widest - width, 0) + CELL_GAP : 0;
        }
    }
    return end;
}

static size_t add_table(BlockSetter *blocks, size_t start)
{
    g_autoptr(Page) trial = page_new();
    page_block(trial, BLOCK_LINES, false);
    Typesetter measurer = blocks->setter;
    measurer.page = trial;
    int widths[TABLE_COLUMNS] = {};
    add_rows(&measurer, start, widths, true);
    int64_t width = 0;
    for (int i = 0; i < TABLE_COLUMNS; i++)
        width += widths[i] ? widths[i] + CELL_GAP : 0;
    open_block(blocks, BLOCK_LINES, 0);
    return add_rows(&blocks->setter, start, width <= WIDEST_TABLE ? widths : nullptr, false);
}

/* Returns the last byte that it took, or 0 where the fence is not closed. */
static size_t add_code(BlockSetter *blocks, TextRange fence)
{
    const char *text = blocks->setter.rich->text;
    const char *close =
        g_strstr_len(text + fence.end, (gssize)(blocks->setter.rich->length - fence.end), "```");
    const TextRange language = trim(&blocks->setter, fence, "`abcdefghijklmnopqrstuvwxyz+");
    if (!close || language.start < language.end)
        return 0;
    open_block(blocks, BLOCK_LINES, 2);
    const size_t end = (size_t)(close - text);
    typesetter_add_verbatim(&blocks->setter,
                            trim(&blocks->setter, (TextRange){fence.end, end}, "\n"), STYLE_MATHS);
    const size_t after = end + strlen("```");
    return text[after] == '\n' ? after : after - 1;
}

static void add_line(BlockSetter *blocks, TextRange line, int depth)
{
    Typesetter *setter = &blocks->setter;
    const char *at = setter->rich->text + line.start;
    const size_t hashes = strspn(at, "#");
    const size_t digits = strspn(at, "0123456789");
    Style style = setter->rich->style;
    if (hashes && at[hashes] == ' ') {
        open_block(blocks, BLOCK_TEXT, 0);
        line.start += hashes;
        style = STYLE_STRONG;
    } else if (*at == '>' && at[1] != '=' && !g_ascii_isdigit(at[1])) {
        open_block(blocks, BLOCK_QUOTE, 2);
        line.start += strspn(at, "> ");
        style = style == STYLE_PLAIN ? STYLE_EMPHASIS : style;
    } else if (strchr("-*", *at) && at[1] == ' ') {
        open_block(blocks, BLOCK_ITEM, 2 + 2 * depth);
        line.start++;
    } else {
        const bool is_numbered = digits && digits < 3 && at[digits] && strchr(".)", at[digits]);
        Block *block = open_block(blocks, BLOCK_TEXT, is_numbered ? 2 * depth : 0);
        block->hang = is_numbered ? (int)digits + 2 : block->hang;
    }
    typesetter_add(setter, trim(setter, line, " "), style);
}

static void add_blocks(BlockSetter *blocks)
{
    const Typesetter *setter = &blocks->setter;
    const RichText *rich = setter->rich;
    bool has_fences = true;
    for (size_t at = 0; at < rich->length; at++) {
        const TextRange whole = line_from(setter, at);
        const TextRange line = trim(setter, whole, " ");
        const bool is_fence = has_fences && g_str_has_prefix(rich->text + line.start, "```");
        const size_t code_end = is_fence ? add_code(blocks, line) : 0;
        has_fences &= !is_fence || code_end;
        at = code_end ? code_end : whole.end;
        if (code_end)
            continue;
        if (is_made_of(setter, line, "> ") ||
            (line.end - line.start > 2 && is_made_of(setter, line, "-=*_ ")))
            blocks->gap = blocks->has_begun;
        else if (is_row(setter, line))
            at = add_table(blocks, whole.start);
        else
            add_line(blocks, line, line.start > whole.start + 1);
    }
}

/* In Markdown, \[3\] is how a citation keeps its brackets. */
static bool is_citation(const RichText *rich, const Formula *formula)
{
    const char *start = rich->text + formula->whole.start;
    return rich->markdown && start[1] == '[' &&
           strspn(start + 2, "0123456789, -") >= formula->source.end - formula->source.start;
}

void page_add_rich(Page *page, const RichText *rich)
{
    g_autoptr(GArray) formulae = g_array_new(FALSE, FALSE, sizeof(Formula));
    size_t end = rich->limit ? MIN(rich->limit, rich->length) : rich->length;
    while (end < rich->length && !g_ascii_isspace(rich->text[end]) &&
           (end < 2 * rich->limit || (rich->text[end] & 0xC0) == 0x80))
        end++;
    Formula formula = {};
    while ((rich->maths || rich->markdown) &&
           maths_find(rich->text, rich->length, formula.whole.end, &formula) &&
           formula.whole.start < end)
        g_array_append_vals(formulae, &formula, !is_citation(rich, &formula));
    BlockSetter blocks = {{page, rich, formulae, .link_start = SIZE_MAX},
                          .outer = *last_block(page)};
    if (rich->markdown && !rich->limit && blocks.outer.kind > BLOCK_HEADING)
        add_blocks(&blocks);
    else
        typesetter_add(&blocks.setter, (TextRange){0, end}, rich->style);
    if (end < rich->length)
        page_add(page, rich->style, "…", -1);
}
