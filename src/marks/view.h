/* The present values of all papers as one screener may see them. The blind is enforced here, in
 * may_see, and nowhere else. */
#pragma once

#include "bundle.h"

typedef struct MarksView MarksView;

/* Borrows the name. */
[[nodiscard]] MarksView *view_new(const char *screener);
void view_free(MarksView *view);

/* Its papers replace those with the same keys. What the view has lent of those ends. */
void view_take(MarksView *view, GBytes *bundle);

size_t view_paper_count(const MarksView *view);
bool view_is_blind(const MarksView *view);
const char *const *view_team(MarksView *view);

/* Papers are named by hash_text of their keys. */

/* Whether I may see other screeners' marks on it. */
bool view_may_see(const MarksView *view, uint64_t paper);

const PaperMarks *view_paper(MarksView *view, uint64_t paper);
void view_standings(const MarksView *view, const uint64_t *papers, size_t count,
                    Standing *standings);
void view_notes(const MarksView *view, const uint64_t *papers, size_t count, const char **notes);

/* Everyone's items, whatever the blind. */
Packed view_items(const MarksView *view, uint64_t paper);
/* The papers in turn; false at the end. */
[[nodiscard]] bool view_paper_at(const MarksView *view, size_t position, PackedPaper *paper);
/* As marks_loose_keys. */
[[nodiscard]] GArray *view_loose_keys(MarksView *view, bool afresh);

/* DECISION_NONE for "". */
Decision item_decision(const Change *item);
