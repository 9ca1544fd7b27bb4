/* Chooses the numbered headings. Lists, tables and contents pages have numbers too, but only the
 * headings count on through the whole paper in the same fonts, so a beam search looks for the
 * weightiest such sequence. It also settles what "B." and "2)" mean where they stand. */
#include "headings.h"

constexpr int BEAM = 48;
constexpr int MISSING_COST = 4;
constexpr int MISSING_LIMIT = 3;
constexpr int FONT_COST = 8;
constexpr int SECTION_WORDS = 12;
constexpr guint CANDIDATE_LIMIT = 20000;

typedef enum { SERIES_MAIN, SERIES_APPENDIX, SERIES_SUPPLEMENT } Series;

/* A sequence, by its last heading. */
typedef struct {
    Series series;
    Numeral numeral; /* of the top level */
    bool says_appendix;
    int parts[HEADING_DEPTH];
    int depth;
    Font fonts[HEADING_DEPTH]; /* of the last heading at each level; size 0 for none */
    int prose;                 /* as in Numbered */
    int score;
    int candidate;
    int before; /* the step before, or -1 */
} SequenceStep;

/* The heading's number as it stands, in the series that its numeral suggests. */
static bool read_in_full(const SequenceStep *last, const Numbered *heading, SequenceStep *step)
{
    const bool is_lettered = heading->numeral == NUMERAL_LETTER || heading->says_appendix;
    const bool restarts = heading->in_supplement && !is_lettered &&
                          (heading->parts[0] == 1 || last->series == SERIES_SUPPLEMENT);
    step->series = heading->numeral == NUMERAL_S || restarts ? SERIES_SUPPLEMENT
                   : is_lettered                             ? SERIES_APPENDIX
                                                             : SERIES_MAIN;
    step->numeral = heading->numeral;
    step->depth = heading->depth;
    memcpy(step->parts, heading->parts, sizeof step->parts);
    if (heading->is_item || step->series < last->series)
        return false;
    if (step->series == last->series && last->depth > 0)
        return step->numeral == last->numeral &&
               (heading->depth > 1 || heading->says_appendix == last->says_appendix);
    step->says_appendix = heading->says_appendix;
    return step->series != SERIES_APPENDIX || heading->says_appendix || heading->after_end ||
           heading->depth > 1 ||
           (last->depth > 0 && last->numeral != NUMERAL_ROMAN &&
            font_equal(heading->font, last->fonts[0]));
}

/* "B." under "II.", "2)" under "B.", and either under "Appendix A". */
static bool read_as_child(const SequenceStep *last, const Numbered *heading, SequenceStep *step)
{
    if (last->depth == 0 || heading->depth > 1 || heading->says_appendix ||
        (last->series == SERIES_MAIN && heading->after_end))
        return false;
    const bool is_arabic = heading->numeral == NUMERAL_ARABIC;
    if ((heading->numeral == NUMERAL_LETTER && heading->has_stop) ||
        (is_arabic && last->says_appendix && !heading->is_item))
        step->depth = 2;
    else if (is_arabic && last->numeral == NUMERAL_ROMAN && last->depth > 1 &&
             (heading->font.style & STYLE_ITALIC))
        step->depth = 3;
    else
        return false;
    for (int level = step->depth; level < HEADING_DEPTH; level++)
        step->parts[level] = 0;
    step->parts[step->depth - 1] = heading->parts[0];
    return last->numeral == NUMERAL_ROMAN || last->says_appendix ||
           (last->series == SERIES_MAIN && !font_equal(heading->font, last->fonts[0]));
}

/* How many headings would have to stand between the two; negative where they are out of order. */
static int count_missing(const SequenceStep *last, const SequenceStep *step)
{
    const bool is_first = last->depth == 0 || step->series != last->series;
    for (int level = 0; level < step->depth; level++) {
        const int before = is_first ? 0 : last->parts[level];
        if (step->parts[level] == before)
            continue;
        int missing = step->parts[level] - before - 1;
        for (level++; missing >= 0 && level < step->depth; level++)
            missing += step->parts[level];
        return missing;
    }
    return is_first && step->depth == 1 ? 0 : -1; /* some papers start at section 0 */
}

