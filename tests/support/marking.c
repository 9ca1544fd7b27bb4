#include "support/marking.h"

Marks *open_as(const char *path, const char *screener)
{
    return marks_new(&(MarksOptions){.path = path, .screener = screener});
}

bool try_edit(Marks *marks, const char *key, MarkEdit edit, GError **error)
{
    g_autoptr(MarksRequest) request = request_new(*key ? REQUEST_EDIT : REQUEST_ASIDE, nullptr);
    request_add_edit(request, &edit);
    request_add_paper(request, key, nullptr);
    return marks_run(marks, request, error);
}

void make_edit(Marks *marks, const char *key, MarkEdit edit)
{
    g_autoptr(GError) error = nullptr;
    ck_assert_msg(try_edit(marks, key, edit, &error), "%s", error ? error->message : "");
}

void decide(Marks *marks, const char *key, Decision decision)
{
    make_edit(marks, key, (MarkEdit){.kind = EDIT_DECISION, .value = decision});
}

void write_text(Marks *marks, EditKind kind, const char *key, const char *text)
{
    make_edit(marks, key, (MarkEdit){.kind = kind, .text = text});
}

bool try_request(Marks *marks, RequestKind kind, const char *argument, GError **error)
{
    g_autoptr(MarksRequest) request = request_new(kind, argument);
    return marks_run(marks, request, error);
}

void run_request(Marks *marks, RequestKind kind, const char *argument)
{
    g_autoptr(GError) error = nullptr;
    ck_assert_msg(try_request(marks, kind, argument, &error), "%s", error ? error->message : "");
}

char *dump_of(Marks *marks)
{
    g_autoptr(MarksRequest) request = request_new(REQUEST_DUMP, nullptr);
    ck_assert(marks_run(marks, request, nullptr));
    return g_strdup(request_receipt(request)->dump->str);
}

MergeCounts restore_text(Marks *marks, const char *dump, GError **error)
{
    g_autoptr(MarksRequest) request = request_new_restore("dump", g_bytes_new(dump, strlen(dump)));
    ck_assert(marks_run(marks, request, error) == !error);
    return request_receipt(request)->counts;
}

MergeCounts restore_from(Marks *marks, Marks *source)
{
    g_autofree char *dump = dump_of(source);
    return restore_text(marks, dump, nullptr);
}

char *history_text(Marks *marks, const char *key)
{
    g_autoptr(MarksRequest) request = request_new(REQUEST_HISTORY, key);
    ck_assert(marks_run(marks, request, nullptr));
    const GArray *lines = request_receipt(request)->history->lines;
    GString *text = g_string_new(nullptr);
    for (guint i = 0; i < lines->len; i++) {
        const HistoryLine *line = &g_array_index(lines, HistoryLine, i);
        g_string_append_printf(text, "%s %s: %s\n", line->screener, line->kind, line->value);
    }
    return g_string_free(text, FALSE);
}

void make_every_edit(Marks *marks)
{
    const MarkEdit edits[] = {
        {.kind = EDIT_DECISION, .value = DECISION_KEEP},
        {.kind = EDIT_NOTE, .text = "it's τ\n\tagain"},
        {.kind = EDIT_TAG, .text = " group\n"},
        {.kind = EDIT_TAG, .text = "ask"},
        {.kind = EDIT_TAG, .text = "gone"},
        {.kind = EDIT_UNTAG, .text = "gone"},
        {.kind = EDIT_READ, .value = 1},
        {.kind = EDIT_COMMENT_STATE, .name = "c1", .value = COMMENT_DISPUTED},
        {.kind = EDIT_REPLY, .name = "c1", .text = "See Table 2.", .about = {"", "§2", "Why?"}},
    };
    g_autoptr(MarksRequest) request = request_new(REQUEST_EDIT, nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        request_add_edit(request, &edits[i]);
    request_add_paper(request, PAPER,
                      &(JudgedReview){"review-1", "REJECT", "HIGH", 1786479950000000, 4, 2});
    ck_assert(marks_run(marks, request, nullptr));
    make_edit(marks, "", (MarkEdit){.kind = EDIT_QUERY, .name = "todo", .text = "mark:none"});
}

void assert_every_edit(Marks *marks)
{
    const PaperMarks *paper = marks_paper(marks, PAPER);
    ck_assert_int_eq(paper->decision, DECISION_KEEP);
    ck_assert_int_gt(paper->decided, 0);
    const JudgedReview *judged = &paper->judged;
    g_autofree char *review =
        g_strdup_printf("%s %s %s %" G_GINT64_FORMAT " %d %d", judged->id, judged->verdict,
                        judged->confidence, judged->created, judged->majors, judged->minors);
    ck_assert_str_eq(review, "review-1 REJECT HIGH 1786479950000000 4 2");
    ck_assert_str_eq(paper->note, "it's τ\n\tagain");
    ck_assert(g_strv_equal(paper->tags, (const char *[]){"ask", "group", nullptr}));
    ck_assert(paper->read);
    ck_assert_uint_eq(paper->answer_count, 1);
    ck_assert_str_eq(paper->answers->key, "c1");
    ck_assert_int_eq(paper->answers->state, COMMENT_DISPUTED);
    ck_assert_str_eq(paper->answers->reply, "See Table 2.");
    g_autoptr(GHashTable) queries = marks_saved_queries(marks);
    ck_assert_pstr_eq(g_hash_table_lookup(queries, "todo"), "mark:none");
}

char *numbered_key(int number)
{
    return g_strdup_printf("2501.%05d", number);
}

MarksRequest *request_many_keeps(int count)
{
    MarksRequest *request = request_new(REQUEST_EDIT, nullptr);
    request_add_edit(request, &(MarkEdit){.kind = EDIT_DECISION, .value = DECISION_KEEP});
    for (int i = 0; i < count; i++) {
        g_autofree char *key = numbered_key(i);
        request_add_paper(request, key, nullptr);
    }
    return request;
}

bool keep_many(Marks *marks, int count, GError **error)
{
    g_autoptr(MarksRequest) request = request_many_keeps(count);
    return marks_run(marks, request, error);
}
