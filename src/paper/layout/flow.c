/* Lines into blocks. A paragraph that a float, a footnote or a page break cuts stays open, and
 * takes up its own lines when they come. */
#include "draft.h"

constexpr size_t UNLABELLED_ABSTRACT_BYTES = 250;
constexpr int OPEN_LINES = 4000;
constexpr int FIGURE_PROSE_WORDS = 5;

#define GAP "    "

typedef struct {
    const Layout *layout;
    GHashTable *vocabulary;
    GArray *drafts;
    const Line *open_line; /* the last line of the paragraph that may go on, or nullptr */
    guint open_draft;
} Flow;

static bool is_heading(const Line *line)
{
    return line->role == LINE_HEADING || line->role == LINE_TITLE;
}

static BlockDraft *draft_at(const Flow *flow, guint position)
{
    return &g_array_index(flow->drafts, BlockDraft, position);
}

static BlockDraft *add_draft(const Flow *flow, PaperBlockKind kind, const Line *first)
{
    const BlockDraft draft = draft_make(kind, first);
    g_array_append_val(flow->drafts, draft);
    return draft_at(flow, flow->drafts->len - 1);
}

static bool is_just_below(const Line *last, const Line *line, int tenths)
{
    const int step = line->base - last->base;
    return line->page == last->page && step > 0 && step * 10 < MAX(line->size, last->size) * tenths;
}

static bool continues(const Layout *layout, const Line *first, const Line *last, const Line *line)
{
    if (is_heading(first))
        return line->role == first->role && !line->starts;
    if (first->role == LINE_CAPTION)
        return line->role == LINE_CAPTION && !line->starts;
    if (first->role == LINE_ENTRY && line->role <= LINE_LOOSE && !layout->is_plain_text &&
        line->left > first->left + line->size / 2 && is_just_below(last, line, 25))
        return true;
    return line->role == LINE_TEXT && !line->starts;
}

static guint paragraph_end(const Layout *layout, guint first)
{
    guint end = first + 1;
    while (end < layout->lines->len &&
           continues(layout, layout_line(layout, first), layout_line(layout, end - 1),
                     layout_line(layout, end)))
        end++;
    return end;
}

/* True for a scrap of a table or figure that has no wide gaps to tell it by. */
static bool is_loose(const Layout *layout, guint position)
{
    const Line *line = layout_line(layout, position);
    if (line->role != LINE_TEXT || layout->is_plain_text)
        return line->role == LINE_LOOSE;
    const Line *next = layout_line(layout, position + 1);
    if ((next && !next->starts && next->role == LINE_TEXT && line->words > 2) ||
        line_starts_item(line))
        return false;
    const int indent = line->left - line->column_left;
    const bool is_placed = indent > -line->size && indent < line->size * 5 / 2;
    const bool is_body = sizes_match(line->size, layout->body.size);
    const bool heads_rows = next && next->role == LINE_LOOSE && line->starts &&
                            !line_ends_sentence(line) && is_just_below(line, next, 20);
    /* A fraction leaves a gap in a line of prose. */
    if (is_placed && is_body && line->has_maths && line_starts_with_word(line))
        return false;
    if (heads_rows || (strchr(line->text, '\t') && line->words < 5))
        return true;
    return !(is_placed && is_body) && !(line_ends_sentence(line) && line->words > 1) &&
           line->words < 7;
}

static bool resumes(const Flow *flow, const Line *line)
{
    const Line *open = flow->open_line;
    if (!open || line->role != LINE_TEXT || !sizes_match(line->size, open->size) ||
        line - open > OPEN_LINES || line_starts_item(line))
        return false;
    const bool has_moved = line->page != open->page || line->base < open->base || line - open > 1;
    const int indent = line->left - line->column_left;
    const bool is_aligned =
        indent < line->size / 2 || ABS(indent - (open->left - open->column_left)) < 4;
    /* The last line of a paragraph seldom fills its column exactly. */
    const bool is_justified =
        ABS(open->right - open->column_right) < 3 && ABS(indent) < 3 && line->full &&
        font_equal(line_font(flow->layout, line, 0), line_font(flow->layout, open, 0));
    if (line_ends_sentence(open))
        return has_moved && (is_justified || g_ascii_islower(*line->text));
    return has_moved && (is_aligned || g_ascii_islower(*line->text));
}

