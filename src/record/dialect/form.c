#include "form.h"

#include "form_member.h"
#include "record/report/gist.h"
#include "record/report/scale.h"
#include "refdesk/base/hash.h"

#include <inttypes.h>

static const char *label_of(const FormMember *each, char label[static FORM_LABEL_SIZE])
{
    return each->member && form_label(each, label) ? label : "";
}

void form_read_scores(Facts *facts, const Form *form)
{
    const FormScores scores = form_scores(form);
    char label[FORM_LABEL_SIZE];
    facts->rating = scale_rating(label_of(&scores.rating, label));
    const char *verdict =
        scores.verdict ? scores.verdict : scale_verdict_at_venue(facts->venue, facts->rating);
    const char *confidence = scale_confidence(label_of(&scores.confidence, label));
    facts->verdict = verdict ? verdict : "";
    facts->confidence = confidence ? confidence : "";
}

void form_read_field(Facts *facts, const Form *form, const char *key, Field field)
{
    const Form whole = {.dialect = form->dialect, .members = form->members};
    for (FormMember each = {}; form_next(&whole, &each);) {
        if (!tape_has_key(each.member, key) || !form_is_open(form, &each))
            continue;
        for (const TapeNode *node = each.value; node < each.value + each.value->span; node++) {
            g_autofree char *text = tape_text(node);
            facts_set(facts, field, text, -1);
        }
    }
}

void form_read_decision(Facts *facts, const Form *form)
{
    const bool is_decision = facts->item_kind == ITEM_DECISION;
    for (FormMember each = {}; form_next(form, &each);) {
        char label[FORM_LABEL_SIZE];
        if (each.topic == TOPIC_RATING &&
            (each.senses & SENSE_DECISION || (is_decision && !*facts->decision)) &&
            form_is_open(form, &each) && form_label(&each, label))
            facts_set(facts, FIELD_DECISION, label, -1);
    }
}

static void set_summary(Facts *facts, const char *text)
{
    g_autofree char *gist = gist_of(text);
    facts_set(facts, FIELD_SUMMARY, gist, -1);
}

static void count_parts(Facts *facts, const Prose *prose)
{
    for (guint i = 0; i < prose->parts->len; i++) {
        const ProsePart *part = &g_array_index(prose->parts, ProsePart, i);
        facts->majors += part->kind == PROSE_MAJOR;
        facts->minors += part->kind == PROSE_MINOR;
        if (*facts->summary || part->kind != PROSE_TEXT ||
            (part->topic != TOPIC_SUMMARY && (i > 0 || part->topic != TOPIC_NONE)))
            continue;
        g_autoptr(GString) text = g_string_new(nullptr);
        prose_append_body(text, prose, part);
        if (text->len >= GIST_LEAST || part->topic != TOPIC_NONE)
            set_summary(facts, text->str);
    }
}

void form_count(Facts *facts, const Form *form)
{
    /* A comment takes two bytes at least, so a short form cannot pass the limit on them. */
    facts->lacks_prose =
        facts->is_hurried && form->members && form->members->length <= 2 * REVIEW_COMMENT_LIMIT;
    if (facts->lacks_prose)
        return;
    const bool lists_weaknesses = form_lists_weaknesses(form);
    g_autoptr(GString) text = g_string_sized_new(4096);
    g_auto(Prose) prose = {};
    facts->majors = facts->minors = 0;
    for (FormMember each = {}; form_next(form, &each);) {
        char label[FORM_LABEL_SIZE];
        const bool has_comments =
            each.is_body || each.topic >= TOPIC_MIXED || each.topic == TOPIC_RATING;
        if (!(has_comments || (each.topic == TOPIC_SUMMARY && !*facts->summary)) ||
            !form_is_text(&each) || form_label(&each, label) || !form_is_open(form, &each))
            continue;
        if (has_comments) {
            form_split(&each, lists_weaknesses, text, &prose);
            count_parts(facts, &prose);
        } else if (tape_append_scalar(g_string_truncate(text, 0), each.value)) {
            set_summary(facts, text->str);
        }
    }
}

