/* Opening the paper, in its pane or outside. */
#include "features.h"

#include "refdesk/desk/download.h"
#include "ui/stage/trail.h"
#include "ui/widget/launch.h"

/* At the selected link's place, else where the pane is already. */
static Outcome show(Stage *stage, int mode)
{
    Aim aim = paper_pane_current_aim(stage->paper);
    if (mode == AIM_PAPER && aim.mode == AIM_PAPER) {
        paper_pane_aim(stage->paper, (Aim){.mode = AIM_CLOSED}, nullptr);
        return DONE;
    }
    const Aim chosen =
        stage->tiling.focus == PANE_REVIEW ? stage_review_aim(stage)
        : stage->tiling.focus == PANE_PAPER
            ? aim_of_link(stage_dossier(stage), view_link(paper_pane_view(stage->paper)))
            : (Aim){};
    aim = aim_is_somewhere(&chosen) ? chosen : aim;
    aim.mode = (AimMode)mode;
    return trail_jump(stage, aim);
}

static Outcome pan(Stage *stage, int direction)
{
    View *view = paper_pane_view(stage->paper);
    if (paper_pane_current_aim(stage->paper).printed && paper_pane_shows_paper(stage->paper))
        paper_pane_turn_page(stage->paper, direction);
    else if (view_overhang(view) > 0)
        view_pan(view, direction);
    else
        return message_say(stage->message, STYLE_PLAIN, "No table in sight is cut off.");
    return DONE;
}

/* Opens the pane where it does not show the paper already. */
static void open_paper(Stage *stage)
{
    if (paper_pane_current_aim(stage->paper).mode != AIM_PAPER)
        stage_refresh(stage, show(stage, AIM_PAPER));
}

static Outcome toggle_printed(Stage *stage, int)
{
    const char *path = lectern_find(stage->lectern)->path;
    const Paper *paper = lectern_file(stage->lectern)->paper;
    if (!paper_pane_has_pictures(stage->paper))
        return message_say(stage->message, STYLE_PLAIN,
                           "This terminal shows no pictures. %s opens the page outside.",
                           keymap_hint(stage->keymap, "open-outside"));
    if (path && paper && paper->pages == 0)
        return message_say(stage->message, STYLE_PLAIN, "Only a PDF has printed pages.");
    open_paper(stage);
    paper_pane_toggle_printed(stage->paper);
    stage->tiling.focus = PANE_PAPER;
    return DONE;
}

static Outcome toggle_pin(Stage *stage, int)
{
    open_paper(stage);
    if (paper_pane_toggle_pin(stage->paper))
        message_say(stage->message, STYLE_PLAIN, "Pinned. Go to another place to see both.");
    return DONE;
}

static Outcome copy_passage(Stage *stage, int)
{
    char page[PAPER_LABEL_SIZE];
    g_autofree char *text = paper_pane_passage(stage->paper, page);
    if (!text)
        return message_say(stage->message, STYLE_PLAIN, "No paper is open.");
    stage->options->host.copy(stage->options->host.data, text);
    return message_say(stage->message, STYLE_PLAIN, "Copied the passage%s%s.",
                       *page ? " from p. " : "", page);
}

/* Waits for the paper, unless the user stops that. */
static int current_page(Stage *stage)
{
    constexpr int TURN_MS = 50;
    const Host *host = &stage->options->host;
    lectern_read(stage->lectern, 0);
    while (!lectern_wait(stage->lectern, TURN_MS) && host->keep_going(host->data))
        message_say(stage->message, STYLE_PLAIN, "Reading the paper… Esc goes on without it.");
    stage_refresh(stage, DONE);
    const Aim aim = stage->tiling.focus == PANE_REVIEW ? stage_review_aim(stage) : (Aim){};
    const int page = stage_dossier(stage) ? aim_spot(&aim, stage_dossier(stage)).page : 0;
    return MAX(page ? page : paper_pane_page(stage->paper), 1);
}

static Outcome open_pdf(Stage *stage, const char *file)
{
    g_autofree char *path = g_canonicalize_filename(file, nullptr);
    const int page = current_page(stage);
    const char *viewer = stage->options->settings->values[SETTING_VIEWER];
    g_autoptr(GError) error = nullptr;
    if (launch_viewer(&stage->options->host, viewer, path, page, &error))
        return message_say(stage->message, STYLE_PLAIN, "Opened the PDF, for page %d.", page);
    return message_refuse(stage->message,
                          "%s. Name a viewer in the settings, or open %s at page %d.",
                          error->message, path, page);
}

static Outcome open_outside(Stage *stage, int)
{
    const char *path = lectern_find(stage->lectern)->path;
    if (path && g_str_has_suffix(path, ".pdf"))
        return open_pdf(stage, path);
    g_autofree char *address = desk_paper_address(stage->desk, list_row(stage->list));
    g_autoptr(GError) error = nullptr;
    if (!address)
        return message_say(stage->message, STYLE_FAIR,
                           "This review has no valid arXiv id to open.");
    if (launch_browser(&stage->options->host, address, &error))
        return message_say(stage->message, STYLE_PLAIN, "Opened %s", address);
    return message_refuse(stage->message, "%s. The page is %s", error->message, address);
}

/* What the next key is likely to show is made ahead. */
static Outcome work(Stage *stage)
{
    const Aim next = paper_pane_is_open(stage->paper)
                         ? aim_of_comment(review_pane_comment(stage->review) + 1)
                         : stage_review_aim(stage);
    paper_pane_prepare(stage->paper, &next, stage_paper_area_for(stage, &next));
    return DONE;
}

static bool is_busy(Stage *stage)
{
    return lectern_file(stage->lectern)->is_reading || paper_pane_is_busy(stage->paper);
}

static const Hint *hints(Stage *stage)
{
    static const Hint cut_off[] = {{"pan-right", "more of the table"}, {}};
    return view_overhang(paper_pane_view(stage->paper)) > 0 ? cut_off : nullptr;
}

static const Action actions[] = {
    {"paper", "p", "Open or close the paper pane", show, AIM_PAPER, ON_REVIEW},
    {"passages", "P", "Every passage that cites this place", show, AIM_PASSAGES, ON_REVIEW},
    {"printed", "V", "The printed page with the spot marked, or the text", toggle_printed, 0,
     ON_REVIEW},
    {"pan-right", ">", "Next printed page, or more of a wide table", pan, 1, 0},
    {"pan-left", "<", "Previous page, or back in the table", pan, -1, 0},
    {"pin", "|", "Keep this place in sight above the next, or stop", toggle_pin, 0, ON_REVIEW},
    {"copy-passage", "", "Copy the passage, table or equation", copy_passage, 0, ON_REVIEW},
    {"open-outside", "o", "Open the PDF at this page, or the arXiv page", open_outside, 0,
     ON_REVIEW},
    {},
};

const Feature paper_feature = {
    .heading = "The paper", .actions = actions, .work = work, .is_busy = is_busy, .hints = hints};
