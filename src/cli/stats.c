#include "refdesk/base/glyph.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/load.h"
#include "refdesk/cli/output.h"
#include "refdesk/desk/facets.h"
#include "refdesk/desk/marking.h"
#include "refdesk/export/plain.h"
#include "refdesk/page/annotations.h"
#include "refdesk/page/bar.h"

#include <math.h>
#include <string.h>

constexpr int USUAL_WIDTH = 80;
constexpr int WIDTH_LIMIT = 100;
constexpr int LEAST_PANEL_WIDTH = 34;
constexpr int PANEL_GAP = 4;
constexpr int PANEL_ROWS = 12;
constexpr int LEAST_BAR = 8;
constexpr int LABEL_LIMIT = 24;

typedef struct {
    const char *heading;
    GArray *counts; /* FacetCount */
    size_t most;
    int label_width;
    int count_width;
} Panel;

static const FacetCount *count_at(const GArray *counts, guint position)
{
    return &g_array_index(counts, FacetCount, position);
}

static int digits_of(size_t number)
{
    return g_snprintf(nullptr, 0, "%zu", number);
}

/* Takes the counts. */
static Panel make_panel(const char *heading, GArray *counts)
{
    Panel panel = {.heading = heading, .counts = counts};
    for (guint i = 0; i < counts->len; i++) {
        const int width = glyph_width(count_at(counts, i)->value, -1);
        panel.most = MAX(panel.most, count_at(counts, i)->count);
        panel.label_width = CLAMP(width, panel.label_width, LABEL_LIMIT);
    }
    panel.count_width = digits_of(panel.most);
    return panel;
}

static void add_label(Page *page, const char *label, int width)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    const int used = glyph_append(text, label, -1, width);
    page_add(page, theme_style_of_label(label), text->str, -1);
    page_addf(page, STYLE_PLAIN, "%*s", width - used, "");
}

static void add_bar(Page *page, const FacetCount *count, size_t most, int width)
{
    g_autoptr(GString) bar = g_string_new(" ");
    bar_append(bar, count->count, most, width - 1);
    page_add(page, theme_style_of_label(count->value), g_strchomp(bar->str), -1);
}

static void add_panel_row(Page *page, const Panel *panel, guint row, int width)
{
    const FacetCount *count = count_at(panel->counts, row);
    const int room = width - panel->count_width - 2;
    const int label_width = MAX(MIN(panel->label_width, room - LEAST_BAR), 1);
    add_label(page, count->value, label_width);
    page_addf(page, STYLE_PLAIN, "  %*zu", panel->count_width, count->count);
    add_bar(page, count, panel->most, room - label_width);
}

/* Draws `count` panels side by side, each `width` wide. */
static void add_panels(Page *page, const Panel *panels, int count, int width)
{
    guint rows = 0;
    for (int i = 0; i < count; i++)
        rows = MAX(rows, panels[i].counts->len);
    for (guint line = 0; line <= rows; line++) {
        page_block(page, BLOCK_LINES, line == 0);
        for (int i = 0; i < count; i++) {
            if (line > panels[i].counts->len)
                continue;
            if (i > 0)
                page_pad(page, i * (width + PANEL_GAP));
            if (line == 0)
                page_add(page, STYLE_HEADING, panels[i].heading, -1);
            else
                add_panel_row(page, &panels[i], line - 1, width);
        }
    }
}

static void add_cell(Page *page, Style style, const char *text, int width)
{
    g_autoptr(GString) cell = g_string_new(nullptr);
    const int used = glyph_append(cell, text, -1, width);
    page_addf(page, STYLE_PLAIN, "%*s", 2 + width - used, "");
    page_add(page, style, cell->str, -1);
}

static void add_number(Page *page, Style style, size_t number, int width)
{
    g_autofree char *text = number ? g_strdup_printf("%zu", number) : g_strdup("·");
    add_cell(page, style, text, width);
}

static int column_width(const FacetCount *column)
{
    const int width = glyph_width(column->value, -1);
    const int digits = digits_of(column->count);
    return CLAMP(width, digits, LABEL_LIMIT);
}

static void add_grid(Page *page, const FacetGrid *grid, size_t total, int width)
{
    const GArray *columns = grid->confidences;
    const Panel rows = make_panel(nullptr, grid->verdicts);
    const int label_width = MAX(rows.label_width, (int)strlen("all"));
    const int total_width = MAX(digits_of(total), (int)strlen("all"));
    int used = label_width + 2 + total_width;
    page_heading(page, "Verdict by confidence");
    page_block(page, BLOCK_LINES, false);
    add_label(page, "", label_width);
    for (guint i = 0; i < columns->len; i++) {
        const FacetCount *column = count_at(columns, i);
        add_cell(page, STYLE_LABEL, column->value, column_width(column));
        used += 2 + column_width(column);
    }
    add_cell(page, STYLE_LABEL, "all", total_width);

    for (guint row = 0; row <= rows.counts->len; row++) {
        const FacetCount *verdict = row < rows.counts->len ? count_at(rows.counts, row) : nullptr;
        page_block(page, BLOCK_LINES, false);
        add_label(page, verdict ? verdict->value : "all", label_width);
        for (guint i = 0; i < columns->len; i++) {
            const FacetCount *column = count_at(columns, i);
            add_number(page, verdict ? STYLE_PLAIN : STYLE_STRONG,
                       verdict ? grid->cells[row * columns->len + i] : column->count,
                       column_width(column));
        }
        add_number(page, STYLE_STRONG, verdict ? verdict->count : total, total_width);
        if (verdict)
            add_bar(page, verdict, rows.most, width - used);
    }
}

