/* Opening the paper, in its pane or outside. */
#include "features.h"

#include "refdesk/desk/download.h"
#include "refdesk/paper/locate.h"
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
    const View *view = stage_focused_view(stage);
    if (view && view_link(view) && *view_link(view)->place.key)
        aim = aim_of_link(view_link(view));
    aim.mode = (AimMode)mode;
    return trail_jump(stage, aim);
}

static Outcome pan(Stage *stage, int direction)
{
    View *view = paper_pane_view(stage->paper);
    if (view_overhang(view) == 0)
        return message_say(stage->message, STYLE_PLAIN, "No table in sight is cut off.");
    view_pan(view, direction);
    return DONE;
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
    const Paper *paper = lectern_file(stage->lectern)->paper;
    const Link *link = view_link(review_pane_view(stage->review));
    const bool at_place = stage->tiling.focus == PANE_REVIEW && link && *link->place.key && paper;
    const int page = at_place ? paper_locate(paper, &link->place).page : 0;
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

static bool is_busy(Stage *stage)
{
    return lectern_file(stage->lectern)->is_reading;
}

static const Hint *hints(Stage *stage)
{
    static const Hint cut_off[] = {{"pan-right", "more of the table"}, {}};
    return view_overhang(paper_pane_view(stage->paper)) > 0 ? cut_off : nullptr;
}

static const Action actions[] = {
    {"paper", "p", "Open or close the paper pane", show, AIM_PAPER, ON_REVIEW},
    {"passages", "P", "Every passage that cites this place", show, AIM_PASSAGES, ON_REVIEW},
    {"pan-right", ">", "Scroll a wide table to the right", pan, 1, 0},
    {"pan-left", "<", "Scroll it back", pan, -1, 0},
    {"open-outside", "o", "Open the PDF at this page, or the arXiv page", open_outside, 0,
     ON_REVIEW},
    {},
};

const Feature paper_feature = {
    .heading = "The paper", .actions = actions, .is_busy = is_busy, .hints = hints};
