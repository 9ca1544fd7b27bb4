#include "refdesk/desk/dossiers.h"

#include "private.h"
#include "refdesk/desk/marking.h"

/* Reviews and notes beyond this many are left out of one paper's pages, so that no key waits. */
constexpr guint DOSSIER_PART_LIMIT = 500;

static const Facts *facts_at(const void *part)
{
    return &(*(Review *const *)part)->facts;
}

/* A machine's panel, the reviews in the input's order, and the notes in the order of time. */
static int compare_parts(const void *first, const void *second)
{
    const Facts *a = facts_at(first);
    const Facts *b = facts_at(second);
    if (a->item_kind == ITEM_REVIEW || b->item_kind == ITEM_REVIEW)
        return (b->supersedes + (b->item_kind == ITEM_REVIEW)) -
               (a->supersedes + (a->item_kind == ITEM_REVIEW));
    return (a->created > b->created) - (a->created < b->created);
}

/* One that has changed under us is left out; the desk will tell of it at its next update. */
static void add_parts(Desk *desk, GPtrArray *parts, const GArray *rows, Row row, Review **own)
{
    for (guint i = 0; i < MIN(rows->len, DOSSIER_PART_LIMIT); i++) {
        const Row each = g_array_index(rows, Row, i);
        Review *part = own && each == row ? g_steal_pointer(own) : desk_review(desk, each, nullptr);
        if (part)
            g_ptr_array_add(parts, part);
    }
}

/* Beside one review stand only the replies to it, and what is said of the whole paper. */
static void drop_other_threads(GPtrArray *parts)
{
    g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(kept, (void *)(uintptr_t)facts_at(parts->pdata)->paper);
    g_hash_table_add(kept, (void *)(uintptr_t)"");
    for (guint i = 0; i < parts->len;) {
        const Review *part = parts->pdata[i];
        const Voice *voice = review_voice(part, 0);
        if (part->facts.item_kind == ITEM_RESPONSE &&
            !g_hash_table_contains(kept, voice->replyto)) {
            g_ptr_array_remove_index(parts, i);
            continue;
        }
        g_hash_table_add(kept, (void *)(uintptr_t)voice->id);
        i++;
    }
}

/* The paper's reviews, among which is the row; nullptr where the row stands for itself. */
static GArray *reviews_beside(Desk *desk, Row row)
{
    g_autoptr(GArray) rows = desk_is_by_paper(desk) ? desk_current_reviews(desk, row) : nullptr;
    for (guint i = 0; rows && i < MIN(rows->len, DOSSIER_PART_LIMIT); i++) {
        if (g_array_index(rows, Row, i) == row)
            return g_steal_pointer(&rows);
    }
    return nullptr;
}

uint64_t desk_dossier_stamp(Desk *desk, Row row)
{
    if (!desk_record_stamp(desk, row))
        return 0;
    g_autoptr(GArray) reviews = reviews_beside(desk, row);
    g_autoptr(GArray) rows = index_notes(desk->index, row);
    if (reviews)
        g_array_append_vals(rows, reviews->data, reviews->len);
    else
        g_array_append_val(rows, row);
    uint64_t stamp = 0;
    for (guint i = 0; i < rows->len; i++)
        stamp += desk_record_stamp(desk, g_array_index(rows, Row, i));
    return stamp;
}

Dossier *desk_dossier(Desk *desk, Row row, GError **error)
{
    Review *review = desk_review(desk, row, error);
    return review ? desk_dossier_of(desk, row, review) : nullptr;
}

Dossier *desk_dossier_of(Desk *desk, Row row, Review *review)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func((GDestroyNotify)review_free);
    g_autoptr(GArray) reviews = reviews_beside(desk, row);
    if (reviews)
        add_parts(desk, parts, reviews, row, &review);
    else
        g_ptr_array_add(parts, review);
    g_autoptr(GArray) notes = index_notes(desk->index, row);
    add_parts(desk, parts, notes, ROW_NONE, nullptr);
    g_ptr_array_sort(parts, compare_parts);
    if (!reviews && notes->len)
        drop_other_threads(parts);

    Dossier *dossier = dossier_join(parts);
    dossier->entry = desk_catalog_entry(desk, row);
    dossier->sheet = desk_mark_sheet(desk, row, dossier->review, nullptr);
    return dossier;
}

void desk_renew_dossier(Desk *desk, Row row, Dossier *dossier)
{
    const Row other = desk_other_review(desk, row);
    dossier->entry = desk_catalog_entry(desk, row);
    review_free(dossier->other);
    dossier->other = other == ROW_NONE ? nullptr : desk_review(desk, other, nullptr);
    mark_sheet_free(dossier->sheet);
    dossier->sheet = desk_mark_sheet(desk, row, dossier->review, dossier->other);
}

/* Referees stand side by side; only a machine's reviews follow one another. */
static GArray *successive_reviews(Desk *desk, Row row)
{
    GArray *rows = desk_reviews_of_paper(desk, row);
    guint kept = 0;
    for (guint i = 0; i < rows->len && index_supersedes(desk->index, row); i++) {
        if (index_supersedes(desk->index, g_array_index(rows, Row, i)))
            g_array_index(rows, Row, kept++) = g_array_index(rows, Row, i);
    }
    return g_array_set_size(rows, kept);
}

Row desk_other_review(Desk *desk, Row row)
{
    g_autoptr(GArray) rows = successive_reviews(desk, row);
    if (rows->len < 2)
        return ROW_NONE;
    const PaperMarks *marks = desk_paper_marks(desk, row);
    const bool was_judged = marks->decision != DECISION_NONE && *marks->judged.id;
    const Row judged = was_judged ? desk_find(desk, marks->judged.id) : ROW_NONE;
    if (judged != ROW_NONE && judged != row)
        return judged;
    for (guint i = 1; i < rows->len; i++) {
        if (g_array_index(rows, Row, i) == row)
            return g_array_index(rows, Row, i - 1);
    }
    return g_array_index(rows, Row, 1);
}

Row desk_older_review(Desk *desk, Row row)
{
    g_autoptr(GArray) rows = successive_reviews(desk, row);
    for (guint i = 0; rows->len > 1 && i < rows->len; i++) {
        if (g_array_index(rows, Row, i) == row)
            return g_array_index(rows, Row, (i + rows->len - 1) % rows->len);
    }
    return ROW_NONE;
}
