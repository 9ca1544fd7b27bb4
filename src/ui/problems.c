#include "actions.h"
#include "parts.h"

enum { PROBLEMS_LISTED = 1000 };

guint problems_count(App *app)
{
    return (marks_problem(desk_marks(app->desk)) != nullptr) + app->settings_problems->len +
           desk_problems(app->desk)->len;
}

/* The marks store's comes first, as the one that could cost the user work. */
static const char *problem_at(App *app, guint index)
{
    const char *store = marks_problem(desk_marks(app->desk));
    if (store && index-- == 0)
        return store;
    if (index < app->settings_problems->len)
        return app->settings_problems->pdata[index];
    return g_array_index(desk_problems(app->desk), IndexProblem,
                         index - app->settings_problems->len)
        .message;
}

void problems_tell_new(App *app)
{
    const guint count = problems_count(app);
    if (count > app->problems_told && !app->prompt.kind && !(app->touched && app->message.page)) {
        g_autofree char *key = keymap_hint(app, "problems");
        const char *problem = problem_at(app, app->touched ? app->problems_told : 0);
        if (count == 1)
            message_say(app, STYLE_FAIR, "%s", problem);
        else
            message_say(app, STYLE_FAIR, "%s (%s lists all %u)", problem, key, count);
    }
    app->problems_told = count;
}

static void build(App *app, Page *page)
{
    const guint count = problems_count(app);
    for (guint i = 0; i < MIN(count, PROBLEMS_LISTED); i++) {
        g_autofree char *line = text_line(problem_at(app, i), -1);
        page_block(page, BLOCK_ITEM, false);
        page_add(page, STYLE_PLAIN, line, -1);
    }
    if (count == 0)
        page_paragraph(page, "Everything has been read without a problem.");
    if (count > PROBLEMS_LISTED)
        page_paragraph(page, "There are more. To list them all, run: refdesk check");
}

void show_problems(App *app)
{
    static const MenuKind problems = {.title = "Problems", .fills_screen = true, .build = build};
    menu_open(app, &problems);
}
