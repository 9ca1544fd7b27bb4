#pragma once

#include "refdesk/page/dossier.h"

/* What most papers are decided by: the title, every voice's position, the marks and the lead. */
void card_add_head(const Dossier *dossier, Page *page);
/* Each major objection in a line, with a link to it. */
void card_add_objections(const Dossier *dossier, Page *page);
