/* What a Marks answers from its view. */
#include "private.h"
#include "refdesk/base/hash.h"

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

bool marks_were_read(const Marks *marks)
{
    return marks->were_read;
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

const PaperMarks *marks_paper(Marks *marks, const char *key)
{
    return marks_at(marks, hash_text(key));
}

const PaperMarks *marks_at(Marks *marks, uint64_t paper)
{
    return view_paper(marks_view(marks), paper);
}

Decision marks_decision_at(Marks *marks, uint64_t paper)
{
    return view_decision(marks_view(marks), paper);
}

Decision marks_final_at(Marks *marks, uint64_t paper)
{
    return view_final(marks_view(marks), paper);
}

bool marks_conflict_at(Marks *marks, uint64_t paper)
{
    return view_conflict(marks_view(marks), paper);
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

void marks_each_decision(Marks *marks, void (*visit)(uint64_t paper, Decision decision, void *data),
                         void *data)
{
    const MarksView *view = marks_view(marks);
    PackedPaper paper;
    for (size_t i = 0; view_paper_at(view, i, &paper); i++) {
        const Decision decision = view_decision(view, paper.hash);
        if (decision != DECISION_NONE)
            visit(paper.hash, decision, data);
    }
}

static bool is_known_stray(const Clerk *clerk, const char *id, const char *key)
{
    GPtrArray *ids = g_hash_table_lookup(clerk->strays, key);
    return ids && g_ptr_array_find_with_equal_func(ids, id, g_str_equal, nullptr);
}

void marks_join(Marks *marks, const char *(*paper_of)(uint64_t key, void *data), void *data)
{
    const MarksView *view = marks_view(marks);
    const GArray *loose = view_loose_papers(view);
    g_autoptr(GPtrArray) found = g_ptr_array_new(); /* ids and keys, by turns */
    PackedPaper stray;
    for (guint i = 0; i < loose->len && view_paper_at(view, g_array_index(loose, guint, i), &stray);
         i++) {
        const char *key = paper_of(stray.hash, data);
        if (key && !is_known_stray(&marks->clerk, stray.key, key)) {
            g_ptr_array_add(found, g_strdup(stray.key));
            g_ptr_array_add(found, g_strdup(key));
        }
    }
    if (found->len == 0)
        return;
    marks_drain(marks);
    for (guint i = 0; i < found->len; i += 2) {
        g_autofree char *key = found->pdata[i + 1];
        GHashTable *strays = marks->clerk.strays;
        if (!g_hash_table_contains(strays, key))
            g_hash_table_insert(strays, g_strdup(key), g_ptr_array_new_with_free_func(g_free));
        g_ptr_array_add(g_hash_table_lookup(strays, key), found->pdata[i]);
    }
    g_autoptr(MarksRequest) request = request_new(REQUEST_REFRESH, nullptr);
    request->has_new_strays = true;
    (void)marks_run(marks, request, nullptr); /* its failure is the marks' problem */
}

GHashTable *marks_saved_queries(Marks *marks)
{
    /* Every query is compiled with these, which is no use of the marks until one is named. */
    const bool were_read = marks->were_read;
    Packed items = view_items(marks_view(marks), hash_text(""));
    marks->were_read = were_read;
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
