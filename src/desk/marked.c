/* Joins the marks with the rows, and reads the fields that come from them. */
#include "private.h"
#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"

#include <math.h>
#include <string.h>

struct MarksJoin {
    bool has_read_marks;
    bool is_current;
    unsigned generation;
    GPtrArray *marked;   /* PaperMarks */
    HashMap position_of; /* by the hash of the key */
    const PaperMarks *unmarked;
};

static void put_paper(const PaperMarks *marks, void *data)
{
    MarksJoin *join = data;
    uint32_t *position = hash_map_put(&join->position_of, hash_text(marks->key));
    if (*position == HASH_ABSENT)
        *position = join->marked->len;
    g_ptr_array_set_size(join->marked, (int)MAX(join->marked->len, *position + 1));
    join->marked->pdata[*position] = (void *)(uintptr_t)marks;
}

void marked_take_edits(Desk *desk, const GArray *edits)
{
    MarksJoin *join = desk->marked;
    join->is_current &= edits != nullptr;
    for (guint i = 0; edits && join->is_current && i < edits->len; i++) {
        const char *key = g_array_index(edits, MarkEdit, i).key;
        const PaperMarks *marks = marks_paper(desk->marks, key);
        if (*marks->key)
            put_paper(marks, join);
        else
            join->is_current = false;
    }
}

static MarksJoin *current_join(Desk *desk)
{
    MarksJoin *join = desk->marked;
    if (join->is_current && join->generation == index_generation(desk->index))
        return join;
    join->generation = index_generation(desk->index);
    hash_map_clear(&join->position_of);
    hash_map_reserve(&join->position_of, join->marked->len);
    g_ptr_array_set_size(join->marked, 0);
    marks_each(desk->marks, put_paper, join);
    g_autoptr(GArray) strays = g_array_new(FALSE, FALSE, sizeof(Row));
    for (guint i = 0; i < join->marked->len; i++) {
        const uint64_t key = hash_text(((const PaperMarks *)join->marked->pdata[i])->key);
        const Row row = index_find_record(desk->index, key);
        if (row != ROW_NONE && index_paper(desk->index, row) != key)
            g_array_append_val(strays, row);
    }
    bool moved = false;
    for (guint i = 0; i < strays->len; i++) {
        const Row row = g_array_index(strays, Row, i);
        moved |= marks_move(desk->marks, index_text(desk->index, row, FIELD_ID),
                            table_paper_key(desk->table, row), nullptr);
    }
    if (moved) {
        hash_map_clear(&join->position_of);
        g_ptr_array_set_size(join->marked, 0);
        marks_each(desk->marks, put_paper, join);
    }
    join->unmarked = marks_paper(desk->marks, "");
    join->is_current = join->has_read_marks = true;
    return join;
}

Marks *desk_marks(Desk *desk)
{
    current_join(desk);
    return desk->marks;
}

bool desk_has_read_marks(const Desk *desk)
{
    return desk->marked->has_read_marks;
}

const PaperMarks *desk_paper_marks(Desk *desk, Row row)
{
    const MarksJoin *join = current_join(desk);
    const uint32_t position = hash_map_get(&join->position_of, index_paper(desk->index, row));
    return position == HASH_ABSENT ? join->unmarked : join->marked->pdata[position];
}

static bool is_changed(Desk *desk, Row row)
{
    const PaperMarks *marks = desk_paper_marks(desk, row);
    if (marks->decision == DECISION_NONE)
        return false;
    const JudgedReview *judged = &marks->judged;
    const int64_t created = index_created(desk->index, row);
    if (!*judged->id && !*judged->verdict)
        return created > marks->decided;
    if (created != FACTS_NO_TIME && judged->created != FACTS_NO_TIME && created != judged->created)
        return created > judged->created;
    const bool differs =
        strcmp(judged->id, index_text(desk->index, row, FIELD_ID)) != 0 ||
        strcmp(judged->verdict, index_text(desk->index, row, FIELD_VERDICT)) != 0 ||
        strcmp(judged->confidence, index_text(desk->index, row, FIELD_CONFIDENCE)) != 0;
    return differs && !papers_is_superseded(desk->table, row);
}

static double read_number(void *desk, Row row, Field field)
{
    const PaperMarks *marks = desk_paper_marks(desk, row);
    if (field == FIELD_IS_CHANGED)
        return is_changed(desk, row);
    if (field == FIELD_IS_READ || field == FIELD_IS_UNREAD)
        return marks->read == (field == FIELD_IS_READ);
    if (marks->decision == DECISION_NONE || field_argument(field))
        return NAN;
    return field == FIELD_DECIDED ? (double)marks->decided : DECISION_DROP - marks->decision;
}

static const char *read_text(void *desk, Row row, Field field, GString *scratch)
{
    const PaperMarks *marks = desk_paper_marks(desk, row);
    if (field == FIELD_NOTE)
        text_append_line(scratch, marks->note, -1);
    for (const char *const *tag = marks->tags; field == FIELD_TAG && *tag; tag++)
        text_append_line(scratch->len ? g_string_append_c(scratch, '\n') : scratch, *tag, -1);
    return scratch->str;
}

static bool is_blank(void *desk, Field)
{
    return current_join(desk)->marked->len == 0;
}

void marked_open(Desk *desk)
{
    static const Field fields[] = {FIELD_MARK,    FIELD_DECIDED,   FIELD_NOTE,      FIELD_TAG,
                                   FIELD_IS_READ, FIELD_IS_UNREAD, FIELD_IS_CHANGED};
    desk->marked = g_new0(MarksJoin, 1);
    desk->marked->marked = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        table_supply(
            desk->table, fields[i],
            &(FieldReader){
                .number = read_number, .text = read_text, .is_blank = is_blank, .data = desk});
}

void marked_close(Desk *desk)
{
    hash_map_clear(&desk->marked->position_of);
    g_ptr_array_unref(desk->marked->marked);
    g_free(desk->marked);
}
