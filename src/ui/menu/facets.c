#include "refdesk/desk/facets.h"
#include "refdesk/page/bar.h"
#include "ui/feature/features.h"

#include <string.h>

enum {
    VALUES_LISTED = 11,
    NAME_COLUMNS = 16,
    BAR_COLUMNS = 8,
    FACET_COLUMNS = 35,
    GRID_CELL = 10,
    GRID_MOST = 6
};

/* An entry's number is the field whose value it toggles, or this. */
constexpr int CHOOSE_CELL = -1;
constexpr size_t FACETS_LISTED = 6;

/* Counted a facet at a time, so that no key waits for them all. Each is empty until then. */
typedef struct {
    Desk *desk;
    List *list;
    Menu *menu;
    Message *message;
    FacetGrid grid;
    Field fields[FACETS_LISTED];
    size_t count;
    GArray *lists[FACETS_LISTED];
    Census *census; /* of the step under way, once its rows are known */
    bool partial;
    guint step;
    Query *base_query;
    Selection *base; /* that the step counts; nullptr for the list's own */
} Facets;

/* The first of these that the input has are listed. */
static const Field offered_fields[] = {
    FIELD_RISK,    FIELD_RECOMMENDATION, FIELD_MARK,     FIELD_TAG,    FIELD_NOVELTY,
    FIELD_KEYWORD, FIELD_RATING,         FIELD_DECISION, FIELD_SPREAD, FIELD_VENUE,
};

static const char *const no_values[] = {nullptr};

static bool is_chosen(const Facets *facets, Field field, const char *value)
{
    g_auto(GStrv) values = query_text_values(list_query_text(facets->list), field);
    for (char **each = values; *each; each++) {
        if (g_ascii_strcasecmp(*each, value) == 0)
            return true;
    }
    return false;
}

static void drop_base(Facets *facets)
{
    g_clear_pointer(&facets->census, census_free);
    g_clear_pointer(&facets->base, selection_free);
    g_clear_pointer(&facets->base_query, query_free);
}

/* A facet is counted without its own term, so that its other values can still be added. */
static void choose_base(Facets *facets, Field field, Field second)
{
    g_autofree char *partly = query_text_with(list_query_text(facets->list), field, no_values);
    g_autofree char *text = query_text_with(partly, second, no_values);
    drop_base(facets);
    if (strcmp(text, list_query_text(facets->list)) != 0)
        facets->base = list_select_aside(facets->list, text, &facets->base_query);
}

static void choose_fields(Facets *facets)
{
    facets->count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(offered_fields) && facets->count < FACETS_LISTED; i++) {
        const Field field = offered_fields[i];
        /* Means are too many to list. */
        if (!desk_has_field(facets->desk, field) ||
            (field == FIELD_RATING && desk_is_by_paper(facets->desk)))
            continue;
        if (facets->fields[facets->count] != field)
            g_clear_pointer(&facets->lists[facets->count], g_array_unref);
        facets->fields[facets->count++] = field;
    }
}

/* The grid is step 0, and each list a further one. */
static bool work(void *owner, bool afresh)
{
    Facets *facets = owner;
    facets->step = afresh ? 0 : facets->step;
    const Field field = facets->step ? facets->fields[facets->step - 1] : FIELD_VERDICT;
    if (afresh)
        choose_fields(facets);
    if (afresh || (!facets->base && !facets->census))
        choose_base(facets, field, facets->step ? field : FIELD_CONFIDENCE);
    if (!afresh && facets->base && !selection_advance(facets->base, CONFIRM_MICROSECONDS))
        return true;
    const Selection *base = facets->base ? facets->base : list_selection(facets->list);
    if (facets->step == 0) {
        facet_grid_clear(&facets->grid);
        facets->grid = facets_grid(facets->desk, base);
        facets->partial = selection_is_partial(base);
    } else {
        const bool is_number = field_info(field)->type == TYPE_NUMBER;
        if (!facets->census)
            facets->census =
                census_new(facets->desk, base, field, (is_number ? 2 : 1) * VALUES_LISTED);
        if (!census_advance(facets->census, CONFIRM_MICROSECONDS))
            return true;
        g_clear_pointer(&facets->lists[facets->step - 1], g_array_unref);
        facets->lists[facets->step - 1] = census_counts(facets->census);
    }
    /* The grid is drawn at once, and again when its phrases have all been confirmed. */
    if (afresh && facets->base && facets->partial)
        return true;
    drop_base(facets);
    return ++facets->step <= facets->count;
}

