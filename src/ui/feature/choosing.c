/* Which file is the open review's paper: the one given, one that the user names, PDF or HTML. */
#include "features.h"

#include "refdesk/base/file.h"
#include "ui/stage/trail.h"

#include <glob.h>
#include <string.h>

typedef struct {
    bool has_given; /* --paper has been dealt with */
    Row row;        /* that the prompt, or the switch under way, is about */
    bool is_switching;
    Aim aim;
    ShelfKind kind;
} FileChoice;

static FileChoice *choice_of(Stage *stage)
{
    return stage_state(stage, &choosing_feature);
}

static Outcome give(Stage *stage, const char *path)
{
    g_autoptr(GError) error = nullptr;
    if (!desk_give_paper(stage->desk, list_selection(stage->list), path, &error))
        g_ptr_array_add(stage->settings_problems, g_strdup(error->message));
    lectern_find_again(stage->lectern);
    return STALE_DESK;
}

static Outcome work(Stage *stage)
{
    FileChoice *choice = choice_of(stage);
    const PaperFile *file = lectern_file(stage->lectern);
    if (!choice->has_given && stage->options->paper_file && !desk_progress(stage->desk).loading &&
        !selection_is_partial(list_selection(stage->list))) {
        choice->has_given = true;
        return give(stage, stage->options->paper_file);
    }
    choice->is_switching &= choice->row == list_row(stage->list);
    if (!choice->is_switching || !file->paper || shelf_kind_of(file->path) != choice->kind)
        return DONE;
    choice->is_switching = false;
    if (paper_pane_is_open(stage->paper))
        paper_pane_aim(stage->paper, choice->aim, nullptr);
    message_say(stage->message, STYLE_PLAIN,
                choice->kind == SHELF_PDF
                    ? "This is the PDF."
                    : "This is the HTML, which may be numbered unlike the PDF that was reviewed.");
    return STALE_MENU;
}

static Outcome switch_format(Stage *stage, int)
{
    const PaperFile *file = lectern_find(stage->lectern);
    FileChoice *choice = choice_of(stage);
    choice->row = list_row(stage->list);
    choice->kind = file->path && shelf_kind_of(file->path) != SHELF_PDF ? SHELF_PDF : SHELF_HTML;
    choice->aim = paper_pane_shows_paper(stage->paper) ? paper_pane_aim_in_view(stage->paper)
                                                       : (Aim){.mode = AIM_PAPER};
    choice->is_switching = true;
    if (lectern_prefer(stage->lectern, choice->kind))
        return paper_pane_is_open(stage->paper) ? DONE : trail_jump(stage, choice->aim);
    const bool wants_pdf = choice->kind == SHELF_PDF;
    const char *key = keymap_hint(stage->keymap, "fetch");
    if (!file->has_id)
        return message_say(stage->message, STYLE_FAIR, "There is no %s of this paper.",
                           wants_pdf ? "PDF" : "HTML");
    return message_say(stage->message, STYLE_FAIR, "There is no %s here yet. %s fetches it.",
                       wants_pdf ? "PDF" : "HTML", key);
}

static Outcome accept_path(void *owner, const char *text)
{
    Stage *stage = owner;
    g_autofree char *path = *text ? file_expand_home(text) : nullptr;
    g_autoptr(GError) error = nullptr;
    if (!desk_choose_paper(stage->desk, choice_of(stage)->row, path, &error))
        return message_refuse(stage->message, "%s", error->message);
    lectern_find_again(stage->lectern);
    stage_refresh(stage, STALE_DESK);
    return !path || paper_pane_is_open(stage->paper) ? DONE
                                                     : trail_jump(stage, (Aim){.mode = AIM_PAPER});
}

static GPtrArray *complete_path(void *, const char *text, size_t cursor, size_t *start)
{
    g_autofree char *typed = g_strndup(text, cursor);
    g_autofree char *literal = g_regex_escape_string(typed, -1);
    g_autofree char *pattern = g_strconcat(literal, "*", nullptr);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    glob_t found = {};
    glob(pattern, GLOB_MARK | GLOB_TILDE, nullptr, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        g_ptr_array_add(paths, g_strdup(found.gl_pathv[i]));
    globfree(&found);
    *start = 0;
    return paths;
}

static Outcome ask_path(Stage *stage, int)
{
    static const PromptKind path = {.hints = "Enter remember  Tab complete  ^U clear  Esc cancel",
                                    .accept = accept_path,
                                    .complete = complete_path};
    const char *present = lectern_find(stage->lectern)->path;
    choice_of(stage)->row = list_row(stage->list);
    return prompt_open(stage->prompt, &path, stage, "This paper's file: ", present ? present : "");
}

static const Action actions[] = {
    {"choose-paper", "L", "Choose the paper's file, for good", ask_path, 0, ON_REVIEW},
    {"other-format", "H", "Switch between its PDF and HTML", switch_format, 0, ON_REVIEW},
    {},
};

const Feature choosing_feature = {
    .heading = "The paper", .actions = actions, .state_size = sizeof(FileChoice), .work = work};
