#include "support/marking.h"

void decide(Marks *marks, const char *key, Decision decision)
{
    const MarkEdit edit = {.kind = EDIT_DECISION, .key = key, .value = (int)decision};
    ck_assert(marks_apply(marks, &edit, 1, nullptr));
}

void write_text(Marks *marks, EditKind kind, const char *key, const char *text)
{
    ck_assert(marks_apply(marks, &(MarkEdit){.kind = kind, .key = key, .text = text}, 1, nullptr));
}

void make_every_edit(Marks *marks)
{
    const MarkEdit edits[] = {
        {.kind = EDIT_DECISION,
         .key = PAPER,
         .value = DECISION_KEEP,
         .judged = {"review-1", "REJECT", "HIGH", 1786479950000000, 4, 2}},
        {.kind = EDIT_NOTE, .key = PAPER, .text = "it's τ\n\tagain"},
        {.kind = EDIT_TAG, .key = PAPER, .text = " group\n"},
        {.kind = EDIT_TAG, .key = PAPER, .text = "ask"},
        {.kind = EDIT_TAG, .key = PAPER, .text = "gone"},
        {.kind = EDIT_UNTAG, .key = PAPER, .text = "gone"},
        {.kind = EDIT_READ, .key = PAPER, .value = 1},
        {.kind = EDIT_COMMENT_STATE, .key = PAPER, .comment = "c1", .value = COMMENT_DISPUTED},
        {.kind = EDIT_REPLY, .key = PAPER, .comment = "c1", .text = "See Table 2."},
    };
    ck_assert(marks_apply(marks, edits, G_N_ELEMENTS(edits), nullptr));
    ck_assert(marks_save_query(marks, "todo", "mark:none", nullptr));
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
    ck_assert_int_eq(marks_comment(marks, PAPER, "c1").state, COMMENT_DISPUTED);
    ck_assert_str_eq(marks_comment(marks, PAPER, "c1").reply, "See Table 2.");
    ck_assert_str_eq(marks_comment(marks, PAPER, "c2").reply, "");
    g_autoptr(GHashTable) queries = marks_saved_queries(marks);
    ck_assert_pstr_eq(g_hash_table_lookup(queries, "todo"), "mark:none");
}

char *numbered_key(int number)
{
    return g_strdup_printf("2501.%05d", number);
}

bool keep_many(Marks *marks, int count, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    g_autofree MarkEdit *edits = g_new(MarkEdit, count);
    for (int i = 0; i < count; i++) {
        g_ptr_array_add(keys, numbered_key(i));
        edits[i] = (MarkEdit){.kind = EDIT_DECISION, .key = keys->pdata[i], .value = DECISION_KEEP};
    }
    return marks_apply(marks, edits, (size_t)count, error);
}
