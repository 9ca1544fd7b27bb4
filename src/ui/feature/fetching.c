/* Downloading the open review's paper. */
#include "features.h"

#include "refdesk/desk/download.h"

#include <string.h>

static Download **current(Stage *stage)
{
    return stage_state(stage, &fetching_feature);
}

static void clear(void *state)
{
    g_clear_pointer((Download **)state, download_free);
}

static Outcome fetch(Stage *stage, int)
{
    if (*current(stage))
        return message_say(stage->message, STYLE_FAIR,
                           "A download is under way; arXiv allows one at a time.");
    const bool wants_html = lectern_file(stage->lectern)->wanted == SHELF_HTML;
    *current(stage) =
        download_start(stage->desk, list_row(stage->list), wants_html, stage_waker(stage));
    if (!*current(stage))
        return message_say(stage->message, STYLE_FAIR,
                           "This review has no valid arXiv id to fetch.");
    return DONE;
}

static Outcome work(Stage *stage)
{
    if (!*current(stage))
        return DONE;
    const bool has_ended = download_update(*current(stage));
    const DownloadState *state = download_state(*current(stage));
    /* The paper does not wait for its title. */
    const bool has_file = download_take_file(*current(stage));
    if (has_file && strcmp(state->id.text, lectern_find(stage->lectern)->id.text) == 0)
        lectern_find_again(stage->lectern);
    if (!has_ended)
        return has_file ? STALE_DESK : DONE;
    if (state->was_cancelled)
        message_say(stage->message, STYLE_PLAIN, "Stopped fetching %s.", state->id.text);
    else if (state->failure)
        message_refuse(stage->message, "%s", state->failure);
    else if (!paper_pane_is_open(stage->paper))
        message_say(stage->message, STYLE_PLAIN, "Fetched %s. %s shows it.", state->id.text,
                    keymap_hint(stage->keymap, "paper"));
    clear((void *)current(stage));
    return STALE_DESK;
}

static bool is_busy(Stage *stage)
{
    return *current(stage) != nullptr;
}

static void add_status(Stage *stage, GPtrArray *words)
{
    if (*current(stage))
        g_ptr_array_add(words, g_strdup(download_state(*current(stage))->progress));
}

static const Hint *hints(Stage *stage)
{
    static const Hint stop[] = {{"cancel", "stop fetching"}, {}};
    return *current(stage) ? stop : nullptr;
}

static bool cancel(Stage *stage)
{
    return *current(stage) && download_cancel(*current(stage));
}

static const Action actions[] = {
    {"fetch", "F", "Download the paper and its title from arXiv", fetch, 0, ON_REVIEW},
    {},
};

const Feature fetching_feature = {.heading = "The paper",
                                  .actions = actions,
                                  .state_size = sizeof(Download *),
                                  .clear = clear,
                                  .work = work,
                                  .is_busy = is_busy,
                                  .add_status = add_status,
                                  .hints = hints,
                                  .cancel = cancel};
