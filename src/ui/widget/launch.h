/* Hands things to other programs. Arguments go as a list, so nothing reaches a shell. */
#pragma once

#include "refdesk/ui/app.h"

/* The text after the user's editor has had it. The caller frees it. */
[[nodiscard]] char *launch_editor(const Host *host, const char *text, GError **error);
/* `viewer` is the user's command, or "" for the desktop's. */
[[nodiscard]] bool launch_viewer(const Host *host, const char *viewer, const char *path, int page,
                                 GError **error);
[[nodiscard]] bool launch_browser(const Host *host, const char *address, GError **error);
