/* A paper's words, indexed so that comments can be matched against them. */
#pragma once

#include "refdesk/paper/paper.h"
#include "refdesk/record/review.h"

/* Never changes once it is made, so threads may share it. */
typedef struct Concordance Concordance;

/* Borrows the paper, which must outlast it. Takes time in proportion to the paper's length.
 * `file_version` is the arXiv version in the file's name, or 0. */
[[nodiscard]] Concordance *concordance_new(const Paper *paper, int file_version);
void concordance_free(Concordance *concordance);

const Paper *concordance_paper(const Concordance *concordance);
/* True where both name an arXiv version, and these differ. */
bool concordance_is_other_version(const Concordance *concordance, const Review *review);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Concordance, concordance_free)
