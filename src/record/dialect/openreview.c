/* OpenReview's notes, from either version of its API. The second puts each member of `content` in
 * a box, which may have readers of its own. */
#include "form.h"
#include "record/report/topic.h"

extern const Dialect openreview_dialect;

static const FieldRule fields[] = {
    {"id", FIELD_ID},          {"forum", FIELD_PAPER},  {"cdate", FIELD_CREATED},
    {"tcdate", FIELD_CREATED}, {"domain", FIELD_VENUE}, {},
};

static bool mentions(const TapeNode *node, const char *word)
{
    return node && memmem(node->bytes, node->length, word, strlen(word));
}

static bool leaves_out_authors(const TapeNode *object)
{
    const TapeNode *readers = tape_member(object, "readers");
    return tape_first(readers) && !mentions(readers, "\"everyone\"") &&
           !mentions(readers, "\"Everyone\"") && !mentions(readers, "\"~\"") &&
           (!mentions(readers, "/Authors\"") ||
            mentions(tape_member(object, "nonreaders"), "/Authors\""));
}

static const TapeNode *invitations_of(const TapeNode *note)
{
    const TapeNode *list = tape_member(note, "invitations");
    return tape_first(list) ? list : tape_member(note, "invitation");
}

/* The first invitation made the note, and any others edited it. */
static char *first_text(const TapeNode *list)
{
    return tape_text(tape_is(list, TAPE_ARRAY) ? tape_first(list) : list);
}

static const char *last_step(const char *id)
{
    const char *slash = strrchr(id, '/');
    return slash ? slash + 1 : id;
}

static bool restricts(const TapeNode *holder, const TapeNode *member)
{
    if (tape_has_key(member, "content")) {
        const TapeNode *invitations = invitations_of(holder);
        return leaves_out_authors(holder) || mentions(invitations, "Confidential") ||
               mentions(invitations, "confidential");
    }
    if (member->kind == TAPE_OBJECT && tape_member(member, "value") && leaves_out_authors(member))
        return true;
    return member->key_length > strlen("invitations") &&
           (member->kind == TAPE_STRING || tape_member(member, "value")) &&
           topic_of_field(topic_name_wording(member->key, member->key_length)) ==
               TOPIC_CONFIDENTIAL;
}

static Form form_of(const TapeNode *note, ItemKind kind)
{
    static const char *const of_submission[] = {"title",     "authors",  "authorids",
                                                "paperhash", "pdf",      "_bibtex",
                                                "venueid",   "keywords", "supplementary_material",
                                                nullptr};
    const TapeNode *content = tape_member(note, "content");
    return (Form){.dialect = &openreview_dialect,
                  .members = content && !restricts(note, content) ? content : nullptr,
                  .body = kind == ITEM_RESPONSE ? "comment" : nullptr,
                  .skipped = kind == ITEM_SUBMISSION ? of_submission : nullptr};
}

/* ITEM_NOTHING where the name does not tell. */
static ItemKind kind_of_invitation(const char *invitation)
{
    static const struct {
        const char *part;
        ItemKind kind;
    } names[] = {
        {"submission", ITEM_SUBMISSION}, {"comment", ITEM_RESPONSE},    {"rebuttal", ITEM_RESPONSE},
        {"response", ITEM_RESPONSE},     {"ethics", ITEM_RESPONSE},     {"rating", ITEM_RESPONSE},
        {"acknowledg", ITEM_RESPONSE},   {"question", ITEM_RESPONSE},   {"meta", ITEM_META_REVIEW},
        {"decision", ITEM_DECISION},     {"acceptance", ITEM_DECISION}, {"review", ITEM_REVIEW},
    };
    g_autofree char *name = g_ascii_strdown(last_step(invitation), -1);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (strstr(name, names[i].part))
            return names[i].kind;
    }
    return *name && strcmp(name, "edit") != 0 ? ITEM_RESPONSE : ITEM_NOTHING;
}

