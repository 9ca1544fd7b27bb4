#include "actions.h"
#include "parts.h"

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
    {'+', FIELD_MARK, true},
};

enum { INPUT_ORDER = -1, TYPED_ORDER = -2 };

static void build(App *app, Page *page)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(sorts); i++) {
        const FieldInfo *info = field_info(sorts[i].field);
        menu_add_line(app, page, (MenuEntry){.key = sorts[i].key, .number = i}, info->name,
                      info->help);
    }
    menu_add_line(app, page, (MenuEntry){.key = 'i', .number = INPUT_ORDER}, "input",
                  "the order of the files");
    menu_add_line(app, page, (MenuEntry){.key = 's', .number = TYPED_ORDER}, "several",
                  "type them, as in -novelty,arxiv_id");
}

static bool set_sort(App *app, const char *sort)
{
    g_autoptr(GError) error = nullptr;
    if (!list_set_sort(app, sort, &error))
        message_say(app, STYLE_BAD, "%s", error->message);
    return !error;
}

static void choose(App *app, const MenuEntry *entry)
{
    static const PromptKind typed = {.hints = "Enter sort  Esc cancel", .accept = set_sort};
    menu_close(app);
    if (entry->number == TYPED_ORDER) {
        prompt_open(app, &typed, "Sort by: ", app->list.sort);
    } else if (entry->number == INPUT_ORDER) {
        set_sort(app, "");
    } else {
        g_autofree char *descending =
            g_strconcat("-", field_info(sorts[entry->number].field)->name, nullptr);
        const char *usual = descending + !sorts[entry->number].descending;
        const char *reversed = descending + sorts[entry->number].descending;
        set_sort(app, strcmp(app->list.sort, usual) == 0 ? reversed : usual);
    }
}

void show_sorts(App *app)
{
    static const MenuKind menu = {.title = "Sort by",
                                  .choose_hint = "sort; the same again reverses",
                                  .build = build,
                                  .choose = choose};
    menu_open(app, &menu);
}
