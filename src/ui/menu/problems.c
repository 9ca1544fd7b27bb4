#include "ui/feature/features.h"

enum { PROBLEMS_LISTED = 1000 };

static guint problems_count(Stage *stage)
{
    return (desk_marks_problem(stage->desk) != nullptr) + stage->settings_problems->len +
           desk_problems(stage->desk)->len;
}

/* The marks store's comes first, as the one that could cost the user work. */
static const char *problem_at(Stage *stage, guint index)
{
    const char *store = desk_marks_problem(stage->desk);
    if (store && index-- == 0)
        return store;
    if (index < stage->settings_problems->len)
        return stage->settings_problems->pdata[index];
    return g_array_index(desk_problems(stage->desk), IndexProblem,
                         index - stage->settings_problems->len)
        .message;
}

static Outcome tell_new(Stage *stage)
{
    guint *told = stage_state(stage, &problems_menu);
    const guint count = problems_count(stage);
    if (count > *told && !prompt_kind(stage->prompt) &&
        !(stage->touched && message_is_shown(stage->message))) {
        const char *key = keymap_hint(stage->keymap, "problems");
        const char *problem = problem_at(stage, stage->touched ? *told : 0);
        if (count == 1)
            message_say(stage->message, STYLE_FAIR, "%s", problem);
        else
            message_say(stage->message, STYLE_FAIR, "%s (%s lists all %u)", problem, key, count);
    }
    *told = count;
    return DONE;
}

static void build(void *owner, Menu *, Page *page)
{
    Stage *stage = owner;
    const guint count = problems_count(stage);
    for (guint i = 0; i < MIN(count, PROBLEMS_LISTED); i++) {
        g_autofree char *line = text_line(problem_at(stage, i), -1);
        page_block(page, BLOCK_ITEM, false);
        page_add(page, STYLE_PLAIN, line, -1);
    }
    if (count == 0)
        page_paragraph(page, "Everything has been read without a problem.");
    if (count > PROBLEMS_LISTED)
        page_paragraph(page, "There are more. To list them all, run: refdesk check");
}

static Outcome show_problems(Stage *stage, int)
{
    static const MenuKind problems = {.title = "Problems", .fills_screen = true, .build = build};
    return menu_open(stage->menu, &problems, stage);
}

static void add_status(Stage *stage, GPtrArray *words)
{
    const guint count = problems_count(stage);
    if (count)
        g_ptr_array_add(words, g_strdup_printf("%u problem%s (%s)", count, text_plural(count),
                                               keymap_hint(stage->keymap, "problems")));
}

static const Action actions[] = {
    {"problems", "!", "What could not be read", show_problems, 0, IN_MENUS},
    {},
};

const Feature problems_menu = {.heading = "Other",
                               .actions = actions,
                               .state_size = sizeof(guint),
                               .work = tell_new,
                               .add_status = add_status};
