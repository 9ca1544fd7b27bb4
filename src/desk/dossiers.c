#include "refdesk/desk/dossiers.h"

#include "refdesk/desk/marking.h"

Dossier *desk_dossier(Desk *desk, Row row, GError **error)
{
    Review *review = desk_review(desk, row, error);
    return review ? desk_dossier_of(desk, row, review) : nullptr;
}

Dossier *desk_dossier_of(Desk *desk, Row row, Review *review)
{
    Dossier *dossier = dossier_new(review);
    dossier->entry = desk_catalog_entry(desk, row);
    dossier->marks = desk_marks(desk);
    dossier->sheet = desk_mark_sheet(desk, row, review, nullptr);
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

Row desk_other_review(Desk *desk, Row row)
{
    g_autoptr(GArray) rows = desk_reviews_of_paper(desk, row);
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
