/* Which comment is which, after a review has been written again. */
#pragma once

#include "refdesk/marks/marks.h"
#include "refdesk/record/review.h"

/* How a comment stands to another review of its paper, or to what an answer was written for. */
typedef enum { FATE_SAME, FATE_RELABELLED, FATE_REWORDED, FATE_UNMATCHED } Fate;

/* The skeptic's critique is answered like a comment, under this index, which follows the last
 * comment's. -1 where the review has none. */
int critique_index(const Review *review);

/* CommentWords, for each comment and then the critique. It borrows from the review. */
[[nodiscard]] GArray *review_wordings(const Review *review);

/* The name under which each of them is first answered. The caller unrefs the strings. */
[[nodiscard]] GPtrArray *wording_keys(const GArray *wordings);

Fate wording_fate(const CommentWords *before, const CommentWords *after);

/* Pairs each CommentWords with at most one on the other side, by the same reviewer, the most alike
 * first. `partners` has a position in `after`, or -1, for each of `before`; pairs that are in it
 * already stay. One without text matches nothing. */
void wordings_match(const GArray *before, const GArray *after, int *partners);

/* The Fate of each of a review's wordings beside those of another review of its paper. */
[[nodiscard]] GArray *review_fates(const Review *review, const Review *other);
/* Whether it is the other written again, rather than one more referee's. */
bool review_supersedes(const Review *review, const Review *other);
