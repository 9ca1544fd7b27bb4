#include "cell.h"

#include "refdesk/base/glyph.h"
#include "refdesk/page/maths.h"

#include <math.h>
#include <string.h>

/* As wide as an arXiv id. */
constexpr int KEY_COLUMNS = 10;

static const struct {
    Field field;
    const char *label;
    const char *shown;
} short_labels[] = {
    {FIELD_VERDICT, "ACCEPT", "● accept"},
    {FIELD_VERDICT, "CONDITIONAL", "◐ cond."},
    {FIELD_VERDICT, "REJECT", "○ reject"},
    {FIELD_VERDICT, "UNVERDICTED", "  none"},
    {FIELD_CONFIDENCE, "HIGH", "●●●"},
    {FIELD_CONFIDENCE, "MODERATE", "●●○"},
    {FIELD_CONFIDENCE, "LOW", "●○○"},
    {FIELD_CONFIDENCE, "UNKNOWN", "?"},
    {FIELD_RECOMMENDATION, "major_revision", "major rev."},
    {FIELD_RECOMMENDATION, "minor_revision", "minor rev."},
};

const char *cell_decision_sign(Decision decision)
{
    static const char *const signs[] = {[DECISION_NONE] = " ",
                                        [DECISION_KEEP] = "✓",
                                        [DECISION_MAYBE] = "?",
                                        [DECISION_DROP] = "✗"};
    return signs[decision];
}

static void append_team(const PaperMarks *marks, GString *cell)
{
    for (size_t i = 0; i < marks->team_count; i++) {
        if (marks->team[i].decision != DECISION_NONE)
            g_string_append(cell, cell_decision_sign(marks->team[i].decision));
    }
    for (size_t i = 0; i < marks->hidden_count; i++)
        g_string_append(cell, "·");
    if (*marks->final_by)
        g_string_append_printf(cell, "=%s", cell_decision_sign(marks->final));
}

static void shorten(Desk *desk, Row row, Field field, GString *cell)
{
    for (size_t i = 0; i < G_N_ELEMENTS(short_labels); i++) {
        if (short_labels[i].field == field && strcmp(short_labels[i].label, cell->str) == 0)
            g_string_assign(cell, short_labels[i].shown);
    }
    const FieldType type = field_info(field)->type;
    const bool is_mean = field == FIELD_RATING && desk_is_by_paper(desk);
    if (field == FIELD_RATINGS)
        g_string_replace(cell, "; ", " ", 0);
    else if (field == FIELD_RELEVANCE)
        g_string_printf(cell, "%ld", lround(desk_number(desk, row, field)));
    else if (is_mean)
        g_string_printf(cell, "%.1f", desk_number(desk, row, field));
    else if (type == TYPE_TIME)
        g_string_truncate(cell, strcspn(cell->str, "T"));
    else if (field == FIELD_REVIEWER && g_str_has_prefix(cell->str, "Reviewer "))
        g_string_erase(cell, 0, (gssize)strlen("Reviewer "));
}

const char *cell_text(Desk *desk, Row row, Field field, bool maths, GString *cell)
{
    g_string_truncate(cell, 0);
    if (field == FIELD_TEAM)
        append_team(desk_paper_marks(desk, row), cell);
    else
        desk_append_field(desk, row, field == FIELD_PAPER ? FIELD_ARXIV_ID : field, cell);
    if (cell->len) {
        shorten(desk, row, field, cell);
    } else if (field == FIELD_TITLE) {
        desk_append_field(desk, row, FIELD_SUMMARY, cell);
        if (!cell->len)
            desk_append_file_name(desk, row, cell);
    } else if (field == FIELD_ARXIV_ID || field == FIELD_PAPER) {
        desk_append_field(desk, row, FIELD_PAPER, cell);
        g_autofree char *key = g_strdup(cell->str);
        glyph_append(g_string_truncate(cell, 0), key, -1, KEY_COLUMNS);
    }
    if (maths && field_info(field)->type == TYPE_TEXT && strpbrk(cell->str, "$\\")) {
        g_autofree char *source = g_strdup(cell->str);
        maths_append_prose(g_string_truncate(cell, 0), source, strlen(source));
    }
    return cell->str;
}

Style cell_style(Desk *desk, Row row, Field field)
{
    if (field == FIELD_TEAM)
        return desk_paper_marks(desk, row)->conflict ? STYLE_BAD : STYLE_PLAIN;
    if (field_info(field)->type != TYPE_LABEL)
        return STYLE_PLAIN;
    g_autoptr(GString) label = g_string_new(nullptr);
    desk_append_field(desk, row, field, label);
    return theme_style_of_label(g_string_truncate(label, strcspn(label->str, " :("))->str);
}

const char *cell_heading(const Desk *desk, Field field)
{
    return field == FIELD_RATING && desk_is_by_paper(desk) ? "Mean" : field_info(field)->heading;
}