static void forget(void *state)
{
    Facets *facets = state;
    drop_base(facets);
    facet_grid_clear(&facets->grid);
    for (size_t i = 0; i < FACETS_LISTED; i++)
        g_clear_pointer(&facets->lists[i], g_array_unref);
}

static void add_value(Facets *facets, Page *page, Field field, const char *value, int columns)
{
    g_autoptr(GString) name = g_string_new(is_chosen(facets, field, value) ? "✓" : " ");
    glyph_append(name, value, -1, columns - 1);
    const size_t start = page->text->len;
    page_add(page, theme_style_of_label(value), name->str, -1);
    menu_link(facets->menu, page, start,
              (MenuEntry){.number = (int)field, .value = g_strdup(value)});
}

static const FacetCount *count_at(const GArray *counts, guint index)
{
    return &g_array_index(counts, FacetCount, index);
}

static void add_grid(Facets *facets, Page *page)
{
    const FacetGrid grid = facets->grid;
    const guint columns = MIN(grid.confidences->len, GRID_MOST);
    page_block(page, BLOCK_LINES, false);
    page_add(page, STYLE_HEADING, "verdict", -1);
    page_add(page, STYLE_FAIR, facets->partial ? " so far" : "", -1);
    for (guint i = 0; i < columns; i++) {
        const char *value = count_at(grid.confidences, i)->value;
        page_pad(page, NAME_COLUMNS + GRID_CELL * (int)(i + 1) -
                           MIN(glyph_width(value, -1) + 1, GRID_CELL - 1));
        add_value(facets, page, FIELD_CONFIDENCE, value, GRID_CELL - 1);
    }
    page_addf(page, STYLE_LABEL, "%*s", GRID_CELL, "all");
    for (guint row = 0; row < MIN(grid.verdicts->len, VALUES_LISTED); row++) {
        const FacetCount *verdict = count_at(grid.verdicts, row);
        page_block(page, BLOCK_LINES, false);
        add_value(facets, page, FIELD_VERDICT, verdict->value, NAME_COLUMNS);
        for (guint i = 0; i < columns; i++) {
            page_pad(page, NAME_COLUMNS + GRID_CELL * (int)i + 3);
            const size_t start = page->text->len;
            page_addf(page, STYLE_PLAIN, "%*zu", GRID_CELL - 3,
                      grid.cells[row * grid.confidences->len + i]);
            menu_link(facets->menu, page, start,
                      (MenuEntry){.number = CHOOSE_CELL,
                                  .value = g_strdup(verdict->value),
                                  .second_value = g_strdup(count_at(grid.confidences, i)->value)});
        }
        page_addf(page, STYLE_LABEL, "%*zu", GRID_CELL, verdict->count);
    }
}

static void add_count(Facets *facets, Page *page, Field field, const GArray *counts, guint index,
                      int left, int width)
{
    size_t most = 0;
    for (guint i = 0; i < counts->len; i++)
        most = MAX(most, count_at(counts, i)->count);
    const int name_columns = width - BAR_COLUMNS - 11;
    g_autoptr(GString) bar = g_string_new(nullptr);
    bar_append(bar, count_at(counts, index)->count, most, BAR_COLUMNS);
    add_value(facets, page, field, count_at(counts, index)->value, name_columns);
    page_pad(page, left + name_columns + 1);
    page_addf(page, STYLE_PLAIN, "%6zu ", count_at(counts, index)->count);
    page_add(page, STYLE_LABEL, g_strchomp(bar->str), -1);
}

