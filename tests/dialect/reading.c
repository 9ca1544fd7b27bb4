#include "reading.h"

#include <math.h>

GPtrArray *items_of(const char *text)
{
    GPtrArray *items = g_ptr_array_new_with_free_func((GDestroyNotify)review_free);
    g_auto(Record) record = {};
    const bool is_read = record_load(&record, g_string_new(text), nullptr);
    for (guint i = 0; is_read && i < record.items->len; i++) {
        g_autoptr(Review) item = record_read_review(&record, i);
        if (item->facts.item_kind != ITEM_NOTHING)
            g_ptr_array_add(items, g_steal_pointer(&item));
    }
    return items;
}

char *outline_of(const char *text)
{
    static const char *const kinds[] = {"", "submission", "response", "meta", "decision"};
    g_autoptr(GPtrArray) items = items_of(text);
    GString *out = g_string_new(nullptr);
    for (guint i = 0; i < items->len; i++) {
        const Facts *facts = &((const Review *)items->pdata[i])->facts;
        g_string_append_printf(out, "%s%s", i ? " | " : "", kinds[facts->item_kind]);
        if (facts->item_kind != ITEM_REVIEW)
            continue;
        g_string_append(out, *facts->reviewer ? facts->reviewer : "?");
        if (!isnan(facts->rating))
            g_string_append_printf(out, " %g", facts->rating);
        g_string_append_printf(out, "%s%s%s%s %d+%d", *facts->verdict ? " " : "", facts->verdict,
                               *facts->confidence ? " " : "", facts->confidence, facts->majors,
                               facts->minors);
    }
    return g_string_free(out, FALSE);
}

char *open_text_of(const Review *review)
{
    GString *out = g_string_new(review->facts.summary);
    for (int i = 0; i < (int)review->passages->len; i++)
        g_string_append_printf(out, "\n%s", review_passage(review, i)->text);
    for (guint i = 0; i < review->answers->len; i++)
        g_string_append_printf(out, "\n%s", g_array_index(review->answers, Answer, i).value);
    return g_string_free(out, FALSE);
}