/* Some dumps keep little more than the content. */
static ItemKind kind_of_content(const TapeNode *content)
{
    static const struct {
        const char *key;
        ItemKind kind;
    } keys[] = {
        {"abstract", ITEM_SUBMISSION},    {"decision", ITEM_DECISION},
        {"metareview", ITEM_META_REVIEW}, {"comment", ITEM_RESPONSE},
        {"rebuttal", ITEM_RESPONSE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (tape_member(content, keys[i].key))
            return keys[i].kind;
    }
    return ITEM_REVIEW;
}

static ItemKind kind_of(const Facts *facts, const TapeNode *note, const char *invitation)
{
    const TapeNode *content = tape_member(note, "content");
    if (!tape_is(content, TAPE_OBJECT) || tape_number(tape_member(note, "ddate")) > 0)
        return ITEM_NOTHING;
    if (*facts->id && strcmp(facts->id, facts->paper) == 0)
        return ITEM_SUBMISSION;
    const ItemKind kind = kind_of_invitation(invitation);
    /* A note of another name that replies, such as Desk_Rejected_Submission, is not the paper. */
    if (kind == ITEM_SUBMISSION && *facts->id && *facts->paper)
        return ITEM_RESPONSE;
    return kind == ITEM_NOTHING ? kind_of_content(content) : kind;
}

/* "Reviewer YbMr", "Authors", or "Ada Lovelace" for the profile ~Ada_Lovelace1. */
static char *name_of_signer(const TapeNode *note)
{
    g_autofree char *signature = first_text(tape_member(note, "signatures"));
    const char *name = last_step(signature);
    size_t length = strlen(name);
    while (*name == '~' && g_ascii_isdigit(name[length - 1]))
        length--;
    return g_strdelimit(g_strndup(name + (*name == '~'), length - (*name == '~')), "_", ' ');
}

static void read_venue(Facts *facts, const char *invitation)
{
    static const char *const ends[] = {"/-/", "/Paper", "/Submission"};
    size_t length = strlen(invitation);
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        const char *end = g_strstr_len(invitation, (gssize)length, ends[i]);
        length = end ? (size_t)(end - invitation) : length;
    }
    if (invitation[length])
        facts_set(facts, FIELD_VENUE, invitation, (gssize)length);
}

static void derive(Facts *facts, const RecordItem *item)
{
    g_autofree char *invitation = first_text(invitations_of(item->node));
    facts->item_kind = kind_of(facts, item->node, invitation);
    if (!*facts->venue)
        read_venue(facts, invitation);
    if (!*facts->paper && facts->item_kind != ITEM_SUBMISSION) {
        g_autofree char *answered = tape_text(tape_member(item->node, "replyto"));
        facts_set(facts, FIELD_PAPER, answered, -1);
    }
    const Form form = form_of(item->node, ITEM_NOTHING);
    if (facts->item_kind == ITEM_SUBMISSION) {
        form_read_field(facts, &form, "title", FIELD_TITLE);
        form_read_field(facts, &form, "authors", FIELD_AUTHOR);
        form_read_field(facts, &form, "keywords", FIELD_KEYWORD);
    } else if (facts->item_kind == ITEM_DECISION) {
        form_read_decision(facts, &form);
    } else if (facts->item_kind == ITEM_REVIEW) {
        g_autofree char *name = name_of_signer(item->node);
        facts_set(facts, FIELD_REVIEWER, name, -1);
        form_read_scores(facts, &form);
        form_count(facts, &form);
    }
}

static void compose(Composer *composer, const RecordItem *item)
{
    const Facts *facts = &compose_review(composer)->facts;
    const TapeNode *content = tape_member(item->node, "content");
    const Form form = form_of(item->node, facts->item_kind);
    g_autofree char *name = name_of_signer(item->node);
    const size_t outside = compose_enter(composer, content);
    form_compose(
        composer, &form,
        (Voice){.name = name,
                .replyto = compose_keep_scalar(composer, tape_member(item->node, "replyto")),
                .confidential = content && !form.members});
    compose_leave(composer, outside);
}

const Dialect openreview_dialect = {
    .name = "openreview",
    .signs = (const char *const[]){"forum content.*", "invitation content.*",
                                   "invitations content.*", "forum signatures content", nullptr},
    .nests = true,
    .packed = (const char *const[]){"content", "details", "signatures", "readers", "nonreaders",
                                    "invitations", nullptr},
    .box = "value",
    .outer_titles = (const char *const[]){"title", "paper_title", nullptr},
    .fields = fields,
    .markdown = true,
    .derive = derive,
    .compose = compose,
    .restricts = restricts,
};
