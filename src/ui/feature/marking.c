/* Decisions, notes and tags. */
#include "features.h"
#include "refdesk/desk/facets.h"
#include "saving.h"

#include <string.h>

constexpr size_t TAGS_OFFERED = 200;

enum { ON_CURRENT, IN_EDITOR, ON_LAST_DECIDED };

static Outcome arm_all(Stage *stage, int)
{
    return draft_begin_all(stage);
}

static Outcome decide(Stage *stage, int decision)
{
    return draft_decide(stage, EDIT_DECISION, (Decision)decision);
}

static Outcome toggle_read(Stage *stage, int)
{
    const Row row = list_row(stage->list);
    saving_await_edit(stage, row, EDIT_READ);
    const bool read = !desk_paper_marks(stage->desk, row)->read;
    if (!draft_begin(stage, row, &(MarkEdit){.kind = EDIT_READ, .value = read}))
        return DONE;
    return draft_save(stage, read ? "Marked as read." : "Marked as unread.");
}

/* ROW_NONE, with a message, where there is none. */
static Row choose_row(Stage *stage, int how)
{
    bool is_fresh = false;
    const Row row =
        how == ON_LAST_DECIDED ? draft_last_decided(stage, &is_fresh) : list_row(stage->list);
    if (row == ROW_NONE)
        message_say(stage->message, STYLE_PLAIN, "Decide on a paper first.");
    return row;
}

static Outcome ask_note(Stage *stage, int how)
{
    const Row row = choose_row(stage, how);
    if (row == ROW_NONE)
        return DONE;
    saving_await_edit(stage, row, EDIT_NOTE);
    const char *seen = stage->for_all ? nullptr : desk_paper_marks(stage->desk, row)->note;
    const MarksRequest *request =
        draft_begin(stage, row, &(MarkEdit){.kind = EDIT_NOTE, .seen = seen});
    if (!request)
        return DONE;
    draft_ask_text(stage, "Note: ", seen ? request_first_edit(request)->seen : "");
    return how == IN_EDITOR ? prompt_use_editor(stage->prompt) : DONE;
}

static Outcome accept_tags(void *stage, const char *text)
{
    MarksRequest *request = draft_request(stage);
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    for (char **item = items; *item; item++) {
        const bool removes = *g_strstrip(*item) == '-';
        if ((*item)[removes])
            request_add_edit(request, &(MarkEdit){.kind = removes ? EDIT_UNTAG : EDIT_TAG,
                                                  .text = *item + removes});
    }
    return request_first_edit(request) ? draft_save(stage, nullptr) : DONE;
}

static GPtrArray *complete_tag(void *owner, const char *text, size_t cursor, size_t *start)
{
    const Stage *stage = owner;
    const char *comma = memrchr(text, ',', cursor);
    const char *item = comma ? comma + 1 : text;
    *start = MIN((size_t)(item - text) + strspn(item, " -"), cursor);
    g_autofree char *typed = g_strndup(text + *start, cursor - *start);
    g_autoptr(Query) query = nullptr;
    g_autoptr(Selection) tagged = list_select_aside(stage->list, "-tag:none", &query);
    g_autoptr(GArray) counts = facets_count(stage->desk, tagged, FIELD_TAG, TAGS_OFFERED);
    g_autofree const char **tags = g_new0(const char *, counts->len + 1);
    for (guint i = 0; i < counts->len; i++)
        tags[i] = g_array_index(counts, FacetCount, i).value;
    return prompt_candidates(tags, typed);
}

static Outcome ask_tags(Stage *stage, int how)
{
    static const PromptKind tags = {
        .hints = "Enter add  a,b several  -tag remove  Tab complete  Esc cancel",
        .accept = accept_tags,
        .complete = complete_tag};
    const Row row = choose_row(stage, how);
    return row != ROW_NONE && draft_begin(stage, row, nullptr)
               ? draft_ask(stage, &tags, "Tag: ", "")
               : DONE;
}

static const Hint *hints(Stage *stage)
{
    static const Hint after_deciding[] = {{"note-last", "note on the last"}, {}};
    bool is_fresh = false;
    draft_last_decided(stage, &is_fresh);
    return is_fresh && !stage->all_armed ? after_deciding : nullptr;
}

/* Reading is no step of undo, which would else take it back before the decision that was meant. */
static Outcome note_reading(Stage *stage)
{
    const Row row = list_row(stage->list);
    if (stage->tiling.focus == PANE_LIST || !stage_dossier(stage) ||
        !review_pane_take_read(stage->review) || desk_paper_marks(stage->desk, row)->read)
        return DONE;
    g_autoptr(MarksRequest) request = request_new(REQUEST_ASIDE, nullptr);
    request_add_edit(request, &(MarkEdit){.kind = EDIT_READ, .value = true});
    return desk_add_papers(stage->desk, request, &row, 1, nullptr)
               ? saving_send(stage, g_steal_pointer(&request), saving_ignore)
               : DONE;
}

constexpr unsigned ONE_OR_ALL = ON_REVIEW | FOR_ALL;

static const Action actions[] = {
    {"keep", "+ =", "Keep, and move on", decide, DECISION_KEEP, ONE_OR_ALL},
    {"maybe", "m", "Maybe, and move on", decide, DECISION_MAYBE, ONE_OR_ALL},
    {"drop", "-", "Drop, and move on", decide, DECISION_DROP, ONE_OR_ALL},
    {"unmark", "0", "Remove the mark", decide, DECISION_NONE, ONE_OR_ALL},
    {"note", "a", "Write a note", ask_note, ON_CURRENT, ONE_OR_ALL},
    {"edit-note", "A", "Write a note in $EDITOR", ask_note, IN_EDITOR, ONE_OR_ALL},
    {"tag", "t", "Add tags, or remove one with -tag", ask_tags, ON_CURRENT, ONE_OR_ALL},
    {"note-last", ".", "Write a note on the paper just decided", ask_note, ON_LAST_DECIDED, 0},
    {"tag-last", ",", "Tag the paper just decided", ask_tags, ON_LAST_DECIDED, 0},
    {"read", "U", "Mark as read, or as unread", toggle_read, 0, ONE_OR_ALL},
    {"mark-all", "*", "Apply the next of these to all listed", arm_all, 0, ON_REVIEW},
    {},
};

const Feature marking_feature = {
    .heading = "Marking", .actions = actions, .work = note_reading, .hints = hints};
