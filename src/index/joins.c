/* Joins what stands in different records, or files, by paper: its notes, and its fields. */
#include "private.h"

typedef struct {
    Row donors[RECORD_FIELD_COUNT]; /* for the fields that are of the paper */
    Row first_note;
    Row last_note;
    Row a_review;
} Joint;

void joins_open(Index *index)
{
    index->joints = g_array_new(FALSE, FALSE, sizeof(Joint));
    index->next_note = g_array_new(FALSE, FALSE, sizeof(Row));
}

void joins_forget(Index *index)
{
    hash_map_clear(&index->joint_of);
    g_array_set_size(index->joints, 0);
    index->joins_done = 0;
}

void joins_close(Index *index)
{
    hash_map_clear(&index->joint_of);
    g_array_unref(index->joints);
    g_array_unref(index->next_note);
}

static bool gives(const Segment *segment, Field field)
{
    return record_field_is_of_paper(field) && segment->head->columns[field].size;
}

static bool has_anything_to_join(const Index *index)
{
    for (guint i = 0; i < index->placed->len; i++) {
        const Segment *segment = index_placed(index, i)->segment;
        for (Field field = 0; field < RECORD_FIELD_COUNT; field++) {
            if (segment->head->notes || gives(segment, field))
                return true;
        }
    }
    return false;
}

/* The decision is the best word on itself, and the submission on all else. */
static int authority(EntryRef at, Field field)
{
    const ItemKind kind = entry_traits(at).kind;
    return kind == (field == FIELD_DECISION ? ITEM_DECISION : ITEM_SUBMISSION)
               ? 2
               : kind != ITEM_REVIEW;
}

static bool is_better_donor(EntryRef at, EntryRef former, Field field)
{
    const int lead = former.segment ? authority(at, field) - authority(former, field) : 1;
    return lead > 0 || (lead == 0 && entry_compare_age(at, former) > 0);
}

static Joint *put_joint(Index *index, uint64_t paper)
{
    uint32_t *position = hash_map_put(&index->joint_of, paper);
    if (*position == HASH_ABSENT) {
        *position = index->joints->len;
        g_array_set_size(index->joints, *position + 1);
        memset(&g_array_index(index->joints, Joint, *position), 0xFF, sizeof(Joint));
    }
    return &g_array_index(index->joints, Joint, *position);
}

static void join_segment(Index *index, const PlacedSegment *placed)
{
    Field fields[RECORD_FIELD_COUNT];
    size_t count = 0;
    for (Field field = 0; field < RECORD_FIELD_COUNT; field++) {
        if (gives(placed->segment, field))
            fields[count++] = field;
    }
    Row *next_note = (void *)index->next_note->data;
    for (EntryRef at = {placed->segment, 0}; at.entry < at.segment->head->entries; at.entry++) {
        const Row row = placed->rows[at.entry];
        const uint64_t paper = entry_key(at, COLUMN_PAPER_KEY);
        if (row == ROW_NONE || !paper)
            continue;
        Joint *joint = put_joint(index, paper);
        for (const Field *field = fields; field < fields + count; field++) {
            if (*entry_text(at, *field) &&
                is_better_donor(at, row_entry(index, joint->donors[*field]), *field))
                joint->donors[*field] = row;
        }
        if (entry_traits(at).kind == ITEM_REVIEW) {
            joint->a_review = row;
            continue;
        }
        *(joint->first_note == ROW_NONE ? &joint->first_note : &next_note[joint->last_note]) = row;
        next_note[joint->last_note = row] = ROW_NONE;
    }
}

void joins_update(Index *index)
{
    if (!index->joins_done && !has_anything_to_join(index))
        return;
    g_array_set_size(index->next_note, (guint)index->row_limit);
    while (index->joins_done < index->placed->len)
        join_segment(index, index_placed(index, index->joins_done++));
}

static const Joint *find_joint(const Index *index, Row row)
{
    const uint32_t position =
        index->joints->len ? hash_map_get(&index->joint_of, index_paper(index, row)) : HASH_ABSENT;
    return position == HASH_ABSENT ? nullptr : &g_array_index(index->joints, Joint, position);
}

Row joins_find_donor(const Index *index, Row row, Field field)
{
    const Joint *joint = record_field_is_of_paper(field) ? find_joint(index, row) : nullptr;
    return joint ? joint->donors[field] : ROW_NONE;
}

size_t joins_count_unreviewed(const Index *index)
{
    size_t count = 0;
    for (guint i = 0; i < index->joints->len; i++)
        count += g_array_index(index->joints, Joint, i).a_review == ROW_NONE;
    return count;
}

GArray *index_notes(const Index *index, Row row)
{
    GArray *notes = g_array_new(FALSE, FALSE, sizeof(Row));
    const Joint *joint = find_joint(index, row);
    for (Row note = joint ? joint->first_note : ROW_NONE; note != ROW_NONE;
         note = g_array_index(index->next_note, Row, note))
        g_array_append_val(notes, note);
    return notes;
}
