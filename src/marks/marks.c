/* What a Marks answers from its view. */
#include "private.h"
#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"
#include "step.h"

unsigned marks_generation(Marks *marks)
{
    marks_view(marks);
    return marks->generation;
}

const char *marks_problem(Marks *marks)
{
    marks_view(marks);
    return marks->problem;
}

const char *marks_path(const Marks *marks)
{
    return marks->path;
}

bool marks_are_empty(Marks *marks)
{
    return view_paper_count(marks_view(marks)) == 0;
}

const char *marks_screener(const Marks *marks)
{
    return marks->clerk.screener;
}

const char *const *marks_team(Marks *marks)
{
    return view_team(marks_view(marks));
}

bool marks_are_blind(Marks *marks)
{
    return view_is_blind(marks_view(marks));
}

const PaperMarks *marks_at(Marks *marks, uint64_t paper)
{
    return view_paper(marks_view(marks), paper);
}

void marks_standings(Marks *marks, const uint64_t *papers, size_t count, Standing *standings)
{
    view_standings(marks_view(marks), papers, count, standings);
}

void marks_notes(Marks *marks, const uint64_t *papers, size_t count, const char **notes)
{
    view_notes(marks_view(marks), papers, count, notes);
}

Decision marks_decision_of(Marks *marks, uint64_t paper, const char *screener)
{
    const MarksView *view = marks_view(marks);
    if (marks->options.live && !view_may_see(view, paper))
        return DECISION_NONE;
    Packed items = view_items(view, paper);
    for (Change item; bundle_next_item(&items, false, &item);) {
        if (item.kind == CHANGE_MARK && screener_is(item.screener, screener))
            return item_decision(&item);
    }
    return DECISION_NONE;
}

void marks_each_decision(Marks *marks, DecisionVisit visit, void *data)
{
    const MarksView *view = marks_view(marks);
    PackedPaper paper;
    for (size_t i = 0; view_paper_at(view, i, &paper); i++) {
        for (Change item; bundle_next_item(&paper.items, true, &item);) {
            if (item.kind == CHANGE_MARK && screener_is(item.screener, marks->clerk.screener))
                visit(paper.hash, item_decision(&item), item.decided, data);
        }
    }
}

GArray *marks_loose_keys(Marks *marks, bool afresh)
{
    return view_loose_keys(marks_view(marks), afresh);
}

static bool is_known_stray(const Clerk *clerk, const RecordOfPaper *stray)
{
    GPtrArray *ids = g_hash_table_lookup(clerk->strays, stray->paper);
    return ids && g_ptr_array_find_with_equal_func(ids, stray->record, g_str_equal, nullptr);
}

void marks_join(Marks *marks, const RecordOfPaper *records, size_t count)
{
    GHashTable *strays = marks->clerk.strays;
    bool has_new = false;
    for (const RecordOfPaper *stray = records; count-- > 0; stray++) {
        if (is_known_stray(&marks->clerk, stray))
            continue;
        marks_drain(marks);
        if (!g_hash_table_contains(strays, stray->paper))
            g_hash_table_insert(strays, g_strdup(stray->paper),
                                g_ptr_array_new_with_free_func(g_free));
        g_ptr_array_add(g_hash_table_lookup(strays, stray->paper), g_strdup(stray->record));
        has_new = true;
    }
    if (!has_new)
        return;
    g_autoptr(MarksRequest) request = request_new(REQUEST_REFRESH, nullptr);
    request->has_new_strays = true;
    (void)marks_run(marks, request, nullptr); /* its failure is the marks' problem */
}

static bool would_replace(Marks *marks, uint64_t paper, Decision decision, const MarkEdit *edit)
{
    if (edit->kind == EDIT_DECISION)
        return decision != DECISION_NONE && decision != edit->value;
    if (edit->kind == EDIT_TAG || edit->kind == EDIT_READ)
        return false;
    const PaperMarks *found = marks_at(marks, paper);
    if (edit->kind == EDIT_FINAL)
        return *found->final_by && found->final != edit->value;
    if (edit->kind == EDIT_UNTAG)
        return g_strv_contains(found->tags, edit->text);
    return edit->kind == EDIT_NOTE && *found->note && !g_str_equal(found->note, edit->text);
}

char *marks_foresee_losses(Marks *marks, const MarksRequest *request)
{
    static const char *const nouns[] = {[EDIT_DECISION] = "decision",
                                        [EDIT_FINAL] = "final decision",
                                        [EDIT_NOTE] = "note",
                                        [EDIT_UNTAG] = "tag"};
    const guint count = request->papers->len;
    g_autofree uint64_t *papers = g_new(uint64_t, count);
    g_autofree Standing *standings = g_new(Standing, count);
    for (guint i = 0; i < count; i++)
        papers[i] = hash_text(g_array_index(request->papers, EditedPaper, i).key);
    marks_standings(marks, papers, count, standings);
    size_t losses = 0;
    EditKind kind = EDIT_DECISION;
    for (guint at = 0; at < request->edits->len; at++) {
        const MarkEdit *edit = &g_array_index(request->edits, MarkEdit, at);
        for (guint i = 0; i < count; i++) {
            if (would_replace(marks, papers[i], standings[i].decision, edit)) {
                losses++;
                kind = edit->kind;
            }
        }
    }
    if (losses == 0)
        return nullptr;
    return g_strdup_printf("%zu %s%s%s", losses, nouns[kind], text_plural(losses),
                           kind == EDIT_FINAL ? "" : " of yours");
}

GHashTable *marks_saved_queries(Marks *marks)
{
    Packed items = view_items(marks_view(marks), hash_text(""));
    GHashTable *queries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (Change item; bundle_next_item(&items, false, &item);) {
        if (item.kind == CHANGE_QUERY && screener_is(item.screener, marks->clerk.screener))
            g_hash_table_insert(queries, g_strdup(item.name), g_strdup(item.value));
    }
    return queries;
}

void marks_append_team(const PaperMarks *paper, GString *out)
{
    const size_t start = out->len;
    for (size_t i = 0; i < paper->team_count; i++) {
        if (paper->team[i].decision != DECISION_NONE)
            g_string_append_printf(out, "%s%s: %s", out->len > start ? "\n" : "",
                                   paper->team[i].screener, decision_name(paper->team[i].decision));
    }
}
