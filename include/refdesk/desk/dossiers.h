/* The one place where a review is put together with all that pages show beside it. */
#pragma once

#include "refdesk/desk/desk.h"
#include "refdesk/page/dossier.h"

/* Reads the row's review with the notes on it; where the desk goes by paper and no newer review
 * supersedes it, all the paper's reviews and notes. It borrows from the desk until that changes:
 * see desk_renew_dossier. */
[[nodiscard]] Dossier *desk_dossier(Desk *desk, Row row, GError **error);
/* The same for the row's review where that has been read already. Takes the review. */
Dossier *desk_dossier_of(Desk *desk, Row row, Review *review);

/* Changes when the dossier would be made of other records. */
uint64_t desk_dossier_stamp(Desk *desk, Row row);

/* Takes in the marks, title and other reviews as they are now. */
void desk_renew_dossier(Desk *desk, Row row, Dossier *dossier);

/* The review to compare with: the one that was judged, else the one before, else the one after. */
Row desk_other_review(Desk *desk, Row row);
/* The review that this one superseded; after the oldest, the newest. ROW_NONE where it is alone. */
Row desk_older_review(Desk *desk, Row row);
