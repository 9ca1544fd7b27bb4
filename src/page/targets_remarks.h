/* The sentences of a review that lead to one spot, as the Places tab and the margin list them. */
#pragma once

#include "refdesk/page/dossier.h"

/* Leaves out of `targets` (int, in order) those that would repeat a sentence, and a comment's label
 * where its body is there. */
void remarks_thin(const Dossier *dossier, GArray *targets);

/* Adds a block that names who speaks, as a link, and gives the sentence. */
void remarks_add(const Dossier *dossier, Page *page, int index, int indent, bool gap);
