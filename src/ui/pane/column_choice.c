#include "column_choice.h"

#include <math.h>
#include <string.h>

GArray *column_choice_read(const Settings *settings, GPtrArray *problems)
{
    GArray *fields = g_array_new(FALSE, FALSE, sizeof(Field));
    const char *names = settings->values[SETTING_COLUMNS];
    if (strcmp(names, setting_default(SETTING_COLUMNS)) == 0)
        return fields;
    g_auto(GStrv) words = g_strsplit_set(names, ", ", -1);
    g_autoptr(GError) error = nullptr;
    for (char **word = words; *word && !error; word++) {
        Field field = FIELD_COUNT;
        if (**word && field_parse(*word, &field, &error))
            g_array_append_val(fields, field);
    }
    if (error || !fields->len)
        g_ptr_array_add(problems,
                        settings_problem(settings, settings->lines[SETTING_COLUMNS],
                                         error ? error->message : "the list needs a column"));
    return g_array_set_size(fields, error ? 0 : fields->len);
}

/* Ranks where reviews have no ratings, where a row is a rated review, and where it is a paper with
 * rated reviews; 0 leaves the field out. The field that the list is sorted by has rank 2. */
static const struct {
    Field field;
    int ranks[3];
} usual[] = {
    {FIELD_PAPER, {3, 6, 9}},       {FIELD_REVIEWER, {0, 4, 0}}, {FIELD_RATINGS, {0, 0, 1}},
    {FIELD_RATING, {0, 1, 3}},      {FIELD_SPREAD, {0, 0, 6}},   {FIELD_VERDICT, {1, 3, 7}},
    {FIELD_CONFIDENCE, {4, 5, 10}}, {FIELD_DECISION, {9, 7, 5}}, {FIELD_NOVELTY, {6, 8, 11}},
    {FIELD_RISK, {7, 9, 12}},       {FIELD_MAJORS, {8, 10, 0}},  {FIELD_TEAM, {2, 2, 2}},
};

static void wish_for(GArray *wishes, Desk *desk, Field field, int rank)
{
    if (rank && desk_has_field(desk, field))
        g_array_append_vals(wishes, &(ColumnWish){field, rank}, 1);
}

/* A mixed pile gets the columns of most of its rows, of which a few are asked. */
static bool is_mostly_rated(Desk *desk, const Selection *selection)
{
    constexpr size_t ASKED = 31;
    if (!desk_has_field(desk, FIELD_RATING))
        return false;
    const size_t count = selection_count(selection);
    const size_t asked = MIN(count, ASKED);
    size_t rated = 0;
    for (size_t i = 0; i < asked; i++)
        rated +=
            isnan(desk_number(desk, selection_rows(selection)[i * count / asked], FIELD_RATING))
                ? 0
                : 1;
    return rated * 2 >= asked;
}

static void wish_for_usual(GArray *wishes, Desk *desk, const Selection *selection)
{
    const Field sorted = selection_sort_field(selection);
    const int kind = is_mostly_rated(desk, selection) ? 1 + desk_is_by_paper(desk) : 0;
    bool is_shown = sorted == FIELD_COUNT || sorted == FIELD_TITLE || sorted == FIELD_SUMMARY ||
                    sorted == FIELD_ARXIV_ID || sorted == FIELD_MARK;
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++) {
        const Field field = usual[i].field;
        const int rank = field == FIELD_REVIEWER && !desk_is_by_paper(desk) ? usual[i].ranks[1]
                                                                            : usual[i].ranks[kind];
        wish_for(wishes, desk, field, field == sorted ? 2 : rank);
        is_shown |= field == sorted;
    }
    if (!is_shown)
        wish_for(wishes, desk, sorted, 2);
}

GArray *column_choice_wishes(const GArray *named, Desk *desk, const Selection *selection)
{
    GArray *wishes = g_array_new(FALSE, FALSE, sizeof(ColumnWish));
    if (!named->len && selection_count(selection))
        wish_for_usual(wishes, desk, selection);
    for (guint i = 0; i + 1 < named->len; i++) {
        const Field field = g_array_index(named, Field, i);
        wish_for(wishes, desk, field == FIELD_ARXIV_ID ? FIELD_PAPER : field, (int)i + 1);
    }
    const Field last = named->len ? g_array_index(named, Field, named->len - 1) : FIELD_TITLE;
    return g_array_append_vals(wishes, &(ColumnWish){last, 0}, 1);
}
