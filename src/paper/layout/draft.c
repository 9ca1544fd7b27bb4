#include "draft.h"

BlockDraft draft_make(PaperBlockKind kind, const Line *first)
{
    return (BlockDraft){.kind = kind,
                        .first = first,
                        .marked = *first->place.key && kind != PAPER_LINES ? first : nullptr,
                        .text = g_string_new(nullptr),
                        .lines = g_array_new(FALSE, FALSE, sizeof(PaperLine)),
                        .bold = g_array_new(FALSE, FALSE, sizeof(TextRange))};
}

void draft_clear(BlockDraft *draft)
{
    g_string_free(draft->text, TRUE);
    g_array_unref(draft->lines);
    g_array_unref(draft->bold);
}

void draft_start_line(BlockDraft *draft, const Layout *layout, const Line *line, Area area)
{
    const PaperLine printed = {.offset = (guint)draft->text->len,
                               .number = line->number,
                               .box = layout_box(layout, line->frame, area)};
    if (printed.box.page)
        g_array_append_val(draft->lines, printed);
}

/* TeX takes the point of a bold number from a font that does not say that it is bold. */
static void note_bold(BlockDraft *draft, TextRange range)
{
    const char *text = draft->text->str;
    while (range.end > range.start && text[range.end - 1] == ' ')
        range.end--;
    TextRange *last =
        draft->bold->len ? &g_array_index(draft->bold, TextRange, draft->bold->len - 1) : nullptr;
    if (last && (last->end == range.start ||
                 (last->end + 1 == range.start && strchr("., ", text[last->end]))))
        last->end = range.end;
    else if (range.end > range.start)
        g_array_append_val(draft->bold, range);
}

void draft_append(BlockDraft *draft, const Layout *layout, const Line *line, TextRange part)
{
    const FontSpan *span = layout_span(layout, line->first_span);
    const FontSpan *last = span + line->spans - 1;
    for (size_t at = part.start; at < part.end;) {
        while (span < last && span[1].offset <= at)
            span++;
        const size_t end = span < last ? MIN(span[1].offset, part.end) : part.end;
        const size_t start = draft->text->len;
        text_append_clean(draft->text, line->text + at, (gssize)(end - at));
        if (span->font.style & STYLE_BOLD)
            note_bold(draft, (TextRange){start, draft->text->len});
        at = end;
    }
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

/* `words` are those of the whole block, or of an equation's line in an algorithm. */
static void add_anchor(Paper *paper, const Line *line, const char *words, guint block)
{
    g_autofree char *label = label_of(line);
    g_autoptr(GString) title = g_string_new(words);
    if (line_has_place(line, PLACE_EQUATION))
        g_string_replace(title, label, "", 1);
    else
        g_string_erase(title, 0,
                       paper_skip_separator(title->str + MIN(line->label.end, title->len)) -
                           title->str);
    paper_add_anchor(paper, &line->place, block, line->level, label, title->str);
}

/* Cleaning the whole may yet join a mark to the letter before it. */
static size_t hold_within(const char *text, size_t length, size_t offset)
{
    for (offset = MIN(offset, length); offset > 0 && (text[offset] & 0xC0) == 0x80;)
        offset--;
    return offset;
}

guint draft_publish(BlockDraft *draft, const Layout *layout, Paper *paper)
{
    const guint position =
        paper_add_block(paper, draft->kind, draft->first->page, draft->text->str);
    PaperBlock *block = paper_edit_block(paper, position);
    const size_t length = strlen(block->text);
    block->is_equation = draft->first->role == LINE_FORMULA && draft->kind == PAPER_LINES;
    block->box = layout_box(layout, draft->first->frame, draft->area);
    for (guint i = 0; i < draft->lines->len; i++) {
        PaperLine line = g_array_index(draft->lines, PaperLine, i);
        line.block = position;
        line.offset = (guint)hold_within(block->text, length, line.offset);
        g_array_append_val(paper->lines, line);
    }
    for (guint i = 0; i < draft->bold->len; i++) {
        TextRange *range = &g_array_index(draft->bold, TextRange, i);
        *range = (TextRange){hold_within(block->text, length, range->start),
                             hold_within(block->text, length, range->end)};
    }
    if (draft->bold->len > 0)
        block->bold = g_array_ref(draft->bold);
    if (draft->marked)
        add_anchor(paper, draft->marked, draft->text->str, position);
    for (const Line *line = draft->first; draft->first->site && draft->end && line < draft->end;
         line++) {
        if (*line->place.key)
            add_anchor(paper, line, line->text, position);
    }
    return position;
}
