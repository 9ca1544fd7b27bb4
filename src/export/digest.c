/* A short list to send: counts, and then a few lines for each paper under its tags. */
#include "writing.h"

#include <string.h>

constexpr size_t OBJECTION_BYTES = 280;

int digest_compare(const PaperCard *first, const PaperCard *second)
{
    const char *a = *first->marks->tags;
    const char *b = *second->marks->tags;
    return a && b ? strcmp(a, b) : !a - !b;
}

static void add_counts(Page *page, const Document *document)
{
    size_t counts[DECISION_DROP + 1] = {};
    bool is_machine_written = false;
    for (size_t i = 0; i < document->count; i++) {
        counts[document->cards[i].marks->decision]++;
        is_machine_written |= card_is_from_pith(&document->cards[i]);
    }
    page_block(page, BLOCK_TEXT, true);
    page_addf(page, STYLE_PLAIN, "%zu paper%s", document->count, text_plural(document->count));
    static const struct {
        Decision decision;
        const char *words;
    } kinds[] = {{DECISION_KEEP, "kept"},
                 {DECISION_MAYBE, "maybe"},
                 {DECISION_DROP, "dropped"},
                 {DECISION_NONE, "undecided"}};
    const char *separator = ":";
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (counts[kinds[i].decision] == 0)
            continue;
        page_addf(page, STYLE_PLAIN, "%s %zu %s", separator, counts[kinds[i].decision],
                  kinds[i].words);
        separator = ",";
    }
    page_add(page, STYLE_PLAIN, is_machine_written ? ". Pith's reviews are machine-written." : ".",
             -1);
}

/* A paper stands in full under its first tag, and is only named under its others. Returns how many
 * stand in full. */
static size_t add_group(Writing *writing, const char *tag, const GPtrArray *cards)
{
    g_autofree char *name = text_line(tag, -1);
    page_block(writing->page, BLOCK_HEADING, true);
    page_addf(writing->page, STYLE_HEADING, "%s (%u)", name, cards->len);
    size_t full = 0;
    for (guint i = 0; i < cards->len; i++) {
        const PaperCard *card = cards->pdata[i];
        if (g_str_equal(*card->marks->tags, tag)) {
            full++;
            continue;
        }
        g_autofree char *heading = card_heading(card);
        page_block(writing->page, BLOCK_ITEM, false);
        writing_add_link(writing, heading, card_address(card));
        page_add(writing->page, STYLE_PLAIN, " (see above)", -1);
    }
    return full;
}

static void add_prelude(Document *document, size_t number, const Writing *writing)
{
    g_autofree char *earlier = document->preludes[number];
    GString *prelude = g_string_new(earlier);
    writing_append(prelude, writing, document->language);
    document->preludes[number] = g_string_free(prelude, FALSE);
}

static int compare_tags(const void *first, const void *second, void *)
{
    return strcmp(first, second);
}

