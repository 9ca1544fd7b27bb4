#include "card.h"

#include "refdesk/base/glyph.h"
#include "refdesk/page/annotations.h"
#include "voice.h"

#include <math.h>
#include <string.h>

constexpr guint OBJECTIONS_LISTED = 40;
/* More than the widest line holds. */
constexpr size_t GIST_BYTES = 200;
constexpr int WIDEST_NAME = 24;

static void add_title(const Dossier *dossier, Page *page)
{
    const char *title = dossier_title(dossier);
    if (!*title && dossier_has_role(dossier, ROLE_SUMMARY, ROLE_SUMMARY)) {
        dossier_add_role(dossier, page, ROLE_SUMMARY, SHOW_HEADLINE);
        return;
    }
    const char *text = *title ? title : dossier->review->facts.summary;
    /* A document may be headed by it already. */
    if (!*text || strcmp(page->text->str, text) == 0)
        return;
    page_block(page, BLOCK_TEXT, false);
    page_add_rich(page, &(RichText){.text = text,
                                    .length = strlen(text),
                                    .style = STYLE_STRONG,
                                    .markdown = !*title,
                                    .maths = dossier->maths,
                                    .limit = strlen(text)});
}

/* Opens a line on first use, so that one with nothing to say is left out. */
static void add_separator(Page *page, guint blocks_before, const char *separator)
{
    if (page->blocks->len == blocks_before)
        page_block(page, BLOCK_TEXT, false);
    else
        page_add(page, STYLE_PLAIN, separator, -1);
}

const char *dossier_position(const Voice *voice)
{
    if (voice->kind != VOICE_EDITOR)
        return voice->position;
    return strcmp(voice->position, "review") == 0    ? "sends to review"
           : strcmp(voice->position, "decline") == 0 ? "declines"
                                                     : voice->position;
}

/* Neighbours that agree share their position, so that the line fits 80 columns. */
static void add_panel(const Dossier *dossier, Page *page)
{
    const Review *review = dossier->review;
    const guint before = page->blocks->len;
    const char *separator = "  ";
    for (int i = 0; i < (int)review->voices->len; i++) {
        const Voice *voice = review_voice(review, i);
        if (!*voice->position || voice_is_signed(dossier, i))
            continue;
        const bool next_agrees = i + 1 < (int)review->voices->len &&
                                 !voice_is_signed(dossier, i + 1) &&
                                 strcmp(voice[1].position, voice->position) == 0;
        add_separator(page, before, separator);
        page_addf(page, STYLE_LABEL, "%s%s", voice->name, next_agrees ? "," : " ");
        if (!next_agrees)
            dossier_add_label(page, dossier_position(voice));
        separator = next_agrees ? " " : "  ";
    }
}

static void add_disputes(const Facts *facts, Page *page)
{
    const unsigned disputes = facts_disputes(facts);
    if (!disputes)
        return;
    page_block(page, BLOCK_TEXT, false)->hang = 2;
    page_add(page, STYLE_BAD, "Disputed:", -1);
    if (disputes & DISPUTE_SKEPTIC_VERDICT)
        page_addf(page, STYLE_PLAIN, " the skeptic says %s", facts->skeptic);
    else if (disputes & DISPUTE_SKEPTIC_DISAGREES)
        page_add(page, STYLE_PLAIN, " the skeptic disagrees with the reader", -1);
    if (disputes & DISPUTE_REFEREE) {
        g_autofree char *words = g_strdelimit(g_strdup(facts->recommendation), "_", ' ');
        page_addf(page, STYLE_PLAIN, "%s the referee recommends %s",
                  disputes == DISPUTE_REFEREE ? "" : " and", words);
    }
    page_add(page, STYLE_PLAIN, ".", -1);
}

static void add_outcome(const Dossier *dossier, Page *page)
{
    const Facts *facts = &dossier->review->facts;
    const guint before = page->blocks->len;
    if (*facts->decision) {
        g_autofree char *word = g_strndup(facts->decision, strcspn(facts->decision, " :(-"));
        add_separator(page, before, "");
        page_add(page, STYLE_LABEL, "Decision ", -1);
        page_add(page, theme_style_of_label(word), facts->decision, -1);
    }
    double sum = 0;
    int rated = 0;
    for (guint i = 0; i < dossier->reviewers; i++) {
        const double rating = ((const Review *)dossier->parts->pdata[i])->facts.rating;
        sum += isnan(rating) ? 0 : rating;
        rated += !isnan(rating);
    }
    if (rated > 1) {
        add_separator(page, before, "  ");
        page_add(page, STYLE_LABEL, "Mean rating ", -1);
        page_addf(page, STYLE_PLAIN, "%.3g", sum / rated);
    }
    if (*facts->venue) {
        add_separator(page, before, "  ");
        page_add(page, STYLE_LABEL, facts->venue, -1);
    }
}

