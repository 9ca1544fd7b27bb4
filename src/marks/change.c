#include "change.h"

#include "refdesk/base/error.h"
#include "refdesk/base/text.h"

#include <string.h>

constexpr size_t SCREENER_LIMIT = 64;

static const char *const decision_names[] = {"none", "keep", "maybe", "drop", nullptr};
static const char *const state_names[] = {"open", "done", "disputed", nullptr};
static const char *const set[] = {"yes", nullptr};

static const ItemTraits traits[] = {
    [CHANGE_MARK] = {"mark", .values = decision_names + 1},
    [CHANGE_NOTE] = {"note", .is_prose = true},
    [CHANGE_TAG] = {"tag", .values = set, .is_named = true},
    [CHANGE_READ] = {"read", .values = set},
    [CHANGE_COMMENT] = {"comment", .values = state_names + 1, .is_named = true, .is_answer = true},
    [CHANGE_REPLY] = {"reply", .is_named = true, .is_prose = true, .is_answer = true},
    [CHANGE_QUERY] = {"query", .is_named = true, .is_private = true},
    [CHANGE_FINAL] = {"final", .values = decision_names + 1},
    [CHANGE_UNBLIND] = {"unblind", .values = set, .is_private = true},
};
static_assert(G_N_ELEMENTS(traits) == CHANGE_KIND_COUNT && CHANGE_UNBLIND == 8);

static bool is_same_name(const char *a, const char *b)
{
    return a[0] == b[0] && g_str_equal(a, b);
}

static int find_name(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++) {
        if (is_same_name(names[i], name))
            return i;
    }
    return -1;
}

const ItemTraits *item_traits(ChangeKind kind)
{
    return &traits[kind];
}

bool change_kind_find(const char *name, ChangeKind *kind)
{
    for (*kind = 0; *kind < CHANGE_KIND_COUNT; ++*kind) {
        if (is_same_name(traits[*kind].name, name))
            return true;
    }
    return false;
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

Change change_blank(const char *screener, const char *paper, ChangeKind kind, const char *name)
{
    return (Change){.screener = screener,
                    .paper = paper,
                    .kind = kind,
                    .name = name,
                    .value = "",
                    .replaces = "",
                    .judged = {.id = "", .verdict = "", .confidence = ""},
                    .about = {"", "", ""}};
}

Change change_from_edit(const char *screener, const char *paper, const MarkEdit *edit)
{
    static const ChangeKind kinds[] = {
        [EDIT_DECISION] = CHANGE_MARK,   [EDIT_FINAL] = CHANGE_FINAL,
        [EDIT_NOTE] = CHANGE_NOTE,       [EDIT_TAG] = CHANGE_TAG,
        [EDIT_UNTAG] = CHANGE_TAG,       [EDIT_READ] = CHANGE_READ,
        [EDIT_REPLY] = CHANGE_REPLY,     [EDIT_QUERY] = CHANGE_QUERY,
        [EDIT_UNBLIND] = CHANGE_UNBLIND, [EDIT_COMMENT_STATE] = CHANGE_COMMENT,
    };
    const ChangeKind kind = kinds[edit->kind];
    Change change =
        change_blank(screener, paper, kind, kind == CHANGE_TAG ? edit->text : edit->name);
    const int value = kind == CHANGE_TAG ? edit->kind == EDIT_TAG : edit->value;
    if (!traits[kind].values)
        change.value = edit->text;
    else if (value)
        change.value = traits[kind].values[value - 1];
    if (traits[kind].is_answer)
        change.about = edit->about;
    return change;
}

const char *keep_text(GStringChunk *strings, const char *text)
{
    return text && *text ? g_string_chunk_insert(strings, text) : "";
}

JudgedReview keep_judged(GStringChunk *strings, const JudgedReview *judged)
{
    JudgedReview copy = *judged;
    copy.id = keep_text(strings, judged->id);
    copy.verdict = keep_text(strings, judged->verdict);
    copy.confidence = keep_text(strings, judged->confidence);
    return copy;
}

CommentWords keep_wording(GStringChunk *strings, const CommentWords *wording)
{
    return (CommentWords){keep_text(strings, wording->reviewer), keep_text(strings, wording->label),
                          keep_text(strings, wording->text)};
}

Change change_keep(GStringChunk *strings, const Change *change)
{
    Change copy = *change;
    copy.screener = keep_text(strings, change->screener);
    copy.name = keep_text(strings, change->name);
    copy.value = keep_text(strings, change->value);
    copy.replaces = keep_text(strings, change->replaces);
    copy.judged = keep_judged(strings, &change->judged);
    copy.about = keep_wording(strings, &change->about);
    return copy;
}

bool change_check(const Change *change, GError **error)
{
    const ItemTraits *item = &traits[change->kind];
    if (!item->is_private && !*change->paper)
        return fail(error, ERROR_FAILED, "a %s needs a paper or review with an id", item->name);
    if (item->is_private && *change->paper)
        return fail(error, ERROR_FAILED, "a line of kind %s belongs to no paper", item->name);
    if (item->is_named != (*change->name != '\0'))
        return fail(error, ERROR_USAGE, "a %s %s name", item->name,
                    item->is_named ? "needs a" : "has no");
    if (*change->value && item->values && find_name(item->values, change->value) < 0)
        return fail(error, ERROR_FAILED, "\"%.40s\" is no value for a %s", change->value,
                    item->name);
    return true;
}

bool screener_check(const char *name, GError **error)
{
    g_autofree char *clean = text_line(name, -1);
    return (*name && strlen(name) <= SCREENER_LIMIT && g_str_equal(name, clean)) ||
           fail(error, ERROR_USAGE, "a screener's name is one line of text, of at most %zu bytes",
                SCREENER_LIMIT);
}

/* Case is ignored because each has a file named after them, on a drive that may ignore it. */
bool screener_is(const char *name, const char *other)
{
    return strcmp(name, other) == 0 || g_ascii_strcasecmp(name, other) == 0;
}

int change_compare_items(const Change *a, const Change *b)
{
    if (a->kind == CHANGE_FINAL || b->kind == CHANGE_FINAL)
        return (a->kind == CHANGE_FINAL) - (b->kind == CHANGE_FINAL);
    const int order = g_ascii_strcasecmp(a->screener, b->screener);
    if (order || a->kind != b->kind)
        return order ? order : a->kind - b->kind;
    return strcmp(a->name, b->name);
}

int change_compare(const void *first, const void *second)
{
    const Change *a = first;
    const Change *b = second;
    int order = change_compare_items(a, b);
    if (!order)
        order = (a->changed > b->changed) - (a->changed < b->changed);
    if (!order)
        order = strcmp(a->value, b->value);
    return order ? order : g_ascii_strcasecmp(a->screener, b->screener);
}

void change_describe(const Change *change, GString *out)
{
    const bool is_set = *change->value;
    switch (change->kind) {
    case CHANGE_MARK:
        g_string_append(out, is_set ? change->value : "unmark");
        break;
    case CHANGE_FINAL:
        g_string_append_printf(out, "final decision %s", is_set ? change->value : "none");
        break;
    case CHANGE_TAG:
        g_string_append_printf(out, "%s \"%s\"", is_set ? "tag" : "remove the tag", change->name);
        break;
    case CHANGE_READ:
        g_string_append(out, is_set ? "mark as read" : "mark as unread");
        break;
    case CHANGE_COMMENT:
        g_string_append_printf(out, "comment %s", is_set ? change->value : "open");
        break;
    default:
        g_string_append_printf(out, "%s the %s", is_set ? "set" : "remove",
                               traits[change->kind].name);
        break;
    }
}
