#include "refdesk/page/paper_page.h"

#include "paper_margin.h"
#include "refdesk/maths/display.h"
#include "refdesk/paper/match/links.h"

#include <string.h>

static constexpr size_t ANCHOR_WORDS_BYTES = 90;

typedef struct {
    const Dossier *dossier;
    const Paper *paper;
    const PaperLook *look;
    Page *page;
    GArray *seams;
    GHashTable *targets; /* see margin_targets */
} PaperSetter;

static void add_margin(const PaperSetter *setter, guint block)
{
    margin_add(setter->dossier, setter->targets, block, setter->page);
}

static void add_seam(const PaperSetter *setter, size_t start, guint block, size_t offset)
{
    const Seam seam = {{start, setter->page->text->len}, block, offset};
    g_array_append_val(setter->seams, seam);
}

static void add_line_numbers(const PaperSetter *setter, guint block, size_t start)
{
    guint count = 0;
    const PaperLine *lines = paper_lines_of(setter->paper, block, &count);
    for (guint i = 0; i < count; i++) {
        if (lines[i].number <= 0 || lines[i].number > 9999)
            continue;
        char number[16];
        g_snprintf(number, sizeof number, "%d", lines[i].number);
        page_add_note(&setter->page->numbers, start + lines[i].offset, number);
    }
}

/* A stretch without formulae, with its bold cells and, where they can be seen, its links. */
static void add_words(const PaperSetter *setter, guint index, TextRange range, Style style,
                      bool is_seen)
{
    const PaperBlock *block = paper_block(setter->paper, index);
    Page *page = setter->page;
    const size_t first = page->text->len;
    guint count = 0;
    const PaperLink *links = paper_links(setter->dossier->concordance, index, &count);
    guint link = is_seen ? 0 : count;
    for (TextRange run = range; run.start < range.end; run = (TextRange){run.end, range.end}) {
        while (link < count && links[link].words.end <= run.start)
            link++;
        const bool is_link = link < count && range_clip(&run, &links[link].words);
        const guint bold = block->bold ? ranges_search(block->bold, run.start) : 0;
        const bool is_bold = !is_link && block->bold && bold < block->bold->len &&
                             range_clip(&run, &g_array_index(block->bold, TextRange, bold));
        const size_t start = page->text->len;
        page_add(page,
                 is_link   ? STYLE_LINK
                 : is_bold ? STYLE_STRONG
                           : style,
                 block->text + run.start, (gssize)(run.end - run.start));
        if (is_link)
            page_link(page, start, LINK_PAPER, (int)index, &links[link].place);
    }
    add_seam(setter, first, index, range.start);
}

static void add_text(const PaperSetter *setter, guint index, Style style, bool is_seen)
{
    const Dossier *dossier = setter->dossier;
    const char *text = paper_block(setter->paper, index)->text;
    const size_t length = strlen(text);
    if (is_seen)
        add_line_numbers(setter, index, setter->page->text->len);
    /* A PDF holds no LaTeX, so its dollar signs are its own. */
    const bool maths = dossier->maths && setter->paper->pages == 0;
    size_t at = 0;
    for (Formula formula; maths && maths_find(text, length, at, &formula); at = formula.whole.end) {
        add_words(setter, index, (TextRange){at, formula.whole.start}, style, is_seen);
        const size_t start = setter->page->text->len;
        page_add_formula(setter->page, style, text, &formula);
        add_seam(setter, start, index, formula.whole.start);
    }
    add_words(setter, index, (TextRange){at, length}, style, is_seen);
}

static const char *equation_number(const Paper *paper, guint block)
{
    guint low = 0;
    for (guint high = paper->anchors->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        if (g_array_index(paper->anchors, PaperAnchor, middle).block < block)
            low = middle + 1;
        else
            high = middle;
    }
    const PaperAnchor *anchor =
        low < paper->anchors->len ? &g_array_index(paper->anchors, PaperAnchor, low) : nullptr;
    return anchor && anchor->block == block ? anchor->label : "";
}

/* A PDF's flat text loses accents, fraction bars and brackets, so it is never shown. */
static void add_display(const PaperSetter *setter, guint index)
{
    const PaperLook *look = setter->look;
    const Paper *paper = setter->paper;
    const char *source = paper->pages == 0 ? paper_block(paper, index)->text
                         : look->formulae  ? look->formulae[index]
                                           : nullptr;
    g_autoptr(GString) lines = g_string_new(nullptr);
    if (!source)
        g_string_printf(lines, MATHS_GAP MATHS_GAP "    %s", equation_number(paper, index));
    else if (setter->dossier->maths)
        maths_append_display(lines, source, look->columns);
    else
        g_string_append(lines, source);
    Page *page = setter->page;
    page_block(page, BLOCK_LINES, true)->unbroken = setter->dossier->maths;
    add_margin(setter, index);
    const size_t start = page->text->len;
    page_add(page, STYLE_MATHS, lines->str, (gssize)lines->len);
    if (strstr(lines->str, MATHS_GAP))
        page_addf(page, STYLE_RULE, "\n%s", look->gap_advice);
    add_seam(setter, start, index, 0);
}

