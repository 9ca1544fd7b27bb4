#include "refdesk/page/paper_page.h"
#include "refdesk/page/tabs.h"
#include "refdesk/paper/locate.h"

#include <string.h>

enum { EXCERPT_REACH = 240 };

/* A cited place, a heading of the paper, or both. */
typedef struct {
    Place place;
    GArray *mentions; /* int */
    const PaperAnchor *anchor;
    bool roman; /* how its subsections are numbered, for a section that is not cited itself */
} Entry;

/* Cuts at a space where there is one, and never inside a character. */
static size_t cut_near(const char *text, size_t at, size_t limit)
{
    const char *space = memchr(text + at, ' ', limit - at);
    while ((text[at] & 0xC0) == 0x80)
        at++;
    return space && space < text + at + 40 ? (size_t)(space - text) : at;
}

static void add_sentence(const Dossier *dossier, Page *page, const Mention *mention, Style style)
{
    const char *text = review_passage(dossier->review, mention->passage)->text;
    const TextRange whole = mention_sentence(dossier->review, mention);
    const TextRange words = mention->words;
    const size_t start = words.start - whole.start > EXCERPT_REACH
                             ? cut_near(text, words.start - EXCERPT_REACH, words.start)
                             : whole.start;
    const size_t end = whole.end - words.end > EXCERPT_REACH
                           ? cut_near(text, words.end + EXCERPT_REACH, whole.end)
                           : whole.end;
    page_add(page, STYLE_PLAIN, start > whole.start ? "…" : "", -1);
    page_add_prose(page, STYLE_PLAIN, text + start, words.start - start, dossier->maths);
    page_add(page, style, text + words.start, (gssize)(words.end - words.start));
    page_add_prose(page, STYLE_PLAIN, text + words.end, end - words.end, dossier->maths);
    page_add(page, STYLE_PLAIN, end < whole.end ? "…" : "", -1);
}

static void add_mention(const Dossier *dossier, Page *page, int index, int indent, bool gap)
{
    const Review *review = dossier->review;
    const Mention *mention = dossier_mention(dossier, index);
    const Passage *passage = review_passage(review, mention->passage);
    const RoleInfo *role = role_info(passage->role);
    const Comment *comment =
        role->part == PART_COMMENTS ? review_comment(review, passage->item) : nullptr;
    g_autofree char *heading = g_ascii_strdown(role->heading, -1);
    g_autofree char *source = comment ? dossier_comment_name(comment)
                                      : g_strdup_printf("%c%s, %s", g_ascii_toupper(*role->voice),
                                                        role->voice + 1, heading);
    page_block(page, BLOCK_ITEM, gap)->indent = indent + 2;
    const size_t start = page->text->len;
    page_addf(page, STYLE_LINK, "%s%s", source, passage->role == ROLE_LOCATOR ? ", label" : "");
    page_link(page, start, LINK_PASSAGE, index, &mention->place);
    page_add(page, STYLE_PLAIN, ": ", -1);
    add_sentence(dossier, page, mention, STYLE_STRONG);
    if (comment && passage->role == ROLE_LOCATOR && comment->body >= 0) {
        page_add(page, STYLE_PLAIN, " — ", -1);
        add_sentence(dossier, page, &(Mention){.passage = comment->body}, STYLE_PLAIN);
    }
}

Page *places_passages_page(const Dossier *dossier, const Place *place)
{
    Page *page = page_new();
    page->is_menu = true;
    const PaperSpot wanted = dossier->paper ? paper_locate(dossier->paper, place) : (PaperSpot){0};
    for (int i = 0; i < (int)dossier->mentions->len; i++) {
        const Place *cited = &dossier_mention(dossier, i)->place;
        bool same = place_equal(cited, place);
        if (!same && wanted.found) {
            const PaperSpot target = paper_locate(dossier->paper, cited);
            same = target.found && target.block == wanted.block;
        }
        if (same)
            add_mention(dossier, page, i, 0, true);
    }
    if (page->blocks->len == 0)
        page_paragraph(page, "The review does not cite this place.");
    return page;
}

static void free_entry(void *data)
{
    Entry *entry = data;
    g_array_unref(entry->mentions);
    g_free(entry);
}

static Entry *entry_for(GHashTable *entries, const Place *place)
{
    Entry *entry = g_hash_table_lookup(entries, place->key);
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->place = *place;
        entry->mentions = g_array_new(FALSE, FALSE, sizeof(int));
        g_hash_table_insert(entries, entry->place.key, entry);
    }
    return entry;
}

/* The paper's heading or caption for each cited place, and its other headings too. */
static void join_paper(const Paper *paper, GHashTable *entries)
{
    g_autoptr(GHashTable) cited_blocks = g_hash_table_new(nullptr, nullptr);
    GHashTableIter each;
    g_hash_table_iter_init(&each, entries);
    for (void *value; g_hash_table_iter_next(&each, nullptr, &value);) {
        Entry *entry = value;
        const PaperSpot target = paper_locate(paper, &entry->place);
        entry->anchor = target.found ? target.anchor : nullptr;
        if (entry->anchor)
            g_hash_table_add(cited_blocks, GUINT_TO_POINTER(target.block));
    }
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, i);
        /* Of headings with the same words, a place can lead to only one. */
        if (anchor->level > 0 && paper_locate(paper, &anchor->place).block == anchor->block &&
            g_hash_table_add(cited_blocks, GUINT_TO_POINTER(anchor->block)))
            entry_for(entries, &anchor->place)->anchor = anchor;
    }
}

