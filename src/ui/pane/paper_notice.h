#pragma once

#include "aim.h"
#include "refdesk/desk/papers.h"
#include "ui/widget/keymap.h"

/* The lines above the paper: why it or the place is missing, and what is only a guess. */
[[nodiscard]] Page *paper_notice(const PaperFile *file, const Dossier *dossier, const Aim *aim,
                                 const Keymap *keymap);
