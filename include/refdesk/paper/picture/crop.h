/* A place as it is printed, as a PNG file. */
#pragma once

#include "refdesk/paper/paper.h"

/* Whether the block is part of a float, or an equation, of a PDF. */
bool crop_exists(const Paper *paper, guint block);

/* Both block, and may run on any thread. `stop` may be nullptr. The first gives the whole float
 * that the block is part of, or else the block, upright and with a narrow margin. */
[[nodiscard]] GBytes *crop_png(const Paper *paper, guint block, int dpi, const Stop *stop,
                               GError **error);
[[nodiscard]] GBytes *crop_page_png(const Paper *paper, int page, int dpi, const Stop *stop,
                                    GError **error);