/* "summary_of_the_paper" and "SUMMARY OF THE PAPER" are "Summary of the paper". */
static char *heading_of(const char *name, size_t length)
{
    char *heading =
        g_strdelimit(text_line(name, (gssize)MIN(length, 2 * TOPIC_LENGTH_LIMIT)), "_", ' ');
    const bool shouts = !strpbrk(heading, "abcdefghijklmnopqrstuvwxyz") && !strchr(heading, ';');
    for (char *at = heading; *at; at++)
        *at = at == heading ? g_ascii_toupper(*at) : shouts ? g_ascii_tolower(*at) : *at;
    return heading;
}

static void compose_comment(Composer *composer, const Prose *prose, const ProsePart *part,
                            const char *heading)
{
    const GArray *comments = compose_review(composer)->comments;
    const guint count = comments->len;
    g_autoptr(GString) text = g_string_new(nullptr);
    compose_comment_begin(composer, part->kind == PROSE_MAJOR);
    compose_passage(composer, ROLE_LOCATOR, nullptr, prose->text + part->title.start,
                    (gssize)(part->title.end - part->title.start));
    prose_append_quotation(text, prose, part);
    compose_passage(composer, ROLE_QUOTE, nullptr, text->str, (gssize)text->len);
    prose_append_body(g_string_truncate(text, 0), prose, part);
    compose_passage(composer, ROLE_COMMENT, heading, text->str, (gssize)text->len);
    compose_comment_end(composer);
    if (comments->len > count && part->marker.end > part->marker.start)
        g_array_index(comments, Comment, count).marker =
            compose_keep(composer, prose->text + part->marker.start,
                         (gssize)(part->marker.end - part->marker.start));
}

static Role role_of(ItemKind kind, bool is_summary)
{
    return kind == ITEM_REVIEW       ? is_summary ? ROLE_REFEREE_SUMMARY : ROLE_SECTION
           : kind == ITEM_SUBMISSION ? ROLE_ABSTRACT
           : kind == ITEM_RESPONSE   ? ROLE_RESPONSE
                                     : ROLE_META_REVIEW;
}

static void compose_parts(Composer *composer, const FormMember *each, const Prose *prose,
                          const char *name)
{
    const ItemKind kind = compose_review(composer)->facts.item_kind;
    g_autoptr(GString) text = g_string_new(nullptr);
    for (guint i = 0; i < prose->parts->len; i++) {
        const ProsePart *part = &g_array_index(prose->parts, ProsePart, i);
        g_autofree char *own =
            heading_of(prose->text + part->heading.start, part->heading.end - part->heading.start);
        const char *heading = *own ? own : each->is_body ? nullptr : name;
        if (part->kind == PROSE_MAJOR || part->kind == PROSE_MINOR) {
            compose_comment(composer, prose, part, heading);
            continue;
        }
        prose_append_body(g_string_truncate(text, 0), prose, part);
        compose_passage(composer,
                        role_of(kind, each->topic == TOPIC_SUMMARY || part->topic == TOPIC_SUMMARY),
                        heading, text->str, (gssize)text->len);
    }
}

/* What the item's kind and the signer's name say of a voice. */
static void introduce(Voice *voice, const Facts *facts)
{
    static const Voice usual[] = {
        [ITEM_REVIEW] = {VOICE_REFEREE, "Reviewer", .heading = "Review"},
        [ITEM_SUBMISSION] = {VOICE_AUTHORS, "Authors", .heading = "Submission"},
        [ITEM_RESPONSE] = {VOICE_AUTHORS, "Authors", .heading = "Response"},
        [ITEM_META_REVIEW] = {VOICE_CHAIR, "", .heading = "Meta-review"},
        [ITEM_DECISION] = {VOICE_CHAIR, "", .heading = "Decision"},
        [ITEM_NOTHING] = {},
    };
    const Voice *known = &usual[facts->item_kind];
    voice->name = *voice->name ? voice->name : known->name;
    voice->heading = voice->heading ? voice->heading : known->heading;
    voice->kind = known->kind;
    if (facts->item_kind == ITEM_RESPONSE && !g_str_has_prefix(voice->name, "Author")) {
        voice->heading = "Comment";
        voice->kind = strstr(voice->name, "Reviewer") ? VOICE_REFEREE
                      : strstr(voice->name, "Chair")  ? VOICE_CHAIR
                                                      : VOICE_PUBLIC;
    }
    voice->id = facts->id;
    voice->position = facts->verdict;
    voice->confidence = facts->confidence;
    voice->created = facts->created == FACTS_NO_TIME ? 0 : facts->created;
}

