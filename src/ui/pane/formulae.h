/* A PDF's display equations, read in the background a page at a time. */
#pragma once

#include "refdesk/base/task.h"
#include "refdesk/paper/paper.h"

typedef struct Formulae Formulae;

/* Borrows the paper. */
[[nodiscard]] Formulae *formulae_new(const Paper *paper, Waker waker);
void formulae_free(Formulae *formulae);

/* Starts on the page, unless it has been read, has no equation, or another is under way. */
void formulae_want(Formulae *formulae, int page);
/* Takes in what has been read. True where there is more to show. */
bool formulae_collect(Formulae *formulae);
bool formulae_are_busy(const Formulae *formulae);
/* One for each block, nullptr where it has not been read. */
char *const *formulae_sources(const Formulae *formulae);
