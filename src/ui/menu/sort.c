#include "ui/feature/features.h"

#include <string.h>

/* Each starts in the direction that people look for first. */
static const struct {
    Key key;
    Field field;
    bool descending;
} sorts[] = {
    {'v', FIELD_VERDICT, true}, {'c', FIELD_CONFIDENCE, true},     {'n', FIELD_NOVELTY, true},
    {'r', FIELD_RISK, true},    {'e', FIELD_RECOMMENDATION, true}, {'m', FIELD_MAJORS, true},
    {'d', FIELD_CREATED, true}, {'a', FIELD_ARXIV_ID, false},      {'t', FIELD_TITLE, false},
    {'+', FIELD_MARK, true},    {'g', FIELD_RATING, true},         {'p', FIELD_SPREAD, true},
    {'u', FIELD_UNFOUND, true}, {'l', FIELD_RELEVANCE, true},
};

enum { INPUT_ORDER = -1, TYPED_ORDER = -2 };

static void build(void *owner, Menu *menu, Page *page)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(sorts); i++) {
        const Field field = sorts[i].field;
        const FieldInfo *info = field_info(field);
        /* Asking of the computed ones would start their work. */
        if ((field == FIELD_SPREAD || (field < RECORD_FIELD_COUNT && field != FIELD_TITLE)) &&
            !desk_has_field(((Stage *)owner)->desk, field))
            continue;
        menu_add_line(menu, page, (MenuEntry){.key = sorts[i].key, .number = i}, info->name,
                      info->help);
    }
    menu_add_line(menu, page, (MenuEntry){.key = 'i', .number = INPUT_ORDER}, "input",
                  "the order of the files");
    menu_add_line(menu, page, (MenuEntry){.key = 's', .number = TYPED_ORDER}, "several",
                  "type them, as in -novelty,arxiv_id");
}

static Outcome set_sort(void *owner, const char *sort)
{
    Stage *stage = owner;
    g_autoptr(GError) error = nullptr;
    return list_select(stage->list, nullptr, sort, ROW_NONE, &error)
               ? DONE
               : message_refuse(stage->message, "%s", error->message);
}

static Outcome choose(void *owner, const MenuEntry *entry)
{
    Stage *stage = owner;
    static const PromptKind typed = {.hints = "Enter sort  Esc cancel", .accept = set_sort};
    menu_close(stage->menu);
    if (entry->number == TYPED_ORDER)
        return prompt_open(stage->prompt, &typed, stage, "Sort by: ", list_sort(stage->list));
    if (entry->number == INPUT_ORDER)
        return set_sort(stage, "");
    g_autofree char *descending =
        g_strconcat("-", field_info(sorts[entry->number].field)->name, nullptr);
    const char *usual = descending + !sorts[entry->number].descending;
    const char *reversed = descending + sorts[entry->number].descending;
    return set_sort(stage, strcmp(list_sort(stage->list), usual) == 0 ? reversed : usual);
}

static Outcome show_sorts(Stage *stage, int)
{
    static const MenuKind menu = {.title = "Sort by",
                                  .choose_hint = "sort; the same again reverses",
                                  .build = build,
                                  .choose = choose};
    return menu_open(stage->menu, &menu, stage);
}

static const Action actions[] = {
    {"sort", "s", "Sort", show_sorts, 0, 0},
    {},
};

const Feature sort_menu = {.heading = "Finding", .actions = actions};