/* A title in the writer's own words opens the text. Returns its member, or nullptr. */
static const TapeNode *compose_title(Composer *composer, const Form *form, Role role)
{
    for (FormMember each = {}; form_next(form, &each);) {
        char label[FORM_LABEL_SIZE];
        if ((!tape_has_key(each.member, "title") && !tape_has_key(each.member, "TITLE")) ||
            !form_is_open(form, &each) || !form_label(&each, label))
            continue;
        g_autofree char *strong = g_strconcat("**", label, "**", nullptr);
        if (topic_wording(label, strlen(label)).unknown || strpbrk(label, G_CSET_DIGITS))
            compose_passage(composer, role, nullptr, strchr(label, '*') ? label : strong, -1);
        return each.member;
    }
    return nullptr;
}

void form_compose(Composer *composer, const Form *form, Voice voice)
{
    const Facts *facts = &compose_review(composer)->facts;
    const bool is_review = facts->item_kind == ITEM_REVIEW;
    const FormScores scores = is_review ? form_scores(form) : (FormScores){};
    const bool lists_weaknesses = form_lists_weaknesses(form);
    const FormMember *shown = scores.rating.member ? &scores.rating : &scores.choice;
    char label[FORM_LABEL_SIZE];
    introduce(&voice, facts);
    voice.rating = label_of(shown, label);
    compose_voice(composer, &voice);
    if (facts->item_kind == ITEM_SUBMISSION) {
        compose_passage(composer, ROLE_SUMMARY, nullptr, facts->title, -1);
        for (guint i = 0; i < facts->keywords->len; i++)
            compose_passage(composer, ROLE_KEYWORD, nullptr, facts->keywords->pdata[i], -1);
    }

    const TapeNode *title = compose_title(composer, form, role_of(facts->item_kind, false));
    g_autoptr(GString) text = g_string_sized_new(4096);
    g_auto(Prose) prose = {};
    for (FormMember each = {}; form_next(form, &each);) {
        if (each.member == shown->member || each.member == title || !form_is_open(form, &each))
            continue;
        g_autofree char *key = tape_key(each.member);
        g_autofree char *name = heading_of(key, strlen(key));
        const size_t outside = compose_enter(composer, each.member);
        if (form_label(&each, label)) {
            compose_answer(composer, name, label);
        } else if (form_is_text(&each)) {
            /* Only a review has comments. */
            const FormMember plain = {.value = each.value, .topic = TOPIC_REMARKS};
            form_split(is_review ? &each : &plain, lists_weaknesses, text, &prose);
            compose_parts(composer, &each, &prose, name);
        } else {
            compose_value(composer, each.value, role_of(facts->item_kind, false), name);
        }
        compose_leave(composer, outside);
    }
}

void form_name_paper(Facts *facts, const char *name, const char *words)
{
    g_autofree char *key =
        g_strdup_printf("%s-%08" PRIx64, *name ? name : facts->format, hash_text(words) >> 32);
    facts_set(facts, FIELD_PAPER, key, -1);
}

void form_name_item(Facts *facts, const char *name)
{
    g_autofree char *id =
        g_strconcat(*facts->arxiv_id ? facts->arxiv_id : facts->paper, "-", name, nullptr);
    facts_set(facts, FIELD_ID, id, -1);
}
