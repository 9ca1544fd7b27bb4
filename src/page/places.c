/* The Places tab: the paper's outline, with what the reviews say of each part. */
#include "refdesk/page/paper_page.h"
#include "refdesk/page/tabs.h"
#include "targets_remarks.h"

#include <string.h>

/* A shorter quotation is a term, which could be meant anywhere. */
constexpr size_t QUOTATION_BYTES = 24;
constexpr int OPENING_WORDS = 7;

/* A cited place or range of places, a quoted paragraph, or a heading of the paper. */
typedef struct {
    Place place;     /* the first of a range; empty for a paragraph */
    GArray *targets; /* int */
    PaperSpot spot;
    const Target *lacking; /* one of its targets that the paper lacks, or nullptr */
    int range_end;         /* for a range its last target, else 0 */
    int reviewers;         /* how many have a comment on it */
    int last_voice;        /* the latest of them */
    guint guesses;         /* among its targets */
    bool roman; /* how its subsections are numbered, for a section that is not cited itself */
} Locus;

static void free_locus(void *data)
{
    Locus *locus = data;
    g_array_unref(locus->targets);
    g_free(locus);
}

/* What the paper shows to be one spot is one locus, however it was named. */
static Locus *locus_for(GHashTable *loci, const Place *place, const PaperSpot *spot,
                        const char *until)
{
    g_autofree char *key = spot->found && place_kind(place) != PLACE_PAGE
                               ? g_strdup_printf("%u %s", spot->block, until)
                               : g_strdup_printf("%s %s", place->key, until);
    Locus *locus = g_hash_table_lookup(loci, key);
    if (!locus) {
        locus = g_new(Locus, 1);
        *locus = (Locus){
            .place = *place, .targets = g_array_new(FALSE, FALSE, sizeof(int)), .spot = *spot};
        g_hash_table_insert(loci, g_steal_pointer(&key), locus);
    } else if (!*locus->place.key && *place->key) {
        locus->place = *place;
        locus->spot = *spot;
    }
    return locus;
}

/* Of a comment's guesses only the best is listed. */
static bool is_listed(const Dossier *dossier, const Target *target)
{
    const Target *before = target > dossier_target(dossier, 0) ? target - 1 : nullptr;
    if (target->how == HOW_LIKELY)
        return dossier->reviewers > 1 &&
               !(before && before->how == HOW_LIKELY && before->comment == target->comment);
    const TextRange words = target->mention.words;
    return target->how == HOW_PLACE ||
           (target->spot.found && target->comment >= 0 &&
            (target->how == HOW_LINE ||
             (target->how == HOW_QUOTE && words.end - words.start >= QUOTATION_BYTES)));
}

static bool shares_words(const Target *first, const Target *other)
{
    return other && other->how == HOW_PLACE && other->mention.passage == first->mention.passage &&
           other->mention.words.start == first->mention.words.start;
}

static void add_target(const Dossier *dossier, Locus *locus, int index)
{
    const Target *target = dossier_target(dossier, index);
    const Passage *passage = review_passage(dossier->review, target->mention.passage);
    g_array_append_val(locus->targets, index);
    locus->guesses += target->how == HOW_LIKELY;
    if (role_info(passage->role)->part != PART_COMMENTS)
        return;
    locus->reviewers += locus->reviewers == 0 || passage->voice != locus->last_voice;
    locus->last_voice = passage->voice;
}

static gboolean is_lone_guess(void *, void *value, void *)
{
    const Locus *locus = value;
    return locus->reviewers < 2 && locus->guesses == locus->targets->len;
}

static GHashTable *cited_loci(const Dossier *dossier)
{
    GHashTable *loci = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_locus);
    const Target *target = nullptr;
    for (int i = 0, last = 0; (target = dossier_target(dossier, i)); i = ++last) {
        if (!is_listed(dossier, target))
            continue;
        const Target *lacking = target->spot.found ? nullptr : target;
        for (const Target *next; shares_words(target, next = dossier_target(dossier, last + 1));
             last++)
            lacking = lacking || next->spot.found ? lacking : next;
        PaperSpot spot = target->spot;
        const PaperFloat *whole = spot.found ? paper_float_at(dossier->paper, spot.block) : nullptr;
        spot.block = whole ? whole->caption : spot.block;
        Locus *locus = locus_for(loci, &target->mention.place, &spot,
                                 last > i ? dossier_mention(dossier, last)->place.key : "");
        locus->range_end = last > i ? last : 0;
        locus->lacking = locus->lacking ? locus->lacking : lacking;
        add_target(dossier, locus, i);
    }
    g_hash_table_foreach_remove(loci, is_lone_guess, nullptr);
    return loci;
}

