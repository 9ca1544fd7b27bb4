/* An entry for each paper, for LaTeX or for a reference manager. */
#pragma once

#include "refdesk/export/card.h"

/* `written` is a set of owned strings, empty at the start of the file. */
void bibtex_append(GString *out, const PaperCard *card, GHashTable *written);
void ris_append(GString *out, const PaperCard *card);