/* Several facets side by side. */
static void add_band(Facets *facets, Page *page, size_t first, int count, int width)
{
    const Field *fields = facets->fields + first;
    GArray *const *lists = facets->lists + first;
    guint rows = 0;
    page_block(page, BLOCK_LINES, true);
    for (int i = 0; i < count; i++) {
        rows = MAX(rows, lists[i] ? lists[i]->len : 0);
        if (i)
            page_pad(page, i * width);
        page_add(page, STYLE_HEADING, field_info(fields[i])->name, -1);
    }
    for (guint row = 0; row < rows; row++) {
        page_block(page, BLOCK_LINES, false);
        for (int i = 0; i < count; i++) {
            const GArray *counts = lists[i];
            if (!counts || row >= counts->len)
                continue;
            if (i)
                page_pad(page, i * width);
            add_count(facets, page, fields[i], counts, row, i * width, width);
        }
    }
}

static void build(void *owner, Menu *menu, Page *page)
{
    Facets *facets = owner;
    const int room = MAX(menu_view(menu)->area.width - 2, FACET_COLUMNS);
    const int across = MIN(room / FACET_COLUMNS, 3);
    add_grid(facets, page);
    for (size_t first = 0; first < facets->count; first += (size_t)across)
        add_band(facets, page, first, MIN(across, (int)(facets->count - first)),
                 MIN(room / across, FACET_COLUMNS + 16));
}

static char *with_value_toggled(const Facets *facets, Field field, const char *value)
{
    g_auto(GStrv) former = query_text_values(list_query_text(facets->list), field);
    g_autofree const char **values = g_new0(const char *, g_strv_length(former) + 2);
    size_t count = 0;
    for (char **each = former; *each; each++) {
        if (g_ascii_strcasecmp(*each, value) != 0)
            values[count++] = *each;
    }
    if (!is_chosen(facets, field, value))
        values[count] = value;
    return query_text_with(list_query_text(facets->list), field, values);
}

static char *with_cell_toggled(const Facets *facets, const MenuEntry *entry)
{
    const bool chosen = is_chosen(facets, FIELD_VERDICT, entry->value) &&
                        is_chosen(facets, FIELD_CONFIDENCE, entry->second_value);
    const char *verdicts[] = {chosen ? nullptr : entry->value, nullptr};
    const char *confidences[] = {chosen ? nullptr : entry->second_value, nullptr};
    g_autofree char *partly =
        query_text_with(list_query_text(facets->list), FIELD_VERDICT, verdicts);
    return query_text_with(partly, FIELD_CONFIDENCE, confidences);
}

static Outcome choose(void *owner, const MenuEntry *entry)
{
    const Facets *facets = owner;
    g_autofree char *text = entry->number == CHOOSE_CELL
                                ? with_cell_toggled(facets, entry)
                                : with_value_toggled(facets, (Field)entry->number, entry->value);
    g_autoptr(GError) error = nullptr;
    if (!list_select(facets->list, text, nullptr, list_row(facets->list), &error))
        return message_refuse(facets->message, "%s", error->message);
    return STALE_MENU;
}

static Outcome show_facets(Stage *stage, int)
{
    static const MenuKind kind = {.title = "Facets",
                                  .choose_hint = "add to the query or remove",
                                  .build = build,
                                  .choose = choose,
                                  .work = work};
    Facets *facets = stage_state(stage, &facets_menu);
    forget(facets);
    *facets = (Facets){
        .desk = stage->desk, .list = stage->list, .menu = stage->menu, .message = stage->message};
    return menu_open(stage->menu, &kind, facets);
}

static const Action actions[] = {
    {"facets", "f", "Counts to choose filters from", show_facets, 0, IN_MENUS},
    {},
};

const Feature facets_menu = {
    .heading = "Finding", .actions = actions, .state_size = sizeof(Facets), .clear = forget};
