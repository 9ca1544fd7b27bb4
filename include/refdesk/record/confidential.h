/* What is withheld from pages, searches, the cache and exports. In any letter case, that is:
 * - a member whose key says "confidential", or that its dialect restricts;
 * - an object or a pair that is labelled as confidential remarks by one of its values;
 * - any text that has such remarks in it, under their key or heading or as a copy. */
#pragma once

#include "refdesk/record/dialect.h"

/* True where text, with or without JSON's escapes, has confidential remarks under their name. */
bool confidential_is_in(const char *text, size_t length);

/* Sets `withheld` on each such node under `top`, and on all that they hold. Text is searched only
 * from `first` up to `end`, so other nodes may be left unmarked. */
void confidential_mark(const Dialect *dialect, TapeNode *top, const TapeNode *first,
                       const TapeNode *end);