/* Scores are rounded down, so that there are few enough bars to compare. */
static GArray *count_novelty(const Load *load)
{
    GArray *counts = facets_count(load->desk, load->selection, FIELD_NOVELTY, G_MAXSIZE);
    FacetCount *items = &g_array_index(counts, FacetCount, 0);
    guint kept = 0;
    for (guint i = 0; i < counts->len; i++) {
        char *end = nullptr;
        const double score = g_ascii_strtod(items[i].value, &end);
        const FacetCount bin = {
            *end ? g_strdup(items[i].value) : g_strdup_printf("%g", floor(score)), items[i].count};
        g_clear_pointer(&items[i].value, g_free);
        if (kept > 0 && g_str_equal(items[kept - 1].value, bin.value)) {
            items[kept - 1].count += bin.count;
            g_free(bin.value);
        } else {
            items[kept++] = bin;
        }
    }
    return g_array_set_size(counts, kept);
}

static void add_facets(Page *page, const Load *load, int width)
{
    static const struct {
        const char *heading;
        Field field;
    } shown[] = {{"Risk", FIELD_RISK},        {"Recommendation", FIELD_RECOMMENDATION},
                 {"Novelty", FIELD_NOVELTY},  {"Decision", FIELD_DECISION},
                 {"Keywords", FIELD_KEYWORD}, {"Marks", FIELD_MARK},
                 {"Tags", FIELD_TAG}};
    Panel panels[G_N_ELEMENTS(shown)];
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        const Field field = shown[i].field;
        if (!desk_has_field(load->desk, field))
            continue;
        GArray *counts = field == FIELD_NOVELTY
                             ? count_novelty(load)
                             : facets_count(load->desk, load->selection, field, PANEL_ROWS);
        if (counts->len > 1 ||
            (counts->len == 1 && !g_str_equal(count_at(counts, 0)->value, "none")))
            panels[count++] = make_panel(shown[i].heading, counts);
        else
            g_array_unref(counts);
    }
    const int half = (width - PANEL_GAP) / 2;
    const int abreast = half >= LEAST_PANEL_WIDTH ? 2 : 1;
    for (int i = 0; i < count; i += abreast)
        add_panels(page, panels + i, MIN(abreast, count - i), abreast == 2 ? half : width);
    for (int i = 0; i < count; i++)
        g_array_unref(panels[i].counts);
}

static void add_totals(Page *page, const Load *load, const Agreement *agreement)
{
    const size_t total = desk_progress(load->desk).reviews;
    const size_t count = selection_count(load->selection);
    const size_t papers = agreement->papers;
    const size_t decided = g_array_index(agreement->progress, ScreenerProgress, 0).decided;
    const bool is_by_paper = desk_is_by_paper(load->desk);
    page_block(page, BLOCK_TEXT, false);
    if (is_by_paper && (count != total || !query_is_empty(load->query)))
        page_addf(page, STYLE_STRONG, "%zu paper%s in ", count, text_plural(count));
    else if (!query_is_empty(load->query))
        page_addf(page, STYLE_STRONG, "%zu of ", count);
    page_addf(page, STYLE_STRONG, "%zu review%s", total, text_plural(total));
    if (papers > 0)
        page_addf(page, STYLE_PLAIN, " · %zu decided (%zu%%) · %zu to go", decided,
                  decided * 100 / papers, papers - decided);
}

static Status run(const Invocation *invocation)
{
    g_auto(Load) load = {};
    if (!load_open_as(&load, invocation, 0, LOAD_PAPERS))
        return load.status;
    const int columns = output_columns();
    const int width = columns ? MIN(columns, WIDTH_LIMIT) : USUAL_WIDTH;
    g_autoptr(Page) page = page_new();
    g_auto(Agreement) agreement =
        desk_agreement(load.desk, selection_rows(load.selection), selection_count(load.selection));
    add_totals(page, &load, &agreement);
    if (selection_count(load.selection) > 0) {
        g_auto(FacetGrid) grid = facets_grid(load.desk, load.selection);
        add_grid(page, &grid, selection_count(load.selection), width);
        add_facets(page, &load, width);
    }
    if (desk_has_team(load.desk))
        annotations_add_agreement(&agreement, page);
    Theme theme;
    theme_init(&theme, invocation->settings, 8, nullptr);
    g_autoptr(GString) text = g_string_new(nullptr);
    plain_append_page(text, page, columns ? columns : G_MAXINT,
                      output_has_colour() ? &theme : nullptr);
    output_text(text->str, text->len);
    return load_finish(&load);
}

const Command command_stats = {
    .name = "stats",
    .operands = "[PATH...]",
    .summary = "Chart verdicts, novelty, keywords and the progress of your triage",
    .examples = "refdesk stats reviews/\n"
                "refdesk stats -q mark:keep reviews/\n",
    .options = TAKES(OPTION_QUERY) | TAKES(OPTION_BY),
    .run = run,
};
