#include "refdesk/export/record.h"

#include "refdesk/record/record.h"

json_object *record_new_list(const char *const *items)
{
    json_object *list = json_object_new_array();
    for (; *items; items++)
        json_object_array_add(list, json_object_new_string(*items));
    return list;
}

static void add_text(json_object *object, const char *key, const char *text)
{
    json_object_object_add(object, key, *text ? json_object_new_string(text) : nullptr);
}

static json_object *new_comments(const Review *review, const MarkSheet *sheet)
{
    json_object *list = json_object_new_array();
    for (int i = 0; i < (int)review->comments->len; i++) {
        const Comment *comment = review_comment(review, i);
        const CommentAnswer answer = mark_sheet_answer(sheet, i)->answer;
        if (answer.state == COMMENT_OPEN && !*answer.reply)
            continue;
        json_object *entry = json_object_new_object();
        add_text(entry, "kind", comment->major ? "major" : "minor");
        json_object_object_add(entry, "number", json_object_new_int(comment->number));
        add_text(entry, "state", comment_state_name(answer.state));
        add_text(entry, "reply", answer.reply);
        json_object_array_add(list, entry);
    }
    return list;
}

static json_object *new_marks(const Review *review, const MarkSheet *sheet)
{
    const PaperMarks *paper = &sheet->paper;
    json_object *object = json_object_new_object();
    add_text(object, "mark", paper->decision ? decision_name(paper->decision) : "");
    add_text(object, "note", paper->note);
    json_object_object_add(object, "tags", record_new_list(paper->tags));
    json_object_object_add(object, "read", json_object_new_boolean(paper->read));
    json_object_object_add(object, "comments", new_comments(review, sheet));
    return object;
}

void record_append_line(GString *out, const Review *review, const MarkSheet *sheet,
                        bool confidential)
{
    const size_t start = g_string_append_c(out, '{')->len;
    for (const TapeNode *each = tape_first(review->top); each;
         each = tape_next(review->top, each)) {
        if ((confidential || !each->withheld) && !tape_has_key(each, RECORD_EXPORT_KEY))
            tape_append_member(out->len > start ? g_string_append_c(out, ',') : out, each,
                               confidential);
    }
    if (*sheet->paper.key) {
        g_autoptr(json_object) mine = new_marks(review, sheet);
        g_string_append_printf(out, "%s\"" RECORD_EXPORT_KEY "\":", out->len > start ? "," : "");
        json_append(out, mine);
    }
    g_string_append(out, "}\n");
}
