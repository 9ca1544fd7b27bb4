#include "find/supplement.h"
#include "readers.h"

#include "refdesk/base/arxiv_id.h"

#include <string.h>

constexpr size_t TITLE_LIMIT = 320;

static void clear_block(void *data)
{
    const PaperBlock *block = data;
    g_free(block->text);
    if (block->bold)
        g_array_unref(block->bold);
}

static void clear_anchor(void *data)
{
    const PaperAnchor *anchor = data;
    g_free(anchor->label);
    g_free(anchor->title);
}

Paper *paper_new(void)
{
    Paper *paper = g_atomic_rc_box_new0(Paper);
    paper->blocks = g_array_new(FALSE, FALSE, sizeof(PaperBlock));
    paper->anchors = g_array_new(FALSE, FALSE, sizeof(PaperAnchor));
    paper->floats = g_array_new(FALSE, FALSE, sizeof(PaperFloat));
    paper->lines = g_array_new(FALSE, FALSE, sizeof(PaperLine));
    paper->sheets = g_array_new(FALSE, FALSE, sizeof(PaperSheet));
    g_array_set_clear_func(paper->blocks, clear_block);
    g_array_set_clear_func(paper->anchors, clear_anchor);
    return paper;
}

static void clear_paper(void *data)
{
    const Paper *paper = data;
    g_array_unref(paper->blocks);
    g_array_unref(paper->anchors);
    g_array_unref(paper->floats);
    g_array_unref(paper->lines);
    g_array_unref(paper->sheets);
    g_free(paper->path);
}

Paper *paper_ref(const Paper *paper)
{
    /* The count lies before the paper, which stays as it is. */
    const union {
        const Paper *lent;
        Paper *counted;
    } same = {paper};
    return g_atomic_rc_box_acquire(same.counted);
}

void paper_free(Paper *paper)
{
    if (paper)
        g_atomic_rc_box_release_full(paper, clear_paper);
}

guint paper_add_block(Paper *paper, PaperBlockKind kind, int page, const char *text)
{
    char *clean = kind == PAPER_LINES ? g_strchomp(text_clean(text, -1)) : text_line(text, -1);
    const PaperBlock block = {.kind = kind, .page = page, .text = clean};
    g_array_append_val(paper->blocks, block);
    return paper->blocks->len - 1;
}

PaperBlock *paper_edit_block(Paper *paper, guint block)
{
    return &g_array_index(paper->blocks, PaperBlock, block);
}

PaperFloat *paper_add_float(Paper *paper, PlaceKind kind, guint caption)
{
    const PaperFloat added = {.kind = kind, .caption = caption, .end = paper->blocks->len};
    g_array_append_val(paper->floats, added);
    return &g_array_index(paper->floats, PaperFloat, paper->floats->len - 1);
}

static char *cut_title(const char *text)
{
    size_t length = strnlen(text, TITLE_LIMIT);
    if (!text[length])
        return text_line(text, -1);
    while (length > 0 && text[length] != ' ' &&
           (length > TITLE_LIMIT / 2 || (text[length] & 0xC0) == 0x80))
        length--;
    g_autofree char *start = text_line(text, (gssize)length);
    return g_strconcat(start, "…", nullptr);
}

void paper_add_anchor(Paper *paper, const Place *place, guint block, int level, const char *label,
                      const char *title)
{
    const int page = g_array_index(paper->blocks, PaperBlock, block).page;
    const PaperAnchor anchor = {*place, block, page, level, text_line(label, -1), cut_title(title)};
    g_array_append_val(paper->anchors, anchor);
}

static void title_abstract(const Paper *paper, PaperAnchor *anchor)
{
    const PaperBlock *block = &g_array_index(paper->blocks, PaperBlock, anchor->block);
    if (block->kind == PAPER_HEADING && anchor->block + 1 < paper->blocks->len)
        block++;
    g_free(anchor->label);
    g_free(anchor->title);
    anchor->label = place_title(&anchor->place);
    anchor->title = cut_title(block->text);
}

static int compare_blocks(const void *a, const void *b)
{
    const guint first = ((const PaperAnchor *)a)->block;
    const guint second = ((const PaperAnchor *)b)->block;
    return (first > second) - (first < second);
}

void paper_finish(Paper *paper)
{
    g_array_sort(paper->anchors, compare_blocks);
    paper_number_supplement(paper);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    PaperAnchor *anchors = (PaperAnchor *)(void *)paper->anchors->data;
    guint kept = 0;
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor anchor = anchors[i];
        const PlaceKind kind = place_kind(&anchor.place);
        /* A name may rightly stand twice, and the outline shows both. */
        if (!g_hash_table_add(seen, g_strdup(anchor.place.key)) && kind != PLACE_NAME)
            continue;
        anchors[i] = anchors[kept];
        anchors[kept++] = anchor;
        if (kind == PLACE_ABSTRACT)
            title_abstract(paper, &anchors[kept - 1]);
    }
    g_array_set_size(paper->anchors, kept);
}

const char *paper_skip_separator(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\n.:|-");
        if (!g_str_has_prefix(text, "—") && !g_str_has_prefix(text, "–"))
            return text;
        text += strlen("—");
    }
}

int paper_stamp_version(const char *text)
{
    if (!g_str_has_prefix(text, "arXiv:"))
        return 0;
    const size_t length = strcspn(text, " [");
    g_autofree char *word = g_strndup(text, length);
    ArxivId id;
    return text[length + strspn(text + length, " ")] == '[' && arxiv_id_parse(word, &id)
               ? id.version
               : 0;
}
