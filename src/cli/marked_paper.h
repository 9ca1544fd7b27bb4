/* The paper that the ID operand of `mark` or `marks history` names. */
#pragma once

#include "refdesk/cli/load.h"

typedef struct {
    Load load; /* its desk has the marks, and its status is the command's so far */
    Row row;   /* ROW_NONE where no review of the paper is at hand */
    char *key;
} MarkedPaper;

/* Looks in the PATH operands from `first_path` on, else in the library, and else takes the id as
 * it is. False, with the cause printed and the status set. Clear the paper either way. */
[[nodiscard]] bool marked_paper_find(MarkedPaper *paper, const Invocation *invocation,
                                     const char *id, size_t first_path);
void marked_paper_clear(MarkedPaper *paper);

/* A desk with the marks and the reviews of one path, or none for "". The caller frees it. */
[[nodiscard]] Desk *marks_desk_open(const Invocation *invocation, const char *path);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MarkedPaper, marked_paper_clear)