static void add_block(const PaperSetter *setter, guint index, bool has_margin)
{
    static const struct {
        BlockKind kind;
        Style style;
    } looks[] = {
        [PAPER_HEADING] = {BLOCK_HEADING, STYLE_HEADING},
        [PAPER_PARAGRAPH] = {BLOCK_TEXT, STYLE_PLAIN},
        [PAPER_CAPTION] = {BLOCK_TEXT, STYLE_LABEL},
        [PAPER_LINES] = {BLOCK_LINES, STYLE_PLAIN},
    };
    const PaperBlock *block = paper_block(setter->paper, index);
    page_block(setter->page, looks[block->kind].kind, has_margin)->unbroken =
        block->kind == PAPER_LINES && strchr(block->text, '\n');
    if (has_margin)
        add_margin(setter, index);
    add_text(setter, index, block->is_unread ? STYLE_FAIR : looks[block->kind].style, true);
}

/* The text of the blocks lies behind the picture, where it can be found. */
static void add_picture(const PaperSetter *setter, const Clipping *clipping, guint owner,
                        guint first, guint end)
{
    Page *page = setter->page;
    const bool is_first = owner == first || clipping->kind == CLIPPING_FIGURE;
    page_block(page, BLOCK_LINES, is_first)->unbroken = true;
    page_add_clipping(page, clipping);
    if (is_first)
        add_margin(setter, owner);
    if (first == end)
        add_seam(setter, page->text->len, owner, 0);
    for (guint i = first; i < end; i++) {
        page_add(page, STYLE_PLAIN, i > first ? "\n" : "", -1);
        add_text(setter, i, STYLE_PLAIN, false);
    }
}

/* Returns the block after those that it has used. */
static guint add_next(const PaperSetter *setter, guint index)
{
    const Clipping clipping = clipping_of_block(setter->paper, index);
    const PaperFloat *whole =
        clipping_runs_on(setter->paper, index) ? nullptr : paper_float_at(setter->paper, index);
    const bool is_pictured =
        (!whole || whole->caption == index) && graphics_can_show(setter->look->graphics, &clipping);
    if (!is_pictured && paper_block(setter->paper, index)->is_equation) {
        add_display(setter, index);
    } else if (!is_pictured) {
        add_block(setter, index, true);
    } else if (!whole) {
        add_picture(setter, &clipping, index, index, index + 1);
    } else if (clipping.kind == CLIPPING_FIGURE) {
        add_picture(setter, &clipping, index, index + 1, index + 1);
        add_block(setter, index, false);
    } else {
        guint end = index + 1;
        while (end < whole->end && !clipping_runs_on(setter->paper, end))
            end++;
        add_block(setter, index, true);
        add_picture(setter, &clipping, index, index + 1, end);
        return end;
    }
    return index + 1;
}

Page *paper_page(const Dossier *dossier, const PaperLook *look, GArray *seams)
{
    g_autoptr(GHashTable) targets = margin_targets(dossier);
    const PaperSetter setter = {dossier, dossier->paper, look, page_new(), seams, targets};
    setter.page->has_margin = true;
    for (guint i = look->blocks.first; i < look->blocks.end;)
        i = add_next(&setter, i);
    return setter.page;
}

char *paper_anchor_name(const PaperAnchor *anchor, bool maths)
{
    if (place_kind(&anchor->place) == PLACE_ABSTRACT)
        return g_strdup("Abstract");
    g_autoptr(GString) words = g_string_new(nullptr);
    if (maths)
        maths_append_prose(words, anchor->title, strlen(anchor->title));
    else
        g_string_append(words, anchor->title);
    if (words->len > ANCHOR_WORDS_BYTES) {
        const char *cut = g_utf8_find_prev_char(words->str, words->str + ANCHOR_WORDS_BYTES);
        g_string_append(g_string_truncate(words, (size_t)(cut - words->str)), "…");
    }
    return g_strdup_printf("%s%s%s", anchor->label, *anchor->label && words->len ? "  " : "",
                           words->str);
}
