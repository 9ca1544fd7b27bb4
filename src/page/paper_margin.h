/* The marks beside a paper's blocks that show where the review leads. */
#pragma once

#include "refdesk/page/dossier.h"

/* Maps each block to the Target that lead there (GPtrArray). The caller frees it. */
[[nodiscard]] GHashTable *margin_targets(const Dossier *dossier);
/* At the page's end, adds the link and notes for a block: a count, and then each comment. */
void margin_add(const Dossier *dossier, GHashTable *targets, guint block, Page *page);
