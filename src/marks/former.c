#include "private.h"
#include "refdesk/base/hash.h"
#include "refdesk/marks/wording.h"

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
