/* PeerRead and the data sets that copy it: a paper with its reviews. The list also has questions,
 * replies and the decision, and in old files it repeats reviews and flags one copy as the
 * meta-review. */
#include "form.h"
#include "record/report/scale.h"
#include "refdesk/base/arxiv_id.h"
#include "refdesk/record/record.h"

#include <math.h>

/* An entry is compared with this many others, which keeps the cost linear. */
constexpr int SIBLING_REACH = 128;
constexpr size_t SHORTEST_FORUM_ID = 8;

extern const Dialect peerread_dialect, openreview_dialect;

static const FieldRule fields[] = {
    {"/title", FIELD_TITLE},        {"authors", FIELD_AUTHOR},    {"keywords", FIELD_KEYWORD},
    {"/conference", FIELD_VENUE},   {"/venue", FIELD_VENUE},      {"/decision", FIELD_DECISION},
    {"OTHER_KEYS", FIELD_REVIEWER}, {"reviewer", FIELD_REVIEWER}, {},
};

static Form form_of(const RecordItem *item)
{
    static const char *const of_entry[] = {"IS_META_REVIEW", "is_meta_review", "IS_ANNOTATED",
                                           "OTHER_KEYS",     "DATE",           "reviewer",
                                           nullptr};
    static const char *const of_paper[] = {"title",           "authors",  "keywords", "conference",
                                           "venue",           "id",       "paper_id", "forum",
                                           "accepted",        "decision", "reviews",  "histories",
                                           RECORD_EXPORT_KEY, nullptr};
    return (Form){&peerread_dialect, item->node, "comments",
                  item->node == item->top ? of_paper : of_entry};
}

static bool is_flagged(const TapeNode *entry)
{
    const TapeNode *flag = tape_member(entry, "IS_META_REVIEW");
    flag = flag ? flag : tape_member(entry, "is_meta_review");
    return tape_is(flag, TAPE_BOOLEAN) && *flag->bytes == 't';
}

static bool is_rated(const TapeNode *entry)
{
    const TapeNode *rating = tape_member(entry, "RECOMMENDATION");
    return rating && rating->kind != TAPE_NULL;
}

static bool is_decision(const TapeNode *entry)
{
    g_autofree char *title = tape_text(tape_member(entry, "TITLE"));
    return g_str_has_suffix(title, "ecision");
}

static ItemKind kind_of(const TapeNode *list, const TapeNode *entry)
{
    const TapeNode *text = tape_member(entry, "comments");
    const bool is_empty = text && text->length <= strlen("null");
    bool others_rate = false;
    int reach = SIBLING_REACH;
    for (const TapeNode *each = tape_first(list); each && reach--; each = tape_next(list, each)) {
        const TapeNode *other = tape_member(each, "comments");
        const bool is_twin = each != entry && text && other && other->length == text->length &&
                             memcmp(other->bytes, text->bytes, text->length) == 0;
        if (is_twin && !is_empty &&
            (is_flagged(each) == is_flagged(entry) ? each < entry : is_flagged(entry)))
            return ITEM_NOTHING;
        others_rate |= is_rated(each) && !is_flagged(each);
    }
    if (is_empty && !is_rated(entry))
        return ITEM_NOTHING;
    return is_decision(entry)                ? ITEM_DECISION
           : is_flagged(entry)               ? ITEM_META_REVIEW
           : others_rate && !is_rated(entry) ? ITEM_RESPONSE
                                             : ITEM_REVIEW;
}

static void read_decision(Facts *facts, const TapeNode *paper)
{
    const TapeNode *list = tape_member(paper, "reviews");
    int reach = SIBLING_REACH;
    for (const TapeNode *each = tape_first(list); each && reach--; each = tape_next(list, each)) {
        if (!is_flagged(each) && !is_decision(each))
            continue;
        g_autofree char *said = tape_text(tape_member(each, "RECOMMENDATION"));
        if (isnan(scale_number(said)) && facts_set(facts, FIELD_DECISION, said, -1))
            return;
    }
    const TapeNode *accepted = tape_member(paper, "accepted");
    if (tape_is(accepted, TAPE_BOOLEAN))
        facts->decision = *accepted->bytes == 't' ? "Accept" : "Reject";
}

/* Each conference numbers its papers from 1, but arXiv's and OpenReview's ids are unique. */
static void read_key(Facts *facts, const TapeNode *paper)
{
    const TapeNode *node = tape_member(paper, "forum");
    node = node ? node : tape_member(paper, "id");
    g_autofree char *id = tape_text(node ? node : tape_member(paper, "paper_id"));
    ArxivId arxiv;
    if (arxiv_id_parse(id, &arxiv)) {
        facts_set(facts, FIELD_ARXIV_ID, id, -1);
    } else if (strlen(id) >= SHORTEST_FORUM_ID && strpbrk(id, G_CSET_A_2_Z)) {
        facts_set(facts, FIELD_PAPER, id, -1);
    } else {
        g_autofree char *first = tape_text(tape_at(paper, "reviews.*.*"));
        form_name_paper(facts, id, *facts->title ? facts->title : first);
    }
}

static void derive(Facts *facts, const RecordItem *item)
{
    facts->item_kind = item->node == item->top
                           ? ITEM_SUBMISSION
                           : kind_of(tape_member(item->top, "reviews"), item->node);
    read_key(facts, item->top);
    g_autofree char *number = g_strdup_printf("%d", item->number);
    form_name_item(facts, number);
    if (!*facts->decision)
        read_decision(facts, item->top);
    /* Some files write their dates in words, which is no fault to complain of. */
    const Form form = form_of(item);
    form_read_field(facts, &form, "DATE", FIELD_CREATED);
    if (facts->item_kind != ITEM_REVIEW)
        return;
    g_autofree char *name = g_strconcat("Reviewer ", number, nullptr);
    const char *anonymous = strstr(facts->reviewer, "AnonReviewer");
    facts_set(facts, FIELD_REVIEWER, anonymous ? anonymous : *facts->reviewer ? "" : name, -1);
    form_read_scores(facts, &form);
    form_count(facts, &form);
}

static void compose(Composer *composer, const RecordItem *item)
{
    const Form form = form_of(item);
    form_compose(composer, &form, (Voice){.name = compose_review(composer)->facts.reviewer});
}

/* Some sets keep OpenReview's boxes, with their readers. */
static bool restricts(const TapeNode *holder, const TapeNode *member)
{
    return openreview_dialect.restricts(holder, member);
}

const Dialect peerread_dialect = {
    .name = "peerread",
    .signs = (const char *const[]){"reviews.*.comments", "reviews.*.RECOMMENDATION",
                                   "reviews.*.weaknesses", "reviews.*.rating reviews.*.confidence",
                                   nullptr},
    .items = (const char *const[]){"", "reviews.*", nullptr},
    .packed = (const char *const[]){"reviews", nullptr},
    .box = "value",
    .fields = fields,
    .markdown = true,
    .derive = derive,
    .compose = compose,
    .restricts = restricts,
};
