/* Joins the marks with the rows, and reads the fields that come from them. */
#include "private.h"
#include "refdesk/base/error.h"
#include "refdesk/base/text.h"
#include "refdesk/desk/marking.h"

#include <math.h>
#include <string.h>

constexpr size_t NOTES_AHEAD = 16;

/* What follows from one generation of the index and one of the marks. */
struct MarksJoin {
    bool is_made;
    unsigned of_index;
    unsigned of_marks;
    Standing *standings; /* by row; nullptr until they are asked for */
    const char **notes;  /* likewise */
};

static void join_records(Desk *desk, bool afresh)
{
    g_autoptr(GArray) keys = marks_loose_keys(desk->marks, afresh);
    g_auto(HashMap) ids = {};
    g_autoptr(GArray) absent = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (guint i = 0; i < keys->len; i++) {
        const uint64_t key = g_array_index(keys, uint64_t, i);
        const Row row = papers_find(desk->table, key);
        if (row == ROW_NONE) {
            *hash_map_put(&ids, key) = 0;
            g_array_append_val(absent, key);
        } else if (desk->options.live) {
            editions_note(desk, row);
        }
    }
    if (ids.count == 0)
        return;
    editions_join(desk, absent);
    g_autoptr(GArray) rows = index_find_records(desk->index, &ids);
    g_autofree RecordOfPaper *records = g_new(RecordOfPaper, rows->len);
    for (guint i = 0; i < rows->len; i++) {
        const Row row = g_array_index(rows, Row, i);
        records[i] = (RecordOfPaper){index_text(desk->index, row, FIELD_ID),
                                     table_paper_key(desk->table, row)};
    }
    marks_join(desk->marks, records, rows->len);
}

Marks *desk_marks(Desk *desk)
{
    MarksJoin *join = desk->marked;
    const bool has_new_rows = !join->is_made || join->of_index != index_generation(desk->index);
    if (has_new_rows || join->of_marks != marks_generation(desk->marks)) {
        join_records(desk, has_new_rows);
        g_free(join->standings);
        g_free(join->notes);
        *join = (MarksJoin){true, index_generation(desk->index), marks_generation(desk->marks),
                            nullptr, nullptr};
    }
    return desk->marks;
}

bool desk_has_read_marks(const Desk *desk)
{
    return desk->marked->is_made;
}

const PaperMarks *desk_paper_marks(Desk *desk, Row row)
{
    return marks_at(desk_marks(desk), index_paper(desk->index, row));
}

/* Fills the arrays that are given, a batch of rows at a time. */
static void list_by_row(Desk *desk, Standing *standings, const char **notes)
{
    constexpr size_t BATCH = 1024;
    const size_t limit = index_row_limit(desk->index);
    for (size_t first = 0; first < limit && !marks_are_empty(desk->marks); first += BATCH) {
        uint64_t papers[BATCH];
        const size_t count = MIN(BATCH, limit - first);
        for (size_t i = 0; i < count; i++)
            papers[i] = index_paper(desk->index, (Row)(first + i));
        if (standings)
            marks_standings(desk->marks, papers, count, standings + first);
        if (notes)
            marks_notes(desk->marks, papers, count, notes + first);
    }
}

const Standing *desk_standings(Desk *desk)
{
    MarksJoin *join = desk->marked;
    desk_marks(desk);
    if (!join->standings)
        list_by_row(desk, join->standings = g_new0(Standing, index_row_limit(desk->index) + 1),
                    nullptr);
    return join->standings;
}

/* Every plain search reads each note. */
static const char *note_of(Desk *desk, Row row)
{
    MarksJoin *join = desk->marked;
    const size_t limit = index_row_limit(desk->index);
    desk_marks(desk);
    if (!join->notes)
        list_by_row(desk, nullptr, join->notes = g_new0(const char *, limit + 1));
    __builtin_prefetch(join->notes[MIN(row + NOTES_AHEAD, limit)]);
    return row < limit && join->notes[row] ? join->notes[row] : "";
}

static Standing standing_of(Desk *desk, Row row)
{
    return row < index_row_limit(desk->index) ? desk_standings(desk)[row] : (Standing){};
}

size_t desk_count_conflicts(Desk *desk)
{
    const Standing *standings = desk_standings(desk);
    const RowSpan leads = papers_leads(desk->table);
    size_t count = 0;
    for (size_t i = 0; i < leads.count; i++)
        count += standings[leads.rows[i]].conflict;
    return count;
}

