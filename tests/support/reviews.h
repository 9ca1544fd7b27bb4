/* Reviews and dossiers straight from text, without an index. The fuzz targets use these too. */
#pragma once

#include "refdesk/base/error.h"
#include "refdesk/page/dossier.h"
#include "refdesk/record/record.h"

/* The first item of a record, which is JSON or a report as text. */
static inline Review *review_parse(const char *bytes, size_t length, GError **error)
{
    g_auto(Record) record = {};
    if (!record_load(&record, g_string_new_len(bytes, (gssize)length), error))
        return nullptr;
    if (record.items->len)
        return record_read_review(&record, 0);
    fail(error, ERROR_FAILED, "there are no reviews in it");
    return nullptr;
}

static inline json_object *review_tree(const Review *review, bool confidential)
{
    g_autoptr(GString) text = g_string_sized_new(review->top->length);
    tape_append_json(text, review->top, confidential);
    return json_parse(text->str, text->len, nullptr, nullptr);
}

/* All the remarks, or nullptr where there is none. */
static inline char *review_confidential(const Review *review)
{
    GString *text = g_string_new(nullptr);
    for (guint i = 0; i < review->confidential->len; i++)
        g_string_append_printf(text, "%s%s", i ? "\n\n" : "",
                               g_array_index(review->confidential, Remark, i).text);
    return g_string_free(text, !text->len);
}

/* Takes the review. */
static inline Dossier *dossier_new(Review *review)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func((GDestroyNotify)review_free);
    g_ptr_array_add(parts, review);
    return dossier_join(parts);
}
