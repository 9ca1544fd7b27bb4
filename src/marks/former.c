#include "private.h"
#include "refdesk/base/hash.h"
#include "refdesk/marks/wording.h"

Marks *marks_open(const char *path)
{
    return marks_new(&(MarksOptions){.path = path});
}

bool marks_refresh(Marks *marks)
{
    g_autoptr(MarksRequest) request = request_new(REQUEST_REFRESH, nullptr);
    (void)marks_run(marks, request, nullptr);
    return marks_update(marks);
}

void marks_each(Marks *marks, void (*visit)(const PaperMarks *paper, void *data), void *data)
{
    PackedPaper paper;
    for (size_t i = 0; view_paper_at(marks_view(marks), i, &paper); i++) {
        if (*marks_at(marks, paper.hash)->key)
            visit(marks_at(marks, paper.hash), data);
    }
}

static const char *moved_to(uint64_t key, void *data)
{
    const char **keys = data;
    return key == hash_text(keys[0]) ? keys[1] : nullptr;
}

bool marks_move(Marks *marks, const char *from_key, const char *to_key, GError **)
{
    marks_join(marks, moved_to, (const char *[]){from_key, to_key});
    return true;
}

CommentMarks marks_comment(Marks *marks, const char *key, const char *comment)
{
    const PaperMarks *paper = marks_paper(marks, key);
    for (size_t i = 0; i < paper->answer_count; i++) {
        const CommentAnswer *answer = &paper->answers[i];
        if (g_str_equal(answer->key, comment) &&
            screener_is(answer->screener, marks_screener(marks)))
            return (CommentMarks){answer->state, answer->reply};
    }
    return (CommentMarks){.reply = ""};
}

char *marks_comment_key(const Review *review, const Comment *comment)
{
    g_autoptr(GArray) all = review_wordings(review);
    g_autoptr(GArray) one = g_array_new(FALSE, FALSE, sizeof(CommentWords));
    g_array_append_vals(one, &g_array_index(all, CommentWords, comment - review_comment(review, 0)),
                        1);
    g_autoptr(GPtrArray) keys = wording_keys(one);
    return g_strdup(keys->pdata[0]);
}

bool marks_save_query(Marks *marks, const char *name, const char *text, GError **error)
{
    g_autoptr(MarksRequest) request = request_new(REQUEST_ASIDE, nullptr);
    request_add_paper(request, "", nullptr);
    request_add_edit(request, &(MarkEdit){.kind = EDIT_QUERY, .name = name, .text = text});
    return marks_run(marks, request, error);
}