static GHashTable *cited_places(const Dossier *dossier)
{
    GHashTable *entries = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, free_entry);
    for (int i = 0; i < (int)dossier->mentions->len; i++)
        g_array_append_val(entry_for(entries, &dossier_mention(dossier, i)->place)->mentions, i);
    return entries;
}

guint places_count(const Dossier *dossier)
{
    g_autoptr(GHashTable) entries = cited_places(dossier);
    return g_hash_table_size(entries);
}

/* A subsection stands under its section, even where only the subsection is cited. */
static void add_parents(const Dossier *dossier, GHashTable *entries)
{
    g_autoptr(GList) cited = g_hash_table_get_values(entries);
    for (const GList *each = cited; each; each = each->next) {
        const Entry *entry = each->data;
        const bool roman = dossier_mention(dossier, g_array_index(entry->mentions, int, 0))->roman;
        Place place = entry->place;
        for (Place parent; place_is_section(&place) && place_parent(&place, &parent);
             place = parent)
            entry_for(entries, &parent)->roman = roman;
    }
}

/* What the paper has goes in its order; the rest follows by number. */
static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left;
    const Entry *b = right;
    if (a->anchor && b->anchor && a->anchor->block != b->anchor->block)
        return a->anchor->block < b->anchor->block ? -1 : 1;
    if (!a->anchor != !b->anchor)
        return a->anchor ? -1 : 1;
    return place_compare(&a->place, &b->place);
}

static int depth_of(const Place *place)
{
    Place parent;
    return place_is_section(place) && place_parent(place, &parent) ? 1 + depth_of(&parent) : 0;
}

static char *entry_name(const Dossier *dossier, const Entry *entry)
{
    if (entry->anchor && entry->anchor->level > 0)
        return paper_anchor_name(entry->anchor, dossier->maths);
    if (entry->mentions->len == 0)
        return entry->roman ? place_title_roman(&entry->place) : place_title(&entry->place);
    /* A label's wording is the referee's chosen name for the place. */
    const Mention *chosen = nullptr;
    for (guint i = entry->mentions->len; i-- > 0;) {
        const Mention *mention = dossier_mention(dossier, g_array_index(entry->mentions, int, i));
        if (!chosen || review_passage(dossier->review, mention->passage)->role == ROLE_LOCATOR)
            chosen = mention;
    }
    char *wording = mention_wording(dossier->review, chosen);
    *wording = g_ascii_toupper(*wording);
    return wording;
}

static void add_entry(const Dossier *dossier, Page *page, const Entry *entry, int indent, bool gap)
{
    const guint count = entry->mentions->len;
    Block *block = page_block(page, BLOCK_HEADING, gap);
    block->indent = indent;
    block->hang = 2;
    const size_t start = page->text->len;
    g_autofree char *name = entry_name(dossier, entry);
    page_add(page, count ? STYLE_HEADING : STYLE_PLAIN, name, -1);
    page_link(page, start, LINK_PLACE, -1, &entry->place);
    if (count)
        page_addf(page, STYLE_LABEL, "  %u mention%s", count, text_plural(count));
    if (entry->anchor && dossier->paper && dossier->paper->pages)
        page_addf(page, STYLE_LABEL, "  p. %d", entry->anchor->page);
    if (dossier->paper && !entry->anchor && !paper_locate(dossier->paper, &entry->place).found)
        page_add(page, STYLE_FAIR, "  not found in the paper", -1);
    for (guint i = 0; i < count; i++)
        add_mention(dossier, page, g_array_index(entry->mentions, int, i), indent, false);
}

static void add_unplaced_labels(const Dossier *dossier, Page *page)
{
    const guint before = page->blocks->len;
    for (int i = 0; i < (int)dossier->review->comments->len; i++) {
        const Comment *comment = review_comment(dossier->review, i);
        const Mention *first =
            dossier_mention(dossier, dossier_first_mention(dossier, comment->locator));
        if (comment->locator < 0 || (first && first->passage == comment->locator))
            continue;
        if (page->blocks->len == before)
            page_heading(page, "Labels that name no place");
        g_autofree char *name = dossier_comment_name(comment);
        page_block(page, BLOCK_ITEM, false);
        const size_t start = page->text->len;
        page_add(page, STYLE_LINK, name, -1);
        page_link(page, start, LINK_COMMENT, i, nullptr);
        page_addf(page, STYLE_PLAIN, ": %s",
                  review_passage(dossier->review, comment->locator)->text);
    }
}

void places_append(const Dossier *dossier, Page *page)
{
    g_autoptr(GHashTable) entries = cited_places(dossier);
    if (dossier->paper)
        join_paper(dossier->paper, entries);
    else
        add_parents(dossier, entries);
    g_autoptr(GList) ordered = g_list_sort(g_hash_table_get_values(entries), compare_entries);
    int section_depth = -1;
    bool after_mentions = false;
    for (const GList *each = ordered; each; each = each->next) {
        const Entry *entry = each->data;
        int depth = dossier->paper && !entry->anchor ? 0 : depth_of(&entry->place);
        if (entry->anchor && entry->anchor->level > 0)
            depth = section_depth = entry->anchor->level - 1;
        else if (entry->anchor)
            depth = section_depth + 1;
        add_entry(dossier, page, entry, 2 * depth, after_mentions);
        after_mentions = entry->mentions->len > 0;
    }
    add_unplaced_labels(dossier, page);
}