static guint add_paragraph(Flow *flow, guint first)
{
    const Layout *layout = flow->layout;
    const Line *line = layout_line(layout, first);
    const guint end = paragraph_end(layout, first);
    const bool is_resumed = resumes(flow, line);
    if (!is_resumed)
        add_draft(flow,
                  is_heading(line)             ? PAPER_HEADING
                  : line->role == LINE_CAPTION ? PAPER_CAPTION
                                               : PAPER_PARAGRAPH,
                  line);
    const guint position = is_resumed ? flow->open_draft : flow->drafts->len - 1;
    BlockDraft *draft = draft_at(flow, position);
    for (guint i = first; i < end; i++) {
        const Line *each = layout_line(layout, i);
        g_autofree char *clean = text_line(each->text, -1);
        if (*clean)
            hyphen_mend(flow->vocabulary, draft->text, clean);
        draft_start_line(draft, layout, each, line_area(each));
        g_string_append(draft->text, clean);
    }
    const bool is_aside = line->role == LINE_CAPTION || line->role == LINE_FOOTNOTE ||
                          (line->role == LINE_TEXT && !is_resumed && flow->open_line &&
                           !sizes_match(line->size, layout->body.size) &&
                           sizes_match(flow->open_line->size, layout->body.size));
    if (!is_aside) {
        const Line *last = layout_line(layout, end - 1);
        flow->open_line = last->full && !is_heading(line) ? last : nullptr;
        flow->open_draft = position;
    }
    return end;
}

static guint add_formula(Flow *flow, guint first)
{
    const Layout *layout = flow->layout;
    BlockDraft *draft = add_draft(flow, PAPER_LINES, layout_line(layout, first));
    const guint end = display_end(layout, first);
    for (guint i = first; i < end; i++) {
        const Line *line = layout_line(layout, i);
        const bool is_numbered = *line->place.key;
        draft->marked = is_numbered ? line : draft->marked;

        if (i > first)
            g_string_append(draft->text, line_is_bare_tag(line) ? GAP : "\n");
        draft_start_line(draft, layout, line, line_area(line));
        for (const char *at = line->text; *at; at += *at == '\t') {
            const size_t length = strcspn(at, "\t");
            text_append_clean(draft->text, at, (gssize)length);
            at += length;
            g_string_append(draft->text, *at ? GAP : "");
        }
    }
    if (!layout->is_plain_text)
        draft->area = display_area(layout, first, end);
    /* Away from the paragraph and without a number, it may be a row of some table. */
    if (draft->marked || (flow->open_line && is_just_below(flow->open_line, draft->first, 60)))
        flow->open_line = nullptr;
    return end;
}

static guint add_verbatim(const Flow *flow, guint first)
{
    BlockDraft *draft = add_draft(flow, PAPER_LINES, layout_line(flow->layout, first));
    guint end = first;
    for (const Line *line = draft->first;
         line && line->role == LINE_VERBATIM && line->site == draft->first->site &&
         (end == first || !line->starts);
         line = layout_line(flow->layout, ++end)) {
        draft_append(draft, flow->layout, line, (TextRange){0, strlen(line->text)});
        g_string_append_c(draft->text, '\n');
    }
    return end;
}

/* The labels of a plot mean nothing without it, but a figure may be a text. */
static bool is_readable(const Layout *layout, guint first, guint end)
{
    guint sentences = 0;
    for (guint i = first; i < end; i++) {
        const Line *line = layout_line(layout, i);
        sentences += line->words >= FIGURE_PROSE_WORDS * line_count_cells(line) ||
                     (line_font(layout, line, 0).style & STYLE_MONO);
    }
    return sentences > 1 && sentences * 6 > end - first;
}

