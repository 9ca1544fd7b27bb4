#include "private.h"
#include "refdesk/base/text.h"

#include <inttypes.h>

/* An older export of the same reviews would otherwise give a notice for each. */
constexpr size_t RIVALS_TOLD = 10;

static void clear_problem(void *problem)
{
    g_free(((IndexProblem *)problem)->message);
}

void problems_open(Index *index)
{
    index->problems = g_array_new(FALSE, FALSE, sizeof(IndexProblem));
    g_array_set_clear_func(index->problems, clear_problem);
}

void problems_forget(Index *index)
{
    index->problems_done = index->problems_kept = index->repeats_done = 0;
    index->rivals = 0;
    index->problems_fresh = false;
}

static char *name_spot(const PlacedSegment *placed, uint32_t source, Spot spot)
{
    spot = placed_spot(placed, spot);
    return g_strdup_printf("%s:%" PRIu64 ":%" PRIu64,
                           source_name(placed->segment->sources->pdata[source]), spot.line + 1,
                           spot.column + 1);
}

char *problems_name_entry(const Index *index, RowSlot slot)
{
    const Extent extent = entry_extent(slot_entry(index, slot));
    return name_spot(index_placed(index, slot.placed), extent.source,
                     (Spot){extent.offset, extent.line, extent.column});
}

[[gnu::format(printf, 3, 4)]] static void add(Index *index, bool failure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const IndexProblem problem = {text_line(message, -1), failure};
    g_array_append_val(index->problems, problem);
}

/* The same review saved twice, perhaps in another layout or as an export, is no problem. */
static bool is_plain_copy(EntryRef copy, EntryRef listed)
{
    bool same = true;
    if (entry_hash(copy) == entry_hash(listed) || entry_traits(copy).kind != ITEM_REVIEW)
        return true;
    for (Field field = 0; same && field < RECORD_FIELD_COUNT; field++) {
        if (record_field_slot(field) > SLOT_LIST)
            same = fmax(entry_number(copy, field), -DBL_MAX) ==
                   fmax(entry_number(listed, field), -DBL_MAX);
        else if (!record_field_is_of_paper(field))
            same = strcmp(entry_text(copy, field), entry_text(listed, field)) == 0;
    }
    return same;
}

static void add_repeat(Index *index, const Repeat *repeat)
{
    const EntryRef hidden = slot_entry(index, repeat->slot);
    const EntryRef listed = row_entry(index, repeat->row);
    if (is_plain_copy(hidden, listed) ||
        (index->rivals++ >= RIVALS_TOLD && !index->options.thorough))
        return;
    g_autofree char *here = problems_name_entry(index, repeat->slot);
    g_autofree char *there = problems_name_entry(index, row_slot(index, repeat->row));
    add(index, false, "%s: the id %.100s is repeated at %s, %s is listed", here,
        entry_text(hidden, FIELD_ID), there,
        entry_compare_age(listed, hidden) ? "and that newer review" : "and that record");
}

/* Tells of the segment's next repeats, as far as `problem`, which may be nullptr. */
static void add_repeats(Index *index, uint32_t position, const SegmentProblem *problem)
{
    for (; index->repeats_done < index->repeats->len; index->repeats_done++) {
        const Repeat *repeat = &g_array_index(index->repeats, Repeat, index->repeats_done);
        if (repeat->slot.placed != position)
            return;
        const Extent next = entry_extent(slot_entry(index, repeat->slot));
        if (problem && (next.source > problem->source ||
                        (next.source == problem->source && next.offset > problem->spot.offset)))
            return;
        add_repeat(index, repeat);
    }
}

static void add_segment(Index *index, uint32_t position)
{
    const PlacedSegment *placed = index_placed(index, position);
    const Segment *segment = placed->segment;
    for (uint32_t i = 0; i < segment->head->problems; i++) {
        const SegmentProblem *problem = &segment->problems[i];
        add_repeats(index, position, problem);
        g_autofree char *name =
            problem->whole_file ? g_strdup(source_name(segment->sources->pdata[problem->source]))
                                : name_spot(placed, problem->source, problem->spot);
        add(index, problem->failure, "%s: %s", name, segment->text + problem->cause);
    }
    add_repeats(index, position, nullptr);
    for (guint kind = 0; kind < placed->derived->len; kind++) {
        const DerivedSlot *slot = &g_array_index(placed->derived, DerivedSlot, kind);
        if (slot->block && derivation_failure(slot->derivation)) {
            add(index, true, "%s, so searches may miss some reviews",
                derivation_failure(slot->derivation));
            break;
        }
    }
}

static bool has_failure(const Index *index)
{
    for (guint i = 0; i < index->problems->len; i++) {
        if (g_array_index(index->problems, IndexProblem, i).failure)
            return true;
    }
    return false;
}

const GArray *index_problems(Index *index)
{
    if (index->problems_fresh)
        return index->problems;
    g_array_set_size(index->problems, index->problems_kept);
    for (; index->problems_done < index->placed->len; index->problems_done++)
        add_segment(index, index->problems_done);
    index->problems_kept = index->problems->len;
    if (index->rivals > RIVALS_TOLD && !index->options.thorough)
        add(index, false, "%zu more ids are repeated; refdesk check lists them",
            index->rivals - RIVALS_TOLD);
    const size_t gone = index->gone;
    if (gone)
        add(index, false, "the input was changed or cut short, and has lost %zu review%s", gone,
            text_plural(gone));
    const size_t unreviewed = index->loading ? 0 : joins_count_unreviewed(index);
    if (unreviewed)
        add(index, false,
            "not listed: %zu paper%s with a submission, a decision or comments, but "
            "no review",
            unreviewed, text_plural(unreviewed));
    if (!index->loading && !index->listed_count && index->first_path && !has_failure(index))
        add(index, true, "%s: there are no reviews in it", index->first_path);
    index->problems_fresh = true;
    return index->problems;
}
