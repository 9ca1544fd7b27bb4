/* The grammar of escape sequences (ECMA-48), and the keys that terminals spell with them. Each
 * function takes bytes that start with Esc. */
#pragma once

#include "refdesk/term/events.h"

/* The sequence's length; 0 where it has not ended yet, and 1 where the Esc starts none. */
size_t sequence_length(const char *bytes, size_t length);
/* Whether an unfinished one could be Esc followed by keys that someone typed. */
bool sequence_may_be_typed(const char *bytes, size_t length);
/* Reads a whole one. What is neither a key nor the mouse is a report; false for unused buttons. */
[[nodiscard]] bool sequence_read(const char *bytes, size_t length, Event *event);
