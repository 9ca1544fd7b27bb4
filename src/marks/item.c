#include "item.h"

#include "refdesk/base/error.h"

static const char *const kind_names[] = {
    [ITEM_MARK] = "mark",   [ITEM_NOTE] = "note",        [ITEM_TAG] = "tag",
    [ITEM_READ] = "read",   [ITEM_COMMENT] = "comment",  [ITEM_REPLY] = "reply",
    [ITEM_QUERY] = "query", [ITEM_KIND_COUNT] = nullptr,
};
static const char *const decision_names[] = {"none", "keep", "maybe", "drop", nullptr};
static const char *const state_names[] = {"open", "done", "disputed", nullptr};

static int find_name(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++) {
        if (names[i][0] == name[0] && g_str_equal(names[i], name))
            return i;
    }
    return -1;
}

const char *item_kind_name(ItemKind kind)
{
    return kind_names[kind];
}

bool item_kind_find(const char *name, ItemKind *kind)
{
    const int found = find_name(kind_names, name);
    *kind = (ItemKind)MAX(found, 0);
    return found >= 0;
}

const char *decision_name(Decision decision)
{
    return decision_names[decision];
}

bool decision_find(const char *name, Decision *decision)
{
    const int found = find_name(decision_names, name);
    *decision = (Decision)MAX(found, 0);
    return found >= 0;
}

const char *comment_state_name(CommentState state)
{
    return state_names[state];
}

bool comment_state_find(const char *name, CommentState *state)
{
    const int found = find_name(state_names, name);
    *state = (CommentState)MAX(found, 0);
    return found >= 0;
}

Item item_blank(const char *paper, ItemKind kind, const char *name)
{
    return (Item){.paper = paper,
                  .kind = kind,
                  .name = name,
                  .value = "",
                  .judged = {.id = "", .verdict = "", .confidence = ""}};
}

Item item_from_edit(const MarkEdit *edit)
{
    Item item = item_blank(edit->key, ITEM_MARK, "");
    switch (edit->kind) {
    case EDIT_DECISION:
        if (edit->value != DECISION_NONE) {
            item.value = decision_name((Decision)edit->value);
            item.judged = edit->judged;
        }
        break;
    case EDIT_NOTE:
        item.kind = ITEM_NOTE;
        item.value = edit->text;
        break;
    case EDIT_TAG:
    case EDIT_UNTAG:
        item.kind = ITEM_TAG;
        item.name = edit->text;
        item.value = edit->kind == EDIT_TAG ? ITEM_SET : "";
        break;
    case EDIT_READ:
        item.kind = ITEM_READ;
        item.value = edit->value ? ITEM_SET : "";
        break;
    case EDIT_COMMENT_STATE:
        item.kind = ITEM_COMMENT;
        item.name = edit->comment;
        item.value = edit->value ? comment_state_name((CommentState)edit->value) : "";
        break;
    case EDIT_REPLY:
        item.kind = ITEM_REPLY;
        item.name = edit->comment;
        item.value = edit->text;
        break;
    }
    return item;
}

int64_t item_time_after(const Item *stored, int64_t now)
{
    return stored->changed >= now && stored->changed < INT64_MAX ? stored->changed + 1 : now;
}

static bool has_valid_value(const Item *item)
{
    switch (item->kind) {
    case ITEM_MARK:
        return find_name(decision_names, item->value) > 0;
    case ITEM_COMMENT:
        return find_name(state_names, item->value) > 0;
    case ITEM_TAG:
    case ITEM_READ:
        return g_str_equal(item->value, ITEM_SET);
    default:
        return true;
    }
}

bool item_check(const Item *item, GError **error)
{
    const char *kind = item_kind_name(item->kind);
    const bool is_named =
        item->kind != ITEM_MARK && item->kind != ITEM_NOTE && item->kind != ITEM_READ;
    if (item->kind != ITEM_QUERY && !*item->paper)
        return fail(error, ERROR_FAILED, "a %s needs a paper or review with an id", kind);
    if (item->kind == ITEM_QUERY && *item->paper)
        return fail(error, ERROR_FAILED, "a saved query belongs to no paper");
    if (is_named != (*item->name != '\0'))
        return fail(error, ERROR_USAGE, "a %s %s name", kind, is_named ? "needs a" : "has no");
    if (*item->value && !has_valid_value(item))
        return fail(error, ERROR_FAILED, "\"%.40s\" is no value for a %s", item->value, kind);
    return true;
}

const char *item_keep_text(GStringChunk *strings, const char *text)
{
    return text && *text ? g_string_chunk_insert(strings, text) : "";
}

static const char *keep_label(GStringChunk *strings, const char *label)
{
    return label && *label ? g_string_chunk_insert_const(strings, label) : "";
}

JudgedReview item_keep_judged(GStringChunk *strings, const JudgedReview *judged)
{
    JudgedReview copy = *judged;
    copy.id = item_keep_text(strings, judged->id);
    copy.verdict = keep_label(strings, judged->verdict);
    copy.confidence = keep_label(strings, judged->confidence);
    return copy;
}

JudgedReview judged_review(const Facts *facts)
{
    return (JudgedReview){.id = facts->id,
                          .verdict = facts->verdict,
                          .confidence = facts->confidence,
                          .created = facts->created,
                          .majors = facts->majors,
                          .minors = facts->minors};
}