static guint add_float_body(const Flow *flow, guint first)
{
    const Layout *layout = flow->layout;
    const Line *line = layout_line(layout, first);
    const FloatSite *site = layout_site(layout, line->site);
    guint end = first;
    while (end < layout->lines->len && layout_line(layout, end)->site == line->site &&
           layout_line(layout, end)->part == line->part)
        end++;
    if (place_kind_is_picture(site->kind) && !is_readable(layout, first, end))
        return end;
    BlockDraft *draft = add_draft(flow, PAPER_LINES, line);
    draft_append_rows(draft, layout, first, end, site->kind == PLACE_TABLE);
    draft->end = line + (end - first);
    draft->area = line->part ? area_grow(draft->area, line->size, line->size / 2) : site->body;
    return end;
}

static bool is_beside(const Line *last, const Line *line)
{
    const int step = line->base - last->base;
    return line->left > last->right && step <= line->size / 2 && step > -8 * line->size;
}

static guint loose_end(const Layout *layout, guint first)
{
    const int page = layout_line(layout, first)->page;
    guint end = first + 1;
    for (const Line *line; (line = layout_line(layout, end)) && line->page == page; end++) {
        const bool is_scrap = line->role == LINE_FORMULA && !*line->place.key &&
                              (line->size < layout->body.size ||
                               (end + 1 < layout->lines->len && line[1].role == LINE_LOOSE));
        /* A cell of prose starts level with the cells beside it. */
        const bool is_cell = line->role == LINE_TEXT &&
                             line->left - line->column_left > line->size * 5 / 2 &&
                             (!line->starts || is_beside(line - 1, line));
        const bool is_far = ABS(line->base - line[-1].base) > 12 * layout->leading;
        if (is_far || line->frame != line[-1].frame ||
            (!is_scrap && !is_cell && !is_loose(layout, end)))
            break;
    }
    return end;
}

/* Rows without a caption: a table in the text, or the rest of one from the page before. */
static guint add_rows(const Flow *flow, guint first)
{
    const Layout *layout = flow->layout;
    const guint end = loose_end(layout, first);
    const Line *line = layout_line(layout, first);
    draft_append_rows(add_draft(flow, PAPER_LINES, line), layout, first, end,
                      line_count_cells(line + (end - first) / 2) > 1 &&
                          !(line_font(layout, line, 0).style & STYLE_MONO));
    return end;
}

static guint add_next(Flow *flow, guint first)
{
    const Layout *layout = flow->layout;
    const Line *line = layout_line(layout, first);
    if (line->role == LINE_VERBATIM)
        return layout->is_plain_text ? add_verbatim(flow, first) : add_float_body(flow, first);
    if (line->role == LINE_FORMULA)
        return add_formula(flow, first);
    if (is_loose(layout, first) && !(resumes(flow, line) && line_ends_sentence(line)))
        return add_rows(flow, first);
    return add_paragraph(flow, first);
}

/* Physics journals print the abstract with no heading, as the first long paragraph. */
static void find_bare_abstract(Paper *paper)
{
    guint end = paper->blocks->len;
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, i);
        if (place_kind(&anchor->place) == PLACE_ABSTRACT)
            return;
        end = MIN(end, anchor->block);
    }
    for (guint i = 1; i < end; i++) {
        const PaperBlock *block = &g_array_index(paper->blocks, PaperBlock, i);
        if (block->page == 1 && block->kind == PAPER_PARAGRAPH && strstr(block->text, ". ") &&
            strlen(block->text) > UNLABELLED_ABSTRACT_BYTES && g_str_has_suffix(block->text, ".")) {
            const Place abstract = place_make(PLACE_ABSTRACT, "");
            paper_add_anchor(paper, &abstract, i, 1, "", "");
            return;
        }
    }
}

