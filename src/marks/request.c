#include "clerk.h"
#include "refdesk/base/text.h"
#include "step.h"

static Receipt receipt_new(void)
{
    return (Receipt){.screeners = g_ptr_array_new_with_free_func(g_free),
                     .warnings = g_ptr_array_new_with_free_func(g_free),
                     .dump = g_string_new(nullptr)};
}

static void receipt_clear(Receipt *receipt)
{
    g_clear_error(&receipt->error);
    g_free(receipt->key);
    g_free(receipt->comment);
    g_free(receipt->what);
    g_ptr_array_unref(receipt->screeners);
    g_ptr_array_unref(receipt->warnings);
    g_string_free(receipt->dump, TRUE);
    history_free(receipt->history);
}

MarksRequest *request_new(RequestKind kind, const char *argument)
{
    MarksRequest *request = g_new(MarksRequest, 1);
    *request = (MarksRequest){.kind = kind,
                              .argument = g_strdup(argument),
                              .edits = g_array_new(FALSE, FALSE, sizeof(MarkEdit)),
                              .papers = g_array_new(FALSE, FALSE, sizeof(EditedPaper)),
                              .strings = g_string_chunk_new(16384),
                              .receipt = receipt_new()};
    return request;
}

MarksRequest *request_new_setting(const MarkEdit *edit)
{
    MarksRequest *request = request_new(REQUEST_ASIDE, nullptr);
    request_add_edit(request, edit);
    request_add_paper(request, "", nullptr);
    return request;
}

MarksRequest *request_new_restore(const char *source, GBytes *dump)
{
    MarksRequest *request = request_new(REQUEST_RESTORE, source);
    request->dump = dump;
    return request;
}

void request_free(MarksRequest *request)
{
    if (!request)
        return;
    receipt_clear(&request->receipt);
    g_free(request->argument);
    g_bytes_unref(request->dump);
    g_array_unref(request->edits);
    g_array_unref(request->papers);
    g_string_chunk_free(request->strings);
    view_free(request->whole);
    g_clear_pointer(&request->bundles, g_ptr_array_unref);
    g_free(request->problem);
    g_free(request);
}

void request_add_edit(MarksRequest *request, const MarkEdit *edit)
{
    const bool is_tag = edit->text && (edit->kind == EDIT_TAG || edit->kind == EDIT_UNTAG);
    g_autofree char *tag = is_tag ? text_line(edit->text, -1) : nullptr;
    const MarkEdit copy = {.kind = edit->kind,
                           .value = edit->value,
                           .text = keep_text(request->strings, is_tag ? tag : edit->text),
                           .name = keep_text(request->strings, edit->name),
                           .about = keep_wording(request->strings, &edit->about),
                           .seen = edit->seen ? keep_text(request->strings, edit->seen) : nullptr};
    g_array_append_val(request->edits, copy);
}

void request_add_paper(MarksRequest *request, const char *key, const JudgedReview *judged)
{
    const EditedPaper paper = {keep_text(request->strings, key),
                               keep_judged(request->strings, judged ? judged : &(JudgedReview){})};
    g_array_append_val(request->papers, paper);
}

void request_set_text(MarksRequest *request, const char *text)
{
    g_array_index(request->edits, MarkEdit, 0).text = keep_text(request->strings, text);
}

void request_forget_receipt(MarksRequest *request)
{
    receipt_clear(&request->receipt);
    request->receipt = receipt_new();
    g_clear_pointer(&request->bundles, g_ptr_array_unref);
}

const MarkEdit *request_first_edit(const MarksRequest *request)
{
    return request->edits->len ? &g_array_index(request->edits, MarkEdit, 0) : nullptr;
}

Receipt *request_receipt(MarksRequest *request)
{
    return &request->receipt;
}

char *request_describe_edits(const MarksRequest *request)
{
    GString *text = g_string_new(nullptr);
    for (guint i = 0; i < request->edits->len; i++) {
        const Change change = change_from_edit("", "", &g_array_index(request->edits, MarkEdit, i));
        change_describe(&change, g_string_append(text, i ? ", " : ""));
    }
    return g_string_free(text, FALSE);
}

char *receipt_describe_step(const Receipt *receipt)
{
    g_autofree char *key = text_line(receipt->key, -1);
    if (receipt->papers > 1)
        return g_strdup_printf("%zu papers: %s", receipt->papers, receipt->what);
    return g_strdup_printf("%s: %s", *key ? key : "the saved queries", receipt->what);
}

static void append_count(GString *out, size_t count, const char *one, const char *many)
{
    if (count)
        g_string_append_printf(out, "%s %zu %s", out->len ? "," : "replaced", count,
                               count == 1 ? one : many);
}

char *merge_describe_losses(const MergeCounts *counts)
{
    GString *text = g_string_new(nullptr);
    append_count(text, counts->replaced_decisions, "decision", "decisions");
    append_count(text, counts->replaced_texts, "note or reply", "notes or replies");
    append_count(text, counts->replaced_others, "other mark", "other marks");
    if (text->len)
        g_string_append(text, " of yours");
    if (counts->kept_both)
        g_string_append_printf(text, "%skept both versions of %zu %s", text->len ? ", and " : "",
                               counts->kept_both,
                               counts->kept_both == 1 ? "note or reply" : "notes or replies");
    return g_string_free(text, text->len == 0);
}