void digest_begin(GString *out, Document *document)
{
    g_auto(Writing) head = writing_new();
    page_block(head.page, BLOCK_TITLE, true);
    page_add(head.page, STYLE_HEADING, "Digest", -1);
    add_counts(head.page, document);
    writing_append(out, &head, document->language);

    g_autoptr(GTree) groups =
        g_tree_new_full(compare_tags, nullptr, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (size_t i = 0; i < document->count; i++) {
        for (const char *const *tag = document->cards[i].marks->tags; *tag; tag++) {
            if (!g_tree_lookup(groups, *tag))
                g_tree_insert(groups, g_strdup(*tag), g_ptr_array_new());
            g_ptr_array_add(g_tree_lookup(groups, *tag), (void *)(uintptr_t)&document->cards[i]);
        }
    }
    document->preludes = g_new0(char *, document->count + 1);
    size_t number = 0;
    for (GTreeNode *node = g_tree_node_first(groups); node; node = g_tree_node_next(node)) {
        g_auto(Writing) group = writing_new();
        const size_t full = add_group(&group, g_tree_node_key(node), g_tree_node_value(node));
        add_prelude(document, number, &group);
        number += full;
    }
    if (number < document->count) {
        g_auto(Writing) rest = writing_new();
        page_block(rest.page, BLOCK_HEADING, true);
        page_addf(rest.page, STYLE_HEADING, "%s (%zu)", number ? "Untagged" : "Papers",
                  document->count - number);
        add_prelude(document, number, &rest);
    }
}

static void add_label(Page *page, const char *label)
{
    page_block(page, BLOCK_ITEM, false);
    page_add(page, STYLE_STRONG, label, -1);
    page_add(page, STYLE_PLAIN, " ", -1);
}

static void add_verdicts(const Dossier *dossier, Page *page)
{
    bool has_any = false;
    for (int i = 0; i < (int)dossier->review->voices->len; i++) {
        const Voice *voice = review_voice(dossier->review, i);
        if (voice->confidential || (!*voice->position && !*voice->rating))
            continue;
        if (!has_any)
            add_label(page, "Verdicts:");
        page_addf(page, STYLE_PLAIN, "%s%s ", has_any ? " · " : "", dossier_voice_name(dossier, i));
        if (*voice->rating)
            page_add(page, STYLE_PLAIN, voice->rating, (gssize)strcspn(voice->rating, ":\n"));
        else if (voice->kind == VOICE_EDITOR)
            page_add(page, STYLE_PLAIN, dossier_position(voice), -1);
        else
            dossier_add_label(page, voice->position);
        has_any = true;
    }
}

/* The point of a skeptic who does not accept, else the first major comment or the first of all. */
static int find_objection(const Review *review)
{
    const bool objects = !g_str_equal(review->facts.skeptic, "ACCEPT");
    for (int i = 0; objects && i < (int)review->passages->len; i++) {
        if (review_passage(review, i)->role == ROLE_SKEPTIC_HEADLINE)
            return i;
    }
    const Comment *first = review_comment(review, 0);
    for (int i = 0; first && !first->major && i < (int)review->comments->len; i++)
        first = review_comment(review, i)->major ? review_comment(review, i) : first;
    return !first ? -1 : first->body >= 0 ? first->body : first->locator;
}

static void add_marks(Page *page, const char *screener, Decision decision, const char *note)
{
    g_autofree char *line = text_line(note, -1);
    g_autofree char *name = text_line(screener, -1);
    g_autofree char *label = g_strconcat(name, ":", nullptr);
    if (!decision && !*line)
        return;
    add_label(page, label);
    page_addf(page, STYLE_PLAIN, "%s%s", decision ? decision_name(decision) : "",
              decision && *line ? ". " : "");
    page_add_prose(page, STYLE_PLAIN, line, strlen(line), true);
}

Writing digest_write(const Dossier *dossier, const PaperCard *card)
{
    Writing writing = writing_new();
    Page *page = writing.page;
    g_autofree char *heading = card_heading(card);
    page_block(page, BLOCK_HEADING, true)->indent = 1;
    page_add(page, STYLE_HEADING, heading, -1);
    g_autofree char *address = card_address(card);
    if (address) {
        page_block(page, BLOCK_ITEM, false);
        writing_add_sources(&writing, card, true);
    }
    if (*card->title && *card->summary) {
        page_block(page, BLOCK_ITEM, false);
        page_add_prose(page, STYLE_PLAIN, card->summary, strlen(card->summary), true);
    }
    add_verdicts(dossier, page);
    const Passage *objection = review_passage(dossier->review, find_objection(dossier->review));
    if (objection) {
        add_label(page, "Main objection:");
        page_add_rich(page, &(RichText){objection->text, objection->length, STYLE_PLAIN,
                                        .markdown = objection->markdown, .maths = true,
                                        .limit = OBJECTION_BYTES});
    }
    const PaperMarks *marks = card->marks;
    add_marks(page,
              marks->team_count ? dossier->sheet->screener
              : marks->decision ? "Our decision"
                                : "Our note",
              marks->decision, marks->note);
    for (size_t i = 0; i < marks->team_count; i++)
        add_marks(page, marks->team[i].screener, marks->team[i].decision, marks->team[i].note);
    add_marks(page, "Final", *marks->final_by ? marks->final : DECISION_NONE, "");
    return writing;
}