/* Stands for each page up to `last` whose text cannot be read. Returns the next page. */
static int add_unread_pages(Paper *paper, int page, int last)
{
    for (; page <= MIN(last, (int)paper->sheets->len); page++) {
        const PaperSheet *sheet = paper_sheet(paper, page);
        if (!sheet->is_unread)
            continue;
        g_autofree char *text = g_strdup_printf(
            "Page %d has no text that can be read, as in a scan or where the fonts do not name "
            "their letters; OCR, such as ocrmypdf --force-ocr, can add it.",
            page);
        PaperBlock *block =
            paper_edit_block(paper, paper_add_block(paper, PAPER_PARAGRAPH, page, text));
        block->is_unread = true;
        block->box = sheet->visible;
    }
    return page;
}

static void publish(const Flow *flow, Paper *paper)
{
    const Layout *layout = flow->layout;
    int page = 1;
    for (guint i = 0; i < flow->drafts->len; i++) {
        const Line *first = draft_at(flow, i)->first;
        page = add_unread_pages(paper, page, first->page);
        const guint block = draft_publish(draft_at(flow, i), layout, paper);
        if (!first->site)
            continue;
        while (i + 1 < flow->drafts->len && draft_at(flow, i + 1)->first->site == first->site)
            draft_publish(draft_at(flow, ++i), layout, paper);
        const FloatSite *site = layout_site(layout, first->site);
        PaperFloat *whole = paper_add_float(paper, site->kind, block);
        whole->box = layout_box(layout, first->frame, site->whole);
        whole->body = layout_box(layout, first->frame, site->body);
        whole->turn = layout->is_plain_text ? 0 : layout_frame(layout, first->frame)->turn;
    }
    add_unread_pages(paper, page, paper->pages);
}

static bool is_counted(const Layout *layout, guint position)
{
    const Line *line = layout_line(layout, position);
    const Line *last = layout_line(layout, position - 1);
    const bool is_beside =
        last && last->frame == line->frame && ABS(last->base - line->base) < line->size * 2 / 3;
    return !line->site && !is_beside && line->role != LINE_FORMULA && line->role != LINE_LOOSE &&
           line->role != LINE_FOOTNOTE && line->size * 100 > layout->body.size * 85;
}

/* Where only every fifth line has its number, the others are counted from it: back from the one
 * after, and what that leaves, on from the one before. */
static void count_lines(const Layout *layout)
{
    for (int way = -1; way <= 1 && layout->number_step > 1; way += 2) {
        int number = 0;
        for (guint done = 0; done < layout->lines->len; done++) {
            const guint position = way > 0 ? done : layout->lines->len - 1 - done;
            Line *line = layout_line(layout, position);
            if (line->number)
                number = line->number % layout->number_step ? 0 : line->number;
            else if (number && (number + way) % layout->number_step && is_counted(layout, position))
                line->number = number += way;
        }
    }
}

static void clear_draft(void *draft)
{
    draft_clear(draft);
}

void layout_flow(Layout *layout, Paper *paper)
{
    layout_find_captions(layout);
    layout_find_floats(layout);
    layout_find_headings(layout);
    layout_find_equations(layout);
    layout_find_notes(layout);
    layout_find_displays(layout);
    count_lines(layout);
    g_autoptr(GHashTable) vocabulary = hyphen_vocabulary(layout);
    g_autoptr(GArray) drafts = g_array_new(FALSE, FALSE, sizeof(BlockDraft));
    g_array_set_clear_func(drafts, clear_draft);
    Flow flow = {.layout = layout, .vocabulary = vocabulary, .drafts = drafts};
    for (guint first = 0; first < layout->lines->len;)
        first = add_next(&flow, first);
    publish(&flow, paper);
    if (!layout->is_plain_text)
        find_bare_abstract(paper);
}