/* Of several referees, each is news only if it came after the decision. */
static bool is_changed(Desk *desk, Row row)
{
    if (standing_of(desk, row).decision == DECISION_NONE)
        return false;
    const PaperMarks *marks = desk_paper_marks(desk, row);
    const JudgedReview *judged = &marks->judged;
    const int64_t created = index_created(desk->index, row);
    if ((!*judged->id && !*judged->verdict) || !index_supersedes(desk->index, row))
        return created > marks->decided;
    if (created != FACTS_NO_TIME && judged->created != FACTS_NO_TIME && created != judged->created)
        return created > judged->created;
    const bool differs =
        strcmp(judged->id, index_text(desk->index, row, FIELD_ID)) != 0 ||
        strcmp(judged->verdict, index_text(desk->index, row, FIELD_VERDICT)) != 0 ||
        strcmp(judged->confidence, index_text(desk->index, row, FIELD_CONFIDENCE)) != 0;
    return differs && !papers_is_superseded(desk->table, row);
}

static double rank_of(Decision decision)
{
    return decision == DECISION_NONE ? NAN : (double)(DECISION_DROP - decision);
}

static double read_number(void *data, Row row, Field field)
{
    Desk *desk = data;
    switch (field) {
    case FIELD_MARK:
        return rank_of(standing_of(desk, row).decision);
    case FIELD_FINAL:
        return rank_of(standing_of(desk, row).final);
    case FIELD_IS_CONFLICT:
        return standing_of(desk, row).conflict;
    case FIELD_IS_CHANGED:
        return is_changed(desk, row);
    case FIELD_IS_READ:
    case FIELD_IS_UNREAD:
        return desk_paper_marks(desk, row)->read == (field == FIELD_IS_READ);
    case FIELD_DECIDED:
        return standing_of(desk, row).decision ? (double)desk_paper_marks(desk, row)->decided : NAN;
    default:
        return rank_of(marks_decision_of(desk_marks(desk), index_paper(desk->index, row),
                                         field_argument(field)));
    }
}

static const char *read_text(void *desk, Row row, Field field, GString *scratch)
{
    if (field == FIELD_NOTE) {
        const char *note = note_of(desk, row);
        if (*note)
            text_append_line(scratch, note, -1);
        return scratch->str;
    }
    const PaperMarks *marks = desk_paper_marks(desk, row);
    if (field == FIELD_TEAM)
        marks_append_team(marks, scratch);
    for (const char *const *tag = marks->tags; field == FIELD_TAG && *tag; tag++)
        text_append_line(scratch->len ? g_string_append_c(scratch, '\n') : scratch, *tag, -1);
    return scratch->str;
}

static bool is_blank(void *desk, Field field)
{
    const bool needs_others = field == FIELD_TEAM || field == FIELD_IS_CONFLICT;
    return marks_are_empty(desk_marks(desk)) || (needs_others && !desk_has_team(desk));
}

/* A name with no marks may be a colleague who has yet to start, unless it is a slip for another. */
static bool check_screener(void *desk, Field field, GError **error)
{
    const char *name = field_argument(field);
    const char *const *team = name ? marks_team(desk_marks(desk)) : nullptr;
    if (!name || screener_is(name, desk_screener(desk)))
        return true;
    for (const char *const *known = team; *known; known++) {
        if (screener_is(name, *known))
            return true;
    }
    g_autofree char *complaint = text_unknown("screener", name, team);
    return !text_suggest(name, team) || fail(error, ERROR_USAGE, "%s", complaint);
}

void marked_open(Desk *desk)
{
    static const Field fields[] = {
        FIELD_MARK, FIELD_TEAM,    FIELD_FINAL,     FIELD_DECIDED,    FIELD_NOTE,
        FIELD_TAG,  FIELD_IS_READ, FIELD_IS_UNREAD, FIELD_IS_CHANGED, FIELD_IS_CONFLICT};
    const FieldReader reader = {.number = read_number,
                                .text = read_text,
                                .is_blank = is_blank,
                                .check = check_screener,
                                .data = desk};
    desk->marked = g_new0(MarksJoin, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        table_supply(desk->table, fields[i], &reader);
}

void marked_close(Desk *desk)
{
    g_free(desk->marked->standings);
    g_free(desk->marked->notes);
    g_free(desk->marked);
}
