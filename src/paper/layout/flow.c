/* Lines into blocks. A paragraph that a float, a footnote or a page break cuts stays open, and
 * takes up its own lines when they come. */
#include "layout.h"

enum { UNLABELLED_ABSTRACT_BYTES = 250, OPEN_LINES = 400 };

#define GAP "    "

typedef struct {
    PaperBlockKind kind;
    const Line *first;
    const Line *marked; /* the line with a place, or nullptr */
    GString *text;
} Draft;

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

static Draft *add_draft(Flow *flow, PaperBlockKind kind, const Line *first)
{
    const Draft draft = {kind, first, *first->place.key ? first : nullptr, g_string_new(nullptr)};
    g_array_append_val(flow->drafts, draft);
    return &g_array_index(flow->drafts, Draft, flow->drafts->len - 1);
}

static bool is_just_below(const Line *last, const Line *line, int tenths)
{
    const int step = line->base - last->base;
    return line->page == last->page && step > 0 && step * 10 < MAX(line->size, last->size) * tenths;
}

/* A centred caption has short lines, and may have its number on a line of its own. */
static bool continues_caption(const Layout *layout, const Line *first, const Line *last,
                              const Line *line)
{
    const bool lacks_title = last == first && !*paper_skip_separator(last->text + last->label.end);
    const bool is_centred = ABS(line->left + line->right - last->left - last->right) < line->size;
    if (line->role > LINE_LOOSE || *line->place.key || (strchr(line->text, '\t') && !last->full) ||
        line_count_cells(line) > 2)
        return false;
    if (layout->is_plain_text)
        return !line->starts || (lacks_title && !line->spaced);
    if (line_has_place(first, PLACE_ALGORITHM))
        return last->full && !line->starts && !strchr(line->text, ':') &&
               !g_ascii_isdigit(*line->text);
    return lacks_title ? is_just_below(last, line, 24)
                       : (!line->starts && line->role == LINE_TEXT) ||
                             (is_just_below(last, line, 14) && (last->full || is_centred));
}

static bool continues(const Layout *layout, const Line *first, const Line *last, const Line *line)
{
    if (is_heading(first))
        return line->role == first->role && !line->starts;
    if (first->role == LINE_CAPTION)
        return continues_caption(layout, first, last, line);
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
    if (line_ends_sentence(open))
        return has_moved && g_ascii_islower(*line->text);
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
    GString *text = g_array_index(flow->drafts, Draft, position).text;
    for (guint i = first; i < end; i++)
        hyphen_join(flow->vocabulary, text, layout_line(layout, i)->text);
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

/* Each numbered equation is a block, with the unnumbered lines that lead up to its number. */
static guint add_formula(Flow *flow, guint first)
{
    const Layout *layout = flow->layout;
    Draft *draft = add_draft(flow, PAPER_LINES, layout_line(layout, first));
    draft->marked = nullptr;
    guint end = first;
    for (const Line *line; (line = layout_line(layout, end)) && line->role == LINE_FORMULA; end++) {
        const bool is_numbered = *line->place.key;
        const bool starts_anew =
            g_unichar_isalpha(g_utf8_get_char(line->text)) && strchr(line->text, '=');
        if (line->page != draft->first->page || (draft->marked && (is_numbered || starts_anew)))
            break;
        draft->marked = is_numbered ? line : draft->marked;
        const bool is_tag = is_numbered && !line->text[line->label.end] && line->label.start == 0;
        if (end > first)
            g_string_append(draft->text, is_tag ? GAP : "\n");
        for (const char *at = line->text; *at; at++)
            g_string_append_len(draft->text, *at == '\t' ? GAP : at, *at == '\t' ? -1 : 1);
    }

    /* Away from the paragraph and without a number, it may be a row of some table. */
    if (draft->marked || (flow->open_line && is_just_below(flow->open_line, draft->first, 60)))
        flow->open_line = nullptr;
    return end;
}

static guint add_verbatim(Flow *flow, guint first)
{
    const Draft *draft = add_draft(flow, PAPER_LINES, layout_line(flow->layout, first));
    guint end = first;
    for (const Line *line = draft->first;
         line && line->role == LINE_VERBATIM && (end == first || !line->starts);
         line = layout_line(flow->layout, ++end))
        g_string_append_printf(draft->text, "%s\n", line->text);
    return end;
}

static guint algorithm_end(const Layout *layout, guint first)
{
    guint end = first;
    for (const Line *line; (line = layout_line(layout, end)); end++) {
        const int step = line->base - line[-1].base;
        const bool is_formula = line->role == LINE_FORMULA || line[-1].role == LINE_FORMULA;
        if (line->role > LINE_LOOSE || *line->place.key || line->page != line[-1].page ||
            step < -2 * line->size || step > layout->leading * (is_formula ? 28 : 17) / 10)
            break;
    }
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
        if (!is_scrap && !is_cell && !is_loose(layout, end))
            break;
    }
    return end;
}