guint places_count(const Dossier *dossier)
{
    g_autoptr(GHashTable) loci = cited_loci(dossier);
    return g_hash_table_size(loci);
}

static void add_headings(const Paper *paper, GHashTable *loci)
{
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, i);
        const PaperSpot spot =
            anchor->level > 0 ? paper_locate(paper, &anchor->place) : (PaperSpot){};
        /* Of headings with the same words, a place can lead to only one. */
        if (spot.found && spot.block == anchor->block)
            locus_for(loci, &anchor->place, &spot, "");
    }
}

static const Target *first_target(const Dossier *dossier, const Locus *locus)
{
    return dossier_target(dossier, g_array_index(locus->targets, int, 0));
}

/* A subsection stands under its section, even where only the subsection is cited. */
static void add_parents(const Dossier *dossier, GHashTable *loci)
{
    g_autoptr(GList) cited = g_hash_table_get_values(loci);
    for (const GList *each = cited; each; each = each->next) {
        const Locus *locus = each->data;
        Place place = locus->place;
        for (Place parent; place_is_section(&place) && place_parent(&place, &parent);
             place = parent)
            locus_for(loci, &parent, &(PaperSpot){}, "")->roman =
                first_target(dossier, locus)->mention.roman;
    }
}

/* What the paper has goes in its order; the rest follows by number. */
static int compare_loci(const void *left, const void *right)
{
    const Locus *a = left;
    const Locus *b = right;
    if (a->spot.found != b->spot.found)
        return a->spot.found ? -1 : 1;
    if (a->spot.found && a->spot.block != b->spot.block)
        return a->spot.block < b->spot.block ? -1 : 1;
    const int order = place_compare(&a->place, &b->place);
    return order ? order : a->range_end - b->range_end;
}

static int depth_of(const Place *place)
{
    Place parent;
    return place_is_section(place) && place_parent(place, &parent) ? 1 + depth_of(&parent) : 0;
}

static int heading_level(const Locus *locus)
{
    return locus->spot.found && locus->spot.anchor && !locus->range_end ? locus->spot.anchor->level
                                                                        : 0;
}

static char *opening_words(const Dossier *dossier, guint block)
{
    const char *text = paper_block(dossier->paper, block)->text;
    size_t length = 0;
    for (int i = 0; i < OPENING_WORDS && text[length]; i++)
        length += strcspn(text + length + 1, " \n") + 1;
    g_autoptr(GString) words = g_string_new(nullptr);
    maths_append_prose(words, text, length);
    g_autofree char *line = text_line(words->str, -1);
    return g_strdup_printf("“%s%s”", line, text[length] ? "…" : "");
}

static char *locus_name(const Dossier *dossier, const Locus *locus)
{
    if (heading_level(locus) > 0)
        return paper_anchor_name(locus->spot.anchor, dossier->maths);
    if (!*locus->place.key)
        return opening_words(dossier, locus->spot.block);
    /* A label's wording is the referee's chosen name for the place. */
    const Mention *chosen = nullptr;
    for (guint i = locus->targets->len; i-- > 0;) {
        const Mention *mention = dossier_mention(dossier, g_array_index(locus->targets, int, i));
        if (*mention->place.key &&
            (!chosen || review_passage(dossier->review, mention->passage)->role == ROLE_LOCATOR))
            chosen = mention;
    }
    if (!chosen)
        return locus->roman ? place_title_roman(&locus->place) : place_title(&locus->place);
    char *wording = mention_wording(dossier->review, chosen);
    *wording = g_ascii_toupper(*wording);
    if (!locus->range_end)
        return wording;
    g_autofree char *first = wording;
    g_autofree char *last =
        mention_wording(dossier->review, dossier_mention(dossier, locus->range_end));
    const char *number = strrchr(last, ' ');
    return g_strconcat(first, " to ", number ? number + 1 : last, nullptr);
}

