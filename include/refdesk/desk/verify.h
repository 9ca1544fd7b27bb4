/* What reviews cite or quote that their papers lack. It is worked out in the background, and
 * cached until the record or the paper's file changes. The field `unfound` reads it. */
#pragma once

#include "refdesk/desk/desk.h"
#include "refdesk/paper/match/targets.h"

typedef struct {
    TargetHow how;
    Finding finding; /* FINDING_UNFOUND, or why it is not counted */
    char *words;     /* as target_wording */
    char *passage;   /* the path of the first that has it */
} Lack;

typedef struct {
    char *failure; /* why the review or its paper could not be read, or nullptr */
    GArray *lacks; /* Lack, each once, in the review's order */
    guint found;
    int unfound; /* -1 where the file is another version, or has pages that could not be read */
} Audit;

/* Has these rows checked, besides any that the field has asked for. */
void desk_verify(Desk *desk, const Row *rows, size_t count);
/* Works on that for up to `milliseconds`, and returns how many rows are left. */
size_t desk_verify_advance(Desk *desk, int milliseconds);
/* nullptr where the row has no paper at hand, or has not been checked yet. Borrowed. */
const Audit *desk_audit(const Desk *desk, Row row);