static bool is_reviewer(const Dossier *dossier, int voice)
{
    return voice_is_signed(dossier, voice) &&
           dossier_part_of(dossier, voice)->facts.item_kind == ITEM_REVIEW;
}

static void add_reviewers(const Dossier *dossier, Page *page)
{
    const Review *review = dossier->review;
    int widest = 0;
    for (int i = 0; i < (int)review->voices->len; i++) {
        if (is_reviewer(dossier, i))
            widest = MAX(widest, glyph_width(dossier_voice_name(dossier, i), -1));
    }
    for (int i = 0; i < (int)review->voices->len; i++) {
        const Voice *voice = review_voice(review, i);
        if (!is_reviewer(dossier, i))
            continue;
        page_block(page, BLOCK_TEXT, false)->clipped = true;
        page_add(page, STYLE_LABEL, dossier_voice_name(dossier, i), -1);
        page_pad(page, MIN(widest, WIDEST_NAME) + 2);
        const size_t start = page->text->len;
        voice_add_rating(voice, page);
        if (page->text->len == start)
            page_addf(page, STYLE_PLAIN, "%d major and %d minor comments",
                      dossier_count_comments(dossier, i, true),
                      dossier_count_comments(dossier, i, false));
        g_autofree char *confidence = g_ascii_strdown(voice->confidence, -1);
        if (*confidence)
            page_addf(page, STYLE_LABEL, " · %s confidence", confidence);
    }
}

void card_add_head(const Dossier *dossier, Page *page)
{
    add_title(dossier, page);
    add_panel(dossier, page);
    add_disputes(&dossier->review->facts, page);
    add_outcome(dossier, page);
    add_reviewers(dossier, page);
    changes_append_brief(dossier, page);
    annotations_add_marks(dossier->sheet, page);
    dossier_add_role(dossier, page, ROLE_LEAD, SHOW_PARAGRAPH);
}

static void add_gist(const Dossier *dossier, Page *page, int passage, Style style)
{
    if (passage < 0)
        return;
    RichText rich = dossier_rich_text(dossier, passage, style);
    rich.limit = GIST_BYTES;
    page_add(page, STYLE_PLAIN, " ", -1);
    page_add_rich(page, &rich);
}

static void add_objection(const Dossier *dossier, Page *page, int index, bool is_first)
{
    const Comment *comment = review_comment(dossier->review, index);
    page_block(page, BLOCK_TEXT, is_first)->clipped = true;
    const size_t start = page->text->len;
    if (dossier->reviewers > 1)
        page_addf(page, STYLE_LINK, "%s #%d", dossier_voice_name(dossier, comment->voice),
                  comment->number);
    else
        page_addf(page, STYLE_LINK, "Major %d", comment->number);
    page_link(page, start, LINK_COMMENT, index, nullptr);
    /* A machine's label names a place, and says nothing of the objection. */
    if (voice_is_signed(dossier, comment->voice) || comment->body < 0)
        add_gist(dossier, page, comment->locator, STYLE_STRONG);
    add_gist(dossier, page, comment->body, STYLE_PLAIN);
}

/* Every reviewer's first objection comes before anyone's second. */
void card_add_objections(const Dossier *dossier, Page *page)
{
    const Review *review = dossier->review;
    const guint total = (guint)dossier_count_comments(dossier, -1, true);
    const guint wanted = MIN(total, OBJECTIONS_LISTED);
    guint listed = 0;
    for (int number = 1; listed < wanted; number++) {
        for (int i = 0; i < (int)review->comments->len && listed < wanted; i++) {
            if (review_comment(review, i)->major && review_comment(review, i)->number == number)
                add_objection(dossier, page, i, listed++ == 0);
        }
    }
    if (listed < total) {
        page_block(page, BLOCK_TEXT, false);
        page_addf(page, STYLE_LABEL, "%u more are on %s.", total - listed, tab_name(TAB_COMMENTS));
    }
}
