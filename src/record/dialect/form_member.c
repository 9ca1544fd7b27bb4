#include "form_member.h"

#include "record/report/scale.h"

#include <math.h>

constexpr size_t FEW_WORDS = 48;
constexpr double HIGHEST_SCORE = 10;

static bool is_skipped(const Form *form, const TapeNode *member)
{
    for (const char *const *key = form->skipped; key && *key; key++) {
        if (tape_has_key(member, *key))
            return true;
    }
    return false;
}

static const TapeNode *value_of(const Form *form, const TapeNode *member)
{
    if (!form->dialect->box || member->kind != TAPE_OBJECT)
        return member;
    const TapeNode *value = tape_member(member, form->dialect->box);
    return value || tape_member(member, "readers") ? value : member;
}

bool form_next(const Form *form, FormMember *each)
{
    if (!tape_is(form->members, TAPE_OBJECT))
        return false;
    for (const TapeNode *member = each->member ? tape_next(form->members, each->member)
                                               : tape_first(form->members);
         member; member = tape_next(form->members, member)) {
        const TapeNode *value = value_of(form, member);
        if (!value || value->kind == TAPE_NULL || is_skipped(form, member))
            continue;
        const Wording wording = topic_name_wording(member->key, member->key_length);
        const bool is_body = form->body && tape_has_key(member, form->body);
        *each =
            (FormMember){member,         value,   is_body ? TOPIC_NONE : topic_of_field(wording),
                         wording.senses, is_body, form->body && !is_body};
        return true;
    }
    return false;
}

bool form_is_open(const Form *form, const FormMember *each)
{
    for (const TapeNode *node = each->member; node < each->member + each->member->span; node++) {
        if (node->withheld || dialect_withholds(form->dialect, form->members, node))
            return false;
    }
    return true;
}

static bool is_prose(Topic topic)
{
    return topic >= TOPIC_MIXED || topic == TOPIC_SUMMARY || topic == TOPIC_STRENGTHS;
}

static void copy_scalar(const TapeNode *value, char label[static FORM_LABEL_SIZE])
{
    g_autoptr(GString) scratch = value->has_escapes ? g_string_new(nullptr) : nullptr;
    size_t length = 0;
    const char *text = tape_scalar(value, scratch, &length);
    if (value->kind == TAPE_BOOLEAN)
        length = strlen(text = *text == 't' ? "yes" : "no");
    if (length)
        memcpy(label, text, length);
    label[length] = '\0';
    g_strstrip(label);
}

bool form_label(const FormMember *each, char label[static FORM_LABEL_SIZE])
{
    const TapeNode *value = each->value;
    value = value->kind == TAPE_ARRAY && value->span == 2 ? value + 1 : value;
    const bool is_word = value->kind != TAPE_STRING || value->length <= strlen("\"Yes\"");
    if (each->is_body || value->kind > TAPE_STRING || value->length >= FORM_LABEL_SIZE ||
        (is_prose(each->topic) && !is_word))
        return false;
    copy_scalar(value, label);
    const char *after = label + strspn(label, "+-0123456789.");
    return !strchr(label, '\n') &&
           (is_word || each->topic == TOPIC_RATING || each->topic == TOPIC_CONFIDENCE ||
            each->is_beside_body || strlen(label) <= FEW_WORDS ||
            (fabs(scale_number(label)) <= HIGHEST_SCORE && after > label && after[-1] != '.'));
}

bool form_lists_weaknesses(const Form *form)
{
    FormMember each = {};
    while (form_next(form, &each)) {
        if (each.topic == TOPIC_MAJOR)
            return true;
    }
    return false;
}

/* The first counts, unless a later one is called final. */
static bool choose(FormMember *chosen, const FormMember *each)
{
    const bool counts = !chosen->member || each->senses & SENSE_FINAL;
    *chosen = counts ? *each : *chosen;
    return counts;
}

FormScores form_scores(const Form *form)
{
    FormScores scores = {};
    for (FormMember each = {}; form_next(form, &each);) {
        char label[FORM_LABEL_SIZE];
        if ((each.topic != TOPIC_RATING && each.topic != TOPIC_CONFIDENCE) ||
            !form_is_open(form, &each) || !form_label(&each, label))
            continue;
        if (each.topic == TOPIC_CONFIDENCE) {
            choose(&scores.confidence, &each);
            continue;
        }
        if (!isnan(scale_rating(label)))
            choose(&scores.rating, &each);
        const char *verdict = scale_verdict_of_words(label);
        if (verdict && choose(&scores.choice, &each))
            scores.verdict = verdict;
    }
    /* A verdict of before the discussion does not stand beside a rating of after it. */
    if (scores.rating.senses & SENSE_FINAL && !(scores.choice.senses & SENSE_FINAL))
        scores.verdict = nullptr;
    return scores;
}

void form_split(const FormMember *each, bool lists_weaknesses, GString *text, Prose *prose)
{
    const TapeNode *list = each->value->kind == TAPE_ARRAY ? each->value : nullptr;
    tape_append_scalar(g_string_truncate(text, 0), each->value);
    for (const TapeNode *item = tape_first(list); item; item = tape_next(list, item)) {
        const size_t start = g_string_append(text, "- ")->len;
        tape_append_scalar(text, item);
        g_strdelimit(text->str + start, "\r\n", ' ');
        g_string_append_c(text, '\n');
    }
    const bool is_told = each->is_body || each->topic >= TOPIC_MIXED || each->topic == TOPIC_RATING;
    const Topic topic = each->topic == TOPIC_RATING ? TOPIC_MIXED : each->topic;
    prose_split(prose, text->str, text->len, is_told ? topic : TOPIC_REMARKS, lists_weaknesses);
}

bool form_is_text(const FormMember *each)
{
    const TapeNode *value = each->value;
    for (const TapeNode *inner = value + 1; inner < value + value->span; inner++) {
        if (inner->key || inner->kind != TAPE_STRING)
            return false;
    }
    return value->kind == TAPE_STRING || value->kind == TAPE_ARRAY;
}
