/* The Comments tab: a card for each comment, which says what the paper has of what it cites. */
#include "refdesk/page/annotations.h"
#include "refdesk/page/tabs.h"

#include <string.h>

/* A card names so many of what the paper lacks, and of the others who speak of its place. */
constexpr guint LACKS_SHOWN = 5;
constexpr guint OTHERS_SHOWN = 4;

typedef struct {
    const Dossier *dossier;
    Page *page;
    GHashTable *citers; /* a place's key to a target (int) for each of the first who cite it */
    int comment;
    int first_target; /* the comment's run from here up to `end_target` */
    int end_target;
} Card;

static const Passage *passage_of(const Dossier *dossier, const Target *target)
{
    return review_passage(dossier->review, target->mention.passage);
}

static bool has_citer(const Dossier *dossier, const GArray *citers, int voice)
{
    for (guint i = 0; i < citers->len; i++) {
        if (passage_of(dossier, dossier_target(dossier, g_array_index(citers, int, i)))->voice ==
            voice)
            return true;
    }
    return false;
}

static GHashTable *find_citers(const Dossier *dossier)
{
    GHashTable *table =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    const Target *target = nullptr;
    for (int i = 0; (target = dossier_target(dossier, i)); i++) {
        const Passage *passage = passage_of(dossier, target);
        if (target->how != HOW_PLACE || passage->voice < 0 ||
            role_info(passage->role)->part == PART_REST)
            continue;
        GArray *citers = g_hash_table_lookup(table, target->mention.place.key);
        if (!citers) {
            citers = g_array_new(FALSE, FALSE, sizeof(int));
            g_hash_table_insert(table, g_strdup(target->mention.place.key), citers);
        }
        if (citers->len <= OTHERS_SHOWN && !has_citer(dossier, citers, passage->voice))
            g_array_append_val(citers, i);
    }
    return table;
}

static Block *add_line(const Card *card, BlockKind kind)
{
    Block *block = page_block(card->page, kind, kind == BLOCK_HEADING);
    block->comment = card->comment;
    return block;
}

/* Others may praise what this comment faults, so this says where to read and no more. False where
 * nobody else speaks of the place. */
static bool add_others(const Card *card, const Target *own)
{
    const Dossier *dossier = card->dossier;
    const GArray *citers = g_hash_table_lookup(card->citers, own->mention.place.key);
    bool is_first = true;
    for (guint i = 0; citers && i < citers->len; i++) {
        const int index = g_array_index(citers, int, i);
        const Target *other = dossier_target(dossier, index);
        const int voice = passage_of(dossier, other)->voice;
        if (voice == passage_of(dossier, own)->voice)
            continue;
        if (is_first) {
            g_autofree char *name = target_name(dossier->review, own);
            add_line(card, BLOCK_TEXT)->hang = 2;
            page_addf(card->page, STYLE_LABEL, "Other remarks on %s: ", name);
        }
        page_add(card->page, STYLE_LABEL, is_first ? "" : ", ", -1);
        page_add(card->page, STYLE_LABEL, dossier_voice_name(dossier, voice), -1);
        is_first = false;
    }
    return !is_first;
}

static void add_notes(const Card *card)
{
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (int i = card->first_target; i < card->end_target && g_hash_table_size(told) < LACKS_SHOWN;
         i++) {
        const Target *target = dossier_target(card->dossier, i);
        if (!finding_words(target->finding))
            continue;
        char *name = target_name(card->dossier->review, target);
        const bool is_place = target->how == HOW_PLACE;
        if (g_hash_table_add(told, g_strdup(is_place ? target->mention.place.key : name))) {
            add_line(card, BLOCK_TEXT)->hang = 2;
            page_add_finding(card->page, target->finding, name);
        }
        g_free(name);
    }
    for (int i = card->first_target; i < card->end_target; i++) {
        const Target *target = dossier_target(card->dossier, i);
        const bool is_subject = !place_is_section(&target->mention.place) ||
                                passage_of(card->dossier, target)->role == ROLE_LOCATOR;
        if (target->how == HOW_PLACE && is_subject && add_others(card, target))
            break;
    }
}

/* Guesses have no words in the comment, so their links stand in its heading. */
static void add_likely(const Card *card)
{
    const Paper *paper = card->dossier->paper;
    int count = 0;
    for (int i = card->first_target; i < card->end_target; i++) {
        const Target *target = dossier_target(card->dossier, i);
        if (target->how != HOW_LIKELY)
            continue;
        page_add(card->page, STYLE_LABEL, count++ ? ", " : "  likely: ", -1);
        const size_t start = card->page->text->len;
        if (paper->pages)
            page_addf(card->page, STYLE_LINK, "p. %d", target->spot.page);
        else
            page_addf(card->page, STYLE_LINK, "¶%u", target->spot.block + 1);
        page_link(card->page, start, LINK_PLACE, i, nullptr);
    }
}

