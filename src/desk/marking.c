/* Reads and changes the marks of rows. */
#include "private.h"
#include "refdesk/base/error.h"
#include "refdesk/base/hash.h"

static JudgedReview judged_row(const Index *index, Row row)
{
    const Entry *entry = index_entry(index, row);
    return (JudgedReview){.id = index_text(index, row, FIELD_ID),
                          .verdict = index_text(index, row, FIELD_VERDICT),
                          .confidence = index_text(index, row, FIELD_CONFIDENCE),
                          .created = entry->created,
                          .majors = entry->majors,
                          .minors = entry->minors};
}

bool desk_edit(Desk *desk, const Row *rows, size_t count, const MarkEdit *edit, GError **error)
{
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(MarkEdit));
    g_auto(HashMap) edit_of = {0};
    for (size_t i = 0; i < count; i++) {
        MarkEdit filled = *edit;
        filled.key = table_paper_key(desk->table, rows[i]);
        filled.judged = judged_row(desk->index, rows[i]);
        if (!*filled.key)
            return fail(error, ERROR_FAILED,
                        "a review with neither an id nor an arxiv_id cannot be marked");
        /* Of several reviews of one paper, the newest is the one judged. */
        uint32_t *position = hash_map_put(&edit_of, index_entry(desk->index, rows[i])->paper);
        if (*position == HASH_ABSENT) {
            *position = edits->len;
            g_array_append_val(edits, filled);
        } else if (filled.judged.created >=
                   g_array_index(edits, MarkEdit, *position).judged.created) {
            g_array_index(edits, MarkEdit, *position) = filled;
        }
    }
    const bool applied =
        marks_apply(desk->marks, (const MarkEdit *)(void *)edits->data, edits->len, error);
    marked_take_edits(desk, applied ? edits : nullptr);
    return applied;
}

const GArray *desk_undo(Desk *desk, GError **error)
{
    const GArray *edits = marks_undo(desk->marks, error);
    marked_take_edits(desk, edits);
    return edits;
}

const GArray *desk_redo(Desk *desk, GError **error)
{
    const GArray *edits = marks_redo(desk->marks, error);
    marked_take_edits(desk, edits);
    return edits;
}