static bool score(const SequenceStep *last, const Numbered *heading, SequenceStep *step)
{
    const int missing = count_missing(last, step);
    if (missing < 0 || missing > MISSING_LIMIT)
        return false;
    if (step->series != last->series)
        memset(step->fonts, 0, sizeof step->fonts);
    Font *font = &step->fonts[step->depth - 1];
    const bool is_known = font->size > 0;
    const bool matches = is_known && font_equal(*font, heading->font);
    /* Numbers after the references must not displace the paper's own sections. */
    const bool is_late = step->series == SERIES_MAIN && heading->after_end;
    /* With hardly a word between them, two of a level are more like the rows of a list. */
    const bool is_crowded = step->depth <= last->depth &&
                            heading->prose - last->prose < SECTION_WORDS &&
                            heading->weight < HEADING_CERTAIN;
    step->prose = heading->prose;
    step->score += (is_late || is_crowded ? 1 : heading->weight + matches) -
                   missing * MISSING_COST - (is_known && !matches ? FONT_COST : 0);
    *font = heading->font;
    return true;
}

static bool is_same_state(const SequenceStep *a, const SequenceStep *b)
{
    return a->series == b->series && a->numeral == b->numeral && a->depth == b->depth &&
           !memcmp(a->parts, b->parts, sizeof a->parts) &&
           font_equal(a->fonts[a->depth - 1], b->fonts[a->depth - 1]);
}

typedef struct {
    GArray *steps;  /* Step: all that were ever in the beam */
    int beam[BEAM]; /* the first is the empty sequence */
    int width;
} RunSearch;

static const SequenceStep *step_at(const RunSearch *search, int position)
{
    return &g_array_index(search->steps, SequenceStep, position);
}

/* On a tie the later sequence wins, as a contents page comes before what it lists. */
static void offer(RunSearch *search, const SequenceStep *step)
{
    int slot = search->width < BEAM ? search->width : 1;
    for (int i = 1; i < search->width; i++) {
        const SequenceStep *other = step_at(search, search->beam[i]);
        if (is_same_state(step, other)) {
            slot = i;
            break;
        }
        if (search->width == BEAM && other->score < step_at(search, search->beam[slot])->score)
            slot = i;
    }
    if (slot < search->width && step_at(search, search->beam[slot])->score > step->score)
        return;
    search->width = MAX(search->width, slot + 1);
    search->beam[slot] = (int)search->steps->len;
    g_array_append_val(search->steps, *step);
}

static void extend(RunSearch *search, const GArray *candidates, int candidate)
{
    const Numbered *heading = &g_array_index(candidates, Numbered, candidate);
    const RunSearch before = *search;
    for (int i = 0; i < 2 * before.width; i++) {
        const SequenceStep last = *step_at(search, before.beam[i / 2]);
        if (last.depth > 0 &&
            g_array_index(candidates, Numbered, last.candidate).line == heading->line)
            continue;
        SequenceStep step = last;
        step.candidate = candidate;
        step.before = before.beam[i / 2];
        if ((i % 2 ? read_as_child : read_in_full)(&last, heading, &step) &&
            score(&last, heading, &step))
            offer(search, &step);
    }
}

static Place place_of(const SequenceStep *step)
{
    g_autoptr(GString) number = g_string_new(step->series == SERIES_SUPPLEMENT ? "S" : "");
    if (step->numeral == NUMERAL_LETTER)
        g_string_append_c(number, (char)('A' + step->parts[0] - 1));
    else if (step->series == SERIES_APPENDIX && step->numeral == NUMERAL_ROMAN &&
             step->parts[0] == 1)
        g_string_append_c(number, 'I'); /* as the locator parser reads "Appendix I" */
    else
        g_string_append_printf(number, "%d", step->parts[0]);
    for (int level = 1; level < step->depth; level++)
        g_string_append_printf(number, ".%d", step->parts[level]);
    return place_make(step->series == SERIES_APPENDIX ? PLACE_APPENDIX : PLACE_SECTION,
                      number->str);
}

void layout_number_headings(Layout *layout, const GArray *candidates)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(SequenceStep));
    const SequenceStep empty = {.before = -1};
    g_array_append_val(steps, empty);
    RunSearch search = {steps, {0}, 1};
    for (int i = 0; i < (int)MIN(candidates->len, CANDIDATE_LIMIT); i++)
        extend(&search, candidates, i);
    /* One faint heading alone is more likely something else. */
    const SequenceStep *best = step_at(&search, 0);
    for (int i = 1; i < search.width; i++) {
        if (step_at(&search, search.beam[i])->score > MAX(best->score, 2))
            best = step_at(&search, search.beam[i]);
    }
    for (const SequenceStep *step = best; step->depth > 0; step = step_at(&search, step->before)) {
        const Numbered *heading = &g_array_index(candidates, Numbered, step->candidate);
        Line *line = layout_line(layout, heading->line);
        line->role = LINE_HEADING;
        line->starts = true;
        line->place = place_of(step);
        line->level = step->depth;
        line->label = (TextRange){0, heading->label.end + heading->is_item};
    }
}