static bool is_in_body_font(const Layout *layout, guint first, guint end)
{
    guint count = 0;
    for (guint i = first; i < end; i++) {
        const Font font = line_font(layout, layout_line(layout, i), 0);
        count += font.face == layout->body.face || font.style;
    }
    return 2 * count > end - first;
}

static guint add_rows(Flow *flow, guint first, guint end)
{
    const Layout *layout = flow->layout;
    const Line *line = layout_line(layout, first);

    const Line *after = layout_line(layout, end);
    /* The labels of a plot mean nothing without it. */
    const bool is_figure = line_has_place(after, PLACE_FIGURE) && after->page == line->page;
    const Draft *last =
        flow->drafts->len ? &g_array_index(flow->drafts, Draft, flow->drafts->len - 1) : nullptr;
    const bool is_table = last &&
                          (line_has_place(last->marked, PLACE_TABLE) ||
                           line_has_place(last->marked, PLACE_ALGORITHM)) &&
                          last->first->page == line->page && is_in_body_font(layout, first, end);
    const bool trails_figure =
        last && line_has_place(last->marked, PLACE_FIGURE) && last->first->page == line->page &&
        !line_has_place(after, PLACE_TABLE) && !is_in_body_font(layout, first, end);
    if ((!is_figure && !trails_figure) || is_table)
        layout_append_rows(layout, first, end, add_draft(flow, PAPER_LINES, line)->text);
    return end;
}

static guint add_next(Flow *flow, guint first)
{
    const Layout *layout = flow->layout;
    const Line *line = layout_line(layout, first);
    if (line->role == LINE_VERBATIM)
        return add_verbatim(flow, first);
    if (line->role == LINE_FORMULA && (*line->place.key || line->size * 10 > layout->body.size * 6))
        return add_formula(flow, first);
    if ((line->role == LINE_FORMULA || is_loose(layout, first)) &&
        !(resumes(flow, line) && line_ends_sentence(line)))
        return add_rows(flow, first, loose_end(layout, first));
    const guint end = add_paragraph(flow, first);
    const guint body_end = line_has_place(line, PLACE_ALGORITHM) && !layout->is_plain_text
                               ? algorithm_end(layout, end)
                               : end;
    return body_end > end ? add_rows(flow, end, body_end) : end;
}

/* IEEE and APS print only the last part of a subsection's number, so it is made whole. */
static char *label_of(const Line *line)
{
    char *label = g_strndup(line->text + line->label.start, line->label.end - line->label.start);
    if (line->level < 2 || line->label.end == 0 || strpbrk(label, ".-"))
        return label;
    g_free(label);
    g_autofree char *title = place_title_roman(&line->place);
    return g_strdup(strchr(title, ' ') + 1);
}

static void add_anchor(Paper *paper, const Draft *draft, guint block)
{
    const Line *line = draft->marked;
    g_autofree char *label = label_of(line);
    g_autoptr(GString) title = g_string_new(draft->text->str);
    if (line->role == LINE_FORMULA)
        g_string_replace(title, label, "", 1);
    else
        g_string_erase(title, 0,
                       paper_skip_separator(title->str + MIN(line->label.end, title->len)) -
                           title->str);
    paper_add_anchor(paper, &line->place, block, line->level, label, title->str);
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

void layout_flow(Layout *layout, Paper *paper)
{
    layout_find_captions(layout);
    layout_find_headings(layout);
    layout_find_equations(layout);
    layout_find_notes(layout);
    g_autoptr(GHashTable) vocabulary = hyphen_vocabulary(layout);
    g_autoptr(GArray) drafts = g_array_new(FALSE, FALSE, sizeof(Draft));
    Flow flow = {.layout = layout, .vocabulary = vocabulary, .drafts = drafts};
    for (guint first = 0; first < layout->lines->len;)
        first = add_next(&flow, first);
    for (guint i = 0; i < drafts->len; i++) {
        const Draft *draft = &g_array_index(drafts, Draft, i);
        const guint block =
            paper_add_block(paper, draft->kind, draft->first->page, draft->text->str);
        paper_edit_block(paper, block)->is_equation = draft->first->role == LINE_FORMULA;
        if (draft->marked)
            add_anchor(paper, draft, block);
        g_string_free(draft->text, TRUE);
    }
    if (!layout->is_plain_text)
        find_bare_abstract(paper);
}