static void add_name(const Dossier *dossier, Page *page, const Locus *locus, Style style)
{
    const size_t start = page->text->len;
    g_autofree char *name = locus_name(dossier, locus);
    page_add(page, style, name, -1);
    page_link(page, start, LINK_PLACE,
              *locus->place.key ? -1 : g_array_index(locus->targets, int, 0), &locus->place);
}

static int compare_most_reviewers(const void *a, const void *b)
{
    return ((const Locus *)b)->reviewers - ((const Locus *)a)->reviewers;
}

static void add_shared(const Dossier *dossier, Page *page, GList *loci)
{
    g_autoptr(GList) ordered = g_list_sort(g_list_copy(loci), compare_most_reviewers);
    for (const GList *each = ordered; each; each = each->next) {
        const Locus *locus = each->data;
        if (locus->reviewers < 2)
            break;
        if (each == ordered)
            page_block(page, BLOCK_TEXT, false)->hang = 2;
        page_add(page, STYLE_LABEL, each == ordered ? "Several reviewers comment on " : ", ", -1);
        add_name(dossier, page, locus, STYLE_LINK);
        page_addf(page, STYLE_LABEL, " (%d%s)", locus->reviewers, locus->guesses ? ", likely" : "");
    }
}

static void add_locus(const Dossier *dossier, Page *page, const Locus *locus, int indent, bool gap)
{
    Block *block = page_block(page, BLOCK_HEADING, gap);
    block->indent = indent;
    block->hang = 2;
    add_name(dossier, page, locus, locus->targets->len ? STYLE_HEADING : STYLE_PLAIN);
    remarks_thin(dossier, locus->targets);
    const guint count = locus->targets->len;
    if (locus->reviewers > 1)
        page_addf(page, STYLE_STRONG, "  %d reviewers", locus->reviewers);
    else if (count)
        page_addf(page, STYLE_LABEL, "  %u mention%s", count, text_plural(count));
    if (locus->spot.found && dossier->paper->pages)
        page_addf(page, STYLE_LABEL, "  p. %d", locus->spot.page);
    if (locus->lacking && finding_words(locus->lacking->finding)) {
        g_autofree char *name =
            locus->range_end ? target_name(dossier->review, locus->lacking) : nullptr;
        page_add(page, STYLE_PLAIN, "  ", -1);
        page_add_finding(page, locus->lacking->finding, name);
    }
    for (guint i = 0; i < count; i++)
        remarks_add(dossier, page, g_array_index(locus->targets, int, i), indent, false);
}

/* Other formats give a comment a title, which is not meant to name a place. */
static void add_unplaced_labels(const Dossier *dossier, Page *page)
{
    const guint before = page->blocks->len;
    for (int i = 0; i < (int)dossier->review->comments->len; i++) {
        const Comment *comment = review_comment(dossier->review, i);
        const Mention *first =
            dossier_mention(dossier, dossier_first_mention(dossier, comment->locator));
        if (comment->locator < 0 || (first && first->passage == comment->locator) ||
            review_passage(dossier->review, comment->locator)->markdown)
            continue;
        if (page->blocks->len == before)
            page_heading(page, "Labels that name no place");
        g_autofree char *name = dossier_comment_title(dossier, i);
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
    g_autoptr(GHashTable) loci = cited_loci(dossier);
    if (dossier->paper)
        add_headings(dossier->paper, loci);
    else
        add_parents(dossier, loci);
    g_autoptr(GList) ordered = g_list_sort(g_hash_table_get_values(loci), compare_loci);

    const guint before = page->blocks->len;
    add_shared(dossier, page, ordered);
    int section_depth = -1;
    bool has_gap = page->blocks->len > before;
    for (const GList *each = ordered; each; each = each->next) {
        const Locus *locus = each->data;
        int depth = dossier->paper ? 0 : depth_of(&locus->place);
        if (heading_level(locus) > 0)
            depth = section_depth = heading_level(locus) - 1;
        else if (locus->spot.found)
            depth = section_depth + 1;
        add_locus(dossier, page, locus, 2 * depth, has_gap);
        has_gap = locus->targets->len > 0;
    }
    add_unplaced_labels(dossier, page);
}
