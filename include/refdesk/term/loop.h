#pragma once

#include "refdesk/ui/app.h"

/* Runs the browser on the terminal until the user quits. It fills in the options' host.
 * After a signal that asks it to end, it restores the terminal and dies of that signal. */
[[nodiscard]] bool loop_run(AppOptions options, GError **error);