static bool is_in_card(const Card *card, int passage)
{
    const Passage *candidate = review_passage(card->dossier->review, passage);
    return candidate && target_comment_of(card->dossier->review, candidate) == card->comment;
}

static void add_card(Card *card, const char *name, int first_passage)
{
    const Dossier *dossier = card->dossier;
    int end = first_passage;
    while (end < (int)dossier->review->passages->len && is_in_card(card, end))
        end++;
    card->first_target = dossier_first_mention(dossier, first_passage);
    card->end_target = dossier_first_mention(dossier, end);
    add_line(card, BLOCK_HEADING)->hang = 2;
    page_add(card->page, STYLE_HEADING, name, -1);
    for (int i = first_passage; i < end; i++) {
        if (review_passage(dossier->review, i)->role != ROLE_LOCATOR)
            continue;
        page_add(card->page, STYLE_PLAIN, "  ", -1);
        dossier_add_passage(dossier, card->page, i, STYLE_PLAIN);
    }
    add_likely(card);
    annotations_add_badges(dossier->sheet, card->page, card->comment);
    for (int i = first_passage; i < end; i++) {
        const Role role = review_passage(dossier->review, i)->role;
        if (role == ROLE_LOCATOR)
            continue;
        add_line(card, role == ROLE_QUOTE ? BLOCK_QUOTE : BLOCK_TEXT);
        if (role == ROLE_TEST || role == ROLE_RATIONALE)
            page_addf(card->page, STYLE_LABEL, "%s: ", role_info(role)->heading);
        dossier_add_passage(dossier, card->page, i,
                            role == ROLE_SKEPTIC_HEADLINE ? STYLE_STRONG : STYLE_PLAIN);
    }
    add_notes(card);
    annotations_add_replies(dossier->sheet, card->page, card->comment);
}

/* The heading belongs to the reviewer's first card, so that stepping there shows it. */
static void add_reviewer(const Card *card, int voice)
{
    const guint first = card->page->blocks->len;
    dossier_add_voice(card->dossier, card->page, voice);
    for (guint i = first; i < card->page->blocks->len; i++)
        g_array_index(card->page->blocks, Block, i).comment = card->comment;
}

/* The first passage of each comment, and last of the critique; -1 for none. */
static int *find_starts(const Review *review)
{
    int *starts = g_new(int, review->comments->len + 1);
    memset(starts, -1, sizeof *starts * (review->comments->len + 1));
    for (int i = (int)review->passages->len; i-- > 0;) {
        const int comment = target_comment_of(review, review_passage(review, i));
        if (comment >= 0)
            starts[comment] = i;
    }
    return starts;
}

/* Comments are numbered within their reviewer and weight. */
static int last_of_run(const Review *review, int index)
{
    while (index + 1 < (int)review->comments->len &&
           review_comment(review, index + 1)->number > review_comment(review, index)->number &&
           review_comment(review, index + 1)->major == review_comment(review, index)->major)
        index++;
    return index;
}

/* Overview has the critique too. A document repeats it only to show what was answered. */
static bool shows_critique(const Dossier *dossier)
{
    const int index = critique_index(dossier->review);
    return index >= 0 && (dossier->offers_folds || mark_sheet_answer_at(dossier->sheet, index, 0));
}

void comments_append(const Dossier *dossier, Page *page)
{
    const Review *review = dossier->review;
    g_autoptr(GHashTable) citers = find_citers(dossier);
    g_autofree int *starts = find_starts(review);
    Card card = {.dossier = dossier, .page = page, .citers = citers};
    for (int last = -1; card.comment < (int)review->comments->len; card.comment++) {
        last = card.comment > last ? last_of_run(review, card.comment) : last;
        g_autofree char *title = dossier_comment_title(dossier, card.comment);
        const Comment *comment = review_comment(review, card.comment);
        /* Authors answer under the reviewer's own "W2". */
        const bool has_marker =
            comment->marker && g_ascii_isalpha(*comment->marker) && comment->marker[1];
        g_autofree char *name = g_strdup_printf(has_marker ? "%s of %d (%s)" : "%s of %d%s", title,
                                                review_comment(review, last)->number,
                                                has_marker ? comment->marker : "");
        if (dossier->reviewers > 1 && (card.comment == 0 || comment[-1].voice != comment->voice))
            add_reviewer(&card, comment->voice);
        add_card(&card, name, starts[card.comment]);
    }
    if (shows_critique(dossier))
        add_card(&card, "The skeptic's critique", starts[card.comment]);
    annotations_add_gone(dossier->sheet, page);
}
