/* OpenAIReview: a paper's own paragraphs, and a review by each method that was run on them. */
#include "form.h"
#include "record/report/topic.h"

static const FieldRule fields[] = {
    {"/title", FIELD_TITLE},
    {"model", FIELD_MODEL},
    {"label", FIELD_REVIEWER},
    {},
};

static bool calls_it_minor(const TapeNode *words)
{
    g_autofree char *text = tape_text(words);
    return topic_senses(text, strcspn(text, " :,")) & SENSE_MINOR;
}

static bool is_major(const TapeNode *comment)
{
    const TapeNode *severity = tape_member(comment, "severity");
    return !calls_it_minor(tape_is(severity, TAPE_STRING) ? severity
                                                          : tape_member(comment, "title"));
}

static void derive(Facts *facts, const RecordItem *item)
{
    g_autofree char *slug = tape_text(tape_member(item->top, "slug"));
    g_autofree char *opening = tape_text(tape_at(item->top, "paragraphs.*.text"));
    g_autofree char *words = g_strconcat(facts->title, opening, nullptr);
    g_autofree char *method = tape_key(item->node);
    form_name_paper(facts, slug, words);
    form_name_item(facts, method);
    if (!*facts->reviewer)
        facts_set(facts, FIELD_REVIEWER, method, -1);
    const TapeNode *list = tape_member(item->node, "comments");
    facts->majors = facts->minors = 0;
    for (const TapeNode *each = tape_first(list); each; each = tape_next(list, each))
        ++*(is_major(each) ? &facts->majors : &facts->minors);
}

static void compose(Composer *composer, const RecordItem *item)
{
    Review *review = compose_review(composer);
    compose_voice(composer, &(Voice){.kind = VOICE_REFEREE,
                                     .name = review->facts.reviewer,
                                     .heading = "Review",
                                     .author = review->facts.model,
                                     .id = review->facts.id});
    g_autoptr(GString) paper = g_string_new(nullptr);
    const TapeNode *list = tape_member(item->top, "paragraphs");
    for (const TapeNode *each = tape_first(list); each; each = tape_next(list, each)) {
        const TapeNode *text = each->kind == TAPE_STRING ? each : tape_member(each, "text");
        if (text && !text->withheld && tape_append_scalar(paper, text))
            g_string_append(paper, "\n\n");
    }
    if (paper->len)
        review->paper_text = compose_keep(composer, paper->str, (gssize)paper->len);
}

static void read_comment(Composer *composer, const TapeNode *comment)
{
    static const MemberRule members[] = {
        {"title", .role = ROLE_LOCATOR},          {"quote", .role = ROLE_QUOTE},
        {"explanation", .role = ROLE_COMMENT},    {.key = "id", MEMBER_KNOWN},
        {.key = "severity", MEMBER_KNOWN},        {.key = "comment_type", MEMBER_KNOWN},
        {.key = "paragraph_index", MEMBER_KNOWN}, {},
    };
    compose_comment_begin(composer, is_major(comment));
    compose_members(composer, comment, members);
    compose_scalar(composer, comment, ROLE_COMMENT, nullptr);
    compose_comment_end(composer);
}

static void read_comments(Composer *composer, const TapeNode *list)
{
    compose_each(composer, list, read_comment);
}

static const MemberRule members[] = {
    {"overall_feedback", .role = ROLE_REFEREE_SUMMARY, .name = "Overall feedback"},
    {"comments", .read = read_comments},
    {.key = "label", MEMBER_KNOWN},
    {},
};

const Dialect openaireview_dialect = {
    .name = "openaireview",
    .signs = (const char *const[]){"methods.*.comments", nullptr},
    .items = (const char *const[]){"methods.*", nullptr},
    .fields = fields,
    .members = members,
    .markdown = true,
    .holds_paper = true,
    .derive = derive,
    .compose = compose,
};
