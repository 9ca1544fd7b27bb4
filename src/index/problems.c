#include "private.h"
#include "refdesk/base/text.h"

#include <inttypes.h>

/* A second export of the same reviews would otherwise give a notice for each. */
enum { REPEATS_TOLD = 10 };

void index_problem_clear(void *problem)
{
    g_free(((IndexProblem *)problem)->message);
}

void index_forget_problems(Index *index)
{
    index->problems_done = 0;
    index->problems_kept = 0;
    index->repeats_told = 0;
    index->problems_fresh = false;
}

static char *name_spot(const Placed *placed, uint32_t source, Spot spot)
{
    spot = placed_spot(placed, spot);
    return g_strdup_printf("%s:%" PRIu64 ":%" PRIu64,
                           source_name(placed->segment->sources->pdata[source]), spot.line + 1,
                           spot.column + 1);
}

char *placed_entry_name(const Placed *placed, const Entry *entry)
{
    return name_spot(placed, entry->source, (Spot){entry->offset, entry->line, entry->column});
}

static void add(Index *index, bool failure, const char *format, ...) G_GNUC_PRINTF(3, 4);

static void add(Index *index, bool failure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const IndexProblem problem = {text_line(message, -1), failure};
    g_array_append_val(index->problems, problem);
}

static void add_repeat(Index *index, const Placed *placed, uint32_t position)
{
    const Entry *entry = &placed->segment->entries[position];
    const Row row = placed->rows[position];
    g_autofree char *here = placed_entry_name(placed, entry);
    g_autofree char *there =
        placed_entry_name(index_placed(index, index->slots[row].placed), index_entry(index, row));
    if (entry->identity)
        add(index, false, "%s: the id %.100s is repeated at %s; the later record is listed", here,
            placed->segment->text + entry->text, there);
    else
        add(index, false, "%s: this record was read twice, and is listed once", here);
    index->repeats_told++;
}

/* Tells of the hidden records from `*entry` on that stand before `problem`, which may be nullptr.
 */
static void add_repeats(Index *index, uint32_t position, uint32_t *entry,
                        const SegmentProblem *problem)
{
    const Placed *placed = index_placed(index, position);
    const size_t most =
        index->options.thorough ? index->repeats : MIN(index->repeats, REPEATS_TOLD);
    for (; *entry < placed->segment->head->entries && index->repeats_told < most; ++*entry) {
        const Entry *next = &placed->segment->entries[*entry];
        if (problem && (next->source > problem->source ||
                        (next->source == problem->source && next->offset > problem->spot.offset)))
            return;
        if (!index_lists(index, position, *entry))
            add_repeat(index, placed, *entry);
    }
}

static void add_segment(Index *index, uint32_t position)
{
    const Placed *placed = index_placed(index, position);
    const Segment *segment = placed->segment;
    uint32_t entry = 0;
    for (uint32_t i = 0; i < segment->head->problems; i++) {
        const SegmentProblem *problem = &segment->problems[i];
        add_repeats(index, position, &entry, problem);
        g_autofree char *name =
            problem->whole_file ? g_strdup(source_name(segment->sources->pdata[problem->source]))
                                : name_spot(placed, problem->source, problem->spot);
        add(index, problem->failure, "%s: %s", name, segment->text + problem->cause);
    }
    add_repeats(index, position, &entry, nullptr);
    if (placed->failure)
        add(index, true, "%s, so searches may miss some reviews", placed->failure);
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
        add_segment(index, (uint32_t)index->problems_done);
    index->problems_kept = index->problems->len;
    if (index->repeats > index->repeats_told)
        add(index, false, "%zu more ids are repeated; refdesk check lists them",
            index->repeats - index->repeats_told);
    const size_t gone = index->row_limit - index->order->len;
    if (gone)
        add(index, false, "the input was changed or cut short, and has lost %zu review%s", gone,
            text_plural(gone));
    if (!index->loading && !index->order->len && index->first_path && !has_failure(index))
        add(index, true, "%s: there are no reviews in it", index->first_path);
    index->problems_fresh = true;
    return index->problems;
}
